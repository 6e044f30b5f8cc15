//! A network's weights, laid out for two loads a feature and no branch.

use super::layout::{BLOCK, Layout, Lookups, STEMS_A_SHAPE, classic_features};
use super::packed::Packed;

#[derive(Clone, Copy, Default)]
struct Stem {
    weight: i16,
    /// Block 0 is all zeros, and serves every stem without corrections.
    block: u16,
}

pub struct Network {
    pub layout: Layout,
    /// None for the classic shapes, which have a quicker way.
    lookups: Vec<Lookups>,
    stems: Vec<Stem>,
    blocks: Vec<[i16; BLOCK]>,
}

impl Network {
    pub(super) fn empty(layout: &Layout, capacity: usize) -> Network {
        let stems = vec![Stem::default(); layout.shapes.len() * STEMS_A_SHAPE];
        let mut blocks = Vec::with_capacity(capacity + 1);
        blocks.push([0; BLOCK]);
        let lookups =
            if layout.is_classic() { Vec::new() } else { Lookups::of(layout.frame, |board| layout.features(board)) };
        Network { layout: layout.clone(), lookups, stems, blocks }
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

    /// The sum of the board's weights.
    #[inline]
    pub fn sum(&self, board: Packed) -> i32 {
        if self.lookups.is_empty() {
            return self.sum_of(&classic_features(board));
        }
        self.lookups.iter().map(|lookups| self.sum_of(&lookups.features(board)[..lookups.count])).sum()
    }

    #[inline(always)]
    fn sum_of(&self, features: &[u32]) -> i32 {
        let mut sum = 0;
        for &feature in features {
            let Stem { weight, block } = self.stems[feature as usize / BLOCK];
            sum += i32::from(weight) + i32::from(self.blocks[usize::from(block)][feature as usize % BLOCK]);
        }
        sum
    }
}
