//! Endgames on 4x4: eight large tiles stay where they are, and the other cells build one more of the smallest.
//!
//! Only the places of the large tiles and the target matter, so all boards that share those share one table.

use super::advice::{Exact, Hint};
use super::frame::{Frame, Symmetry};
use super::packed::{Moves, Packed, WALL, laid_flat};
use super::solver::{CERTAIN, Problem, Solvers};
use crate::rules::{Board, Size};

const LARGE_TILES: usize = 8;
const TARGETS: std::ops::RangeInclusive<u8> = 6..=8;
/// The value of a move that is sure to make the target. It is about what the network gives such a board.
const SUCCESS: f64 = 200_000.0;
/// From this chance on, no shift of a large tile can gain much.
const SAFE: f64 = 0.97;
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

/// Whether the table is followed whatever the search makes of shifting a large tile.
pub fn is_safe(exact: &Exact) -> bool {
    best_chance(exact) >= SAFE
}

/// Values by the exact chances. A move that shifts a large tile ranks below the best, as far as the search put it.
pub fn by_chance(exact: &Exact, searched: [Option<u32>; 4]) -> [Option<u32>; 4] {
    let worth = searched.into_iter().max().flatten().unwrap_or(0).max(1);
    let share = |place: usize| searched[place].map(|value| f64::from(value) / f64::from(worth));
    let still = |place: usize| {
        let chance = exact.chances[place]? * (1.0 - SEARCH_SHARE) + best_chance(exact) * share(place)? * SEARCH_SHARE;
        Some((SUCCESS * chance) as u32 + 1)
    };
    let best = (0..4).filter_map(still).max().unwrap_or(1);
    std::array::from_fn(|place| still(place).or_else(|| Some((f64::from(best - 1) * share(place)?) as u32)))
}

/// The table is only a floor on free play, so the search has its way where it would shift a large tile.
pub fn by_chance_or_shift(exact: &Exact, searched: [Option<u32>; 4]) -> [Option<u32>; 4] {
    let shifts = Hint::from_values(searched).direction.is_some_and(|best| exact.chances[best as usize].is_none());
    if shifts || best_chance(exact) == 0.0 { searched } else { by_chance(exact, searched) }
}
