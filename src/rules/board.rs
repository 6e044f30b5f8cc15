//! The board: one two-dimensional array of exponents.

use std::fmt;
use std::str::FromStr;

pub(crate) const MAX_SIDE: usize = 8;
/// Tiles that add up to less can never merge into one that a board code has no digit for.
const SUM_LIMIT: u64 = 1 << 36;

/// Why a size or a board was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// A side is shorter than 2 or longer than 8.
    #[error("a board has 2 to 8 rows and 2 to 8 columns, as in 4x4")]
    Size,
    /// The rows differ in length.
    #[error("the rows of the board differ in length")]
    Ragged,
    /// This value is neither 0 nor a power of two from 2 up.
    #[error("{0} is not a tile: use 0 for empty, or 2, 4, 8 and so on")]
    Tile(u64),
    /// The tiles add up to more than [`Game::MAX_START_SUM`](crate::Game::MAX_START_SUM).
    #[error("the tiles add up to more than {}", crate::Game::MAX_START_SUM)]
    TooLarge,
    /// A game cannot start from a board without a tile.
    #[error("the board has no tile")]
    Empty,
    /// The starting score is above [`Game::MAX_START_SCORE`](crate::Game::MAX_START_SCORE).
    #[error("the starting score is above {}", crate::Game::MAX_START_SCORE)]
    Score,
    /// The cell is off the board.
    #[error("the cell is off the board")]
    OffBoard,
}

/// Rows by columns, each from 2 to 8. It prints and parses as `3x4`, rows first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "internal", derive(serde::Serialize, serde::Deserialize))]
pub struct Size {
    rows: u8,
    cols: u8,
}

impl Size {
    /// Four by four.
    pub const CLASSIC: Size = Size { rows: 4, cols: 4 };

    /// Checks that both sides are from 2 to 8.
    pub fn new(rows: usize, cols: usize) -> Result<Size, BoardError> {
        let fits = |side: usize| (2..=MAX_SIDE).contains(&side);
        if fits(rows) && fits(cols) { Ok(Size { rows: rows as u8, cols: cols as u8 }) } else { Err(BoardError::Size) }
    }

    /// The height.
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// The width.
    pub fn cols(self) -> usize {
        self.cols.into()
    }

    /// The number of cells.
    pub fn area(self) -> usize {
        self.rows() * self.cols()
    }

    /// Every cell, row by row from the top left.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Cell { row, col }))
    }

    /// Whether the cell is on a board of this size.
    pub fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    /// The tile that wins: 2048, or on a board of under 12 cells the largest that good play reaches reliably.
    pub fn goal(self) -> u64 {
        match self.area() {
            4 => 16,
            6 => 64,
            8 => 128,
            9 => 256,
            10 => 512,
            _ => 2048,
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

impl FromStr for Size {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Size, BoardError> {
        let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let side = |side: &str| side.parse().map_err(|_| BoardError::Size);
        Size::new(side(rows)?, side(cols)?)
    }
}

/// A place on the board, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "internal", derive(serde::Serialize, serde::Deserialize))]
pub struct Cell {
    /// From the top.
    pub row: u8,
    /// From the left.
    pub col: u8,
}

/// The tiles of one position. A cell holds an exponent: 0 is empty, 1 is a 2 and 11 is 2048.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "internal", derive(serde::Serialize, serde::Deserialize))]
pub struct Board {
    size: Size,
    cells: [[u8; MAX_SIDE]; MAX_SIDE],
}

impl Board {
    pub(crate) fn empty(size: Size) -> Board {
        Board { size, cells: [[0; MAX_SIDE]; MAX_SIDE] }
    }

    /// Builds a board from rows of tile values, top first, with 0 for empty.
    pub fn from_values<Row: AsRef<[u64]>>(rows: &[Row]) -> Result<Board, BoardError> {
        let cols = rows.first().map_or(0, |row| row.as_ref().len());
        if rows.iter().any(|row| row.as_ref().len() != cols) {
            return Err(BoardError::Ragged);
        }
        let size = Size::new(rows.len(), cols)?;
        let exponents = rows.iter().flat_map(|row| row.as_ref()).map(|&value| exponent_of(value));
        Board::from_exponents(size, &exponents.collect::<Result<Vec<u8>, _>>()?)
    }

    /// Builds a board from one exponent a cell, row by row.
    pub fn from_exponents(size: Size, exponents: &[u8]) -> Result<Board, BoardError> {
        if exponents.len() != size.area() {
            return Err(BoardError::Ragged);
        }
        check_sum(exponents)?;
        let mut board = Board::empty(size);
        size.cells().zip(exponents).for_each(|(cell, &exponent)| board.set(cell, exponent));
        Ok(board)
    }

    /// This board with another tile in one cell, or with that cell emptied by 0.
    ///
    /// ```
    /// use pocket2048::{Board, Cell};
    /// let board = Board::from_values(&[[2, 0], [0, 0]])?.with_value(Cell { row: 1, col: 0 }, 64)?;
    /// assert_eq!(board.values(), [[2, 0], [64, 0]]);
    /// # Ok::<(), pocket2048::BoardError>(())
    /// ```
    pub fn with_value(mut self, cell: Cell, value: u64) -> Result<Board, BoardError> {
        if !self.size.contains(cell) {
            return Err(BoardError::OffBoard);
        }
        self.set(cell, exponent_of(value)?);
        check_sum(self.cells.as_flattened())?;
        Ok(self)
    }

    /// Rows by columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The exponent in a cell, or 0 when it is empty or off the board.
    pub fn exponent(&self, cell: Cell) -> u8 {
        self.cells.get(usize::from(cell.row)).and_then(|row| row.get(usize::from(cell.col))).copied().unwrap_or(0)
    }

    /// The tile in a cell, or 0 when it is empty or off the board.
    pub fn value(&self, cell: Cell) -> u64 {
        (1 << self.exponent(cell)) & !1
    }

    /// The rows of tile values, top first.
    pub fn values(&self) -> Vec<Vec<u64>> {
        let row = |row: u8| (0..self.size.cols).map(|col| self.value(Cell { row, col })).collect();
        (0..self.size.rows).map(row).collect()
    }

    /// The largest tile.
    pub fn top_tile(&self) -> u64 {
        (1 << self.top_exponent()) & !1
    }

    /// The empty cells, row by row.
    pub fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        self.size.cells().filter(|&cell| self.exponent(cell) == 0)
    }

    /// Whether the board holds its size's [goal](Size::goal) or more.
    pub fn is_won(&self) -> bool {
        self.top_tile() >= self.size.goal()
    }

    /// Whether no cell is empty and no neighbours are equal.
    pub fn is_over(&self) -> bool {
        self.size.cells().all(|cell| {
            let exponent = self.exponent(cell);
            exponent != 0
                && exponent != self.exponent(Cell { col: cell.col + 1, ..cell })
                && exponent != self.exponent(Cell { row: cell.row + 1, ..cell })
        })
    }

    pub(crate) fn top_exponent(&self) -> u8 {
        self.cells.as_flattened().iter().copied().max().unwrap_or(0)
    }

    /// The rows of exponents, padded with zeros.
    pub(crate) fn rows(&self) -> &[[u8; MAX_SIDE]] {
        &self.cells[..self.size.rows()]
    }

    pub(crate) fn set(&mut self, cell: Cell, exponent: u8) {
        self.cells[usize::from(cell.row)][usize::from(cell.col)] = exponent;
    }
}

fn exponent_of(value: u64) -> Result<u8, BoardError> {
    match value {
        0 => Ok(0),
        2.. if value.is_power_of_two() => Ok(value.trailing_zeros() as u8),
        _ => Err(BoardError::Tile(value)),
    }
}

fn check_sum(exponents: &[u8]) -> Result<(), BoardError> {
    let sum: u64 = exponents.iter().map(|&exponent| (1 << exponent.min(40)) & !1).sum();
    if sum < SUM_LIMIT { Ok(()) } else { Err(BoardError::TooLarge) }
}

/// Right-aligned columns, with a dot for an empty cell.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.top_tile().to_string().len();
        for cell in self.size.cells() {
            match (cell.row, cell.col) {
                (0, 0) => {}
                (_, 0) => f.write_str("\n")?,
                _ => f.write_str(" ")?,
            }
            match self.value(cell) {
                0 => write!(f, "{:>width$}", ".")?,
                value => write!(f, "{value:>width$}")?,
            }
        }
        Ok(())
    }
}
