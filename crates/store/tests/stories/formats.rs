//! What earlier releases stored, and damage of any kind.

use crate::support::{Browser, Tab, size};
use pocket2048::{Format, Seed};
use pocket2048_store::{Entries, Event, Mark, Reply, Store};

const VERSION_1: &str = include_str!("../fixtures/backup-v1.txt");
const EXPECTED: &str = include_str!("../fixtures/backup-v1.expected.txt");

fn entries_of(backup: &str) -> Entries {
    let pairs = backup.lines().filter_map(|line| line.strip_suffix(';')?.split_once('='));
    let stored = pairs.filter(|(key, _)| !key.starts_with("setting/"));
    stored.map(|(key, value)| (key.into(), value.replace("%25", "%"))).collect()
}

/// In the order of their ids.
fn saves(tab: &mut Tab) -> Vec<pocket2048_store::Save> {
    let mut ids: Vec<u64> = tab.catalog().games.iter().map(|head| head.id).collect();
    ids.sort_unstable();
    ids.into_iter().map(|id| tab.load(id)).collect()
}

#[test]
fn version_1_opens_whole_as_a_database_as_a_backup_and_as_a_rescue() {
    let [as_database, as_backup, as_rescue] = [(); 3].map(|()| Browser::default());
    as_database.profile().database = entries_of(VERSION_1);
    as_backup.open().restore(VERSION_1);
    as_rescue.profile().local.insert("rescue:1".into(), VERSION_1.into());
    for browser in [as_database, as_backup, as_rescue] {
        let mut tab = browser.open();
        let saves = saves(&mut tab);
        assert_eq!(saves.len(), 4);
        for (save, expected) in saves.iter().zip(EXPECTED.lines()) {
            let (game, tally) = (&save.game, &save.tally);
            let millis: u32 = game.all_turns().iter().filter_map(|turn| turn.millis).sum();
            let figures =
                (game.all_turns().len(), millis, tally.millis, tally.fours, tally.splits.len(), save.notes.updated);
            let found = format!("{figures:?} | {}", game.export(Format::Code).unwrap());
            assert_eq!(found, expected.split_once(" | ").unwrap().1);
        }
        let notes = &saves[0].notes;
        assert!(notes.marks.has(Mark::Hints) && notes.marks.has(Mark::ChosenSeed) && notes.seed_label == "好, 100%");
        assert_eq!((tab.store().running(), tab.store().best(size(6, 6))), (&saves[3], 3448));
        tab.act(|store| store.switch_size(size(4, 4)));
        tab.wait(1000);
        assert_eq!(tab.id(), saves[1].id, "the import that ran on this size has taken nothing");
    }
}

#[test]
fn what_the_first_release_wrote_is_written_again_to_the_letter() {
    let mut tab = Browser::default().open();
    tab.restore(VERSION_1);
    assert_eq!(entries_of(&tab.backup()), entries_of(VERSION_1));
}

#[test]
fn what_a_later_release_left_is_not_touched() {
    let browser = Browser::default();
    let later: Entries = [("best/4x4", "2,x"), ("record/day", "2,x"), ("puzzle/1", "1,x")]
        .map(|(key, value)| (key.into(), value.into()))
        .into();
    browser.profile().database = later.clone();
    browser.profile().local.insert("pending:1".into(), "pocket2048-backup-2;".into());
    browser.profile().local.insert("glimpse".into(), "1,x".into());
    let mut tab = browser.with_game(20);
    tab.act(|store| store.set_record("day", "won"));
    tab.restore(VERSION_1);
    assert!(later.iter().all(|(key, value)| browser.profile().database[key] == *value));
    assert_eq!((browser.rescues(), browser.profile().local.contains_key("glimpse")), (1, false));
}

#[test]
fn one_mutated_entry_costs_at_most_its_own_game() {
    let mut random = fastrand::Rng::with_seed(3);
    let original = entries_of(VERSION_1);
    let pieces = ["", "9", "0", ",", "zz", "99999999999999999", "18446744073709551615", "%", ";", "é", "="];
    let mut mutate = |text: &str| {
        let (mut bytes, place) = (text.as_bytes().to_vec(), random.usize(..text.len()));
        bytes.splice(place..(place + random.usize(..3)).min(text.len()), random.choice(pieces).unwrap().bytes());
        String::from_utf8_lossy(&bytes).into_owned()
    };
    for (round, (key, value)) in original.iter().cycle().take(400).enumerate() {
        // Half get a valid checksum, so that the parser behind it is reached.
        let body = mutate(&value[2..value.len() - 9]);
        let resealed = format!("1,{body},{:08x}", Seed::from_text(&body).draw(0) >> 32);
        let browser = Browser::default();
        browser.profile().database = original.clone();
        browser.profile().database.insert(key.clone(), if round % 3 == 0 { mutate(value) } else { resealed });
        browser.profile().local.insert("pending:1".into(), mutate(VERSION_1));
        let mut tab = browser.open();
        tab.use_session(|session, now| (session.undo(now), session.redo(now), session.redo(now)));
        let _ = tab.try_restore(&mutate(VERSION_1));
        tab.tell(Reply::Hidden(true));
        tab.act(|store: &mut Store| store.codes(0));
        tab.wait(1000);
        let Some(Event::Codes { result: Ok(codes), .. }) = tab.events.pop() else { panic!("{:?}", tab.events) };
        assert!(codes.len() >= 3 && tab.store().is_saved(), "{key} in round {round}");
    }
}

#[test]
fn an_own_game_under_other_odds_keeps_them() {
    let mut tab = Browser::default().open();
    tab.restore(include_str!("../fixtures/backup-other-rules.txt"));
    assert_eq!((tab.game().moves(), tab.game().rules().fours.to_string()), (8, "50%".into()));
    assert!(tab.session.save().notes.marks.has(Mark::OtherRules) && !tab.session.is_visit());
}
