//! Many games in one run: several files, or with `--lines` a game on each line. A bad one never stops the rest.

use crate::{files, terminal};
use anyhow::{Context, Result, bail, ensure};
use encoding_rs_io::DecodeReaderBytes;
use pocket2048::{Game, ImportError, MAX_INPUT_BYTES};
use serde_json::json;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

/// Lets `answer` print its result for each game in each file.
pub fn answer_files<Out: Write>(
    paths: &[PathBuf],
    out: &mut Out,
    mut answer: impl FnMut(&Path, &Game, &mut Out) -> Result<()>,
) -> Result<()> {
    let mut failures = 0;
    for path in paths {
        match files::read_games(path) {
            Ok(games) => games.iter().try_for_each(|game| answer(path, game, out))?,
            Err(error) if paths.len() == 1 => return Err(error),
            Err(error) => {
                terminal::report(&error);
                failures += 1;
            }
        }
    }
    ensure!(failures == 0, "{failures} of {} files could not be read", paths.len());
    Ok(())
}

/// Prints one line for each line that is not blank, at once, so that a program can wait for it before it asks again.
pub fn answer_lines(
    paths: &[PathBuf],
    as_json: bool,
    out: &mut impl Write,
    mut answer: impl FnMut(&Path, &Game) -> String,
) -> Result<()> {
    let (mut answered, mut bad_lines, mut bad_files) = (0, 0, 0);
    for path in paths {
        let outcome = read_lines(path, |number, game| {
            let text = game.map(|game| answer(path, &game)).unwrap_or_else(|error| {
                bad_lines += 1;
                let message = format!("{}, line {number}: {error}", files::input_name(path));
                if as_json { json!({"error": message}).to_string() } else { format!("error: {message}") }
            });
            answered += 1;
            writeln!(out, "{text}")?;
            out.flush()
        });
        match outcome {
            Err(error) if paths.len() > 1 && !crate::is_closed_pipe(&error) => {
                terminal::report(&error);
                bad_files += 1;
            }
            outcome => outcome?,
        }
    }
    ensure!(bad_lines == 0, "{bad_lines} of {} could not be read", terminal::count(answered, "line"));
    ensure!(bad_files == 0, "{bad_files} of {} files could not be read", paths.len());
    Ok(())
}

/// A JSON object with the name of its file added.
pub fn with_file(object: &str, path: &Path) -> String {
    format!("{},\"file\":{}}}", object.strip_suffix('}').unwrap_or(object), json!(path.to_string_lossy()))
}

fn read_lines(path: &Path, mut take: impl FnMut(usize, Result<Game, ImportError>) -> io::Result<()>) -> Result<()> {
    let source = files::open(path).with_context(|| files::input_name(path))?;
    // UTF-16 has to be decoded before it has lines. Any other bytes pass through.
    let mut lines = Lines { source: BufReader::new(DecodeReaderBytes::new(source)), was_return: false };
    let (mut number, mut is_empty) = (0, true);
    while let Some(line) = lines.next().with_context(|| files::input_name(path))? {
        number += 1;
        match Game::import_bytes(&line) {
            Err(ImportError::Empty) => continue,
            Err(ImportError::Backup) => {
                bail!("{}: {}", files::input_name(path), files::with_advice(ImportError::Backup))
            }
            game => take(number, game)?,
        }
        is_empty = false;
    }
    // A program may end without a question, but an empty file is more likely an export that failed.
    ensure!(!is_empty || files::is_standard_stream(path), "{}: {}", files::name(path), ImportError::Empty);
    Ok(())
}

/// Unlike `BufRead::lines`, this takes any bytes and any line ending, and keeps no more of a line than can be imported.
struct Lines<Source> {
    source: Source,
    was_return: bool,
}

impl<Source: BufRead> Lines<Source> {
    fn next(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        for byte in io::Read::bytes(&mut self.source) {
            let byte = byte?;
            let follows_return = std::mem::replace(&mut self.was_return, byte == b'\r');
            match byte {
                b'\n' if follows_return => {}
                b'\n' | b'\r' => return Ok(Some(line)),
                // UTF-16 without a mark has one between a return and its line feed.
                0 => self.was_return = follows_return,
                _ if line.len() > MAX_INPUT_BYTES => {}
                _ => line.push(byte),
            }
        }
        Ok((!line.is_empty()).then_some(line))
    }
}
