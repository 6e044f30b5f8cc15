//! The one place that picks how a board is valued.

use super::advice::{Analysis, Outlook, Units};
use super::frame::Frame;
use super::packed::{Packed, TOP, WALL, laid_flat};
use super::stretch::{STRETCH_WALLS, with_one_more};
use crate::rules::Board;

/// The sizes that have a network, and the largest exponent that each one's knows.
pub const SIZES: [(Frame, u8); 4] = [
    (Frame::CLASSIC, TOP),
    (Frame { rows: 2, cols: 4 }, 9),
    (Frame { rows: 3, cols: 3 }, 10),
    (Frame { rows: 3, cols: 4 }, 12),
];
/// The exponents of the goals of [stretches](super::stretch).
pub const GOALS: [u8; 2] = [9, 10];
/// Those that also have a network for each formation.
pub const FORMATION_GOALS: [u8; 1] = [10];
/// The lowest bits of the cells of the top row.
const TOP_ROW: u64 = 0x1111;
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
    /// A stretch to the goal with this exponent, by the networks of its formations.
    Formation(u8, Packed),
    /// The same, by its network for an edge.
    Edge(u8, Packed),
    /// Any board with a side of five or more.
    General,
}

/// What a board's values count. Values of two boards compare only if this is the same.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum ValueScale {
    /// The rest of the game.
    #[default]
    Game,
    /// An edge's rating on the way to the goal with this exponent.
    Rating(u8),
    /// Millionths of the chance of this tile.
    Chance { target: u64, is_exact: bool },
}

impl ValueScale {
    pub fn of(board: &Board, analysis: &Analysis) -> ValueScale {
        match (analysis.outlook, Evaluator::of(board)) {
            (Some(Outlook { target, is_exact, .. }), _) => ValueScale::Chance { target, is_exact },
            (None, Evaluator::Edge(goal, _)) => ValueScale::Rating(goal),
            (None, _) => ValueScale::Game,
        }
    }
}

impl Evaluator {
    pub fn of(board: &Board) -> Evaluator {
        let Some(frame) = Frame::of(board.size()) else { return Evaluator::General };
        match SIZES.into_iter().find(|size| size.0 == frame) {
            Some((Frame::CLASSIC, _)) => {
                as_stretch(board).unwrap_or_else(|| Evaluator::Network(frame, Packed::new(board)))
            }
            Some((_, top)) if frame.rows == 2 => Evaluator::Horizon(frame, Packed::up_to(top, board)),
            Some((_, top)) => Evaluator::Network(frame, Packed::up_to(top, board)),
            None => Evaluator::Solver(frame, Packed::up_to(SOLVED_TOP, board)),
        }
    }

    /// The stretch's evaluator for a 4x4 board whose five largest tiles could be its walls.
    pub fn for_walls(board: &Board) -> Option<Evaluator> {
        let (walled, goal) =
            Packed::with_walls(laid_flat(board), STRETCH_WALLS).filter(|(_, goal)| GOALS.contains(goal))?;
        let is_formation = FORMATION_GOALS.contains(&goal) && !is_along_an_edge(board);
        Some(if is_formation { Evaluator::Formation(goal, walled) } else { Evaluator::Edge(goal, walled) })
    }

    /// Whether an endgame's table needs a clear lead to overrule it. The table makes its target anywhere, which is
    /// enough only where that sets off the merges to a formation's goal, and never plans the shifts that an edge lives on.
    pub fn is_trusted(self, board: &Board, target: u64) -> bool {
        match self {
            Evaluator::Formation(goal, walled) => with_one_more(target.ilog2() as u8, goal, walled).is_some(),
            _ => is_along_an_edge(board),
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
            Evaluator::Formation(..) | Evaluator::Edge(..) | Evaluator::General => return Units::Ranking,
        };
        if board.top_exponent() <= top { Units::Points } else { Units::Ranking }
    }
}

/// A stretch's networks cannot tell the walls apart, so they may leave them in any order. That is harmless only where
/// the goal sets off merges that clear the board, which is why a stretch holds every tile from its goal to 8192.
fn as_stretch(board: &Board) -> Option<Evaluator> {
    let evaluator = Evaluator::for_walls(board)?;
    let (Evaluator::Formation(goal, _) | Evaluator::Edge(goal, _)) = evaluator else { return None };
    let exponents = laid_flat(board);
    (goal..TOP).all(|exponent| exponents.contains(&exponent)).then_some(evaluator)
}

/// Whether walls fill an edge, or the four largest tiles lie across the board, as they do when pushed off one.
fn is_along_an_edge(board: &Board) -> bool {
    let cells = |count| Packed::with_walls(laid_flat(board), count).map_or(0, |(walled, _)| walled.cells_with(WALL));
    let (walls, largest) = (cells(STRETCH_WALLS), cells(4));
    Frame::CLASSIC.symmetries().any(|symmetry| {
        let [walls, largest] = [walls, largest].map(|cells| Frame::CLASSIC.turn(Packed(cells), symmetry).0);
        let columns = largest | largest >> 16 | largest >> 32 | largest >> 48;
        walls & TOP_ROW == TOP_ROW || columns & TOP_ROW == TOP_ROW
    })
}
