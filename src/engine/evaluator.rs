//! The one place that picks how a board is valued.

use super::advice::{Analysis, Outlook, Units};
use super::frame::Frame;
use super::packed::{Packed, TOP};
use super::stretch::Stretch;
use crate::rules::Board;

/// The sizes that have a network, and the largest exponent that each one's knows.
pub const SIZES: [(Frame, u8); 4] = [
    (Frame::CLASSIC, TOP),
    (Frame { rows: 2, cols: 4 }, 9),
    (Frame { rows: 3, cols: 3 }, 10),
    (Frame { rows: 3, cols: 4 }, 12),
];
/// The largest exponent that the solver counts points for.
const SOLVED_TOP: u8 = 12;

#[derive(Clone, Copy)]
pub enum Evaluator {
    /// 2x2 and 2x3, which have at most 15,000 positions.
    Solver(Frame, Packed),
    /// 2x4, which has so few positions of each tile sum that the solver can look far ahead, to the network.
    Horizon(Frame, Packed),
    /// A search over the size's network.
    Network(Frame, Packed),
    /// A search for the chance of the stretch's goal.
    Stretch(Stretch),
    /// A search over the 4x4 network and a stretch's, [added up](super::blend).
    Blend { packed: Packed, goal: u8 },
    /// Any board with a side of five or more.
    General,
}

/// What a board's values count. Values of two boards compare only if this is the same.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum ValueScale {
    /// The rest of the game.
    #[default]
    Game,
    /// That, plus the chance of a stretch.
    Blend,
    /// Millionths of the chance of this tile.
    Chance { target: u64, is_exact: bool },
}

impl ValueScale {
    pub fn of(board: &Board, analysis: &Analysis) -> ValueScale {
        match (analysis.outlook, Evaluator::of(board)) {
            (Some(Outlook { target, is_exact, .. }), _) => ValueScale::Chance { target, is_exact },
            (None, Evaluator::Blend { .. }) => ValueScale::Blend,
            (None, _) => ValueScale::Game,
        }
    }
}

impl Evaluator {
    pub fn of(board: &Board) -> Evaluator {
        let Some(frame) = Frame::of(board.size()) else { return Evaluator::General };
        match SIZES.into_iter().find(|size| size.0 == frame) {
            Some((Frame::CLASSIC, _)) => Evaluator::of_classic(board),
            Some((_, top)) if frame.rows == 2 => Evaluator::Horizon(frame, Packed::up_to(top, board)),
            Some((_, top)) => Evaluator::Network(frame, Packed::up_to(top, board)),
            None => Evaluator::Solver(frame, Packed::up_to(SOLVED_TOP, board)),
        }
    }

    fn of_classic(board: &Board) -> Evaluator {
        if let Some(stretch) = Stretch::of(board).filter(|stretch| stretch.clears(board)) {
            return Evaluator::Stretch(stretch);
        }
        let packed = Packed::new(board);
        match Stretch::among(packed.exponents()).filter(|stretch| stretch.is_in_a_block()) {
            Some(Stretch { goal, .. }) => Evaluator::Blend { packed, goal },
            None => Evaluator::Network(Frame::CLASSIC, packed),
        }
    }

    /// Turns the values of a tall board, which was laid on its side to be packed, back to its own directions.
    pub fn upright<T: Copy>(self, board: &Board, values: [T; 4]) -> [T; 4] {
        let [up, down, left, right] = values;
        let was_laid_flat = board.size().rows() > board.size().cols() && !matches!(self, Evaluator::General);
        if was_laid_flat { [left, right, up, down] } else { values }
    }

    /// Values are points only where the evaluator sees the tiles as they are, and their merges too.
    pub fn units(self, board: &Board) -> Units {
        let top = match self {
            Evaluator::Solver(..) => SOLVED_TOP,
            Evaluator::Network(Frame::CLASSIC, _) => TOP - 1,
            Evaluator::Network(frame, _) | Evaluator::Horizon(frame, _) => {
                SIZES.into_iter().find(|size| size.0 == frame).map_or(0, |size| size.1)
            }
            Evaluator::Stretch(_) | Evaluator::Blend { .. } | Evaluator::General => return Units::Ranking,
        };
        if board.top_exponent() <= top { Units::Points } else { Units::Ranking }
    }
}
