//! `pocket2048 hint`.

use crate::{Level, files};
use anyhow::Result;
use pocket2048::{Direction, Engine, Game};
use std::io::Write;
use std::path::Path;

#[derive(clap::Args)]
pub struct Options {
    /// A board code such as 0000000000021002, or a game code; - reads a game from standard input
    board: String,
    #[arg(long, default_value = "normal")]
    level: Level,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options, out: &mut impl Write) -> Result<()> {
    let path = Path::new(&options.board);
    let game = if files::is_standard_stream(path) { files::read_game(path)? } else { Game::import(&options.board)? };
    let hint = Engine::new().hint(game.board(), options.level.into());
    if options.json {
        return Ok(writeln!(out, "{}", hint.to_json())?);
    }
    writeln!(out, "{}\n", game.board())?;
    let Some(best) = hint.direction else { return Ok(writeln!(out, "No move is possible.")?) };
    for (direction, value) in Direction::ALL.into_iter().zip(hint.values) {
        let value = value.map_or("blocked".into(), |value| value.to_string());
        writeln!(out, "{:<5} {value:>8}{}", direction.name(), if direction == best { "  best" } else { "" })?;
    }
    Ok(())
}
