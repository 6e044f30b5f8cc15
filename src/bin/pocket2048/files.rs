//! Reading games and writing results, with `-` for the standard streams.

use crate::terminal;
use anyhow::{Context, Result, anyhow};
use encoding_rs::UTF_8;
use pocket2048::{Game, ImportError, MAX_INPUT_BYTES};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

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
    read_with(path, Game::import_bytes)
}

/// [`read_game`], where the file may also be a list of game codes.
pub fn read_games(path: &Path) -> Result<Vec<Game>> {
    read_with(path, |bytes| match Game::import_bytes(bytes) {
        Err(error @ ImportError::SeveralGames) => Game::import_list(&UTF_8.decode(bytes).0).unwrap_or(Err(error)),
        game => Ok(vec![game?]),
    })
}

fn read_with<T>(path: &Path, import: impl Fn(&[u8]) -> Result<T, ImportError>) -> Result<T> {
    let read = || -> Result<T> {
        let mut bytes = Vec::new();
        match open(path) {
            Ok(source) => drop(source.take(MAX_INPUT_BYTES as u64 + 1).read_to_end(&mut bytes)?),
            // A mistyped name can be a board code by chance, but it cannot have moves.
            Err(_) if Game::import(&path.to_string_lossy()).is_ok_and(|game| game.moves() > 0) => {
                bytes = path.as_os_str().as_encoded_bytes().into();
            }
            Err(error) => return Err(error.into()),
        }
        import(&bytes).map_err(with_advice)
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
             file"
        ),
        ImportError::SeveralGames => {
            anyhow!("{error}. With --lines, verify, review, hint and analyse read one from each line")
        }
        ImportError::CannotFollow(_) => {
            anyhow!("{error}. If the boards are not one game, put one on each line and add --lines")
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

/// A file that is emptied only by the first write to it, so that a run without a result leaves it as it was.
pub struct ResultFile {
    path: PathBuf,
    file: Option<File>,
}

impl ResultFile {
    /// It fails at once if the file cannot be written, rather than after the work.
    pub fn new(path: &Path) -> Result<ResultFile> {
        let probe = match File::create_new(path) {
            Ok(_) => fs::remove_file(path),
            // A pipe would take the probe for the whole output.
            Err(_) if path.exists() && !path.is_file() && !path.is_dir() => Ok(()),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                File::options().append(true).open(path).map(drop)
            }
            Err(error) => Err(error),
        };
        probe.with_context(|| format!("cannot write {}", name(path)))?;
        Ok(ResultFile { path: path.into(), file: None })
    }
}

impl Write for ResultFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.file {
            Some(file) => file.write(bytes),
            None => self.file.insert(File::create(&self.path)?).write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.as_mut().map_or(Ok(()), File::flush)
    }
}
