//! Endgames on 4x4: eight large tiles stay where they are, and the other cells build one more of the smallest.
//!
//! Only the places of the large tiles and the target matter, so all boards that share those share one table.

use super::advice::Exact;
use super::frame::{Frame, Symmetry};
use super::packed::{Moves, Packed, WALL, laid_flat};
use super::solver::{CERTAIN, Problem, Solvers};
use super::stretch::Stretch;
use crate::rules::{Board, Direction, Size};

const LARGE_TILES: usize = 8;
const TARGETS: std::ops::RangeInclusive<u8> = 6..=8;
/// The table makes its target anywhere, also where it cannot merge or spoils the next one, and only the search sees
/// that. So the search's move stands if it keeps this share of the table's best chance, by either measure.
const NEARLY_BEST: f64 = 0.9;
/// The table knows nothing of shifts. One stands if the networks give it this share of the table's best chance.
const CREDIBLE_SHIFT: f64 = 0.75;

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

    /// `None` if the answer takes more than a slice of work. The next call goes on from there.
    pub fn solve_a_slice(&self, solvers: &mut Solvers) -> Option<Exact> {
        let turn = |board: Packed| Frame::CLASSIC.turn(board, self.symmetry);
        let board = turn(self.walled);
        let problem = Problem::Target { exponent: self.target, walls: board.cells_with(WALL) };
        let values = solvers.of(problem).slice(board)?;
        let turned_slides = Moves::shared().all(board);
        let chances = Moves::shared().all(self.walled).map(|(after, _)| {
            let value = values[turned_slides.iter().position(|slide| slide.0 == turn(after))?]?;
            let millionths = (u64::from(value) * 1_000_000 + u64::from(CERTAIN / 2)) / u64::from(CERTAIN);
            Some(millionths as f64 / 1e6)
        });
        Some(Exact { target: 1 << self.target, chances })
    }
}

/// Whether the advice should rest on the table, given the move that the search picked and the networks' `estimate` of
/// that move's chance.
pub fn leads(exact: &Exact, board: &Board, searched: Direction, estimate: impl FnOnce() -> f64) -> bool {
    let best = exact.chances.into_iter().flatten().fold(0.0, f64::max);
    match exact.chances[searched as usize] {
        None => estimate() < CREDIBLE_SHIFT * best,
        Some(chance) if chance == best || completes_a_block(board, exact.target) => true,
        Some(chance) => chance.max(estimate()) < NEARLY_BEST * best,
    }
}

/// Nothing comes after such a target, and a block is so tight that the networks' small errors add up to 15 points.
fn completes_a_block(board: &Board, target: u64) -> bool {
    Stretch::of(board)
        .is_some_and(|stretch| stretch.is_in_a_block() && stretch.with_one_more(target.ilog2() as u8).is_none())
}

/// Values in millionths, by the exact chances. The search breaks ties, and ranks a move that shifts a large tile.
pub fn by_chance(exact: &Exact, searched: [Option<u32>; 4]) -> [Option<u32>; 4] {
    // One more, so that a move that cannot make the target still beats a shift.
    let millionths = exact.chances.map(|chance| chance.map(|chance| (chance * 1e6).round() as u32 + 1));
    let best = (0..4).max_by_key(|&place| (millionths[place], searched[place])).unwrap_or(0);
    let (best_chance, best_searched) = (millionths[best].unwrap_or(1), searched[best].unwrap_or(0).max(1));
    std::array::from_fn(|place| {
        let share = u64::from(searched[place]?.min(best_searched)) * u64::from(best_chance) / u64::from(best_searched);
        let value = millionths[place].unwrap_or(share as u32);
        let is_as_good = (millionths[place], searched[place]) == (millionths[best], searched[best]);
        Some(if is_as_good { value } else { value.min(best_chance - 1) })
    })
}
