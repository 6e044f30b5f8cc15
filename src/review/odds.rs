//! The odds of the new tiles, and exact chances over the next few, from listing every one.

use super::shape::is_cornered;
use crate::rules::{Board, Direction, Game, Spawn};

/// A share of 4s this many standard errors from the usual one was not dealt by the usual rules.
const PLAINLY_OTHER: f64 = 4.5;
/// A surplus or shortfall of fewer 4s proves nothing, however short the game.
const LEAST_SURPLUS: f64 = 10.0;

/// How often a new tile is a 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "internal", derive(serde::Serialize, serde::Deserialize))]
pub struct Odds {
    fours: u8,
}

impl Odds {
    /// One tile in ten, as in the original game.
    pub const USUAL: Odds = Odds { fours: 10 };

    /// Those of the game's rules, or its own share of 4s if its tiles plainly came with other odds than the usual.
    pub fn of(game: &Game) -> Odds {
        let by_rules = Odds { fours: percent(game.rules().fours.hundredths() as f64 / 10_000.0) };
        if !by_rules.is_usual() {
            return by_rules;
        }
        let tiles = game.moves() as f64;
        let fours = game.turns().iter().filter(|turn| turn.spawn.is_four).count() as f64;
        let usual = Odds::USUAL.chance_of_four();
        let surplus = (fours - usual * tiles).abs();
        let standard_error = (tiles * usual * (1.0 - usual)).sqrt();
        if surplus < LEAST_SURPLUS.max(PLAINLY_OTHER * standard_error) {
            return Odds::USUAL;
        }
        Odds { fours: percent(fours / tiles) }
    }

    /// The percentage of new tiles that are 4s.
    pub fn fours(self) -> u8 {
        self.fours
    }

    /// Whether these are the odds that the engine's values and exact chances assume.
    pub fn is_usual(self) -> bool {
        self == Odds::USUAL
    }

    fn chance_of_four(self) -> f64 {
        f64::from(self.fours) / 100.0
    }

    /// The mean of an outcome over the tile that this board awaits.
    fn over_next_tile(self, after: &Board, outcome: impl Fn(&Board) -> f64) -> f64 {
        // Whole percentages add up without rounding, so a certain outcome comes to exactly 1.
        let (mut sum, mut shares) = (0.0, 0.0);
        for cell in after.empty_cells() {
            for (is_four, share) in [(false, 100 - self.fours), (true, self.fours)] {
                sum += after.with_spawn(Spawn { cell, is_four }).map_or(0.0, |next| f64::from(share) * outcome(&next));
                shares += f64::from(share);
            }
        }
        sum / shares
    }

    /// The chance that one of the next `tiles` new tiles ends the game, given the safest play.
    pub(super) fn chance_of_loss(self, after: &Board, tiles: usize) -> f64 {
        if after.empty_cells().count() > tiles {
            return 0.0;
        }
        self.over_next_tile(after, |board| {
            if slides(board).any(|next| next.empty_cells().count() >= tiles) {
                return 0.0;
            }
            let mut least = 1.0;
            for next in slides(board) {
                least = self.chance_of_loss(&next, tiles - 1).min(least);
                if least == 0.0 {
                    break;
                }
            }
            least
        })
    }

    /// The chance that the next tile leaves only moves that pull this tile out of its corner.
    pub(super) fn chance_of_eviction(self, after: &Board, tile: u64) -> f64 {
        let is_evicted = |board: &Board| !board.is_over() && slides(board).all(|next| !is_cornered(&next, tile));
        self.over_next_tile(after, |board| f64::from(is_evicted(board)))
    }

    /// The mean number of empty cells after that many more moves, given the play that frees the most.
    pub(super) fn room_after(self, after: &Board, moves: usize) -> f64 {
        if moves == 0 {
            return after.empty_cells().count() as f64;
        }
        let roomiest = |board: &Board| slides(board).map(|next| self.room_after(&next, moves - 1)).fold(0.0, f64::max);
        self.over_next_tile(after, roomiest)
    }

    /// Which of the empty cells a random number picks, and whether the tile is a 4.
    pub(super) fn deal(self, random: u64, empty_cells: usize) -> (usize, bool) {
        let nth = ((random >> 32) * empty_cells as u64) >> 32;
        (nth as usize, random as u32 % 100 < self.fours.into())
    }
}

fn slides(board: &Board) -> impl Iterator<Item = Board> {
    Direction::ALL.into_iter().filter_map(|direction| Some(board.slide(direction)?.board))
}

/// The nearest whole percentage. Only the impossible is 0 and only the certain is 100.
pub fn percent(chance: f64) -> u8 {
    if chance > 0.0 && chance < 1.0 { ((chance * 100.0 + 0.5) as u8).clamp(1, 99) } else { (chance * 100.0) as u8 }
}
