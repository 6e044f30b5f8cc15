//! The part of the database that one transaction has read, with its changes laid over it.
//!
//! The browser answers reads later, but the code that decides a transaction is plain code. Where it needs what has not
//! been read, it gives up with [`Unread`], and runs again from the top once the browser has fetched that.

use crate::format::keys::{self, Entries};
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
    /// This and the next are sets: their values are empty.
    read_keys: Entries,
    /// None is a prefix of another, so only the nearest one before a key can cover it.
    read_prefixes: Entries,
    wanted: Vec<Span>,
    operations: Vec<Operation>,
    /// What the operations of this run replaced, oldest first.
    replaced: Vec<(String, Option<String>)>,
}

impl Snapshot {
    /// A database that is known to hold nothing.
    pub fn empty() -> Snapshot {
        Snapshot { read_prefixes: keys::gather(std::iter::once(Default::default())), ..Snapshot::default() }
    }

    fn has_read(&self, span: &Span) -> bool {
        let (Span::Key(text) | Span::Under(text)) = span;
        let nearest =
            self.read_prefixes.range::<str, _>((Bound::Unbounded, Bound::Included(text.as_str()))).next_back();
        nearest.is_some_and(|(prefix, _)| text.starts_with(prefix))
            || matches!(span, Span::Key(key) if self.read_keys.contains_key(key))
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
            Span::Under(prefix) => keys_under(&self.entries, prefix),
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
            _ if self.has_read(span) => return false,
            Span::Key(key) => self.read_keys.insert(key.clone(), String::new()),
            Span::Under(prefix) => {
                for covered in keys_under(&self.read_prefixes, prefix) {
                    self.read_prefixes.remove(&covered);
                }
                self.read_prefixes.insert(prefix.clone(), String::new())
            }
        };
        true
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

fn keys_under(entries: &Entries, prefix: &str) -> Vec<String> {
    keys::under(entries, prefix).map(|(key, _)| key.clone()).collect()
}
