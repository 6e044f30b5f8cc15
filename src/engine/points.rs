//! Play for points on a board of up to 4x4, with a network that estimates those still to come.

use super::frame::Frame;
use super::network::Network;
use super::packed::{Moves, Packed};
use super::search::{Score, Space};

/// The score that one unit of a stored weight stands for.
pub const SCORE_A_UNIT: Score = 4;

pub struct Points {
    network: Network,
    /// The score for one point.
    pub scale: u8,
    margin: u8,
    moves: &'static Moves,
}

impl Points {
    pub fn new(network: Network, scale: u8, margin: u8) -> Points {
        Points { network, scale, margin, moves: Moves::shared() }
    }

    #[inline(always)]
    pub fn frame(&self) -> Frame {
        self.network.layout.frame
    }
}

/// Solvers are kept by their problem, and an engine has one network for each size.
impl PartialEq for Points {
    fn eq(&self, other: &Points) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Space for Points {
    type Board = Packed;

    #[inline(always)]
    fn key(&self, board: &Packed) -> u64 {
        board.0 ^ self.frame().cells().wrapping_mul(0xbf58_476d_1ce4_e5b9)
    }

    #[inline(always)]
    fn slides(&self, board: &Packed) -> [Option<(Packed, Score)>; 4] {
        let slides = self.frame().slides(self.moves, *board);
        slides.map(|(after, gained)| (after != *board).then_some((after, gained as Score * Score::from(self.scale))))
    }

    #[inline(always)]
    fn spawns(&self, after: &Packed) -> impl Iterator<Item = [Packed; 2]> {
        self.frame().spawns(*after)
    }

    fn margin(&self) -> i32 {
        self.margin.into()
    }

    #[inline]
    fn value(&self, after: &Packed) -> Score {
        self.network.sum(*after) * SCORE_A_UNIT
    }
}
