//! The learned value of a board that awaits its new tile: the points still to come, in ticks.

use super::frame::Frame;
use super::packed::{Moves, Packed};
use super::search::Space;
use super::tuples::{BLOCK, Layout, Lookups, STEMS, classic_features};

/// The ticks that one unit of a stored weight stands for.
pub const TICKS_A_UNIT: i32 = 4;

#[derive(Clone, Copy, Default)]
struct Stem {
    weight: i16,
    /// Block 0 is all zeros, and serves every stem without corrections.
    block: u16,
}

/// Weights laid out for two loads a feature and no branch.
pub struct Network {
    pub layout: &'static Layout,
    lookups: Lookups,
    stems: Box<[Stem; STEMS]>,
    blocks: Vec<[i16; BLOCK]>,
    pub(super) moves: &'static Moves,
}

impl Network {
    pub(super) fn empty(layout: &'static Layout, capacity: usize) -> Network {
        let stems = vec![Stem::default(); STEMS].into_boxed_slice().try_into().ok().expect("STEMS items");
        let mut blocks = Vec::with_capacity(capacity + 1);
        blocks.push([0; BLOCK]);
        Network { layout, lookups: layout.lookups(), stems, blocks, moves: Moves::shared() }
    }

    pub(super) fn set_stem(&mut self, stem: u32, weight: i16) {
        self.stems[stem as usize].weight = weight;
    }

    pub(super) fn set_correction(&mut self, feature: u32, weight: i16) {
        let stem = &mut self.stems[feature as usize / BLOCK];
        if stem.block == 0 {
            stem.block = self.blocks.len() as u16;
            self.blocks.push([0; BLOCK]);
        }
        self.blocks[usize::from(stem.block)][feature as usize % BLOCK] = weight;
    }

    #[cfg(feature = "internal")]
    pub(super) fn block_count(&self) -> usize {
        self.blocks.len() - 1
    }

    /// A stem's weight and its corrections, in units.
    #[inline(always)]
    pub fn weights(&self, stem: usize) -> (i16, &[i16; BLOCK]) {
        let Stem { weight, block } = self.stems[stem % STEMS];
        (weight, &self.blocks[usize::from(block)])
    }

    #[inline(always)]
    fn sum(&self, features: impl IntoIterator<Item = u32>) -> i32 {
        let mut units = 0;
        for feature in features {
            let (weight, corrections) = self.weights(feature as usize / BLOCK);
            units += i32::from(weight) + i32::from(corrections[feature as usize % BLOCK]);
        }
        units * TICKS_A_UNIT
    }
}

/// A process has one network for each layout.
impl PartialEq for Network {
    fn eq(&self, other: &Network) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Space for Network {
    type Board = Packed;

    #[inline(always)]
    fn key(&self, board: &Packed) -> u64 {
        board.0 ^ self.layout.frame.cells().wrapping_mul(0xbf58_476d_1ce4_e5b9)
    }

    #[inline(always)]
    fn slides(&self, board: &Packed) -> [Option<(Packed, i32)>; 4] {
        let slides = self.layout.frame.slides(self.moves, *board);
        slides.map(|(after, gained)| (after != *board).then_some((after, gained as i32 * self.layout.ticks_a_point)))
    }

    #[inline(always)]
    fn spawns(&self, after: &Packed) -> impl Iterator<Item = [Packed; 2]> {
        self.layout.frame.spawns(*after)
    }

    fn margin(&self) -> i32 {
        self.layout.margin
    }

    #[inline]
    fn value(&self, after: &Packed) -> i32 {
        match self.layout.frame {
            Frame::CLASSIC => self.sum(classic_features(*after)),
            _ => self.sum(self.lookups.features(*after)),
        }
    }
}
