//! What the networks make of an endgame, in the table's own terms: the chance of its target.

use super::Engine;
use super::edge::PRIZE;
use super::evaluator::Evaluator;
use super::formations::CERTAIN;
use super::glance::search;
use super::search::Space;
use super::stretch::with_one_more;
use crate::rules::{Board, Direction};

const TILES_AHEAD: u32 = 2;

impl Engine {
    /// The chance of one more `target` after this move, with shifts allowed. It is 0 where no network can tell.
    ///
    /// A stretch's networks value the way to its goal, which may lie beyond the target. The move's share of what the
    /// board would be worth with the target in hand is then the chance of getting that far.
    pub(super) fn estimate(&mut self, board: &Board, direction: Direction, target: u64) -> f64 {
        let Engine { weights, cache, .. } = self;
        let with_target = |goal, walled| with_one_more(target.ilog2() as u8, goal, walled);
        let (value, whole) = match Evaluator::for_walls(board) {
            Some(Evaluator::Formation(goal, walled)) => {
                let space = weights.formations(goal);
                let value = search(space, cache, &walled, TILES_AHEAD)[direction as usize].unwrap_or(0);
                let whole = with_target(goal, walled).map_or(CERTAIN, |later| space.value(&later));
                (value.unsigned_abs(), whole.unsigned_abs())
            }
            Some(Evaluator::Edge(goal, walled)) => {
                let space = weights.edge(goal);
                let value = search(space, cache, &walled, TILES_AHEAD)[direction as usize].unwrap_or(0);
                let rating = |later| space.rating(later, space.value(&later).max(0).unsigned_abs());
                (space.rating(walled, value.unsigned_abs()), with_target(goal, walled).map_or(PRIZE, rating))
            }
            _ => return 0.0,
        };
        (f64::from(value) / f64::from(whole.max(1))).min(1.0)
    }
}
