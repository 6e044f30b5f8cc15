//! The grade of one move. It depends on the board and the move alone, never on the tile that followed.
//! docs/measurements.md shows how the thresholds were set.

use super::choice::{Choice, in_endgame};
use super::shape::has_shape;
use super::{Odds, Reason};
use crate::engine::{Analysis, Engine, Level, Units};
use crate::rules::{Board, Direction, Size};

/// Thresholds on a move's cost. A fallible player loses much more by a move than the engine does, so they start low.
pub(super) const INACCURACY: f64 = 0.022;
const MISTAKE: f64 = 0.12;
const BLUNDER: f64 = 0.30;
/// An exact cost needs no margin for error.
const EXACT_MISTAKE: f64 = 0.05;
/// The engine can repair a lost corner, and people mostly cannot, so losing or risking it is flagged from this cost.
const CORNER_INACCURACY: f64 = 0.002;
/// With this many empty cells anyone can repair anything.
const ROOMY: usize = 16;
/// A move that adds a clear risk of losing is flagged unless the risk buys nearly as much as it costs.
const REAL_GAP: f64 = 0.01;
/// Added to an endgame's chance before a loss is set against it, as `lost_cause` is to a value.
const LOST_ENDGAME: f64 = 0.025;

/// How a move compares with the best one. A worse grade is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "internal", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Grade {
    /// It was the only legal move.
    Forced,
    /// No move was better.
    Best,
    /// It cost next to nothing.
    Good,
    /// It cost little to a perfect player, and noticeably to a fallible one.
    Inaccuracy,
    /// It gave up a real part of the game's prospects.
    Mistake,
    /// It gave up much of them.
    Blunder,
}

impl Grade {
    /// Every grade. `grade as usize` is its place here.
    pub const ALL: [Grade; 6] =
        [Grade::Forced, Grade::Best, Grade::Good, Grade::Inaccuracy, Grade::Mistake, Grade::Blunder];
    /// The grades that a review counts.
    pub const FLAGGED: [Grade; 3] = [Grade::Inaccuracy, Grade::Mistake, Grade::Blunder];

    /// The name in lower case.
    pub fn name(self) -> &'static str {
        ["forced", "best", "good", "inaccuracy", "mistake", "blunder"][self as usize]
    }

    /// Whether it is an inaccuracy or worse.
    pub fn is_flagged(self) -> bool {
        self >= Grade::Inaccuracy
    }

    /// Whether it is a mistake or a blunder.
    pub fn is_mistake(self) -> bool {
        self >= Grade::Mistake
    }
}

/// The coach's opinion of one move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "internal", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Verdict {
    /// The player's move.
    pub played: Direction,
    /// The engine's move at [`Level::Normal`]; the player's if that was as good.
    pub best: Direction,
    /// The difference between their values, in the units of [`Hint::values`](crate::Hint::values).
    pub loss: u32,
    /// The loss as a grade.
    pub grade: Grade,
    /// The analysis of the board that the grade rests on.
    pub analysis: Analysis,
    /// What [`lost_cause`] gives for the board's size.
    pub(crate) lost_cause: u32,
}

/// A chance is never NaN.
impl Eq for Verdict {}

impl Verdict {
    /// Grades a move by an analysis of its board.
    pub(crate) fn new(board: &Board, played: Direction, analysis: &Analysis) -> Option<Verdict> {
        let best = analysis.direction?;
        let loss = analysis.values[best as usize]?.saturating_sub(analysis.values[played as usize]?);
        let mut verdict =
            Verdict { played, best, loss, grade: Grade::Best, analysis: *analysis, lost_cause: lost_cause(board) };
        if analysis.values.iter().flatten().count() == 1 {
            verdict.grade = Grade::Forced;
        } else if loss == 0 && verdict.cost() == 0.0 {
            verdict.best = played;
        } else {
            verdict.grade = verdict.grade_lesser_move(board);
        }
        Some(verdict)
    }

    fn grade_lesser_move(&self, board: &Board) -> Grade {
        let cost = self.cost();
        let mistake = if self.exact_cost_of(self.played).is_some() { EXACT_MISTAKE } else { MISTAKE };
        if board.empty_cells().count() >= ROOMY {
            Grade::Good
        } else if cost >= BLUNDER {
            Grade::Blunder
        } else if cost >= mistake || self.risks_game(board) {
            Grade::Mistake
        } else if cost >= INACCURACY || self.is_careless(board) {
            Grade::Inaccuracy
        } else {
            Grade::Good
        }
    }

    /// Whether it risks the corner or the game for nothing, in a way that the engine's values play down.
    fn is_careless(&self, board: &Board) -> bool {
        let Some(choice) = Choice::new(board, self.played, self.best, Odds::USUAL) else { return false };
        let risks_corner = || has_shape(board) && choice.left_corner().or_else(|| choice.exposed_corner()).is_some();
        (self.cost() >= CORNER_INACCURACY && risks_corner()) || choice.is_in_sudden_danger()
    }

    /// Whether a move that is worth more was also clearly safer.
    fn risks_game(&self, board: &Board) -> bool {
        let value = |direction: Direction| f64::from(self.analysis.value(direction).unwrap_or(0));
        let better_moves =
            Direction::ALL.into_iter().filter(|&other| value(other) * (1.0 - REAL_GAP) > value(self.played));
        better_moves
            .filter_map(|better| Choice::new(board, self.played, better, Odds::USUAL))
            .any(|choice| choice.danger().is_some())
    }

    /// The value of the best move.
    pub(crate) fn worth(&self) -> u32 {
        self.analysis.values.into_iter().flatten().max().unwrap_or(0)
    }

    /// The share of the board's worth that the move played gave away, from 0 to 1.
    pub fn cost(&self) -> f64 {
        self.cost_of(self.played).unwrap_or(0.0)
    }

    /// The same for any move, or `None` where it is blocked.
    pub(crate) fn cost_of(&self, direction: Direction) -> Option<f64> {
        let worth = f64::from(self.worth());
        let by_value =
            (worth - f64::from(self.analysis.values[direction as usize]?)) / (worth + f64::from(self.lost_cause));
        Some(self.exact_cost_of(direction).unwrap_or(by_value))
    }

    /// The share of a solved endgame's chance that a move gives away, where it and the best move both have one.
    fn exact_cost_of(&self, direction: Direction) -> Option<f64> {
        let chances = self.analysis.followed()?.chances;
        let best = chances[self.analysis.direction? as usize]?;
        Some((best - chances[direction as usize]?).max(0.0) / (best + LOST_ENDGAME))
    }

    /// Why the best move was better on this board, where a plain fact that fits the grade says it.
    pub fn reason(&self, board: &Board) -> Option<Reason> {
        self.reason_at(board, Odds::USUAL)
    }

    pub(super) fn reason_at(&self, board: &Board, odds: Odds) -> Option<Reason> {
        if self.played == self.best {
            return None;
        }
        let exact = self.analysis.followed().filter(|_| odds.is_usual());
        let by_chances = exact.and_then(|exact| in_endgame(&exact, self.played, self.best));
        by_chances.or_else(|| Choice::new(board, self.played, self.best, odds)?.reason(self.grade))
    }

    /// A length from 0 to 1 for each of [`Direction::ALL`], or `None` where it is blocked. The best move has 1, and
    /// the scale stretches small costs so that they can be seen. It is not a chance.
    pub fn bars(&self) -> [Option<f64>; 4] {
        Direction::ALL.map(|direction| Some(1.0 - self.cost_of(direction)?.sqrt()))
    }
}

/// Added to a board's worth before a loss is set against it, so that little is at stake on a board already lost. It is
/// one to a few hundredths of what a new game of that size is worth.
fn lost_cause(board: &Board) -> u32 {
    let is_small = board.size().area() < Size::CLASSIC.area() && Engine::units(board) == Units::Points;
    if is_small { board.size().goal() as u32 / 2 } else { 10_000 }
}

impl Engine {
    /// Grades a move on a board, or gives `None` if it is blocked.
    pub fn judge(&mut self, board: &Board, played: Direction) -> Option<Verdict> {
        board.slide(played)?;
        Verdict::new(board, played, &self.analyse(board, Level::Normal))
    }
}
