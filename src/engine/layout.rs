//! What a network is for, and which cells it looks at. The weights file and the trainer's checkpoints record this.
//!
//! A network adds up one weight for each of a few *shapes* of six cells, in each symmetry of the board. The tiles in a
//! shape's first four cells are its *stem*, which has a weight of its own; the last two pick a *correction* to it.
//! Pruning drops corrections first. A *feature* is `stem * BLOCK + correction`, with the shape's number on top.

use super::frame::Frame;
use super::packed::{Packed, TOP};
use serde::{Deserialize, Serialize};

/// The number of stems in one shape.
pub const STEMS_A_SHAPE: usize = 1 << 16;
/// The number of corrections that one stem can have.
pub const BLOCK: usize = 256;
/// The features that are looked up side by side.
pub const LANES: usize = 16;
/// The shapes that [`classic_features`] is written for.
pub const CLASSIC_SHAPES: [Shape; 4] =
    [[0, 1, 2, 3, 4, 5], [4, 5, 6, 7, 8, 9], [0, 1, 4, 5, 2, 6], [5, 6, 9, 10, 4, 8]];
/// Where each of a feature's six cells goes, in bits.
pub const PLACES: [u32; 6] = [8, 12, 16, 20, 0, 4];

/// Cells, numbered as in [`Packed`].
pub type Shape = [u8; 6];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    pub frame: Frame,
    /// The largest exponent that the network knows. In a stretch it is the goal.
    pub top: u8,
    pub shapes: Vec<Shape>,
    pub output: Output,
}

/// What the sum of a board's weights means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Output {
    /// The points still to come.
    Points {
        /// The search's score for one point. It gives a fresh game much the same score on every size.
        scale: u8,
        /// See [`Space::margin`](super::search::Space::margin).
        margin: u8,
    },
    /// The log-odds of making the goal of a [stretch](super::stretch).
    Chance {
        /// Added to the sum. A network learns the chance of its own play, and a search plays better.
        bias: i16,
    },
}

impl Layout {
    /// Whether the engine can run such a network.
    pub fn is_sound(&self) -> bool {
        let Frame { rows, cols } = self.frame;
        let is_inside = |&cell: &u8| u32::from(cell / 4) < rows && u32::from(cell % 4) < cols;
        let has_sound_output = match self.output {
            Output::Points { scale, .. } => scale.is_power_of_two(),
            Output::Chance { .. } => self.frame == Frame::CLASSIC,
        };
        (2..=cols).contains(&rows)
            && cols <= 4
            && self.top <= TOP
            && (1..=LANES).contains(&self.shapes.len())
            && self.shapes.as_flattened().iter().all(is_inside)
            && has_sound_output
    }

    /// Whether the two value the same boards in the same units, whatever their shapes.
    #[cfg(feature = "internal")]
    pub fn is_for_the_same_as(&self, other: &Layout) -> bool {
        let purpose = |layout: &Layout| (layout.frame, layout.top, std::mem::discriminant(&layout.output));
        purpose(self) == purpose(other)
    }

    /// Whether [`classic_features`] gives its features.
    pub fn is_classic(&self) -> bool {
        self.frame == Frame::CLASSIC && self.shapes == CLASSIC_SHAPES
    }

    /// The shape's cells in each symmetry.
    fn images(&self, shape: usize) -> impl Iterator<Item = Shape> {
        let numbered = Packed(0xfedc_ba98_7654_3210 & (self.frame.cells() * 15));
        let turned = self.frame.symmetries().map(move |symmetry| self.frame.turn(numbered, symmetry).exponents());
        turned.map(move |cells| self.shapes[shape].map(|cell| cells[usize::from(cell)]))
    }

    /// The board's features, the slow way.
    pub fn features(&self, board: Packed) -> Vec<u32> {
        let (exponents, mut features) = (board.exponents(), Vec::new());
        for shape in 0..self.shapes.len() {
            for cells in self.images(shape) {
                let tiles =
                    cells.iter().zip(PLACES).map(|(&cell, place)| u32::from(exponents[usize::from(cell)]) << place);
                features.push((shape as u32) << 24 | tiles.sum::<u32>());
            }
        }
        features
    }

    /// The orders in which the symmetries look up a shape's first `count` cells: 4 for stems, 6 for whole features.
    pub fn twins(&self, shape: usize, count: usize) -> Twins {
        let order = |image: Shape| {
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

/// The quick way to up to [`LANES`] features: for each byte of a board and each value that it can have, what it adds
/// to every one of them.
pub struct Lookups {
    shares: Vec<[u32; LANES]>,
    /// The lanes that are in use.
    pub count: usize,
}

impl Lookups {
    /// `features` must be a sum over the board's cells. It gives as many lookups as its features need.
    pub fn of(frame: Frame, features: impl Fn(Packed) -> Vec<u32>) -> Vec<Lookups> {
        let of_empty = features(Packed(0));
        let mut all: Vec<Lookups> =
            of_empty.chunks(LANES).map(|lanes| Lookups { shares: Vec::new(), count: lanes.len() }).collect();
        for byte in 0..2 * frame.rows {
            for tiles in 0..256 {
                let features = features(Packed(tiles << (8 * byte)));
                for (group, lookups) in all.iter_mut().enumerate() {
                    let mut shares = [0; LANES];
                    for (share, lane) in shares.iter_mut().zip(LANES * group..features.len()) {
                        // What an empty board has too, such as the shape's number, comes from the first byte alone.
                        *share = features[lane] - if byte == 0 { 0 } else { of_empty[lane] };
                    }
                    lookups.shares.push(shares);
                }
            }
        }
        all
    }

    #[inline(always)]
    pub fn features(&self, board: Packed) -> [u32; LANES] {
        let mut features = [0; LANES];
        for (shares, byte) in self.shares.as_chunks::<256>().0.iter().zip(board.0.to_le_bytes()) {
            features.iter_mut().zip(&shares[usize::from(byte)]).for_each(|(feature, share)| *feature += share);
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

/// The features of [`CLASSIC_SHAPES`], in another order. Written lane by lane so that it compiles to SIMD.
#[inline(always)]
pub fn classic_features(board: Packed) -> [u32; 32] {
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
    let mut features = [0; 32];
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
