//! The search for a game's key moments: flagged moves that the games bear out when both moves are played on.

use super::evidence::{Evidence, Ruling, Trial};
use super::stand_in::StandIn;
use super::{Habit, Odds, Reason, Review, Verdict};
use crate::engine::Engine;
use crate::rules::{Board, Game};
use crate::sort::{sort_by, sort_by_key};

const MOST_MOMENTS: usize = 5;
/// Moments lie at least this many moves, and this share of the game, apart.
const LEAST_SPACING: usize = 3;
const SPACINGS_A_GAME: usize = 50;
/// The [work](Trial::work) that a review may spend, which is about half a second. A long game takes longer to judge,
/// and gets more.
const LEAST_BUDGET: usize = 1_500_000;
const BUDGET_A_MOVE: usize = 400;
/// The moves that are tried for each part of the story, so that one part cannot use up the budget.
const TRIES_A_PART: usize = 4;
/// An inaccuracy lost the game only if that ended within this many moves.
const LAST_MOVES: usize = 10;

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

/// A move to be played out.
#[derive(Clone, Copy)]
struct Candidate {
    index: usize,
    part: Part,
    stand_in: StandIn,
}

pub(super) struct MomentSearch {
    odds: Odds,
    /// The game's habit, once with each of its examples.
    examples: Vec<Habit>,
    /// In the order in which they are tried. The first is on trial.
    candidates: Vec<Candidate>,
    trial: Option<Trial>,
    work: usize,
    found: Vec<Moment>,
}

impl MomentSearch {
    /// `collapse` is the index from which a lost game never recovered.
    pub fn new(game: &Game, moves: &[Verdict], collapse: Option<usize>, examples: Vec<Habit>) -> MomentSearch {
        let stand_in = StandIn::for_game(game);
        let cast_as = |part| move |index| Candidate { index, part, stand_in };
        let flagged_from = |start: usize| (start..moves.len()).filter(|&index| moves[index].grade.is_flagged());
        let mut candidates = Vec::new();
        if let Some(collapse) = collapse {
            let ending = collapse.min(moves.len().saturating_sub(Review::ENDGAME_MOVES));
            candidates.extend(flagged_from(ending).rev().take(TRIES_A_PART).map(cast_as(Part::LosingMove)));
            // The last board may be too hard for a weak stand-in after any move, so the engine gets a try as well.
            if let Some(&last) = candidates.first() {
                candidates.insert(1, Candidate { stand_in: StandIn::Engine, ..last });
            }
            let mistakes = flagged_from(collapse).filter(|&index| moves[index].grade.is_mistake());
            candidates.extend(mistakes.take(TRIES_A_PART).map(cast_as(Part::TurningPoint)));
        }
        let with_reason = examples.iter().filter(|habit| habit.reason.is_some()).map(|habit| habit.example);
        candidates.extend(with_reason.take(TRIES_A_PART).map(cast_as(Part::HabitExample)));
        let mut costliest: Vec<usize> = flagged_from(0).collect();
        sort_by(&mut costliest, |&a, &b| moves[b].cost().total_cmp(&moves[a].cost()));
        candidates.extend(costliest.into_iter().map(cast_as(Part::Other)));
        MomentSearch { odds: Odds::of(game), examples, candidates, trial: None, work: 0, found: Vec::new() }
    }

    /// Plays a slice of games out. Returns whether work is left.
    pub fn step(&mut self, engine: &mut Engine, game: &Game, moves: &[Verdict]) -> bool {
        let is_done = self.found.len() == MOST_MOMENTS || self.work >= LEAST_BUDGET.max(BUDGET_A_MOVE * moves.len());
        let Some(&Candidate { index, part, stand_in }) = self.candidates.first().filter(|_| !is_done) else {
            return false;
        };
        let (board, verdict) = (game.position_at(index).expect("the game has that turn").board, &moves[index]);
        let trial = self.trial.get_or_insert_with(|| Trial::new(board, verdict, stand_in, self.odds));
        match trial.step(engine) {
            Ruling::Undecided => return true,
            Ruling::NotBorneOut => self.candidates.retain(|other| (other.index, other.stand_in) != (index, stand_in)),
            Ruling::BorneOut(evidence) => {
                let reason = Some(self.fact(index, &board, verdict).unwrap_or_else(|| evidence.as_reason()));
                self.found.push(Moment { index, reason, evidence: *evidence });
                let spacing = LEAST_SPACING.max(moves.len() / SPACINGS_A_GAME);
                self.candidates.retain(|other| match other.part {
                    Part::Other => other.index.abs_diff(index) >= spacing,
                    _ => other.part != part && other.index != index,
                });
            }
        }
        self.work += self.trial.take().map_or(0, |trial| trial.work());
        true
    }

    /// A move that shows the game's habit is told by that, unless it all but threw the game away.
    fn fact(&self, index: usize, board: &Board, verdict: &Verdict) -> Option<Reason> {
        let own = verdict.reason_at(board, self.odds);
        let of_habit = self.examples.iter().find(|habit| habit.example == index).and_then(|habit| habit.reason);
        own.filter(|reason| reason.is_grave_danger()).or(of_habit).or(own)
    }

    /// The moments in the order played.
    pub fn finish(mut self) -> Vec<Moment> {
        sort_by_key(&mut self.found, |moment| moment.index);
        self.found
    }
}

/// The two key moments that tell how a game was lost, by their indexes. They may be one.
#[derive(Default)]
pub(super) struct Downfall {
    pub turning_point: Option<usize>,
    pub losing_move: Option<usize>,
}

impl Downfall {
    pub fn of(moments: &[Moment], moves: &[Verdict], collapse: usize) -> Downfall {
        let mut downfall = Downfall::default();
        for &Moment { index, .. } in moments {
            let (is_mistake, moves_left) = (moves[index].grade.is_mistake(), moves.len() - index);
            let is_in_collapse = is_mistake && index >= collapse;
            if is_in_collapse && downfall.turning_point.is_none() {
                downfall.turning_point = Some(index);
            }
            if is_in_collapse || moves_left <= if is_mistake { Review::ENDGAME_MOVES } else { LAST_MOVES } {
                downfall.losing_move = Some(index);
            }
        }
        Downfall { turning_point: downfall.turning_point.or(downfall.losing_move), ..downfall }
    }
}
