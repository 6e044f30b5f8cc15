//! The backup file: a first line, then `key=value;` for every entry, then `end;`. White space means nothing.

use super::keys::Entries;
use super::seal::{escape, unescape};
use pocket2048::internal::sort_by;
use std::ops::Range;

const NAME: &str = "pocket2048-backup-";
const VERSION: u32 = 1;
/// In characters, the name included.
const MOST_PREAMBLE: usize = 1100;
const END: &str = "end;";
const PLAIN: &[u8] = b"/,-";
pub const SETTINGS: &str = "setting/";
/// A backup holds many games, so its limit is above that of one game.
pub const MAX_BACKUP_BYTES: usize = 256 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BackupError {
    NotABackup,
    Newer,
    TooLarge,
}

pub fn write<'a>(entries: impl Iterator<Item = (&'a String, &'a String)>) -> String {
    let mut text = format!("{NAME}{VERSION};\n");
    for (key, value) in entries {
        text.extend([&escape(key, PLAIN), "=", &escape(value, PLAIN), ";\n"]);
    }
    text + END + "\n"
}

/// It may come after some words or a fence, as in a message.
pub fn is_backup(text: &str) -> bool {
    let opening: String = text.chars().filter(|&character| !is_filler(character)).take(MOST_PREAMBLE).collect();
    opening.contains(NAME)
}

/// What editors, mail and chat add to a text.
fn is_filler(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\0' | '\u{feff}' | '\u{200b}' | '\u{1a}' | '>')
}

/// A backup with an index of its lines. Entries are unescaped only when asked for, so that a large one is in
/// memory once.
#[derive(Debug, PartialEq)]
pub struct Backup {
    text: String,
    /// Sorted by their text.
    lines: Vec<Range<usize>>,
    /// Whether the end, or any line, is missing or mangled.
    pub is_incomplete: bool,
}

impl Backup {
    pub fn read(mut text: String) -> Result<Backup, BackupError> {
        if text.len() > MAX_BACKUP_BYTES {
            return Err(BackupError::TooLarge);
        }
        if !is_backup(&text) {
            return Err(BackupError::NotABackup);
        }
        text.retain(|character| !is_filler(character));
        let (version, body) =
            text.split_once(NAME).and_then(|(_, rest)| rest.split_once(';')).ok_or(BackupError::NotABackup)?;
        match version.parse::<u32>() {
            Ok(VERSION) => {}
            Ok(2..) => return Err(BackupError::Newer),
            _ => return Err(BackupError::NotABackup),
        }
        let (mut lines, mut has_end, mut is_mangled) = (Vec::new(), false, false);
        let mut start = text.len() - body.len();
        for line in body.split_inclusive(';') {
            if line == END {
                has_end = true;
            } else if line.contains('=') && (!line.contains('%') || unescape(line).is_some()) {
                lines.push(start..start + line.trim_end_matches(';').len());
                has_end = false;
            } else {
                // Words after the end, such as a signature in a mail, take nothing away.
                is_mangled |= !has_end;
            }
            start += line.len();
        }
        sort_by(&mut lines, |one, other| text[one.clone()].cmp(&text[other.clone()]));
        Ok(Backup { text, lines, is_incomplete: is_mangled || !has_end })
    }

    /// The places of the entries under a prefix, which must need no escaping.
    pub fn places(&self, prefix: &str) -> Range<usize> {
        let start = self.lines.partition_point(|line| &self.text[line.clone()] < prefix);
        start..start + self.lines[start..].partition_point(|line| self.text[line.clone()].starts_with(prefix))
    }

    pub fn entry(&self, place: usize) -> Option<(String, String)> {
        let (key, value) = self.text[self.lines[place].clone()].split_once('=')?;
        Some((unescape(key)?, unescape(value)?))
    }

    pub fn under(&self, prefix: &str) -> Entries {
        self.places(prefix).filter_map(|place| self.entry(place)).collect()
    }

    pub fn get(&self, key: &str) -> Option<String> {
        self.under(key).remove(key)
    }
}
