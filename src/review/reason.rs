//! The reasons that the coach gives, and how much each can account for.

use super::choice::Choice;
use super::{Grade, Odds, shape};
use crate::rules::{Board, Cell, Direction};

/// Percentage points of added danger that outweigh any other fact.
const GRAVE_DANGER: u8 = 15;

/// Why a move was worse than another. Each variant gives its fact, in which PLAYED and BETTER are the two moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "internal", derive(serde::Serialize, serde::Deserialize))]
// The page and the command match on every variant, so a new one does not compile until it has words.
#[cfg_attr(not(feature = "internal"), non_exhaustive)]
pub enum Reason {
    /// "After PLAYED, even the safest play loses within {tiles} tiles {played}% of the time; after BETTER, {better}%."
    /// With one tile: "After PLAYED, the next tile ends the game {played}% of the time; after BETTER, {better}%."
    Danger {
        /// Within this many new tiles.
        tiles: u8,
        /// The percentage after the move played.
        played: u8,
        /// The percentage after the better move.
        better: u8,
    },
    /// "PLAYED pulls the {0} out of its corner; BETTER keeps it in one."
    LeftCorner(u64),
    /// "PLAYED buries a {0} among much larger tiles; BETTER does not." Its every neighbour is at least four times as
    /// large, and no such tile was buried before.
    Trapped(u64),
    /// "BETTER makes a {0}; PLAYED makes nothing as large."
    MissedMerge(u64),
    /// "After PLAYED, the next tile forces the {tile} out of its corner {played}% of the time; after BETTER, {better}%."
    ExposedCorner {
        /// The largest tile.
        tile: u64,
        /// The percentage after the move played.
        played: u8,
        /// The percentage after the better move.
        better: u8,
    },
    /// "After PLAYED, the row of the {tile} can slide; after BETTER it is full and locked."
    OpenRow {
        /// The largest tile, which is on an edge after both moves.
        tile: u64,
        /// Say "column" for "row".
        column: bool,
    },
    /// "BETTER puts the {0} in a corner; PLAYED does not."
    MissedCorner(u64),
    /// "After BETTER the {smaller} is next to the {larger}; after PLAYED they are apart."
    OutOfOrder {
        /// One of the largest tiles.
        larger: u64,
        /// The next largest.
        smaller: u64,
    },
    /// "BETTER brings two {0}s side by side, ready to merge; PLAYED leaves no pair as large."
    MissedPair(u64),
    /// "With the roomiest play, {moves} moves after PLAYED an average of {played} cells are free; after BETTER, {better}."
    Cramped {
        /// This many more moves.
        moves: u8,
        /// Tenths of a cell after the move played.
        played: u8,
        /// Tenths of a cell after the better move.
        better: u8,
    },
    /// "Without moving the large tiles, PLAYED makes the {target} {played}% of the time; BETTER, {better}%."
    Endgame {
        /// The tile to make.
        target: u64,
        /// The percentage after the move played.
        played: u8,
        /// The percentage after the better move.
        better: u8,
    },
    /// "PLAYED shifts a large tile; BETTER keeps them still and makes the {target} {better}% of the time."
    ShiftedLargeTile {
        /// The tile to make.
        target: u64,
        /// The percentage after the better move.
        better: u8,
    },
    /// "PLAYED drags the {0} out of its place on the edge; BETTER leaves it there." No larger tile moves.
    MovedBigTile(u64),
    /// "Played out, {played}% of the games after PLAYED are lost within {moves} moves; after BETTER, {better}%." Only
    /// a key moment has it, where no fact about the board fits.
    PlayedOut {
        /// Within this many moves.
        moves: u16,
        /// The percentage after the move played.
        played: u8,
        /// The percentage after the better move.
        better: u8,
    },
}

impl Reason {
    /// The most telling fact about two legal moves, if any holds. [`Verdict::reason`](crate::Verdict::reason) also
    /// knows solved endgames, and passes over facts that are too small for the move's grade.
    pub fn find(board: &Board, played: Direction, better: Direction) -> Option<Reason> {
        Choice::new(board, played, better, Odds::USUAL)?.reason(Grade::Good)
    }

    /// The worst grade that the fact can account for: a missed 16 does not explain a blunder beside a 2048.
    pub(super) fn explains_up_to(self, top_tile: u64) -> Grade {
        let by_size = |size: u64, for_mistake: u64, for_blunder: u64| match size {
            _ if size >= for_blunder => Grade::Blunder,
            _ if size >= for_mistake => Grade::Mistake,
            _ => Grade::Inaccuracy,
        };
        let by_tile = |tile: u64| by_size(tile, top_tile / 16, top_tile / 4);
        match self {
            Reason::Danger { played, better, .. } => by_size((played - better).into(), 5, GRAVE_DANGER.into()),
            Reason::ExposedCorner { played, better, .. } => by_size((played - better).into(), 10, 30),
            Reason::Cramped { played, better, .. } => by_size((better - played).into(), 5, 10),
            Reason::MissedMerge(tile) | Reason::MissedPair(tile) | Reason::MovedBigTile(tile) => by_tile(tile),
            Reason::OutOfOrder { larger, .. } => by_tile(larger),
            Reason::Trapped(_) | Reason::OpenRow { .. } => Grade::Mistake,
            Reason::LeftCorner(_)
            | Reason::MissedCorner(_)
            | Reason::Endgame { .. }
            | Reason::ShiftedLargeTile { .. }
            | Reason::PlayedOut { .. } => Grade::Blunder,
        }
    }

    pub(super) fn is_grave_danger(self) -> bool {
        matches!(self, Reason::Danger { played, better, .. } if played - better >= GRAVE_DANGER)
    }

    /// The tiles that the fact speaks of, on the board before the move or after either one. Chances and room have none.
    pub fn cells(&self, board: &Board) -> Vec<Cell> {
        let holding = |tile: u64| shape::cells_with(board, tile);
        match *self {
            Reason::LeftCorner(tile)
            | Reason::MissedCorner(tile)
            | Reason::ExposedCorner { tile, .. }
            | Reason::MovedBigTile(tile) => holding(tile).collect(),
            Reason::MissedPair(tile) if shape::are_neighbours(board, tile, tile) => {
                shape::cells_beside(board, tile, tile).collect()
            }
            Reason::MissedPair(tile) => holding(tile).collect(),
            Reason::MissedMerge(tile) if holding(tile / 2).count() >= 2 => holding(tile / 2).collect(),
            Reason::MissedMerge(tile) => holding(tile).collect(),
            Reason::OutOfOrder { larger, smaller } if shape::are_neighbours(board, larger, smaller) => {
                shape::cells_beside(board, larger, smaller).chain(shape::cells_beside(board, smaller, larger)).collect()
            }
            Reason::OutOfOrder { larger, smaller } => holding(larger).chain(holding(smaller)).collect(),
            Reason::Trapped(tile) => holding(tile).filter(|&cell| shape::is_buried(board, cell)).collect(),
            Reason::OpenRow { .. } => shape::big_row(board).map_or(Vec::new(), |row| row.cells),
            Reason::Danger { .. }
            | Reason::Cramped { .. }
            | Reason::Endgame { .. }
            | Reason::ShiftedLargeTile { .. }
            | Reason::PlayedOut { .. } => Vec::new(),
        }
    }

    /// The variant's name, as in `"left-corner"`.
    pub fn kind(&self) -> &'static str {
        self.parts().0
    }

    /// The name, and each number with its own.
    pub(super) fn parts(&self) -> (&'static str, Vec<(&'static str, u64)>) {
        let odds = |name, number, played: u8, better: u8| {
            vec![(name, number), ("played", played.into()), ("better", better.into())]
        };
        match *self {
            Reason::Danger { tiles, played, better } => ("danger", odds("tiles", tiles.into(), played, better)),
            Reason::LeftCorner(tile) => ("left-corner", vec![("tile", tile)]),
            Reason::Trapped(tile) => ("trapped", vec![("tile", tile)]),
            Reason::MissedMerge(tile) => ("missed-merge", vec![("tile", tile)]),
            Reason::ExposedCorner { tile, played, better } => ("exposed-corner", odds("tile", tile, played, better)),
            Reason::OpenRow { tile, .. } => ("open-row", vec![("tile", tile)]),
            Reason::MissedCorner(tile) => ("missed-corner", vec![("tile", tile)]),
            Reason::OutOfOrder { larger, smaller } => ("out-of-order", vec![("larger", larger), ("smaller", smaller)]),
            Reason::MissedPair(tile) => ("missed-pair", vec![("tile", tile)]),
            Reason::MovedBigTile(tile) => ("moved-big-tile", vec![("tile", tile)]),
            Reason::PlayedOut { moves, played, better } => ("played-out", odds("moves", moves.into(), played, better)),
            Reason::Cramped { moves, played, better } => ("cramped", odds("moves", moves.into(), played, better)),
            Reason::Endgame { target, played, better } => ("endgame", odds("target", target, played, better)),
            Reason::ShiftedLargeTile { target, better } => {
                ("shifted-large-tile", vec![("target", target), ("better", better.into())])
            }
        }
    }
}
