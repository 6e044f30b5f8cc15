//! Games as text: our game code, 2048verse replays, boards as people write them, and logs of those.
//! docs/formats.md specifies them.

mod bits;
mod board_code;
mod cells;
mod code;
mod error;
mod grid;
mod import;
mod json;
mod log;
mod replay;
mod text;

use crate::rules::{Board, Game, Position, Seed, Turn};
pub use error::{ExportError, ImportError};
#[cfg(feature = "internal")]
pub use import::import_file;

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

impl Game {
    /// Reads one game and replays it to its last position. The text may be a game code or link anywhere in a message,
    /// a 2048verse replay, a board code, rows or an array of tile values, a save of the original 2048, or a log of
    /// successive boards.
    ///
    /// ```
    /// let game = pocket2048::Game::import("2 . .\n4 . .\n8 2 .")?;
    /// assert_eq!(game.board().values(), [[2, 0, 0], [4, 0, 0], [8, 2, 0]]);
    /// # Ok::<(), pocket2048::ImportError>(())
    /// ```
    pub fn import(text: &str) -> Result<Game, ImportError> {
        import::import_text(text)
    }

    /// [`Game::import`] for the bytes of a file: UTF-8, UTF-16, or a replay in Latin-1.
    pub fn import_bytes(bytes: &[u8]) -> Result<Game, ImportError> {
        import::import_bytes(bytes)
    }

    /// Reads game codes that stand one on each line, as the page and `selfplay --out` export them. `None` if the text
    /// is not such a list.
    pub fn import_list(text: &str) -> Option<Result<Vec<Game>, ImportError>> {
        import::import_list(text)
    }

    /// Writes the game up to its cursor.
    pub fn export(&self, format: Format) -> Result<String, ExportError> {
        match format {
            Format::Code => Ok(code::write(self)),
            Format::Verse => replay::write(self),
            Format::Board => Ok(board_code::write_with_size(self.board())),
        }
    }

    /// [`Game::export`] as the bytes of a file. They are Latin-1, which 2048verse expects. For 2048EndgameTablebase,
    /// save the text of [`Game::export`] as UTF-8 instead.
    pub fn export_bytes(&self, format: Format) -> Result<Vec<u8>, ExportError> {
        Ok(self.export(format)?.chars().map(|character| character as u8).collect())
    }
}

/// What a reader makes of text: `None` if it is not in that reader's format at all.
type Reading<T> = Option<Result<T, ImportError>>;

/// Other formats carry no seed. One taken from the board lets play go on, and keeps conversion repeatable.
fn imported_start(board: Board, score: u64) -> Result<Game, ImportError> {
    Ok(Game::from_position(Position { board, score }, Seed::from_text(&board.code()))?)
}

fn push_turn(game: &mut Game, turn: Turn) -> Result<(), ImportError> {
    game.push(turn).map_err(|error| ImportError::Turn { number: game.moves() + 1, error })
}

fn check_move_count(moves: usize) -> Result<(), ImportError> {
    if moves > Game::MAX_MOVES { Err(ImportError::TooManyMoves) } else { Ok(()) }
}
