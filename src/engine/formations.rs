//! A [stretch](super::stretch) played by one small network for each formation.
//!
//! The walls and any tile of half the goal are the *large* tiles, and the cells that those hold pick the network. The
//! last network takes any board, and so plays a forced shift and the way back. All estimate the chance of the goal, so
//! a search weighs a shift against a still move with no further rule.

use super::frame::{Frame, Symmetry};
use super::layout::{Layout, Output};
use super::network::Network;
use super::packed::{Moves, Packed, WALL};
use super::search::{Score, Space};
use super::stretch::{STRETCH_WALLS, WON, with_walls_as};

/// The score of a goal that is sure to be made.
pub const CERTAIN: Score = 1_000_000;
/// The units of a stored weight in log-odds of 1.
pub const UNITS_A_LOGIT: f32 = 1024.0;

/// The logistic function, in plain arithmetic so that every machine gives the same digits.
#[inline(always)]
pub fn logistic(logit: f32) -> f32 {
    let mut odds_against = 1.0 - f64::from(logit.clamp(-12.0, 12.0)) / 64.0;
    for _ in 0..6 {
        odds_against *= odds_against;
    }
    (1.0 / (1.0 + odds_against)) as f32
}

/// The board after each of `Direction::ALL`, or [`WON`]. A blocked move gives the same board back.
#[inline(always)]
pub fn formation_slides(moves: &Moves, goal: u8, board: Packed) -> [Packed; 4] {
    moves.all(board).map(|(after, gained)| if gained >= 1 << goal && after.cells_with(goal) != 0 { WON } else { after })
}

/// A bit for each cell, from the lowest bit of each.
#[inline(always)]
fn gathered(mut cells: u64) -> u16 {
    cells = (cells | cells >> 3) & 0x0303_0303_0303_0303;
    cells = (cells | cells >> 6) & 0x000f_000f_000f_000f;
    cells = (cells | cells >> 12) & 0x0000_00ff_0000_00ff;
    (cells | cells >> 24) as u16
}

/// The way to look at boards that have their large tiles in the same cells.
#[derive(Clone, Copy, Default)]
struct Fit {
    /// The first formation that they fill.
    formation: u8,
    /// A bit for each symmetry that brings them into it equally well.
    symmetries: u8,
}

/// Picks the network for a board, and turns the board for it.
pub struct Chooser {
    goal: u8,
    fits: Vec<Fit>,
}

impl Chooser {
    /// How much each cell draws large tiles. A board that has shifted is then turned as it was before the shift.
    const PULL: [u32; 16] = [40, 30, 22, 15, 24, 17, 11, 6, 10, 6, 3, 1, 3, 1, 0, 0];

    /// The layouts of one stretch, in the order in which their formations are tried. The last must take any board.
    pub fn new<'a>(layouts: impl Iterator<Item = &'a Layout>) -> Chooser {
        let (mut goal, mut formations) = (0, Vec::new());
        for layout in layouts {
            if let Output::Chance { formation, .. } = layout.output {
                goal = layout.top;
                formations.push(formation);
            }
        }
        // Each table is built from its entry without the highest cell, which takes one step for each of the 65,536.
        let (mut spread, mut pulls) = (vec![0u64], vec![0]);
        for (cell, pull) in Self::PULL.into_iter().enumerate() {
            for known in 0..1 << cell {
                spread.push(spread[known] | 1 << (4 * cell));
                pulls.push(pulls[known] + pull);
            }
        }
        let mut fits = vec![Fit::default(); 1 << 16];
        for (fit, large) in fits.iter_mut().zip(spread).filter(|(_, large)| large.count_ones() >= STRETCH_WALLS as u32)
        {
            let mut best = (u8::MAX, 0);
            for symmetry in Frame::CLASSIC.symmetries() {
                let turned = gathered(Frame::CLASSIC.turn(Packed(large), symmetry).0);
                let formation = formations.iter().position(|&cells| turned & cells == cells).unwrap_or(0) as u8;
                let rank = (formation, u32::MAX - pulls[usize::from(turned)]);
                if rank < best {
                    (best, *fit) = (rank, Fit { formation, symmetries: 0 });
                }
                fit.symmetries |= u8::from(rank == best) << symmetry.0;
            }
        }
        Chooser { goal, fits }
    }

    /// The number of the board's network, and the board as that network sees it.
    #[inline(always)]
    pub fn view(&self, board: Packed) -> (usize, Packed) {
        let large = board.cells_with(WALL) | board.cells_with(self.goal - 1);
        let Fit { formation, mut symmetries } = self.fits[usize::from(gathered(large))];
        let (seen, mut least) = (with_walls_as(self.goal, board), Packed(u64::MAX));
        // Among equal fits the tiles decide, so that a board and its mirror image get the same value.
        while symmetries != 0 {
            least = least.min(Frame::CLASSIC.turn(seen, Symmetry(symmetries.trailing_zeros() as u8)));
            symmetries &= symmetries - 1;
        }
        (formation.into(), least)
    }
}

/// The networks of one stretch. Its scores are chances out of [`CERTAIN`].
pub struct Formations {
    chooser: Chooser,
    networks: Vec<Network>,
    moves: &'static Moves,
}

impl Formations {
    pub fn new(networks: Vec<Network>) -> Formations {
        let chooser = Chooser::new(networks.iter().map(|network| &network.layout));
        Formations { chooser, networks, moves: Moves::shared() }
    }
}

impl Space for Formations {
    type Board = Packed;

    #[inline(always)]
    fn key(&self, board: &Packed) -> u64 {
        board.0 ^ u64::from(self.chooser.goal).wrapping_mul(0x94d0_49bb_1331_11eb)
    }

    #[inline(always)]
    fn slides(&self, board: &Packed) -> [Option<(Packed, Score)>; 4] {
        let goal = self.chooser.goal;
        // Each move adds to the tile sum, so of two sure ways to the goal the shorter scores a little more.
        let prize = || CERTAIN - (board.tile_sum() % (1 << goal)) as Score - 2;
        let slides = formation_slides(self.moves, goal, *board);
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
        let (number, seen) = self.chooser.view(*after);
        let network = &self.networks[number];
        let bias = if let Output::Chance { bias, .. } = network.layout.output { bias } else { 0 };
        // No estimate outbids a goal that is in hand.
        let most = CERTAIN - (1 << self.chooser.goal);
        (logistic((network.sum(seen) + i32::from(bias)) as f32 / UNITS_A_LOGIT) * most as f32) as Score
    }
}
