//! Random numbers from bits that were given once, at the start.

use super::{Board, Direction, Seed, Turn};

pub struct Random {
    entropy: Seed,
    draws: u64,
}

impl Random {
    pub fn new(entropy: u64) -> Random {
        Random { entropy: Seed(entropy), draws: 0 }
    }

    /// The move with a new tile that no game's seed foretells, or `None` if it is blocked.
    pub fn turn(&mut self, board: &Board, direction: Direction) -> Option<Turn> {
        Some(Turn { direction, spawn: self.seed().spawn(0, &board.slide(direction)?.board)?, millis: None })
    }

    pub fn seed(&mut self) -> Seed {
        self.draws += 1;
        Seed(self.entropy.draw(self.draws))
    }
}
