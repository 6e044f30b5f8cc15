//! The engine: exact where the answer can be computed, and expectimax over an evaluator where it cannot.

mod advice;
pub(crate) mod bundle;
mod endgame;
mod evaluator;
pub(crate) mod frame;
mod general;
mod glance;
pub(crate) mod network;
pub(crate) mod packed;
mod range_coder;
pub(crate) mod search;
pub(crate) mod solver;
pub(crate) mod stretch;
#[cfg(test)]
mod tests;
pub(crate) mod tuples;
pub(crate) mod weights;

use crate::rules::{Board, Direction};
pub use advice::{Analysis, Exact, Hint, Outlook, Units};
use bundle::Bundle;
use endgame::Endgame;
use evaluator::Evaluator;
pub(crate) use evaluator::Yardstick;
use general::General;
pub(crate) use general::flaws;
use search::{Cache, Effort, Search};
use solver::{POINT, Problem, Solvers};
use std::sync::OnceLock;
use stretch::Stretch;

/// The shipped networks, as stored. The page carries them apart from its code.
pub static WEIGHTS: &[u8] = include_bytes!("weights.bin");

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
    fn effort(self) -> Effort {
        match self {
            Level::Fast => Effort { min_depth: 1, least_nodes: 0, most_nodes: 0, nodes_per_stake: 0 },
            Level::Normal => Effort { min_depth: 2, least_nodes: 0, most_nodes: 500_000, nodes_per_stake: 500 },
            Level::Deep => Effort { min_depth: 3, least_nodes: 0, most_nodes: 5_000_000, nodes_per_stake: 5000 },
        }
    }

    /// The tile sum up to which 2x4 is solved. It moves on in steps, so that one table serves several moves. Steps
    /// of a power of two end just after large merges, where the network is most accurate.
    fn horizon(self, tile_sum: u32) -> u32 {
        let step = match self {
            Level::Fast => 2,
            Level::Normal => 32,
            Level::Deep => 64,
        };
        (tile_sum / step + 2) * step
    }

    /// Large boards cost more to slide and to value, and their values do not tell what is at stake.
    fn general_effort(self, board: &Board) -> Effort {
        let is_roomy = board.empty_cells().count() >= ROOMY;
        let (min_depth, nodes) = match self {
            Level::Fast | Level::Normal if is_roomy => (0, 0),
            Level::Fast => (1, 0),
            Level::Normal => (1, 6000),
            Level::Deep => (1, 60_000),
        };
        Effort { min_depth, least_nodes: nodes, most_nodes: nodes, nodes_per_stake: 0 }
    }
}

/// A player and judge of 2048. It sees boards and never a seed. Use one for each thread: they share the networks.
pub struct Engine {
    bundle: fn() -> &'static Bundle,
    cache: Cache,
    solvers: Solvers,
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

static BUNDLE: OnceLock<Bundle> = OnceLock::new();

impl Engine {
    /// An engine with the shipped networks. Each is unpacked when the first board of its size needs it.
    pub fn new() -> Engine {
        let bundle = || BUNDLE.get_or_init(|| Bundle::open(WEIGHTS).expect("the shipped weights are whole"));
        Engine { bundle, cache: Cache::default(), solvers: Solvers::default() }
    }

    /// An engine that does not link the shipped networks in. The first weights given stay for the whole process.
    #[cfg(feature = "internal")]
    #[doc(hidden)]
    pub fn with_weights(file: &[u8]) -> Option<Engine> {
        let opened = Bundle::open(file)?;
        BUNDLE.get_or_init(|| opened);
        let bundle = || BUNDLE.get().expect("set just above");
        Some(Engine { bundle, cache: Cache::default(), solvers: Solvers::default() })
    }

    /// The best move and the value of each. The first hint in an [endgame](Exact) solves it, in under a second.
    pub fn hint(&mut self, board: &Board, level: Level) -> Hint {
        let Analysis { direction, values, .. } = self.analyse(board, level);
        Hint { direction, values }
    }

    /// The same move and values as [`Engine::hint`], and the exact chances in an endgame.
    pub fn analyse(&mut self, board: &Board, level: Level) -> Analysis {
        let endgame = Endgame::of(board);
        let exact = endgame.as_ref().and_then(|endgame| endgame.solve(&mut self.solvers, usize::MAX));
        let by_table = endgame.zip(exact).and_then(|(endgame, exact)| {
            let searched = self.values(board, Level::Fast);
            endgame.beats(&exact, searched).then(|| endgame::by_chance(&exact, searched))
        });
        let values = by_table.unwrap_or_else(|| self.values(board, level));
        let outlook = by_table.and(exact).map(|Exact { target, chances }| Outlook { target, is_exact: true, chances });
        Analysis { direction: Hint::from_values(values).direction, values, exact, outlook }
    }

    /// What the values of this board's moves count. They are points on boards of up to 4x4, except in an
    /// [endgame](Exact), with one of each tile from 512 to 8192, with a 16384 or more, or with a tile too large for a
    /// small board.
    pub fn units(board: &Board) -> Units {
        if Endgame::of(board).is_some() { Units::Ranking } else { Evaluator::of(board).units(board) }
    }

    /// Does a slice of any long work that the board needs, and tells whether a hint on it will now be quick.
    #[cfg(feature = "internal")]
    #[doc(hidden)]
    pub fn prepare(&mut self, board: &Board) -> bool {
        const POSITIONS_A_SLICE: usize = 30_000;
        Endgame::of(board).is_none_or(|endgame| endgame.solve(&mut self.solvers, POSITIONS_A_SLICE).is_some())
    }

    fn values(&mut self, board: &Board, level: Level) -> [Option<u32>; 4] {
        let cache = &mut self.cache;
        let unsigned = |values: [Option<i32>; 4]| values.map(|value| value.map(i32::unsigned_abs));
        let flat = match Evaluator::of(board) {
            Evaluator::General => {
                return unsigned(Search { space: &General, cache }.values(board, level.general_effort(board)));
            }
            Evaluator::Solver(frame, packed) => {
                in_points(self.solvers.of(Problem::Points(frame)).values(packed), POINT)
            }
            Evaluator::Horizon(place, packed) => {
                let problem =
                    Problem::Horizon { network: (self.bundle)().network(place), sum: level.horizon(packed.tile_sum()) };
                in_points(self.solvers.of(problem).values(packed), POINT)
            }
            Evaluator::Stretch(place, packed) => {
                let space = &Stretch((self.bundle)().network(place));
                let ticks = unsigned(Search { space, cache }.values(&packed, level.effort()));
                ticks.map(|ticks| ticks.map(|ticks| space.without_wages(packed, ticks)))
            }
            Evaluator::Network(place, packed) => {
                let space = (self.bundle)().network(place);
                let ticks = unsigned(Search { space, cache }.values(&packed, level.effort()));
                in_points(ticks, space.layout.ticks_a_point.unsigned_abs())
            }
        };
        let [up, down, left, right] = flat;
        let values = if board.size().rows() > board.size().cols() { [left, right, up, down] } else { flat };
        // The real board decides what is legal: scaling down a board whose tiles all differ makes two of them equal.
        Direction::ALL.map(|direction| board.slide(direction).map(|_| values[direction as usize].unwrap_or(0)))
    }
}

/// Rounds up, and keeps a worse move below the best one.
fn in_points(values: [Option<u32>; 4], point: u32) -> [Option<u32>; 4] {
    let best = values.into_iter().max().flatten().unwrap_or(0);
    let rounded = |value: u32| value.div_ceil(point);
    values.map(|value| value.map(|value| rounded(value).min(rounded(best) - u32::from(value < best))))
}
