//! Best scores, daily results and small texts. Each kind has a rule that picks one of two values, so that any order of
//! writes ends alike.

use crate::format::head::Marks;
use crate::format::keys::{self, BESTS, DAYS, Entries, GameId, RECORDS};
use crate::format::seal::{self, Unreadable};
use pocket2048::Size;
use std::collections::BTreeSet;

pub const PREFIXES: [&str; 3] = [BESTS, DAYS, RECORDS];
/// Where the second release reads and writes a day's result. It lets any later text win there, so the result is under
/// [`DAYS`] too, out of its reach.
const SHARED_DAYS: &str = "record/daily/";

/// How the first attempt at a day's game stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attempt {
    pub id: GameId,
    pub score: u64,
    pub top_tile: u64,
    pub moves: u64,
    pub is_over: bool,
    /// Its game was deleted before it ended, so the day is open again.
    pub is_deleted: bool,
    /// The help that it had up to here.
    pub marks: Marks,
    /// The time of the day's first move. Earlier releases noted neither this nor the marks.
    pub started: Option<u64>,
}

impl Attempt {
    fn encode(&self) -> String {
        let Attempt { id, score, top_tile, moves, is_over, is_deleted, marks, started } = *self;
        let state = u8::from(is_over) + 2 * u8::from(is_deleted);
        format!("{id},{score},{top_tile},{moves},{state},{},{}", marks.0, started.unwrap_or(0))
    }

    fn decode(text: &str) -> Option<Attempt> {
        let numbers: Vec<u64> = text.split(',').map(|field| field.parse().ok()).collect::<Option<_>>()?;
        let (&[id, score, top_tile, moves, state], rest) = numbers.split_first_chunk()?;
        let &[marks, started] = rest.first_chunk().unwrap_or(&[0, 0]);
        let (marks, started) = (Marks(marks.try_into().ok()?), (started > 0).then_some(started));
        let attempt =
            Attempt { id, score, top_tile, moves, is_over: state == 1, is_deleted: state == 2, marks, started };
        (state <= 2 && top_tile.is_power_of_two()).then_some(attempt)
    }
}

/// A record's time and text.
fn decode(value: &str) -> Option<(u64, &str)> {
    let (time, text) = seal::open(value).ok()?.split_once(',')?;
    Some((time.parse().ok()?, text))
}

/// Of two values for one key, the one with the higher rank is kept. `None` if it cannot be read.
fn rank(key: &str, value: &str) -> Option<[u64; 3]> {
    if key.starts_with(BESTS) {
        return Some([seal::number(value)?, 0, 0]);
    }
    let (time, text) = decode(value)?;
    if !key.starts_with(DAYS) && !key.starts_with(SHARED_DAYS) {
        return Some([time, 0, 0]);
    }
    // The first ending is final. Until there is one, the attempt that began first is followed.
    let (attempt, earlier) = (Attempt::decode(text)?, |time: u64| u64::MAX - time);
    Some(if attempt.is_over { [1, earlier(time), 0] } else { [0, earlier(attempt.started.unwrap_or(0)), time] })
}

fn is_newer(value: &str) -> bool {
    seal::open(value) == Err(Unreadable::Newer)
}

pub fn is_damaged(key: &str, value: &str) -> bool {
    rank(key, value).is_none() && !is_newer(value)
}

/// Whether a value should take the place of the one that is there. Its text breaks a tie.
pub fn supersedes(key: &str, value: &str, old: Option<&str>) -> bool {
    match old.filter(|old| !is_damaged(key, old)) {
        None => !is_damaged(key, value),
        Some(old) => !is_newer(old) && (rank(key, value), value) > (rank(key, old), old),
    }
}

/// Keeps the winner of each key. Returns whether that is the new value.
pub fn join(entries: &mut Entries, key: &str, value: &str) -> bool {
    let wins = supersedes(key, value, entries.get(key).map(String::as_str));
    if wins {
        entries.insert(key.into(), value.into());
    }
    wins
}

pub fn best_entry(size: Size, score: u64) -> (String, String) {
    (format!("{BESTS}{size}"), seal::seal_numbers(&[score]))
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Records {
    /// As they are stored.
    pub(crate) entries: Entries,
    /// The keys of stored values that cannot be read. Each stays as it is until it is set again.
    pub damaged: BTreeSet<String>,
    /// It changes whenever a read of the database brings something new.
    pub revision: u64,
}

impl Records {
    pub fn get(&self, name: &str) -> Option<&str> {
        Some(decode(self.entries.get(&[RECORDS, name].concat())?)?.1)
    }

    /// The names that start with the prefix, whole and in order, with their texts.
    pub fn under<'a>(&'a self, prefix: &str) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        let prefix = [RECORDS, prefix].concat();
        let found: Vec<_> = keys::under(&self.entries, &prefix).collect();
        found.into_iter().filter_map(|(key, value)| Some((&key[RECORDS.len()..], decode(value)?.1)))
    }

    pub fn attempt(&self, day: &str) -> Option<Attempt> {
        let values = [DAYS, SHARED_DAYS].map(|prefix| self.entries.get(&[prefix, day].concat()));
        Attempt::decode(decode(values.into_iter().flatten().max_by_key(|value| rank(DAYS, value))?)?.1)
    }

    pub(crate) fn best(&self, size: Size) -> u64 {
        self.entries.get(&format!("{BESTS}{size}")).and_then(|value| seal::number(value)).unwrap_or(0)
    }

    /// Takes what the database holds.
    pub(crate) fn take_all(&mut self, stored: &Entries) {
        for (key, value) in PREFIXES.into_iter().flat_map(|prefix| keys::under(stored, prefix)) {
            let is_new = match self.entries.get(key) == Some(value) {
                true => false,
                false if is_damaged(key, value) => self.damaged.insert(key.clone()),
                false => join(&mut self.entries, key, value),
            };
            self.revision += u64::from(is_new);
        }
    }

    /// The entry that sets a text. Its time is after that of the one it replaces, whatever the clock says.
    pub(crate) fn entry(&self, key: String, text: &str, now: u64) -> (String, String) {
        let after = self.entries.get(&key).and_then(|value| decode(value)).map_or(0, |old| old.0.saturating_add(1));
        (key, seal::seal(&format!("{},{text}", now.max(after))))
    }

    /// An ending bears the time that it really had, since the first of them wins.
    pub(crate) fn attempt_entries(&self, day: &str, attempt: Attempt, now: u64) -> [(String, String); 2] {
        [DAYS, SHARED_DAYS].map(|prefix| match ([prefix, day].concat(), attempt.encode()) {
            (key, text) if attempt.is_over => (key, seal::seal(&format!("{now},{text}"))),
            (key, text) => self.entry(key, &text, now),
        })
    }
}
