//! A move at a glance, for playing many games out.

use super::evaluator::Evaluator;
use super::frame::Frame;
use super::general::General;
use super::search::{Cache, Deepening, Effort, Score, Search, Space};
use super::{Engine, Level};
use crate::rules::{Board, Direction};

impl Engine {
    /// The best move after looking exactly this many new tiles ahead. It starts no long solve. On a board that had to
    /// be scaled down, the move may be blocked.
    pub(crate) fn glance(&mut self, board: &Board, tiles: u32) -> Option<Direction> {
        let Engine { weights, cache, .. } = self;
        let evaluator = Evaluator::of(board);
        let values = match evaluator {
            Evaluator::Solver(..) => return self.hint(board, Level::Fast).direction,
            Evaluator::General => search(&General, cache, board, tiles),
            Evaluator::Stretch(stretch) => search(weights.chances(stretch.goal), cache, &stretch.walled, tiles),
            Evaluator::Blend { packed, .. } => search(&**weights.points(Frame::CLASSIC), cache, &packed, tiles),
            Evaluator::Network(frame, packed) | Evaluator::Horizon(frame, packed) => {
                search(&**weights.points(frame), cache, &packed, tiles)
            }
        };
        let values = evaluator.upright(board, values);
        let legal = Direction::ALL.into_iter().filter(|&direction| values[direction as usize].is_some());
        legal.max_by_key(|&direction| values[direction as usize])
    }
}

/// The value of each move, exactly this many new tiles ahead.
pub fn search<S: Space>(space: &S, cache: &mut Cache, board: &S::Board, tiles: u32) -> [Option<Score>; 4] {
    let effort = Effort { min_depth: tiles, least_nodes: 0, most_nodes: 0, nodes_per_doubt: 0 };
    let (mut search, mut deepening) = (Search { space, cache }, Deepening::default());
    loop {
        if let Some(values) = search.deepen(board, effort, &mut deepening) {
            return values;
        }
    }
}
