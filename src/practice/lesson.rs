//! The course, as data. Boards have the corner at the top left and the big row at the top. The words are in
//! crates/app/words/5-lessons.txt; docs/architecture.md says how to add a lesson. Following a lesson's rules
//! has to pay: `cargo xtask measure lessons` shows whether it does.

use super::{Drill, Goal, Home, LessonRules, Rule, Step};
use crate::review::HabitKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lesson {
    HoldCorner,
    FullRow,
    BuildInOrder,
    ForcedMove,
    RecoverCorner,
    LastMerges,
}

/// All of a lesson but its words.
struct Plan {
    /// Saves hold it, so it never changes.
    id: &'static str,
    rules: &'static [Rule],
    /// Two to four, each with a move to get wrong.
    steps: &'static [Step],
    /// The free drill that ends it: a tile to make, from boards that take turns. Those are board codes.
    target: u64,
    starts: [&'static str; 3],
}

/// Sliding and merging, for someone who has never played. No rule applies.
pub const FIRST_STEPS: &[Step] = &[
    Step { board: [". . . .", ". 2* . .", ". . 4* .", ". . . ."], goal: Goal::Survive, moves: 1 },
    Step { board: [". . . .", ". . . .", "2* . . 2*", ". . . ."], goal: Goal::Make(4), moves: 1 },
    Step { board: [". . . .", ". . . .", "8* . . .", ". 4* . 4*"], goal: Goal::Make(16), moves: 2 },
];

const HOLD_CORNER: Plan = Plan {
    id: "hold-corner",
    rules: &[Rule::Corner, Rule::Edge],
    steps: &[
        Step { board: [". . . .", ". . 64* 8", ". . 4 2", ". . . ."], goal: Goal::Corner, moves: 2 },
        Step { board: ["128* 32 8 .", "4 . 2 .", ". 2 . .", ". . . ."], goal: Goal::Survive, moves: 6 },
        Step { board: ["128 32 8 .", ". 16* . 16*", "2 . . .", ". . . ."], goal: Goal::Make(32), moves: 1 },
        Step { board: ["128* 64* . .", "4 64* 2 .", "2 . . .", ". . . ."], goal: Goal::Make(256), moves: 2 },
    ],
    target: 512,
    starts: ["8410_2020_1000_0000", "8320_3100_0000_0010", "8500_2200_1000_0000"],
};

const FULL_ROW: Plan = Plan {
    id: "full-row",
    rules: &[Rule::Corner, Rule::Edge, Rule::FullRow],
    steps: &[
        Step { board: ["128 32 8 .", "8 2 . 4*", "2 . . .", ". . . ."], goal: Goal::LockedRow, moves: 1 },
        Step { board: ["128* 32* 8* 4*", "8 4 2 .", "2 . . .", ". . . ."], goal: Goal::Survive, moves: 1 },
        Step { board: ["128 16* 16* 8", "8 4 2 4", "2 . . .", ". . . ."], goal: Goal::LockedRow, moves: 2 },
        Step { board: ["256* 32* 4* 4*", "8 4 8 2", "2 . 4 .", ". . . ."], goal: Goal::Survive, moves: 8 },
    ],
    target: 1024,
    starts: ["9860_2120_0010_0000", "9850_1210_0001_0000", "9840_3100_0020_0000"],
};

const BUILD_IN_ORDER: Plan = Plan {
    id: "build-in-order",
    rules: &[Rule::Corner, Rule::Edge, Rule::InOrder],
    steps: &[
        Step { board: ["128* 64* 32* 16*", "4 2 4 16*", "2 . . .", ". . . ."], goal: Goal::Make(256), moves: 4 },
        Step { board: ["256 128 64 32*", "4 . 16* .", "2 4 . .", ". . . ."], goal: Goal::Line(5), moves: 1 },
        Step { board: ["512 256 128 32*", ". 8* 8* 16*", "2 . 4 .", ". . . ."], goal: Goal::Make(64), moves: 3 },
    ],
    target: 2048,
    starts: ["a985_2121_0001_0000", "a984_1232_0010_0000", "a986_3121_1000_0000"],
};

const FORCED_MOVE: Plan = Plan {
    id: "forced-move",
    rules: &[Rule::Corner, Rule::Edge, Rule::LookAhead],
    steps: &[
        Step { board: ["256* 64* 16* .", "32 8 4 .", "4 2 . .", ". . . ."], goal: Goal::Survive, moves: 1 },
        Step { board: [". 256* 64 16", ". 32 8 16", ". 2 8 4", ". . . ."], goal: Goal::Corner, moves: 1 },
        Step { board: ["256* 64 32 8", "32 16 8 4", "2 4 2 8", ". . . ."], goal: Goal::Corner, moves: 2 },
        Step { board: ["256 64 32 8", "32 16 8 4", "2* 8* . 16*", ". . . ."], goal: Goal::Survive, moves: 1 },
    ],
    target: 1024,
    starts: ["9850_3210_1000_0000", "9860_4320_2100_0000", "9840_5300_2100_0000"],
};

const RECOVER_CORNER: Plan = Plan {
    id: "recover-corner",
    rules: &[Rule::Corner, Rule::WayBack, Rule::Edge],
    steps: &[
        Step { board: ["2* 256* 64 16", "8 32 16 4", ". 8 4 2", ". 4 2 8"], goal: Goal::Corner, moves: 2 },
        Step { board: ["4* 256* 64 .", "4* 32 16 .", "8 16 4 .", "2 4 8 ."], goal: Goal::Corner, moves: 2 },
        Step { board: ["2* 512* 128 64", "8 32 16 .", "4 16 8 .", "8 4 2 ."], goal: Goal::Corner, moves: 3 },
    ],
    target: 1024,
    starts: ["1973_0621_0210_0100", "2974_0532_0210_0100", "1972_0631_0320_0100"],
};

const LAST_MERGES: Plan = Plan {
    id: "last-merges",
    rules: &[Rule::Corner, Rule::Edge, Rule::FeedRow, Rule::InOrder],
    steps: &[
        Step { board: ["1024 512 256 64*", "8 8 4 64*", "2 2 . .", ". . . ."], goal: Goal::Make(128), moves: 1 },
        Step { board: ["1024 512 256 128", "4 32* 32* 64*", "2 8 . 4", ". . . ."], goal: Goal::Make(128), moves: 2 },
        Step { board: ["1024* 512* 256* 128*", "4 8 8 128*", "2 . 4 .", ". . . ."], goal: Goal::Make(2048), moves: 4 },
    ],
    target: 2048,
    starts: ["a987_1235_0011_0000", "a987_2144_1002_0000", "a987_3215_0120_0001"],
};

impl Lesson {
    /// In the order to learn them.
    pub const ALL: [Lesson; 6] = [
        Lesson::HoldCorner,
        Lesson::FullRow,
        Lesson::BuildInOrder,
        Lesson::ForcedMove,
        Lesson::RecoverCorner,
        Lesson::LastMerges,
    ];

    fn plan(self) -> &'static Plan {
        match self {
            Lesson::HoldCorner => &HOLD_CORNER,
            Lesson::FullRow => &FULL_ROW,
            Lesson::BuildInOrder => &BUILD_IN_ORDER,
            Lesson::ForcedMove => &FORCED_MOVE,
            Lesson::RecoverCorner => &RECOVER_CORNER,
            Lesson::LastMerges => &LAST_MERGES,
        }
    }

    /// The lesson that works on a habit.
    pub fn for_habit(habit: HabitKind) -> Lesson {
        match habit {
            HabitKind::LeavesCorner | HabitKind::NoCorner => Lesson::HoldCorner,
            HabitKind::OpenRow => Lesson::FullRow,
            HabitKind::BuriesTiles | HabitKind::OutOfOrder | HabitKind::ClogsBoard => Lesson::BuildInOrder,
            HabitKind::MissesMerges => Lesson::LastMerges,
        }
    }

    /// The name that saved progress knows it by. It never changes.
    pub fn id(self) -> &'static str {
        self.plan().id
    }

    pub fn rules(self, home: Home) -> LessonRules {
        LessonRules { list: self.plan().rules, home }
    }

    /// The guided steps. The drill follows them.
    pub fn steps(self) -> &'static [Step] {
        self.plan().steps
    }

    /// The drill for an attempt, counted from 0.
    pub fn drill(self, attempt: usize, home: Home) -> Drill {
        let Plan { target, starts, .. } = self.plan();
        Drill::built_in(starts[attempt % starts.len()], *target, home)
    }
}
