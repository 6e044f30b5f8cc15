//! Games as text: our game code, 2048verse replays and the board code. docs/formats.md specifies them.

mod bits;
mod board_code;
mod code;
mod legacy;
mod text;
mod verse;

use crate::rules::{Board, BoardError, Game, Position, Seed, Size, Spawn, Turn, TurnError};
#[cfg(feature = "internal")]
pub use text::decode_text;

/// The most input that [`Game::import`] reads.
pub const MAX_INPUT_BYTES: usize = 16 << 20;

/// A way to write a game down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// This project's game code: every move and the seed, in URL-safe characters.
    Code,
    /// A 2048verse replay: every move, tile and time.
    Verse,
    /// A board code: the last position only.
    Board,
}

impl Format {
    /// Reads `"code"`, `"verse"` or `"board"`.
    pub fn from_name(name: &str) -> Option<Format> {
        match name {
            "code" => Some(Format::Code),
            "verse" => Some(Format::Verse),
            "board" => Some(Format::Board),
            _ => None,
        }
    }
}

/// Why text is not a game. Moves and characters are counted from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // Each message says it.
pub enum ImportError {
    #[error("the input is larger than the limit of 16 MB")]
    TooLarge,
    #[error("the game is longer than the limit of 1,000,000 moves")]
    TooManyMoves,
    #[error("the input is empty")]
    Empty,
    #[error("this is not a game code, a link to one, a 2048verse replay or a board code")]
    Unrecognised,
    #[error("this looks like {0}, a format that cannot be imported")]
    OtherFormat(&'static str),
    #[error("the code comes from a newer version of pocket2048")]
    NewerVersion,
    #[error("the code is cut short")]
    CodeCutShort,
    #[error("the code is damaged in part {0} (dots separate the parts)")]
    CodeDamaged(usize),
    #[error("the code's checksum does not match: a character was changed")]
    Checksum,
    #[error("the replay is cut short after move {0}")]
    ReplayCutShort(usize),
    #[error("character {place} (U+{:04X}) does not belong in this format", *.character as u32)]
    Character { character: char, place: usize },
    #[error("the text was read in the wrong encoding and has lost characters: import the original file instead")]
    Encoding,
    #[error("the replay does not begin with two start tiles on different cells")]
    StartTiles,
    #[error("move {0} adds a tile that is neither a 2 nor a 4")]
    SpawnValue(usize),
    #[error("move {number} {error}")]
    Turn { number: usize, error: TurnError },
    #[error("a board code has one character a cell, and {0} cells make no known board")]
    BoardLength(usize),
    #[error(transparent)]
    Board(#[from] BoardError),
}

/// Why a game does not fit a format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// 2048verse replays have no place for a set-up position.
    #[error(
        "a 2048verse replay must start from two new tiles, and this game starts from a set-up board: use the game code"
    )]
    SetUpStart,
}

impl Game {
    /// Reads a game code, a link to one, a 2048verse replay or a board code, and replays it to its last position.
    pub fn import(text: &str) -> Result<Game, ImportError> {
        if text.len() > MAX_INPUT_BYTES {
            return Err(ImportError::TooLarge);
        }
        let text = text::repair(text);
        let text = text.trim_start();
        if text.is_empty() {
            Err(ImportError::Empty)
        } else if text.starts_with("REPLAY_v") {
            Err(ImportError::OtherFormat("2048-next (REPLAY_v)"))
        } else if text.starts_with(['{', '[']) {
            Err(ImportError::OtherFormat("JSON (andstatus)"))
        } else if let Some(rest) = text.strip_prefix("replay") {
            legacy::read(rest)
        } else {
            let text = text::unwrap(text);
            verse::read(&text)
                .or_else(|| code::read(&text))
                .unwrap_or_else(|| Ok(imported_start(board_code::read(&text)?)?))
        }
    }

    /// [`Game::import`] for the bytes of a file in UTF-8, UTF-16 or Latin-1.
    pub fn import_bytes(bytes: &[u8]) -> Result<Game, ImportError> {
        if bytes.len() > MAX_INPUT_BYTES {
            return Err(ImportError::TooLarge);
        }
        let text = text::decode_text(bytes);
        Game::import(&text).or_else(|error| {
            // A short Latin-1 replay can be valid UTF-8 by chance.
            let was_utf8 = !bytes.is_ascii() && text.as_bytes() == bytes;
            if was_utf8 { Game::import(&text::windows_1252(bytes)).map_err(|_| error) } else { Err(error) }
        })
    }

    /// Writes the game up to its cursor.
    pub fn export(&self, format: Format) -> Result<String, ExportError> {
        match format {
            Format::Code => Ok(code::write(self)),
            Format::Verse => verse::write(self),
            Format::Board => Ok(board_code::write_with_size(self.board())),
        }
    }

    /// [`Game::export`] as the bytes of a file. They are Latin-1, which 2048verse expects.
    pub fn export_bytes(&self, format: Format) -> Result<Vec<u8>, ExportError> {
        Ok(self.export(format)?.chars().map(|character| character as u8).collect())
    }
}

/// Other formats carry no seed. One taken from the board lets play go on, and keeps conversion repeatable.
fn imported_start(board: Board) -> Result<Game, BoardError> {
    Game::from_position(Position { board, score: 0 }, Seed::from_text(&board.code()))
}

/// The start of a replay, whose first two records are tiles without a move.
fn replay_start(size: Size, tiles: [Spawn; 2]) -> Result<Game, ImportError> {
    let board = tiles.into_iter().try_fold(Board::empty(size), Board::with_spawn);
    Ok(imported_start(board.ok_or(ImportError::StartTiles)?)?)
}

fn push_turn(game: &mut Game, turn: Turn) -> Result<(), ImportError> {
    game.push(turn).map_err(|error| ImportError::Turn { number: game.moves() + 1, error })
}

fn check_move_count(moves: usize) -> Result<(), ImportError> {
    if moves > Game::MAX_MOVES { Err(ImportError::TooManyMoves) } else { Ok(()) }
}

fn stray_character(character: char, index: usize) -> ImportError {
    match character {
        char::REPLACEMENT_CHARACTER => ImportError::Encoding,
        _ => ImportError::Character { character, place: index + 1 },
    }
}
