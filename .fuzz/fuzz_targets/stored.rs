//! Text in the layout of a backup, given to the store as a backup, a rescue, a database and local storage. The store
//! must open, come to rest, and give only codes that can be read.

#![no_main]

use percent_encoding::percent_decode_str;
use pocket2048::{Direction, Game, Rules, Seed, Size};
use pocket2048_app::session::Session;
use pocket2048_store::fake::{Backlog, Profile};
use pocket2048_store::{Entries, Event, Store};

const START_MILLIS: u64 = 1_000_000_000_000;
/// Far more than the few games in an input can need.
const MOST_STEPS: usize = 1000;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let entries = resealed_entries(text);
    let backup = as_backup(&entries);
    let mut profile = Profile::default();
    let mut to_restore = None;
    // The length picks the way in, so that any backup is a seed for them all.
    match text.len() % 5 {
        0 => to_restore = Some(text.to_owned()),
        1 => to_restore = Some(backup),
        2 => profile.local = Entries::from([("rescue:1".into(), backup)]),
        3 => profile.local = Entries::from([("unsaved:1".into(), backup)]),
        _ => {
            profile.local = entries.iter().map(|(key, value)| (key.replace('/', ":"), value.clone())).collect();
            profile.database = entries;
        }
    }
    visit(profile, to_restore);
});

/// With checksums that hold, or no change would ever reach the parser behind them.
fn resealed_entries(text: &str) -> Entries {
    let entry = |line: &str| {
        let (key, value) = line.trim().split_once('=')?;
        let value = percent_decode_str(value).decode_utf8_lossy();
        let sealed = match value.strip_prefix("1,").and_then(|rest| rest.rsplit_once(',')) {
            Some((body, _)) => format!("1,{body},{:08x}", Seed::from_text(body).draw(0) >> 32),
            None => value.into(),
        };
        Some((key.to_owned(), sealed))
    };
    text.split(';').filter_map(entry).collect()
}

fn as_backup(entries: &Entries) -> String {
    let lines: String = entries.iter().map(|(key, value)| format!("{key}={};", value.replace('%', "%25"))).collect();
    format!("pocket2048-backup-1;{lines}end;")
}

/// What a player might do with such a store.
fn visit(profile: Profile, to_restore: Option<String>) {
    let session = Session::new(Store::open(1, &profile.local, START_MILLIS, Size::CLASSIC, Rules::STANDARD));
    let mut tab = Tab { profile, session, backlog: Backlog::default(), now: START_MILLIS };
    tab.act(|store| store.watch_catalog(true));
    assert!(!tab.session.store.is_opening());
    if let Some(text) = to_restore {
        tab.act(|store| store.restore(1, text));
    }
    for _ in 0..2 {
        tab.session.undo(tab.now);
        for direction in Direction::ALL {
            tab.session.play(direction, None, tab.now);
        }
        tab.act(Store::end_visit);
    }
    tab.act(|store| store.switch_size(Size::CLASSIC));
    tab.act(|store| store.codes(2));
    tab.act(|store| store.backup(3, Vec::new()));
}

struct Tab {
    profile: Profile,
    session: Session,
    backlog: Backlog,
    now: u64,
}

impl Tab {
    /// One action, and the second that follows it.
    fn act(&mut self, action: impl FnOnce(&mut Store)) {
        action(&mut self.session.store);
        let until = self.now + 1000;
        for _ in 0..MOST_STEPS {
            for request in self.session.store.take_requests() {
                self.profile.perform(request, &mut self.backlog, self.now);
            }
            for event in self.session.store.take_events() {
                if let Event::Codes { result: Ok(codes), .. } = event {
                    assert!(codes.iter().all(|code| Game::import(&code.code).is_ok()));
                }
            }
            let transacted =
                self.backlog.transaction.take().map(|mut work| (self.profile.transact(&mut work), self.now));
            let Some((reply, now)) = transacted.or_else(|| self.backlog.take_timer(until)) else { return };
            self.now = now;
            self.session.store.set_time(now);
            self.session.store.handle(reply);
        }
        panic!("the store never comes to rest");
    }
}
