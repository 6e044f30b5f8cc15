mod support;

use pocket2048::{Format, Size};
use pocket2048_app::store::save::Save;
use pocket2048_app::store::{Entries, backup};
use pocket2048_app::transfer::{Expect, Transfer};
use pocket2048_app::{Action, Input, Timer};
use support::*;

fn stored_saves(profile: &Profile) -> Vec<Save> {
    let store = &profile.0.borrow().store;
    store.game_ids().map(|id| Save::load(store, id).unwrap().unwrap()).collect()
}

fn is_stored(profile: &Profile, tab: &Tab) -> bool {
    stored_saves(profile).iter().any(|save| save.game.all_turns() == tab.game().all_turns())
}

#[test]
fn a_reload_keeps_the_game_its_redo_line_and_the_best() {
    let profile = Profile::default();
    let mut tab = profile.open();
    tab.press("size:6x6");
    tab.play(600);
    (0..100).for_each(|_| tab.press("undo"));
    profile.0.borrow_mut().local = Entries::default();
    let (reloaded, size) = (profile.open(), Size::new(6, 6).unwrap());
    assert_eq!((reloaded.model.save(), reloaded.model.best(size)), (tab.model.save(), tab.model.best(size)));
    tab.send(Input::Move(*tab.legal_moves().last().unwrap()));
    assert_eq!(profile.open().model.save(), tab.model.save());
}

#[test]
fn what_a_move_writes_does_not_grow_with_the_game() {
    let profile = Profile::default();
    let mut tab = profile.open();
    tab.press("size:8x8");
    let mut written_by = |moves| {
        profile.0.borrow_mut().bytes_written = 0;
        tab.play(moves);
        profile.0.borrow().bytes_written
    };
    let (early, _, late) = (written_by(256), written_by(2560), written_by(256));
    assert!(late < early * 12 / 10, "{early} bytes became {late}");
}

#[test]
fn closing_before_the_write_loses_nothing() {
    for is_new_game in [false, true] {
        let profile = Profile::default();
        let mut tab = profile.open();
        tab.play(5);
        if is_new_game {
            tab.act(Action::Input(Input::NewGame(Size::new(3, 3).ok(), None)));
        }
        (0..3).for_each(|_| tab.act(Action::Input(Input::Move(tab.legal_moves()[0]))));
        let expected = tab.model.save().clone();
        tab.close();
        assert_eq!(profile.open().model.save(), &expected);
        assert!(stored_saves(&profile).contains(&expected) && profile.0.borrow().local.under("rescue").is_empty());
        assert_eq!(profile.stored_games(), 1 + usize::from(is_new_game));
    }
}

#[test]
fn keys_pressed_while_loading_go_to_the_saved_game() {
    let profile = Profile::default();
    let mut first = profile.open();
    first.play(5);
    let mut tab = profile.open_slowly();
    tab.act(Action::Input(Input::Move(first.legal_moves()[0])));
    assert!(!tab.model.is_drawable());
    tab.settle();
    assert_eq!((tab.game().moves(), profile.stored_games()), (6, 1));
}

#[test]
fn the_last_board_shows_before_the_store_answers_and_is_never_played() {
    let profile = Profile::default();
    let mut first = profile.open();
    first.press("size:3x4");
    first.play(5);
    let mut second = profile.open();
    let left = first.game().position();
    first.close();
    second.play(3);

    let mut tab = profile.open_slowly();
    tab.act(Action::Input(Input::Move(second.legal_moves()[0])));
    assert!(tab.model.is_drawable());
    assert_eq!((tab.model.tiles().board, tab.shows("score")), (left.board, left.score.to_string()));
    let serial = tab.model.tiles().serial;
    tab.settle();
    assert_eq!((tab.game().moves(), tab.model.tiles().board), (9, *tab.game().board()));
    assert_ne!(tab.model.tiles().serial, serial);
    assert!(!profile.open_slowly().model.is_drawable());
}

#[test]
fn a_hidden_tab_leaves_its_board_only_until_it_is_shown_again() {
    for (changes, is_left) in [(&[true][..], true), (&[true, false], false)] {
        let profile = Profile::default();
        let mut tab = profile.open();
        tab.play(5);
        changes.iter().for_each(|&is_hidden| tab.act(Action::Hidden(is_hidden)));
        tab.settle();
        assert_eq!(profile.open_slowly().model.is_drawable(), is_left);
    }
}

#[test]
fn the_last_board_gives_way_to_a_new_game_if_the_store_has_lost_it() {
    let profile = Profile::default();
    let mut first = profile.open();
    first.play(20);
    first.close();
    profile.0.borrow_mut().store = Entries::default();
    let mut tab = profile.open_slowly();
    let glimpse = tab.model.tiles();
    tab.settle();
    assert_eq!((tab.game().score(), tab.model.tiles().board), (0, *tab.game().board()));
    assert!(tab.model.tiles().board != glimpse.board && tab.model.tiles().serial != glimpse.serial);
}

#[test]
fn each_size_keeps_its_game_and_blank_games_do_not_pile_up() {
    let profile = Profile::default();
    let mut tab = profile.open();
    tab.play(5);
    let classic = tab.game().clone();
    ["size:3x4", "new", "new", "new"].iter().for_each(|command| tab.press(command));
    tab.play(4);
    let mut tab = profile.open();
    assert_eq!((tab.game().size().to_string(), tab.game().moves()), ("3x4".into(), 4));
    tab.press("size:4x4");
    assert_eq!((tab.game(), profile.stored_games()), (&classic, 2));
}

#[test]
fn a_stale_tab_catches_up() {
    let profile = Profile::default();
    let (mut first, mut second) = (profile.open(), profile.open());
    for command in ["undo", "new"] {
        first.play(5);
        first.press(command);
        second.act(Action::CatchUp);
        second.settle();
        assert_eq!(second.model.save(), first.model.save());
    }
}

#[test]
fn when_two_tabs_move_both_lines_are_kept() {
    let profile = Profile::default();
    let mut first = profile.open();
    first.play(5);
    let mut second = profile.open();
    first.send(Input::Move(first.legal_moves()[0]));
    second.send(Input::Move(second.legal_moves()[1]));
    assert!(second.shows("status-text").contains("Both lines"));
    assert!(is_stored(&profile, &first) && is_stored(&profile, &second) && profile.stored_games() == 2);
}

#[test]
fn random_turns_of_two_tabs_never_lose_a_line() {
    for seed in 0..40 {
        let (profile, mut rng) = (Profile::default(), fastrand::Rng::with_seed(seed));
        let mut tabs = [profile.open(), profile.open()];
        for _ in 0..80 {
            let tab = &mut tabs[rng.usize(..2)];
            match rng.u8(..12) {
                0 => tab.act(Action::CatchUp),
                1 => tab.act(Action::Input(Input::NewGame(None, None))),
                2 => profile.0.borrow_mut().is_failing = rng.u8(..3) == 0,
                3 | 4 => drop(tab.fire(Timer::Write)),
                5..=8 => while rng.u8(..4) > 0 && tab.step() {},
                _ => rng
                    .choice(tab.legal_moves())
                    .into_iter()
                    .for_each(|direction| tab.act(Action::Input(Input::Move(direction)))),
            }
        }
        profile.0.borrow_mut().is_failing = false;
        tabs.iter_mut().for_each(Tab::settle);
        for tab in tabs.iter().filter(|tab| tab.game().moves() > 0) {
            assert!(
                stored_saves(&profile).iter().any(|save| save.game.all_turns().starts_with(tab.game().turns())),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_failing_store_warns_exports_and_is_caught_up_later() {
    let profile = Profile::default();
    let mut tab = profile.open();
    tab.play(5);
    profile.0.borrow_mut().is_failing = true;
    tab.play(5);
    tab.press("new");
    tab.play(3);
    assert_eq!(tab.attribute("warning", "hidden"), None);
    assert_eq!(backup::read(&tab.backup()).unwrap().entries.game_ids().count(), 2);
    profile.0.borrow_mut().is_failing = false;
    tab.settle();
    assert!(tab.attribute("warning", "hidden").is_some());
    assert_eq!(stored_saves(&profile).iter().map(|save| save.game.moves()).sum::<usize>(), 13);
}

#[test]
fn an_evicted_store_gets_the_running_game_again() {
    let profile = Profile::default();
    let mut tab = profile.open();
    tab.play(5);
    profile.0.borrow_mut().store = Entries::default();
    tab.play(1);
    assert_eq!(profile.open().game(), tab.game());
}

#[test]
fn damaged_and_newer_saves_are_left_untouched_and_cost_no_other() {
    for (family, from, to, message) in
        [("head/", "4x4", "4x5", "damaged"), ("turns/", "1,", "1,Z", "damaged"), ("head/", "1,", "2,", "newer")]
    {
        let profile = Profile::default();
        let mut tab = profile.open();
        tab.play(5);
        tab.press("new");
        tab.play(7);
        let (key, value) = profile.0.borrow().store.under(&format!("{family}{:016x}", tab.model.save().id))[0].clone();
        let value = value.replacen(from, to, 1);
        profile.0.borrow_mut().store.set(key.clone(), value.clone());
        let mut tab = profile.open();
        assert!(tab.shows("status-text").contains(message) && tab.game().moves() == 0);
        tab.play(2);
        tab.press("open:archive");
        assert!(tab.buttons("games", "resume").len() >= 2 && tab.backup().contains(&value));
        assert_eq!(profile.0.borrow().store.get(&key), Some(&*value));
    }
}

#[test]
fn a_restore_merges_without_duplicates() {
    let (home, away) = (Profile::numbered(1), Profile::numbered(2));
    let (mut at_home, mut on_the_road) = (home.open(), away.open());
    at_home.play(30);
    ["new", "set:theme:dark"].iter().for_each(|command| at_home.press(command));
    at_home.play(5);
    on_the_road.import(&at_home.backup());
    assert_eq!((on_the_road.game(), stored_saves(&away)), (at_home.game(), stored_saves(&home)));
    assert_eq!(on_the_road.model.best(Size::CLASSIC), at_home.model.best(Size::CLASSIC));
    assert_eq!(on_the_road.attribute("page", "data-theme").unwrap(), "dark");

    on_the_road.play(3);
    at_home.import(&on_the_road.backup());
    assert_eq!((at_home.game(), home.stored_games()), (on_the_road.game(), 2));

    at_home.send(Input::Move(at_home.legal_moves()[0]));
    on_the_road.send(Input::Move(on_the_road.legal_moves()[1]));
    let diverged = on_the_road.backup();
    for expected in ["Games restored: 1. Already here: 1.", "Games restored: 0. Already here: 2."] {
        at_home.import(&diverged);
        assert_eq!(at_home.shows("status-text"), expected);
        assert!(is_stored(&home, &at_home) && is_stored(&home, &on_the_road) && home.stored_games() == 3);
    }
}

#[test]
fn deleting_takes_two_presses_and_removes_every_entry() {
    let profile = Profile::default();
    let mut tab = profile.open();
    tab.play(5);
    tab.press("open:archive");
    tab.press(&tab.buttons("games", "delete:")[0]);
    assert_eq!(profile.0.borrow().store.under("turns/").len(), 1);
    tab.press(&tab.buttons("games", "really-delete:")[0]);
    assert!(profile.0.borrow().store.under("turns/").is_empty() && profile.open().game().moves() == 0);
}

/// The fixture is a backup that version 1 wrote, and so holds every kind of stored entry. It must never change.
const VERSION_1: &str = include_str!("fixtures/backup-v1.txt");

#[test]
fn version_1_opens_whole_as_a_store_as_a_backup_and_as_a_rescue() {
    let (as_store, as_backup, as_rescue) = (Profile::numbered(5), Profile::numbered(6), Profile::numbered(7));
    as_store.0.borrow_mut().store = backup::read(VERSION_1).unwrap().entries;
    as_rescue.0.borrow_mut().local.set("rescue:1".into(), VERSION_1.into());
    let utf16 =
        format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    as_backup.open().send(Input::Transfer(Transfer::File(Expect::Backup, utf16)));
    for profile in [as_store, as_backup, as_rescue] {
        let tab = profile.open();
        let describe = |save: &Save| {
            let (game, tally) = (&save.game, &save.tally);
            let millis: u32 = game.all_turns().iter().filter_map(|turn| turn.millis).sum();
            let figures =
                (game.all_turns().len(), millis, tally.millis, tally.fours, tally.splits.len(), save.notes.updated);
            format!("{} | {figures:?} | {}\n", tab.model.words().result(save), game.export(Format::Code).unwrap())
        };
        let found =
            stored_saves(&profile).iter().filter(|save| !save.head().is_blank()).map(describe).collect::<String>()
                + &tab.model.state_json()
                + "\n";
        assert_eq!(found, include_str!("fixtures/backup-v1.expected.txt"));
    }
}

#[test]
fn mutated_saves_and_backups_never_panic() {
    let mut rng = fastrand::Rng::with_seed(3);
    let original = backup::read(VERSION_1).unwrap().entries;
    for round in 0..400 {
        let mut mutate = |text: &str| {
            let mut bytes = text.as_bytes().to_vec();
            let place = rng.usize(..bytes.len());
            let replacement = rng
                .choice(["", "9", "0", ",", "zz", "99999999999999999", "18446744073709551615", "%", ";", "é"])
                .unwrap();
            bytes.splice(place..(place + rng.usize(..3)).min(bytes.len()), replacement.bytes());
            String::from_utf8_lossy(&bytes).into_owned()
        };
        let profile = Profile::numbered(5);
        let (key, value) = &original.under("")[round % original.under("").len()];
        // Half get a valid checksum, so that the parser behind it is reached.
        let resealed = pocket2048_app::store::seal::open(value).ok().filter(|_| round % 2 == 0);
        let value = resealed.map_or(value.clone(), str::to_owned);
        let value =
            if resealed.is_some() { pocket2048_app::store::seal::seal(&mutate(&value)) } else { mutate(&value) };
        profile.0.borrow_mut().store = original.clone();
        profile.0.borrow_mut().store.set(key.clone(), value);
        let mut tab = profile.open();
        tab.import(&mutate(VERSION_1));
        for command in ["undo", "redo", "open:stats", "open:share", "replay", "open:archive"] {
            tab.press(command);
            assert!(!tab.model.patches().is_empty());
        }
        assert!(tab.buttons("games", "resume").len() >= 3);
    }
}
