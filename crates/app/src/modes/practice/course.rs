//! The drills that can be chosen, and their words.

use crate::ui::words::{Text, Words};
use pocket2048::internal::{Classic, Drill, Form, Lesson};

#[derive(Clone, Copy)]
pub enum Task {
    Lesson(Lesson),
    Classic(Classic),
    /// From a position on the analysis board.
    Own(Drill),
}

/// Its name and its advice. The advice is what the lab's simulation of the lesson follows, so they change together.
fn lesson_texts(lesson: Lesson) -> (Text, Text) {
    match lesson {
        Lesson::HoldCorner => (Text::LessonHoldCorner, Text::AdviceHoldCorner),
        Lesson::FullRow => (Text::LessonFullRow, Text::AdviceFullRow),
        Lesson::BuildInOrder => (Text::LessonBuildInOrder, Text::AdviceBuildInOrder),
        Lesson::ForcedMove => (Text::LessonForcedMove, Text::AdviceForcedMove),
        Lesson::RecoverCorner => (Text::LessonRecoverCorner, Text::AdviceRecoverCorner),
        Lesson::LastMerges => (Text::LessonLastMerges, Text::AdviceLastMerges),
    }
}

impl Task {
    /// The name that its progress is stored under.
    pub fn id(&self) -> String {
        match self {
            Task::Lesson(lesson) => lesson.id().into(),
            Task::Classic(classic) => classic.id.into(),
            Task::Own(Drill { start, target }) => format!("{}-{}-{target}", start.size(), start.code()),
        }
    }

    /// A lesson has several starts, which take turns.
    pub fn drill(&self, attempts: u64) -> Drill {
        match self {
            Task::Lesson(lesson) => lesson.drill(attempts as usize),
            Task::Classic(classic) => classic.drill(),
            Task::Own(drill) => *drill,
        }
    }

    pub fn name<'a>(&self, words: &'a Words) -> &'a str {
        words.get(match self {
            Task::Lesson(lesson) => lesson_texts(*lesson).0,
            Task::Classic(classic) if classic.form == Form::Snake => Text::Snake,
            Task::Classic(_) => Text::Block,
            Task::Own(_) => Text::OwnDrill,
        })
    }

    pub fn advice<'a>(&self, words: &'a Words) -> &'a str {
        words.get(match self {
            Task::Lesson(lesson) => lesson_texts(*lesson).1,
            Task::Classic(_) => Text::AdviceEndgame,
            Task::Own(_) => Text::AdviceOwnDrill,
        })
    }
}
