//! Helpers that the library's tests share.
#![allow(dead_code)] // Each test file uses some of them.

#[cfg(feature = "cli")]
pub mod command;

use pocket2048::{Board, Direction, Format, Game, Position, Seed, Size, Turn};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::path::{Path, PathBuf};

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(2048), failure_persistence: None, ..ProptestConfig::default() }
}

/// A file of the reference data beside the repository, which must be there.
///
/// A test that calls this is named `reference_...` and marked `#[ignore = "needs ../shared"]`. So it is counted as
/// ignored, never as passed, until `cargo xtask test` finds the data and runs it.
pub fn shared(name: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data").join(name);
    assert!(path.exists(), "the reference data has no {name}");
    path
}

pub fn all_sizes() -> impl Iterator<Item = Size> {
    (2..=8).flat_map(|rows| (2..=8).map(move |cols| Size::new(rows, cols).unwrap()))
}

pub fn board(code: &str) -> Board {
    *Game::import(code).unwrap().board()
}

pub fn set_up(code: &str) -> Game {
    Game::from_position(Position { board: board(code), score: 0 }, Seed(1)).unwrap()
}

/// Random moves with random times, until the game ends or has that many.
pub fn play_randomly(game: &mut Game, moves: usize, seed: u64) {
    let mut rng = fastrand::Rng::with_seed(seed);
    while game.moves() < moves && !game.board().is_over() {
        let _ = game.play_timed(Direction::ALL[rng.usize(..4)], rng.bool().then(|| rng.u32(..256)));
    }
}

pub fn random_game(size: Size, moves: usize, seed: u64) -> Game {
    let mut game = Game::new(size, Seed(seed));
    play_randomly(&mut game, moves, seed);
    game
}

pub fn any_size() -> impl Strategy<Value = Size> {
    (2..=8usize, 2..=8usize).prop_map(|(rows, cols)| Size::new(rows, cols).unwrap())
}

/// Few kinds of tile, so that merges are common, at any height up to 131072.
pub fn any_board() -> impl Strategy<Value = Board> {
    (any_size(), 0..14u8).prop_flat_map(|(size, height)| {
        prop::collection::vec(0..5u8, size.area()).prop_map(move |cells| {
            let exponents: Vec<u8> = cells.iter().map(|&cell| if cell == 0 { 0 } else { cell + height }).collect();
            Board::from_exponents(size, &exponents).unwrap()
        })
    })
}

/// All that every format of a whole game keeps.
pub fn course(game: &Game) -> (Position, Position, Vec<Turn>) {
    (game.start(), game.position(), game.turns().iter().map(|turn| Turn { millis: None, ..*turn }).collect())
}

pub fn exported(game: &Game, format: Format) -> String {
    game.export(format).unwrap()
}

/// Writes the legacy format, which the library only reads.
pub fn legacy(game: &Game) -> String {
    let alphabet: Vec<char> = (' '..='~').chain("ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒá".chars()).collect();
    let record = |row: u8, col: u8, is_four: bool, direction: u8| {
        alphabet[usize::from(row | col << 2 | u8::from(is_four) << 4 | direction << 5)]
    };
    let start = game.start().board;
    let tiles = game
        .size()
        .cells()
        .filter(|&cell| start.value(cell) != 0)
        .map(|cell| record(cell.row, cell.col, start.value(cell) == 4, 0));
    let turns = game.turns().iter().map(|Turn { direction, spawn, .. }| {
        record(spawn.cell.row, spawn.cell.col, spawn.is_four, [0, 2, 3, 1][*direction as usize])
    });
    "replay_".chars().chain(tiles).chain(turns).collect()
}

pub fn wrapped(text: &str, width: usize, line_end: &str) -> String {
    text.chars().collect::<Vec<_>>().chunks(width).map(String::from_iter).collect::<Vec<_>>().join(line_end)
}
