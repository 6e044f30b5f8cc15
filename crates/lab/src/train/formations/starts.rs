//! Where a stretch's episodes start, and when they are cut short.

use crate::course::{Tally, disturb};
use crate::stages::Stages;
use anyhow::{Context, Result};
use fastrand::Rng;
use pocket2048::internal::{Frame, Packed, STRETCH_WALLS, WALL};
use std::path::PathBuf;

/// The cells from the largest tile's to the smallest one's: along an edge, and in a block.
const ORDERS: [[usize; 16]; 2] =
    [[0, 1, 2, 3, 7, 6, 5, 4, 8, 9, 10, 11, 15, 14, 13, 12], [0, 1, 4, 5, 2, 6, 3, 7, 11, 10, 9, 8, 12, 13, 14, 15]];
const BLOCK: usize = 1;
const STAGES: u32 = 16;
const FOCUS: f32 = 0.35;
const UNTIDY_MOVES: usize = 30;

#[derive(Clone, Copy, Default, PartialEq)]
enum Kind {
    /// From the start to the end.
    #[default]
    Whole,
    /// It may end each time it enters a stage.
    Stage,
    /// A few moves on a board such as people make.
    Untidy,
}

#[derive(Default)]
pub struct Episode {
    kind: Kind,
    /// The place in [`ORDERS`] of the formation that it descends from. Each has stages of its own, so that the better
    /// one does not crowd the other out.
    order: usize,
    stage: usize,
}

#[derive(clap::Args)]
pub struct Mix {
    /// Boards of perfect play in a block for a stretch to start from, as `measure formation --games` writes them
    #[arg(long, global = true, value_name = "FILE")]
    starts: Vec<PathBuf>,
    /// The share of a stretch's episodes that start from a block, and not from an edge
    #[arg(long, global = true, default_value_t = 0.5)]
    blocks: f32,
}

pub struct Starts {
    blocks: f32,
    goal: u8,
    stages: [Stages; 2],
    /// Boards of perfect play in a block. They show a young network the best style.
    perfect: Vec<Packed>,
    tallies: [Tally; 2],
}

/// The walls, and one tile for each bit of the sum.
fn tidy(order: usize, sum: u32) -> Packed {
    let tiles = [WALL; STRETCH_WALLS].into_iter().chain((1..WALL).rev().filter(|exponent| sum >> exponent & 1 == 1));
    let mut exponents = [0; 16];
    ORDERS[order].into_iter().zip(tiles).for_each(|(cell, tile)| exponents[cell] = tile);
    Packed::from_exponents(exponents)
}

/// The same with its smaller tiles anywhere, and some 2s to 16s among them.
fn cluttered(order: usize, sum: u32, rng: &mut Rng) -> Packed {
    let (mut exponents, mut free) = (tidy(order, sum).exponents(), ORDERS[order]);
    let free = &mut free[STRETCH_WALLS..];
    let kept = rng.usize(..4);
    let mut tiles: Vec<u8> = free.iter().map(|&cell| exponents[cell]).collect();
    tiles[..10].iter_mut().filter(|tile| **tile == 0).for_each(|tile| *tile = rng.u8(..5));
    rng.shuffle(&mut tiles[kept..]);
    free.iter().zip(tiles).for_each(|(&cell, tile)| exponents[cell] = tile);
    Packed::from_exponents(exponents)
}

/// A board code, with walls for the tiles from the goal up.
fn with_walls(code: &str, goal: u8) -> Option<Packed> {
    let tile =
        |digit: char| digit.to_digit(36).map(|exponent| if exponent < goal.into() { exponent as u8 } else { WALL });
    let board = Packed::from_exponents(code.chars().map(tile).collect::<Option<Vec<u8>>>()?.try_into().ok()?);
    (board.cells_with(WALL).count_ones() as usize == STRETCH_WALLS && board.empty_cells() != 0).then_some(board)
}

impl Starts {
    pub fn new(goal: u8, mix: &Mix) -> Result<Starts> {
        let mut perfect = Vec::new();
        for path in &mix.starts {
            let text = std::fs::read_to_string(path).with_context(|| format!("reading {}", path.display()))?;
            for code in text.lines() {
                perfect.push(with_walls(code, goal).with_context(|| format!("{code} is no board of this stretch"))?);
            }
        }
        let stages = [0, 1].map(|order| Stages::new((1 << goal) / STAGES, FOCUS, tidy(order, 0)));
        Ok(Starts { blocks: mix.blocks, goal, stages, perfect, tallies: Default::default() })
    }

    /// The first board awaits its new tile.
    pub fn begin(&mut self, rng: &mut Rng) -> (Episode, Packed) {
        let (order, sum) = (usize::from(rng.f32() < self.blocks), rng.u32(..1 << self.goal));
        let (kind, board) = match rng.u32(..100) {
            0 => (Kind::Whole, tidy(order, sum % 32)),
            // Made-up boards show a young network the late stages, and a practised one the other places of its tiles.
            1..=6 => (Kind::Stage, tidy(order, sum)),
            7..=8 => (Kind::Stage, disturb(Frame::CLASSIC, tidy(order, sum % 32), 1, 4, rng)),
            9..=20 => (Kind::Untidy, disturb(Frame::CLASSIC, self.stages[order].pick(rng), 1, 3, rng)),
            21..=34 => {
                // Every large tile in hand, as in a solved endgame, is where a wrong move costs most.
                let sum = if rng.bool() { sum | 7 << (self.goal - 3) } else { sum };
                (Kind::Untidy, cluttered(order, sum & !31, rng))
            }
            35..=69 if order == BLOCK && !self.perfect.is_empty() => {
                (Kind::Stage, self.perfect[rng.usize(..self.perfect.len())])
            }
            _ => (Kind::Stage, self.stages[order].pick(rng)),
        };
        let board = if board.cells_with(self.goal) != 0 { tidy(order, 0) } else { board };
        (Episode { kind, order, stage: self.stages[order].of(board) }, board)
    }

    /// Whether the episode ends on this board, after this many moves, with the network's opinion for the rest.
    #[inline(always)]
    pub fn cuts(&mut self, episode: &mut Episode, after: Packed, moves: usize, rng: &mut Rng) -> bool {
        if episode.kind == Kind::Untidy {
            return moves == UNTIDY_MOVES;
        }
        let stages = &mut self.stages[episode.order];
        if !stages.has_entered(&mut episode.stage, after, moves) {
            return false;
        }
        stages.remember(after, rng);
        episode.kind == Kind::Stage && rng.u32(..3) == 0
    }

    /// Counts an episode that was won or lost, and gives its outcome as a chance.
    pub fn end(&mut self, episode: &Episode, is_won: bool) -> f32 {
        if episode.kind != Kind::Untidy {
            self.stages[episode.order].count_attempt(episode.stage, !is_won);
        }
        if episode.kind == Kind::Whole {
            self.tallies[episode.order].tries += 1;
            self.tallies[episode.order].wins += u64::from(is_won);
        }
        f32::from(is_won)
    }

    /// What play has achieved since the last report.
    pub fn report(&mut self) -> String {
        let [edge, block] = std::mem::take(&mut self.tallies);
        format!("one ply wins {edge} stretches from an edge, and {block} from a block")
    }
}
