//! Games leaving and entering the page: sharing, import, backup and restore.

use crate::effect::Effect;
use crate::model::Model;
use crate::notice::Notice;
use crate::settings::Setting;
use crate::store::backup::{self, BackupError, MAX_BACKUP_BYTES};
use crate::store::head::Mark;
use crate::store::sync::{Opening, Purpose};
use crate::store::{Entries, GameId};
use pocket2048::{Format, Game, ImportError, MAX_INPUT_BYTES};

/// Where a backup keeps the settings.
const SETTINGS: &str = "setting/";

#[derive(Clone, Debug, PartialEq)]
pub enum Transfer {
    Copy(Format),
    CopyLink,
    CopyResult,
    Download(Format),
    Backup,
    /// Pasted or typed text, or the fragment of a link.
    Text(String),
    File(Expect, Vec<u8>),
    FileTooLarge(Expect),
    FileUnreadable,
}

/// What the player meant a file to be. A backup is recognised wherever it is given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Expect {
    Game,
    Backup,
}

impl Expect {
    /// A larger file is refused unread.
    pub fn limit(self) -> usize {
        if self == Expect::Game { MAX_INPUT_BYTES } else { MAX_BACKUP_BYTES }
    }
}

impl Model {
    pub(crate) fn transfer(&mut self, transfer: Transfer) {
        let game = &self.shown().game;
        match transfer {
            Transfer::Copy(format) => match game.export(format) {
                Ok(text) => self.effects.push(Effect::Copy(text)),
                Err(_) => self.tell(Notice::NoReplayOfSetUp),
            },
            Transfer::CopyLink => {
                let link = self.surroundings.address.as_ref().zip(game.export(Format::Code).ok());
                self.effects.extend(link.map(|(address, code)| Effect::Copy(format!("{address}#{code}"))));
            }
            Transfer::CopyResult => self.effects.push(Effect::Copy(self.words().result(self.shown()))),
            Transfer::Download(format) => match game.export_bytes(format) {
                Ok(bytes) => {
                    let name = format!(
                        "2048-{}-{}.{}",
                        game.size(),
                        game.score(),
                        if format == Format::Verse { "vrs" } else { "txt" }
                    );
                    self.effects.push(Effect::Download { name, bytes });
                }
                Err(_) => self.tell(Notice::NoReplayOfSetUp),
            },
            Transfer::Backup => self.read(Purpose::Backup, vec![String::new()]),
            Transfer::Text(text) if backup::is_backup(&text) => self.begin_restore(&text),
            Transfer::Text(text) => self.import(Game::import(&text)),
            Transfer::File(expect, bytes) => match String::from_utf8_lossy(&bytes) {
                text if expect == Expect::Backup || backup::is_backup(&text) => self.begin_restore(&text),
                _ => self.import(Game::import_bytes(&bytes)),
            },
            Transfer::FileTooLarge(Expect::Game) => self.tell(Notice::ImportFailed(ImportError::TooLarge)),
            Transfer::FileTooLarge(Expect::Backup) => self.tell(Notice::BackupFailed(BackupError::TooLarge)),
            Transfer::FileUnreadable => self.tell(Notice::FileUnreadable),
        }
    }

    fn import(&mut self, imported: Result<Game, ImportError>) {
        match imported {
            Ok(game) => self.load(game, Mark::Import, None),
            Err(error) => self.tell(Notice::ImportFailed(error)),
        }
    }

    /// Entries that this version cannot read go into the file as they are.
    pub(crate) fn download_backup(&mut self, mut entries: Entries, is_whole: bool) {
        self.vault.overlay(&mut entries);
        if entries.game_ids().all(|id| id != self.save().id) {
            entries.set_all(&self.save().entries(0));
        }
        for setting in Setting::all() {
            entries.set(format!("{SETTINGS}{}", setting.name()), self.settings.get(setting).into());
        }
        let name = format!("2048-backup-{}.txt", self.surroundings.locale.day(self.now));
        self.effects.push(Effect::Download { name, bytes: backup::write(&entries).into_bytes() });
        if !is_whole {
            self.tell(Notice::BackupIsPartial);
        }
    }

    fn begin_restore(&mut self, text: &str) {
        match backup::read(text) {
            Ok(backup) => {
                self.restoring = Some(backup);
                self.read(Purpose::Restore, vec![String::new()]);
            }
            Err(error) => self.tell(Notice::BackupFailed(error)),
        }
    }

    pub(crate) fn finish_restore(&mut self, stored: &Entries) {
        let Some(backup) = self.restoring.take() else { return };
        let (panel, position) = (self.panel, self.game().position());
        let merged = self.vault.merge(&backup.entries, stored);
        self.take_bests(&backup.entries);
        for setting in Setting::all() {
            if let Some(choice) = backup
                .entries
                .get(&format!("{SETTINGS}{}", setting.name()))
                .filter(|_| self.settings.is_default(setting))
            {
                self.change_setting(setting, choice);
            }
        }
        self.adopt_running_games(&backup.entries);
        // On a new device, go on where the old one left off.
        let is_restored = |id: &GameId| self.vault.find(*id).is_some();
        let last_game = backup.entries.last_size().and_then(|size| backup.entries.running(size)).filter(is_restored);
        match last_game.filter(|_| self.save().head().is_blank()) {
            Some(id) => self.open(id, Opening::Resume),
            None if self.game().position() != position => self.show_running_game(),
            None => {}
        }
        self.panel = panel;
        self.read_library();
        let (added, known, unreadable) = (merged.added, merged.known, merged.unreadable);
        self.tell(Notice::Restored { added, known, unreadable, is_incomplete: backup.is_incomplete });
    }
}
