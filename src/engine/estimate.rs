//! What the networks make of an endgame, in the table's own terms: the chance of its target.

use super::Engine;
use super::glance::search;
use super::search::Space;
use super::stretch::{CERTAIN, Stretch};
use crate::rules::{Board, Direction};

const TILES_AHEAD: u32 = 2;

impl Engine {
    /// The chance of one more `target` after this move, with shifts allowed. It is 0 where no network can tell.
    ///
    /// A stretch's network values the way to its goal, which may lie beyond the target. The move's share of what the
    /// board would be worth with the target in hand is then the chance of getting that far.
    pub(super) fn estimate(&mut self, board: &Board, direction: Direction, target: u64) -> f64 {
        let Some(stretch) = Stretch::of(board) else { return 0.0 };
        let space = self.weights.chances(stretch.goal);
        let value = search(space, &mut self.cache, &stretch.walled, TILES_AHEAD)[direction as usize].unwrap_or(0);
        let whole = stretch.with_one_more(target.ilog2() as u8).map_or(CERTAIN, |later| space.value(&later));
        (f64::from(value) / f64::from(whole.max(1))).min(1.0)
    }
}
