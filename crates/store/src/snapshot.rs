//! The part of the database that one transaction has read, with its changes laid over it.
//!
//! The browser answers reads later, but the code that decides a transaction is plain code. Where it needs what has not
//! been read, it gives up with [`Unread`], and runs again from the top once the browser has fetched that.

use crate::format::head::Head;
use crate::format::keys::{self, Entries, GameId, HEADS, game_key};
use std::collections::BTreeSet;
use std::ops::Bound;

#[derive(Clone, Debug, PartialEq)]
pub enum Span {
    Key(String),
    /// Every key with this prefix.
    Under(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Operation {
    Put(String, String),
    Remove(Span),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unread;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    entries: Entries,
    read_keys: BTreeSet<String>,
    /// None is a prefix of another, so only the nearest one before a key can cover it.
    read_prefixes: BTreeSet<String>,
    wanted: Vec<Span>,
    operations: Vec<Operation>,
    /// What the operations of this run replaced, oldest first.
    replaced: Vec<(String, Option<String>)>,
}

impl Snapshot {
    /// A database that is known to hold nothing.
    pub fn empty() -> Snapshot {
        Snapshot { read_prefixes: BTreeSet::from([String::new()]), ..Snapshot::default() }
    }

    fn has_read(&self, span: &Span) -> bool {
        let (Span::Key(text) | Span::Under(text)) = span;
        let nearest =
            self.read_prefixes.range::<str, _>((Bound::Unbounded, Bound::Included(text.as_str()))).next_back();
        nearest.is_some_and(|prefix| text.starts_with(prefix))
            || matches!(span, Span::Key(key) if self.read_keys.contains(key))
    }

    /// Asks for all of these in one round trip.
    pub fn need(&mut self, spans: impl IntoIterator<Item = Span>) -> Result<(), Unread> {
        let before = self.wanted.len();
        for span in spans {
            if !self.has_read(&span) {
                self.wanted.push(span);
            }
        }
        if self.wanted.len() == before { Ok(()) } else { Err(Unread) }
    }

    pub fn get(&mut self, key: &str) -> Result<Option<&str>, Unread> {
        if !self.entries.contains_key(key) {
            self.need([Span::Key(key.into())])?;
        }
        Ok(self.entries.get(key).map(String::as_str))
    }

    /// `None` if there is no such game or it is unreadable.
    pub fn head(&mut self, id: GameId) -> Result<Option<Head>, Unread> {
        Ok(self.get(&game_key(HEADS, id))?.and_then(|value| Head::decode(id, value).ok()))
    }

    /// Says nothing about keys that [`Snapshot::need`] has not been asked for.
    pub fn entries(&self) -> &Entries {
        &self.entries
    }

    pub fn put(&mut self, key: String, value: String) {
        self.replaced.push((key.clone(), self.entries.insert(key.clone(), value.clone())));
        self.operations.push(Operation::Put(key, value));
    }

    pub fn remove(&mut self, span: Span) {
        let doomed = match &span {
            Span::Key(key) => vec![key.clone()],
            Span::Under(prefix) => keys::under(&self.entries, prefix).map(|(key, _)| key.clone()).collect(),
        };
        for key in doomed {
            let value = self.entries.remove(&key);
            self.replaced.push((key, value));
        }
        self.operations.push(Operation::Remove(span));
    }

    /// Takes back this run's changes, and returns what to read before the next.
    pub fn start_over(&mut self) -> Vec<Span> {
        self.operations.clear();
        while let Some((key, value)) = self.replaced.pop() {
            match value {
                Some(value) => self.entries.insert(key, value),
                None => self.entries.remove(&key),
            };
        }
        let mut spans = std::mem::take(&mut self.wanted);
        spans.retain(|span| self.mark_read(span));
        spans
    }

    /// Returns false if it was read already.
    fn mark_read(&mut self, span: &Span) -> bool {
        match span {
            _ if self.has_read(span) => false,
            Span::Key(key) => self.read_keys.insert(key.clone()),
            Span::Under(prefix) => {
                let later = self.read_prefixes.range::<str, _>((Bound::Included(prefix.as_str()), Bound::Unbounded));
                for covered in later.take_while(|other| other.starts_with(prefix)).cloned().collect::<Vec<_>>() {
                    self.read_prefixes.remove(&covered);
                }
                self.read_prefixes.insert(prefix.clone())
            }
        }
    }

    pub fn learn(&mut self, key: String, value: String) {
        self.entries.insert(key, value);
    }

    pub fn take_operations(&mut self) -> Vec<Operation> {
        std::mem::take(&mut self.operations)
    }

    pub fn take_entries(&mut self) -> Entries {
        std::mem::take(&mut self.entries)
    }
}

/// Unlike `collect`, this goes on after an item that is unread, so that one round trip serves them all.
pub fn each<T>(results: impl Iterator<Item = Result<T, Unread>>) -> Result<Vec<T>, Unread> {
    results.collect::<Vec<_>>().into_iter().collect()
}
