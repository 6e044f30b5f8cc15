//! Why something could not be read, in words.

use super::words::{Text, Words};
use pocket2048::{BoardError, ImportError, TurnError};
use pocket2048_store::{BackupError, RestoreError, Unreadable};

impl Words {
    pub fn import_error(&self, error: &ImportError) -> String {
        let (text, number) = match *error {
            ImportError::OtherFormat(name) => return self.fill(Text::OtherFormat, &[name]),
            ImportError::Character { character, place } => {
                return self
                    .fill(Text::StrayCharacter, &[&self.count(place), &format!("{:04X}", u32::from(character))]);
            }
            ImportError::NotATile { row, col } => {
                return self.fill(Text::CellIsNoTile, &[&self.count(row), &self.count(col)]);
            }
            ImportError::Board(BoardError::Tile(value)) => {
                return self.fill(Text::NumberIsNoTile, &[&value.to_string()]);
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
            _ => (Text::Unrecognised, 0),
        };
        self.counted(text, number)
    }

    pub fn restore_error(&self, error: RestoreError) -> String {
        match error {
            RestoreError::Backup(BackupError::NotABackup) => self.get(Text::NotABackup).into(),
            RestoreError::Backup(BackupError::Newer) => self.get(Text::BackupNewer).into(),
            RestoreError::Backup(BackupError::TooLarge) => self.get(Text::BackupTooLarge).into(),
            RestoreError::Refused { added } => self.fill(Text::RestoreRefused, &[&self.number(added)]),
        }
    }

    pub fn unreadable(&self, why: Unreadable) -> &str {
        self.get(if why == Unreadable::Newer { Text::SaveIsNewer } else { Text::SaveIsDamaged })
    }
}
