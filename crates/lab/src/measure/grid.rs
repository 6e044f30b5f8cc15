//! A 4x4 board as the scripted players see it. It shares no code with the coach that judges them.

use pocket2048::{Board, Cell, Direction};

/// Tile values, row by row.
#[derive(Clone, Copy, PartialEq)]
pub struct Grid(pub [u64; 16]);

const EDGES: [[usize; 4]; 4] = [[0, 1, 2, 3], [12, 13, 14, 15], [0, 4, 8, 12], [3, 7, 11, 15]];

impl Grid {
    pub fn new(board: &Board) -> Grid {
        Grid(std::array::from_fn(|cell| board.value(Cell { row: cell as u8 / 4, col: cell as u8 % 4 })))
    }

    /// Each legal move and the grid that it leaves.
    pub fn moves(board: &Board) -> impl Iterator<Item = (Direction, Grid)> {
        Direction::ALL.into_iter().filter_map(|direction| Some((direction, Grid::new(&board.slide(direction)?.board))))
    }

    pub fn around(cell: usize) -> impl Iterator<Item = usize> {
        let sides = [
            (cell >= 4, cell.wrapping_sub(4)),
            (cell < 12, cell + 4),
            (!cell.is_multiple_of(4), cell.wrapping_sub(1)),
            (cell % 4 < 3, cell + 1),
        ];
        sides.into_iter().filter_map(|(exists, other)| exists.then_some(other))
    }

    pub fn top(&self) -> u64 {
        self.0.into_iter().max().unwrap_or(0)
    }

    pub fn is_cornered(&self) -> bool {
        [0, 3, 12, 15].into_iter().any(|cell| self.0[cell] == self.top())
    }

    pub fn heaviest_edge(&self) -> [u64; 4] {
        EDGES.map(|edge| edge.map(|cell| self.0[cell])).into_iter().max_by_key(|edge| edge.iter().sum::<u64>()).unwrap()
    }

    /// The tiles of 8 or less that have only tiles of four times their size or more around them.
    pub fn buried(&self) -> usize {
        let is_walled = |cell: usize| Grid::around(cell).all(|other| self.0[other] >= 4 * self.0[cell]);
        (0..16).filter(|&cell| matches!(self.0[cell], 2..=8) && is_walled(cell)).count()
    }

    /// How many tiles of 16 or more touch the next larger one on the board.
    pub fn links(&self) -> usize {
        let is_linked = |&cell: &usize| {
            let next = self.0.into_iter().filter(|&tile| tile > self.0[cell]).min();
            self.0[cell] >= 16 && Grid::around(cell).any(|other| Some(self.0[other]) == next)
        };
        (0..16).filter(is_linked).count()
    }
}
