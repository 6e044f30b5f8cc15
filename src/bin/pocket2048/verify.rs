//! `pocket2048 verify`.

use crate::{batch, files, terminal};
use anyhow::Result;
use pocket2048::Game;
use serde_json::json;
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Options {
    /// Files that each hold a game code, a 2048verse replay or a board; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Read a game from each line, and answer each with a line
    #[arg(long)]
    lines: bool,
    /// Print a line of JSON for each game
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options, out: &mut impl Write) -> Result<()> {
    let answer = if options.json { as_json } else { as_text };
    if options.lines {
        batch::answer_lines(&options.files, options.json, out, answer)
    } else {
        batch::answer_files(&options.files, out, |path, game, out| Ok(writeln!(out, "{}", answer(path, game))?))
    }
}

fn as_text(path: &Path, game: &Game) -> String {
    format!("{}: {}", files::name(path), terminal::describe(game))
}

fn as_json(path: &Path, game: &Game) -> String {
    let result = json!({
        "rows": game.size().rows(),
        "cols": game.size().cols(),
        "moves": game.moves(),
        "score": game.score(),
        "board": game.board().code(),
        "won": game.board().is_won(),
        "over": game.board().is_over(),
    });
    batch::with_file(&result.to_string(), path)
}
