//! The parts together. This file has the state and all but the running game; `running` has that, and `talk` has the
//! transactions.

mod index;
mod link;
mod rescues;
mod running;
mod talk;

use crate::agenda::{Agenda, Ask, Opening, Reading};
use crate::batch::Figure;
use crate::catalog::{Catalog, CatalogState};
use crate::codes::Codes;
use crate::event::{Cause, Event, RestoreError};
use crate::format::keys::{Entries, GameId, Ids};
use crate::format::save::Save;
use crate::protocol::{Reply, Request, Timer};
use crate::records::Records;
use crate::restore::Restore;
use crate::vault::Vault;
use index::Index;
use link::Link;
use pocket2048::{Seed, Size};
use rescues::Rescues;
use std::collections::VecDeque;

/// How long the player waits for a game before they may play on without it.
const LATE_MILLIS: u32 = 3000;
/// Set once this browser holds a game. Without it the first board need not wait for the database.
const LOCAL_HAS_GAMES: &str = "has-games";
/// The first release's picture of the last board. It would be out of date after a game here.
const LOCAL_GLIMPSE: &str = "glimpse";

struct Random {
    seed: Seed,
    draws: u64,
}

impl Random {
    fn draw(&mut self) -> u64 {
        self.draws += 1;
        self.seed.draw(self.draws)
    }
}

pub struct Store {
    now: u64,
    random: Random,
    vault: Vault,
    index: Index,
    records: Records,
    catalog: Catalog,
    rescues: Rescues,
    restores: VecDeque<Restore>,
    codes: VecDeque<Codes>,
    agenda: Agenda,
    link: Link,
    /// Whether [`Event::Opened`] has been sent.
    has_opened: bool,
    has_games: bool,
    requests: Vec<Request>,
    events: Vec<Event>,
}

impl Store {
    /// `local` is local storage without its prefix, and `now` is in milliseconds since 1970.
    pub fn open(entropy: u64, local: &Entries, now: u64) -> Store {
        // Mixed first, so that the page may draw numbers of its own from the same entropy.
        let mut random = Random { seed: Seed(Seed::from_text("store").draw(entropy)), draws: 0 };
        let mut store = Store {
            now,
            vault: Vault::new(running::random_game(&mut random, Size::CLASSIC, now)),
            random,
            index: Index::from_local(local),
            records: Records::default(),
            catalog: Catalog::default(),
            rescues: Rescues::default(),
            restores: VecDeque::new(),
            codes: VecDeque::new(),
            agenda: Agenda::new(now),
            link: Link::default(),
            has_opened: false,
            has_games: local.contains_key(LOCAL_HAS_GAMES),
            requests: vec![Request::SetTimer(Timer::Late, LATE_MILLIS)],
            events: Vec::new(),
        };
        store.rescues.adopt(local);
        if local.contains_key(LOCAL_GLIMPSE) {
            store.requests.push(Request::RemoveLocal { key: LOCAL_GLIMPSE.into(), value: None });
        }
        store
    }

    pub fn set_time(&mut self, now: u64) {
        self.now = now;
    }

    pub fn handle(&mut self, reply: Reply) {
        match reply {
            Reply::Transacted { ticket, report } => self.end_transaction(ticket, report.map(|report| *report)),
            Reply::Timer(Timer::Write) => self.agenda.is_write_resting = false,
            Reply::Timer(Timer::Retry) => self.agenda.is_retry_resting = false,
            Reply::Timer(Timer::Catalog) => self.agenda.is_catalog_resting = false,
            Reply::Timer(Timer::Late) => self.stop_waiting(),
            Reply::Timer(Timer::Stuck) => self.abandon_transaction(),
            Reply::Timer(Timer::Slice) => self.make_codes(),
            Reply::Hidden(true) | Reply::Leaving => {
                (self.agenda.is_hidden, self.agenda.is_write_resting) = (true, false);
                self.leave_rescue();
            }
            Reply::Hidden(false) => {
                self.agenda.is_hidden = false;
                self.look_again(true);
            }
            Reply::Focus => self.look_again(true),
            Reply::OtherTab { about_records } => self.look_again(about_records),
            Reply::Local(local) => self.rescues.adopt(&local),
        }
    }

    fn look_again(&mut self, at_records: bool) {
        self.agenda.follow.get_or_insert(Cause::OtherTab);
        self.agenda.records.is_stale |= at_records;
        self.agenda.catalog_changed();
    }

    /// What the browser is to do. Call it after every action: it also starts the transaction that is due.
    pub fn take_requests(&mut self) -> Vec<Request> {
        self.begin_transaction();
        // A hidden page can be killed at any time, with no further word.
        if self.agenda.is_hidden && self.link.is_failing {
            self.refresh_rescue();
        }
        std::mem::take(&mut self.requests)
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Whether this browser has held a game, as far as local storage knows.
    pub fn has_games(&self) -> bool {
        self.has_games || self.rescues.has_adopted()
    }

    /// Whether changes are only in memory because writes fail, or the game to be shown could not be read.
    pub fn is_failing(&self) -> bool {
        self.link.is_failing || matches!(self.agenda.opening, Opening::Late(_))
    }

    /// Whether every change so far has been committed.
    pub fn is_saved(&self) -> bool {
        !self.vault.has_changes() && !self.rescues.has_adopted()
    }

    /// Answered by [`Event::Loaded`], or by the reason why not.
    pub fn load(&mut self, id: GameId) {
        match self.vault.find(id) {
            Some(held) => self.events.push(Event::Loaded(Box::new(held.save.clone()))),
            None => self.agenda.asks.push_back(Ask::Load(id)),
        }
    }

    /// Like [`Store::load`], for work that the player did not ask for. Answered by [`Event::Read`].
    pub fn read(&mut self, id: GameId) {
        self.agenda.asks.push_back(Ask::Read(id));
    }

    pub fn watch_catalog(&mut self, is_watched: bool) {
        if is_watched != self.agenda.catalog.is_some() {
            self.agenda.catalog = is_watched.then(Reading::default);
            self.catalog.replace(Catalog::default());
        }
    }

    pub fn catalog(&self) -> CatalogState<'_> {
        match self.agenda.catalog.and_then(|reading| reading.worked) {
            None => CatalogState::Unread,
            Some(false) => CatalogState::Failed(&self.catalog),
            Some(true) => CatalogState::Ready(&self.catalog),
        }
    }

    /// The accuracy, from 0 to 100, of the game as it was reviewed.
    pub fn set_accuracy(&mut self, reviewed: &Save, accuracy: u8) {
        let head = reviewed.head();
        self.vault.add_figure(Figure::accuracy(head.id, head.fingerprint(), accuracy));
        self.catalog.set_accuracy(&head, accuracy);
    }

    /// They leave the catalog at once, and [`Event::Deleted`] follows when that is committed.
    pub fn delete(&mut self, ids: &[GameId]) {
        let ids = Ids::of(ids.iter().copied());
        if ids.contains(&self.running().id) {
            self.replace_deleted_game(Some(self.now));
        }
        self.vault.delete(&ids, self.now);
        self.index.forget(&ids);
        self.catalog.remove(&ids);
        self.agenda.is_write_resting = false;
    }

    pub fn backup(&mut self, ticket: u32, settings: Vec<(String, String)>) {
        self.agenda.asks.push_back(Ask::Backup { ticket, settings });
    }

    /// The code of each game that has a move, newest first.
    pub fn codes(&mut self, ticket: u32) {
        self.agenda.asks.push_back(Ask::Codes { ticket });
    }

    fn make_codes(&mut self) {
        if self.codes.front_mut().is_some_and(Codes::work)
            && let Some(Codes { ticket, done, .. }) = self.codes.pop_front()
        {
            self.events.push(Event::Codes { ticket, result: Ok(done) });
        }
        if !self.codes.is_empty() {
            self.requests.push(Request::SetTimer(Timer::Slice, 0));
        }
    }

    pub fn restore(&mut self, ticket: u32, text: String) {
        match Restore::new(ticket, text) {
            Ok(restore) => self.restores.push_back(restore),
            Err(error) => self.events.push(Event::Restored { ticket, result: Err(RestoreError::Backup(error)) }),
        }
    }

    /// Games done and games in all, over the restores that are under way.
    pub fn restore_progress(&self) -> Option<(usize, usize)> {
        self.restores.iter().map(Restore::progress).reduce(|sum, next| (sum.0 + next.0, sum.1 + next.1))
    }

    /// `None` until they have been read, or that has failed.
    pub fn records(&self) -> Option<&Records> {
        self.agenda.records.worked.map(|_| &self.records)
    }

    /// Of two texts for one key, the later is kept.
    pub fn set_record(&mut self, key: &str, text: &str) {
        if self.records.get(key) != Some(text) {
            let (key, value) = self.records.entry(key, text, self.now);
            self.records.take(&key, &value);
            self.vault.put(&key, &value);
        }
    }
}
