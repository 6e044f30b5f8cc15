//! Finds out what was sent, by asking the readers in turn: those with the most distinctive formats first.

use super::{ImportError, MAX_INPUT_BYTES, Reading, board_code, code, grid, imported_start, json, log, replay, text};
use crate::rules::{Board, Game};

/// Far more than any board and the words around it. Longer text can only be a code, a replay or a log.
const MAX_BOARD_TEXT_BYTES: usize = 64 << 10;
/// Enough of a file's start to hold the first line of a backup.
const HEAD_CHARACTERS: usize = 1024;

pub fn import_text(text: &str) -> Result<Game, ImportError> {
    check_head(text, text.len())?;
    read(text)
}

/// This links in the tables of every encoding, so the page has the browser decode, and calls [`import_file`].
pub fn import_bytes(bytes: &[u8]) -> Result<Game, ImportError> {
    let within_limit = &bytes[..bytes.len().min(MAX_INPUT_BYTES)];
    import_file(bytes, &encoding_rs::UTF_8.decode(within_limit).0)
}

/// Reads a file that is already decoded as the web does it, such as by `FileReader.readAsText`: as UTF-8, unless a
/// byte-order mark says otherwise. Only a replay needs the bytes.
pub fn import_file(bytes: &[u8], text: &str) -> Result<Game, ImportError> {
    check_head(text, bytes.len())?;
    read(text).or_else(|error| replay::read_latin_1(bytes, error))
}

pub fn import_list(text: &str) -> Reading<Vec<Game>> {
    if let Err(error) = check_head(text, text.len()) {
        return Some(Err(error));
    }
    let plain = text::plain(&text::repair(text));
    let (mut games, mut first_fault) = (Vec::new(), None);
    // A line without a code is a word of the message. A damaged code is named, so that no game is lost unseen.
    for (number, line) in (1..).zip(plain.lines()) {
        match code::find(line).or_else(|| code::read_beginning(line)) {
            Some(Ok(game)) => games.push(game),
            Some(Err(error)) => first_fault = first_fault.or(Some(ImportError::InLine { number, error: error.into() })),
            None => {}
        }
    }
    (games.len() > 1).then(|| first_fault.map_or(Ok(games), Err))
}

/// A backup is named as one whatever its size.
fn check_head(text: &str, bytes: usize) -> Result<(), ImportError> {
    let head: String = text.chars().take(HEAD_CHARACTERS).collect();
    match text::unwrap(&text::repair(&head)).split_once("pocket2048-backup-") {
        // Not the name of a backup's file, which goes on with a date.
        Some((_, rest)) if rest.trim_start_matches(|digit: char| digit.is_ascii_digit()).starts_with(';') => {
            Err(ImportError::Backup)
        }
        _ if bytes > MAX_INPUT_BYTES => Err(ImportError::TooLarge),
        _ => Ok(()),
    }
}

fn read(text: &str) -> Result<Game, ImportError> {
    let text = text::repair(text);
    if text.trim_start().is_empty() {
        return Err(ImportError::Empty);
    }
    // Replays use punctuation and accented letters as data, so only they get the text as it stands.
    let plain = text::plain(&text);
    code::find(&plain)
        .or_else(|| replay::read(&text))
        .or_else(|| code::read_beginning(&plain))
        .or_else(|| other_format(&plain).map(|name| Err(ImportError::OtherFormat(name))))
        .or_else(|| log::read(&plain))
        .or_else(|| read_position(&plain))
        .unwrap_or(Err(ImportError::Unrecognised))
}

fn other_format(text: &str) -> Option<&'static str> {
    if text.contains("REPLAY_v") {
        Some("2048-next (REPLAY_v)")
    } else if text.contains("\"playersMoves\"") || text.contains("\"org.andstatus.game2048") {
        Some("JSON (andstatus)")
    } else {
        None
    }
}

fn read_position(text: &str) -> Reading<Game> {
    let bare = |board: Result<Board, ImportError>| imported_start(board?, 0);
    if let Some(board) = board_code::find_link(text) {
        return Some(bare(board));
    }
    if text.trim().len() > MAX_BOARD_TEXT_BYTES {
        return text.trim_start().starts_with('{').then_some(Err(ImportError::OtherJson));
    }
    json::read(text).or_else(|| board_code::read(text).or_else(|| grid::read(text)).map(bare))
}
