//! How hard the engine thinks.

use super::search::Effort;
use crate::rules::Board;

/// With this many empty cells a large board is in no danger, and a search of it is slow.
const ROOMY: usize = 16;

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
    pub(super) fn effort(self) -> Effort {
        match self {
            Level::Fast => Effort { min_depth: 1, least_nodes: 0, most_nodes: 0, nodes_per_doubt: 0 },
            Level::Normal => Effort { min_depth: 2, least_nodes: 0, most_nodes: 500_000, nodes_per_doubt: 500 },
            Level::Deep => Effort { min_depth: 3, least_nodes: 0, most_nodes: 5_000_000, nodes_per_doubt: 5000 },
        }
    }

    /// Stretches are a twentieth of a long game's moves and half of its losses, so a deep search spends more on them.
    pub(super) fn stretch_effort(self) -> Effort {
        match self {
            Level::Fast | Level::Normal => self.effort(),
            Level::Deep => Effort { min_depth: 6, nodes_per_doubt: 60_000, ..self.effort() },
        }
    }

    /// The tile sum up to which 2x4 is solved. It moves on in steps, so that one table serves several moves. Steps
    /// of a power of two end just after large merges, where the network is most accurate.
    pub(super) fn horizon(self, tile_sum: u32) -> u32 {
        let step = match self {
            Level::Fast => 2,
            Level::Normal => 32,
            Level::Deep => 64,
        };
        (tile_sum / step + 2) * step
    }

    /// Large boards cost more to slide and to value, and their values do not tell how much a choice matters.
    pub(super) fn general_effort(self, board: &Board) -> Effort {
        let is_roomy = board.empty_cells().count() >= ROOMY;
        let (min_depth, nodes) = match self {
            Level::Fast | Level::Normal if is_roomy => (0, 0),
            Level::Fast => (1, 0),
            Level::Normal => (1, 6000),
            Level::Deep => (1, 60_000),
        };
        Effort { min_depth, least_nodes: nodes, most_nodes: nodes, nodes_per_doubt: 0 }
    }
}
