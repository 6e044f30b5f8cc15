//! Settles a verdict by playing both moves out many times. The tiles come from fixed seeds, so the outcome is the same
//! on every machine.

use super::odds::percent;
use super::stand_in::{StandIn, Start};
use super::{Odds, Reason, Verdict};
use crate::engine::Engine;
use crate::rules::{Board, Seed, Turn};

/// Games are added a round at a time, while the better move's lead is promising and not yet clear.
const ROUND: usize = 100;
const MOST_GAMES: usize = 400;
/// In standard errors. Clear is high because a game has many candidates, each counted at several horizons.
const PROMISING: f64 = 1.0;
const CLEAR: f64 = 2.8;
/// A lead of fewer games in a hundred is a trifle, however sure it is.
const LEAST_LEAD: usize = 5;
const GAMES_A_SLICE: usize = 10;
const TURNS_TO_WATCH: usize = 16;

/// How the games went when a stand-in for the player went on after each of two moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "internal", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Evidence {
    /// The games played after each move.
    pub games: u16,
    /// How many moves they were followed for.
    pub moves: u16,
    /// After the player's move.
    pub played: Playout,
    /// After the best move. Clearly more of these games survived.
    pub better: Playout,
}

/// The games that followed one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "internal", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Playout {
    /// Those that were still going at the end.
    pub survived: u16,
    example: [Option<Turn>; TURNS_TO_WATCH],
}

impl Playout {
    /// The first turns of one of the games, from the move itself on. It is an example, not the average: the game
    /// that the player's move loses soonest while the better one, on the same random numbers, goes on.
    pub fn turns(&self) -> impl Iterator<Item = Turn> + use<> {
        self.example.into_iter().flatten()
    }
}

impl Evidence {
    pub(super) fn as_reason(&self) -> Reason {
        let lost = |playout: Playout| percent(f64::from(self.games - playout.survived) / f64::from(self.games));
        Reason::PlayedOut { moves: self.moves, played: lost(self.played), better: lost(self.better) }
    }
}

pub(super) enum Ruling {
    Undecided,
    NotBorneOut,
    BorneOut(Box<Evidence>),
}

/// One verdict being played out.
pub(super) struct Trial {
    stand_in: StandIn,
    /// With the move played and with the better one. Every pair below is in this order.
    starts: [Start; 2],
    /// How many moves each pair of games lasted, up to one more than the longest horizon.
    lengths: Vec<[u16; 2]>,
}

impl Trial {
    pub fn new(board: Board, verdict: &Verdict, stand_in: StandIn, odds: Odds) -> Trial {
        let starts = [verdict.played, verdict.best].map(|first| Start { board, first, odds });
        Trial { stand_in, starts, lengths: Vec::new() }
    }

    /// The time spent so far, in moves of the tidy player.
    pub fn work(&self) -> usize {
        let moves: usize = self.lengths.as_flattened().iter().copied().map(usize::from).sum();
        moves * self.stand_in.work_a_move(self.starts[0].board.size())
    }

    /// Plays a slice of the games.
    pub fn step(&mut self, engine: &mut Engine) -> Ruling {
        let horizons = self.stand_in.horizons();
        let longest = horizons[horizons.len() - 1];
        for _ in 0..GAMES_A_SLICE {
            let seed = seed_of(self.games());
            let length = |start| self.stand_in.play(engine, start, seed).take(usize::from(longest) + 1).count() as u16;
            self.lengths.push(self.starts.map(length));
        }
        if !self.games().is_multiple_of(ROUND) {
            return Ruling::Undecided;
        }

        let (mut horizon, mut clarity) = (longest, 0.0);
        for &other in horizons {
            if self.clarity(other) > clarity {
                (horizon, clarity) = (other, self.clarity(other));
            }
        }
        let only_puts_it_off = self.clarity(longest) <= -PROMISING;
        if clarity >= CLEAR && !only_puts_it_off {
            Ruling::BorneOut(Box::new(self.evidence(engine, horizon)))
        } else if clarity >= PROMISING && self.games() < MOST_GAMES {
            Ruling::Undecided
        } else {
            Ruling::NotBorneOut
        }
    }

    fn games(&self) -> usize {
        self.lengths.len()
    }

    fn survivors(&self, horizon: u16) -> [u16; 2] {
        [0, 1].map(|side| self.lengths.iter().filter(|lengths| lengths[side] > horizon).count() as u16)
    }

    /// By how many standard errors the better move leads, or 0 if the two differ by a trifle.
    fn clarity(&self, horizon: u16) -> f64 {
        let [played, better] = self.survivors(horizon);
        if usize::from(better.abs_diff(played)) * 100 < LEAST_LEAD * self.games() {
            return 0.0;
        }
        let (played, better, games) = (f64::from(played), f64::from(better), self.games() as f64);
        let share = (played + better) / (2.0 * games);
        (better - played) / (2.0 * games * share * (1.0 - share)).sqrt()
    }

    fn evidence(&self, engine: &mut Engine, horizon: u16) -> Evidence {
        let telling = (0..self.games()).filter(|&game| self.lengths[game][1] > horizon);
        let seed = seed_of(telling.min_by_key(|&game| self.lengths[game][0]).unwrap_or(0));
        let survivors = self.survivors(horizon);
        let [played, better] = [0, 1].map(|side| {
            let mut turns = self.stand_in.play(engine, self.starts[side], seed).take(horizon.into()).fuse();
            Playout { survived: survivors[side], example: std::array::from_fn(|_| turns.next()) }
        });
        Evidence { games: self.games() as u16, moves: horizon, played, better }
    }
}

fn seed_of(game: usize) -> Seed {
    Seed(Seed(0).draw(game as u64))
}
