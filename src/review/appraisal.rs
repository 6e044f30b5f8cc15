//! All that the coach has to say about one board, from one search.

use super::{Odds, Reason, Verdict, shape};
use crate::engine::{Analysis, Engine, Level};
use crate::rules::{Board, Direction};

/// An unflagged move that costs less than this is about as good as the best, so no fact should be held against it.
const ABOUT_EQUAL: f64 = 0.005;

/// One legal move against the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Judged {
    pub verdict: Verdict,
    /// `None` too where the move is about as good as the best.
    pub reason: Option<Reason>,
}

/// What a hint says of its own move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Advice {
    OnlyMove,
    /// Any move is fine.
    AboutEqual,
    /// It does what BETTER does in this reason, and its closest real rival does not.
    Avoids(Reason),
    /// The largest tile that it makes.
    Merges(u64),
    /// It brings two of these side by side.
    Pairs(u64),
    /// No plain fact says what it does.
    LooksAhead,
}

/// Every move on a board, for a hint, a try, a variation or a drill.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Appraisal {
    /// At [`Level::Normal`]. It has chances only at the usual odds, for which they were worked out.
    pub analysis: Analysis,
    /// For each of [`Direction::ALL`], or `None` where it is blocked.
    pub moves: [Option<Judged>; 4],
    advice: Option<Advice>,
}

impl Appraisal {
    pub fn new(engine: &mut Engine, board: &Board, odds: Odds) -> Appraisal {
        Appraisal::of(board, engine.analyse(board, Level::Normal), odds)
    }

    /// From the board's analysis at [`Level::Normal`].
    pub fn of(board: &Board, mut analysis: Analysis, odds: Odds) -> Appraisal {
        let moves = Direction::ALL.map(|direction| {
            let verdict = Verdict::new(board, direction, &analysis)?;
            let reason = if is_worse(&verdict) { verdict.reason_at(board, odds) } else { None };
            Some(Judged { verdict, reason })
        });
        if !odds.is_usual() {
            (analysis.exact, analysis.outlook) = (None, None);
        }
        Appraisal { analysis, moves, advice: analysis.direction.map(|best| advice(board, best, &moves)) }
    }

    /// As [`Verdict::bars`].
    pub fn bars(&self) -> [Option<f64>; 4] {
        self.moves.iter().flatten().next().map_or([None; 4], |judged| judged.verdict.bars())
    }

    /// What to say of the best move, or `None` when the game is over.
    pub fn advice(&self) -> Option<Advice> {
        self.advice
    }
}

fn is_worse(verdict: &Verdict) -> bool {
    verdict.grade.is_flagged() || verdict.cost() >= ABOUT_EQUAL
}

fn advice(board: &Board, best: Direction, moves: &[Option<Judged>; 4]) -> Advice {
    let legal = || moves.iter().flatten();
    let closest_rival = legal().filter(|judged| judged.reason.is_some()).min_by_key(|judged| judged.verdict.loss);
    let merge = shape::largest_merge(board, best);
    let pair = board.slide(best).map_or(0, |slide| shape::largest_pair(&slide.board));
    if legal().count() == 1 {
        Advice::OnlyMove
    } else if !legal().any(|judged| is_worse(&judged.verdict)) {
        Advice::AboutEqual
    } else if let Some(reason) = closest_rival.and_then(|judged| judged.reason) {
        Advice::Avoids(reason)
    } else if pair > merge.max(shape::largest_pair(board)) {
        Advice::Pairs(pair)
    } else if merge > 0 {
        Advice::Merges(merge)
    } else {
        Advice::LooksAhead
    }
}
