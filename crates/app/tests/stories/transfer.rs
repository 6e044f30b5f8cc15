//! Games coming in and going out.

use crate::support::*;
use pocket2048::{Format, Game};
use pocket2048_app::console::Call;
use pocket2048_app::{Action, ChosenFile, Content, Effect, Expect, Incoming};

fn someones_game() -> (String, String) {
    let mut tab = Device::numbered(9).open();
    tab.play(20);
    (tab.game().export(Format::Code).unwrap(), format!("4×4, 20 moves, score {}, unfinished", tab.game().score()))
}

/// They are named 1.txt, 2.txt and so on.
fn files(expect: Expect, texts: &[&str]) -> Action {
    let file = |(number, text): (usize, &&str)| ChosenFile {
        name: format!("{number}.txt"),
        content: Content::Read { bytes: text.as_bytes().into(), text: text.to_string() },
    };
    Action::Incoming(Incoming::Files(expect, (1..).zip(texts).map(file).collect()))
}

/// Games that differ in their seeds and lengths.
fn codes(count: u64) -> Vec<String> {
    let code = |number: u64| {
        let mut tab = Device::numbered(20 + number).open();
        tab.play(3 + number as usize);
        tab.game().export(Format::Code).unwrap()
    };
    (0..count).map(code).collect()
}

fn stored_games(tab: &mut Tab) -> usize {
    tab.promise(Call::Games).unwrap().matches("\"code\"").count()
}

#[test]
fn a_stray_paste_only_offers_and_a_link_says_whose_game_it_is() {
    let (code, summary) = someones_game();
    let mut tab = open();
    tab.play(5);
    let own = tab.game();
    for text in ["2048", "20261225", "hello", &code] {
        tab.send(Action::Incoming(Incoming::Stray(text.into())));
        assert_eq!(tab.game(), own);
    }
    assert!(tab.shows("notices").starts_with(worded("PastedGame", &[&summary])));
    tab.press("offer-0");
    assert_eq!(tab.shows("notices"), format!("Imported: {summary}. Watch it"));
    tab.press("go-back");
    assert_eq!(tab.game(), own);

    tab.send(Action::Incoming(Incoming::Link(code)));
    assert!(tab.shows("notices").starts_with(worded("LinkOpened", &[&summary])));
    tab.press("offer-0");
    tab.wait(300 + 250 * 4);
    assert!(tab.shows("title").starts_with(worded("PlaceInGame", &["6", "20"])), "{}", tab.shows("title"));
}

#[test]
fn ones_own_link_opens_ones_own_game_and_adds_none() {
    let link = |game: &Game| Action::Incoming(Incoming::Link(game.export(Format::Code).unwrap()));
    let mut tab = open();
    tab.play(10);
    let shared = tab.game();
    for (more_moves, is_left) in [(0, false), (5, false), (5, true)] {
        tab.play(more_moves);
        let own = tab.game();
        if is_left {
            tab.press("new-game");
        }
        tab.reload();
        tab.send(link(&shared));
        assert!(tab.shows("notices").contains(worded("LinkIsOwn", &[])), "{}", tab.shows("notices"));
        assert_eq!((tab.game(), stored_games(&mut tab)), (own, 1));
    }

    // A friend has played on from it in another way.
    let mut theirs = shared.clone();
    theirs.play(shared.board().legal_moves().find(|&way| way != tab.game().turns()[10].direction).unwrap());
    tab.send(link(&theirs));
    assert!(tab.shows("notices").contains("someone’s game"));
    assert_eq!((tab.game(), stored_games(&mut tab)), (theirs, 2));
}

#[test]
fn of_six_files_dropped_together_the_bad_one_is_named_and_the_rest_are_kept() {
    let codes = codes(5);
    for place in [0, 2, 5] {
        let mut texts: Vec<&str> = codes.iter().map(String::as_str).collect();
        texts.insert(place, "p1.4x4.af63");
        let mut tab = open();
        tab.send(files(Expect::Game, &texts));
        let notice = tab.shows("notices");
        assert!(notice.starts_with(&format!("{}.txt: ", place + 1)) && notice.contains("cut short"), "{notice}");
        assert!(notice.contains("Imported 5 games"), "{notice}");
        assert_eq!(stored_games(&mut tab), 5);
    }
}

#[test]
fn a_bad_file_among_many_backups_is_still_named_when_they_have_all_answered() {
    let backup = |number| {
        let mut tab = Device::numbered(number).open();
        tab.play(3);
        tab.promise(Call::Backup).unwrap()
    };
    let mut texts = vec!["hello".to_owned()];
    texts.extend((1..6).map(backup));
    let mut tab = open();
    tab.send(files(Expect::Backup, &texts.iter().map(String::as_str).collect::<Vec<_>>()));
    tab.wait(2000);
    assert!(tab.shows("notices").contains("1.txt"), "{}", tab.shows("notices"));
    assert_eq!(stored_games(&mut tab), 5);
}

#[test]
fn the_export_of_codes_comes_back_whole() {
    let mut tab = open();
    tab.import(&(codes(4).join("\r\n") + "\r\n"));
    assert!(tab.shows("notices").starts_with("Imported 4 games"));
    tab.reload();
    assert_eq!(stored_games(&mut tab), 4);
}

#[test]
fn a_game_given_to_restore_is_imported() {
    let (mut tab, (code, _)) = (open(), someones_game());
    tab.send(files(Expect::Backup, &[&code]));
    assert_eq!(tab.game().export(Format::Code).unwrap(), code);
    tab.send(files(Expect::Backup, &["hello"]));
    assert!(tab.shows("notices").contains(worded("NotABackup", &[])), "{}", tab.shows("notices"));
}

#[test]
fn an_address_that_ends_in_a_name_opens_as_usual() {
    let mut tab = open();
    let own = tab.game();
    for fragment in ["top", "main", "how-to-play", "section-2", "/", "!/play", "%E5%B8%AE%E5%8A%A9"] {
        tab.send(Action::Incoming(Incoming::Link(fragment.into())));
        assert_eq!((tab.shows("notices"), tab.game()), (String::new(), own.clone()), "{fragment}");
    }
}

#[test]
fn a_backup_travels_as_text_with_its_settings() {
    let (mut old, mut new) = (Device::numbered(1).open(), Device::numbered(2).open());
    old.play(10);
    old.menu("open-settings");
    ["set-theme-dark", "set-animation-off", "back", "open-archive", "open-backup", "copy-backup"]
        .into_iter()
        .for_each(|id| old.press(id));
    let backup = old.sent();
    old.press("save-codes");
    assert_eq!(old.sent(), old.game().export(Format::Code).unwrap() + "\n");

    new.menu("open-settings");
    ["set-animation-fast", "close"].into_iter().for_each(|id| new.press(id));
    new.import(&backup);
    new.wait(1000);
    assert_eq!((new.shows("notices").as_str(), new.game()), (worded("Restored", &["1", "0"]), old.game()));
    assert_eq!(new.view().root[1..], [("data-theme", "dark"), ("data-animation", "fast")]);
    assert_eq!(new.promise(|id| Call::Restore(id, backup)).unwrap(), r#"{"added":0,"known":1}"#);
    assert_eq!(new.promise(|id| Call::Restore(id, "hello".into())), Err("this is not a backup of this game".into()));
}

#[test]
fn the_share_sheet_is_used_where_there_is_one() {
    let mut device = Device::numbered(1);
    (device.platform.shares_text, device.platform.shares_files) = (true, true);
    let mut tab = device.open();
    tab.play(3);
    tab.menu("open-share");
    tab.press("copy-result");
    assert!(matches!(tab.outputs.last(), Some(Effect::ShareText(line)) if line.starts_with("2048 · 4×4\n")));
    ["back", "open-archive", "open-backup", "share-backup"].into_iter().for_each(|id| tab.press(id));
    assert!(matches!(tab.outputs.last(), Some(Effect::ShareFile(file)) if file.name == "2048-backup-2031-01-31.txt"));
}

#[test]
fn a_browser_that_deletes_saves_is_spoken_of_once_at_the_end_of_a_game() {
    let mut device = Device::numbered(1);
    device.platform.evicts_saves = true;
    let mut tab = device.open();
    tab.play(60);
    assert_eq!(tab.shows("notices"), "");
    tab.play(1000);
    assert!(tab.shows("notices").contains("home screen") && tab.shows("status") == worded("GameOver", &[]));
    tab.reload();
    tab.press("try-again");
    tab.play(1000);
    assert_eq!(tab.shows("notices"), "");
}

#[test]
fn a_browser_that_prompts_is_asked_to_keep_saves_only_on_the_backup_page() {
    let has_asked = |tab: &Tab| tab.outputs.iter().any(|effect| matches!(effect, Effect::Persist));
    for prompts in [false, true] {
        let mut device = Device::numbered(1);
        device.platform.prompts_to_persist = prompts;
        let mut tab = device.open();
        tab.menu("open-boards");
        tab.press("size-6x6");
        tab.play(110);
        tab.menu("open-archive");
        assert_eq!(has_asked(&tab), !prompts);
        tab.press("open-backup");
        assert!(has_asked(&tab));
    }
}
