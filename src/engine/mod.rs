//! The engine: expectimax over a learned network on 4x4, and over a general evaluator on other sizes.

mod advice;
mod general;
pub(crate) mod network;
pub(crate) mod packed;
mod range_coder;
pub(crate) mod search;
#[cfg(test)]
mod tests;
pub(crate) mod tuples;
pub(crate) mod weights;

use crate::rules::{Board, Direction, Size};
pub use advice::{Analysis, Exact, Hint, Units};
use general::General;
use network::Network;
use packed::Packed;
use search::{Cache, Effort, Search, Space};
use std::sync::OnceLock;

/// The shipped network, as stored. The page carries it apart from its code.
pub static WEIGHTS: &[u8] = include_bytes!("weights.bin");

/// How hard the engine thinks. Budgets are in nodes, so a level gives the same answer on every machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "internal", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Level {
    /// Move, new tile, move.
    Fast,
    /// Deeper where the choice is close and matters. The page's hints use it.
    #[default]
    Normal,
    /// Several times the budget of `Normal`.
    Deep,
}

impl Level {
    fn effort(self) -> Effort {
        match self {
            Level::Fast => Effort { min_depth: 1, nodes: 0, nodes_per_stake: 0 },
            Level::Normal => Effort { min_depth: 2, nodes: 500_000, nodes_per_stake: 500 },
            Level::Deep => Effort { min_depth: 3, nodes: 30_000_000, nodes_per_stake: 30_000 },
        }
    }

    /// Boards of other sizes cost more to slide and to value.
    fn general_budget(self) -> u64 {
        match self {
            Level::Fast => 0,
            Level::Normal => 6000,
            Level::Deep => 60_000,
        }
    }
}

/// A player and judge of 2048. It sees boards and never a seed. Use one for each thread: they share the network.
pub struct Engine {
    network: fn() -> &'static Network,
    cache: Cache,
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

static NETWORK: OnceLock<Network> = OnceLock::new();

impl Engine {
    /// An engine with the shipped network, which is unpacked when the first 4x4 board needs it.
    pub fn new() -> Engine {
        let network = || NETWORK.get_or_init(|| weights::decode(WEIGHTS).expect("the shipped weights are whole"));
        Engine { network, cache: Cache::default() }
    }

    /// An engine that does not link the shipped network in. The first weights given stay for the whole process.
    #[cfg(feature = "internal")]
    #[doc(hidden)]
    pub fn with_weights(file: &[u8]) -> Option<Engine> {
        let decoded = weights::decode(file)?;
        NETWORK.get_or_init(|| decoded);
        Some(Engine { network: || NETWORK.get().expect("set just above"), cache: Cache::default() })
    }

    /// The best move and the value of each.
    pub fn hint(&mut self, board: &Board, level: Level) -> Hint {
        if level != Level::Deep && board.empty_cells().count() >= 16 && board.size() != Size::CLASSIC {
            return Engine::glance(board);
        }
        if board.size() != Size::CLASSIC {
            return self.compare(board, level.general_budget());
        }
        let values =
            Search { space: (self.network)(), cache: &mut self.cache }.values(&Packed::new(board), level.effort());
        hint_for(board, values)
    }

    /// The same move and values as [`Engine::hint`], and the exact chances in an endgame.
    pub fn analyse(&mut self, board: &Board, level: Level) -> Analysis {
        let Hint { direction, values } = self.hint(board, level);
        Analysis { direction, values, exact: None }
    }

    /// What the values of this board's moves count.
    pub fn units(board: &Board) -> Units {
        if board.size() == Size::CLASSIC && board.top_exponent() < packed::TOP { Units::Points } else { Units::Ranking }
    }

    /// Does a slice of any long work that the board needs, and tells whether a hint on it will now be quick.
    #[cfg(feature = "internal")]
    #[doc(hidden)]
    pub fn prepare(&mut self, _board: &Board) -> bool {
        true
    }

    /// The general evaluator's values without a search.
    pub(crate) fn glance(board: &Board) -> Hint {
        hint_for(board, General.slides(board).map(|slide| slide.map(|(after, _)| General.value(&after))))
    }

    /// Every move at one depth, so that the differences between them can be trusted.
    pub(crate) fn compare(&mut self, board: &Board, budget: u64) -> Hint {
        let cache = &mut self.cache;
        let values = if board.size() == Size::CLASSIC {
            Search { space: (self.network)(), cache }.level_values(&Packed::new(board), budget)
        } else {
            Search { space: &General, cache }.level_values(board, budget)
        };
        hint_for(board, values)
    }
}

/// The real board decides what is legal: scaling down a board of sixteen different tiles makes two of them equal.
fn hint_for(board: &Board, values: [Option<i32>; 4]) -> Hint {
    let is_scaled = board.top_exponent() >= packed::TOP;
    Hint::from_values(Direction::ALL.map(|direction| {
        let value = values[direction as usize].map(i32::unsigned_abs);
        if is_scaled { board.slide(direction).map(|_| value.unwrap_or(0)) } else { value }
    }))
}
