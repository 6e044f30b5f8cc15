//! A browser's storage in memory, for the tests of this crate and of the page. It keeps the browser half's contract.

use crate::format::keys::{self, Entries};
use crate::protocol::{Reply, Request, Step, Timer, Transaction};
use crate::snapshot::{Operation, Span};
use std::collections::BTreeMap;

/// What the tabs of one browser share.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Profile {
    pub database: Entries,
    pub local: Entries,
    /// A write that would make the database larger than so many bytes fails.
    pub quota: Option<usize>,
    /// Every transaction fails.
    pub is_denied: bool,
    /// Local storage takes nothing new.
    pub is_local_full: bool,
    /// The latest time that it has heard of.
    pub now: u64,
}

/// What the browser owes one tab.
#[derive(Debug, Default)]
pub struct Backlog {
    pub transaction: Option<Box<Transaction>>,
    /// When each is due.
    pub timers: BTreeMap<Timer, u64>,
    /// For the other tabs.
    pub messages: Vec<Reply>,
}

impl Backlog {
    /// The earliest timer that is due by then, and its time.
    pub fn take_timer(&mut self, until: u64) -> Option<(Reply, u64)> {
        let (&timer, &due) = self.timers.iter().filter(|(_, due)| **due <= until).min_by_key(|(_, due)| **due)?;
        self.timers.remove(&timer);
        Some((Reply::Timer(timer), due))
    }
}

impl Profile {
    /// Does what the browser does at once, and leaves the rest in the backlog.
    pub fn perform(&mut self, request: Request, backlog: &mut Backlog, now: u64) {
        self.now = now;
        match request {
            Request::Transact(transaction) => {
                assert!(backlog.transaction.replace(transaction).is_none(), "a tab runs one transaction at a time");
            }
            Request::Reconnect => backlog.transaction = None,
            Request::SetTimer(timer, millis) => _ = backlog.timers.insert(timer, now + u64::from(millis)),
            Request::TellOtherTabs { about_records } => backlog.messages.push(Reply::OtherTab { about_records }),
            Request::SetLocal { .. } | Request::RaiseLocal(..) if self.is_local_full => {}
            Request::SetLocal { key, value, replaces } => {
                self.local.insert(key, value);
                self.local.retain(|key, _| !replaces.contains(key));
            }
            Request::RaiseLocal(key, number) => {
                if self.local.get(&key).and_then(|old| old.parse().ok()) < Some(number) {
                    self.local.insert(key, number.to_string());
                }
            }
            Request::RemoveLocal { key, value } => {
                if value.is_none() || self.local.get(&key) == value.as_ref() {
                    self.local.remove(&key);
                }
            }
        }
    }

    /// Runs a transaction to its end: all of it is committed, or none.
    pub fn transact(&mut self, transaction: &mut Transaction) -> Reply {
        if self.is_denied {
            return transaction.failure();
        }
        loop {
            match transaction.step(self.now) {
                Step::Read(spans) => {
                    assert!(!spans.is_empty(), "a transaction that reads nothing would never end");
                    for key in spans.iter().flat_map(|span| self.keys_in(span)) {
                        let value = self.database[&key].clone();
                        transaction.learn(key, value);
                    }
                }
                Step::Finish(operations, reply) => {
                    return if self.commit(operations) { reply } else { transaction.failure() };
                }
            }
        }
    }

    fn keys_in(&self, span: &Span) -> Vec<String> {
        match span {
            Span::Key(key) => self.database.get_key_value(key).map(|(key, _)| key.clone()).into_iter().collect(),
            Span::Under(prefix) => keys::under(&self.database, prefix).map(|(key, _)| key.clone()).collect(),
        }
    }

    fn commit(&mut self, operations: Vec<Operation>) -> bool {
        let before = self.quota.filter(|_| !operations.is_empty()).map(|quota| (quota, self.database.clone()));
        for operation in operations {
            match operation {
                Operation::Put(key, value) => _ = self.database.insert(key, value),
                Operation::Remove(span) => self.keys_in(&span).iter().for_each(|key| _ = self.database.remove(key)),
            }
        }
        match before {
            Some((quota, before)) if bytes(&self.database) > quota.max(bytes(&before)) => {
                self.database = before;
                false
            }
            _ => true,
        }
    }
}

pub fn bytes(entries: &Entries) -> usize {
    entries.iter().map(|(key, value)| key.len() + value.len()).sum()
}
