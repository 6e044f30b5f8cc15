//! What is kept between visits. The store is a sorted map from text to text; docs/storage.md lists its keys.

pub mod backup;
pub mod batch;
mod glimpse;
pub mod head;
mod merge;
pub mod save;
pub mod seal;
pub mod sync;
pub mod tally;
pub mod vault;

use pocket2048::Size;

pub type GameId = u64;

pub const HEADS: &str = "head/";
pub const TURNS: &str = "turns/";
pub const RUNNING: &str = "running/";
pub const BESTS: &str = "best/";
pub const SOUNDNESS: &str = "sound/";
/// The size that was last on screen.
pub const LAST_SIZE: &str = "running/size";

pub fn game_key(family: &str, id: GameId) -> String {
    format!("{family}{id:016x}")
}

pub fn size_key(family: &str, size: Size) -> String {
    format!("{family}{size}")
}

pub fn parse_id(text: &str) -> Option<GameId> {
    u64::from_str_radix(text, 16).ok()
}

/// The prefixes under which one game is stored.
pub fn game_prefixes(id: GameId) -> Vec<String> {
    [HEADS, TURNS, SOUNDNESS].map(|family| game_key(family, id)).into()
}

/// Entries in key order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entries(Vec<(String, String)>);

impl Entries {
    fn place(&self, key: &str) -> usize {
        self.0.partition_point(|entry| entry.0.as_str() < key)
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.get(self.place(key)).filter(|entry| entry.0 == key).map(|entry| entry.1.as_str())
    }

    pub fn set(&mut self, key: String, value: String) {
        let place = self.place(&key);
        match self.0.get_mut(place).filter(|entry| entry.0 == key) {
            Some(entry) => entry.1 = value,
            None => self.0.insert(place, (key, value)),
        }
    }

    pub fn remove_under(&mut self, prefix: &str) {
        let start = self.place(prefix);
        self.0.drain(start..start + self.under(prefix).len());
    }

    /// The entries whose keys start with the prefix.
    pub fn under(&self, prefix: &str) -> &[(String, String)] {
        let rest = &self.0[self.place(prefix)..];
        &rest[..rest.partition_point(|entry| entry.0.starts_with(prefix))]
    }

    pub fn set_all(&mut self, entries: &[(String, String)]) {
        entries.iter().for_each(|(key, value)| self.set(key.clone(), value.clone()));
    }

    pub fn number(&self, key: &str) -> Option<u64> {
        seal::number(self.get(key)?)
    }

    /// The game that is running on a board of this size.
    pub fn running(&self, size: Size) -> Option<GameId> {
        parse_id(seal::open(self.get(&size_key(RUNNING, size))?).ok()?)
    }

    pub fn last_size(&self) -> Option<Size> {
        seal::open(self.get(LAST_SIZE)?).ok()?.parse().ok()
    }

    pub fn game_ids(&self) -> impl Iterator<Item = GameId> {
        self.under(HEADS).iter().filter_map(|(key, _)| parse_id(&key[HEADS.len()..]))
    }
}
