//! Afterstate TD(λ): play an episode greedily, then learn from it backwards.
//!
//! Several episodes take turns, so that one's weights arrive from memory while the others compute.

use crate::course::{Course, Next, Step};
use crate::importance::Importance;
use crate::tables::{Places, Tables};
use fastrand::Rng;
use pocket2048::internal::{Frame, LANES, Layout, Lookups, Packed, WON, classic_features};

const EPISODES_AT_ONCE: usize = 3;

#[derive(Clone, Copy, Default, clap::Args)]
pub struct Method {
    /// The learning rate, before temporal coherence scales it down
    #[arg(long, default_value_t = 1.0)]
    pub rate: f32,
    /// How much of a target comes from later moves rather than from the next board's value
    #[arg(long, default_value_t = 0.5)]
    pub lambda: f32,
    /// The score that a move is favoured by for having the largest tile in a corner, or in a stretch for keeping the
    /// walls still. Early on, this keeps the network from settling on a poor style
    #[arg(long, default_value_t = 0.0)]
    pub style_bonus: f32,
}

#[derive(Default)]
struct Episode<Notes, const N: usize> {
    notes: Notes,
    steps: Vec<Step>,
    /// The last step's board with its new tile.
    board: Packed,
    /// The legal moves on that board; the first `choices` count.
    candidates: [Step; 4],
    places: [Places<N>; 4],
    choices: usize,
}

/// Teaches a course to a network of `N` features.
pub struct Learner<C: Course, const N: usize> {
    pub course: C,
    frame: Frame,
    /// None for the classic shapes, which have a quicker way.
    lookups: Vec<Lookups>,
    method: Method,
    rng: Rng,
    episodes: Vec<Episode<C::Notes, N>>,
    /// While this is being counted, nothing is learned.
    importance: Option<Importance>,
}

impl<C: Course, const N: usize> Learner<C, N> {
    pub fn new(course: C, layout: &Layout, method: Method, seed: u64) -> Self {
        let lookups =
            if layout.is_classic() { Vec::new() } else { Lookups::of(layout.frame, |board| layout.features(board)) };
        Learner {
            course,
            frame: layout.frame,
            lookups,
            method,
            rng: Rng::with_seed(seed),
            episodes: Vec::new(),
            importance: None,
        }
    }

    /// Plays at least this many moves, and tells how many.
    pub fn run(&mut self, tables: &Tables, moves: u64) -> u64 {
        let (mut episodes, mut played) = (std::mem::take(&mut self.episodes), 0);
        episodes.resize_with(EPISODES_AT_ONCE, Episode::default);
        while played < moves {
            for episode in &mut episodes {
                if !episode.steps.is_empty()
                    && let Some(future) = self.advance(tables, episode)
                {
                    self.learn(tables, &episode.steps, future);
                    self.course.finish(&episode.notes, &episode.steps);
                    played += episode.steps.len() as u64;
                    episode.steps.clear();
                }
                if episode.steps.is_empty() {
                    let (notes, start) = self.course.begin(&mut self.rng);
                    episode.notes = notes;
                    episode.steps.push((start, 0));
                }
                self.prepare(tables, episode);
            }
        }
        self.episodes = episodes;
        played
    }

    /// Plays the episodes that learning would, and counts the importance of each weight.
    pub fn survey(course: C, layout: &Layout, tables: &Tables, moves: u64) -> Importance {
        let mut surveyor =
            Learner { importance: Some(Importance::default()), ..Self::new(course, layout, Method::default(), 0) };
        surveyor.run(tables, moves);
        surveyor.importance.unwrap_or_default()
    }

    #[inline(always)]
    pub fn aim(&self, places: &mut Places<N>, after: Packed) {
        let (seen, mut features) = (self.course.view(after), [0; N]);
        if self.lookups.is_empty() {
            features.copy_from_slice(&classic_features(seen));
        }
        for (lanes, lookups) in features.as_chunks_mut::<LANES>().0.iter_mut().zip(&self.lookups) {
            *lanes = lookups.features(seen);
        }
        places.aim_at(features);
    }

    /// Adds the next tile and sends for the weights of every move.
    fn prepare(&mut self, tables: &Tables, episode: &mut Episode<C::Notes, N>) {
        let board = self.frame.spawn(episode.steps[episode.steps.len() - 1].0, self.rng.u64(..));
        (episode.board, episode.choices) = (board, 0);
        for candidate in self.course.slides(board) {
            episode.candidates[episode.choices % 4] = candidate;
            episode.choices += usize::from(candidate.0 != board);
        }
        for (&(after, _), places) in episode.candidates.iter().zip(&mut episode.places).take(episode.choices) {
            self.aim(places, after);
            tables.prefetch_sum(places);
        }
    }

    /// The move, and its gain together with the worth of its board.
    fn best(&mut self, tables: &Tables, episode: &Episode<C::Notes, N>) -> Option<(Step, f32)> {
        let (mut best, mut best_appeal, bonus) = (0, f32::MIN, self.method.style_bonus);
        let (mut sums, mut values) = ([0.0; 4], [0.0; 4]);
        for (nth, &(after, gained)) in episode.candidates.iter().enumerate().take(episode.choices) {
            if after == WON {
                return Some(((after, gained), gained as f32));
            }
            sums[nth] = tables.sum(&episode.places[nth]);
            values[nth] = gained as f32 + self.course.worth(sums[nth]);
            let appeal =
                values[nth] + if bonus > 0.0 && self.course.has_style(episode.board, after) { bonus } else { 0.0 };
            best = std::hint::select_unpredictable(appeal > best_appeal, nth, best);
            best_appeal = best_appeal.max(appeal);
        }
        if let Some(importance) = &mut self.importance {
            for rival in (0..episode.choices).filter(|&rival| rival != best) {
                // What the rival's sum would have to grow by to match the best move.
                let gap = self.course.error(sums[rival], values[best] - episode.candidates[rival].1 as f32).max(0.0);
                let closeness = self.course.closeness(sums[best], gap);
                importance.count(tables, &episode.places[best], &episode.places[rival], closeness);
            }
        }
        (episode.choices > 0).then(|| (episode.candidates[best], values[best]))
    }

    /// Makes the best move, or ends the episode and gives the worth of its last board.
    fn advance(&mut self, tables: &Tables, episode: &mut Episode<C::Notes, N>) -> Option<f32> {
        let Some((step, value)) = self.best(tables, episode) else {
            self.course.die(&episode.notes);
            return Some(0.0);
        };
        match self.course.next(&mut episode.notes, &episode.steps, episode.board, step, &mut self.rng) {
            Next::GoOn => {
                episode.steps.push(step);
                None
            }
            Next::Cut => Some(value),
            Next::Becomes(other) => {
                let mut places = Places::default();
                self.aim(&mut places, other);
                Some(self.course.worth(tables.sum(&places)))
            }
        }
    }

    fn learn(&self, tables: &Tables, steps: &[Step], mut target: f32) {
        const AHEAD: usize = 2;
        if self.importance.is_some() {
            return;
        }
        let Method { rate, lambda, .. } = self.method;
        let mut ring = [Places::default(); AHEAD + 1];
        for nth in 0..steps.len() + AHEAD {
            if nth < steps.len() {
                let places = &mut ring[nth % (AHEAD + 1)];
                self.aim(places, steps[steps.len() - 1 - nth].0);
                tables.prefetch_update(places);
            }
            if let Some(due) = nth.checked_sub(AHEAD) {
                target = self.course.discounted(target);
                let error_of = |sum| self.course.error(sum, target);
                let value = self.course.worth(tables.update(&ring[due % (AHEAD + 1)], error_of, rate));
                target = steps[steps.len() - 1 - due].1 as f32 + lambda * target + (1.0 - lambda) * value;
            }
        }
    }
}
