//! Best scores and small texts. Each has a rule that picks one of two values, so any order of writes ends alike.

use crate::format::keys::{self, BESTS, Entries, RECORDS, size_key};
use crate::format::seal::{self, Unreadable};
use pocket2048::Size;

fn decode(value: &str) -> Option<(u64, &str)> {
    let (stamp, text) = seal::open(value).ok()?.split_once(',')?;
    Some((stamp.parse().ok()?, text))
}

/// Whether an entry under `best/` or `record/` should take the place of the one that is there.
pub fn supersedes(key: &str, value: &str, old: Option<&str>) -> bool {
    let Some(old) = old.filter(|old| seal::open(old) != Err(Unreadable::Damaged)) else {
        return seal::open(value) != Err(Unreadable::Damaged);
    };
    let is_greater =
        if key.starts_with(BESTS) { seal::number(value) > seal::number(old) } else { decode(value) > decode(old) };
    is_greater && seal::open(old) != Err(Unreadable::Newer)
}

/// Keeps the winner of each key.
pub fn join(entries: &mut Entries, key: &str, value: &str) {
    if supersedes(key, value, entries.get(key).map(String::as_str)) {
        entries.insert(key.into(), value.into());
    }
}

pub fn best_entry(size: Size, score: u64) -> (String, String) {
    (size_key(BESTS, size), seal::seal_numbers(&[score]))
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Records {
    /// As they are stored.
    entries: Entries,
}

impl Records {
    pub fn get(&self, key: &str) -> Option<&str> {
        Some(decode(self.entries.get(&[RECORDS, key].concat())?)?.1)
    }

    /// The keys that start with the prefix, whole and in order, with their texts.
    pub fn under<'a>(&'a self, prefix: &str) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        let prefix = [RECORDS, prefix].concat();
        let found: Vec<_> = keys::under(&self.entries, &prefix).collect();
        found.into_iter().filter_map(|(key, value)| Some((&key[RECORDS.len()..], decode(value)?.1)))
    }

    pub(crate) fn entries(&self) -> &Entries {
        &self.entries
    }

    pub(crate) fn take(&mut self, key: &str, value: &str) {
        join(&mut self.entries, key, value);
    }

    pub(crate) fn take_all(&mut self, entries: &Entries) {
        keys::under(entries, RECORDS).for_each(|(key, value)| self.take(key, value));
    }

    /// The entry that sets a record. Its stamp is after the one it replaces, whatever the clock says.
    pub(crate) fn entry(&self, name: &str, text: &str, now: u64) -> (String, String) {
        let key = [RECORDS, name].concat();
        let after = self.entries.get(&key).and_then(|value| decode(value)).map_or(0, |old| old.0.saturating_add(1));
        (key, seal::seal(&format!("{},{text}", now.max(after))))
    }
}
