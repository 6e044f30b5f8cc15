//! Boards of up to 4x4 in packed form. A smaller one lies in the top left corner, and the cells outside it stay empty.

use super::packed::{LOW_BITS, Moves, Packed};
use crate::rules::Size;

/// The rows and columns that a packed board uses. It is never taller than wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Frame {
    pub rows: u32,
    pub cols: u32,
}

/// Bit 0 swaps left and right, bit 1 top and bottom, and bit 2 rows and columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(pub(super) u8);

impl Frame {
    pub const CLASSIC: Frame = Frame { rows: 4, cols: 4 };

    /// `None` if the size is too large to pack.
    pub fn of(size: Size) -> Option<Frame> {
        let (rows, cols) = (size.rows().min(size.cols()) as u32, size.rows().max(size.cols()) as u32);
        (cols <= 4).then_some(Frame { rows, cols })
    }

    /// The lowest bit of every cell.
    #[inline(always)]
    pub fn cells(self) -> u64 {
        let row = LOW_BITS as u16 >> (4 * (4 - self.cols));
        (u64::from(row) * 0x0001_0001_0001_0001) >> (16 * (4 - self.rows))
    }

    /// Four, or eight for a square. The first changes nothing.
    pub fn symmetries(self) -> impl Iterator<Item = Symmetry> {
        (0..if self.rows == self.cols { 8 } else { 4 }).map(Symmetry)
    }

    #[inline(always)]
    pub fn turn(self, mut board: Packed, Symmetry(swaps): Symmetry) -> Packed {
        if swaps & 1 != 0 {
            board = self.back_from_right(board.mirrored());
        }
        if swaps & 2 != 0 {
            board = self.back_from_bottom(board.flipped());
        }
        if swaps & 4 != 0 { board.transposed() } else { board }
    }

    /// The board and the points after each of `Direction::ALL`. A blocked move gives the same board back.
    #[inline(always)]
    pub fn slides(self, moves: &Moves, board: Packed) -> [(Packed, u32); 4] {
        let [up, down, left, right] = moves.all(board);
        [up, (self.back_from_bottom(down.0), down.1), left, (self.back_from_right(right.0), right.1)]
    }

    /// For each empty cell, the board with a 2 there and the board with a 4.
    #[inline(always)]
    pub fn spawns(self, after: Packed) -> impl Iterator<Item = [Packed; 2]> + use<> {
        let mut empty = after.empty_cells() & self.cells();
        std::iter::from_fn(move || {
            let cell = empty & empty.wrapping_neg();
            empty ^= cell;
            (cell != 0).then_some([Packed(after.0 | cell), Packed(after.0 | cell << 1)])
        })
    }

    /// Adds the tile that this random number stands for. The board must have an empty cell.
    #[cfg(feature = "internal")]
    #[inline]
    pub fn spawn(self, after: Packed, draw: u64) -> Packed {
        after.spawn_among(self.cells(), draw)
    }

    #[inline(always)]
    fn back_from_right(self, board: Packed) -> Packed {
        Packed(board.0 >> (4 * (4 - self.cols)))
    }

    #[inline(always)]
    fn back_from_bottom(self, board: Packed) -> Packed {
        Packed(board.0 >> (16 * (4 - self.rows)))
    }
}
