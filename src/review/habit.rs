//! The one habit most worth working on: a kind of slip that the player keeps making when they could avoid it.

use super::grade::Verdict;
use super::reason::Choice;
use super::shape::{has_shape, is_cornered};
use crate::rules::{Board, Direction};

/// A move that costs less than this is a matter of style.
const LEAST_COST: f64 = 0.001;
const LEAST_SLIPS: u32 = 3;
/// Standard errors taken off a rate, so that a few slips in a few chances do not pass for a habit.
const DOUBT: f64 = 1.5;
/// From this accuracy on, keeping the largest tile out of the corners counts as a style.
const SOUND_STYLE: u8 = 75;

/// A kind of slip. Each variant gives its advice and its evidence, which is filled in from a [`Habit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "internal", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum HabitKind {
    /// "Keep your largest tile in its corner. You pulled it out {slips} of the {chances} times that this was a costly
    /// option."
    LeavesCorner,
    /// "Build in a corner. Your largest tile was away from the corners for {slips} of {chances} moves." The opening
    /// is not counted.
    NoCorner,
    /// "Keep the big row full. You left it open {slips} of the {chances} times that this was a costly option."
    OpenRow,
    /// "Do not bury small tiles among large ones. You did {slips} of the {chances} times that this was a costly option."
    BuriesTiles,
    /// "Keep your large tiles together, in order. You parted them {slips} of the {chances} times that this was a costly
    /// option."
    OutOfOrder,
    /// "Take your large merges. You passed one up {slips} of the {chances} times that this was a costly option."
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

    /// The rate of slips that sound players of any style stay under.
    fn floor(self) -> f64 {
        match self {
            HabitKind::LeavesCorner => 0.10,
            HabitKind::NoCorner => 0.50,
            HabitKind::OpenRow => 0.22,
            HabitKind::BuriesTiles | HabitKind::OutOfOrder => 0.15,
            HabitKind::MissesMerges => 0.45,
        }
    }

    /// How far the rate of slips stands above the floor, beyond doubt.
    fn excess(self, slips: u32, chances: u32) -> f64 {
        let (floor, chances) = (self.floor(), f64::from(chances));
        let excess = f64::from(slips) / chances - floor - DOUBT * (floor * (1.0 - floor) / chances).sqrt();
        // Every other habit costs the corner in time, so that one gives way to any that is plain.
        if self == HabitKind::NoCorner { excess / 2.0 } else { excess }
    }

    fn shows_in(self, choice: &Choice) -> bool {
        let fact = match self {
            HabitKind::LeavesCorner => choice.left_corner(),
            HabitKind::NoCorner => None,
            HabitKind::OpenRow => choice.open_row(),
            HabitKind::BuriesTiles => choice.trapped(),
            HabitKind::OutOfOrder => choice.out_of_order(),
            HabitKind::MissesMerges => choice.missed_merge(),
        };
        fact.is_some()
    }
}

/// A habit, with its evidence from one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "internal", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Habit {
    /// What the player keeps doing.
    pub kind: HabitKind,
    /// The boards on which some move would have done it at a cost, and the best move did not. For
    /// [`HabitKind::NoCorner`], every board after the opening.
    pub chances: u32,
    /// The number of those on which the player made such a move.
    pub slips: u32,
    /// The index of the costliest slip in [`Review::moves`](crate::Review::moves).
    pub example: usize,
}

#[derive(Clone, Copy, Default)]
struct Count {
    chances: u32,
    slips: u32,
    example: usize,
    example_cost: f64,
}

/// Counts chances and slips, a move at a time.
#[derive(Default)]
pub(super) struct Habits([Count; HabitKind::ALL.len()]);

impl Habits {
    pub fn observe(&mut self, index: usize, board: &Board, verdict: &Verdict) {
        if !has_shape(board) {
            return;
        }
        let is_costly = |direction: Direction| verdict.cost_of(direction).is_some_and(|cost| cost >= LEAST_COST);
        let choices = Direction::ALL
            .map(|direction| Choice::new(board, direction, verdict.best).filter(|_| is_costly(direction)));
        for (&kind, count) in HabitKind::ALL.iter().zip(&mut self.0) {
            let (is_chance, is_slip) = if kind == HabitKind::NoCorner {
                (true, !is_cornered(board, board.top_tile()))
            } else {
                let slips =
                    choices.each_ref().map(|choice| choice.as_ref().is_some_and(|choice| kind.shows_in(choice)));
                (slips.contains(&true), slips[verdict.played as usize])
            };
            count.chances += u32::from(is_chance);
            count.slips += u32::from(is_slip);
            if is_slip && verdict.cost() >= count.example_cost {
                (count.example, count.example_cost) = (index, verdict.cost());
            }
        }
    }

    /// The habit that stands out most.
    pub fn worst(&self, accuracy: u8) -> Option<Habit> {
        let (mut worst, mut excess_to_beat) = (None, 0.0);
        for (&kind, &Count { chances, slips, example, .. }) in HabitKind::ALL.iter().zip(&self.0) {
            let excess = kind.excess(slips, chances);
            let is_style = kind == HabitKind::NoCorner && accuracy >= SOUND_STYLE;
            if slips >= LEAST_SLIPS && excess > excess_to_beat && !is_style {
                (worst, excess_to_beat) = (Some(Habit { kind, chances, slips, example }), excess);
            }
        }
        worst
    }
}
