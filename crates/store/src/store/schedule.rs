//! Which transaction comes next, and what is done when one fails. A tab runs one at a time, so it always knows which
//! of its changes an answer includes.

use super::Store;
use super::screen::{Input, Screen};
use crate::batch::Batch;
use crate::format::keys::GameId;
use crate::memory::Sent;
use crate::protocol::{Cause, Request, Timer, Transaction};
use crate::query::{Answer, Query, Want};
use crate::slots::{Choice, Slot};
use crate::snapshot::Snapshot;
use std::collections::VecDeque;
use std::rc::Rc;

/// A burst of moves is written this often. It is well under the second within which a kill may lose nothing.
const WRITE_EVERY_MILLIS: u32 = 450;
const RETRY_MILLIS: u32 = 2000;
/// A transaction is given up after this long, or longer if it reads every game.
const PATIENCE_MILLIS: u32 = 4000;
const BULKY_PATIENCE_MILLIS: u32 = 12_000;
/// Each time that happens in a row the wait doubles, so that a database that is only slow gets through.
const MOST_DOUBLINGS: u32 = 3;

/// A read that the page asked for, and waits for an event about.
#[derive(Clone, Debug, PartialEq)]
pub enum Read {
    Game { id: GameId, is_quiet: bool },
    Backup { ticket: u32, settings: Vec<(String, String)> },
    Codes { ticket: u32 },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Job {
    /// Read the game to put on screen.
    Open(Want),
    Write,
    Read(Read),
    /// Read what a restore needs before its first piece.
    BeginRestore,
    RestorePiece,
    /// Look for what has become of the game on screen.
    Follow(Cause),
    Catalog,
    Records,
}

/// The transaction under way.
pub struct Pending {
    pub job: Job,
    /// The count of changes when it began.
    pub changes: u64,
    /// The adopted rescues that it includes.
    pub rescues: Vec<Rc<Batch>>,
    /// This tab's own changes, if it writes them.
    pub sent: Option<Sent>,
}

/// How well the copy in memory of some part of the database is known.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reading {
    /// Whether the last read worked. `None` before the first has ended.
    pub worked: Option<bool>,
    /// The database may have changed since the last read began.
    pub is_stale: bool,
}

#[derive(Default)]
pub struct Schedule {
    pub reads: VecDeque<Read>,
    /// The game on screen may have been changed from outside, for this reason.
    pub follow: Option<Cause>,
    /// `None` while nobody watches it.
    pub catalog: Option<Reading>,
    pub records: Reading,
    pub has_read_slots: bool,
    pub is_hidden: bool,
    /// Each of these timers holds some jobs back until it rings.
    rests: Vec<Timer>,
    /// Of the latest transaction. A reply with another ticket is from one that was given up.
    pub ticket: u64,
    pub pending: Option<Pending>,
    /// A job that has failed once. It is tried again at once, on a new connection, before anyone is told.
    pub second_try: Option<Job>,
    pub writes_fail: bool,
    pub times_stuck: u32,
}

impl Schedule {
    pub fn end_rest(&mut self, timer: Timer) {
        self.rests.retain(|rest| *rest != timer);
    }

    pub fn look_again(&mut self, at_records: bool) {
        self.follow.get_or_insert(Cause::OtherTab);
        self.records.is_stale |= at_records;
        self.catalog_changed();
    }

    pub fn catalog_changed(&mut self) {
        self.catalog.iter_mut().for_each(|catalog| catalog.is_stale = true);
    }

    fn awaited_read(&self) -> Option<Job> {
        (self.reads.front().cloned().map(Job::Read))
            .or_else(|| self.catalog.filter(|catalog| catalog.worked.is_none()).map(|_| Job::Catalog))
            .or_else(|| self.records.worked.is_none().then_some(Job::Records))
    }
}

impl Store {
    pub(super) fn rest(&mut self, timer: Timer, millis: u32) {
        self.schedule.end_rest(timer);
        self.schedule.rests.push(timer);
        self.requests.push(Request::SetTimer(timer, millis));
    }

    /// What someone waits for comes first, and what only keeps this tab up to date comes last.
    fn next_job(&self) -> Option<Job> {
        let (schedule, open) = (&self.schedule, self.screen.wanted().map(|wanted| Job::Open(wanted.want)));
        let is_resting = |timer| schedule.rests.contains(&timer);
        if matches!(self.screen, Screen::Starting { .. } | Screen::Loading { .. }) {
            open
        } else if !self.is_saved() && !is_resting(Timer::Write) {
            Some(Job::Write)
        } else if let Some(read) = schedule.awaited_read() {
            Some(read)
        } else if let Some(restore) = self.restores.front() {
            Some(if restore.lookalikes.is_none() { Job::BeginRestore } else { Job::RestorePiece })
        } else if is_resting(Timer::Retry) {
            None
        } else if open.is_some() || schedule.is_hidden {
            open
        } else if let Some(cause) = schedule.follow.filter(|_| self.memory.is_shown_settled()) {
            Some(Job::Follow(cause))
        } else if schedule.records.is_stale {
            Some(Job::Records)
        } else {
            schedule.catalog.filter(|catalog| catalog.is_stale && !is_resting(Timer::Catalog)).map(|_| Job::Catalog)
        }
    }

    fn query_for(&self, job: &Job) -> Query {
        let save = self.running();
        let follow = |want| Query::Game { want, shown: Some((save.id, save.notes.version())) };
        match *job {
            Job::Open(want) => Query::Game { want, shown: None },
            Job::Write => Query::Nothing,
            Job::Read(Read::Game { id, .. }) => Query::Game { want: Want::Game(id), shown: None },
            Job::Read(_) => Query::Everything,
            Job::BeginRestore | Job::Catalog => Query::Catalog,
            Job::Records => Query::Records,
            Job::RestorePiece | Job::Follow(_) if save.notes.is_visit() => follow(Want::Game(save.id)),
            // On a new device, go on where the old one left off.
            Job::RestorePiece if save.head().is_blank() => follow(Want::Last),
            Job::RestorePiece | Job::Follow(_) => follow(Want::Own(Some(save.game.size()))),
        }
    }

    pub(super) fn begin_transaction(&mut self) {
        // Nobody is kept waiting behind a database that is known to hang, least of all for a backup.
        while self.schedule.times_stuck > 0
            && self.is_failing()
            && let Some(job) = self.schedule.awaited_read()
            && self.schedule.pending.as_ref().is_none_or(|pending| pending.job != job)
        {
            self.give_up(job);
        }
        let Some(job) = self.next_job().filter(|_| self.schedule.pending.is_none()) else { return };
        let rescues = self.rescues.batches();
        let mut batches = rescues.clone();
        let sent = matches!(job, Job::Write | Job::RestorePiece).then(|| self.memory.send());
        batches.push(sent.as_ref().map_or_else(|| self.memory.whole_batch().into(), |sent| sent.batch.clone()));
        match job {
            Job::Write => {
                self.rest(Timer::Write, WRITE_EVERY_MILLIS);
                batches.last().into_iter().for_each(|own| self.copy_bests_to_local(&own.records));
            }
            Job::RestorePiece => batches.extend(self.restores.front_mut().map(|restore| restore.piece())),
            Job::Follow(_) => self.schedule.follow = None,
            Job::Catalog => self.schedule.catalog.iter_mut().for_each(|reading| reading.is_stale = false),
            Job::Records => self.schedule.records.is_stale = false,
            _ => {}
        }
        let query = self.query_for(&job);
        let patience = if query.is_bulky() { BULKY_PATIENCE_MILLIS } else { PATIENCE_MILLIS };
        let patience = patience << self.schedule.times_stuck.min(MOST_DOUBLINGS);
        self.schedule.ticket += 1;
        let (ticket, now, writes) = (self.schedule.ticket, self.now, sent.is_some());
        let transaction = Transaction { ticket, now, batches, writes, query, snapshot: Snapshot::default() };
        self.requests.extend([Request::Transact(Box::new(transaction)), Request::SetTimer(Timer::Stuck, patience)]);
        self.schedule.pending = Some(Pending { job, changes: self.memory.changes, rescues, sent });
    }

    pub(super) fn abandon_transaction(&mut self) {
        if let Some(pending) = self.schedule.pending.take() {
            self.schedule.times_stuck += 1;
            self.schedule.writes_fail |= pending.job == Job::Write;
            self.fail(pending.job);
        }
    }

    pub(super) fn fail(&mut self, job: Job) {
        self.requests.push(Request::Reconnect);
        let is_first_failure = self.schedule.second_try.take().as_ref() != Some(&job);
        if matches!(job, Job::Write | Job::RestorePiece) {
            self.refresh_rescue();
        }
        match job {
            Job::Follow(cause) => self.schedule.follow = Some(cause),
            Job::Records => self.schedule.records.is_stale = true,
            // A write may have been committed all the same.
            _ => self.schedule.catalog_changed(),
        }
        // While writes fail, every job has had its chance of a new connection already.
        if !is_first_failure || self.schedule.writes_fail {
            return self.give_up(job);
        }
        if job == Job::Write {
            self.schedule.end_rest(Timer::Write);
        }
        self.schedule.second_try = Some(job);
    }

    /// Makes do with what is in memory. Whatever is still wanted is tried again after a rest.
    fn give_up(&mut self, job: Job) {
        match job {
            Job::Write => {
                self.schedule.writes_fail = true;
                return self.rest(Timer::Write, RETRY_MILLIS);
            }
            Job::Open(want) if self.screen.wanted().is_some_and(|wanted| wanted.want == want) => {
                self.step(Input::NoAnswer)
            }
            Job::Open(_) | Job::Follow(_) => {}
            Job::BeginRestore | Job::RestorePiece => self.end_restore(false),
            Job::Catalog if self.schedule.catalog.is_some_and(|reading| reading.worked == Some(true)) => {}
            Job::Read(_) | Job::Catalog | Job::Records => {
                self.take_reading(&job, self.ask_memory(self.query_for(&job)), false);
            }
        }
        self.rest(Timer::Retry, RETRY_MILLIS);
    }

    /// Answers a question from what is in memory alone.
    pub(super) fn ask_memory(&self, query: Query) -> Answer {
        let mut known = Batch { records: self.records.entries.clone(), ..Batch::default() };
        if self.screen.is_real() && self.memory.shown.is_saved() {
            let (slot, id) = (Slot::of(self.running()), self.running().id);
            known.arrivals.push(self.memory.shown.arrival());
            known.choices.push(Choice { slot, id, at: None, is_blind: false });
        }
        let batches = [self.rescues.batches(), vec![Rc::new(known), Rc::new(self.memory.whole_batch())]].concat();
        let snapshot = Snapshot::empty();
        let mut transaction = Transaction { ticket: 0, now: self.now, batches, writes: false, query, snapshot };
        transaction.run().map_or(Answer::Nothing, |report| report.answer)
    }

    pub(super) fn leave_rescue(&mut self) {
        if self.memory.has_changes() {
            let request = self.rescues.leave(&self.memory.whole_batch(), self.memory.changes, self.random.seed().0);
            self.requests.push(request);
        }
    }

    pub(super) fn refresh_rescue(&mut self) {
        if self.rescues.own_changes != Some(self.memory.changes) {
            self.leave_rescue();
        }
    }
}
