//! A [stretch](super::stretch) with its large tiles along an edge, where one network for each goal plays.
//!
//! It looks at the board in every symmetry, and has learned a prize for the goal plus a little for each move survived.
//! Its values therefore rate the moves, and come close to a chance only near the goal.

use super::frame::Frame;
use super::network::Network;
use super::packed::{Moves, Packed, WALL};
use super::points::SCORE_A_UNIT;
use super::search::{Score, Space};
use super::stretch::{WON, with_walls_as};

/// The score for making the goal.
pub const PRIZE: u32 = 200_000;
/// The score for each move survived. Without it a young network never gets far enough to learn of the prize.
const SURVIVAL: u32 = 400;

/// The board and the score after each of `Direction::ALL`. A blocked move gives the same board back.
#[inline(always)]
pub fn edge_slides(moves: &Moves, goal: u8, board: Packed) -> [(Packed, u32); 4] {
    moves.all(board).map(|(after, gained)| {
        if gained < 1 << goal || after.cells_with(goal) == 0 {
            return (after, SURVIVAL);
        }
        // A move adds 2.2 to the sum, so this takes back what any delay has earned.
        (WON, PRIZE.saturating_sub(board.tile_sum() % (1 << goal) * SURVIVAL / 2))
    })
}

/// The network's `top` is the goal.
pub struct Edge {
    network: Network,
    moves: &'static Moves,
}

impl Edge {
    pub fn new(network: Network) -> Edge {
        Edge { network, moves: Moves::shared() }
    }

    /// Puts a score on the scale where a sure goal is worth [`PRIZE`], however many moves are still to be survived.
    pub fn rating(&self, board: Packed, score: u32) -> u32 {
        let goal = 1 << self.network.layout.top;
        let survival = u32::saturating_sub(goal, board.tile_sum() % (1 << WALL)) * SURVIVAL * 10 / 22;
        (u64::from(score) * u64::from(PRIZE)).div_ceil(u64::from(PRIZE + survival)) as u32
    }
}

impl Space for Edge {
    type Board = Packed;

    #[inline(always)]
    fn key(&self, board: &Packed) -> u64 {
        board.0 ^ u64::from(self.network.layout.top).wrapping_mul(0xd6e8_feb8_6659_fd93)
    }

    #[inline(always)]
    fn slides(&self, board: &Packed) -> [Option<(Packed, Score)>; 4] {
        let slides = edge_slides(self.moves, self.network.layout.top, *board);
        slides.map(|(after, gained)| (after != *board).then_some((after, gained as Score)))
    }

    #[inline(always)]
    fn spawns(&self, after: &Packed) -> impl Iterator<Item = [Packed; 2]> {
        Frame::CLASSIC.spawns(*after)
    }

    fn margin(&self) -> i32 {
        20
    }

    #[inline(always)]
    fn value(&self, after: &Packed) -> Score {
        if *after == WON { 0 } else { self.network.sum(with_walls_as(self.network.layout.top, *after)) * SCORE_A_UNIT }
    }
}
