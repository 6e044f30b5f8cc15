//! The one thing that practice proposes.

use super::progress;
use super::task::Task;
use crate::host::Host;
use crate::session::habits;
use pocket2048::internal::Lesson;
use pocket2048_store::Store;

#[derive(Clone, Copy, PartialEq)]
pub enum Suggestion {
    /// The lesson for the habit in the player's recent games.
    Habit(Lesson),
    /// How many are due.
    Puzzles(usize),
    NextLesson(Lesson),
    /// There is nothing left to do but play.
    Game,
}

pub fn is_done(store: &Store, lesson: Lesson) -> bool {
    progress::tally(store, &Task::Lesson(lesson)).made > 0
}

pub fn suggest(host: &Host) -> Suggestion {
    let store = &host.session.store;
    if let Some(lesson) = habits_lesson(store) {
        return Suggestion::Habit(lesson);
    }
    let due = progress::due_cards(store, host.now).len();
    if due > 0 {
        return Suggestion::Puzzles(due);
    }
    // A drill that has not been made does not hold up the lessons after it.
    let mut open = Lesson::ALL.into_iter().filter(|&lesson| !is_done(store, lesson));
    let unread = open.clone().find(|&lesson| progress::steps_done(store, lesson) < lesson.steps().len());
    unread.or(open.next()).map_or(Suggestion::Game, Suggestion::NextLesson)
}

/// It is not proposed again until a later game shows the habit.
fn habits_lesson(store: &Store) -> Option<Lesson> {
    let (habit, seen_at) = habits::recent(store)?;
    Some(Lesson::for_habit(habit)).filter(|&lesson| progress::taken_at(store, lesson).is_none_or(|time| time < seen_at))
}
