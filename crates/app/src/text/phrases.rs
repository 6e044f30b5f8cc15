//! Sentences about games, errors and the coach's findings.

use super::{Words, fill};
use crate::notice::Notice;
use crate::store::backup::BackupError;
use crate::store::head::{Mark, Marks};
use crate::store::save::Save;
use pocket2048::{Board, BoardError, Direction, Grade, ImportError, Reason, Size, Turn, TurnError};

impl Words<'_> {
    pub fn direction(&self, direction: Direction) -> &'static str {
        [self.up, self.down, self.left, self.right][direction as usize]
    }

    pub fn grade(&self, grade: Grade) -> &'static str {
        [self.grade_forced, self.grade_best, self.grade_good, self.grade_mistake, self.grade_blunder][grade as usize]
    }

    pub fn size(&self, size: Size) -> String {
        format!("{}×{}", size.rows(), size.cols())
    }

    pub fn marks(&self, marks: Marks) -> String {
        let names = [
            (Mark::Undo, self.mark_undo),
            (Mark::Hints, self.mark_hints),
            (Mark::Autoplay, self.mark_autoplay),
            (Mark::Console, self.mark_console),
            (Mark::ChosenSeed, self.mark_seed),
            (Mark::SetUp, self.mark_set_up),
            (Mark::Import, self.mark_import),
            (Mark::Branch, self.mark_branch),
        ];
        names
            .iter()
            .filter(|(mark, _)| marks.has(*mark))
            .map(|(_, name)| *name)
            .collect::<Vec<_>>()
            .join(self.list_separator)
    }

    /// One line to send to a friend.
    pub fn result(&self, save: &Save) -> String {
        let game = &save.game;
        let facts = [
            self.size(game.size()),
            self.number(game.score()),
            game.board().top_tile().to_string(),
            self.count(game.moves()),
        ];
        let optional =
            |template: &str, text: &str| if text.is_empty() { String::new() } else { fill(template, &[text]) };
        fill(self.result_line, &facts.each_ref().map(String::as_str))
            + &optional(self.result_seed, &save.notes.seed_label.replace(['\n', '\r'], " "))
            + &optional(self.result_marks, &self.marks(save.notes.marks))
    }

    pub fn cell(&self, value: u64) -> String {
        if value == 0 { self.empty.into() } else { value.to_string() }
    }

    pub fn row(&self, board: &Board, row: usize) -> String {
        let cells: Vec<String> = board.values().get(row).into_iter().flatten().map(|&value| self.cell(value)).collect();
        fill(self.said_row, &[&self.count(row + 1), &cells.join(self.list_separator)])
    }

    pub fn whole_board(&self, board: &Board) -> String {
        (0..board.size().rows()).map(|row| self.row(board, row)).collect::<Vec<_>>().join(self.sentence_separator)
    }

    /// The merges and the new tile of a turn played from this board.
    pub fn turn(&self, before: &Board, turn: &Turn) -> String {
        let travels = before.travels(turn.direction);
        let pairs = travels.iter().filter(|travel| travel.merges).step_by(2);
        let made: Vec<String> = pairs.map(|travel| (2 * before.value(travel.from)).to_string()).collect();
        let merges =
            if made.is_empty() { String::new() } else { fill(self.said_merges, &[&made.join(self.list_separator)]) };
        let [row, col] = [turn.spawn.cell.row, turn.spawn.cell.col].map(|place| self.count(usize::from(place) + 1));
        self.sentences(&[&merges, &fill(self.said_spawn, &[if turn.spawn.is_four { "4" } else { "2" }, &row, &col])])
    }

    pub fn reason(&self, reason: Reason, better: Direction) -> String {
        let better_move = self.direction(better);
        let percent = |percent: u8| self.permille(10 * u64::from(percent));
        match reason {
            Reason::Danger { tiles, played, better } => {
                let template = if tiles == 1 { self.danger_next } else { self.danger_soon };
                fill(template, &[&percent(played), better_move, &percent(better), &self.count(tiles.into())])
            }
            Reason::LeftCorner(tile) => fill(self.left_corner, &[&tile.to_string(), better_move]),
            Reason::Trapped(tile) => fill(self.trapped, &[&tile.to_string()]),
            Reason::MissedMerge(tile) => fill(self.missed_merge, &[better_move, &tile.to_string()]),
            _ => String::new(),
        }
    }

    pub(crate) fn notice(&self, notice: &Notice, size: Size) -> String {
        let plain = match notice {
            Notice::Won => return fill(self.won, &[&size.goal().to_string()]),
            Notice::ImportFailed(error) => return fill(self.import_failed, &[&self.import_error(error)]),
            &Notice::Restored { added, known, unreadable, is_incomplete } => {
                let counts = fill(self.restored, &[&self.number(added), &self.number(known)]);
                let lost = if unreadable > 0 {
                    fill(self.restored_unreadable, &[&self.number(unreadable)])
                } else {
                    String::new()
                };
                return self.sentences(&[&counts, &lost, if is_incomplete { self.restored_incomplete } else { "" }]);
            }
            Notice::Archived(_) => self.archived,
            Notice::OtherTabSwitched(_) => self.other_tab_switched,
            Notice::BothLinesKept => self.both_lines_kept,
            Notice::MoveLimit => self.move_limit,
            Notice::SaveIsDamaged => self.save_damaged,
            Notice::SaveIsNewer => self.save_newer,
            Notice::GameGone => self.game_gone,
            Notice::Deleted => self.deleted,
            Notice::Copied => self.copied,
            Notice::CopyFailed => self.copy_failed,
            Notice::FileUnreadable => self.file_unreadable,
            Notice::NoReplayOfSetUp => self.no_replay_of_set_up,
            Notice::BackupFailed(BackupError::NotABackup) => self.not_a_backup,
            Notice::BackupFailed(BackupError::Newer) => self.backup_newer,
            Notice::BackupFailed(BackupError::TooLarge) => self.backup_too_large,
            Notice::BackupIsPartial => self.backup_partial,
            Notice::EngineFailed => self.engine_failed,
            Notice::NothingToReview => self.nothing_to_review,
            Notice::ReviewReady => self.review_ready,
        };
        plain.into()
    }

    fn import_error(&self, error: &ImportError) -> String {
        let (template, number) = match *error {
            ImportError::OtherFormat(name) => return fill(self.other_format, &[name]),
            ImportError::Character { character, place } => {
                return fill(self.stray_character, &[&self.count(place), &format!("{:04X}", u32::from(character))]);
            }
            ImportError::TooLarge => (self.too_large, 0),
            ImportError::TooManyMoves | ImportError::Turn { error: TurnError::TooLong, .. } => (self.too_many_moves, 0),
            ImportError::Empty => (self.input_empty, 0),
            ImportError::NewerVersion => (self.code_newer, 0),
            ImportError::CodeCutShort => (self.code_cut_short, 0),
            ImportError::CodeDamaged(part) => (self.code_damaged, part),
            ImportError::Checksum => (self.code_checksum, 0),
            ImportError::ReplayCutShort(moves) => (self.replay_cut_short, moves),
            ImportError::Encoding => (self.wrong_encoding, 0),
            ImportError::StartTiles => (self.start_tiles, 0),
            ImportError::SpawnValue(number) => (self.spawn_value, number),
            ImportError::Turn { number, error: TurnError::Blocked } => (self.move_blocked, number),
            ImportError::Turn { number, .. } => (self.cell_not_free, number),
            ImportError::BoardLength(cells) => (self.board_length, cells),
            ImportError::Board(BoardError::Size) => (self.board_side, 0),
            ImportError::Board(BoardError::Empty) => (self.board_empty, 0),
            ImportError::Board(BoardError::TooLarge | BoardError::Score) => (self.board_too_large, 0),
            _ => (self.unrecognised, 0),
        };
        fill(template, &[&self.count(number)])
    }
}
