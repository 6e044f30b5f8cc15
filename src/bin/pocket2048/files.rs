//! Reading games and writing results, with `-` for the standard streams.

use anyhow::{Context, Result};
use pocket2048::{Game, MAX_INPUT_BYTES};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// The path with its control characters spelled out, so that a file's name cannot steer the terminal.
pub fn name(path: &Path) -> String {
    let is_steering = |character: char| {
        character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let spell = |character: char| {
        if is_steering(character) { character.escape_default().to_string() } else { character.into() }
    };
    path.to_string_lossy().chars().map(spell).collect()
}

pub fn read_game(path: &Path) -> Result<Game> {
    let read = || -> Result<Game> {
        let source: Box<dyn Read> =
            if is_standard_stream(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut bytes = Vec::new();
        source.take(MAX_INPUT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(Game::import_bytes(&bytes)?)
    };
    read().with_context(|| if is_standard_stream(path) { "standard input".into() } else { name(path) })
}

pub fn write(path: &Path, bytes: &[u8], out: &mut impl Write) -> Result<()> {
    if is_standard_stream(path) {
        return Ok(out.write_all(bytes)?);
    }
    fs::write(path, bytes).with_context(|| format!("cannot write {}", name(path)))
}
