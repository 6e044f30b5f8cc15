//! What the store asks of the browser, what the browser tells it, and what it tells the page.

use crate::batch::{Batch, Outcome};
use crate::format::backup::BackupError;
use crate::format::head::Head;
use crate::format::keys::{Entries, GameId};
use crate::format::save::Save;
use crate::format::seal::Unreadable;
use crate::query::{Answer, Query};
use crate::snapshot::{Operation, Snapshot, Span, Unread};
use pocket2048::Size;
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

/// What the store tells the page.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// Once: the first game is in hand, or the database is late or has failed and play goes on in memory.
    Opened,
    /// Another game or position is on screen, by anything but [`crate::Store::change`].
    Switched {
        cause: Cause,
        /// The player's own game that has lost its slot to this one.
        replaced: Option<Box<Head>>,
        /// The visit that was on screen, if it is kept.
        left_visit: Option<Box<Head>>,
    },
    /// Play went two ways, or began before the stored game could be read. `other` is the one that is not on screen.
    BothKept {
        other: GameId,
    },
    Loaded(Box<Save>),
    /// The answer to [`crate::Store::read`]. `None` if the game is not there or cannot be read.
    Read {
        id: GameId,
        save: Option<Box<Save>>,
    },
    /// The game that was asked for is not in the database.
    Missing,
    Unreadable(Unreadable),
    /// The database did not give the game that was asked for. It may still be there.
    ReadFailed,
    Deleted {
        count: usize,
    },
    Restored {
        ticket: u32,
        result: Result<Restored, RestoreError>,
    },
    /// If it is not whole, the database could not be read and the text holds only what is in memory.
    Backup {
        ticket: u32,
        text: String,
        is_whole: bool,
    },
    Codes {
        ticket: u32,
        result: Result<Vec<Code>, ReadFailed>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// The page has handed over a new game.
    Started,
    /// The page has asked for a stored one.
    Asked,
    OtherTab,
    /// The database has answered at last.
    CameBack,
    Restored,
    Deleted,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Restored {
    /// Games that were new here, or that the backup has taken further.
    pub added: u64,
    pub known: u64,
    /// Games and records.
    pub unreadable: u64,
    /// The file's end, or a line of it, is missing or mangled.
    pub is_incomplete: bool,
    /// By name. Applying them is up to the page.
    pub settings: Vec<(String, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RestoreError {
    Backup(BackupError),
    /// The database is full, denied or broken. It had taken `added` games by then, and keeps them.
    Refused {
        added: u64,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Code {
    pub code: String,
    pub size: Size,
    pub score: u64,
    pub moves: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReadFailed;
