//! The drills that can be chosen.

use super::wording::{HomeWords, texts};
use crate::ui::words::{Text, Words};
use pocket2048::internal::{Drill, Endgame, Form, Home, Lesson};

#[derive(Clone, Copy)]
pub enum Task {
    /// A lesson's last step.
    Lesson(Lesson),
    Endgame(Endgame),
    /// From a position on the analysis board.
    Own(Drill),
}

impl Task {
    /// The name that its progress is stored under.
    pub fn id(&self) -> String {
        match self {
            Task::Lesson(lesson) => lesson.id().into(),
            Task::Endgame(endgame) => endgame.id.into(),
            Task::Own(Drill { start, target }) => format!("{}-{}-{target}", start.size(), start.code()),
        }
    }

    /// A lesson has several starts, which take turns.
    pub fn drill(&self, attempts: u64, home: Home) -> Drill {
        match self {
            Task::Lesson(lesson) => lesson.drill(attempts as usize, home),
            Task::Endgame(endgame) => endgame.drill(home),
            Task::Own(drill) => *drill,
        }
    }

    pub fn name(&self, words: HomeWords) -> String {
        words.get(match self {
            Task::Lesson(lesson) => texts(*lesson).name,
            Task::Endgame(endgame) if endgame.form == Form::Snake => Text::Snake,
            Task::Endgame(_) => Text::Block,
            Task::Own(_) => Text::OwnDrill,
        })
    }

    /// It may be empty.
    pub fn advice(&self, words: HomeWords) -> String {
        match self {
            Task::Lesson(lesson) => words.get(texts(*lesson).rule),
            Task::Endgame(_) => words.get(Text::AdviceEndgame),
            Task::Own(_) => String::new(),
        }
    }
}

/// "Make 64", or "Make another 64" if the board starts with one.
pub fn goal(drill: &Drill, words: &Words) -> String {
    words.fill(
        if drill.wants_another() { Text::DrillMakeAnother } else { Text::DrillMake },
        &[&drill.target.to_string()],
    )
}
