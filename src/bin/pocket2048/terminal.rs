//! Text that is shown to a person.

use pocket2048::Game;
use std::io::{self, IsTerminal, Write};

/// The text with its control characters spelled out, so that a file's name or a bot's answer cannot steer the terminal.
pub fn printable(text: &str) -> String {
    let is_steering = |character: char| {
        character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let spell = |character: char| {
        if is_steering(character) { character.escape_default().to_string() } else { character.into() }
    };
    text.chars().map(spell).collect()
}

pub fn report(error: &anyhow::Error) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "pocket2048: {error:#}");
}

/// As in "1 move" and "2 moves".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// As in "4x4, 3 moves, score 8, top tile 4, not over".
pub fn describe(game: &Game) -> String {
    let (size, moves, score, board) = (game.size(), count(game.moves(), "move"), game.score(), game.board());
    let won = if board.is_won() { "won, " } else { "" };
    let over = if board.is_over() { "over" } else { "not over" };
    format!("{size}, {moves}, score {score}, top tile {}, {won}{over}", board.top_tile())
}

/// Says what came in, where the result does not, because a replay that was cut between two moves looks whole. Like
/// progress, it is shown only to a person.
pub fn announce(game: &Game) {
    if io::stderr().is_terminal() {
        let _ = writeln!(io::stderr(), "Read {}.", describe(game));
    }
}
