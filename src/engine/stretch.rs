//! Stretches on 4x4: the five largest tiles all differ, and the other eleven cells build the *goal*, one more of the
//! smallest of the five.
//!
//! Until then the five cannot merge, so they count as *walls*, which only slide. One network for each goal knows them
//! as an edge, a snake, a corner block and whatever a forced shift makes of those.

use super::frame::Frame;
use super::network::Network;
use super::packed::{Moves, Packed, TOP, WALL, laid_flat};
use super::search::{Score, Space};
use crate::rules::{Board, Size};

/// The exponents of the goals that have a network.
pub const GOALS: [u8; 4] = [7, 8, 9, 10];
pub const STRETCH_WALLS: usize = 5;
/// The score of a goal that is sure to be made.
pub const CERTAIN: Score = 1_000_000;
/// The units of a stored weight in log-odds of 1.
pub const UNITS_A_LOGIT: f32 = 1024.0;
/// Stands for any board with the goal made. It has no empty cell, so a search ends there.
pub const WON: Packed = Packed(u64::MAX);
/// The lowest bits of five cells of a corner block: three along the edge, and two beside them.
const CORNER_BLOCK: u64 = 0x0011_0111;

#[derive(Clone, Copy)]
pub struct Stretch {
    /// An exponent.
    pub goal: u8,
    pub walled: Packed,
}

impl Stretch {
    pub fn of(board: &Board) -> Option<Stretch> {
        Stretch::among((board.size() == Size::CLASSIC).then(|| laid_flat(board))?)
    }

    pub fn among(exponents: [u8; 16]) -> Option<Stretch> {
        let (walled, goal) = Packed::with_walls(exponents, STRETCH_WALLS)?;
        GOALS.contains(&goal).then_some(Stretch { goal, walled })
    }

    /// Whether the walls lie in a corner's 2x3 block.
    pub fn is_in_a_block(self) -> bool {
        let walls = Packed(self.walled.cells_with(WALL));
        Frame::CLASSIC.symmetries().any(|symmetry| Frame::CLASSIC.turn(walls, symmetry).0 == CORNER_BLOCK)
    }

    /// Whether the goal sets off merges up to 16384 or more, after which the board starts afresh.
    pub fn clears(self, board: &Board) -> bool {
        let exponents = laid_flat(board);
        (self.goal..TOP).all(|exponent| exponents.contains(&exponent))
    }

    /// The board once it has one more tile of this exponent, has merged it as far as it goes, and has no smaller tile
    /// left. `None` if that makes the goal.
    pub fn with_one_more(self, exponent: u8) -> Option<Packed> {
        let mut tiles = self.walled.exponents().map(|tile| if tile < exponent { 0 } else { tile });
        let (mut made, mut place) = (exponent, 0);
        while let Some(cell) = tiles.iter().position(|&tile| tile == made) {
            (tiles[cell], place, made) = (0, cell, made + 1);
        }
        tiles[place] = made;
        (made < self.goal).then(|| Packed::from_exponents(tiles))
    }
}

/// The board as a network sees it. The goal is never on a board, so walls take its exponent.
#[inline(always)]
pub fn with_walls_as(goal: u8, board: Packed) -> Packed {
    Packed(board.0 - board.cells_with(WALL) * u64::from(WALL - goal))
}

/// The board after each of `Direction::ALL`, or [`WON`]. A blocked move gives the same board back.
#[inline(always)]
pub fn stretch_slides(moves: &Moves, goal: u8, board: Packed) -> [Packed; 4] {
    moves.all(board).map(|(after, gained)| if gained >= 1 << goal && after.cells_with(goal) != 0 { WON } else { after })
}

/// The logistic function, in plain arithmetic so that every machine gives the same digits.
#[inline(always)]
pub fn logistic(logit: f32) -> f32 {
    let mut odds_against = 1.0 - f64::from(logit.clamp(-12.0, 12.0)) / 64.0;
    for _ in 0..6 {
        odds_against *= odds_against;
    }
    (1.0 / (1.0 + odds_against)) as f32
}

/// Play for the goal of a stretch, on boards with walls. The network's `top` is the goal.
pub struct Chances {
    network: Network,
    /// See [`Output::Chance`](super::layout::Output::Chance).
    bias: i32,
    moves: &'static Moves,
}

impl Chances {
    pub fn new(network: Network, bias: i16) -> Chances {
        Chances { network, bias: bias.into(), moves: Moves::shared() }
    }

    #[inline(always)]
    pub fn goal(&self) -> u8 {
        self.network.layout.top
    }
}

impl Space for Chances {
    type Board = Packed;

    #[inline(always)]
    fn key(&self, board: &Packed) -> u64 {
        board.0 ^ u64::from(self.goal()).wrapping_mul(0x94d0_49bb_1331_11eb)
    }

    #[inline(always)]
    fn slides(&self, board: &Packed) -> [Option<(Packed, Score)>; 4] {
        // Each move adds to the tile sum, so of two sure ways to the goal the shorter scores a little more.
        let prize = || CERTAIN - (board.tile_sum() % (1 << self.goal())) as Score - 2;
        let slides = stretch_slides(self.moves, self.goal(), *board);
        slides.map(|after| (after != *board).then(|| (after, if after == WON { prize() } else { 0 })))
    }

    #[inline(always)]
    fn spawns(&self, after: &Packed) -> impl Iterator<Item = [Packed; 2]> {
        Frame::CLASSIC.spawns(*after)
    }

    fn margin(&self) -> i32 {
        20
    }

    #[inline(always)]
    fn value(&self, after: &Packed) -> Score {
        if *after == WON {
            return 0;
        }
        let units = self.network.sum(with_walls_as(self.goal(), *after)) + self.bias;
        // No estimate outbids a goal that is in hand.
        let most = CERTAIN - (1 << self.goal());
        (logistic(units as f32 / UNITS_A_LOGIT) * most as f32) as Score
    }
}
