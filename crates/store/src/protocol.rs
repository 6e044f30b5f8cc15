//! What the store asks of the browser, and what the browser tells it.

use crate::batch::{Batch, Outcome};
use crate::format::keys::Entries;
use crate::query::{Answer, Query};
use crate::snapshot::{Operation, Snapshot, Span, Unread};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Transact(Box<Transaction>),
    /// Abort whatever is under way, and open the database anew for the next transaction.
    Reconnect,
    /// In so many milliseconds. It replaces a timer of the same kind.
    SetTimer(Timer, u32),
    /// They get [`Reply::OtherTab`].
    TellOtherTabs {
        about_records: bool,
    },
    /// Set a key of local storage and then, only if that worked, remove the keys that it replaces.
    SetLocal {
        key: String,
        value: String,
        replaces: Vec<String>,
    },
    /// Set a key of local storage, unless it holds a higher number.
    RaiseLocal(String, u64),
    /// Remove a key of local storage, if it holds this value when one is given.
    RemoveLocal {
        key: String,
        value: Option<String>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    /// From [`Step::Finish`] or [`Transaction::failure`].
    Transacted {
        ticket: u64,
        report: Option<Box<Report>>,
    },
    Timer(Timer),
    Hidden(bool),
    /// The page is closing, or may be.
    Leaving,
    /// The page has the focus again, or has another reason to look for what other tabs did.
    Focus,
    OtherTab {
        about_records: bool,
    },
    /// Entries of local storage, among which may be rescues that other tabs have left.
    Local(Entries),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Timer {
    /// The next write may start.
    Write,
    /// Reads that failed may be tried again.
    Retry,
    /// The player has waited long enough for a game.
    Late,
    /// The transaction has taken too long.
    Stuck,
    /// The catalog may be read again.
    Catalog,
    /// The next slice of a long computation.
    Slice,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// One for each batch.
    pub(crate) outcomes: Vec<Outcome>,
    pub(crate) answer: Answer,
}

/// The work of one database transaction. Call [`Transaction::step`] until it finishes.
#[derive(Clone, Debug, PartialEq)]
pub struct Transaction {
    pub(crate) ticket: u64,
    pub(crate) now: u64,
    pub(crate) batches: Vec<Rc<Batch>>,
    /// If not, the batches only shape the answer.
    pub(crate) writes: bool,
    pub(crate) query: Query,
    pub(crate) snapshot: Snapshot,
}

#[derive(Debug)]
pub enum Step {
    /// Pass every entry in these spans to [`Transaction::learn`], within the same transaction, and step again.
    Read(Vec<Span>),
    /// Carry these out in order, and deliver the reply once they are committed.
    Finish(Vec<Operation>, Reply),
}

impl Transaction {
    pub fn writes(&self) -> bool {
        self.writes
    }

    pub fn learn(&mut self, key: String, value: String) {
        self.snapshot.learn(key, value);
    }

    /// `now` is in milliseconds since 1970. The transaction may have waited long for its turn.
    pub fn step(&mut self, now: u64) -> Step {
        self.now = self.now.max(now);
        let Ok(report) = self.run() else { return Step::Read(self.snapshot.start_over()) };
        let operations = if self.writes { self.snapshot.take_operations() } else { Vec::new() };
        Step::Finish(operations, Reply::Transacted { ticket: self.ticket, report: Some(Box::new(report)) })
    }

    /// The reply if it could not be committed.
    pub fn failure(&self) -> Reply {
        Reply::Transacted { ticket: self.ticket, report: None }
    }

    pub(crate) fn run(&mut self) -> Result<Report, Unread> {
        self.snapshot.need(self.query.first_reads())?;
        let outcomes = self.batches.iter().map(|batch| batch.apply(&mut self.snapshot, self.now));
        let outcomes = outcomes.collect::<Result<_, _>>()?;
        Ok(Report { outcomes, answer: self.query.answer(&mut self.snapshot)? })
    }
}
