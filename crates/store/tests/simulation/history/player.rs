//! What the player does, and what the ledger then promises them.

use super::{Action, DAY, History, RECORD};
use crate::ledger::{Deed, Standing};
use crate::line::{DayResult, Line, entries_of_backup};
use pocket2048::{Direction, Game, Seed, Size};
use pocket2048_app::session::{Session, daily};
use pocket2048_store::{Mark, Marks};

impl History {
    pub(super) fn use_page(&mut self, device_number: usize, place: usize, action: Action) {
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
}
