//! The conversation with the database: beginning the transaction that is due, and taking in how it ended.

use super::link::Flight;
use super::{LOCAL_HAS_GAMES, Store};
use crate::agenda::{Ask, Job, Opening, Reading};
use crate::batch::{Batch, Outcome};
use crate::codes::Codes;
use crate::event::{Cause, Event, ReadFailed, RestoreError};
use crate::format::backup::{self, SETTINGS};
use crate::format::keys::{self, CHOSEN, Entries, GONE, MOVED, RECORDS};
use crate::pointers::Claim;
use crate::protocol::{Report, Request, Timer, Transaction};
use crate::query::{Answer, Found, Query, Want};
use crate::records;
use crate::snapshot::Snapshot;
use std::rc::Rc;

/// A burst of moves is written this often. It is well under the second within which a kill may lose nothing.
const WRITE_EVERY_MILLIS: u32 = 450;
const RETRY_MILLIS: u32 = 2000;
const CATALOG_EVERY_MILLIS: u32 = 700;

impl Store {
    pub(super) fn begin_transaction(&mut self) {
        self.answer_while_stuck();
        if self.link.flight.is_some() {
            return;
        }
        let restore = self.restores.front().map(|restore| if restore.kin.is_none() { Job::Kin } else { Job::Piece });
        let Some(job) = self.agenda.next(!self.is_saved(), self.vault.is_running_settled(), restore) else { return };
        let rescues = self.rescues.batches();
        let mut batches = rescues.clone();
        let sent = matches!(job, Job::Write | Job::Piece).then(|| self.vault.send());
        batches.push(sent.as_ref().map_or_else(|| self.vault.whole_batch().into(), |sent| sent.batch.clone()));
        if job == Job::Piece {
            batches.extend(self.restores.front_mut().map(|restore| restore.piece()));
        }
        let query = self.prepare(&job);
        let patience = self.link.patience_millis(query.is_bulky());
        self.link.ticket += 1;
        let (ticket, now, writes) = (self.link.ticket, self.now, sent.is_some());
        let transaction = Transaction { ticket, now, batches, writes, query, snapshot: Snapshot::default() };
        self.requests.extend([Request::Transact(Box::new(transaction)), Request::SetTimer(Timer::Stuck, patience)]);
        self.link.flight = Some(Flight { job, changes: self.vault.changes, rescues, sent });
    }

    /// Nobody is kept waiting behind a database that is known to hang, least of all for a backup.
    fn answer_while_stuck(&mut self) {
        while self.link.times_stuck > 0
            && self.is_failing()
            && let Some(job) = self.agenda.awaited_read()
            && self.link.flight.as_ref().is_none_or(|flight| flight.job != job)
        {
            self.give_up(job);
        }
    }

    /// Crosses a job off the agenda, and returns its question.
    fn prepare(&mut self, job: &Job) -> Query {
        let running = &self.vault.running;
        let shown = Some((running.save.id, running.save.notes.version()));
        let follow = Query::Game { want: Want::Running(running.save.game.size()), shown };
        match *job {
            Job::Open(want) => Query::Game { want, shown: None },
            Job::Ask(Ask::Load(id) | Ask::Read(id)) => Query::Game { want: Want::Game(id), shown: None },
            Job::Ask(_) => Query::Everything,
            Job::Kin => Query::Kin,
            // On a new device, go on where the old one left off.
            Job::Piece if running.save.head().is_blank() => Query::Game { want: Want::Last, shown },
            Job::Piece => follow,
            Job::Follow(_) => {
                self.agenda.follow = None;
                follow
            }
            Job::Write => {
                self.agenda.is_write_resting = true;
                self.requests.push(Request::SetTimer(Timer::Write, WRITE_EVERY_MILLIS));
                self.index.copy_bests_to_local(&mut self.requests);
                Query::Nothing
            }
            Job::Catalog => {
                self.agenda.catalog.iter_mut().for_each(|reading| reading.is_stale = false);
                Query::Catalog
            }
            Job::Records => {
                self.agenda.records.is_stale = false;
                Query::Records
            }
        }
    }

    /// Answers a question from what is in memory alone.
    pub(super) fn ask_memory(&self, query: Query) -> Answer {
        let running = &self.vault.running;
        let mut shown = Batch { records: self.index.best_entries(), ..Batch::default() };
        shown.records.extend(self.records.entries().clone());
        if running.is_saved() {
            shown.arrivals.push(running.arrival());
            shown.claims.push(Claim { size: running.save.game.size(), id: running.save.id, at: None, is_blind: false });
        }
        let batches = [self.rescues.batches(), vec![Rc::new(shown), Rc::new(self.vault.whole_batch())]].concat();
        let snapshot = Snapshot::empty();
        let mut transaction = Transaction { ticket: 0, now: self.now, batches, writes: false, query, snapshot };
        transaction.run().map_or(Answer::Nothing, |report| report.answer)
    }

    pub(super) fn leave_rescue(&mut self) {
        if self.vault.has_changes() {
            let request = self.rescues.leave(&self.vault.whole_batch(), self.vault.changes, self.random.draw());
            self.requests.push(request);
        }
    }

    pub(super) fn refresh_rescue(&mut self) {
        if !self.rescues.is_own_current(self.vault.changes) {
            self.leave_rescue();
        }
    }

    pub(super) fn abandon_transaction(&mut self) {
        if let Some(flight) = self.link.flight.take() {
            self.link.times_stuck += 1;
            self.link.is_failing |= flight.job == Job::Write;
            self.fail(flight.job);
        }
    }

    pub(super) fn end_transaction(&mut self, ticket: u64, report: Option<Report>) {
        let is_current = ticket == self.link.ticket;
        let Some(flight) = self.link.flight.take_if(|_| is_current) else { return };
        let Some(Report { outcomes, answer }) = report else { return self.fail(flight.job) };
        self.link.times_stuck = 0;
        self.agenda.second_try.take_if(|job| *job == flight.job);
        let is_unchanged = flight.changes == self.vault.changes;
        self.confirm_write(&flight, &outcomes);
        if let Answer::Game(finding) = &answer {
            self.index.take(&finding.index);
            if !std::mem::replace(&mut self.index.is_read, true) {
                self.write_local_bests(&finding.index);
            }
        }
        match (flight.job, answer) {
            (Job::Open(want), Answer::Game(finding)) => self.take_opened(want, finding),
            (Job::Ask(_), answer) => self.answer_ask(answer, true),
            (Job::Kin, Answer::Kin(index)) => self.restores[0].kin = Some(index),
            (job @ (Job::Follow(_) | Job::Piece), Answer::Game(finding)) => {
                let cause = if let Job::Follow(cause) = job { cause } else { Cause::Restored };
                if is_unchanged && self.vault.is_running_settled() && self.agenda.opening == Opening::No {
                    self.take_followed(finding, cause);
                } else {
                    self.agenda.follow = Some(cause);
                }
                if job == Job::Piece {
                    outcomes.last().into_iter().for_each(|outcome| self.confirm_piece(outcome));
                }
            }
            (Job::Catalog, answer) => self.take_catalog(answer, true, is_unchanged),
            (Job::Records, answer) => self.take_records(answer, true),
            _ => {}
        }
    }

    /// A page can die after a best score has reached local storage and before it has reached the database.
    fn write_local_bests(&mut self, stored: &Entries) {
        for (key, value) in &self.index.best_entries() {
            if records::supersedes(key, value, stored.get(key).map(String::as_str)) {
                self.vault.put(key, value);
            }
        }
    }

    fn confirm_write(&mut self, flight: &Flight, outcomes: &[Outcome]) {
        let Some(sent) = &flight.sent else { return };
        let (rescued, own) = (&outcomes[..flight.rescues.len()], &outcomes[flight.rescues.len()]);
        if std::mem::take(&mut self.link.is_failing) {
            // The database is back, so nothing need wait any longer.
            self.agenda.is_retry_resting = false;
        }
        let news = self.vault.confirm(sent, own, &mut || self.random.draw());
        for claim in &sent.batch.claims {
            self.index.set_running(claim.size, sent.batch.final_id(own, claim.id));
        }
        if news.has_running_moved {
            self.events.push(Event::Switched { previous: None, cause: Cause::OtherTab });
        }
        news.others.into_iter().for_each(|other| self.tell_both_kept(other));
        for (batch, outcome) in flight.rescues.iter().zip(rescued) {
            self.confirm_rescue(batch, outcome);
        }
        self.requests.extend(self.rescues.drop_adopted(rescued.len()));
        if own.refused.is_empty() {
            self.requests.extend(self.rescues.drop_own(flight.changes));
        } else {
            self.agenda.is_write_resting = false;
            self.write_all_again();
        }
        if !sent.batch.deletions.is_empty() {
            self.events.push(Event::Deleted { count: sent.batch.deletions.len() });
        }
        if !sent.batch.arrivals.is_empty() || !sent.batch.discards.is_empty() {
            self.agenda.catalog_changed();
        }
        if !std::mem::replace(&mut self.has_games, true) {
            self.requests.push(Request::SetLocal { key: LOCAL_HAS_GAMES.into(), value: "1".into(), replaces: vec![] });
        }
        let has_records = keys::under(&sent.batch.records, RECORDS).next().is_some();
        let about_records = has_records || !rescued.is_empty() || flight.job == Job::Piece;
        self.requests.push(Request::TellOtherTabs { about_records });
    }

    fn confirm_rescue(&mut self, batch: &Batch, outcome: &Outcome) {
        for (arrival, placed) in batch.arrivals.iter().zip(&outcome.placed) {
            if let Some(fork) = placed.as_ref().filter(|placed| placed.has_forked) {
                self.tell_both_kept(if fork.id == self.running().id { arrival.save.id } else { fork.id });
            }
        }
        outcome.displaced.iter().for_each(|&other| self.tell_both_kept(other));
        self.look_again(true);
    }

    fn tell_both_kept(&mut self, other: keys::GameId) {
        let event = Event::BothKept { other };
        if other != self.running().id && !self.events.contains(&event) {
            self.events.push(event);
        }
    }

    fn confirm_piece(&mut self, outcome: &Outcome) {
        self.restores[0].confirm(outcome);
        if self.restores[0].is_last_piece() {
            self.end_restore(true);
        }
    }

    fn end_restore(&mut self, is_stored: bool) {
        let Some(restore) = self.restores.pop_front() else { return };
        let refusal = RestoreError::Refused { added: restore.result.added };
        let result = if is_stored { Ok(restore.result) } else { Err(refusal) };
        self.events.push(Event::Restored { ticket: restore.ticket, result });
        self.index.copy_bests_to_local(&mut self.requests);
        self.agenda.records.is_stale = true;
        self.agenda.is_catalog_resting = false;
        self.agenda.catalog_changed();
    }

    fn fail(&mut self, job: Job) {
        self.requests.push(Request::Reconnect);
        let is_first_failure = self.agenda.second_try.take().as_ref() != Some(&job);
        if matches!(job, Job::Write | Job::Piece) {
            self.refresh_rescue();
        }
        match job {
            Job::Follow(cause) => self.agenda.follow = Some(cause),
            Job::Records => self.agenda.records.is_stale = true,
            // A write may have been committed all the same.
            _ => self.agenda.catalog_changed(),
        }
        // While writes fail, every job has had its chance of a new connection already.
        if is_first_failure && !self.link.is_failing {
            self.agenda.is_write_resting &= job != Job::Write;
            self.agenda.second_try = Some(job);
        } else {
            self.give_up(job);
        }
    }

    /// Makes do with what is in memory. Whatever is still wanted is tried again after a rest.
    fn give_up(&mut self, job: Job) {
        match job {
            Job::Write => {
                (self.link.is_failing, self.agenda.is_write_resting) = (true, true);
                return self.requests.push(Request::SetTimer(Timer::Write, RETRY_MILLIS));
            }
            Job::Open(want) if self.agenda.opening == Opening::Waiting(want) => self.stop_waiting(),
            Job::Open(_) | Job::Follow(_) => {}
            Job::Ask(Ask::Load(id) | Ask::Read(id)) => {
                self.answer_ask(self.ask_memory(Query::Game { want: Want::Game(id), shown: None }), false);
            }
            Job::Ask(_) => self.answer_ask(self.ask_memory(Query::Everything), false),
            Job::Kin | Job::Piece => self.end_restore(false),
            Job::Catalog if self.agenda.catalog.is_some_and(|reading| reading.worked == Some(true)) => {}
            Job::Catalog => self.take_catalog(self.ask_memory(Query::Catalog), false, true),
            Job::Records => self.take_records(self.ask_memory(Query::Records), false),
        }
        self.agenda.is_retry_resting = true;
        self.requests.push(Request::SetTimer(Timer::Retry, RETRY_MILLIS));
    }

    /// `is_whole` says that the answer is the database's, and not only from memory.
    fn answer_ask(&mut self, answer: Answer, is_whole: bool) {
        let event = match (self.agenda.asks.pop_front(), answer) {
            (Some(Ask::Load(_)), Answer::Game(finding)) => match finding.found {
                Found::Game(save) => Event::Loaded(save),
                Found::Unreadable(why) => Event::Unreadable(why),
                _ if is_whole => Event::Missing,
                _ => Event::ReadFailed,
            },
            (Some(Ask::Read(id)), Answer::Game(finding)) => {
                Event::Read { id, save: if let Found::Game(save) = finding.found { Some(save) } else { None } }
            }
            (Some(Ask::Backup { ticket, settings }), Answer::Entries(entries)) => {
                Event::Backup { ticket, text: self.backup_text(entries, settings), is_whole }
            }
            (Some(Ask::Codes { ticket }), Answer::Entries(entries)) if is_whole => {
                self.codes.push_back(Codes::new(ticket, entries));
                return self.make_codes();
            }
            (Some(Ask::Codes { ticket }), _) => Event::Codes { ticket, result: Err(ReadFailed) },
            _ => return,
        };
        self.events.push(event);
    }

    /// Entries that this release cannot read go into the file as they are.
    fn backup_text(&self, mut entries: Entries, settings: Vec<(String, String)>) -> String {
        let running = &self.vault.running;
        let is_noted = |family| entries.contains_key(&keys::game_key(family, running.save.id));
        if running.is_saved() && !is_noted(keys::HEADS) && !is_noted(GONE) {
            // The browser has emptied the database, and this tab has yet to notice.
            entries.extend(running.save.entries(0));
        }
        entries.extend(settings.into_iter().map(|(name, value)| ([SETTINGS, &name].concat(), value)));
        let is_about_this_database = |key: &str| [CHOSEN, GONE, MOVED].iter().any(|family| key.starts_with(family));
        backup::write(entries.iter().filter(|(key, _)| !is_about_this_database(key)))
    }

    fn take_catalog(&mut self, answer: Answer, worked: bool, is_unchanged: bool) {
        let (Some(reading), Answer::Catalog(catalog)) = (&mut self.agenda.catalog, answer) else { return };
        *reading = Reading { worked: Some(worked), is_stale: reading.is_stale || !is_unchanged || !worked };
        self.catalog.replace(catalog);
        if !is_unchanged {
            self.catalog.remove(&self.vault.deleted());
            self.list_running();
        }
        self.agenda.is_catalog_resting = true;
        self.requests.push(Request::SetTimer(Timer::Catalog, CATALOG_EVERY_MILLIS));
    }

    fn take_records(&mut self, answer: Answer, worked: bool) {
        if let Answer::Entries(entries) = answer {
            self.records.take_all(&entries);
        }
        self.agenda.records = Reading { worked: Some(worked), is_stale: self.agenda.records.is_stale || !worked };
    }
}
