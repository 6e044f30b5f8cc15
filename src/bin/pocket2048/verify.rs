//! `pocket2048 verify`.

use crate::files;
use anyhow::{Result, ensure};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// Game codes, 2048verse replays or board codes; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print a line of JSON for each game
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options, out: &mut impl Write) -> Result<()> {
    let mut failures = 0;
    for path in &options.files {
        let game = match files::read_game(path) {
            Ok(game) => game,
            Err(error) if options.files.len() == 1 => return Err(error),
            Err(error) => {
                crate::report(&error);
                failures += 1;
                continue;
            }
        };
        let (size, moves, score, board) = (game.size(), game.moves(), game.score(), game.board());
        let (won, over) = (board.is_won(), board.is_over());
        if options.json {
            let (rows, cols, board) = (size.rows(), size.cols(), board.code());
            let result = serde_json::json!({"rows": rows, "cols": cols, "moves": moves, "score": score, "board": board, "won": won, "over": over});
            writeln!(out, "{result}")?;
        } else {
            let state = format!("{}{}", if won { "won, " } else { "" }, if over { "over" } else { "not over" });
            writeln!(
                out,
                "{}: {size}, {moves} moves, score {score}, top tile {}, {state}",
                files::name(path),
                board.top_tile()
            )?;
        }
    }
    ensure!(failures == 0, "{failures} of {} files could not be verified", options.files.len());
    Ok(())
}
