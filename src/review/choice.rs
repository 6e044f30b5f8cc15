//! Plain facts that set a move apart from a better one. Each is computed from the board.

use super::odds::percent;
use super::{Grade, Odds, Reason, shape};
use crate::engine::Exact;
use crate::rules::{Board, Direction};

const MOST_TILES_AHEAD: u8 = 5;
/// The percentage points by which a chance has to differ to be worth a sentence.
const NOTABLE_DANGER: u8 = 5;
const NOTABLE_EVICTION: u8 = 10;
const NOTABLE_ENDGAME: u8 = 2;
const NOTABLE_TILE: u64 = 16;
const BIG_TILE: u64 = 64;
/// Room is compared only where it is short and the board is not large, which also bounds the cost.
const CRAMPED_CELLS: usize = 5;
const CRAMPED_AREA: usize = 25;
const ROOM_MOVES: u8 = 3;
const NOTABLE_ROOM_TENTHS: u8 = 5;

/// Two legal moves on one board. Each method gives its fact if that holds against the move played.
pub(super) struct Choice<'a> {
    board: &'a Board,
    played: Direction,
    better: Direction,
    after: Board,
    instead: Board,
    odds: Odds,
}

impl Choice<'_> {
    pub fn new(board: &Board, played: Direction, better: Direction, odds: Odds) -> Option<Choice<'_>> {
        let (after, instead) = (board.slide(played)?.board, board.slide(better)?.board);
        Some(Choice { board, played, better, after, instead, odds })
    }

    /// The same two moves the other way round.
    pub fn reversed(&self) -> Self {
        Choice { played: self.better, better: self.played, after: self.instead, instead: self.after, ..*self }
    }

    /// The most telling fact that is large enough for a move of this grade. The first in the list wins.
    pub fn reason(&self, grade: Grade) -> Option<Reason> {
        let danger = self.danger();
        let grave_danger = danger.filter(|danger| danger.is_grave_danger());
        let facts: [&dyn Fn() -> Option<Reason>; 12] = [
            &|| grave_danger,
            &|| self.left_corner(),
            &|| danger,
            &|| self.exposed_corner(),
            &|| self.trapped(),
            &|| self.missed_merge(),
            &|| self.open_row(),
            &|| self.out_of_order(),
            &|| self.missed_corner(),
            &|| self.moved_big_tile(),
            &|| self.cramped(ROOM_MOVES),
            &|| self.missed_pair(),
        ];
        facts.into_iter().filter_map(|fact| fact()).find(|&fact| self.explains(fact, grade))
    }

    pub fn explains(&self, fact: Reason, grade: Grade) -> bool {
        fact.explains_up_to(self.board.top_tile()) >= grade
    }

    /// The look ahead with the widest gap; a longer one has to widen it notably.
    pub fn danger(&self) -> Option<Reason> {
        let risk = |board: &Board, tiles: u8| percent(self.odds.chance_of_loss(board, tiles.into()));
        let in_the_end = risk(&self.after, MOST_TILES_AHEAD);
        // If the better move only puts off a greater danger, the fact would mislead.
        if in_the_end < NOTABLE_DANGER || risk(&self.instead, MOST_TILES_AHEAD) >= in_the_end + NOTABLE_DANGER {
            return None;
        }
        let (mut telling, mut gap_to_beat) = (None, NOTABLE_DANGER);
        for tiles in 1..=MOST_TILES_AHEAD {
            let (played, better) = (risk(&self.after, tiles), risk(&self.instead, tiles));
            if played >= better + gap_to_beat {
                telling = Some(Reason::Danger { tiles, played, better });
                gap_to_beat = played - better + NOTABLE_DANGER;
            }
        }
        telling
    }

    /// Whether the danger comes with the very next tile.
    pub fn is_in_sudden_danger(&self) -> bool {
        let [played, better] = [&self.after, &self.instead].map(|board| percent(self.odds.chance_of_loss(board, 1)));
        played >= better + NOTABLE_DANGER && self.danger().is_some()
    }

    /// Whether the largest tile is in a corner now, after the move played and after the better one.
    fn corners(&self) -> [bool; 3] {
        [self.board, &self.after, &self.instead].map(|board| shape::is_cornered(board, self.board.top_tile()))
    }

    /// Whether the largest tile is out of the corners after the move played.
    pub fn ends_cornerless(&self) -> bool {
        !shape::is_cornered(&self.after, self.after.top_tile())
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
        let [played, better] =
            [&self.after, &self.instead].map(|board| percent(self.odds.chance_of_eviction(board, tile)));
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

    pub fn missed_pair(&self) -> Option<Reason> {
        let pair = shape::largest_pair(&self.instead);
        let holds = 2 * pair >= NOTABLE_TILE
            && pair > shape::largest_pair(&self.after)
            && pair >= shape::largest_merge(self.board, self.played);
        holds.then_some(Reason::MissedPair(pair))
    }

    /// The largest tile on an edge that one move leaves in place and the other does not.
    fn moved_big_tile(&self) -> Option<Reason> {
        let top = self.board.top_tile();
        for tile in shape::descending_tiles(self.board).into_iter().take_while(|&tile| tile >= BIG_TILE.max(top / 8)) {
            for cell in shape::cells_with(self.board, tile) {
                match [&self.after, &self.instead].map(|board| board.value(cell) >= tile) {
                    [true, true] => {}
                    [false, true] if shape::is_on_edge(self.board, cell) => return Some(Reason::MovedBigTile(tile)),
                    _ => return None,
                }
            }
        }
        None
    }

    /// With the roomiest play for this many more moves.
    pub fn cramped(&self, moves: u8) -> Option<Reason> {
        let boards = [&self.after, &self.instead];
        let is_roomy = boards.iter().any(|board| board.empty_cells().count() > CRAMPED_CELLS);
        if is_roomy || self.board.size().area() > CRAMPED_AREA {
            return None;
        }
        let [played, better] = boards.map(|board| (self.odds.room_after(board, moves.into()) * 10.0 + 0.5) as u8);
        (better.saturating_sub(played) >= NOTABLE_ROOM_TENTHS).then_some(Reason::Cramped { moves, played, better })
    }
}

/// What a solved endgame's chances say against the move played.
pub(super) fn in_endgame(exact: &Exact, played: Direction, better: Direction) -> Option<Reason> {
    let (target, better) = (exact.target, percent(exact.chances[better as usize]?));
    match exact.chances[played as usize].map(percent) {
        Some(played) => (played + NOTABLE_ENDGAME <= better).then_some(Reason::Endgame { target, played, better }),
        None => (better >= 50).then_some(Reason::ShiftedLargeTile { target, better }),
    }
}
