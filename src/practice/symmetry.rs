//! The same position, turned or mirrored.

use crate::rules::{Board, Cell, Direction, Size};

/// One way to turn or mirror a board that keeps its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    flips_rows: bool,
    flips_cols: bool,
    /// After the flips.
    transposes: bool,
}

impl Symmetry {
    /// Number 0 changes nothing. They repeat after eight on a square board, and after four on others.
    pub fn nth(size: Size, number: usize) -> Symmetry {
        let transposes = number & 4 != 0 && size.rows() == size.cols();
        Symmetry { flips_cols: number & 1 != 0, flips_rows: number & 2 != 0, transposes }
    }

    pub fn cell(self, size: Size, cell: Cell) -> Cell {
        let row = if self.flips_rows { size.rows() as u8 - 1 - cell.row } else { cell.row };
        let col = if self.flips_cols { size.cols() as u8 - 1 - cell.col } else { cell.col };
        if self.transposes { Cell { row: col, col: row } } else { Cell { row, col } }
    }

    pub fn board(self, board: &Board) -> Board {
        let mut image = *board;
        for cell in board.size().cells() {
            image.set(self.cell(board.size(), cell), board.exponent(cell));
        }
        image
    }

    /// The move that does on the new board what this one did on the old.
    pub fn direction(self, direction: Direction) -> Direction {
        use Direction::{Down, Left, Right, Up};
        let flipped = match direction {
            Up if self.flips_rows => Down,
            Down if self.flips_rows => Up,
            Left if self.flips_cols => Right,
            Right if self.flips_cols => Left,
            same => same,
        };
        if self.transposes { [Left, Right, Up, Down][flipped as usize] } else { flipped }
    }
}
