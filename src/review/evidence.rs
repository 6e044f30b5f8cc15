//! Settles a verdict by playing both moves out many times. The tiles come from fixed seeds, so the outcome is the same
//! on every machine.

use super::odds::percent;
use super::{Odds, Reason, Verdict};
use crate::engine::Engine;
use crate::rules::{Board, Direction, Seed, Turn};

/// The games are counted after each of these numbers of moves, and the count with the clearest gap is the evidence.
const HORIZONS: [u16; 3] = [10, 30, 60];
const LONGEST: u16 = HORIZONS[HORIZONS.len() - 1];
/// Games are added a round at a time, while the gap is promising and not yet clear.
const ROUND: usize = 100;
const MOST_GAMES: usize = 400;
/// In standard errors. Clear is high because a game has many candidates, each with several counts.
const PROMISING: f64 = 1.2;
const CLEAR: f64 = 3.0;
const GAMES_A_SLICE: usize = 10;
/// With this many empty cells or fewer the stand-in looks a tile ahead, or it would lose games that nobody loses.
const CROWDED: usize = 1;
const TURNS_TO_WATCH: usize = 16;

/// How the games went when a quick version of the engine played on after each of two moves.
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
    /// The first turns of one of the games, from the move itself on. Both moves show the same game of their series:
    /// one that is lost after the player's move alone.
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
    board: Board,
    /// The move played and the better one. Every pair below is in this order.
    moves: [Direction; 2],
    odds: Odds,
    /// For each pair of games, the number of the move that ended it, or one more than the longest horizon.
    ends: Vec<[u16; 2]>,
}

impl Trial {
    pub fn new(board: Board, verdict: &Verdict, odds: Odds) -> Trial {
        Trial { board, moves: [verdict.played, verdict.best], odds, ends: Vec::new() }
    }

    /// The pairs of games played so far.
    pub fn games(&self) -> usize {
        self.ends.len()
    }

    /// Plays a slice of the games.
    pub fn step(&mut self, engine: &mut Engine) -> Ruling {
        for game in self.games()..self.games() + GAMES_A_SLICE {
            let ends =
                self.moves.map(|first| self.play(engine, first, game).take(usize::from(LONGEST) + 1).count() as u16);
            self.ends.push(ends);
        }
        if !self.games().is_multiple_of(ROUND) {
            return Ruling::Undecided;
        }
        let clearest = HORIZONS.into_iter().max_by(|&a, &b| self.clarity(a).total_cmp(&self.clarity(b)));
        let horizon = clearest.unwrap_or(LONGEST);
        // A move that only puts the loss off is no better.
        let lasts = self.clarity(LONGEST) >= 0.0;
        match self.clarity(horizon) {
            clarity if clarity >= CLEAR && lasts => Ruling::BorneOut(Box::new(self.evidence(engine, horizon))),
            clarity if clarity >= PROMISING && self.games() < MOST_GAMES => Ruling::Undecided,
            _ => Ruling::NotBorneOut,
        }
    }

    /// The turns of one game, until it is lost.
    fn play(&self, engine: &mut Engine, first: Direction, game: usize) -> impl Iterator<Item = Turn> {
        let (mut board, odds, seed) = (self.board, self.odds, Seed(Seed(0).draw(game as u64)));
        (0..).map_while(move |number| {
            let is_crowded = board.empty_cells().count() <= CROWDED;
            let direction = if number == 0 { first } else { engine.glance(&board, is_crowded.into())? };
            let after = board.slide(direction)?.board;
            let spawn = odds.spawn(&after, seed.draw(number))?;
            board = after.with_spawn(spawn)?;
            Some(Turn { direction, spawn, millis: None })
        })
    }

    fn survivors(&self, horizon: u16) -> [u16; 2] {
        [0, 1].map(|side| self.ends.iter().filter(|ends| ends[side] > horizon).count() as u16)
    }

    /// By how many standard errors the better move leads.
    fn clarity(&self, horizon: u16) -> f64 {
        let [played, better] = self.survivors(horizon).map(f64::from);
        let games = self.games() as f64;
        let share = (played + better) / (2.0 * games);
        let variance = 2.0 * games * share * (1.0 - share);
        if variance > 0.0 { (better - played) / variance.sqrt() } else { 0.0 }
    }

    fn evidence(&self, engine: &mut Engine, horizon: u16) -> Evidence {
        // The best game to watch ends on screen after the player's move, and not at once, and goes on after the other.
        let telling = (0..self.games()).filter(|&game| self.ends[game][0] <= horizon && self.ends[game][1] > horizon);
        let mut telling: Vec<usize> = telling.collect();
        telling.sort_by_key(|&game| self.ends[game][0]);
        let game = telling.get(telling.len() / 4).copied().unwrap_or(0);
        let survivors = self.survivors(horizon);
        let [played, better] = [0, 1].map(|side| {
            let mut turns = self.play(engine, self.moves[side], game).take(horizon.into()).fuse();
            Playout { survived: survivors[side], example: std::array::from_fn(|_| turns.next()) }
        });
        Evidence { games: self.games() as u16, moves: horizon, played, better }
    }
}
