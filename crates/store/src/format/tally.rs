//! The running totals of one game, kept move by move so that a move never costs more in a long game.

use pocket2048::{Game, Turn};

/// A longer wait before a move is a pause, and no playing time.
pub const PAUSE_MILLIS: u32 = 30_000;

/// When a new top tile was made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Split {
    pub tile: u64,
    pub moves: usize,
    pub millis: u64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub millis: u64,
    /// The moves that `millis` covers.
    pub timed_moves: u64,
    pub fours: u64,
    pub splits: Vec<Split>,
}

fn playing_time(turn: &Turn) -> Option<u64> {
    turn.millis.filter(|&millis| millis <= PAUSE_MILLIS).map(u64::from)
}

impl Tally {
    /// Counts the turn that the game has just played or redone.
    pub fn add_last(&mut self, game: &Game) {
        let Some(turn) = game.turns().last() else { return };
        self.millis = self.millis.saturating_add(playing_time(turn).unwrap_or(0));
        self.timed_moves += u64::from(playing_time(turn).is_some());
        self.fours += u64::from(turn.spawn.is_four);
        let tile = game.board().top_tile();
        if tile > self.splits.last().map_or_else(|| game.start().board.top_tile(), |split| split.tile) {
            self.splits.push(Split { tile, moves: game.moves(), millis: self.millis });
        }
    }

    /// Takes back the turn that the game is about to undo.
    pub fn remove_last(&mut self, game: &Game) {
        let Some(turn) = game.turns().last() else { return };
        self.millis = self.millis.saturating_sub(playing_time(turn).unwrap_or(0));
        self.timed_moves = self.timed_moves.saturating_sub(playing_time(turn).is_some().into());
        self.fours = self.fours.saturating_sub(turn.spawn.is_four.into());
        self.splits.pop_if(|split| split.moves == game.moves());
    }

    /// Counts a whole game up to its cursor.
    pub fn of(game: &Game) -> Tally {
        let (mut tally, mut replayed) = (Tally::default(), game.clone());
        replayed.seek(0);
        while replayed.moves() < game.moves() && replayed.redo() {
            tally.add_last(&replayed);
        }
        tally
    }

    /// Moves a second, in tenths.
    pub fn pace_tenths(&self) -> Option<u64> {
        (self.timed_moves.saturating_mul(10_000).saturating_add(self.millis / 2)).checked_div(self.millis)
    }
}
