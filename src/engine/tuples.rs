//! Which cells each network looks at: a few shapes of six cells, each in every symmetry of the board.
//!
//! The first four cells of a shape are the *stem*, which has a weight of its own; the last two pick a correction to it.
//! Pruning drops corrections first. A *feature* is `stem * BLOCK + correction`, with the shape's number on top.

use super::frame::Frame;
use super::packed::{Packed, TOP};

/// The number of stems in one shape.
pub const STEMS_A_SHAPE: usize = 1 << 16;
/// The number of stems that a network has room for.
pub const STEMS: usize = 4 * STEMS_A_SHAPE;
/// The number of corrections that one stem can have.
pub const BLOCK: usize = 256;
/// The lookups in one evaluation on 4x4, and on smaller boards.
const CLASSIC_FEATURES: usize = 32;
const SMALL_FEATURES: usize = 16;

/// The plan of one network.
#[derive(Debug, PartialEq, Eq)]
pub struct Layout {
    pub name: &'static str,
    pub frame: Frame,
    /// Cells, numbered as in [`Packed`].
    pub shapes: &'static [[u8; 6]],
    /// The largest exponent that the network knows.
    pub top: u8,
    /// Values are kept in ticks, which give a fresh game much the same worth on every size.
    pub ticks_a_point: i32,
    /// See [`Space::margin`](super::search::Space::margin).
    pub margin: i32,
}

pub const CLASSIC: Layout = Layout {
    name: "4x4",
    frame: Frame::CLASSIC,
    shapes: &[[0, 1, 2, 3, 4, 5], [4, 5, 6, 7, 8, 9], [0, 1, 4, 5, 2, 6], [5, 6, 9, 10, 4, 8]],
    top: TOP,
    ticks_a_point: 1,
    margin: 12,
};

/// Every network, in the order of the weights file.
pub static LAYOUTS: [Layout; 6] = [
    CLASSIC,
    Layout {
        name: "2x4",
        frame: Frame { rows: 2, cols: 4 },
        shapes: &[[0, 1, 2, 3, 4, 5], [0, 1, 4, 5, 2, 6], [0, 1, 2, 3, 5, 6], [0, 1, 4, 5, 3, 7]],
        top: 9,
        ticks_a_point: 64,
        margin: 50,
    },
    Layout {
        name: "3x3",
        frame: Frame { rows: 3, cols: 3 },
        shapes: &[[0, 1, 2, 5, 4, 6], [0, 1, 4, 5, 2, 8]],
        top: 10,
        ticks_a_point: 32,
        margin: 50,
    },
    Layout {
        name: "3x4",
        frame: Frame { rows: 3, cols: 4 },
        shapes: &[[0, 1, 2, 3, 4, 5], [4, 5, 6, 7, 0, 1], [0, 1, 4, 5, 2, 6], [0, 4, 8, 5, 1, 9]],
        top: 12,
        ticks_a_point: 4,
        margin: 50,
    },
    Layout { name: "to-512", top: 9, margin: 20, ..CLASSIC },
    Layout { name: "to-1024", top: 10, margin: 20, ..CLASSIC },
];
/// The places of the networks for [stretches](super::stretch), the shorter first.
pub const STRETCHES: [usize; 2] = [4, 5];

/// Where each of a feature's six cells goes, in bits.
const PLACES: [u32; 6] = [8, 12, 16, 20, 0, 4];

impl Layout {
    /// The shape's cells in each symmetry.
    fn images(&self, shape: usize) -> impl Iterator<Item = [u8; 6]> {
        let numbered = Packed(0xfedc_ba98_7654_3210 & (self.frame.cells() * 15));
        let turned = self.frame.symmetries().map(move |symmetry| self.frame.turn(numbered, symmetry).exponents());
        turned.map(move |cells| self.shapes[shape].map(|cell| cells[usize::from(cell)]))
    }

    /// The board's features, the slow way.
    pub fn features(&self, board: Packed) -> impl Iterator<Item = u32> {
        let exponents = board.exponents();
        let feature = move |shape: usize, cells: [u8; 6]| {
            let tile = |place: usize| u32::from(exponents[usize::from(cells[place])]) << PLACES[place];
            (0..6).fold((shape as u32) << 24, |feature, place| feature | tile(place))
        };
        (0..self.shapes.len()).flat_map(move |shape| self.images(shape).map(move |cells| feature(shape, cells)))
    }

    /// The quick way for a board smaller than 4x4.
    pub fn lookups(&self) -> Lookups {
        let bytes = if self.frame == Frame::CLASSIC { 0 } else { 2 * u64::from(self.frame.rows) };
        let share = |index: u64| {
            let mut features = self.features(Packed((index % 256) << (8 * (index / 256))));
            std::array::from_fn(|_| features.next().unwrap_or(0))
        };
        Lookups((0..256 * bytes).map(share).collect())
    }

    /// The orders in which the symmetries look up a shape's first `count` cells: 4 for stems, 6 for whole features.
    pub fn twins(&self, shape: usize, count: usize) -> Twins {
        let order = |image: [u8; 6]| {
            let mut order = [0, 1, 2, 3, 4, 5];
            for place in 0..count {
                let source = self.shapes[shape].iter().position(|&cell| cell == image[place])?;
                order[place] = ((source < 4) == (place < 4)).then_some(source)?;
            }
            Some(order)
        };
        Twins(self.images(shape).filter_map(order).collect())
    }
}

/// For each byte of a small board and each value that it can have, the bits that it sets in every feature.
pub struct Lookups(Vec<[u32; SMALL_FEATURES]>);

impl Lookups {
    #[inline(always)]
    pub fn features(&self, board: Packed) -> [u32; SMALL_FEATURES] {
        let mut features = [0; SMALL_FEATURES];
        for (shares, byte) in self.0.as_chunks::<256>().0.iter().zip(board.0.to_le_bytes()) {
            features.iter_mut().zip(&shares[usize::from(byte)]).for_each(|(feature, share)| *feature |= share);
        }
        features
    }
}

/// A symmetric shape is looked up in several orders at once. Those lookups share a weight.
pub struct Twins(Vec<[usize; 6]>);

impl Twins {
    /// The feature itself first. For a stem, give its first feature.
    #[inline(always)]
    pub fn of(&self, feature: u32) -> impl ExactSizeIterator<Item = u32> {
        self.0.iter().map(move |order| {
            let tile = |place: usize| (feature >> PLACES[order[place]] & 15) << PLACES[place];
            (0..6).fold(feature & 0xff00_0000, |twin, place| twin | tile(place))
        })
    }
}

/// The quick way for 4x4, which gives the features in another order. Written lane by lane so that it compiles to SIMD.
#[inline(always)]
pub fn classic_features(board: Packed) -> [u32; CLASSIC_FEATURES] {
    let turned = board.transposed();
    let boards = [board.0, board.mirrored().0, turned.0, turned.mirrored().0];
    // Two rows at a time: the outer pair and the middle pair, seen from the top and from the bottom.
    let (mut outer, mut middle) = ([0u32; 8], [0u32; 8]);
    for (lane, bits) in boards.into_iter().enumerate() {
        outer[lane] = bits as u32;
        outer[lane + 4] = ((bits >> 32) as u32).rotate_left(16);
        middle[lane] = (bits >> 16) as u32;
        middle[lane + 4] = ((bits >> 16) as u32).rotate_left(16);
    }
    let mut features = [0; CLASSIC_FEATURES];
    for lane in 0..8 {
        let (outer, middle) = (outer[lane], middle[lane]);
        features[lane] = (outer & 0xffff) << 8 | (outer >> 16) & 0xff;
        features[lane + 8] = 1 << 24 | (middle & 0xffff) << 8 | (middle >> 16) & 0xff;
        features[lane + 16] =
            2 << 24 | outer & 0xff_0000 | (outer & 0xff) << 8 | (outer >> 20) & 0xf0 | (outer >> 8) & 0xf;
        features[lane + 24] =
            3 << 24 | (middle >> 4) & 0xff_0000 | (middle << 4) & 0xff00 | (middle >> 12) & 0xf0 | middle & 0xf;
    }
    features
}
