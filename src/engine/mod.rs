//! The engine: exact where the answer can be computed, and expectimax over an evaluator where it cannot.

mod advice;
mod blend;
mod endgame;
mod estimate;
mod evaluator;
mod frame;
mod general;
mod glance;
mod layout;
mod level;
mod network;
pub(crate) mod packed;
mod points;
mod range_coder;
mod search;
mod section;
mod solver;
mod stretch;
#[cfg(test)]
mod tests;
mod thinking;
mod weights;

use crate::rules::Board;
pub use advice::{Analysis, Exact, Hint, Outlook, Units};
use endgame::Endgame;
use evaluator::Evaluator;
pub(crate) use evaluator::ValueScale;
pub(crate) use general::flaws;
pub use level::Level;
use search::Cache;
use solver::Solvers;
pub use thinking::Thinking;
pub use weights::{Weights, WeightsError};

/// What the lab needs beyond the public library.
#[cfg(feature = "internal")]
pub mod internal {
    pub use super::evaluator::SIZES;
    pub use super::frame::Frame;
    pub use super::layout::{
        BLOCK, CLASSIC_SHAPES, LANES, Layout, Lookups, Output, PLACES, STEMS_A_SHAPE, Shape, Twins, classic_features,
    };
    pub use super::packed::{FINAL_STRETCH, Moves, Packed, TOP, WALL};
    pub use super::points::{Points, SCORE_A_UNIT};
    pub use super::search::Space;
    pub use super::section::{decode, encode};
    pub use super::solver::{POINT, Problem, Solver};
    pub use super::stretch::{
        CERTAIN, GOALS, STRETCH_WALLS, UNITS_A_LOGIT, WON, logistic, stretch_slides, with_walls_as,
    };
    pub use super::weights::{Section, WEIGHTS, read_sections, write_sections};
}

/// A player and judge of 2048. It sees boards and never a seed. Use one for each thread: they share their [`Weights`].
pub struct Engine {
    weights: Weights,
    cache: Cache,
    solvers: Solvers,
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

impl Engine {
    /// An engine with the shipped networks.
    pub fn new() -> Engine {
        Engine::with_weights(Weights::shipped())
    }

    /// An engine with these networks.
    pub fn with_weights(weights: Weights) -> Engine {
        Engine { weights, cache: Cache::default(), solvers: Solvers::default() }
    }

    /// The best move and the value of each. The first hint in an [endgame](Exact) solves it, in under a second.
    pub fn hint(&mut self, board: &Board, level: Level) -> Hint {
        self.analyse(board, level).hint()
    }

    /// The same move and values as [`Engine::hint`], and the chances late in a game. [`Thinking`] does it in slices.
    pub fn analyse(&mut self, board: &Board, level: Level) -> Analysis {
        let mut thinking = Thinking::new(*board, level);
        loop {
            if let Some(analysis) = thinking.step(self) {
                return analysis;
            }
        }
    }

    /// What the values of this board's moves count. They are points on boards of up to 4x4, except in an
    /// [endgame](Exact), with one of each tile from 512 to 8192, with five large tiles in a corner block, with a 16384
    /// or more, or with a tile too large for a small board.
    pub fn units(board: &Board) -> Units {
        if Endgame::of(board).is_some() { Units::Ranking } else { Evaluator::of(board).units(board) }
    }

    /// Solves a slice of the board's endgame, and tells whether none is left.
    #[cfg(feature = "internal")]
    #[doc(hidden)]
    pub fn prepare(&mut self, board: &Board) -> bool {
        Endgame::of(board).is_none_or(|endgame| endgame.solve_a_slice(&mut self.solvers).is_some())
    }
}
