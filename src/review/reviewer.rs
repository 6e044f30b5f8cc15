//! A review in slices, for a worker that has to answer other requests meanwhile.

use super::{Notes, Review};
use crate::engine::Engine;
use crate::rules::Game;

/// A review under way. It ends as [`Engine::review`] would.
pub struct Reviewer {
    game: Game,
    notes: Notes,
    judged: usize,
}

impl Reviewer {
    pub fn new(game: Game) -> Reviewer {
        Reviewer { game, notes: Notes::default(), judged: 0 }
    }

    /// Judges up to this many more moves, or does a slice of solving an endgame. Returns whether any are left.
    pub fn step(&mut self, engine: &mut Engine, moves: usize) -> bool {
        for turn in self.game.turns()[self.judged..].iter().take(moves) {
            let board = self.game.position_at(self.judged).expect("the game has that turn").board;
            if !engine.prepare(&board) {
                break;
            }
            if let Some(verdict) = engine.judge(&board, turn.direction) {
                self.notes.add(&board, verdict);
            }
            self.judged += 1;
        }
        self.judged < self.game.moves()
    }

    /// The moves judged so far, and all that there are.
    pub fn progress(&self) -> (usize, usize) {
        (self.judged, self.game.moves())
    }

    /// Sums up, with no search, once [`Reviewer::step`] has no move left.
    pub fn finish(self) -> Review {
        self.notes.sum_up(&self.game)
    }
}
