//! Stretches on 4x4: five large tiles wait, and the other eleven cells build one more of the smallest.
//!
//! The last steps to 16384 and to 32768 have networks of their own: one builds a 512, the other a 1024. They see the five
//! as walls, which slide but never merge, so they may leave them in any order. That is harmless only where the goal sets
//! off merges that clear the board, which is why a stretch holds every tile from its goal to 8192.

use super::network::Network;
use super::packed::{Moves, Packed, TOP, WALL, laid_flat};
use super::search::Space;
use super::tuples::{LAYOUTS, STRETCHES};
use crate::rules::Board;

pub const STRETCH_WALLS: usize = 5;
/// The ticks for making the goal.
pub const PRIZE: u32 = 200_000;
/// The ticks for each move survived. Without them a young network never gets far enough to learn of the prize.
const WAGE: u32 = 400;
/// Stands for any board with the goal made. It has no empty cell, so a search ends there.
pub const WON: Packed = Packed(u64::MAX);

/// If a 4x4 board is in a stretch: the place of its network in [`LAYOUTS`], and the board with walls.
pub fn as_stretch(board: &Board) -> Option<(usize, Packed)> {
    let exponents = laid_flat(board);
    let (walled, least) = Packed::with_walls(exponents, STRETCH_WALLS)?;
    let place = STRETCHES.into_iter().find(|&place| LAYOUTS[place].top == least)?;
    (least..TOP).all(|exponent| exponents.contains(&exponent)).then_some((place, walled))
}

/// The board and the ticks after each of `Direction::ALL`. A blocked move gives the same board back.
#[inline(always)]
pub fn stretch_slides(moves: &Moves, goal: u8, board: Packed) -> [(Packed, u32); 4] {
    moves.all(board).map(|(after, gained)| {
        if gained < 1 << goal || after.cells_with(goal) == 0 {
            return (after, WAGE);
        }
        // A move adds 2.2 to the sum, so this takes back the wages of any delay.
        (WON, PRIZE.saturating_sub(board.tile_sum() % (1 << goal) * WAGE / 2))
    })
}

/// The board as the network sees it. The goal is never on it, so walls take that exponent.
#[inline(always)]
pub fn stretch_view(goal: u8, after: Packed) -> Packed {
    Packed(after.0 - after.cells_with(WALL) * u64::from(WALL - goal))
}

/// A stretch's network, with the rewards that it learned. Its layout's `top` is the goal.
pub struct Stretch<'a>(pub &'a Network);

impl Stretch<'_> {
    /// Puts a value on the scale where a sure goal is worth [`PRIZE`], however many wages are still to come.
    pub fn without_wages(&self, board: Packed, ticks: u32) -> u32 {
        let goal = 1 << self.0.layout.top;
        let wages = u32::saturating_sub(goal, board.tile_sum() % (1 << WALL)) * WAGE * 10 / 22;
        (u64::from(ticks) * u64::from(PRIZE)).div_ceil(u64::from(PRIZE + wages)) as u32
    }
}

impl Space for Stretch<'_> {
    type Board = Packed;

    #[inline(always)]
    fn key(&self, board: &Packed) -> u64 {
        board.0 ^ u64::from(self.0.layout.top).wrapping_mul(0x94d0_49bb_1331_11eb)
    }

    #[inline(always)]
    fn slides(&self, board: &Packed) -> [Option<(Packed, i32)>; 4] {
        let slides = stretch_slides(self.0.moves, self.0.layout.top, *board);
        slides.map(|(after, gained)| (after != *board).then_some((after, gained as i32)))
    }

    #[inline(always)]
    fn spawns(&self, after: &Packed) -> impl Iterator<Item = [Packed; 2]> {
        self.0.spawns(after)
    }

    fn margin(&self) -> i32 {
        self.0.margin()
    }

    #[inline(always)]
    fn value(&self, after: &Packed) -> i32 {
        if *after == WON { 0 } else { self.0.value(&stretch_view(self.0.layout.top, *after)) }
    }
}
