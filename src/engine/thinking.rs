//! An analysis in slices. Whoever asks can do other work between two slices, or stop by asking for no more.

use super::Engine;
use super::advice::{Analysis, Hint, Outlook};
use super::blend::Blend;
use super::endgame::{self, Endgame};
use super::evaluator::Evaluator;
use super::frame::Frame;
use super::general::General;
use super::level::Level;
use super::search::{Deepening, Score, Search};
use super::solver::{POINT, Problem};
use super::stretch::{CERTAIN, Stretch};
use crate::rules::{Board, Direction};

/// An analysis under way. It ends as [`Engine::analyse`] would.
pub struct Thinking {
    board: Board,
    level: Level,
    deepening: Deepening,
}

impl Thinking {
    /// Starts nothing yet.
    pub fn new(board: Board, level: Level) -> Thinking {
        Thinking { board, level, deepening: Deepening::default() }
    }

    /// Does a slice of the work, and gives the analysis if that was the last.
    pub fn step(&mut self, engine: &mut Engine) -> Option<Analysis> {
        let exact = match Endgame::of(&self.board) {
            Some(endgame) => Some(endgame.solve_a_slice(&mut engine.solvers)?),
            None => None,
        };
        let evaluator = Evaluator::of(&self.board);
        let mut values = self.on_the_real_board(evaluator, engine)?;
        let mut outlook = None;
        if let Evaluator::Stretch(Stretch { goal, .. }) = evaluator {
            let chances = values.map(|value| Some(f64::from(value?) / f64::from(CERTAIN)));
            outlook = Some(Outlook { target: 1 << goal, is_exact: false, chances });
        }
        if let (Some(exact), Some(searched)) = (exact, Hint::from_values(values).direction) {
            let estimate = || engine.estimate(&self.board, searched, exact.target);
            if endgame::leads(&exact, &self.board, searched, estimate) {
                values = endgame::by_chance(&exact, values);
                outlook = Some(Outlook { target: exact.target, is_exact: true, chances: exact.chances });
            }
        }
        Some(Analysis { direction: Hint::from_values(values).direction, values, exact, outlook })
    }

    fn on_the_real_board(&mut self, evaluator: Evaluator, engine: &mut Engine) -> Option<[Option<u32>; 4]> {
        let values = self.evaluate(evaluator, engine)?;
        let values = evaluator.upright(&self.board, values);
        // The real board decides what is legal: scaling down a board whose tiles all differ makes two of them equal.
        Some(
            Direction::ALL
                .map(|direction| self.board.slide(direction).map(|_| values[direction as usize].unwrap_or(0))),
        )
    }

    fn evaluate(&mut self, evaluator: Evaluator, engine: &mut Engine) -> Option<[Option<u32>; 4]> {
        let Engine { weights, cache, solvers } = engine;
        let Thinking { board, level, deepening } = self;
        let unsigned = |scores: [Option<Score>; 4]| scores.map(|score| score.map(Score::unsigned_abs));
        Some(match evaluator {
            Evaluator::General => {
                unsigned(Search { space: &General, cache }.deepen(board, level.general_effort(board), deepening)?)
            }
            Evaluator::Solver(frame, packed) => in_points(solvers.of(Problem::Points(frame)).slice(packed)?, POINT),
            Evaluator::Horizon(frame, packed) => {
                let (network, sum) = (weights.points(frame).clone(), level.horizon(packed.tile_sum()));
                in_points(solvers.of(Problem::Horizon { network, sum }).slice(packed)?, POINT)
            }
            Evaluator::Stretch(Stretch { goal, walled }) => {
                let space = weights.chances(goal);
                unsigned(Search { space, cache }.deepen(&walled, level.stretch_effort(), deepening)?)
            }
            Evaluator::Blend { packed, goal } => {
                let space = &Blend { points: weights.points(Frame::CLASSIC), chances: weights.chances(goal) };
                unsigned(Search { space, cache }.deepen(&packed, level.stretch_effort(), deepening)?)
            }
            Evaluator::Network(frame, packed) => {
                let space = &**weights.points(frame);
                let scores = Search { space, cache }.deepen(&packed, level.effort(), deepening)?;
                in_points(unsigned(scores), space.scale.into())
            }
        })
    }
}

/// Rounds up, and keeps a worse move below the best one.
fn in_points(values: [Option<u32>; 4], point: u32) -> [Option<u32>; 4] {
    let best = values.into_iter().max().flatten().unwrap_or(0);
    let rounded = |value: u32| value.div_ceil(point);
    values.map(|value| value.map(|value| rounded(value).min(rounded(best) - u32::from(value < best))))
}
