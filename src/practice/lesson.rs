//! The built-in drills. Each lesson's advice is in crates/app/words/5-practice.txt, and `cargo xtask measure lessons`
//! tests it. The boards keep the largest tile at the top left, and the advice names directions to match.

use super::Drill;
use crate::review::HabitKind;
use crate::rules::{Board, Size};

/// A drill with a piece of advice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lesson {
    HoldCorner,
    FullRow,
    BuildInOrder,
    ForcedMove,
    RecoverCorner,
    LastMerges,
}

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

    /// The name that saved progress knows it by. It never changes.
    pub fn id(self) -> &'static str {
        ["hold-corner", "full-row", "build-in-order", "forced-move", "recover-corner", "last-merges"][self as usize]
    }

    /// The lesson that works on a habit.
    pub fn for_habit(habit: HabitKind) -> Lesson {
        match habit {
            HabitKind::LeavesCorner | HabitKind::NoCorner => Lesson::HoldCorner,
            HabitKind::OpenRow => Lesson::FullRow,
            HabitKind::BuriesTiles | HabitKind::OutOfOrder => Lesson::BuildInOrder,
            HabitKind::MissesMerges => Lesson::LastMerges,
        }
    }

    /// The drill for an attempt, counted from 0. The starts take turns, and share one target.
    pub fn drill(self, attempt: usize) -> Drill {
        let (target, starts) = match self {
            Lesson::HoldCorner => (512, ["8410_2100_1000_0000", "8320_3100_0000_0010", "8500_2200_1000_0000"]),
            Lesson::FullRow => (1024, ["9860_2120_0010_0000", "9850_1210_0001_0000", "9840_3100_0020_0000"]),
            Lesson::BuildInOrder => (2048, ["a985_2121_0001_0000", "a984_1232_0010_0000", "a986_3121_1000_0000"]),
            Lesson::ForcedMove => (1024, ["9850_3210_1000_0000", "9860_4320_2100_0000", "9840_5300_2100_0000"]),
            Lesson::RecoverCorner => (1024, ["1973_0621_0210_0100", "2974_0532_0210_0100", "1972_0631_0320_0100"]),
            Lesson::LastMerges => (2048, ["a987_1235_0011_0000", "a987_2144_1002_0000", "a987_3215_0120_0001"]),
        };
        Drill { start: board(starts[attempt % starts.len()]), target }
    }
}

/// How the large tiles of an endgame lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Along one edge and back along the next row.
    Snake,
    /// Packed into a corner.
    Block,
}

/// An endgame for strong players, which the engine solves exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Classic {
    /// The name that saved progress knows it by. It never changes.
    pub id: &'static str,
    pub form: Form,
    target: u64,
    start: &'static str,
}

impl Classic {
    /// The easier of each form first.
    pub const ALL: [Classic; 4] = [
        Classic { id: "snake-64", form: Form::Snake, target: 64, start: "dcba_6789_3210_1000" },
        Classic { id: "snake-128", form: Form::Snake, target: 128, start: "edcb_789a_4310_2100" },
        Classic { id: "block-64", form: Form::Block, target: 64, start: "dc91_ba82_7613_2100" },
        Classic { id: "block-128", form: Form::Block, target: 128, start: "eda2_cb91_8741_3100" },
    ];

    pub fn drill(&self) -> Drill {
        Drill { start: board(self.start), target: self.target }
    }
}

/// A hexadecimal exponent a cell, with the rows set apart.
fn board(digits: &str) -> Board {
    let exponents: Vec<u8> = digits.chars().filter_map(|digit| Some(digit.to_digit(16)? as u8)).collect();
    Board::from_exponents(Size::CLASSIC, &exponents).expect("a built-in board has sixteen cells")
}
