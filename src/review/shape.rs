//! What a person sees on a board: the corner, the big row, the order of the large tiles, tiles that are buried.

use crate::rules::{Board, Cell, Direction};

fn corners(board: &Board) -> [Cell; 4] {
    let (bottom, right) = (board.size().rows() as u8 - 1, board.size().cols() as u8 - 1);
    [(0, 0), (0, right), (bottom, 0), (bottom, right)].map(|(row, col)| Cell { row, col })
}

fn neighbours(board: &Board, Cell { row, col }: Cell) -> impl Iterator<Item = Cell> {
    let around = [(row.wrapping_sub(1), col), (row + 1, col), (row, col.wrapping_sub(1)), (row, col + 1)];
    around.into_iter().map(|(row, col)| Cell { row, col }).filter(|&cell| board.size().contains(cell))
}

pub fn cells_with(board: &Board, tile: u64) -> impl Iterator<Item = Cell> {
    board.size().cells().filter(move |&cell| board.value(cell) == tile)
}

pub fn is_on_edge(board: &Board, cell: Cell) -> bool {
    neighbours(board, cell).count() < 4
}

/// Whether a corner holds this tile or a larger one.
pub fn is_cornered(board: &Board, tile: u64) -> bool {
    corners(board).into_iter().any(|corner| board.value(corner) >= tile)
}

/// Whether the board has left its opening, in which its shape does not matter yet: from 64 on 4x4.
pub fn has_shape(board: &Board) -> bool {
    board.top_tile() >= (board.size().goal() / 32).max(16)
}

/// Of the edges that the largest tile lies on, the one that holds the most.
pub struct BigRow {
    pub cells: Vec<Cell>,
    pub is_column: bool,
    /// It is full and has no equal neighbours, so no move along it can shift it.
    pub is_locked: bool,
}

pub fn big_row(board: &Board) -> Option<BigRow> {
    let (size, top) = (board.size(), board.top_tile());
    let edges = Direction::ALL.into_iter().filter_map(|towards| {
        let cells: Vec<Cell> = (0..towards.lines(size).0).map(|line| towards.cell(size, line, 0)).collect();
        let tiles: Vec<u64> = cells.iter().map(|&cell| board.value(cell)).collect();
        let is_locked = !tiles.contains(&0) && tiles.windows(2).all(|pair| pair[0] != pair[1]);
        let is_column = matches!(towards, Direction::Left | Direction::Right);
        tiles.contains(&top).then(|| (tiles.iter().sum::<u64>(), BigRow { cells, is_column, is_locked }))
    });
    edges.max_by_key(|(sum, row)| (*sum, row.is_locked)).map(|(_, row)| row)
}

/// Whether the cell holds 8 or less, and its every neighbour at least four times as much.
pub fn is_buried(board: &Board, cell: Cell) -> bool {
    let tile = board.value(cell);
    (2..=8).contains(&tile) && neighbours(board, cell).all(|neighbour| board.value(neighbour) >= 4 * tile)
}

pub fn buried_tiles(board: &Board) -> impl Iterator<Item = u64> {
    board.size().cells().filter(|&cell| is_buried(board, cell)).map(|cell| board.value(cell))
}

/// The largest tile that a move makes, or 0.
pub fn largest_merge(board: &Board, direction: Direction) -> u64 {
    let travels = board.travels(direction);
    travels.iter().filter(|travel| travel.merges).map(|travel| 2 * board.value(travel.from)).max().unwrap_or(0)
}

pub fn is_paired(board: &Board, cell: Cell) -> bool {
    neighbours(board, cell).any(|other| board.value(other) == board.value(cell))
}

/// The largest tile that is next to its equal, or 0.
pub fn largest_pair(board: &Board) -> u64 {
    board.size().cells().filter(|&cell| is_paired(board, cell)).map(|cell| board.value(cell)).max().unwrap_or(0)
}

/// Whether a tile of the first value is next to one of the second.
pub fn are_neighbours(board: &Board, first: u64, second: u64) -> bool {
    cells_beside(board, first, second).next().is_some()
}

/// The cells that hold `tile` and are next to a `neighbour`.
pub fn cells_beside(board: &Board, tile: u64, neighbour: u64) -> impl Iterator<Item = Cell> {
    cells_with(board, tile).filter(move |&cell| neighbours(board, cell).any(|other| board.value(other) == neighbour))
}

/// The values on the board, each once and the largest first.
pub fn descending_tiles(board: &Board) -> Vec<u64> {
    let present = board.size().cells().fold(0, |bits, cell| bits | board.value(cell));
    (1..u64::BITS).rev().map(|exponent| 1 << exponent).filter(|tile| present & tile != 0).collect()
}
