//! A move at a glance, for playing many games out.

use super::Engine;
use super::evaluator::Evaluator;
use super::general::General;
use super::search::{Effort, Search};
use super::stretch::Stretch;
use crate::rules::{Board, Direction};

impl Engine {
    /// The best move after looking exactly this many new tiles ahead. It starts no long solve. On a board that had to
    /// be scaled down, the move may be blocked.
    pub(crate) fn glance(&mut self, board: &Board, tiles: u32) -> Option<Direction> {
        let effort = Effort { min_depth: tiles, least_nodes: 0, most_nodes: 0, nodes_per_stake: 0 };
        let (bundle, cache) = ((self.bundle)(), &mut self.cache);
        let (mut values, is_packed) = match Evaluator::of(board) {
            Evaluator::Solver(..) => return self.hint(board, super::Level::Fast).direction,
            Evaluator::General => (Search { space: &General, cache }.values(board, effort), false),
            Evaluator::Stretch(place, packed) => {
                (Search { space: &Stretch(bundle.network(place)), cache }.values(&packed, effort), true)
            }
            Evaluator::Network(place, packed) | Evaluator::Horizon(place, packed) => {
                (Search { space: bundle.network(place), cache }.values(&packed, effort), true)
            }
        };
        if is_packed && board.size().rows() > board.size().cols() {
            values.rotate_left(2);
        }
        let legal = Direction::ALL.into_iter().filter(|&direction| values[direction as usize].is_some());
        legal.max_by_key(|&direction| values[direction as usize])
    }
}
