//! Any bytes as a game. Whatever is accepted must survive every format, and a refusal must be safe to print.

#![no_main]

use pocket2048::{Format, Game};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match Game::import_bytes(bytes) {
        Ok(game) => check_round_trips(&game),
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});

fn check_round_trips(game: &Game) {
    for format in [Format::Code, Format::Verse] {
        let Ok(file) = game.export_bytes(format) else { continue };
        let again = Game::import_bytes(&file).expect("what is written can be read");
        assert_eq!((again.start(), again.moves(), again.position()), (game.start(), game.moves(), game.position()));
    }
    let rows = Game::import(&game.board().to_string());
    // Play can take the tiles past what a game may start with.
    if game.board().values().concat().iter().sum::<u64>() <= Game::MAX_START_SUM {
        assert_eq!(rows.expect("a printed board can be read").board(), game.board());
    }
}
