//! The two replay formats of 2048verse.

mod legacy;
mod verse;

use super::{ImportError, Reading, imported_start, text};
use crate::rules::{Board, Game, Size, Spawn};
pub use verse::write;

/// Each line costs another reading of the replay.
const MOST_LINES_AFTER: usize = 8;

/// Letters are records, so words after a replay are read as moves first. They come off only if that fails.
pub fn read(text: &str) -> Reading<Game> {
    let fault = match find(text)? {
        Ok(game) => return Some(Ok(game)),
        Err(fault) => fault,
    };
    let mut rest = text;
    for _ in 0..MOST_LINES_AFTER {
        let Some((before, _)) = rest.trim_end().rsplit_once('\n').filter(|(_, line)| are_words(line)) else { break };
        rest = before;
        if let Some(Ok(game)) = find(rest) {
            return Some(Ok(game));
        }
    }
    // Only the current format has no spaces, so only there can words share its line.
    while let Some((before, _)) = rest.trim_end().rsplit_once(' ').filter(|(_, word)| are_words(word)) {
        rest = before;
    }
    Some(verse::find(&text::unwrap(rest)).and_then(Result::ok).ok_or(fault))
}

/// Records mix capitals, digits and signs, as words and numbers do not.
fn are_words(text: &str) -> bool {
    let is_word = |piece: &str| {
        let piece = piece.trim_matches(|character: char| ".,:;!?()-".contains(character));
        piece.chars().skip(1).all(|character| character.is_ascii_lowercase() || "'’-".contains(character))
            || piece.bytes().all(|byte| byte.is_ascii_digit() || byte == b',')
    };
    text.contains(is_chinese) || text.split_whitespace().all(is_word)
}

fn is_chinese(character: char) -> bool {
    ('\u{3000}'..='\u{ffef}').contains(&character)
}

fn find(text: &str) -> Reading<Game> {
    // Without its underscore, the legacy header is also a word that may introduce a current replay.
    legacy::find(text).or_else(|| verse::find(&text::unwrap(text))).or_else(|| legacy::read_unmarked(text))
}

/// Reads a file as 2048verse writes it, in Latin-1, after its reading as text gave `error`.
pub fn read_latin_1(bytes: &[u8], error: ImportError) -> Result<Game, ImportError> {
    if bytes.is_ascii() {
        return Err(error);
    }
    let text: String = bytes.iter().filter_map(|&byte| letter(byte)).collect();
    match read(&text::repair(&text)) {
        Some(Ok(game)) => Ok(game),
        // Here it was our own decoding that lost characters, so the fault that the bytes show is the real one.
        Some(Err(fault)) if error == ImportError::Encoding && str::from_utf8(bytes).is_err() => Err(fault),
        _ => Err(error),
    }
}

/// `ƒ` is the one letter of a replay that Latin-1 lacks. Windows writes it as 83, or in UTF-16 as 01 and 92.
fn letter(byte: u8) -> Option<char> {
    match byte {
        0x01 => None,
        0x83 | 0x92 => Some('ƒ'),
        _ => Some(byte.into()),
    }
}

/// The start of a replay, whose first two records are tiles without a move.
fn start(size: Size, tiles: [Spawn; 2]) -> Result<Game, ImportError> {
    let board = tiles.into_iter().try_fold(Board::empty(size), Board::with_spawn);
    imported_start(board.ok_or(ImportError::StartTiles)?, 0)
}

/// The records that are whole, and whether the text ended inside a character, which decoding then replaced.
fn whole_characters(records: &str) -> Result<(&str, bool), ImportError> {
    let whole = records.strip_suffix(char::REPLACEMENT_CHARACTER).unwrap_or(records);
    if whole.contains(char::REPLACEMENT_CHARACTER) {
        return Err(ImportError::Encoding);
    }
    Ok((whole, whole.len() < records.len()))
}
