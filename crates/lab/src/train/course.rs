//! What a network practises: where episodes start, what a move earns, and when they end.

use fastrand::Rng;
use pocket2048::internal::{Frame, Moves, Packed};

/// The board after a slide, and the score that it gained.
pub type Step = (Packed, u32);

/// What becomes of an episode that has a move.
pub enum Next {
    GoOn,
    /// It ends, and the network's opinion of the move stands for the rest.
    Cut,
    /// It ends, and its last board is worth as much as this one.
    Becomes(Packed),
}

pub trait Course {
    /// What the course remembers of one episode.
    type Notes: Default;

    /// The first board, which awaits its new tile.
    fn begin(&mut self, rng: &mut Rng) -> (Self::Notes, Packed);
    /// Each of `Direction::ALL`. A blocked move gives the same board back.
    fn slides(&self, board: Packed) -> [Step; 4];
    /// The board as the network sees it.
    fn view(&self, after: Packed) -> Packed;
    /// The score still to come that a sum of weights stands for.
    fn worth(&self, sum: f32) -> f32 {
        sum
    }
    /// What a board learns to be worth, if the move after it is worth this much.
    fn discounted(&self, next: f32) -> f32 {
        next
    }
    /// How far a sum of weights is from the one that stands for `target`.
    fn error(&self, sum: f32, target: f32) -> f32 {
        target - sum
    }
    /// How much a choice counts towards importance, from 0 to 1, if the rival's sum is `gap` short of matching the best.
    fn closeness(&self, _best: f32, gap: f32) -> f32 {
        const HALVING_GAP: f32 = 1000.0;
        HALVING_GAP / (gap + HALVING_GAP)
    }
    /// Whether a move earns the style bonus.
    fn has_style(&self, board: Packed, after: Packed) -> bool;
    /// `board` is the last step's with its new tile, and `best` the move chosen on it.
    fn next(&mut self, notes: &mut Self::Notes, steps: &[Step], board: Packed, best: Step, rng: &mut Rng) -> Next;
    fn die(&mut self, notes: &Self::Notes);
    /// Follows every episode, however it ended.
    fn finish(&mut self, notes: &Self::Notes, steps: &[Step]);
    /// What play has achieved since the last report.
    fn report(&mut self) -> String;
}

/// Swaps a few cells, then makes some random moves: the kind of board that people make.
pub fn disturb(frame: Frame, mut after: Packed, most_swaps: u32, most_moves: u32, rng: &mut Rng) -> Packed {
    for _ in 0..rng.u32(..=most_swaps) {
        let [first, second] = [(); 2].map(|()| 16 * rng.u32(..frame.rows) + 4 * rng.u32(..frame.cols));
        let differing = (after.0 >> first ^ after.0 >> second) & 15;
        after.0 ^= differing << first ^ differing << second;
    }
    for _ in 0..rng.u32(..=most_moves) {
        let board = frame.spawn(after, rng.u64(..));
        let (next, _) = frame.slides(Moves::shared(), board)[rng.usize(..4)];
        if next != board {
            after = next;
        }
    }
    after
}

/// Counts successes.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub tries: u64,
    pub wins: u64,
}

impl std::fmt::Display for Tally {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{:.1}% of {}", 100.0 * self.wins as f64 / self.tries.max(1) as f64, self.tries)
    }
}
