//! The one place that picks how a board is valued.

use super::advice::{Analysis, Units};
use super::frame::Frame;
use super::packed::Packed;
use super::stretch::as_stretch;
use super::tuples::LAYOUTS;
use crate::rules::Board;

/// The largest exponent that the solver counts points for.
const SOLVED_TOP: u8 = 12;

#[derive(Clone, Copy)]
pub enum Evaluator {
    /// 2x2 and 2x3, which have at most 15,000 positions.
    Solver(Frame, Packed),
    /// 2x4, which has so few positions of each tile sum that the solver can look far ahead, to the network at this place.
    Horizon(usize, Packed),
    /// The network at this place in [`LAYOUTS`].
    Network(usize, Packed),
    /// 4x4 with walls for five large tiles, and the network at this place.
    Stretch(usize, Packed),
    /// Any board with a side of five or more.
    General,
}

/// What a board's values are measured against. Values of two boards compare only if this is the same.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Yardstick {
    /// The rest of the game.
    #[default]
    Game,
    /// The goal of the stretch whose network is at this place.
    Stretch(usize),
    /// The target of a solved endgame.
    Endgame(u64),
}

impl Yardstick {
    pub fn of(board: &Board, analysis: &Analysis) -> Yardstick {
        match (analysis.followed(), Evaluator::of(board)) {
            (Some(exact), _) => Yardstick::Endgame(exact.target),
            (None, Evaluator::Stretch(place, _)) => Yardstick::Stretch(place),
            (None, _) => Yardstick::Game,
        }
    }
}

impl Evaluator {
    pub fn of(board: &Board) -> Evaluator {
        let Some(frame) = Frame::of(board.size()) else { return Evaluator::General };
        match LAYOUTS.iter().position(|layout| layout.frame == frame) {
            Some(place) if frame == Frame::CLASSIC => match as_stretch(board) {
                Some((place, walled)) => Evaluator::Stretch(place, walled),
                None => Evaluator::Network(place, Packed::new(board)),
            },
            Some(place) if frame.rows == 2 => Evaluator::Horizon(place, Packed::up_to(LAYOUTS[place].top, board)),
            Some(place) => Evaluator::Network(place, Packed::up_to(LAYOUTS[place].top, board)),
            None => Evaluator::Solver(frame, Packed::up_to(SOLVED_TOP, board)),
        }
    }

    /// Values are points only where the evaluator sees the tiles as they are, and their merges too.
    pub fn units(self, board: &Board) -> Units {
        let top = match self {
            Evaluator::Solver(..) => SOLVED_TOP,
            Evaluator::Network(place, _) if LAYOUTS[place].frame == Frame::CLASSIC => LAYOUTS[place].top - 1,
            Evaluator::Network(place, _) | Evaluator::Horizon(place, _) => LAYOUTS[place].top,
            Evaluator::Stretch(..) | Evaluator::General => return Units::Ranking,
        };
        if board.top_exponent() <= top { Units::Points } else { Units::Ranking }
    }
}
