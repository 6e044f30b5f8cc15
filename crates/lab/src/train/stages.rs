//! Where episodes start. A game is cut into stages by its tile sum, and nearly all losses fall in the few stages just
//! before a large merge. Each stage keeps recent boards that entered it, and is practised by how often it kills.

use fastrand::Rng;
use pocket2048::internal::{Packed, WALL};

const STAGES: usize = 66;
const HUMAN_STAGES: usize = 8;
const BOARDS_KEPT: usize = 1024;
/// The weight of the latest attempt in a stage's death rate.
const RECENCY: f32 = 1.0 / 512.0;
/// Even a stage that never kills is practised as if it did this often.
const LEAST_RISK: f32 = 0.004;

/// Some recent boards.
#[derive(Default)]
pub struct Pool(Vec<Packed>);

impl Pool {
    pub fn keep(&mut self, board: Packed, rng: &mut Rng) {
        if self.0.len() < BOARDS_KEPT { self.0.push(board) } else { self.0[rng.usize(..BOARDS_KEPT)] = board }
    }

    pub fn pick(&self, rng: &mut Rng) -> Option<Packed> {
        rng.choice(&self.0).copied()
    }
}

#[derive(Default)]
struct Stage {
    boards: Pool,
    death_rate: f32,
}

pub struct Stages {
    /// How much the tile sum grows in one stage.
    span: u32,
    /// The power of the death rate by which stages are picked: 0 treats all alike.
    focus: f32,
    opening: Packed,
    stages: Vec<Stage>,
}

impl Stages {
    pub fn new(span: u32, focus: f32, opening: Packed) -> Stages {
        let mut stages: Vec<Stage> = (0..STAGES).map(|_| Stage::default()).collect();
        stages[0].boards = Pool(vec![opening]);
        Stages { span, focus, opening, stages }
    }

    pub fn of(&self, board: Packed) -> usize {
        let sum = Packed(board.0 ^ (board.cells_with(WALL) * u64::from(WALL))).tile_sum();
        ((sum / self.span) as usize).min(STAGES - 1)
    }

    /// Follows an episode from stage to stage, and tells whether its board after this many moves is in another.
    #[inline(always)]
    pub fn has_entered(&mut self, stage: &mut usize, after: Packed, moves: usize) -> bool {
        // A look every few moves finds the end of a stage soon enough.
        if !moves.is_multiple_of(8) || self.of(after) == *stage {
            return false;
        }
        self.count_attempt(std::mem::replace(stage, self.of(after)), false);
        true
    }

    pub fn remember(&mut self, board: Packed, rng: &mut Rng) {
        let stage = self.of(board);
        self.stages[stage].boards.keep(board, rng);
    }

    pub fn count_attempt(&mut self, stage: usize, died: bool) {
        let rate = &mut self.stages[stage].death_rate;
        *rate += RECENCY * (f32::from(died) - *rate);
    }

    /// A board from any stage, and most often from the first few, where people's games end.
    pub fn pick_early(&self, rng: &mut Rng) -> Packed {
        let known = self.stages.iter().take_while(|stage| !stage.boards.0.is_empty()).count();
        let span = if rng.bool() { known } else { known.min(HUMAN_STAGES) };
        self.stages[rng.usize(..span)].boards.pick(rng).unwrap_or(self.opening)
    }

    /// A board to practise from.
    pub fn pick(&self, rng: &mut Rng) -> Packed {
        let weight =
            |stage: &Stage| (stage.death_rate + LEAST_RISK).powf(self.focus) * stage.boards.0.len().min(32) as f32;
        let weights: Vec<f32> = self.stages.iter().map(weight).collect();
        let mut left = rng.f32() * weights.iter().sum::<f32>();
        let chosen = weights.iter().position(|weight| {
            left -= weight;
            left < 0.0
        });
        self.stages[chosen.unwrap_or(0)].boards.pick(rng).unwrap_or(self.opening)
    }
}
