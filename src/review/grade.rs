//! The grade of one move. It depends on the board and the move alone, never on the tile that followed.
//! docs/coach.md shows how the thresholds were set.

use super::reason::leaves_corner;
use crate::engine::{Engine, Hint};
use crate::rules::{Board, Cell, Direction, Size};

/// Thresholds on [`Verdict::severity`].
const WORTH_A_DEEPER_LOOK: u32 = 40;
const MISTAKE: u32 = 130;
const BLUNDER: u32 = 300;
/// The engine can repair a large tile that left its corner, and people mostly cannot, so that is flagged sooner.
const CORNER_MISTAKE: u32 = 80;
const LARGE_TILE: u64 = 512;
/// Added to a board's worth before a loss is set against it, so that little is at stake on a board already lost.
const LOST_CAUSE: u64 = 10_000;

/// Nodes for the first and the second look, on 4x4 and on other sizes.
const CLASSIC_BUDGETS: [u64; 2] = [6000, 100_000];
const GENERAL_BUDGETS: [u64; 2] = [1500, 15_000];
/// With this many empty cells a search is slow and finds no danger, so the first look goes without one.
const ROOMY: usize = 16;

/// How a move compares with the best one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    /// It was the only legal move.
    Forced,
    /// No move was better.
    Best,
    /// It cost little.
    Good,
    /// It gave up a real part of the game's prospects.
    Mistake,
    /// It gave up much of them.
    Blunder,
}

impl Grade {
    /// Every grade. `grade as usize` is its place here.
    pub const ALL: [Grade; 5] = [Grade::Forced, Grade::Best, Grade::Good, Grade::Mistake, Grade::Blunder];

    /// The name in lower case.
    pub fn name(self) -> &'static str {
        ["forced", "best", "good", "mistake", "blunder"][self as usize]
    }

    /// Whether it is a mistake or a blunder.
    pub fn is_flagged(self) -> bool {
        matches!(self, Grade::Mistake | Grade::Blunder)
    }
}

/// The coach's opinion of one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The player's move.
    pub played: Direction,
    /// The engine's move; the player's if that was as good.
    pub best: Direction,
    /// The difference between their values, in the units of [`Hint::values`].
    pub loss: u32,
    /// The loss as a grade.
    pub grade: Grade,
    /// The loss in thousandths of the board's worth.
    pub(crate) severity: u32,
}

/// The page's worker sends verdicts as numbers.
#[cfg(feature = "internal")]
#[doc(hidden)]
impl Verdict {
    pub fn to_words(self) -> [u32; 5] {
        [self.played as u32, self.best as u32, self.loss, self.grade as u32, self.severity]
    }

    pub fn from_words([played, best, loss, grade, severity]: [u32; 5]) -> Option<Verdict> {
        let direction = |number: u32| Direction::ALL.get(number as usize).copied();
        Some(Verdict {
            played: direction(played)?,
            best: direction(best)?,
            loss,
            grade: *Grade::ALL.get(grade as usize)?,
            severity,
        })
    }
}

impl Engine {
    /// Grades a move on a board, or gives `None` if it is blocked.
    pub fn judge(&mut self, board: &Board, played: Direction) -> Option<Verdict> {
        let after = board.slide(played)?.board;
        let sound = Verdict { played, best: played, loss: 0, grade: Grade::Best, severity: 0 };
        if Direction::ALL.into_iter().all(|other| other == played || board.slide(other).is_none()) {
            return Some(Verdict { grade: Grade::Forced, ..sound });
        }
        let mut verdict = sound;
        let budgets = if board.size() == Size::CLASSIC { CLASSIC_BUDGETS } else { GENERAL_BUDGETS };
        for (look, budget) in budgets.into_iter().enumerate() {
            let is_glance = look == 0 && board.empty_cells().count() >= ROOMY;
            let Hint { direction, values } =
                if is_glance { Engine::glance(board) } else { self.compare(board, budget) };
            let best = direction?;
            let worth = values[best as usize]?;
            let loss = worth - values[played as usize]?;
            if loss == 0 || are_symmetric(&after, &board.slide(best)?.board) {
                return Some(sound);
            }
            let severity = (u64::from(loss) * 1000 / (u64::from(worth) + LOST_CAUSE)) as u32;
            verdict = Verdict { played, best, loss, grade: Grade::Good, severity };
            if severity < WORTH_A_DEEPER_LOOK || is_opening(&after) {
                return Some(verdict);
            }
        }
        let loses_corner =
            board.top_tile() >= LARGE_TILE && leaves_corner(board, &after, &board.slide(verdict.best)?.board);
        verdict.grade = match verdict.severity {
            BLUNDER.. => Grade::Blunder,
            MISTAKE.. => Grade::Mistake,
            CORNER_MISTAKE.. if loses_corner => Grade::Mistake,
            _ => Grade::Good,
        };
        Some(verdict)
    }
}

/// Small tiles and room to spare.
fn is_opening(after: &Board) -> bool {
    after.top_tile() * 16 <= after.size().goal() && after.empty_cells().count() * 3 >= after.size().area()
}

/// Whether one board is the other turned or mirrored.
fn are_symmetric(first: &Board, second: &Board) -> bool {
    let size = first.size();
    let (last_row, last_col) = (size.rows() as u8 - 1, size.cols() as u8 - 1);
    (0..if last_row == last_col { 8 } else { 4 }).any(|symmetry| {
        size.cells().all(|cell| {
            let row = if symmetry & 1 == 0 { cell.row } else { last_row - cell.row };
            let col = if symmetry & 2 == 0 { cell.col } else { last_col - cell.col };
            let image = if symmetry & 4 == 0 { Cell { row, col } } else { Cell { row: col, col: row } };
            first.exponent(cell) == second.exponent(image)
        })
    })
}
