//! Why something could not be read, in words.

use super::words::{Text, Words};
use pocket2048::{BoardError, ImportError, TurnError};
use pocket2048_store::{BackupError, RestoreError, Unreadable};

pub fn not_imported(error: &ImportError, words: &Words) -> String {
    words.fill(Text::NotImported, &[&cause(error, words)])
}

pub fn cause(error: &ImportError, words: &Words) -> String {
    let (text, number) = match *error {
        ImportError::OtherFormat(name) => return words.fill(Text::OtherFormat, &[name]),
        ImportError::Character { character, place } => {
            return words.fill(Text::StrayCharacter, &[&words.count(place), &format!("{:04X}", u32::from(character))]);
        }
        ImportError::NotATile { row, col } => {
            return words.fill(Text::CellIsNoTile, &[&words.count(row), &words.count(col)]);
        }
        ImportError::Board(BoardError::Tile(value)) => {
            return words.fill(Text::NumberIsNoTile, &[&value.to_string()]);
        }
        ImportError::InBoard { number, ref error } => {
            return words.fill(Text::FaultInBoard, &[&words.count(number), &cause(error, words)]);
        }
        ImportError::InLine { number, ref error } => {
            return words.fill(Text::FaultInLine, &[&words.count(number), &cause(error, words)]);
        }
        ImportError::TooLarge => (Text::InputTooLarge, 0),
        ImportError::TooManyMoves | ImportError::Turn { error: TurnError::TooLong, .. } => (Text::TooManyMoves, 0),
        ImportError::Empty => (Text::InputEmpty, 0),
        ImportError::NewerVersion => (Text::CodeNewer, 0),
        ImportError::CodeCutShort => (Text::CodeCutShort, 0),
        ImportError::CodeDamaged(part) => (Text::CodeDamaged, part),
        ImportError::Checksum => (Text::CodeChecksum, 0),
        ImportError::ReplayCutShort(moves) => (Text::ReplayCutShort, moves),
        ImportError::Encoding => (Text::WrongEncoding, 0),
        ImportError::StartTiles => (Text::StartTiles, 0),
        ImportError::SpawnValue(number) => (Text::SpawnValue, number),
        ImportError::Turn { number, error: TurnError::Blocked } => (Text::MoveBlocked, number),
        ImportError::Turn { number, .. } => (Text::CellNotFree, number),
        ImportError::BoardLength(cells) => (Text::BoardLength, cells),
        ImportError::Board(BoardError::Size) => (Text::BoardSide, 0),
        ImportError::Board(BoardError::Ragged) => (Text::BoardRagged, 0),
        ImportError::Board(BoardError::Empty) => (Text::BoardEmpty, 0),
        ImportError::Board(BoardError::TooLarge | BoardError::Score) => (Text::BoardTooLarge, 0),
        ImportError::Backup => (Text::IsABackup, 0),
        ImportError::SeveralGames => (Text::SeveralGames, 0),
        ImportError::HexBoard => (Text::HexBoard, 0),
        ImportError::BlankCells => (Text::BlankCells, 0),
        ImportError::TileCount(tiles) => (Text::TileCount, tiles),
        ImportError::BrokenJson => (Text::BrokenJson, 0),
        ImportError::OtherJson => (Text::OtherJson, 0),
        ImportError::ReplayStartCutShort => (Text::ReplayStartCutShort, 0),
        ImportError::Exponents => (Text::Exponents, 0),
        ImportError::TilesOrExponents => (Text::TilesOrExponents, 0),
        ImportError::CannotFollow(board) => (Text::CannotFollow, board),
        ImportError::RowCutShort => (Text::RowCutShort, 0),
        _ => (Text::Unrecognised, 0),
    };
    words.counted(text, number)
}

pub fn not_restored(error: RestoreError, words: &Words) -> String {
    match error {
        RestoreError::Backup(BackupError::NotABackup) => words.get(Text::NotABackup).into(),
        RestoreError::Backup(BackupError::Newer) => words.get(Text::BackupNewer).into(),
        RestoreError::Backup(BackupError::TooLarge) => words.get(Text::BackupTooLarge).into(),
        RestoreError::Refused { added } => words.fill(Text::RestoreRefused, &[&words.number(added)]),
    }
}

pub fn unreadable(why: Unreadable, words: &Words) -> &str {
    words.get(if why == Unreadable::Newer { Text::SaveIsNewer } else { Text::SaveIsDamaged })
}
