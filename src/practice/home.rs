//! Where a player builds. Lessons are written for the top left corner and the top row, and turned to match.

use super::Symmetry;
use crate::rules::{Board, Cell, Direction, Game, Size};

/// Before this tile, where the largest one lies is chance.
const LEAST_TELLING_TILE: u64 = 32;

/// The corner that holds the largest tile, and the *big row*: the edge along which the next largest line up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Home(Symmetry);

impl Default for Home {
    /// The bottom left corner and the bottom row.
    fn default() -> Home {
        Home(Symmetry::nth(Size::CLASSIC, 2))
    }
}

impl Home {
    pub fn all() -> [Home; 8] {
        std::array::from_fn(|number| Home(Symmetry::nth(Size::CLASSIC, number)))
    }

    /// The move that does here what this one does with the corner at the top left.
    pub fn direction(self, direction: Direction) -> Direction {
        self.0.direction(direction)
    }

    /// A 4x4 board, turned from the top left to here.
    pub fn board(self, board: &Board) -> Board {
        self.0.board(board)
    }

    /// A cell of a 4x4 board, counted along the big row from the corner, in the row that is `depth` from the edge.
    pub fn cell(self, depth: u8, along: u8) -> Cell {
        self.0.cell(Size::CLASSIC, Cell { row: depth, col: along })
    }

    pub fn corner(self) -> Cell {
        self.cell(0, 0)
    }

    /// From the corner on.
    pub fn big_row(self) -> [Cell; 4] {
        [0, 1, 2, 3].map(|along| self.cell(0, along))
    }

    pub fn holds_largest(self, board: &Board) -> bool {
        board.value(self.corner()) == board.top_tile()
    }

    /// How much of a board of any size lies here. A tile counts half for each cell along the big row, and a quarter for
    /// each row away from it, so a player whose largest tile is stuck beside the corner is still understood.
    fn weight(self, board: &Board) -> f64 {
        let size = board.size();
        let cells_from = |cell: Cell, wall: Direction| match self.direction(wall) {
            Direction::Up => cell.row,
            Direction::Down => size.rows() as u8 - 1 - cell.row,
            Direction::Left => cell.col,
            Direction::Right => size.cols() as u8 - 1 - cell.col,
        };
        let mut weight = 0.0;
        for cell in size.cells() {
            let halvings = 2 * cells_from(cell, Direction::Up) + cells_from(cell, Direction::Left);
            weight += board.value(cell) as f64 / f64::from(1 << halvings);
        }
        weight
    }
}

/// Finds the home that a player favours. Each game has one vote, shared among the homes that its boards lean to.
#[derive(Clone, Debug, Default)]
pub struct HomeVotes([f64; 8]);

impl HomeVotes {
    /// The most boards that are looked at in one game.
    const SAMPLE: usize = 200;
    /// A corner with a smaller share of the votes is no favourite. Chance gives each a quarter.
    const LEAST_SHARE: f64 = 0.4;

    pub fn add(&mut self, game: &Game) {
        let mut counts = [0.0; 8];
        for (position, _) in game.history().step_by(1 + game.moves() / HomeVotes::SAMPLE) {
            if position.board.top_tile() >= LEAST_TELLING_TILE {
                let weights = Home::all().map(|home| home.weight(&position.board));
                counts[(0..8).max_by(|&a, &b| weights[a].total_cmp(&weights[b])).unwrap_or(0)] += 1.0;
            }
        }
        let boards = counts.iter().sum::<f64>().max(1.0);
        for (votes, count) in self.0.iter_mut().zip(counts) {
            *votes += count / boards;
        }
    }

    /// The corner with the most votes, and the better of its two edges. The default if no corner stands out.
    pub fn favourite(&self) -> Home {
        let homes = Home::all();
        let (mut favourite, mut most) = (Home::default(), (HomeVotes::LEAST_SHARE * self.0.iter().sum::<f64>(), 0.0));
        for (home, own) in homes.into_iter().zip(self.0) {
            let same_corner = homes.iter().zip(self.0).filter(|(other, _)| other.corner() == home.corner());
            let votes = (same_corner.map(|(_, votes)| votes).sum(), own);
            if votes > most {
                (favourite, most) = (home, votes);
            }
        }
        favourite
    }
}
