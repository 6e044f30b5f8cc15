//! Which transaction comes next. A tab runs one at a time, so it always knows which of its changes an answer includes.

use crate::event::Cause;
use crate::format::keys::GameId;
use crate::query::Want;
use std::collections::VecDeque;

/// A read that the page asked for, and waits for an event about.
#[derive(Clone, Debug, PartialEq)]
pub enum Ask {
    Load(GameId),
    Read(GameId),
    Backup { ticket: u32, settings: Vec<(String, String)> },
    Codes { ticket: u32 },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Job {
    /// Read the game to put on screen.
    Open(Want),
    Write,
    Ask(Ask),
    /// Read what a restore needs before its first piece.
    Kin,
    /// Write a piece of a restore.
    Piece,
    /// Look for what has become of the running game.
    Follow(Cause),
    Catalog,
    Records,
}

/// The wait for the game to put on screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Opening {
    No,
    /// Input is held.
    Waiting(Want),
    /// A stand-in is on screen. The game takes its place when it comes, unless the stand-in is played first.
    Late(Want),
}

/// How well the copy in memory of some part of the database is known.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reading {
    /// Whether the last read worked. `None` before the first has ended.
    pub worked: Option<bool>,
    /// The database may have changed since the last read began.
    pub is_stale: bool,
}

/// What there is to do, apart from the changes themselves.
pub struct Agenda {
    pub opening: Opening,
    /// When the player asked for the game that is being opened.
    pub asked_at: u64,
    /// What the stand-in, while there is one, stands in for.
    pub stand_in_for: Want,
    pub asks: VecDeque<Ask>,
    /// The running game may have been changed from outside, for this reason.
    pub follow: Option<Cause>,
    /// `None` while nobody watches it.
    pub catalog: Option<Reading>,
    pub records: Reading,
    /// A job that has failed once. It is tried again at once, on a new connection, before anyone is told.
    pub second_try: Option<Job>,
    pub is_hidden: bool,
    /// Each of these holds some jobs back until its timer.
    pub is_write_resting: bool,
    pub is_retry_resting: bool,
    pub is_catalog_resting: bool,
}

impl Agenda {
    pub fn new(now: u64) -> Agenda {
        Agenda {
            opening: Opening::Waiting(Want::Last),
            asked_at: now,
            stand_in_for: Want::Last,
            asks: VecDeque::new(),
            follow: None,
            catalog: None,
            records: Reading::default(),
            second_try: None,
            is_hidden: false,
            is_write_resting: false,
            is_retry_resting: false,
            is_catalog_resting: false,
        }
    }

    /// What someone waits for comes first, and what only keeps this tab up to date comes last. `restore` is the next
    /// job of a restore, if one is under way.
    pub fn next(&self, has_changes: bool, is_running_settled: bool, restore: Option<Job>) -> Option<Job> {
        if let Opening::Waiting(want) = self.opening {
            return Some(Job::Open(want));
        }
        if has_changes && !self.is_write_resting {
            return Some(Job::Write);
        }
        self.awaited_read().or(restore).or_else(|| self.upkeep(is_running_settled))
    }

    pub fn awaited_read(&self) -> Option<Job> {
        (self.asks.front().cloned().map(Job::Ask))
            .or_else(|| self.catalog.filter(|catalog| catalog.worked.is_none()).map(|_| Job::Catalog))
            .or_else(|| self.records.worked.is_none().then_some(Job::Records))
    }

    fn upkeep(&self, is_running_settled: bool) -> Option<Job> {
        match (self.opening, self.follow) {
            _ if self.is_retry_resting => None,
            (Opening::Late(want), _) => Some(Job::Open(want)),
            _ if self.is_hidden => None,
            (_, Some(cause)) if is_running_settled => Some(Job::Follow(cause)),
            _ if self.records.is_stale => Some(Job::Records),
            _ => self.catalog.filter(|catalog| catalog.is_stale && !self.is_catalog_resting).map(|_| Job::Catalog),
        }
    }

    pub fn catalog_changed(&mut self) {
        if let Some(catalog) = &mut self.catalog {
            catalog.is_stale = true;
        }
    }
}
