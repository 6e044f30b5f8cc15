//! Why text is not a game, and why a game does not fit a format.

use crate::rules::{BoardError, TurnError};

/// Why text is not a game. Moves, boards, lines, characters, rows and columns are counted from 1.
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
    #[error("this is not a game code, a link to one, a 2048verse replay, a board or a log of boards")]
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
    #[error("the replay is cut short before its first move")]
    ReplayStartCutShort,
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
    #[error("this is a backup of many games, not one game")]
    Backup,
    #[error("this holds more than one game or board")]
    SeveralGames,
    #[error("programs disagree on the order of cells in a 0x number: use a board code, which has the top left first")]
    HexBoard,
    #[error("row {row}, column {col} of the board is not a tile: use 0 for empty, or 2, 4, 8 and so on")]
    NotATile { row: usize, col: usize },
    #[error("blank cells leave the board's size unclear: write 0 in each empty cell")]
    BlankCells,
    #[error("{0} tiles in one row leave the board's size unclear: write each row on a line of its own")]
    TileCount(usize),
    #[error("the array or JSON is cut short or damaged")]
    BrokenJson,
    #[error("this JSON holds neither a board nor a save of the original 2048")]
    OtherJson,
    #[error("these numbers look like exponents: write the tiles themselves, as 2, 4, 8 and so on")]
    Exponents,
    #[error("these digits may be tiles or exponents: put spaces between tiles, or write a board code with no spaces")]
    TilesOrExponents,
    #[error("board {0} cannot follow the one before it by one move and one new tile")]
    CannotFollow(usize),
    #[error("the row is cut short")]
    RowCutShort,
    #[error("in board {number}, {error}")]
    InBoard { number: usize, error: Box<ImportError> },
    #[error("in line {number}, {error}")]
    InLine { number: usize, error: Box<ImportError> },
}

impl ImportError {
    /// For the character at `index`, from 0.
    pub(super) fn stray(character: char, index: usize) -> ImportError {
        match character {
            char::REPLACEMENT_CHARACTER => ImportError::Encoding,
            _ => ImportError::Character { character, place: index + 1 },
        }
    }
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
