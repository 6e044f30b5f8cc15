//! `pocket2048 hint`.

use crate::{Level, batch, files, terminal, weights};
use anyhow::Result;
use pocket2048::{Direction, Engine};
use std::io::Write;
use std::path::PathBuf;

/// `analyse` takes the same.
#[derive(clap::Args)]
pub struct Options {
    /// A board code such as 0000000000021002, rows of tiles, a game code, or a file with one; - is standard input
    pub board: PathBuf,
    /// How hard the engine thinks
    #[arg(long, default_value = "normal")]
    pub level: Level,
    /// BOARD is a file, or -, with a board or game on each line. Answer each with a line, at once
    #[arg(long)]
    pub lines: bool,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub weights: weights::Options,
}

pub fn run(options: &Options, out: &mut impl Write) -> Result<()> {
    let (mut engine, level) = (Engine::with_weights(options.weights.read()?), options.level.into());
    if options.lines {
        return batch::answer_lines(std::slice::from_ref(&options.board), options.json, out, |_, game| {
            let hint = engine.hint(game.board(), level);
            if options.json { hint.to_json() } else { hint.direction.map_or("none", Direction::name).into() }
        });
    }
    let game = files::read_board(&options.board)?;
    terminal::announce(&game);
    let hint = engine.hint(game.board(), level);
    if options.json {
        return Ok(writeln!(out, "{}", hint.to_json())?);
    }
    writeln!(out, "{}\n", game.board())?;
    let Some(best) = hint.direction else { return Ok(writeln!(out, "No move is possible.")?) };
    for direction in Direction::ALL {
        let value = hint.value(direction).map_or("blocked".into(), |value| value.to_string());
        writeln!(out, "{:<5} {value:>8}{}", direction.name(), if direction == best { "  best" } else { "" })?;
    }
    Ok(())
}
