//! Stretches on 4x4: five large tiles wait, and the other eleven cells build the *goal*, one more of the smallest.
//!
//! The five are *walls*, which slide but never merge. A stretch is played by the network for an [edge](super::edge), or
//! by those for [formations](super::formations).

use super::packed::{Packed, WALL};

pub const STRETCH_WALLS: usize = 5;
/// Stands for any board with the goal made. It has no empty cell, so a search ends there.
pub const WON: Packed = Packed(u64::MAX);

/// The board as a network sees it. The goal is never on a board, so walls take its exponent.
#[inline(always)]
pub fn with_walls_as(goal: u8, board: Packed) -> Packed {
    Packed(board.0 - board.cells_with(WALL) * u64::from(WALL - goal))
}

/// The board once it has one more tile of this exponent, has merged it as far as it goes, and has no smaller tile
/// left. `None` if that makes the goal.
pub fn with_one_more(exponent: u8, goal: u8, board: Packed) -> Option<Packed> {
    let mut tiles = board.exponents().map(|tile| if tile < exponent { 0 } else { tile });
    let (mut made, mut place) = (exponent, 0);
    while let Some(cell) = tiles.iter().position(|&tile| tile == made) {
        (tiles[cell], place, made) = (0, cell, made + 1);
    }
    tiles[place] = made;
    (made < goal).then(|| Packed::from_exponents(tiles))
}
