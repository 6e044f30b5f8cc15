//! What a finished transaction means: which changes are safe now, and what the page is told.

use super::schedule::{Job, Pending, Read, Reading};
use super::screen::{Input, Screen};
use super::{LOCAL_BEST, LOCAL_HAS_GAMES, Store};
use crate::batch::Outcome;
use crate::export::{self, Codes};
use crate::format::keys::{self, BESTS, Entries, GONE, GameId, HEADS, game_key};
use crate::format::seal;
use crate::protocol::{Cause, Event, ReadFailed, Report, Request, RestoreError, Timer};
use crate::query::{Answer, Found, Lookup};
use crate::records;
use crate::restore::Lookalikes;
use crate::slots::Slot;

const CATALOG_EVERY_MILLIS: u32 = 700;

impl Store {
    pub(super) fn end_transaction(&mut self, ticket: u64, report: Option<Report>) {
        let is_current = ticket == self.schedule.ticket;
        let Some(pending) = self.schedule.pending.take_if(|_| is_current) else { return };
        let Some(Report { outcomes, answer }) = report else { return self.fail(pending.job) };
        self.schedule.times_stuck = 0;
        self.schedule.second_try.take_if(|job| *job == pending.job);
        let is_unchanged = pending.changes == self.memory.changes;
        self.confirm_write(&pending, &outcomes);
        if let Answer::Game(lookup) = &answer {
            self.take_slots_and_bests(lookup);
        }
        match (&pending.job, answer) {
            (&Job::Open(want), Answer::Game(lookup)) => {
                if self.screen.wanted().is_some_and(|wanted| wanted.want == want) {
                    self.step(Input::Answered(Box::new(lookup)));
                }
            }
            (job @ (Job::Follow(_) | Job::RestorePiece), Answer::Game(lookup)) => {
                let cause = if let &Job::Follow(cause) = job { cause } else { Cause::Restored };
                if is_unchanged && self.memory.is_shown_settled() && self.screen == Screen::Live {
                    self.step(Input::Followed(Box::new(lookup), cause));
                } else {
                    self.schedule.follow = Some(cause);
                }
            }
            (job, answer) => self.take_reading(job, answer, true),
        }
        match (pending.job, outcomes.last()) {
            (Job::RestorePiece, Some(outcome)) => {
                self.restores[0].confirm(outcome);
                if self.restores[0].is_last_piece() {
                    self.end_restore(true);
                }
            }
            (Job::Catalog, _) if !is_unchanged => {
                self.schedule.catalog_changed();
                self.catalog.remove(&self.memory.deleted());
            }
            _ => {}
        }
    }

    fn take_slots_and_bests(&mut self, lookup: &Lookup) {
        self.schedule.has_read_slots = true;
        // The answer may be older than a choice that is still waiting.
        let is_chosen = |size| self.memory.choices().iter().any(|choice| choice.slot == Slot::Own(size));
        self.own_games.retain(|head| is_chosen(head.size()));
        self.own_games.extend(lookup.own_games.iter().filter(|head| !is_chosen(head.size())).cloned());

        let mut risen = lookup.bests.clone();
        risen.retain(|key, value| records::join(&mut self.records.entries, key, value));
        self.copy_bests_to_local(&risen);
        // A page can die after a best score has reached local storage and before it has reached the database.
        for (key, value) in keys::under(&self.records.entries, BESTS) {
            if records::supersedes(key, value, lookup.bests.get(key).map(String::as_str)) {
                self.memory.put_record(key, value);
            }
        }
    }

    pub(super) fn copy_bests_to_local(&mut self, entries: &Entries) {
        for (key, value) in keys::under(entries, BESTS) {
            let key = [LOCAL_BEST, &key[BESTS.len()..]].concat();
            self.requests.extend(seal::number(value).map(|score| Request::RaiseLocal(key, score)));
        }
    }

    /// The browser may have emptied the database.
    pub(super) fn write_records_again(&mut self) {
        self.records.entries.iter().for_each(|(key, value)| self.memory.put_record(key, value));
    }

    fn confirm_write(&mut self, pending: &Pending, outcomes: &[Outcome]) {
        let Some(sent) = &pending.sent else { return };
        let (rescued, own) = (&outcomes[..pending.rescues.len()], &outcomes[pending.rescues.len()]);
        if std::mem::take(&mut self.schedule.writes_fail) {
            // The database is back, so nothing need wait any longer.
            self.schedule.end_rest(Timer::Retry);
        }
        let position = self.running().game.position();
        let mut kept_beside = self.memory.confirm(sent, own, &mut self.random);
        if position != self.running().game.position() {
            self.switched(Cause::OtherTab);
        }
        for (batch, outcome) in pending.rescues.iter().zip(rescued) {
            for (arrival, stored) in batch.arrivals.iter().zip(&outcome.stored) {
                if let Some(fork) = stored.as_ref().filter(|stored| stored.has_forked) {
                    kept_beside.push(if fork.id == self.running().id { arrival.save.id } else { fork.id });
                }
            }
            kept_beside.extend(&outcome.displaced);
            self.schedule.look_again(true);
        }
        kept_beside.into_iter().for_each(|other| self.tell_both_kept(other));

        self.requests.extend(self.rescues.drop_adopted(rescued.len()));
        if own.refused.is_empty() {
            self.requests.extend(self.rescues.drop_own(pending.changes));
        } else {
            self.schedule.end_rest(Timer::Write);
            self.write_records_again();
        }
        let batch = &sent.batch;
        if !batch.deletions.is_empty() {
            self.events.push(Event::Deleted { count: batch.deletions.len() });
        }
        if !batch.arrivals.is_empty() {
            self.schedule.catalog_changed();
        }
        if !std::mem::replace(&mut self.has_games, true) {
            self.requests.push(Request::SetLocal { key: LOCAL_HAS_GAMES.into(), value: "1".into(), replaces: vec![] });
        }
        let has_records = batch.records.keys().any(|key| !key.starts_with(BESTS));
        let about_records = has_records || !rescued.is_empty() || pending.job == Job::RestorePiece;
        self.requests.push(Request::TellOtherTabs { about_records });
    }

    fn tell_both_kept(&mut self, other: GameId) {
        let event = Event::BothKept { other };
        if other != self.running().id && !self.events.contains(&event) {
            self.events.push(event);
        }
    }

    pub(super) fn end_restore(&mut self, is_stored: bool) {
        let Some(restore) = self.restores.pop_front() else { return };
        let refusal = RestoreError::Refused { added: restore.result.added };
        let result = if is_stored { Ok(restore.result) } else { Err(refusal) };
        self.events.push(Event::Restored { ticket: restore.ticket, result });
        self.schedule.records.is_stale = true;
        self.schedule.end_rest(Timer::Catalog);
        self.schedule.catalog_changed();
    }

    /// `worked` says that the answer is the database's, and not only from memory.
    pub(super) fn take_reading(&mut self, job: &Job, answer: Answer, worked: bool) {
        let after = |reading: Reading| Reading { worked: Some(worked), is_stale: reading.is_stale || !worked };
        match (job, answer) {
            (Job::Read(_), answer) => self.answer_page(answer, worked),
            (Job::BeginRestore, Answer::Catalog(catalog)) => {
                self.restores[0].lookalikes = Some(Lookalikes::of(&catalog))
            }
            (Job::Catalog, Answer::Catalog(catalog)) if self.schedule.catalog.is_some() => {
                self.schedule.catalog = self.schedule.catalog.map(after);
                self.catalog.replace(catalog);
                self.rest(Timer::Catalog, CATALOG_EVERY_MILLIS);
            }
            (Job::Records, Answer::Entries(entries)) => {
                self.schedule.records = after(self.schedule.records);
                self.records.take_all(&entries);
            }
            _ => {}
        }
    }

    fn answer_page(&mut self, answer: Answer, is_whole: bool) {
        let event = match (self.schedule.reads.pop_front(), answer) {
            (Some(Read::Game { id, is_quiet }), Answer::Game(lookup)) => match lookup.found {
                Found::Game(save) if is_quiet => Event::Read { id, save: Some(Box::new(save.into_listed())) },
                _ if is_quiet => Event::Read { id, save: None },
                Found::Game(save) => Event::Loaded(Box::new(save.into_listed())),
                Found::Unreadable(why) => Event::Unreadable(why),
                _ if is_whole => Event::Missing,
                _ => Event::ReadFailed,
            },
            (Some(Read::Backup { ticket, settings }), Answer::Entries(mut entries)) => {
                let is_noted = |prefix| entries.contains_key(&game_key(prefix, self.running().id));
                if self.screen.is_real() && self.memory.shown.is_saved() && !is_noted(HEADS) && !is_noted(GONE) {
                    // The browser has emptied the database, and this tab has yet to notice.
                    entries.extend(self.running().entries(0));
                }
                Event::Backup { ticket, text: export::backup_text(entries, settings), is_whole }
            }
            (Some(Read::Codes { ticket }), Answer::Entries(entries)) if is_whole => {
                self.codes.push_back(Codes::new(ticket, entries));
                return self.make_codes();
            }
            (Some(Read::Codes { ticket }), _) => Event::Codes { ticket, result: Err(ReadFailed) },
            _ => return,
        };
        self.events.push(event);
    }

    pub(super) fn make_codes(&mut self) {
        if self.codes.front_mut().is_some_and(Codes::work)
            && let Some(Codes { ticket, done, .. }) = self.codes.pop_front()
        {
            self.events.push(Event::Codes { ticket, result: Ok(done) });
        }
        if !self.codes.is_empty() {
            self.requests.push(Request::SetTimer(Timer::Slice, 0));
        }
    }
}
