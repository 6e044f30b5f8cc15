//! Helpers that the library's tests share.
#![allow(dead_code)] // Each test file uses some of them.

use pocket2048::{Board, Direction, Game, Position, Seed, Size};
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
