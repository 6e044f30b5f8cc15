//! The `pocket2048` command. Results go to standard output; errors and progress to standard error.

mod analyse;
mod batch;
mod convert;
mod files;
mod hint;
mod page;
mod review;
mod review_text;
mod selfplay;
mod terminal;
mod verify;
mod weights;

use clap::{Parser, Subcommand, ValueEnum};
use std::io::{self, Write};
use std::process::ExitCode;

#[derive(Parser)]
#[command(version, about = "2048 in one offline file. With no command, opens the game in your browser.")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Write the game's HTML file
    Page(page::Options),
    /// Replay games and print their results
    Verify(verify::Options),
    /// Print a game in another format
    Convert(convert::Options),
    /// Print the best move on a board
    Hint(hint::Options),
    /// Show what each move on a board is worth, with exact chances in an endgame
    Analyse(hint::Options),
    /// Show the moves that mattered in games
    Review(review::Options),
    /// Let the engine or a bot of your own play, and print how strong it is
    Selfplay(selfplay::Options),
}

#[derive(Clone, Copy, ValueEnum)]
enum Level {
    Fast,
    Normal,
    Deep,
}

impl From<Level> for pocket2048::Level {
    fn from(level: Level) -> Self {
        match level {
            Level::Fast => Self::Fast,
            Level::Normal => Self::Normal,
            Level::Deep => Self::Deep,
        }
    }
}

fn main() -> ExitCode {
    let out = &mut io::stdout().lock();
    let result = match arguments().command {
        None => page::open(out),
        Some(Command::Page(options)) => page::run(&options, out),
        Some(Command::Verify(options)) => verify::run(&options, out),
        Some(Command::Convert(options)) => convert::run(&options, out),
        Some(Command::Hint(options)) => hint::run(&options, out),
        Some(Command::Analyse(options)) => analyse::run(&options, out),
        Some(Command::Review(options)) => review::run(&options, out),
        Some(Command::Selfplay(options)) => selfplay::run(&options, out),
    };
    match result.and_then(|()| Ok(out.flush()?)) {
        Err(error) if !is_closed_pipe(&error) => {
            terminal::report(&error);
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// A usage error repeats the argument at fault, so it is made again from arguments that are safe to print.
fn arguments() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        let printable = std::env::args_os().map(|argument| terminal::printable(&argument.to_string_lossy()));
        Cli::try_parse_from(printable).err().unwrap_or(error).exit()
    })
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
