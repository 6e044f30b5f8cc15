//! `pocket2048 convert`.

use crate::{files, terminal};
use anyhow::Result;
use pocket2048::Format;
use std::io::Write;
use std::path::PathBuf;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    /// The game code: every move and the seed
    Code,
    /// A 2048verse replay: every move, tile and time
    Verse,
    /// The board code of the last position
    Board,
}

#[derive(clap::Args)]
pub struct Options {
    /// A file that holds a game code, a 2048verse replay or a board; - is standard input
    file: PathBuf,
    /// The format to write
    #[arg(long, value_name = "FORMAT")]
    to: Target,
    /// Write a file instead of printing. A replay file is Latin-1, as 2048verse expects
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write the file in UTF-8, which 2048EndgameTablebase reads without garbling it
    #[arg(long)]
    utf8: bool,
}

pub fn run(options: &Options, out: &mut impl Write) -> Result<()> {
    let game = files::read_game(&options.file)?;
    terminal::announce(&game);
    let format = match options.to {
        Target::Code => Format::Code,
        Target::Verse => Format::Verse,
        Target::Board => Format::Board,
    };
    match &options.output {
        Some(path) if options.utf8 => files::write(path, game.export(format)?.as_bytes(), out),
        Some(path) => files::write(path, &game.export_bytes(format)?, out),
        None => Ok(writeln!(out, "{}", game.export(format)?)?),
    }
}
