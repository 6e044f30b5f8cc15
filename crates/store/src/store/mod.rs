//! The parts together. This file has the state and what the page may ask. `screen` decides which game is on screen,
//! `schedule` starts transactions, and `answers` takes in their results.

mod answers;
mod schedule;
mod screen;

pub use screen::By;

use crate::batch::Rating;
use crate::catalog::{Catalog, CatalogState};
use crate::export::Codes;
use crate::format::head::{Head, Mark, Marks, Notes};
use crate::format::keys::{self, Entries, FORK_BITS, GameId, RECORDS};
use crate::format::save::Save;
use crate::format::tally::Tally;
use crate::memory::{Memory, OpenGame};
use crate::merge;
use crate::protocol::{Cause, Event, Reply, Request, RestoreError, Timer};
use crate::query::Want;
use crate::records::{self, Attempt, Records};
use crate::rescue::Rescues;
use crate::restore::Restore;
use crate::slots::Slot;
use pocket2048::internal::Random;
use pocket2048::{Game, Rules, Seed, Size};
use schedule::{Read, Reading, Schedule};
use screen::{Input, LATE_MILLIS, Screen};
use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;

/// Set once this browser holds a game. Without it the first board need not wait for the database.
const LOCAL_HAS_GAMES: &str = "has-games";
/// Best scores are in local storage too, where the first board can read them at once.
const LOCAL_BEST: &str = "best:";
/// The first release's picture of the last board. It would be out of date after a game here.
const LOCAL_GLIMPSE: &str = "glimpse";

pub struct Store {
    now: u64,
    random: Random,
    /// For the games that fill empty slots.
    rules: Rules,
    first_size: Size,
    screen: Screen,
    memory: Memory,
    /// The games in the own slots, as far as this tab knows.
    own_games: Vec<Head>,
    records: Records,
    catalog: Catalog,
    rescues: Rescues,
    restores: VecDeque<Restore>,
    codes: VecDeque<Codes>,
    schedule: Schedule,
    has_games: bool,
    requests: Vec<Request>,
    events: Vec<Event>,
}

fn new_save(game: Game, marks: Marks, seed_label: String, random: &mut Random, now: u64) -> Save {
    let (marks, win_announced, writer) = (marks.under(game.rules()), game.is_won(), random.seed().0);
    let notes = Notes { marks, win_announced, seed_label, updated: now, writer, revision: 0 };
    Save { id: random.seed().0, tally: Tally::of(&game), game, notes, ending: None }
}

/// A new game that is not written, since it passes for stored, until the player or an empty slot makes it real.
fn placeholder(size: Size, rules: Rules, random: &mut Random, now: u64) -> OpenGame {
    let save = new_save(Game::with_rules(size, random.seed(), rules), Marks::default(), String::new(), random, now);
    let writer = save.notes.writer;
    OpenGame::stored(save, writer)
}

impl Store {
    /// `local` is local storage without its prefix, and `now` is in milliseconds since 1970. An empty slot gets a game
    /// under `rules`, and an empty database one of `first_size`.
    pub fn open(entropy: u64, local: &Entries, now: u64, first_size: Size, rules: Rules) -> Store {
        // Mixed first, so that the page may draw numbers of its own from the same entropy.
        let mut random = Random::new(Seed::from_text("store").draw(entropy));
        let mut store = Store {
            now,
            memory: Memory::new(placeholder(first_size, rules, &mut random, now)),
            random,
            rules,
            first_size,
            screen: Screen::Starting { at: now },
            own_games: Vec::new(),
            records: Records::default(),
            catalog: Catalog::default(),
            rescues: Rescues::default(),
            restores: VecDeque::new(),
            codes: VecDeque::new(),
            schedule: Schedule::default(),
            has_games: local.contains_key(LOCAL_HAS_GAMES),
            requests: vec![Request::SetTimer(Timer::Late, LATE_MILLIS)],
            events: Vec::new(),
        };
        for (key, score) in keys::under(local, LOCAL_BEST) {
            if let (Ok(size), Ok(score)) = (key[LOCAL_BEST.len()..].parse(), score.parse()) {
                store.records.entries.extend([records::best_entry(size, score)]);
            }
        }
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
            Reply::Timer(Timer::Late) => self.step(Input::NoAnswer),
            Reply::Timer(Timer::Stuck) => self.abandon_transaction(),
            Reply::Timer(Timer::Slice) => self.make_codes(),
            Reply::Timer(rest) => self.schedule.end_rest(rest),
            Reply::Hidden(true) | Reply::Leaving => {
                self.schedule.is_hidden = true;
                self.schedule.end_rest(Timer::Write);
                self.leave_rescue();
            }
            Reply::Hidden(false) => {
                self.schedule.is_hidden = false;
                self.schedule.look_again(true);
            }
            Reply::Focus => self.schedule.look_again(true),
            Reply::OtherTab { about_records } => self.schedule.look_again(about_records),
            Reply::Local(local) => self.rescues.adopt(&local),
        }
    }

    /// What the browser is to do. Call it after every action: it also starts the transaction that is due.
    pub fn take_requests(&mut self) -> Vec<Request> {
        self.begin_transaction();
        // A hidden page can be killed at any time, with no further word.
        if self.schedule.is_hidden && self.schedule.writes_fail {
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

    /// Whether the game to be shown is being read, and input should wait. On a first visit it need not.
    pub fn is_opening(&self) -> bool {
        matches!(self.screen, Screen::Loading { .. })
            || (matches!(self.screen, Screen::Starting { .. }) && self.has_games())
    }

    /// Whether changes are only in memory because writes fail, or the game to be shown could not be read.
    pub fn is_failing(&self) -> bool {
        self.schedule.writes_fail || matches!(self.screen, Screen::StandIn(_))
    }

    /// Whether every change so far has been committed.
    pub fn is_saved(&self) -> bool {
        !self.memory.has_changes() && !self.rescues.has_adopted()
    }

    /// The game on screen.
    pub fn running(&self) -> &Save {
        &self.memory.shown.save
    }

    /// The player's own game of a size, on screen or not.
    pub fn own_game(&self, size: Size) -> Option<Head> {
        if self.screen.is_real() && Slot::of(self.running()) == Slot::Own(size) {
            return Some(self.running().head());
        }
        self.own_games.iter().find(|head| head.size() == size).cloned()
    }

    /// Keeps what `edit` does to the game on screen, unless it returns `None`. It may play at most one turn.
    pub fn change<T>(&mut self, by: By, edit: impl FnOnce(&mut Save) -> Option<T>) -> Option<T> {
        let game = &mut self.memory.shown;
        let cursor = game.save.game.moves();
        let line = |save: &Save| (save.game.all_turns().len(), save.game.all_turns().get(cursor).copied());
        let extras = |save: &Save| (save.ending.as_ref().map(Rc::as_ptr), save.game.replaced_turns().len());
        let (line_before, extras_before) = (line(&game.save), extras(&game.save));
        let result = edit(&mut game.save)?;
        let played = (line(&game.save) != line_before).then_some(cursor);
        game.touch(if extras(&game.save) == extras_before { played } else { Some(0) }, self.now);
        self.step(Input::Changed(by));
        Some(result)
    }

    /// Puts a game on screen, as a game of its own whatever else is stored. Its notes decide its slot.
    pub fn start(&mut self, game: Game, marks: Marks, seed_label: String) {
        let save = new_save(game, marks, seed_label, &mut self.random, self.now);
        self.step(Input::Started(Box::new(OpenGame::unsaved(save))));
    }

    /// Like [`Store::start`], but a game that was imported before is not stored again.
    pub fn import(&mut self, game: Game) {
        if self.running().notes.marks.has(Mark::Import) && merge::is_alike(&self.running().game, &game) {
            // Another tab may have deleted it.
            self.memory.shown.needs_merge = true;
            self.change(By::Player, |_| Some(()));
            return self.resume(self.running().id);
        }
        let mut save = new_save(game, Marks::default().with(Mark::Import), String::new(), &mut self.random, self.now);
        // Imports of one game are forks of each other, so that they meet wherever and whenever they are made.
        let head = save.head();
        save.id =
            Seed(head.start_hash()).draw(head.fingerprint()) >> FORK_BITS << FORK_BITS | u64::from(head.id as u16);
        let mut imported = OpenGame::unsaved(save);
        imported.is_new_import = true;
        self.step(Input::Started(Box::new(imported)));
    }

    /// Puts a stored game on screen.
    pub fn resume(&mut self, id: GameId) {
        self.step(Input::Asked(Want::Game(id)));
    }

    /// Puts the player's own game of a size on screen, or starts one.
    pub fn switch_size(&mut self, size: Size) {
        self.step(Input::Asked(Want::Own(Some(size))));
    }

    /// Puts the own game that the player had last on screen.
    pub fn end_visit(&mut self) {
        self.step(Input::Asked(Want::Own(None)));
    }

    /// The game as the catalog lists it. Answered by [`Event::Loaded`], or by the reason why not.
    pub fn load(&mut self, id: GameId) {
        match self.memory.find(id) {
            Some(game) => self.events.push(Event::Loaded(Box::new(game.save.clone().into_listed()))),
            None => self.schedule.reads.push_back(Read::Game { id, is_quiet: false }),
        }
    }

    /// Like [`Store::load`], for work that the player did not ask for. Answered by [`Event::Read`].
    pub fn read(&mut self, id: GameId) {
        self.schedule.reads.push_back(Read::Game { id, is_quiet: true });
    }

    /// They leave the catalog at once, and [`Event::Deleted`] follows when that is committed.
    pub fn delete(&mut self, games: &[GameId]) {
        let mut ids = BTreeSet::new();
        ids.extend(games);
        if ids.contains(&self.running().id) {
            self.step(Input::Deleted { at: Some(self.now) });
        }
        self.memory.delete(&ids, self.now);
        self.own_games.retain(|head| !ids.contains(&head.id));
        self.catalog.remove(&ids);
        self.schedule.end_rest(Timer::Write);
    }

    pub fn watch_catalog(&mut self, is_watched: bool) {
        if is_watched != self.schedule.catalog.is_some() {
            self.schedule.catalog = is_watched.then(Reading::default);
            self.catalog.replace(Catalog::default());
        }
    }

    pub fn catalog(&self) -> CatalogState<'_> {
        match self.schedule.catalog.and_then(|reading| reading.worked) {
            None => CatalogState::Unread,
            Some(false) => CatalogState::Failed(&self.catalog),
            Some(true) => CatalogState::Ready(&self.catalog),
        }
    }

    /// The accuracy, from 0 to 100, of the game as it was reviewed.
    pub fn set_accuracy(&mut self, reviewed: &Save, accuracy: u8) {
        if reviewed.listed_id().is_some() {
            self.memory.put_rating(Rating::accuracy(&reviewed.head(), accuracy));
            self.catalog.set_accuracy(&reviewed.head(), accuracy);
        }
    }

    pub fn backup(&mut self, ticket: u32, settings: Vec<(String, String)>) {
        self.schedule.reads.push_back(Read::Backup { ticket, settings });
    }

    /// The code of each game that has a move, newest first.
    pub fn codes(&mut self, ticket: u32) {
        self.schedule.reads.push_back(Read::Codes { ticket });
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
        self.schedule.records.worked.map(|_| &self.records)
    }

    pub fn best(&self, size: Size) -> u64 {
        self.records.best(size)
    }

    /// Returns whether the score is a new best.
    pub fn raise_best(&mut self, size: Size, score: u64) -> bool {
        score > self.best(size) && self.put_record(records::best_entry(size, score))
    }

    /// Of two texts for one name, the later is kept.
    pub fn set_record(&mut self, name: &str, text: &str) {
        if self.records.get(name) != Some(text) {
            self.put_record(self.records.entry([RECORDS, name].concat(), text, self.now));
        }
    }

    /// It has no effect once an attempt at that day has ended.
    pub fn set_attempt(&mut self, day: &str, attempt: Attempt) {
        if self.records.attempt(day).is_some_and(|first| first.is_over) {
            return;
        }
        for entry in self.records.attempt_entries(day, attempt, self.now) {
            self.put_record(entry);
        }
    }

    fn put_record(&mut self, (key, value): (String, String)) -> bool {
        let wins = records::join(&mut self.records.entries, &key, &value);
        if wins {
            self.memory.put_record(&key, &value);
        }
        wins
    }

    fn switched(&mut self, cause: Cause) {
        self.events.push(Event::Switched { cause, replaced: None, left_visit: None });
    }
}
