//! Where new tiles come from. docs/formats.md specifies this generator: a seed means the same game for ever.

use super::Percent;
use super::board::{Board, Cell};

pub(super) const STANDARD_FOURS: Percent = Percent(1000);

/// A new tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "internal", derive(serde::Serialize, serde::Deserialize))]
pub struct Spawn {
    /// Where it appears.
    pub cell: Cell,
    /// Whether it is a 4 rather than a 2.
    pub is_four: bool,
}

/// The number that decides every new tile of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "internal", derive(serde::Serialize, serde::Deserialize))]
pub struct Seed(pub u64);

impl Seed {
    /// The seed that a player gets by typing this text: the 64-bit FNV-1a hash of its UTF-8 bytes.
    pub fn from_text(text: &str) -> Seed {
        Seed::from_bytes(text.as_bytes())
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Seed {
        Seed(
            bytes
                .iter()
                .fold(0xcbf2_9ce4_8422_2325, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)),
        )
    }

    /// Output number `index`, from 0, of SplitMix64 started at this seed. It also derives seeds for a series of games.
    pub fn draw(self, index: u64) -> u64 {
        let mut bits = self.0.wrapping_add(index.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }

    /// Spawn number `index` on this board, or `None` if the board is full. The start tiles are numbers 0 and 1.
    pub fn spawn(self, index: u64, board: &Board) -> Option<Spawn> {
        self.deal(index, board, STANDARD_FOURS)
    }

    /// [`Seed::spawn`] under any odds of a 4.
    pub(super) fn deal(self, index: u64, board: &Board, fours: Percent) -> Option<Spawn> {
        let draw = self.draw(index);
        let (nth, _) = choose(draw, board.empty_cells().count() as u32);
        board.empty_cells().nth(nth as usize).map(|cell| Spawn { cell, is_four: four_rank(draw) < fours.0 })
    }
}

/// Which of the empty cells a draw picks, and whether the tile is a 4 under the standard odds.
pub(crate) fn choose(draw: u64, empty_cells: u32) -> (u32, bool) {
    ((((draw >> 32) * u64::from(empty_cells)) >> 32) as u32, (draw as u32).is_multiple_of(10))
}

/// From 0 to 9999: the tile is a 4 if this is below the odds, in hundredths of a percent. The draw's last decimal digit
/// leads, so that 10% picks the multiples of ten, as [`choose`] does.
pub(super) fn four_rank(draw: u64) -> u16 {
    let low = draw as u32;
    (low % 10 * 1000 + low / 10 % 1000) as u16
}

impl Board {
    /// This board with the new tile, or `None` if its cell is taken or off the board.
    pub fn with_spawn(mut self, spawn: Spawn) -> Option<Board> {
        (self.size().contains(spawn.cell) && self.exponent(spawn.cell) == 0).then(|| {
            self.set(spawn.cell, 1 + u8::from(spawn.is_four));
            self
        })
    }
}
