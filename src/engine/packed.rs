//! The search's copy of a board of up to 4x4: four bits a cell, with tables generated from [`slide_row`].

use crate::rules::{Board, slide_row};
use std::sync::OnceLock;

/// The largest exponent that a packed cell holds. Two such tiles merge into one more of them, for the full points.
pub const TOP: u8 = 14;
/// Stands for a tile that never merges.
pub const WALL: u8 = 15;
/// The final stretch to 32768 has begun when every tile from this exponent to the top is on the board.
pub const FINAL_STRETCH: u8 = 9;
pub const LOW_BITS: u64 = 0x1111_1111_1111_1111;

/// Cell `4 * row + col` is in bits `4 * cell` and up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Packed(pub u64);

/// The exponents in the order of packed cells. A tall board is laid on its side, by swapping rows and columns.
pub fn laid_flat(board: &Board) -> [u8; 16] {
    let (size, mut exponents) = (board.size(), [0; 16]);
    for cell in size.cells() {
        let place = if size.rows() > size.cols() { 4 * cell.col + cell.row } else { 4 * cell.row + cell.col };
        exponents[usize::from(place)] = board.exponent(cell);
    }
    exponents
}

/// Halves every tile above the largest missing one, which keeps equal tiles equal and the order of the rest.
fn close_gap(exponents: &mut [u8; 16]) {
    let top = exponents.iter().copied().max().unwrap_or(0);
    let gap = (1..top).rev().find(|exponent| !exponents.contains(exponent)).unwrap_or(1);
    exponents.iter_mut().filter(|exponent| **exponent > gap).for_each(|exponent| *exponent -= 1);
}

impl Packed {
    /// Packs a 4x4 board. The game repeats itself at twice the scale, so a large board is scaled down to one that the
    /// network knows well. It sees a 16384 only on the final stretch.
    pub fn new(board: &Board) -> Packed {
        let mut exponents = laid_flat(board);
        let is_final_stretch = |exponents: &[u8; 16]| (FINAL_STRETCH..=TOP).all(|tile| exponents.contains(&tile));
        while exponents.iter().any(|&tile| tile > TOP || tile == TOP && !is_final_stretch(&exponents)) {
            close_gap(&mut exponents);
        }
        Packed::from_exponents(exponents)
    }

    /// Packs a board of up to 4x4, scaled down until no exponent is above `top`.
    pub fn up_to(top: u8, board: &Board) -> Packed {
        let mut exponents = laid_flat(board);
        while exponents.iter().any(|&tile| tile > top) {
            close_gap(&mut exponents);
        }
        Packed::from_exponents(exponents)
    }

    /// Packs a board with walls for its `count` largest tiles, if those all differ and are larger than the rest. Also
    /// gives the exponent of the smallest of them.
    pub fn with_walls(exponents: [u8; 16], count: usize) -> Option<(Packed, u8)> {
        let kinds = exponents.into_iter().fold(0u64, |kinds, exponent| kinds | 1 << exponent);
        let least = (1..64).rev().filter(|exponent| kinds >> exponent & 1 == 1).nth(count - 1)?;
        let walled = exponents.map(|exponent| if exponent >= least { WALL } else { exponent.min(WALL) });
        let walled = Packed::from_exponents(walled);
        (walled.cells_with(WALL).count_ones() as usize == count).then_some((walled, least))
    }

    /// Adds the tile that this random number stands for, on 4x4. The board must have an empty cell.
    #[cfg(feature = "internal")]
    #[inline]
    pub fn spawn(self, draw: u64) -> Packed {
        self.spawn_among(LOW_BITS, draw)
    }

    /// The same, in one of the cells whose lowest bit is given.
    #[cfg(feature = "internal")]
    #[inline]
    pub(super) fn spawn_among(self, cells: u64, draw: u64) -> Packed {
        let mut empty = self.empty_cells() & cells;
        let (nth, is_four) = crate::rules::choose_spawn(draw, empty.count_ones());
        for _ in 0..nth {
            empty &= empty - 1;
        }
        Packed(self.0 | (empty & empty.wrapping_neg()) << u8::from(is_four))
    }

    /// Row by row.
    pub fn from_exponents(exponents: [u8; 16]) -> Packed {
        Packed(exponents.iter().rev().fold(0, |bits, &exponent| bits << 4 | u64::from(exponent)))
    }

    #[inline(always)]
    pub fn exponents(self) -> [u8; 16] {
        std::array::from_fn(|cell| (self.0 >> (4 * cell)) as u8 & 15)
    }

    pub fn tile_sum(self) -> u32 {
        self.exponents().into_iter().map(|exponent| (1 << exponent) & !1).sum()
    }

    /// The lowest bit of every cell that holds this exponent.
    #[inline(always)]
    pub fn cells_with(self, exponent: u8) -> u64 {
        Packed(self.0 ^ (LOW_BITS * u64::from(exponent))).empty_cells()
    }

    /// The lowest bit of every cell that holds this exponent or a larger one.
    #[inline(always)]
    pub fn cells_from(self, exponent: u8) -> u64 {
        const BYTES: u64 = 0x0101_0101_0101_0101;
        // Every other cell gets a byte to itself, so that adding can carry into the fifth bit.
        let carries = |cells: u64| ((cells & (BYTES * 15)) + BYTES * u64::from(16 - exponent)) >> 4 & BYTES;
        carries(self.0) | carries(self.0 >> 4) << 4
    }

    /// The lowest bit of every empty cell.
    #[inline(always)]
    pub fn empty_cells(self) -> u64 {
        let folded = self.0 | self.0 >> 2;
        !(folded | folded >> 1) & LOW_BITS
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

    /// Swaps top and bottom.
    #[inline(always)]
    pub fn flipped(self) -> Packed {
        Packed(((self.0 & 0x0000_ffff_0000_ffff) << 16 | (self.0 >> 16) & 0x0000_ffff_0000_ffff).rotate_left(32))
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

fn slide_left(row: u64) -> (Packed, u32) {
    // Each wall gets an exponent of its own, above any that a merge makes.
    let slid = slide_row(std::array::from_fn(|place| match (row >> (4 * place)) as u8 & 15 {
        WALL => WALL + 1 + place as u8,
        exponent => exponent,
    }));
    let cell = |exponent: u8| if exponent > WALL { WALL } else { exponent.min(TOP) };
    (Packed(slid.row.iter().rev().fold(0, |bits, &exponent| bits << 4 | u64::from(cell(exponent)))), slid.gained as u32)
}

impl Moves {
    /// The one table, which is made when it is first needed.
    pub fn shared() -> &'static Moves {
        static MOVES: OnceLock<Moves> = OnceLock::new();
        MOVES.get_or_init(|| {
            let mut rows = vec![RowMoves::default(); 1 << 16];
            for row in 0..1 << 16 {
                let (left, gained) = slide_left(row);
                (rows[row as usize].left, rows[row as usize].gained) = (left.0 as u16, gained);
                rows[Packed(row).mirrored().0 as usize].right = left.mirrored().0 as u16;
            }
            Moves(rows.into_boxed_slice().try_into().ok().expect("one entry for each row"))
        })
    }

    /// The board and the points after each of `Direction::ALL` on 4x4. A blocked move gives the same board back.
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
