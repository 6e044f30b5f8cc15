//! A day's game: 4x4, with the date as its seed.
//!
//! The first attempt has no mark, so it counts like any other game. From its first move the store's [`Attempt`] follows
//! it, and is final once it ends. Any later attempt is marked as having a chosen seed.

use crate::base::day::Day;
use pocket2048::{Game, Seed, Size};
pub use pocket2048_store::Attempt;
use pocket2048_store::{Head, Mark, Marks, Notes, Save, Store, fork_group};

/// That a move was made in a day's game on that very day.
const PLAYED: &str = "played/";

fn day_in(notes: &Notes, size: Size) -> Option<Day> {
    Day::parse(&notes.seed_label).filter(|_| size == Size::CLASSIC)
}

/// The day whose seed this game has.
pub fn day_of(save: &Save) -> Option<Day> {
    day_in(&save.notes, save.game.size())
}

/// Even if its game was deleted before it ended.
fn recorded(store: &Store, day: Day) -> Option<Attempt> {
    store.records()?.attempt(&day.to_string())
}

pub fn attempt(store: &Store, day: Day) -> Option<Attempt> {
    recorded(store, day).filter(|attempt| !attempt.is_deleted)
}

/// A restore may have merged the attempt's game into another id, so its result speaks for it too.
fn is_behind(attempt: &Attempt, head: &Head) -> bool {
    let has_result = (attempt.score, attempt.moves) == (head.position.score, head.moves as u64);
    fork_group(attempt.id) == fork_group(head.id) || (has_result && !head.notes.marks.has(Mark::ChosenSeed))
}

pub fn is_some_days(head: &Head) -> bool {
    day_in(&head.notes, head.size()).is_some()
}

/// Two tabs or devices may each begin a first attempt, and then only one of them is.
pub fn is_first_attempt(store: &Store, head: &Head) -> bool {
    let Some(day) = day_in(&head.notes, head.size()) else { return false };
    attempt(store, day).map_or(!head.notes.marks.has(Mark::ChosenSeed), |attempt| is_behind(&attempt, head))
}

fn record(store: &mut Store, day: Day, head: &Head, started: Option<u64>) {
    let board = &head.position.board;
    let attempt = Attempt {
        id: head.id,
        score: head.position.score,
        top_tile: board.top_tile(),
        moves: head.moves as u64,
        is_over: board.is_over(),
        is_deleted: false,
        marks: head.notes.marks.without(Mark::ChosenSeed),
        started,
    };
    store.set_attempt(&day.to_string(), attempt);
}

/// The game on screen has changed.
pub fn note_progress(store: &mut Store) {
    let Some(day) = day_of(store.running()) else { return };
    let (head, earlier) = (store.running().head(), recorded(store, day));
    if !head.notes.marks.has(Mark::ChosenSeed) || is_first_attempt(store, &head) {
        record(store, day, &head, earlier.map_or(Some(head.notes.updated), |earlier| earlier.started));
    }
}

/// The player has made a move in the game on screen.
pub fn note_move(store: &mut Store, today: Day) {
    if day_of(store.running()) == Some(today) {
        store.set_record(&format!("{PLAYED}{today}"), "1");
    }
}

/// The attempt's game is gone. Unless it had ended, the day can be begun again.
pub fn note_deleted(store: &mut Store, day: Day) {
    if let Some(attempt) = attempt(store, day).filter(|attempt| !attempt.is_over) {
        store.set_attempt(&day.to_string(), Attempt { is_deleted: true, ..attempt });
    }
}

/// The day whose attempt this game is.
pub fn attempted_day(store: &Store, head: &Head) -> Option<Day> {
    day_in(&head.notes, head.size()).filter(|&day| attempt(store, day).is_some_and(|attempt| attempt.id == head.id))
}

/// Starts the day's game, as its first attempt if there has been none.
pub fn start(store: &mut Store, day: Day) {
    let marks = if attempt(store, day).is_some() { Marks::default().with(Mark::ChosenSeed) } else { Marks::default() };
    store.start(Game::new(Size::CLASSIC, Seed::from_text(&day.to_string())), marks, day.to_string());
}

/// The first release marked every attempt as having a chosen seed, and kept no record. Its first attempt is the
/// earliest that was played by hand on the day itself. `games` has the newest first.
pub fn unrecorded_attempts(store: &Store, games: &[Head], day_of_time: impl Fn(u64) -> Day) -> Vec<Head> {
    let is_unrecorded = |head: &&Head| {
        let day = day_in(&head.notes, head.size()).filter(|&day| day == day_of_time(head.notes.updated));
        let is_by_hand = head.notes.marks.without(Mark::ChosenSeed).counts_for_best();
        head.moves > 0 && is_by_hand && day.is_some_and(|day| recorded(store, day).is_none())
    };
    games.iter().rev().filter(is_unrecorded).cloned().collect()
}

/// Records each of these that is still the first of its day.
pub fn adopt(store: &mut Store, attempts: &[Head]) {
    for head in attempts {
        if let Some(day) = day_in(&head.notes, head.size()).filter(|&day| recorded(store, day).is_none()) {
            record(store, day, head, None);
        }
    }
}

/// Earlier releases did not note when an attempt was played, and theirs get the benefit of the doubt.
pub fn was_played_on_the_day(store: &Store, day: Day) -> bool {
    let is_noted = store.records().is_some_and(|records| records.get(&format!("{PLAYED}{day}")).is_some());
    recorded(store, day).is_some_and(|attempt| is_noted || attempt.started.is_none())
}

/// The days in a row that were played on the day, up to today or, while today is still to be played, up to yesterday.
pub fn streak(store: &Store, today: Day) -> usize {
    let last = if was_played_on_the_day(store, today) { today } else { today.plus(-1) };
    (0..).take_while(|days_ago| was_played_on_the_day(store, last.plus(-days_ago))).count()
}
