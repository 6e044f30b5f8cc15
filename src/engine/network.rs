//! The learned value of a 4x4 board that awaits its new tile: the points still to come.

use super::packed::{Moves, Packed};
use super::search::Space;
use super::tuples::{BLOCK, STEMS, features};

/// The points that one unit of a stored weight stands for.
pub const POINTS_PER_UNIT: i32 = 4;

#[derive(Clone, Copy, Default)]
struct Stem {
    weight: i16,
    /// Block 0 is all zeros, and serves every stem without corrections.
    block: u16,
}

/// Weights laid out for two loads a feature and no branch.
pub struct Network {
    stems: Box<[Stem; STEMS]>,
    blocks: Vec<[i16; BLOCK]>,
    moves: Moves,
}

impl Network {
    pub(super) fn empty(blocks: usize) -> Network {
        let stems = vec![Stem::default(); STEMS].into_boxed_slice().try_into().ok().expect("STEMS items");
        let mut network = Network { stems, blocks: Vec::with_capacity(blocks + 1), moves: Moves::default() };
        network.blocks.push([0; BLOCK]);
        network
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
}

impl Space for Network {
    type Board = Packed;

    fn key(board: &Packed) -> u64 {
        board.0
    }

    #[inline(always)]
    fn slides(&self, board: &Packed) -> [Option<(Packed, i32)>; 4] {
        self.moves.all(*board).map(|(after, gained)| (after != *board).then_some((after, gained as i32)))
    }

    #[inline(always)]
    fn spawns(after: &Packed) -> impl Iterator<Item = [Packed; 2]> {
        let mut empty = after.empty_cells();
        std::iter::from_fn(move || {
            let cell = empty & empty.wrapping_neg();
            empty ^= cell;
            (cell != 0).then_some([Packed(after.0 | cell), Packed(after.0 | cell << 1)])
        })
    }

    #[inline]
    fn value(&self, after: &Packed) -> i32 {
        let mut units = 0;
        for feature in features(*after) {
            let stem = self.stems[feature as usize / BLOCK % STEMS];
            units += i32::from(stem.weight) + i32::from(self.blocks[usize::from(stem.block)][feature as usize % BLOCK]);
        }
        units * POINTS_PER_UNIT
    }
}
