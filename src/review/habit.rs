//! The one habit most worth working on. Each flagged move's cost is charged to the habits that it shows, and the habit
//! with the largest bill is named.

use super::choice::Choice;
use super::grade::INACCURACY;
use super::shape::{has_shape, is_cornered};
use super::{Odds, Reason, Verdict};
use crate::rules::{Board, Direction};

/// From this accuracy on, play is sound.
pub(super) const SOUND: u8 = 85;
const LEAST_SLIPS: u32 = 2;

/// A kind of slip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "internal", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum HabitKind {
    /// Pulling the largest tile out of its corner, or letting the next tile force that.
    LeavesCorner,
    /// Playing most of the game with the largest tile away from the corners.
    NoCorner,
    /// Leaving the row of the largest tile free to slide.
    OpenRow,
    /// Burying small tiles among large ones.
    BuriesTiles,
    /// Splitting up the large tiles.
    OutOfOrder,
    /// Passing up large merges.
    MissesMerges,
}

impl HabitKind {
    /// Every kind, the most basic first.
    pub const ALL: &[HabitKind] = &[
        HabitKind::LeavesCorner,
        HabitKind::NoCorner,
        HabitKind::OpenRow,
        HabitKind::BuriesTiles,
        HabitKind::OutOfOrder,
        HabitKind::MissesMerges,
    ];

    /// A name that stays the same in later releases, as in `"open-row"`.
    pub fn name(self) -> &'static str {
        ["leaves-corner", "no-corner", "open-row", "buries-tiles", "out-of-order", "misses-merges"][self as usize]
    }

    /// The fact by which a move shows the habit.
    fn fact(self, choice: &Choice) -> Option<Reason> {
        match self {
            HabitKind::LeavesCorner => choice.left_corner(),
            HabitKind::NoCorner => choice.missed_corner().or_else(|| choice.left_corner()),
            HabitKind::OpenRow => choice.open_row(),
            HabitKind::BuriesTiles => choice.trapped(),
            HabitKind::OutOfOrder => choice.out_of_order(),
            HabitKind::MissesMerges => choice.missed_merge(),
        }
    }
}

/// A habit, with its evidence from one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "internal", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Habit {
    /// What the player keeps doing.
    pub kind: HabitKind,
    /// The boards on which some costly move would have shown it. For [`HabitKind::NoCorner`], every board after the
    /// opening.
    pub chances: u32,
    /// The flagged moves that show it. For [`HabitKind::NoCorner`], the boards with the largest tile out of the corners.
    pub slips: u32,
    /// The index in [`Review::moves`](crate::Review::moves) of the costliest flagged move that shows it.
    pub example: usize,
    /// How that move shows it. `None` only for [`HabitKind::NoCorner`], where no move could have reached a corner.
    pub reason: Option<Reason>,
}

/// One flagged move that shows a habit.
#[derive(Clone, Copy)]
struct Slip {
    index: usize,
    cost: f64,
    reason: Option<Reason>,
}

#[derive(Default)]
struct Bill {
    chances: u32,
    slips: Vec<Slip>,
}

impl Bill {
    fn cost(&self) -> f64 {
        self.slips.iter().map(|slip| slip.cost).sum()
    }

    /// A slip with a fact to tell makes a better example than any without.
    fn example(&self) -> Option<Slip> {
        let rank = |slip: &Slip| slip.cost + f64::from(slip.reason.is_some());
        self.slips.iter().copied().max_by(|a, b| rank(a).total_cmp(&rank(b)))
    }
}

#[derive(Default)]
pub(super) struct Habits {
    bills: [Bill; HabitKind::ALL.len()],
    /// The boards after the opening, and those of them with the largest tile out of the corners.
    boards: u32,
    cornerless: u32,
}

impl Habits {
    pub fn observe(&mut self, index: usize, board: &Board, verdict: &Verdict) {
        if !has_shape(board) {
            return;
        }
        let top = board.top_tile();
        self.boards += 1;
        self.cornerless += u32::from(!is_cornered(board, top));
        let is_flagged = |direction| direction == verdict.played && verdict.grade.is_flagged();
        let is_costly = |direction| is_flagged(direction) || verdict.cost_of(direction) >= Some(INACCURACY);
        let choices = Direction::ALL.map(|direction| {
            is_costly(direction).then(|| Choice::new(board, direction, verdict.best, Odds::USUAL)).flatten()
        });
        for (&kind, bill) in HabitKind::ALL.iter().zip(&mut self.bills) {
            let facts = choices.each_ref().map(|choice| kind.fact(choice.as_ref()?));
            bill.chances += u32::from(facts.iter().any(Option::is_some));
            let reason = facts[verdict.played as usize].filter(|fact| fact.explains_up_to(top) >= verdict.grade);
            let ends_cornerless = || board.slide(verdict.played).is_some_and(|slide| !is_cornered(&slide.board, top));
            let shows = reason.is_some() || (kind == HabitKind::NoCorner && ends_cornerless());
            if verdict.grade.is_flagged() && shows {
                bill.slips.push(Slip { index, cost: verdict.cost(), reason });
            }
        }
    }

    /// The habit to name in a game with this accuracy and last board.
    pub fn worst(&self, accuracy: u8, board: &Board) -> Option<Habit> {
        // The engine can live without a corner, so costs understate what that does to a person.
        let lives_outside = 2 * self.cornerless > self.boards && board.top_tile() <= board.size().goal();
        if lives_outside {
            return self.habit(HabitKind::NoCorner, self.cornerless, self.boards);
        }
        let bills = HabitKind::ALL.iter().zip(&self.bills).filter(|(kind, _)| **kind != HabitKind::NoCorner);
        let recurring = bills.filter(|(_, bill)| bill.slips.len() as u32 >= LEAST_SLIPS);
        let (&kind, bill) = recurring.max_by(|(_, a), (_, b)| a.cost().total_cmp(&b.cost()))?;
        if accuracy >= SOUND {
            return None;
        }
        self.habit(kind, bill.slips.len() as u32, bill.chances)
    }

    fn habit(&self, kind: HabitKind, slips: u32, chances: u32) -> Option<Habit> {
        let Slip { index, reason, .. } = self.bills[kind as usize].example()?;
        Some(Habit { kind, chances, slips, example: index, reason })
    }
}
