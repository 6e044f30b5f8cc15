//! One thread of afterstate TD(λ): play an episode greedily, then learn from it backwards.
//!
//! Several episodes take turns, so that one's weights arrive from memory while the others compute.

use crate::scale::{exponents, late_in_final_stretch, scaled_down, start_of_final_stretch};
use crate::stages::{Stages, stage, tile_sum};
use crate::stakes::Stakes;
use crate::tables::{Lookups, Tables};
use fastrand::Rng;
use pocket2048::internal::{FINAL_STRETCH, Moves, Packed};

const EPISODES_AT_ONCE: usize = 3;
/// For each whole game: whole final stretches, episodes from the stages, and short ones from disturbed boards.
const FINAL_STRETCHES: u32 = 70;
const STAGE_EPISODES: u32 = 250;
const UNTIDY_EPISODES: u32 = 50;
const UNTIDY_MOVES: usize = 100;
const FOCUS: f32 = 0.35;

#[derive(Clone, Copy, clap::Args)]
pub struct Method {
    /// The learning rate, before temporal coherence scales it down
    #[arg(long, default_value_t = 1.0)]
    rate: f32,
    /// How much of a target comes from later moves rather than from the next board's value
    #[arg(long, default_value_t = 0.5)]
    lambda: f32,
    /// Stages are practised in proportion to this power of their death rate
    #[arg(long, default_value_t = FOCUS)]
    focus: f32,
    /// Points that a move is favoured by for having the largest tile in a corner. Early on, this keeps the network
    /// from settling on a style that wastes a corner on a small tile
    #[arg(long, default_value_t = 0.0)]
    corner_bonus: f32,
}

/// What whole games and whole final stretches achieved.
#[derive(Clone, Copy, Default)]
pub struct Report {
    pub moves: u64,
    pub games: u64,
    /// Games that made 2048, 8192 and 16384.
    pub reached: [u64; 3],
    pub stretches: u64,
    pub stretches_won: u64,
}

/// The board after a slide, and its points.
type Step = (Packed, u32);

#[derive(Clone, Copy, Default, PartialEq)]
enum Kind {
    #[default]
    WholeGame,
    FinalStretch,
    /// It ends with even chance each time it enters a stage.
    Stage,
    Untidy,
}

#[derive(Default)]
struct Episode {
    kind: Kind,
    stage: usize,
    steps: Vec<Step>,
    /// The last step's board with its new tile.
    board: Packed,
    /// The legal moves after the next tile; the first `choices` count.
    candidates: [Step; 4],
    lookups: [Lookups; 4],
    choices: usize,
}

impl Episode {
    fn after(&self) -> Packed {
        self.steps[self.steps.len() - 1].0
    }

    fn best(&self, tables: &Tables, corner_bonus: f32, stakes: Option<&mut Stakes>) -> Option<(Step, f32)> {
        let (mut best, mut best_appeal, mut values) = (0, f32::MIN, [0.0; 4]);
        for (nth, &(after, gained)) in self.candidates.iter().enumerate().take(self.choices) {
            values[nth] = gained as f32 + tables.value(&self.lookups[nth]);
            let appeal = values[nth] + if corner_bonus > 0.0 && has_top_in_corner(after) { corner_bonus } else { 0.0 };
            best = std::hint::select_unpredictable(appeal > best_appeal, nth, best);
            best_appeal = best_appeal.max(appeal);
        }
        if let Some(stakes) = stakes {
            for rival in (0..self.choices).filter(|&rival| rival != best) {
                stakes.count(tables, &self.lookups[best], &self.lookups[rival], values[best] - values[rival]);
            }
        }
        (self.choices > 0).then(|| (self.candidates[best], values[best]))
    }
}

fn has_top_in_corner(board: Packed) -> bool {
    let cells = exponents(board);
    cells.into_iter().max() == [0, 3, 12, 15].map(|corner| cells[corner]).into_iter().max()
}

pub struct Learner {
    moves: Moves,
    method: Method,
    rng: Rng,
    stages: Stages,
    episodes: Vec<Episode>,
    report: Report,
    /// While these are being counted, nothing is learned.
    stakes: Option<Stakes>,
}

impl Learner {
    pub fn new(method: Method, seed: u64) -> Learner {
        let (moves, stages, episodes, report) = Default::default();
        Learner { moves, method, rng: Rng::with_seed(seed), stages, episodes, report, stakes: None }
    }

    pub fn run(&mut self, tables: &Tables, moves: u64) -> Report {
        let mut episodes = std::mem::take(&mut self.episodes);
        episodes.resize_with(EPISODES_AT_ONCE, Episode::default);
        while self.report.moves < moves {
            for episode in &mut episodes {
                if episode.steps.is_empty() || !self.advance(tables, episode) {
                    self.begin(episode);
                }
                self.prepare(tables, episode);
            }
        }
        self.episodes = episodes;
        std::mem::take(&mut self.report)
    }

    /// Plays the episodes that learning would, and counts what is at stake in them.
    pub fn survey(tables: &Tables, moves: u64) -> Stakes {
        let method = Method { rate: 0.0, lambda: 0.0, focus: FOCUS, corner_bonus: 0.0 };
        let mut surveyor = Learner { stakes: Some(Stakes::default()), ..Learner::new(method, 0) };
        surveyor.run(tables, moves);
        surveyor.stakes.unwrap_or_default()
    }

    fn begin(&mut self, episode: &mut Episode) {
        let (kind, mut board) = match self.rng.u32(..=FINAL_STRETCHES + UNTIDY_EPISODES + STAGE_EPISODES) {
            0 => (Kind::WholeGame, Packed::default()),
            1..=FINAL_STRETCHES => self
                .stages
                .pick_final_stretch(&mut self.rng)
                .map_or((Kind::Stage, Packed::default()), |board| (Kind::FinalStretch, board)),
            choice if choice <= FINAL_STRETCHES + UNTIDY_EPISODES => {
                (Kind::Untidy, self.stages.pick_early(&mut self.rng))
            }
            _ => (Kind::Stage, self.stages.pick(self.method.focus, &mut self.rng)),
        };
        if board == Packed::default() {
            board = board.spawn(self.rng.u64(..));
        }
        if kind == Kind::Untidy {
            board = self.disturb(board);
        }
        (episode.kind, episode.stage) = (kind, stage(tile_sum(board)));
        episode.steps.clear();
        episode.steps.push((board, 0));
    }

    /// Swaps a few cells, then makes some random moves: the kind of board that people make.
    fn disturb(&mut self, mut after: Packed) -> Packed {
        for _ in 0..self.rng.usize(..4) {
            let (first, second) = (4 * self.rng.u32(..16), 4 * self.rng.u32(..16));
            let differing = (after.0 >> first ^ after.0 >> second) & 15;
            after.0 ^= differing << first ^ differing << second;
        }
        for _ in 0..self.rng.usize(..80) {
            let board = after.spawn(self.rng.u64(..));
            let (next, _) = self.moves.all(board)[self.rng.usize(..4)];
            if next != board {
                after = next;
            }
        }
        after
    }

    /// Adds the next tile and sends for the weights of every move.
    fn prepare(&mut self, tables: &Tables, episode: &mut Episode) {
        let board = episode.after().spawn(self.rng.u64(..));
        (episode.board, episode.choices) = (board, 0);
        for candidate in self.moves.all(board) {
            episode.candidates[episode.choices % 4] = candidate;
            episode.choices += usize::from(candidate.0 != board);
        }
        for (&(after, _), lookups) in episode.candidates.iter().zip(&mut episode.lookups).take(episode.choices) {
            lookups.aim_at(after);
            tables.prefetch_value(lookups);
        }
    }

    /// Makes the best move, or ends the episode and learns from it. Returns whether it goes on.
    fn advance(&mut self, tables: &Tables, episode: &mut Episode) -> bool {
        let best = episode.best(tables, self.method.corner_bonus, self.stakes.as_mut());
        let Some((step, value)) = best else {
            if episode.kind != Kind::Untidy {
                self.stages.count_attempt(episode.stage, true);
            }
            return self.finish(tables, episode, 0.0);
        };
        if episode.kind == Kind::Untidy && episode.steps.len() == UNTIDY_MOVES {
            return self.finish(tables, episode, value);
        }
        if episode.kind != Kind::Untidy && self.enters_stage(episode) {
            let scaled = scaled_down(episode.after());
            self.stages.remember(scaled.unwrap_or(episode.after()), &mut self.rng);
            if let Some(late) = late_in_final_stretch(episode.after(), self.rng.u8(3..FINAL_STRETCH)) {
                self.stages.remember(late, &mut self.rng);
            }
            if let Some(scaled) = scaled {
                let mut lookups = Lookups::default();
                lookups.aim_at(scaled);
                return self.finish(tables, episode, tables.value(&lookups));
            }
            if episode.kind == Kind::Stage && self.rng.bool() {
                return self.finish(tables, episode, value);
            }
        }
        if episode.kind != Kind::Untidy
            && step.1 >= 1 << FINAL_STRETCH
            && let Some(start) = start_of_final_stretch(&self.moves, episode.board)
        {
            self.stages.remember_final_stretch(start, &mut self.rng);
        }
        episode.steps.push(step);
        true
    }

    fn enters_stage(&mut self, episode: &mut Episode) -> bool {
        // A look every few moves finds the end of a stage soon enough.
        let reached =
            if episode.steps.len().is_multiple_of(8) { stage(tile_sum(episode.after())) } else { episode.stage };
        let left = std::mem::replace(&mut episode.stage, reached);
        if left != reached {
            self.stages.count_attempt(left, false);
        }
        left != reached
    }

    /// Learns from an episode whose last board is worth `future`. Returns that it does not go on.
    fn finish(&mut self, tables: &Tables, episode: &Episode, future: f32) -> bool {
        if self.stakes.is_none() {
            self.learn(tables, &episode.steps, future);
        }
        self.report.moves += episode.steps.len() as u64;
        let made = |tile: u32| u64::from(episode.steps.iter().any(|&(_, gained)| gained >= tile));
        match episode.kind {
            Kind::WholeGame => {
                self.report.games += 1;
                self.report
                    .reached
                    .iter_mut()
                    .zip([2048, 8192, 16384])
                    .for_each(|(reached, tile)| *reached += made(tile));
            }
            Kind::FinalStretch => {
                self.report.stretches += 1;
                self.report.stretches_won += made(32768);
            }
            Kind::Stage | Kind::Untidy => {}
        }
        false
    }

    fn learn(&self, tables: &Tables, steps: &[Step], mut target: f32) {
        const AHEAD: usize = 2;
        let Method { rate, lambda, .. } = self.method;
        let mut ring = [Lookups::default(); AHEAD + 1];
        for nth in 0..steps.len() + AHEAD {
            if nth < steps.len() {
                let lookups = &mut ring[nth % (AHEAD + 1)];
                lookups.aim_at(steps[steps.len() - 1 - nth].0);
                tables.prefetch_update(lookups);
            }
            if let Some(due) = nth.checked_sub(AHEAD) {
                let value = tables.update(&ring[due % (AHEAD + 1)], target, rate);
                target = steps[steps.len() - 1 - due].1 as f32 + lambda * target + (1.0 - lambda) * value;
            }
        }
    }
}
