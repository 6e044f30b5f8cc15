//! A position and a tile to make from it.

use super::Home;
use crate::engine::Analysis;
use crate::rules::{Board, Size};

/// The smallest target that is ever offered, and the smallest that is suggested beside larger tiles.
const LEAST_TARGET: u64 = 16;
const WORTHY_TARGET: u64 = 128;

/// The task of making one more tile of the target's value, or a larger one. Each attempt takes a seed of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Drill {
    pub start: Board,
    pub target: u64,
}

/// Where an attempt stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Playing,
    Made,
    Lost,
}

impl Drill {
    /// From a hexadecimal exponent a cell, with the rows set apart and the corner at the top left.
    pub(super) fn built_in(digits: &str, target: u64, home: Home) -> Drill {
        let exponents: Vec<u8> = digits.chars().filter_map(|digit| Some(digit.to_digit(16)? as u8)).collect();
        let start = Board::from_exponents(Size::CLASSIC, &exponents).expect("a built-in board has sixteen cells");
        Drill { start: home.board(&start), target }
    }

    /// Whether the start holds the target already, so that the task is to make another.
    pub fn wants_another(&self) -> bool {
        holds(&self.start, self.target)
    }

    /// The drill that a board suggests: in a solved endgame its target, and otherwise the next tile that it lacks.
    pub fn suggested(start: Board, analysis: &Analysis) -> Drill {
        let is_next = |&tile: &u64| tile >= WORTHY_TARGET && !holds(&start, tile) && holds(&start, tile / 2);
        let next_tile = Drill::targets(&start).find(is_next);
        let fallback = (2 * start.top_tile()).max(LEAST_TARGET);
        Drill { start, target: analysis.exact.map(|exact| exact.target).or(next_tile).unwrap_or(fallback) }
    }

    /// The targets to choose from, the smallest first.
    pub fn targets(start: &Board) -> impl Iterator<Item = u64> + use<> {
        let largest = (2 * start.top_tile()).max(start.size().goal());
        std::iter::successors(Some(LEAST_TARGET), |tile| Some(2 * tile)).take_while(move |&tile| tile <= largest)
    }

    /// Judges the board that an attempt has reached. Making the target with the game's last move counts.
    pub fn outcome(&self, board: &Board) -> Outcome {
        // Merges among tiles of the target's value and up leave this sum as it was.
        let large_sum = |board: &Board| -> u64 {
            board.size().cells().map(|cell| board.value(cell)).filter(|&tile| tile >= self.target).sum()
        };
        if large_sum(board) > large_sum(&self.start) {
            Outcome::Made
        } else if board.is_over() {
            Outcome::Lost
        } else {
            Outcome::Playing
        }
    }

    /// The exact chance of success without moving the large tiles, if the analysis of the start has solved this drill.
    pub fn exact_chance(&self, analysis: &Analysis) -> Option<f64> {
        let exact = analysis.exact.filter(|exact| exact.target == self.target)?;
        exact.chances.into_iter().flatten().reduce(f64::max)
    }
}

fn holds(board: &Board, tile: u64) -> bool {
    board.size().cells().any(|cell| board.value(cell) == tile)
}
