//! The end of a history: whether every promise was kept.

use super::{DAY, History, RECORD};
use crate::device::Device;
use crate::ledger::check_nothing_is_doubled;
use crate::line::Line;
use pocket2048::Size;
use pocket2048_app::session::daily;
use pocket2048_store::{CatalogState, is_rescue_key};
use std::collections::BTreeSet;

impl History {
    /// Mends the device, lets its tabs come to rest, opens one more, and checks what it finds.
    pub(super) fn finish(&mut self, device: usize) -> usize {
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
