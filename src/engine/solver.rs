//! Exact values, by following every line of play to its end and remembering each position.
//!
//! The sums are of integers, so a value does not depend on the order in which positions were met.

use super::frame::{Frame, Symmetry};
use super::packed::{Moves, Packed, WALL};
use super::points::Points;
use super::search::Space;
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::Arc;

/// The value of a target that is sure to be made.
pub const CERTAIN: u32 = 1 << 31;
/// The value of one point.
pub const POINT: u32 = 1 << 12;
/// Positions are filed by their tile sum, so that the work at any moment stays within a few small tables.
const LAYERS: usize = 256;
/// A few hundredths of a second in the page.
const POSITIONS_A_SLICE: usize = 30_000;

/// What perfect play makes the most of.
#[derive(PartialEq)]
pub enum Problem {
    /// The points still to come.
    Points(Frame),
    /// The same, with the network's estimate for every board whose tile sum has reached `sum`.
    Horizon { network: Arc<Points>, sum: u32 },
    /// On 4x4, the chance of making a tile with this exponent without shifting a wall. `walls` has the lowest bit of
    /// each one's cell.
    Target { exponent: u8, walls: u64 },
}

/// Aligned like its value, which saves a quarter of the memory.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(Rust, packed(4))]
struct Key(u64);

/// One multiplication is enough for keys that nobody chooses, and this is where the solver spends its time.
#[derive(Default)]
struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn write(&mut self, _: &[u8]) {
        unreachable!("a key is one u64");
    }

    #[inline(always)]
    fn write_u64(&mut self, key: u64) {
        self.0 = (key ^ key >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0 ^ self.0 >> 32
    }
}

/// The positions of one problem that have been solved so far.
pub struct Solver {
    problem: Problem,
    frame: Frame,
    moves: &'static Moves,
    /// The symmetries, apart from the first, that leave the problem as it is.
    folds: Vec<Symmetry>,
    layers: Vec<HashMap<Key, u32, BuildHasherDefault<KeyHasher>>>,
    /// How many more positions this call may solve.
    allowance: usize,
}

impl Solver {
    pub fn new(problem: Problem) -> Solver {
        let (frame, walls) = match problem {
            Problem::Points(frame) => (frame, Packed(0)),
            Problem::Horizon { ref network, .. } => (network.frame(), Packed(0)),
            Problem::Target { walls, .. } => (Frame::CLASSIC, Packed(walls)),
        };
        let folds = frame.symmetries().skip(1).filter(|&symmetry| frame.turn(walls, symmetry) == walls).collect();
        let layers = (0..LAYERS).map(|_| HashMap::default()).collect();
        Solver { problem, frame, moves: Moves::shared(), folds, layers, allowance: 0 }
    }

    pub fn positions(&self) -> usize {
        self.layers.iter().map(HashMap::len).sum()
    }

    /// The value of each of `Direction::ALL`, or `None` where it is not allowed.
    #[cfg(feature = "internal")]
    pub fn values(&mut self, board: Packed) -> [Option<u32>; 4] {
        self.values_within(board, usize::MAX).expect("memory ends before the allowance")
    }

    /// The same, unless it takes more than a slice of work. The next call goes on from there.
    pub fn slice(&mut self, board: Packed) -> Option<[Option<u32>; 4]> {
        self.values_within(board, POSITIONS_A_SLICE)
    }

    fn values_within(&mut self, board: Packed, allowance: usize) -> Option<[Option<u32>; 4]> {
        self.allowance = allowance;
        let mut values = [None; 4];
        for (value, (after, gained)) in values.iter_mut().zip(self.frame.slides(self.moves, board)) {
            if self.allows(board, after) {
                *value = Some(self.after_slide(after, gained, board.tile_sum() as usize / 2)?);
            }
        }
        Some(values)
    }

    #[inline(always)]
    fn allows(&self, board: Packed, after: Packed) -> bool {
        match self.problem {
            Problem::Points(_) | Problem::Horizon { .. } => after != board,
            Problem::Target { walls, .. } => after != board && !after.0 & (walls * u64::from(WALL)) == 0,
        }
    }

    /// `layer` is half the tile sum.
    #[inline(always)]
    fn after_slide(&mut self, after: Packed, gained: u32, layer: usize) -> Option<u32> {
        let reward = match self.problem {
            Problem::Points(_) | Problem::Horizon { .. } => gained * POINT,
            Problem::Target { exponent, .. } if after.cells_with(exponent) != 0 => return Some(CERTAIN),
            Problem::Target { .. } => 0,
        };
        let folded = self.folds.iter().fold(after, |least, &symmetry| least.min(self.frame.turn(after, symmetry)));
        let known = self.layers[layer % LAYERS].get(&Key(folded.0)).copied();
        Some(reward + known.or_else(|| self.solve(folded, layer))?)
    }

    fn solve(&mut self, after: Packed, layer: usize) -> Option<u32> {
        if self.allowance == 0 {
            return None;
        }
        let value = match self.problem {
            Problem::Horizon { ref network, sum } if 2 * layer >= sum as usize => {
                network.value(&after).max(1).unsigned_abs() * (POINT / u32::from(network.scale))
            }
            _ => self.mean(after, layer)?,
        };
        self.layers[layer % LAYERS].insert(Key(after.0), value);
        self.allowance = self.allowance.saturating_sub(1);
        Some(value)
    }

    /// The mean over new tiles of the best move's value.
    fn mean(&mut self, after: Packed, layer: usize) -> Option<u32> {
        let (mut sum, mut shares) = (0, 0);
        for [with_two, with_four] in self.frame.spawns(after) {
            for (board, layer, share) in [(with_two, layer + 1, 9), (with_four, layer + 2, 1)] {
                let mut best = 0;
                for (next, gained) in self.frame.slides(self.moves, board) {
                    if self.allows(board, next) {
                        best = best.max(self.after_slide(next, gained, layer)?);
                    }
                }
                sum += share * u64::from(best);
                shares += share;
            }
        }
        Some(((sum + shares / 2) / shares) as u32)
    }
}

/// The solvers that an engine has used lately. A game meets the same few problems again and again.
#[derive(Default)]
pub struct Solvers(Vec<Solver>);

impl Solvers {
    /// Older solvers are dropped to keep their positions below this. One takes about 20 bytes.
    const POSITIONS_KEPT: usize = 500_000;
    const MOST: usize = 16;

    pub fn of(&mut self, problem: Problem) -> &mut Solver {
        if self.0.last().is_none_or(|latest| latest.problem != problem) {
            let known = self.0.iter().position(|solver| solver.problem == problem).map(|place| self.0.remove(place));
            while self.0.len() >= Self::MOST
                || self.0.iter().map(Solver::positions).sum::<usize>() > Self::POSITIONS_KEPT
            {
                self.0.remove(0);
            }
            self.0.push(known.unwrap_or_else(|| Solver::new(problem)));
        }
        self.0.last_mut().expect("one was just found or added")
    }
}
