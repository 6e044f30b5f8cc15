//! Which cells the network looks at: four shapes of six cells, each in the eight symmetries of the board.
//!
//! With cells numbered 0 to f by rows, the shapes are 0123+45, 4567+89, 0145+26 and 569a+48. The first four cells are
//! the *stem*, which has a weight of its own; the last two pick a correction to it. Pruning drops corrections only.

use super::packed::Packed;

/// The number of shapes.
pub const SHAPES: usize = 4;
/// The number of stems over all shapes.
pub const STEMS: usize = SHAPES << 16;
/// The number of corrections that one stem can have.
pub const BLOCK: usize = 256;
/// The number of lookups in one evaluation.
pub const FEATURES: usize = SHAPES * 8;

/// The board's features, each as `stem * BLOCK + correction`. Written lane by lane so that it compiles to SIMD.
#[inline(always)]
pub fn features(board: Packed) -> [u32; FEATURES] {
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
    let mut features = [0; FEATURES];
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

/// The stems that the board's symmetries always look up together with this one, itself first. They share a weight.
pub fn stem_twins(stem: u32) -> [u32; 8] {
    let reorder = |cells: [u32; 4]| {
        (0..4).fold(stem & !0xffff, |twin, place| twin | (stem >> (4 * cells[place]) & 15) << (4 * place))
    };
    let pair = |cells| std::array::from_fn(|nth| if nth % 2 == 0 { stem } else { reorder(cells) });
    match stem >> 16 {
        0 | 1 => pair([3, 2, 1, 0]),
        2 => pair([0, 2, 1, 3]),
        _ => [
            [0, 1, 2, 3],
            [1, 0, 3, 2],
            [2, 3, 0, 1],
            [3, 2, 1, 0],
            [0, 2, 1, 3],
            [2, 0, 3, 1],
            [1, 3, 0, 2],
            [3, 1, 2, 0],
        ]
        .map(reorder),
    }
}

/// The same for a whole feature. Only the last shape is its own mirror image; the others give the feature back.
pub fn feature_twin(feature: u32) -> u32 {
    if feature >> 24 < 3 {
        return feature;
    }
    3 << 24 | (feature >> 8) & 0xff00 | (feature << 8) & 0xff_0000 | (feature >> 4) & 0xf | (feature << 4) & 0xf0
}
