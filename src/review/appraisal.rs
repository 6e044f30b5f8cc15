//! All that the coach has to say about one board, from one search.

use super::{Reason, Verdict};
use crate::engine::{Analysis, Engine, Level};
use crate::rules::{Board, Direction};

/// A move that costs less than this is about as good as the best, so no fact should be held against it.
const WORTH_A_REASON: f64 = 0.003;

/// One legal move against the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Judged {
    pub verdict: Verdict,
    /// `None` too where the move is about as good as the best.
    pub reason: Option<Reason>,
}

/// Every move on a board, for a hint, a try, a variation or a drill.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Appraisal {
    /// At [`Level::Normal`].
    pub analysis: Analysis,
    /// For each of [`Direction::ALL`], or `None` where it is blocked.
    pub moves: [Option<Judged>; 4],
}

impl Appraisal {
    pub fn new(engine: &mut Engine, board: &Board) -> Appraisal {
        let analysis = engine.analyse(board, Level::Normal);
        let moves = Direction::ALL.map(|direction| {
            let verdict = Verdict::new(board, direction, &analysis)?;
            let is_worse = verdict.grade.is_flagged() || verdict.cost() >= WORTH_A_REASON;
            Some(Judged { verdict, reason: is_worse.then(|| verdict.reason(board)).flatten() })
        });
        Appraisal { analysis, moves }
    }

    /// As [`Verdict::bars`].
    pub fn bars(&self) -> [Option<f64>; 4] {
        self.moves.iter().flatten().next().map_or([None; 4], |judged| judged.verdict.bars())
    }

    /// Why to play the best move: its closest rival that a fact speaks against, and that fact. In the reason's
    /// sentence the rival is PLAYED and the best move is BETTER.
    pub fn why_best(&self) -> Option<(Direction, Reason)> {
        let rivals = self.moves.iter().flatten().filter_map(|judged| Some((judged.verdict, judged.reason?)));
        rivals.min_by_key(|(verdict, _)| verdict.loss).map(|(verdict, reason)| (verdict.played, reason))
    }
}
