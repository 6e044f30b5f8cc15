//! The log of a real game, in one of its layouts and with damage. Random bytes alone seldom make boards that follow.

#![no_main]

use pocket2048::{Board, Direction, Game, Seed, Size};

libfuzzer_sys::fuzz_target!(|input: (u8, u8, [u8; 6], Vec<(u16, u8)>)| {
    let (layout, side, moves, damage) = input;
    let side = usize::from(side % 3) + 3;
    let mut game = Game::new(Size::new(side, side).unwrap(), Seed(layout.into()));
    let mut log = written(game.board(), layout);
    for choice in moves {
        game.play(Direction::ALL[usize::from(choice % 4)]);
        log += &written(game.board(), layout);
    }
    let mut bytes = log.into_bytes();
    for &(place, byte) in &damage {
        let place = usize::from(place) % bytes.len();
        bytes[place] = byte;
    }
    match Game::import_bytes(&bytes) {
        Ok(read) if damage.is_empty() => assert_eq!((read.board(), read.moves()), (game.board(), game.moves())),
        Ok(_) => {}
        Err(error) => assert!(!damage.is_empty() && !error.to_string().contains(char::is_control)),
    }
});

fn written(board: &Board, layout: u8) -> String {
    let flat = format!("{:?}", board.values().concat()).replace(['[', ']', ' '], "");
    match layout % 5 {
        0 => format!("{flat}\n"),
        1 => format!("7,{flat},left\n"),
        2 => format!("{board}\nYour move\n"),
        3 => format!("{{\"state\": {:?}, \"at\": [1, 2]}}\n", board.values()),
        _ => format!("{}\n", board.code()),
    }
}
