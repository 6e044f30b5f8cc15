//! Afterstate TD(λ) for the chance of the goal: play an episode greedily, then learn from it backwards.
//!
//! Several episodes take turns, so that one's weights arrive from memory while the others compute.

use super::starts::{Episode, Starts};
use super::tables::{Features, Tables};
use crate::learner::Method;
use fastrand::Rng;
use pocket2048::internal::{Chooser, Layout, Moves, Packed, WON, formation_slides, logistic};

const RUNS_AT_ONCE: usize = 4;
/// A rival this many logits behind counts half as much towards importance as one that ties.
const HALVING_GAP: f32 = 0.1;
/// What a visit adds to importance, beside 1 for a tie. A search compares boards that no single choice does.
const VISIT: f32 = 0.05;

/// A legal move.
#[derive(Clone, Copy, Default)]
struct Choice {
    after: Packed,
    network: usize,
    features: Features,
    logit: f32,
}

/// An episode under way.
#[derive(Default)]
struct Run {
    episode: Episode,
    /// The features of each board so far, before its new tile. It is empty between episodes.
    path: Vec<Features>,
    /// The last board's network.
    network: usize,
    /// The legal moves on the last board with its new tile. The first `count` are in use.
    choices: [Choice; 4],
    count: usize,
    is_won: bool,
}

pub struct Learner {
    pub starts: Starts,
    chooser: Chooser,
    goal: u8,
    moves: &'static Moves,
    rng: Rng,
}

impl Learner {
    pub fn new(layouts: &[Layout], starts: Starts, seed: u64) -> Learner {
        let (chooser, rng) = (Chooser::new(layouts.iter()), Rng::with_seed(seed));
        Learner { starts, chooser, goal: layouts[0].top, moves: Moves::shared(), rng }
    }

    /// Plays at least this many moves, and tells how many.
    pub fn learn(&mut self, tables: &mut Tables, method: Method, moves: u64) -> u64 {
        const AHEAD: usize = 2;
        let (mut runs, mut played): ([Run; RUNS_AT_ONCE], _) = Default::default();
        while played < moves {
            for run in &mut runs {
                let Some(mut target) = self.advance(tables, run, method.style_bonus, |_, _| ()) else { continue };
                for (nth, features) in run.path.iter().enumerate().rev() {
                    tables.prefetch_update(&run.path[nth.saturating_sub(AHEAD)]);
                    let chance = tables.update(features, target, method.rate);
                    target = method.lambda * target + (1.0 - method.lambda) * chance;
                }
                played += run.path.len() as u64;
                run.path.clear();
            }
        }
        played
    }

    /// The [importance](crate::importance) of each entry, from episodes such as learning plays.
    pub fn survey(&mut self, tables: &Tables, moves: u64) -> Vec<f32> {
        let (mut importance, mut run) = (vec![0.0; tables.entry_count()], Run::default());
        let mut count = |best: &Choice, choices: &[Choice]| {
            // An error in logits costs chance in proportion to the logistic's slope.
            let slope = 4.0 * logistic(best.logit) * logistic(-best.logit);
            tables.entries_of(&best.features).flatten().for_each(|entry| importance[entry] += VISIT * slope);
            for rival in choices {
                let share = slope * HALVING_GAP / (best.logit - rival.logit + HALVING_GAP);
                for (one, other) in [(best, rival), (rival, best)] {
                    let mut others = tables.entries_of(&other.features).flatten();
                    for entry in tables.entries_of(&one.features).flatten() {
                        if others.next() != Some(entry) {
                            importance[entry] += share;
                        }
                    }
                }
            }
        };
        for _ in 0..moves {
            if self.advance(tables, &mut run, 0.0, &mut count).is_some() {
                run.path.clear();
            }
        }
        importance
    }

    #[inline(always)]
    fn choice(&self, tables: &Tables, after: Packed) -> Choice {
        let view = self.chooser.view(after);
        Choice { after, network: view.0, features: tables.features(view), logit: 0.0 }
    }

    /// Makes the run's best move, or starts it. If that ends it, this gives the chance after its last board.
    ///
    /// `style_bonus` favours moves that keep the formation or reach an earlier one. `observe` sees the best move among
    /// all.
    #[inline(always)]
    fn advance(
        &mut self,
        tables: &Tables,
        run: &mut Run,
        style_bonus: f32,
        mut observe: impl FnMut(&Choice, &[Choice]),
    ) -> Option<f32> {
        if run.path.is_empty() {
            let (episode, start) = self.starts.begin(&mut self.rng);
            run.episode = episode;
            self.enter(tables, run, self.choice(tables, start));
            return None;
        }
        if run.is_won || run.count == 0 {
            return Some(self.starts.end(&run.episode, run.is_won));
        }
        let (mut best, mut best_appeal) = (0, f32::MIN);
        for (nth, choice) in run.choices[..run.count].iter_mut().enumerate() {
            choice.logit = tables.logit(&choice.features);
            let appeal = choice.logit + if choice.network <= run.network { style_bonus } else { 0.0 };
            best = std::hint::select_unpredictable(appeal > best_appeal, nth, best);
            best_appeal = best_appeal.max(appeal);
        }
        let best = run.choices[best];
        observe(&best, &run.choices[..run.count]);
        if self.starts.cuts(&mut run.episode, best.after, run.path.len(), &mut self.rng) {
            return Some(logistic(best.logit));
        }
        self.enter(tables, run, best);
        None
    }

    /// Makes the move, adds a tile and sends for the weights of every next move.
    #[inline(always)]
    fn enter(&mut self, tables: &Tables, run: &mut Run, choice: Choice) {
        run.path.push(choice.features);
        let board = choice.after.spawn(self.rng.u64(..));
        let slides = formation_slides(self.moves, self.goal, board);
        (run.network, run.count, run.is_won) = (choice.network, 0, slides.contains(&WON));
        for after in slides {
            if after != board && !run.is_won {
                run.choices[run.count] = self.choice(tables, after);
                run.count += 1;
            }
        }
    }
}
