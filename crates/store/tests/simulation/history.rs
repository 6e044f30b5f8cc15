//! One random history of two devices, and the checks at its end.

use crate::device::Device;
use crate::ledger::{Deed, Standing, check_nothing_is_doubled};
use crate::line::{DayResult, Line, entries_of_backup};
use fastrand::Rng;
use pocket2048::{Direction, Game, Seed, Size};
use pocket2048_app::Day;
use pocket2048_app::session::{Session, daily};
use pocket2048_store::{CatalogState, Mark, Marks, Reply, fake, is_rescue_key};
use std::collections::BTreeSet;

const MOST_TABS: usize = 3;
const RECORD: &str = "note";
const DAY: Day = Day(0);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Action {
    Move,
    Finish,
    Today,
    EndVisit,
    Undo,
    Redo,
    NewGame,
    Copy,
    Import,
    Resume,
    SwitchSize,
    Delete,
    Record,
    Browse,
    Backup,
    Restore,
    Open,
    Hide,
    Close,
    Kill,
    KillBrowser,
    Flush,
    Serve,
    CommitLate,
    CommitUnanswered,
    Abort,
    Hang,
    Wait,
    Fill,
    Deny,
    FillLocal,
}

/// How often each action is drawn. A history leaves out some of the rarer ones, so that the others meet more often.
const WEIGHTS: [(Action, usize); 31] = {
    use Action::*;
    [
        (Move, 24),
        (Serve, 14),
        (Wait, 8),
        (Open, 6),
        (Undo, 5),
        (Finish, 3),
        (Today, 4),
        (EndVisit, 2),
        (Redo, 1),
        (NewGame, 3),
        (Copy, 2),
        (Import, 3),
        (Resume, 3),
        (SwitchSize, 3),
        (Delete, 3),
        (Record, 1),
        (Browse, 1),
        (Backup, 4),
        (Restore, 5),
        (Hide, 4),
        (Close, 5),
        (Kill, 2),
        (KillBrowser, 1),
        (Flush, 2),
        (CommitLate, 5),
        (CommitUnanswered, 2),
        (Abort, 4),
        (Hang, 2),
        (Fill, 1),
        (Deny, 1),
        (FillLocal, 1),
    ]
};
const ALWAYS_DRAWN: usize = 4;

pub struct History {
    random: Rng,
    now: u64,
    devices: [Device; 2],
    /// Every family that has been started, and those in which the player may have played one line twice.
    started: BTreeSet<u64>,
    replayed: BTreeSet<u64>,
    /// The game that was last shared as a code.
    shared: Option<Game>,
    imported_twice: BTreeSet<u64>,
    imports_played: BTreeSet<u64>,
    /// Every ending of a first attempt at the day's game.
    day_results: Vec<DayResult>,
    has_restored: bool,
    /// The database mostly keeps up with the player, so that the history gets further.
    is_brisk: bool,
}

/// Returns how many promised lines it checked.
pub fn run(seed: u64, is_traced: bool) -> usize {
    let mut random = Rng::with_seed(seed);
    let drawn = WEIGHTS.iter().enumerate().filter(|(place, _)| *place < ALWAYS_DRAWN || random.u8(..10) < 6);
    let actions: Vec<Action> = drawn.flat_map(|(_, &(action, weight))| std::iter::repeat_n(action, weight)).collect();
    let devices = [(); 2].map(|()| Device { is_deaf: random.u8(..3) == 0, is_traced, ..Device::default() });
    let longest = if random.u8(..16) == 0 { 100 } else { 24 };
    let (device_count, length) = (random.usize(1..=2), random.usize(8..longest));
    let (started, replayed, imported_twice, imports_played) = Default::default();
    let mut history = History {
        random,
        now: 1_000_000,
        devices,
        started,
        replayed,
        shared: None,
        imported_twice,
        imports_played,
        day_results: Vec::new(),
        has_restored: false,
        is_brisk: seed.is_multiple_of(4),
    };
    for _ in 0..length {
        let action = actions[history.random.usize(..actions.len())];
        let device = history.random.usize(..device_count);
        history.step(device, action);
    }
    history.replayed.extend(history.imported_twice.intersection(&history.imports_played));
    (0..device_count).map(|device| history.finish(device)).sum()
}

impl History {
    fn size(&mut self) -> Size {
        [Size::CLASSIC, Size::new(3, 3).unwrap(), Size::new(5, 5).unwrap()][self.random.usize(..3)]
    }

    fn step(&mut self, device: usize, action: Action) {
        self.now += 1;
        self.devices[device].profile.now = self.now;
        let tab_count: usize = self.devices.iter().map(|device| device.tabs.len()).sum();
        if self.devices[device].tabs.is_empty() && tab_count == MOST_TABS {
            self.devices[1 - device].put_away(0, self.now, Reply::Leaving);
            self.devices[1 - device].kill(0);
        }
        let has_room = tab_count < MOST_TABS;
        let is_opening = self.devices[device].tabs.is_empty() || (action == Action::Open && has_room);
        let place = self.random.usize(..self.devices[device].tabs.len().max(1));
        if self.devices[device].is_traced {
            println!(
                "{:x} device {device} tab {place}: {:?}",
                self.now,
                if is_opening { Action::Open } else { action }
            );
        }
        if is_opening {
            let device = &mut self.devices[device];
            device.open(self.random.u64(..), self.now);
            if self.random.u8(..4) > 0 {
                device.serve(device.tabs.len() - 1, self.now);
            }
        } else if (action as u8) < Action::Open as u8 {
            self.use_page(device, place, action);
            match action {
                Action::Undo if self.random.bool() => self.use_page(device, place, Action::Move),
                Action::Today if self.random.bool() => self.use_page(device, place, Action::Finish),
                _ => {}
            }
            if self.is_brisk && self.random.u8(..4) > 0 {
                self.now += 500;
                self.devices[device].ring_timers(self.now);
                self.devices[device].serve(place, self.now);
            }
        } else {
            self.disturb(device, place, action);
        }
    }

    /// What the browser and the machine do.
    fn disturb(&mut self, device: usize, place: usize, action: Action) {
        let (device, now) = (&mut self.devices[device], self.now);
        match action {
            Action::Hide if device.tabs[place].is_hidden => device.show(place, now),
            Action::Hide => device.put_away(place, now, Reply::Hidden(true)),
            Action::Close | Action::Kill => {
                if action == Action::Close {
                    device.put_away(place, now, Reply::Leaving);
                }
                if self.random.bool() {
                    let before = Line::all_stored(&device.profile.database);
                    device.commit(place);
                    for line in Line::all_stored(&device.profile.database) {
                        if before.iter().all(|old| old.id != line.id) {
                            device.ledger.added_while_closing.push((device.tabs[place].number, line.id));
                        }
                    }
                }
                device.kill(place);
            }
            Action::KillBrowser => device.kill_browser(),
            Action::Flush => device.local_on_disk = device.profile.local.clone(),
            Action::CommitLate => {
                let reply = device.commit(place);
                device.tabs[place].inbox.extend(reply);
            }
            Action::CommitUnanswered => _ = device.commit(place),
            Action::Abort => {
                if let Some(transaction) = device.tabs[place].backlog.transaction.take() {
                    device.tell(place, now, transaction.failure());
                }
            }
            Action::Hang => device.tabs[place].backlog.transaction = None,
            Action::Wait => {
                self.now += [500, 500, 3000, 15_000][self.random.usize(..4)];
                device.ring_timers(self.now);
            }
            Action::Fill if device.profile.quota.is_some() => device.profile.quota = None,
            Action::Fill => {
                device.profile.quota = Some(fake::bytes(&device.profile.database) + self.random.usize(..200))
            }
            Action::Deny => device.profile.is_denied ^= true,
            Action::FillLocal => device.profile.is_local_full ^= true,
            _ => _ = device.serve(place, now),
        }
    }

    /// What the player does.
    fn use_page(&mut self, device_number: usize, place: usize, action: Action) {
        let size = self.size();
        let backups = self.devices.iter().flat_map(|device| &device.backups).collect::<Vec<_>>();
        let backup = self.random.choice(backups).filter(|_| action == Action::Restore).cloned();
        let (device, now) = (&mut self.devices[device_number], self.now);
        if device.tabs[place].is_hidden {
            device.show(place, now);
        }
        let store = &device.tabs[place].session.store;
        if store.is_opening() {
            return;
        }
        let (running, unsaved) = (Line::of(store.running()), Standing::Unsaved(device.tabs[place].number));
        let heads = device.profile.database.keys().filter_map(|key| key.strip_prefix("head/"));
        let ids: Vec<u64> = heads.map(|id| u64::from_str_radix(id, 16).unwrap()).chain([running.id]).collect();
        let some_id = ids[self.random.usize(..ids.len())];
        if !matches!(action, Action::Record | Action::Browse | Action::Backup) {
            device.ledger.last_move = None;
        }
        match action {
            Action::Move | Action::Finish | Action::Undo | Action::Redo if !store.running().notes.is_visit() => {
                device.ledger.last_own_moves.remove(&store.running().game.size());
            }
            Action::Resume | Action::SwitchSize | Action::EndVisit | Action::Delete | Action::Restore => {
                device.ledger.last_own_moves.clear();
            }
            _ => {}
        }
        match action {
            Action::Move | Action::Finish => self.play(device_number, place, action),
            Action::Undo | Action::Redo => {
                let step =
                    |session: &mut Session| if action == Action::Undo { session.undo(now) } else { session.redo(now) };
                if (0..self.random.u8(1..4)).filter(|_| device.use_session(place, now, step)).count() > 0 {
                    self.imports_played.insert(running.family);
                    device.ledger.note(Deed::Made(running), now, unsaved);
                    self.note_ending(device_number, place);
                }
            }
            Action::Today => {
                device.use_session(place, now, |session| {
                    if !session.open_day(DAY) {
                        daily::start(&mut session.store, DAY);
                    }
                });
            }
            Action::EndVisit => device.act(place, now, |store| store.end_visit()),
            Action::NewGame | Action::Copy => {
                let (game, mark) = match self.random.u8(..4) {
                    _ if action == Action::Copy => (store.running().game.clone(), Some(Mark::Autoplay)),
                    0 => (Game::new(Size::CLASSIC, Seed(7)), Some(Mark::ChosenSeed)),
                    _ => (Game::new(size, Seed(self.random.u64(..))), None),
                };
                if mark.is_none() {
                    device.ledger.last_own_moves.remove(&size);
                }
                let marks = mark.into_iter().fold(Marks::default(), Marks::with);
                device.act(place, now, |store| store.start(game, marks, String::new()));
                let line = Line::of(device.tabs[place].session.store.running());
                let family = line.family;
                if action == Action::Copy {
                    // A backup can take it to the other device.
                    for device in &mut self.devices {
                        device.ledger.note(Deed::Copied(line.clone()), now, Standing::Unknown);
                    }
                }
                self.replayed.extend(Some(family).filter(|&family| !self.started.insert(family)));
            }
            Action::Import => {
                let mut game =
                    self.shared.take().filter(|_| self.random.bool()).unwrap_or(store.running().game.clone());
                game.forget_redo();
                device.act(place, now, |store| store.import(game.clone()));
                let shown = device.tabs[place].session.store.running();
                assert_eq!((shown.game.position(), shown.game.moves()), (game.position(), game.moves()));
                let line = Line::of(shown);
                if !self.started.insert(line.family) {
                    self.imported_twice.insert(line.family);
                }
                // Codes of two lengths are two imports.
                if self.started.insert(line.family ^ line.turns.len() as u64 ^ 1 << 63) {
                    self.imports_played.extend(self.imported_twice.get(&line.family));
                }
                device.ledger.note(Deed::Made(line), now, unsaved);
                self.shared = Some(game);
            }
            Action::Resume => device.act(place, now, |store| store.resume(some_id)),
            Action::SwitchSize => device.act(place, now, |store| store.switch_size(size)),
            Action::Delete => {
                let mut seen: Vec<Line> = Some(running).filter(|line| line.id == some_id).into_iter().collect();
                // A tab lists each stored game with the unsaved moves that it has: its own, and those of rescues.
                if let Some(stored) = Line::stored(&device.profile.database, some_id) {
                    let tab = &device.tabs[place];
                    let own = tab.adopted.iter().chain([&tab.number]).flat_map(|&tab| device.ledger.unsaved_lines(tab));
                    seen.extend(own.filter(|line| line.holds(&stored)).cloned());
                }
                device.ledger.note(Deed::Deleted(some_id, seen), now, unsaved);
                device.act(place, now, |store| store.delete(&[some_id]));
            }
            Action::Record => {
                device.ledger.note(Deed::Recorded(now.to_string()), now, unsaved);
                device.act(place, now, |store| store.set_record(RECORD, &now.to_string()));
            }
            Action::Browse => {
                device.tabs[place].unanswered += 1;
                device.act(place, now, |store| (store.watch_catalog(true), store.codes(0)));
            }
            _ => {
                device.tabs[place].unanswered += 1;
                let Some(text) = backup else { return device.act(place, now, |store| store.backup(0, Vec::new())) };
                let entries = entries_of_backup(&text);
                let mut deeds = Vec::from_iter(DayResult::stored(&entries, &DAY.to_string()).map(Deed::EndedDay));
                for line in Line::all_stored(&entries) {
                    deeds.extend(line.best_ending(&entries).map(|score| Deed::Ended(line.clone(), score)));
                    deeds.push(Deed::Made(line));
                }
                deeds.iter().for_each(|deed| device.ledger.note(deed.clone(), now, Standing::Unknown));
                device.tabs[place].restoring.push_back((deeds, now));
                device.act(place, now, |store| store.restore(0, text));
                self.has_restored = true;
            }
        }
    }

    fn note_ending(&mut self, device: usize, place: usize) {
        let (device, now) = (&mut self.devices[device], self.now);
        let (save, unsaved) = (device.tabs[place].session.save(), Standing::Unsaved(device.tabs[place].number));
        if save.game.board().is_over() {
            device.ledger.note(Deed::Ended(Line::of(save), save.game.score()), now, unsaved);
            if !save.notes.seed_label.is_empty() && !save.notes.marks.has(Mark::ChosenSeed) {
                let result = DayResult { at: now, score: save.game.score(), moves: save.game.moves() as u64 };
                device.ledger.note(Deed::EndedDay(result), now, unsaved);
                self.day_results.push(result);
            }
        }
    }

    fn play(&mut self, device_number: usize, place: usize, action: Action) {
        let (device, now) = (&mut self.devices[device_number], self.now);
        let unsaved = Standing::Unsaved(device.tabs[place].number);
        let save = device.tabs[place].session.store.running();
        let (before, cursor) = (Line::of(save), save.game.moves());
        let mark = Some(Mark::Autoplay).filter(|&mark| save.notes.marks.has(mark));
        // Now and then a game grows past one chunk. Few directions, so that tabs often make the same move.
        let count = if self.random.u16(..1000) == 0 { 260 } else { self.random.usize(1..4) };
        let mut has_moved = false;
        if action == Action::Finish {
            // A game on 5x5 may outlast these.
            let directions = (0..400).map(|_| Direction::ALL[self.random.usize(..4)]);
            let play_all = |session: &mut Session| directions.filter(|&way| session.play(way, mark, now)).count() > 0;
            has_moved = device.use_session(place, now, play_all);
        }
        for _ in (0..count).filter(|_| action == Action::Move) {
            let mut directions = Direction::ALL.into_iter().skip(self.random.usize(..2));
            has_moved |= directions.any(|way| device.use_session(place, now, |session| session.play(way, mark, now)));
        }
        if !has_moved {
            return;
        }
        let family = before.family;
        self.imports_played.insert(family);
        if cursor < before.turns.len() {
            self.replayed.insert(before.family);
            device.ledger.note(Deed::Overwrote(before, cursor), now, unsaved);
        }
        let save = device.tabs[place].session.store.running();
        if save.notes.marks.counts_for_best() && save.game.size() == Size::CLASSIC {
            device.ledger.note(Deed::Scored(save.game.score()), now, unsaved);
        }
        device.ledger.last_move = mark.is_none().then_some(device.ledger.entries.len());
        if !save.notes.is_visit() {
            device.ledger.last_own_moves.insert(save.game.size(), device.ledger.entries.len());
        }
        // Every attempt at the day has one start, so any two may be played alike.
        if !save.notes.seed_label.is_empty() && self.started.insert(save.id) && !self.started.insert(family) {
            self.replayed.insert(family);
        }
        device.ledger.note(Deed::Made(Line::of(save)), now, unsaved);
        self.note_ending(device_number, place);
    }

    /// Mends the device, lets its tabs come to rest, opens one more, and checks what it finds.
    fn finish(&mut self, device: usize) -> usize {
        let device = &mut self.devices[device];
        (device.profile.quota, device.profile.is_denied, device.profile.is_local_full) = (None, false, false);
        (device.is_deaf, device.profile.now) = (false, self.now);
        for round in 0.. {
            let served = (0..device.tabs.len()).filter(|&place| device.serve(place, self.now)).count();
            if served == 0 && device.tabs.iter().all(|tab| tab.backlog.timers.is_empty()) {
                break;
            }
            assert!(round < 30, "the tabs never come to rest");
            self.now += 100_000;
            device.ring_timers(self.now);
        }
        device.open(self.random.u64(..), self.now);
        let last = device.tabs.len() - 1;
        let is_waiting = device.tabs[last].session.store.is_opening();
        device.serve(last, self.now);
        assert!(!is_waiting || !device.tabs[last].session.store.is_opening());
        device.ring_timers(self.now + 1000);
        device.serve(last, self.now + 1000);

        let stored = Line::all_stored(&device.profile.database);
        for tab in &device.tabs {
            assert!(tab.session.store.is_saved() && !tab.session.store.is_failing(), "a tab has not recovered");
            assert_eq!((tab.openings, tab.unanswered), (1, 0), "openings, and questions without an answer");
        }
        assert!(!device.profile.local.keys().any(|key| is_rescue_key(key)), "a rescue is left over");
        let store = &device.tabs[last].session.store;
        let shown = Line::of(store.running());
        assert!(stored.contains(&shown), "the game on screen is not the stored one");
        check_nothing_is_doubled(&stored, &self.replayed);
        device.ledger.check_deletions_last(&stored);
        device.ledger.check_move_is_shown(device.ledger.last_move, &shown);
        device.ledger.check_endings_are_kept(&stored, &device.profile.database);
        let result = daily::attempt(store, DAY).filter(|attempt| attempt.is_over);
        device.ledger.check_first_result_stands(result.map(|result| (result.score, result.moves)), &self.day_results);
        if !self.has_restored {
            device.ledger.check_record_and_best(store.records().unwrap().get(RECORD), store.best(Size::CLASSIC));
        }
        self.now += 2000;
        check_open_catalogs(device, self.now);
        self.now += 5000;
        check_own_games(device, last, self.now);
        device.ledger.check_nothing_is_lost(&stored)
    }
}

/// A list of games that has been open all along has followed everything.
fn check_open_catalogs(device: &mut Device, now: u64) {
    for place in 0..device.tabs.len() {
        if device.tabs[place].session.store.catalog() != CatalogState::Unread {
            device.show(place, now);
            device.serve(place, now);
            device.ring_timers(now + 1000 * (place as u64 + 1));
            device.serve(place, now);
            let stored = Line::all_stored(&device.profile.database);
            let played: BTreeSet<u64> =
                stored.iter().filter(|line| !line.turns.is_empty()).map(|line| line.id).collect();
            let CatalogState::Ready(catalog) = device.tabs[place].session.store.catalog() else { panic!("no catalog") };
            assert_eq!(
                catalog.games.iter().filter(|head| head.turns > 0).map(|head| head.id).collect::<BTreeSet<_>>(),
                played
            );
        }
    }
}

/// Whatever has visited since, each size leads to the player's own game as they left it.
fn check_own_games(device: &mut Device, place: usize, now: u64) {
    for (size, last_move) in device.ledger.last_own_moves.clone() {
        device.act(place, now, |store| store.switch_size(size));
        device.serve(place, now);
        device.ledger.check_move_is_shown(Some(last_move), &Line::of(device.tabs[place].session.save()));
    }
    device.act(place, now, |store| store.end_visit());
    device.serve(place, now);
    let notes = &device.tabs[place].session.save().notes;
    assert!(notes.seed_label.is_empty() && notes.marks.counts_for_best(), "the way back leads to a visit");
}
