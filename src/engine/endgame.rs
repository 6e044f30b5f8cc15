//! Endgames on 4x4: eight large tiles stay where they are, and the other cells build one more of the smallest.
//!
//! Only the places of the large tiles and the target matter, so all boards that share those share one table.

use super::advice::Exact;
use super::frame::{Frame, Symmetry};
use super::packed::{Moves, Packed, WALL, laid_flat};
use super::solver::{CERTAIN, Problem, Solvers};
use super::stretch::PRIZE;
use crate::rules::{Board, Size};

const LARGE_TILES: usize = 8;
/// The cells of large tiles that fill the two rows along an edge.
const TWO_ROWS: u64 = 0x1111_1111;
const TARGETS: std::ops::RangeInclusive<u8> = 6..=8;
/// How much a snake's table is discounted against the search. The table makes its target anywhere and never plans a
/// shift, so on the formation that the networks know best it only steps in where they are lost.
const SNAKE_DISCOUNT: f64 = 0.5;
/// The search's share in a value. It decides between moves of much the same chance, by what follows the target.
const SEARCH_SHARE: f64 = 0.002;

pub struct Endgame {
    /// The board with walls for its large tiles.
    walled: Packed,
    target: u8,
    /// Turns the board so that every corner and side gives the same problem.
    symmetry: Symmetry,
}

impl Endgame {
    /// `None` unless the board is an endgame with a target that is solved.
    pub fn of(board: &Board) -> Option<Endgame> {
        let exponents = (board.size() == Size::CLASSIC).then(|| laid_flat(board))?;
        let (walled, target) =
            Packed::with_walls(exponents, LARGE_TILES).filter(|(_, least)| TARGETS.contains(least))?;
        let walls = walled.cells_with(WALL);
        let is_still = |(after, _): (Packed, u32)| after != walled && after.cells_with(WALL) == walls;
        if !Moves::shared().all(walled).into_iter().any(is_still) {
            return None;
        }
        let symmetry =
            Frame::CLASSIC.symmetries().min_by_key(|&symmetry| Frame::CLASSIC.turn(Packed(walls), symmetry))?;
        Some(Endgame { walled, target, symmetry })
    }

    /// Whether the table promises more than these values of a search do.
    pub fn beats(&self, exact: &Exact, searched: [Option<u32>; 4]) -> bool {
        let is_snake = Frame::CLASSIC.turn(self.walled, self.symmetry).cells_with(WALL) == TWO_ROWS;
        let promise = f64::from(PRIZE) * best_chance(exact) * if is_snake { SNAKE_DISCOUNT } else { 1.0 };
        promise > f64::from(searched.into_iter().max().flatten().unwrap_or(0))
    }

    /// `None` if the answer takes more new positions than allowed. The next call goes on from there.
    pub fn solve(&self, solvers: &mut Solvers, allowance: usize) -> Option<Exact> {
        let turn = |board: Packed| Frame::CLASSIC.turn(board, self.symmetry);
        let board = turn(self.walled);
        let problem = Problem::Target { exponent: self.target, walls: board.cells_with(WALL) };
        let values = solvers.of(problem).values_within(board, allowance)?;
        let turned_slides = Moves::shared().all(board);
        let chances = Moves::shared().all(self.walled).map(|(after, _)| {
            let value = values[turned_slides.iter().position(|slide| slide.0 == turn(after))?]?;
            let millionths = (u64::from(value) * 1_000_000 + u64::from(CERTAIN / 2)) / u64::from(CERTAIN);
            Some(millionths as f64 / 1e6)
        });
        Some(Exact { target: 1 << self.target, chances })
    }
}

fn best_chance(exact: &Exact) -> f64 {
    exact.chances.into_iter().flatten().fold(0.0, f64::max)
}

/// Values by the exact chances. A move that shifts a large tile ranks below the best, as far as the search put it.
pub fn by_chance(exact: &Exact, searched: [Option<u32>; 4]) -> [Option<u32>; 4] {
    let worth = searched.into_iter().max().flatten().unwrap_or(0).max(1);
    let share = |place: usize| searched[place].map(|value| f64::from(value) / f64::from(worth));
    let still = |place: usize| {
        let chance = exact.chances[place]? * (1.0 - SEARCH_SHARE) + best_chance(exact) * share(place)? * SEARCH_SHARE;
        Some((f64::from(PRIZE) * chance) as u32 + 1)
    };
    let best = (0..4).filter_map(still).max().unwrap_or(1);
    std::array::from_fn(|place| still(place).or_else(|| Some((f64::from(best - 1) * share(place)?) as u32)))
}
