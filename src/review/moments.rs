//! The search for a game's key moments: flagged moves that the games bear out when both moves are played on.

use super::evidence::{Evidence, Ruling, Trial};
use super::{Habit, Odds, Reason, Review, Verdict};
use crate::engine::Engine;
use crate::rules::{Board, Game};

const MOST_MOMENTS: usize = 5;
/// Moments lie at least this many moves, and this share of the game, apart.
const LEAST_SPACING: usize = 3;
const SPACINGS_A_GAME: usize = 50;
/// The pairs of games that one review may play out, which bounds its time.
const BUDGET: usize = 2400;
/// The moves that are tried for each part of the story, so that one part cannot use up the budget.
const TRIES_A_PART: usize = 4;

/// A move worth a second look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "internal", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Moment {
    /// The move's place in [`Review::moves`], which is also the number of moves before it.
    pub index: usize,
    /// What went wrong. Every moment has one.
    pub reason: Option<Reason>,
    /// What playing both moves out showed.
    pub evidence: Evidence,
}

/// What a move would be to the story of the game.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    LosingMove,
    TurningPoint,
    HabitExample,
    Other,
}

pub(super) struct MomentSearch {
    odds: Odds,
    habit: Option<Habit>,
    spacing: usize,
    /// The moves still to try, the next one last.
    candidates: Vec<(Part, usize)>,
    trial: Option<(Part, usize, Board, Trial)>,
    games_played: usize,
    found: Vec<Moment>,
}

impl MomentSearch {
    /// `collapse` is the index from which a lost game never recovered.
    pub fn new(moves: &[Verdict], collapse: Option<usize>, habit: Option<Habit>, odds: Odds) -> MomentSearch {
        let flagged_from = |start: usize| (start..moves.len()).filter(|&index| moves[index].grade.is_flagged());
        let mut candidates = Vec::new();
        if let Some(collapse) = collapse {
            let ending = collapse.min(moves.len().saturating_sub(Review::ENDGAME_MOVES));
            candidates.extend(flagged_from(ending).rev().take(TRIES_A_PART).map(|index| (Part::LosingMove, index)));
            let mistakes = flagged_from(collapse).filter(|&index| moves[index].grade.is_mistake());
            candidates.extend(mistakes.take(TRIES_A_PART).map(|index| (Part::TurningPoint, index)));
        }
        candidates.extend(habit.map(|habit| (Part::HabitExample, habit.example)));
        let mut costliest: Vec<usize> = flagged_from(0).collect();
        costliest.sort_by(|&a, &b| moves[b].cost().total_cmp(&moves[a].cost()));
        candidates.extend(costliest.into_iter().map(|index| (Part::Other, index)));
        candidates.reverse();
        let spacing = LEAST_SPACING.max(moves.len() / SPACINGS_A_GAME);
        MomentSearch { odds, habit, spacing, candidates, trial: None, games_played: 0, found: Vec::new() }
    }

    /// Plays a slice of games out. Returns whether work is left.
    pub fn step(&mut self, engine: &mut Engine, game: &Game, moves: &[Verdict]) -> bool {
        let Some((part, index, board, mut trial)) = self.trial.take().or_else(|| self.next_trial(game, moves)) else {
            return false;
        };
        let ruling = trial.step(engine);
        if let Ruling::Undecided = ruling {
            self.trial = Some((part, index, board, trial));
            return true;
        }
        self.games_played += trial.games();
        self.candidates.retain(|&(_, other)| other != index);
        if let Ruling::BorneOut(evidence) = ruling {
            let as_example = self.habit.filter(|habit| habit.example == index).and_then(|habit| habit.reason);
            let fact = as_example.or_else(|| moves[index].reason_at(&board, self.odds));
            let reason = Some(fact.unwrap_or_else(|| evidence.as_reason()));
            self.found.push(Moment { index, reason, evidence: *evidence });
            self.candidates.retain(|&(other_part, other)| match other_part {
                Part::Other => other.abs_diff(index) >= self.spacing,
                _ => other_part != part,
            });
        }
        true
    }

    fn next_trial(&mut self, game: &Game, moves: &[Verdict]) -> Option<(Part, usize, Board, Trial)> {
        if self.found.len() == MOST_MOMENTS || self.games_played >= BUDGET {
            return None;
        }
        let (part, index) = self.candidates.pop()?;
        let board = game.position_at(index)?.board;
        Some((part, index, board, Trial::new(board, &moves[index], self.odds)))
    }

    /// The moments in the order played.
    pub fn finish(mut self) -> Vec<Moment> {
        self.found.sort_by_key(|moment| moment.index);
        self.found
    }
}
