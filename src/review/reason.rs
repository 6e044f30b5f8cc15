//! Plain facts that set a move apart from a better one. Each is computed from the board.

use super::odds::{chance_of_eviction, chance_of_loss, percent, room_after};
use super::shape;
use crate::engine::Exact;
use crate::rules::{Board, Direction};

const MOST_TILES_AHEAD: u8 = 5;
/// Percentage points of added danger. From the first it is worth a sentence, and from the second it is told first.
const NOTABLE_DANGER: u8 = 5;
const GRAVE_DANGER: u8 = 20;
const NOTABLE_EVICTION: u8 = 10;
const NOTABLE_ENDGAME: u8 = 2;
const NOTABLE_TILE: u64 = 16;
/// Room is compared only where it is short and the board is not large, which also bounds the cost.
const CRAMPED_CELLS: usize = 5;
const CRAMPED_AREA: usize = 25;
const ROOM_MOVES: u8 = 3;
const NOTABLE_ROOM_TENTHS: u8 = 5;

/// Why a move was worse than another. Each variant gives its sentence, in which PLAYED and BETTER are the two moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "internal", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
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
}

impl Reason {
    /// The most telling fact about two legal moves, if any holds. [`Verdict::reason`](crate::Verdict::reason) also
    /// knows solved endgames.
    pub fn find(board: &Board, played: Direction, better: Direction) -> Option<Reason> {
        let choice = Choice::new(board, played, better)?;
        let danger = choice.danger();
        let is_grave = |reason: &Reason| matches!(*reason, Reason::Danger { played, better, .. } if played - better >= GRAVE_DANGER);
        danger
            .filter(is_grave)
            .or_else(|| choice.left_corner())
            .or(danger)
            .or_else(|| choice.exposed_corner())
            .or_else(|| choice.trapped())
            .or_else(|| choice.missed_merge())
            .or_else(|| choice.open_row())
            .or_else(|| choice.out_of_order())
            .or_else(|| choice.missed_pair())
            .or_else(|| choice.missed_corner())
            .or_else(|| choice.cramped())
    }

    pub(super) fn in_endgame(exact: &Exact, played: Direction, better: Direction) -> Option<Reason> {
        let (target, better) = (exact.target, percent(exact.chances[better as usize]?));
        match exact.chances[played as usize].map(percent) {
            Some(played) => (played + NOTABLE_ENDGAME <= better).then_some(Reason::Endgame { target, played, better }),
            None => (better >= 50).then_some(Reason::ShiftedLargeTile { target, better }),
        }
    }

    /// The variant's name, as in `"left-corner"`.
    pub fn kind(&self) -> &'static str {
        self.parts().0
    }

    fn parts(&self) -> (&'static str, Vec<(&'static str, u64)>) {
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
            Reason::Cramped { moves, played, better } => ("cramped", odds("moves", moves.into(), played, better)),
            Reason::Endgame { target, played, better } => ("endgame", odds("target", target, played, better)),
            Reason::ShiftedLargeTile { target, better } => {
                ("shifted-large-tile", vec![("target", target), ("better", better.into())])
            }
        }
    }

    pub(super) fn to_json(self) -> String {
        let (kind, numbers) = self.parts();
        let numbers = numbers.iter().map(|(name, number)| format!(r#","{name}":{number}"#));
        format!(r#"{{"kind":"{kind}"{}}}"#, numbers.collect::<Vec<_>>().concat())
    }
}

/// Two legal moves on one board. Each method gives its fact if that holds against the move played.
pub(super) struct Choice<'a> {
    board: &'a Board,
    played: Direction,
    better: Direction,
    after: Board,
    instead: Board,
}

impl Choice<'_> {
    pub fn new(board: &Board, played: Direction, better: Direction) -> Option<Choice<'_>> {
        Some(Choice { board, played, better, after: board.slide(played)?.board, instead: board.slide(better)?.board })
    }

    /// The look ahead with the widest gap; a longer one has to widen it notably.
    pub fn danger(&self) -> Option<Reason> {
        let odds = |board: &Board, tiles: u8| percent(chance_of_loss(board, tiles.into()));
        let in_the_end = odds(&self.after, MOST_TILES_AHEAD);
        // If the better move only puts off a greater danger, the fact would mislead.
        if in_the_end < NOTABLE_DANGER || odds(&self.instead, MOST_TILES_AHEAD) >= in_the_end + NOTABLE_DANGER {
            return None;
        }
        let (mut telling, mut gap_to_beat) = (None, NOTABLE_DANGER);
        for tiles in 1..=MOST_TILES_AHEAD {
            let (played, better) = (odds(&self.after, tiles), odds(&self.instead, tiles));
            if played >= better + gap_to_beat {
                telling = Some(Reason::Danger { tiles, played, better });
                gap_to_beat = played - better + NOTABLE_DANGER;
            }
        }
        telling
    }

    /// Whether the largest tile is in a corner now, after the move played and after the better one.
    fn corners(&self) -> [bool; 3] {
        [self.board, &self.after, &self.instead].map(|board| shape::is_cornered(board, self.board.top_tile()))
    }

    pub fn left_corner(&self) -> Option<Reason> {
        (self.corners() == [true, false, true]).then(|| Reason::LeftCorner(self.board.top_tile()))
    }

    pub fn missed_corner(&self) -> Option<Reason> {
        let holds = shape::has_shape(self.board) && self.corners() == [false, false, true];
        holds.then(|| Reason::MissedCorner(self.board.top_tile()))
    }

    pub fn exposed_corner(&self) -> Option<Reason> {
        let tile = self.board.top_tile();
        if !shape::has_shape(self.board) || self.corners()[1..] != [true, true] {
            return None;
        }
        let [played, better] = [&self.after, &self.instead].map(|board| percent(chance_of_eviction(board, tile)));
        (played >= better + NOTABLE_EVICTION).then_some(Reason::ExposedCorner { tile, played, better })
    }

    pub fn open_row(&self) -> Option<Reason> {
        let tile = self.after.top_tile();
        if !shape::has_shape(self.board) || tile != self.instead.top_tile() {
            return None;
        }
        let (open, locked) = (shape::big_row(&self.after)?, shape::big_row(&self.instead)?);
        let holds = !open.is_locked && locked.is_locked && open.is_column == locked.is_column;
        holds.then_some(Reason::OpenRow { tile, column: open.is_column })
    }

    pub fn trapped(&self) -> Option<Reason> {
        let elsewhere = || shape::buried_tiles(self.board).chain(shape::buried_tiles(&self.instead));
        let newly_buried = shape::buried_tiles(&self.after).filter(|&tile| elsewhere().all(|other| other != tile));
        newly_buried.min().map(Reason::Trapped)
    }

    pub fn missed_merge(&self) -> Option<Reason> {
        let missed = shape::largest_merge(self.board, self.better);
        let holds = missed >= NOTABLE_TILE && missed > shape::largest_merge(self.board, self.played);
        holds.then_some(Reason::MissedMerge(missed))
    }

    /// Among the four largest tiles, where both moves leave the same ones.
    pub fn out_of_order(&self) -> Option<Reason> {
        let (ours, theirs) = (shape::descending_tiles(&self.after), shape::descending_tiles(&self.instead));
        let shared = ours.windows(2).zip(theirs.windows(2)).take(3);
        let links = shared.take_while(|(ours, theirs)| ours == theirs && ours[1] >= NOTABLE_TILE);
        for (link, _) in links {
            match [&self.after, &self.instead].map(|board| shape::are_neighbours(board, link[0], link[1])) {
                [false, true] => return Some(Reason::OutOfOrder { larger: link[0], smaller: link[1] }),
                [true, false] => return None,
                _ => {}
            }
        }
        None
    }

    fn missed_pair(&self) -> Option<Reason> {
        let pair = shape::largest_pair(&self.instead);
        let holds = 2 * pair >= NOTABLE_TILE
            && pair > shape::largest_pair(&self.after)
            && pair >= shape::largest_merge(self.board, self.played);
        holds.then_some(Reason::MissedPair(pair))
    }

    fn cramped(&self) -> Option<Reason> {
        let boards = [&self.after, &self.instead];
        let is_roomy = boards.iter().any(|board| board.empty_cells().count() > CRAMPED_CELLS);
        if is_roomy || self.board.size().area() > CRAMPED_AREA {
            return None;
        }
        let [played, better] = boards.map(|board| (room_after(board, ROOM_MOVES.into()) * 10.0 + 0.5) as u8);
        (better.saturating_sub(played) >= NOTABLE_ROOM_TENTHS).then_some(Reason::Cramped {
            moves: ROOM_MOVES,
            played,
            better,
        })
    }
}
