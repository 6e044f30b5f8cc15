//! The backup file: a first line, then `key=value;` for every entry, then `end;`. White space means nothing.

use super::Entries;
use super::seal::{escape, unescape};

const NAME: &str = "pocket2048-backup-";
const VERSION: u32 = 1;
const PLAIN: &[u8] = b"/,-";
/// A backup holds many games, so its limit is above that of one game.
pub const MAX_BACKUP_BYTES: usize = 256 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BackupError {
    NotABackup,
    Newer,
    TooLarge,
}

pub struct Backup {
    pub entries: Entries,
    /// Whether the end, or any line, is missing or mangled.
    pub is_incomplete: bool,
}

pub fn write(entries: &Entries) -> String {
    let mut text = format!("{NAME}{VERSION};\n");
    for (key, value) in entries.under("") {
        text.extend([&escape(key, PLAIN), "=", &escape(value, PLAIN), ";\n"]);
    }
    text + "end;\n"
}

pub fn is_backup(text: &str) -> bool {
    text.trim_start_matches(is_filler).starts_with(NAME)
}

fn is_filler(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\u{1a}' | '>')
}

pub fn read(text: &str) -> Result<Backup, BackupError> {
    let text: String = text.chars().filter(|&character| !is_filler(character)).collect();
    let (version, body) =
        text.strip_prefix(NAME).and_then(|rest| rest.split_once(';')).ok_or(BackupError::NotABackup)?;
    match version.parse::<u32>() {
        Ok(VERSION) => {}
        Ok(2..) => return Err(BackupError::Newer),
        _ => return Err(BackupError::NotABackup),
    }
    let lines = body.strip_suffix("end;");
    let mut backup = Backup { entries: Entries::default(), is_incomplete: lines.is_none() };
    for line in lines.unwrap_or(body).split_terminator(';') {
        match line.split_once('=').and_then(|(key, value)| Some((unescape(key)?, unescape(value)?))) {
            Some((key, value)) => backup.entries.set(key, value),
            None => backup.is_incomplete = true,
        }
    }
    Ok(backup)
}
