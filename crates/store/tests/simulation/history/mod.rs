//! One random history of two devices: what happens in it, and what the browser and the machine do.

mod checks;
mod player;

use crate::device::Device;
use crate::line::{DayResult, Line};
use fastrand::Rng;
use pocket2048::{Game, Size};
use pocket2048_app::Day;
use pocket2048_store::{Reply, fake};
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
}
