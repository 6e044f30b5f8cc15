//! Stretches on 4x4: five large tiles wait, and the other eleven cells build one more of the smallest.
//!
//! Nearly all of the engine's games end in one, so they have a network of their own. It sees the five as walls, which
//! slide but never merge, and so every stretch looks like the hardest: the one to a second 1024, and with it to 32768.

use super::packed::{Moves, Packed, WALL};

/// The exponent of the tile that ends the longest stretch.
pub const STRETCH_GOAL: u8 = 10;
/// The ticks for making it.
const PRIZE: u32 = 200_000;
/// The ticks for each move survived. Without them a young network never gets far enough to learn of the prize.
const WAGE: u32 = 400;

/// The board and the ticks after each of `Direction::ALL`. A blocked move gives the same board back, and where a move
/// reaches the goal, the others count as blocked.
#[inline(always)]
pub fn stretch_slides(moves: &Moves, board: Packed) -> [(Packed, u32); 4] {
    let slides = moves.all(board);
    if slides.iter().all(|&(after, gained)| gained < 1 << STRETCH_GOAL || !ends_stretch(after)) {
        return slides.map(|(after, _)| (after, WAGE));
    }
    // A move adds 2.2 to the sum, so this takes back the wages of any delay.
    let prize = PRIZE.saturating_sub(board.tile_sum() % (1 << STRETCH_GOAL) * WAGE / 2);
    slides.map(|(after, _)| if ends_stretch(after) { (after, prize) } else { (board, 0) })
}

#[inline(always)]
pub fn ends_stretch(after: Packed) -> bool {
    after.cells_with(STRETCH_GOAL) != 0
}

/// The board as the network sees it. The goal is never on it, so walls take that exponent.
#[inline(always)]
pub fn stretch_view(after: Packed) -> Packed {
    Packed(after.0 - after.cells_with(WALL) * u64::from(WALL - STRETCH_GOAL))
}
