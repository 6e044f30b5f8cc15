//! Where episodes start. A game is cut into stages by its tile sum, and nearly all losses fall in the few stages just
//! before a large merge. Each stage keeps recent boards that entered it, and is practised by how often it kills.

use crate::scale::exponents;
use fastrand::Rng;
use pocket2048::internal::Packed;

const STAGE_SUM: u32 = 512;
const STAGES: usize = 66;
const HUMAN_STAGES: usize = 8;
const BOARDS_KEPT: usize = 1024;
/// The weight of the latest attempt in a stage's death rate.
const RECENCY: f32 = 1.0 / 512.0;
/// Even a stage that never kills is practised as if it did this often.
const LEAST_RISK: f32 = 0.004;

pub fn tile_sum(board: Packed) -> u32 {
    exponents(board).into_iter().map(|exponent| (1 << exponent) & !1).sum()
}

pub fn stage(tile_sum: u32) -> usize {
    ((tile_sum / STAGE_SUM) as usize).min(STAGES - 1)
}

#[derive(Default)]
struct Stage {
    boards: Vec<Packed>,
    death_rate: f32,
}

pub struct Stages {
    stages: Vec<Stage>,
    final_stretches: Vec<Packed>,
}

fn keep(boards: &mut Vec<Packed>, board: Packed, rng: &mut Rng) {
    if boards.len() < BOARDS_KEPT { boards.push(board) } else { boards[rng.usize(..BOARDS_KEPT)] = board }
}

impl Default for Stages {
    fn default() -> Stages {
        let mut stages: Vec<Stage> = (0..STAGES).map(|_| Stage::default()).collect();
        stages[0].boards.push(Packed::default());
        Stages { stages, final_stretches: Vec::new() }
    }
}

impl Stages {
    pub fn remember(&mut self, board: Packed, rng: &mut Rng) {
        keep(&mut self.stages[stage(tile_sum(board))].boards, board, rng);
    }

    pub fn remember_final_stretch(&mut self, board: Packed, rng: &mut Rng) {
        keep(&mut self.final_stretches, board, rng);
        self.remember(board, rng);
    }

    pub fn pick_final_stretch(&self, rng: &mut Rng) -> Option<Packed> {
        rng.choice(&self.final_stretches).copied()
    }

    pub fn count_attempt(&mut self, stage: usize, died: bool) {
        let rate = &mut self.stages[stage].death_rate;
        *rate += RECENCY * (f32::from(died) - *rate);
    }

    /// A board from any stage, and most often from the first few, where people's games end.
    pub fn pick_early(&self, rng: &mut Rng) -> Packed {
        let known = self.stages.iter().take_while(|stage| !stage.boards.is_empty()).count();
        let span = if rng.bool() { known } else { known.min(HUMAN_STAGES) };
        let boards = &self.stages[rng.usize(..span)].boards;
        boards[rng.usize(..boards.len())]
    }

    /// A board to practise from. `focus` is the power of the death rate: 0 treats all stages alike.
    pub fn pick(&self, focus: f32, rng: &mut Rng) -> Packed {
        let weight = |stage: &Stage| (stage.death_rate + LEAST_RISK).powf(focus) * stage.boards.len().min(32) as f32;
        let weights: Vec<f32> = self.stages.iter().map(weight).collect();
        let mut left = rng.f32() * weights.iter().sum::<f32>();
        let chosen = weights.iter().position(|weight| {
            left -= weight;
            left < 0.0
        });
        let boards = &self.stages[chosen.unwrap_or(0)].boards;
        boards[rng.usize(..boards.len())]
    }
}
