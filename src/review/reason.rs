//! Plain facts that set a move apart from a better one. Each is computed from the board.

use super::danger::{chance_of_loss, percent};
use crate::rules::{Board, Cell, Direction};

const MOST_TILES_AHEAD: usize = 4;
/// The percentage points of danger that are worth a sentence.
const NOTABLE_DANGER: u8 = 8;
const NOTABLE_MERGE: u64 = 16;

/// Why a move was worse than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The exact chances that the game ends soon, however well it is played on.
    Danger {
        /// Within this many new tiles.
        tiles: u8,
        /// The percentage after the move played.
        played: u8,
        /// The percentage after the better move.
        better: u8,
    },
    /// The largest tile, of this value, left its corner; the better move keeps it in one.
    LeftCorner(u64),
    /// A tile of this value is now walled in by larger ones, which it was not before or after the better move.
    Trapped(u64),
    /// The better move makes a tile of this value, and the move played makes none as large.
    MissedMerge(u64),
}

impl Reason {
    /// The most telling fact about two legal moves, if any holds.
    pub fn find(board: &Board, played: Direction, better: Direction) -> Option<Reason> {
        let (after, instead) = (board.slide(played)?.board, board.slide(better)?.board);
        let danger = |tiles: usize| {
            let played = percent(chance_of_loss(&after, tiles));
            let better = (played >= NOTABLE_DANGER).then(|| percent(chance_of_loss(&instead, tiles)))?;
            (played >= better + NOTABLE_DANGER).then_some(Reason::Danger { tiles: tiles as u8, played, better })
        };
        let corner = || leaves_corner(board, &after, &instead).then(|| Reason::LeftCorner(board.top_tile()));
        let trap = || {
            let is_new = |tile: &u64| !walled_in(board).chain(walled_in(&instead)).any(|other| other == *tile);
            walled_in(&after).filter(is_new).min().map(Reason::Trapped)
        };
        let merge = || {
            let missed = largest_merge(board, better);
            (missed >= NOTABLE_MERGE && missed > largest_merge(board, played)).then_some(Reason::MissedMerge(missed))
        };
        danger(1).or_else(corner).or_else(|| (2..=MOST_TILES_AHEAD).find_map(danger)).or_else(trap).or_else(merge)
    }
}

pub(super) fn leaves_corner(board: &Board, after: &Board, instead: &Board) -> bool {
    let size = board.size();
    let is_corner =
        |cell: &Cell| usize::from(cell.row) % (size.rows() - 1) == 0 && usize::from(cell.col) % (size.cols() - 1) == 0;
    let holds = |other: &Board| size.cells().filter(is_corner).any(|cell| other.value(cell) >= board.top_tile());
    holds(board) && !holds(after) && holds(instead)
}

/// The small tiles whose every neighbour is at least four times as large.
fn walled_in(board: &Board) -> impl Iterator<Item = u64> {
    let is_walled = move |&cell: &Cell| {
        let Cell { row, col } = cell;
        let around = [(row.wrapping_sub(1), col), (row + 1, col), (row, col.wrapping_sub(1)), (row, col + 1)];
        let mut neighbours =
            around.into_iter().map(|(row, col)| Cell { row, col }).filter(|&cell| board.size().contains(cell));
        (2..=8).contains(&board.value(cell))
            && neighbours.all(|neighbour| board.value(neighbour) >= 4 * board.value(cell))
    };
    board.size().cells().filter(is_walled).map(|cell| board.value(cell))
}

fn largest_merge(board: &Board, direction: Direction) -> u64 {
    board
        .travels(direction)
        .iter()
        .filter(|travel| travel.merges)
        .map(|travel| 2 * board.value(travel.from))
        .max()
        .unwrap_or(0)
}
