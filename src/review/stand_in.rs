//! The players that go on with a game in the reviewed player's place.

use super::Odds;
use crate::engine::packed::{Moves, Packed};
use crate::engine::{Engine, flaws};
use crate::rules::{Board, Cell, Direction, Game, Seed, Size, Spawn, Turn};
use std::sync::LazyLock;

/// To the tidy player, a lost game is as bad as this many flaws.
const LOST: i32 = 1_000_000;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum StandIn {
    /// It keeps its rows in order and knows no more, so like a person it cannot repair what the engine can.
    Tidy,
    /// The engine at a glance.
    Engine,
}

impl StandIn {
    /// The tidy player makes 2048 about every other game, so it stands in for those who got no further.
    pub fn for_game(game: &Game) -> StandIn {
        let is_casual = game.size() == Size::CLASSIC && game.board().top_tile() <= Size::CLASSIC.goal();
        if is_casual { StandIn::Tidy } else { StandIn::Engine }
    }

    /// The numbers of moves after which its games are counted. The engine repairs a board soon or never.
    pub fn horizons(self) -> &'static [u16] {
        match self {
            StandIn::Tidy => &[10, 30, 100, 250],
            StandIn::Engine => &[10, 30, 60],
        }
    }

    /// About how long one of its moves takes, against one of the tidy player's.
    pub fn work_a_move(self, size: Size) -> usize {
        match self {
            StandIn::Tidy => 1,
            StandIn::Engine => size.area() / 2,
        }
    }

    /// The turns of one game that opens with this move, until it is lost.
    pub fn play<'a>(self, engine: &'a mut Engine, start: Start, seed: Seed) -> Box<dyn Iterator<Item = Turn> + 'a> {
        match self {
            StandIn::Tidy => Box::new(tidy_game(start, seed)),
            StandIn::Engine => Box::new(engine_game(engine, start, seed)),
        }
    }
}

/// Where a stand-in takes over.
#[derive(Clone, Copy)]
pub(super) struct Start {
    pub board: Board,
    pub first: Direction,
    pub odds: Odds,
}

fn engine_game(engine: &mut Engine, Start { mut board, first, odds }: Start, seed: Seed) -> impl Iterator<Item = Turn> {
    (0..).map_while(move |number| {
        // Without a look ahead on a crowded board, it would lose games that nobody loses.
        let tiles_ahead = u32::from(board.empty_cells().count() <= 1);
        let direction = if number == 0 { first } else { engine.glance(&board, tiles_ahead)? };
        let after = board.slide(direction)?.board;
        let (nth, is_four) = odds.deal(seed.draw(number), after.empty_cells().count());
        let spawn = Spawn { cell: after.empty_cells().nth(nth)?, is_four };
        board = after.with_spawn(spawn)?;
        Some(Turn { direction, spawn, millis: None })
    })
}

/// It plays on packed boards, because a review needs a million of its moves.
fn tidy_game(Start { board, first, odds }: Start, seed: Seed) -> impl Iterator<Item = Turn> {
    let (mut board, tidy) = (Packed::new(&board), &*TIDY);
    (0..).map_while(move |number| {
        let tiles_ahead = match board.empty_cells().count_ones() {
            0 => 2,
            1..=2 => 1,
            _ => 0,
        };
        let direction = if number == 0 { first } else { tidy.best(board, tiles_ahead)?.0 };
        let (after, _) = tidy.moves.all(board)[direction as usize];
        let (nth, is_four) = odds.deal(seed.draw(number), after.empty_cells().count_ones() as usize);
        let place = empty_places(after).nth(nth)?;
        board = with_tile(after, place, is_four);
        let cell = Cell { row: place as u8 / 4, col: place as u8 % 4 };
        Some(Turn { direction, spawn: Spawn { cell, is_four }, millis: None })
    })
}

struct Tidy {
    moves: &'static Moves,
    /// The flaws of every packed row.
    flaws: Vec<i32>,
}

static TIDY: LazyLock<Tidy> = LazyLock::new(|| {
    let flaws = (0..1 << 16).map(|row| flaws(&Packed(row).exponents()[..4]) as i32);
    Tidy { moves: Moves::shared(), flaws: flaws.collect() }
});

impl Tidy {
    /// The move that leads to the fewest flaws, and those.
    fn best(&self, board: Packed, tiles_ahead: u32) -> Option<(Direction, i32)> {
        let mut best: Option<(Direction, i32)> = None;
        for (direction, (after, _)) in Direction::ALL.into_iter().zip(self.moves.all(board)) {
            if after == board {
                continue;
            }
            let flaws = if tiles_ahead == 0 { self.flaws_of(after) } else { self.mean_flaws(after, tiles_ahead) };
            if best.is_none_or(|(_, fewest)| flaws < fewest) {
                best = Some((direction, flaws));
            }
        }
        best
    }

    /// Like most people, it plans for 2s.
    fn mean_flaws(&self, after: Packed, tiles_ahead: u32) -> i32 {
        let mut sum = 0;
        for place in empty_places(after) {
            sum += self.best(with_tile(after, place, false), tiles_ahead - 1).map_or(LOST, |(_, flaws)| flaws);
        }
        sum / after.empty_cells().count_ones() as i32
    }

    fn flaws_of(&self, board: Packed) -> i32 {
        let (rows, columns) = (board.0, board.transposed().0);
        let mut sum = 0;
        for shift in [0, 16, 32, 48] {
            sum += self.flaws[usize::from((rows >> shift) as u16)] + self.flaws[usize::from((columns >> shift) as u16)];
        }
        sum
    }
}

/// Counted row by row.
fn empty_places(board: Packed) -> impl Iterator<Item = u32> {
    let mut empty = board.empty_cells();
    std::iter::from_fn(move || {
        let place = (empty != 0).then(|| empty.trailing_zeros() / 4)?;
        empty &= empty - 1;
        Some(place)
    })
}

fn with_tile(board: Packed, place: u32, is_four: bool) -> Packed {
    Packed(board.0 | (1 + u64::from(is_four)) << (4 * place))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tidy_player_is_fair_and_fallible() {
        let board = Board::from_values(&[[0, 0, 0, 2], [0; 4], [0; 4], [0; 4]]).unwrap();
        let start = Start { board, first: Direction::Left, odds: Odds::USUAL };
        // A 2048 takes about 950 moves.
        let wins = (0..100).filter(|&game| tidy_game(start, Seed(game)).nth(1000).is_some()).count();
        assert!((35..=65).contains(&wins), "{wins}");
    }
}
