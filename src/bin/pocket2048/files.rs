//! Reading games and writing results, with `-` for the standard streams.

use crate::terminal;
use anyhow::{Context, Result, anyhow};
use pocket2048::{Game, ImportError, MAX_INPUT_BYTES};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn name(path: &Path) -> String {
    terminal::printable(&path.to_string_lossy())
}

/// What an error calls an input.
pub fn input_name(path: &Path) -> String {
    if is_standard_stream(path) { "standard input".into() } else { name(path) }
}

pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if is_standard_stream(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// Reads an argument that names a file. If there is no such file, it may be a game code or link itself.
pub fn read_game(path: &Path) -> Result<Game> {
    let read = || -> Result<Game> {
        let source = match open(path) {
            Ok(source) => source,
            // A mistyped name can be a board code by chance, but it cannot have moves.
            Err(error) => {
                let game = Game::import(&path.to_string_lossy()).ok().filter(|game| game.moves() > 0);
                return Ok(game.ok_or(error)?);
            }
        };
        let mut bytes = Vec::new();
        source.take(MAX_INPUT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Game::import_bytes(&bytes).map_err(with_advice)
    };
    read().with_context(|| input_name(path))
}

/// Reads an argument that is a board or game. If it is neither, it may name a file that holds one.
pub fn read_board(argument: &Path) -> Result<Game> {
    match Game::import(&argument.to_string_lossy()) {
        Err(_) if is_standard_stream(argument) || argument.exists() => read_game(argument),
        game => game.map_err(with_advice),
    }
}

/// Adds the way out, where the command has one.
pub fn with_advice(error: ImportError) -> anyhow::Error {
    match error {
        ImportError::Backup => anyhow!(
            "{error}. In the page, open Your games and choose \"Export game codes, one a line\". Then read that \
             file with --lines"
        ),
        ImportError::SeveralGames => {
            anyhow!("{error}. With --lines, verify, review, hint and analyse read one from each line")
        }
        _ => error.into(),
    }
}

pub fn write(path: &Path, bytes: &[u8], out: &mut impl Write) -> Result<()> {
    if is_standard_stream(path) {
        return Ok(out.write_all(bytes)?);
    }
    fs::write(path, bytes).with_context(|| format!("cannot write {}", name(path)))
}
