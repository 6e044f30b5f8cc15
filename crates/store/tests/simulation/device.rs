//! One browser with its tabs, in which everything happens only when the history says so.

use crate::ledger::{Deed, Entry, Ledger, Standing};
use crate::line::Line;
use pocket2048::{Rules, Size};
use pocket2048_app::session::Session;
use pocket2048_store::fake::{Backlog, Profile};
use pocket2048_store::{Cause, Entries, Event, Reply, Store};
use std::collections::VecDeque;

pub struct Tab {
    pub number: u64,
    pub session: Session,
    pub backlog: Backlog,
    /// What has happened, and the tab has yet to hear.
    pub inbox: VecDeque<Reply>,
    pub is_hidden: bool,
    /// The tabs whose rescues it found when it opened.
    pub adopted: Vec<u64>,
    pub openings: u32,
    /// Backups, lists of codes and restores that have been asked for and not answered.
    pub unanswered: u32,
    /// What each restore under way brings, and when it began.
    pub restoring: VecDeque<(Vec<Deed>, u64)>,
}

#[derive(Default)]
pub struct Device {
    pub profile: Profile,
    /// Local storage as it was when it last reached the disk.
    pub local_on_disk: Entries,
    pub tabs: Vec<Tab>,
    pub ledger: Ledger,
    pub backups: Vec<String>,
    /// Whether tabs hear each other's messages.
    pub is_deaf: bool,
    pub is_traced: bool,
}

impl Device {
    pub fn open(&mut self, number: u64, now: u64) {
        let session = Session::new(Store::open(number, &self.profile.local, now, Size::CLASSIC, Rules::STANDARD));
        let rescuer = |entry: &Entry| if let Standing::Rescued(tab) = entry.standing { Some(tab) } else { None };
        let is_closed = |tab: &u64| self.tabs.iter().all(|open| open.number != *tab);
        let adopted = self.ledger.entries.iter().filter_map(rescuer).filter(is_closed).collect();
        let (backlog, inbox, restoring) = Default::default();
        self.tabs.push(Tab {
            number,
            session,
            backlog,
            inbox,
            is_hidden: false,
            adopted,
            openings: 0,
            unanswered: 0,
            restoring,
        });
        self.act(self.tabs.len() - 1, now, |_| {});
    }

    pub fn act<T>(&mut self, place: usize, now: u64, action: impl FnOnce(&mut Store) -> T) -> T {
        self.use_session(place, now, |session| action(&mut session.store))
    }

    /// One action of a page, and all that follows from it at once.
    pub fn use_session<T>(&mut self, place: usize, now: u64, action: impl FnOnce(&mut Session) -> T) -> T {
        let tab = &mut self.tabs[place];
        tab.session.store.set_time(now);
        let result = action(&mut tab.session);
        let mut events = Vec::new();
        loop {
            for request in tab.session.store.take_requests() {
                self.profile.perform(request, &mut tab.backlog, now);
            }
            let news = tab.session.store.take_events();
            if news.is_empty() {
                break;
            }
            news.iter().for_each(|event| tab.session.hear(event, now));
            events.extend(news);
        }
        for event in events {
            if self.is_traced {
                println!("      tab {place}: {:.150}", format!("{event:x?}"));
            }
            match event {
                Event::Opened => tab.openings += 1,
                Event::Unreadable(why) => panic!("a game is unreadable: {why:?}"),
                // A day whose game turns out to be gone is begun again, and that may be long after the press.
                Event::Switched { cause: Cause::Started, .. } => self.ledger.last_move = None,
                Event::Codes { .. } => tab.unanswered -= 1,
                Event::Backup { text, .. } => {
                    tab.unanswered -= 1;
                    self.backups.push(text);
                }
                Event::Restored { result, .. } => {
                    tab.unanswered -= 1;
                    let (deeds, began) = tab.restoring.pop_front().unwrap();
                    for deed in deeds.into_iter().filter(|_| result.is_ok()) {
                        self.ledger.note(deed, began, Standing::Confirmed(now));
                    }
                }
                _ => {}
            }
        }
        if tab.session.store.is_saved() {
            let own = [Standing::Unsaved(tab.number), Standing::Rescued(tab.number)];
            self.ledger.restate(|standing| own.contains(&standing).then_some(Standing::Confirmed(now)));
        }
        for message in std::mem::take(&mut tab.backlog.messages).into_iter().filter(|_| !self.is_deaf) {
            let others = self.tabs.iter_mut().enumerate().filter(|(other, _)| *other != place);
            others.for_each(|(_, other)| other.inbox.push_back(message.clone()));
        }
        result
    }

    pub fn tell(&mut self, place: usize, now: u64, reply: Reply) {
        self.act(place, now, |store| store.handle(reply));
    }

    /// Runs the tab's transaction, and returns the reply without delivering it.
    pub fn commit(&mut self, place: usize) -> Option<Reply> {
        let mut transaction = self.tabs[place].backlog.transaction.take()?;
        for entry in self.ledger.entries.iter_mut().filter(|entry| !matches!(entry.standing, Standing::Confirmed(_))) {
            if let Deed::Deleted(id, seen) = &mut entry.deed {
                seen.extend(Line::stored(&self.profile.database, *id).filter(|line| !seen.contains(line)));
            }
        }
        let reply = self.profile.transact(&mut transaction);
        if self.is_traced {
            let lines = Line::all_stored(&self.profile.database);
            let pointers: Vec<_> = self.profile.database.iter().filter(|entry| entry.0.starts_with("run")).collect();
            println!("      tab {place} ran one (writes: {}): {lines:x?} {pointers:?}", transaction.writes());
        }
        Some(reply)
    }

    /// Delivers the tab's mail and runs its transactions, until it has none.
    pub fn serve(&mut self, place: usize, now: u64) -> bool {
        let mut steps = 0;
        while let Some(reply) = self.tabs[place].inbox.pop_front().or_else(|| self.commit(place)) {
            self.tell(place, now, reply);
            steps += 1;
            assert!(steps < 200, "a tab never comes to rest");
        }
        steps > 0
    }

    pub fn ring_timers(&mut self, now: u64) {
        for place in 0..self.tabs.len() {
            while let Some((timer, _)) = self.tabs[place].backlog.take_timer(now) {
                self.tell(place, now, timer);
            }
        }
    }

    /// `reply` is what the browser says to a page that is hidden or closed.
    pub fn put_away(&mut self, place: usize, now: u64, reply: Reply) {
        self.tell(place, now, reply);
        self.tabs[place].is_hidden = true;
        let number = self.tabs[place].number;
        if !self.profile.is_local_full {
            self.ledger
                .restate(|standing| (standing == Standing::Unsaved(number)).then_some(Standing::Rescued(number)));
        }
    }

    pub fn show(&mut self, place: usize, now: u64) {
        self.tell(place, now, Reply::Local(self.profile.local.clone()));
        self.tell(place, now, Reply::Hidden(false));
        self.tabs[place].is_hidden = false;
    }

    pub fn kill(&mut self, place: usize) {
        let number = self.tabs.remove(place).number;
        self.ledger.restate(|standing| (standing == Standing::Unsaved(number)).then_some(Standing::Unknown));
    }

    /// Local storage loses what it had not yet written to the disk, removals included.
    pub fn kill_browser(&mut self) {
        (0..self.tabs.len()).for_each(|_| self.kill(0));
        self.profile.local = self.local_on_disk.clone();
        self.ledger.restate(|standing| matches!(standing, Standing::Rescued(_)).then_some(Standing::Unknown));
    }
}
