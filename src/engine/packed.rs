//! The search's copy of a 4x4 board: four bits a cell, with tables generated from [`slide_row`].
//!
//! The game repeats itself at twice the scale, so large boards are scaled down to ones that the network knows well. It
//! sees a 16384 only on the final stretch to 32768, where two of them merge into one more 16384 for the full points.

use crate::rules::{Board, Size, slide_row};

/// The largest exponent that a packed cell holds.
pub const TOP: u8 = 14;
/// The final stretch has begun when every tile from this exponent to the top is on the board.
pub const FINAL_STRETCH: u8 = 9;
const LOW_BITS: u64 = 0x1111_1111_1111_1111;

/// Cell `4 * row + col` is in bits `4 * cell` and up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Packed(pub u64);

impl Packed {
    /// Packs a 4x4 board. While it is too large, every tile above the largest missing one is halved, which keeps equal
    /// tiles equal and the order of the rest.
    pub fn new(board: &Board) -> Packed {
        let mut exponents = [0; 16];
        Size::CLASSIC.cells().zip(&mut exponents).for_each(|(cell, exponent)| *exponent = board.exponent(cell));
        while let Some(top) = exponents.into_iter().max().filter(|&top| top >= TOP) {
            let gap = (1..top).rev().find(|exponent| !exponents.contains(exponent)).unwrap_or(1);
            if top == TOP && gap < FINAL_STRETCH {
                break;
            }
            exponents.iter_mut().filter(|exponent| **exponent > gap).for_each(|exponent| *exponent -= 1);
        }
        Packed::from_exponents(exponents)
    }

    /// Row by row.
    pub fn from_exponents(exponents: [u8; 16]) -> Packed {
        Packed(exponents.iter().rev().fold(0, |bits, &exponent| bits << 4 | u64::from(exponent)))
    }

    /// The lowest bit of every empty cell.
    #[inline(always)]
    pub fn empty_cells(self) -> u64 {
        let folded = self.0 | self.0 >> 2;
        !(folded | folded >> 1) & LOW_BITS
    }

    /// Adds the tile that this random number stands for. The board must have an empty cell.
    #[cfg(feature = "internal")]
    #[inline]
    pub fn spawn(self, draw: u64) -> Packed {
        let mut empty = self.empty_cells();
        let (nth, is_four) = crate::rules::choose_spawn(draw, empty.count_ones());
        for _ in 0..nth {
            empty &= empty - 1;
        }
        Packed(self.0 | (empty & empty.wrapping_neg()) << u8::from(is_four))
    }

    /// Swaps rows and columns.
    #[inline(always)]
    pub fn transposed(self) -> Packed {
        let swap = |bits: u64, mask: u64, distance: u32| {
            let differing = (bits ^ bits >> distance) & mask;
            bits ^ differing ^ differing << distance
        };
        Packed(swap(swap(self.0, 0x0000_f0f0_0000_f0f0, 12), 0x0000_0000_ff00_ff00, 24))
    }

    /// Swaps left and right.
    #[inline(always)]
    pub fn mirrored(self) -> Packed {
        let pairs = (self.0 & 0x0f0f_0f0f_0f0f_0f0f) << 4 | (self.0 >> 4) & 0x0f0f_0f0f_0f0f_0f0f;
        Packed((pairs & 0x00ff_00ff_00ff_00ff) << 8 | (pairs >> 8) & 0x00ff_00ff_00ff_00ff)
    }
}

#[derive(Clone, Copy, Default)]
struct RowMoves {
    left: u16,
    right: u16,
    /// The same both ways: a run of equal tiles makes as many pairs from either end.
    gained: u32,
}

/// Both slides of every packed row.
pub struct Moves(Box<[RowMoves; 1 << 16]>);

impl Default for Moves {
    fn default() -> Moves {
        let slide_left = |row: u64| {
            let slid = slide_row(std::array::from_fn(|place| (row >> (4 * place)) as u8 & 15));
            let row = slid.row.iter().rev().fold(0, |bits, &exponent| bits << 4 | u64::from(exponent.min(TOP)));
            (Packed(row), slid.gained as u32)
        };
        let mut rows = vec![RowMoves::default(); 1 << 16];
        for row in 0..1 << 16 {
            let (left, gained) = slide_left(row);
            (rows[row as usize].left, rows[row as usize].gained) = (left.0 as u16, gained);
            rows[Packed(row).mirrored().0 as usize].right = left.mirrored().0 as u16;
        }
        Moves(rows.into_boxed_slice().try_into().ok().expect("one entry for each row"))
    }
}

impl Moves {
    /// The board and the points after each of `Direction::ALL`. A blocked move gives the same board back.
    #[inline(always)]
    pub fn all(&self, board: Packed) -> [(Packed, u32); 4] {
        let (left, right, across) = self.both_ways(board);
        let (up, down, along) = self.both_ways(board.transposed());
        [(up.transposed(), along), (down.transposed(), along), (left, across), (right, across)]
    }

    #[inline(always)]
    fn both_ways(&self, board: Packed) -> (Packed, Packed, u32) {
        let (mut left, mut right, mut gained) = (0, 0, 0);
        for shift in [0, 16, 32, 48] {
            let row = self.0[usize::from((board.0 >> shift) as u16)];
            left |= u64::from(row.left) << shift;
            right |= u64::from(row.right) << shift;
            gained += row.gained;
        }
        (Packed(left), Packed(right), gained)
    }
}
