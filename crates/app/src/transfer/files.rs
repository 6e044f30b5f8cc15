//! Files that were chosen or dropped. However many come together, one notice accounts for them all.

use super::{Contents, restore, take};
use crate::base::effect::Expect;
use crate::host::Host;
use crate::ui::refusals;
use crate::ui::words::{Text, Words};
use pocket2048::ImportError;
use pocket2048::internal::import_file;
use pocket2048_store::{BackupError, RestoreError, is_backup};

/// More would push the game off the screen. The rest are counted.
const MOST_FILES_NAMED: usize = 4;

pub struct ChosenFile {
    pub name: String,
    pub content: Content,
}

pub enum Content {
    /// The text is what the browser makes of the bytes. Those are left out of a file that is too large for a game.
    Read {
        bytes: Vec<u8>,
        text: String,
    },
    TooLarge,
    Unreadable,
}

pub fn take_files(expect: Expect, files: Vec<ChosenFile>, host: &mut Host) {
    let is_alone = files.len() == 1;
    let (mut games, mut refused) = (Vec::new(), Vec::new());
    for ChosenFile { name, content } in files {
        match read(expect, content, &host.words) {
            Ok(Contents::Backup(text)) => restore(text, host),
            Ok(contents) if is_alone => take(contents, host),
            Ok(Contents::Games(more)) => games.extend(more),
            Ok(Contents::Challenge(challenge)) => games.push(challenge.game),
            Err(refusal) if is_alone => host.tell_with(refusal, None),
            Err(refusal) => refused.push(host.words.fill(Text::AboutFile, &[&name, &refusal])),
        }
    }
    if refused.is_empty() {
        return take(Contents::Games(games), host);
    }
    let words = &host.words;
    let unnamed = refused.split_off(refused.len().min(MOST_FILES_NAMED)).len();
    refused.extend((unnamed > 0).then(|| words.counted(Text::MoreFilesRefused, unnamed)));
    refused.extend((!games.is_empty()).then(|| words.counted(Text::ImportedGames, games.len())));
    host.tell_with(words.sentences(&refused.iter().map(String::as_str).collect::<Vec<_>>()), None);
    super::keep_all(games, host);
}

/// Either kind of file is taken wherever it is given. What was expected only words the refusal.
fn read(expect: Expect, content: Content, words: &Words) -> Result<Contents, String> {
    let refusal = |as_game: ImportError, as_backup: BackupError| match expect {
        Expect::Game => refusals::not_imported(&as_game, words),
        Expect::Backup => refusals::not_restored(RestoreError::Backup(as_backup), words),
    };
    match content {
        Content::Read { text, .. } if is_backup(&text) => Ok(Contents::Backup(text)),
        Content::Read { bytes, text } => Contents::of_games(&text, || import_file(&bytes, &text))
            .map_err(|error| refusal(error, BackupError::NotABackup)),
        Content::TooLarge => Err(refusal(ImportError::TooLarge, BackupError::TooLarge)),
        Content::Unreadable => Err(words.get(Text::FileUnreadable).into()),
    }
}
