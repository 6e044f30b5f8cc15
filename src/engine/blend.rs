//! A [stretch](super::stretch) in a corner block whose large tiles stay on the board when its goal is made.
//!
//! The 4x4 network has only ever played along an edge. The stretch's network knows blocks, but it cannot tell the walls
//! apart and would leave them out of order. So a board is worth the sum of both opinions. Along an edge that gains
//! nothing: what it saves in this stretch, it loses in the next.

use super::packed::{Packed, WALL};
use super::points::Points;
use super::search::{Score, Space};
use super::stretch::{CERTAIN, Chances};

/// Its boards have their real tiles, as [`Points`] sees them.
pub struct Blend<'a> {
    pub points: &'a Points,
    pub chances: &'a Chances,
}

impl Blend<'_> {
    /// The board with walls for its large tiles, or `None` once the goal has been made.
    #[inline(always)]
    fn walled(&self, board: Packed) -> Option<Packed> {
        let goal = self.chances.goal();
        let walls = board.cells_from(goal) * u64::from(WALL);
        (board.cells_with(goal).count_ones() == 1).then_some(Packed(board.0 | walls))
    }
}

impl Space for Blend<'_> {
    type Board = Packed;

    #[inline(always)]
    fn key(&self, board: &Packed) -> u64 {
        self.chances.key(board) ^ 0xd6e8_feb8_6659_fd93
    }

    #[inline(always)]
    fn slides(&self, board: &Packed) -> [Option<(Packed, Score)>; 4] {
        self.points.slides(board)
    }

    #[inline(always)]
    fn spawns(&self, after: &Packed) -> impl Iterator<Item = [Packed; 2]> {
        self.points.spawns(after)
    }

    fn margin(&self) -> i32 {
        self.chances.margin()
    }

    #[inline(always)]
    fn value(&self, after: &Packed) -> Score {
        self.points.value(after) + self.walled(*after).map_or(CERTAIN, |walled| self.chances.value(&walled))
    }
}
