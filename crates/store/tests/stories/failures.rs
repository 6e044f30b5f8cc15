//! A database that is late, aborts, hangs, fills, empties or holds damage.

use crate::support::{Browser, Tab, size};
use pocket2048::Size;
use pocket2048_store::{CatalogState, Cause, Event, ReadFailed, Reply, Unreadable};

fn open_behind_a_lock(browser: &Browser) -> Tab {
    let mut tab = browser.begin();
    tab.hangs = true;
    tab.wait(20_000);
    assert!(tab.store().is_failing() && !tab.store().is_opening());
    assert_eq!(std::mem::take(&mut tab.events), [Event::Opened]);
    tab
}

#[test]
fn a_late_game_comes_back_by_itself() {
    let browser = Browser::default();
    let game = browser.with_game(60).game();
    open_behind_a_lock(&browser).close();
    let mut tab = open_behind_a_lock(&browser);
    tab.hangs = false;
    tab.wait(3000);
    assert_eq!((tab.game(), tab.store().is_failing()), (game, false));
    assert_eq!(tab.switches(), [(Cause::CameBack, None)]);
}

#[test]
fn a_rescue_waits_until_it_is_committed() {
    let browser = Browser::default();
    let mut tab = browser.with_game(50);
    tab.play(10);
    let game = tab.game();
    tab.close();
    let late = open_behind_a_lock(&browser);
    assert_eq!((late.game(), browser.rescues()), (game.clone(), 1));
    late.close();
    assert_eq!((browser.open().game(), browser.moves(), browser.rescues()), (game, vec![60], 0));
}

#[test]
fn a_game_begun_meanwhile_is_kept_beside_the_late_one() {
    for reloads in [false, true] {
        let browser = Browser::default();
        let old = browser.with_game(60).game();
        let mut tab = open_behind_a_lock(&browser);
        tab.play(3);
        let new = tab.game();
        assert!(tab.store().is_failing());
        if reloads {
            tab.close();
            tab = browser.open();
        }
        tab.hangs = false;
        tab.wait(3000);
        assert_eq!((tab.game(), tab.store().is_failing()), (new, false));
        assert_eq!((tab.kept_beside(), browser.moves()), (vec![old], vec![3, 60]));
    }
}

#[test]
fn one_aborted_read_goes_unnoticed() {
    let browser = Browser::default();
    let game = browser.with_game(9).game();
    let mut tab = browser.begin();
    tab.abort();
    tab.transact();
    assert_eq!((tab.game(), &tab.events[..]), (game, &[Event::Opened][..]));
}

#[test]
fn a_failed_read_while_switching_size_replaces_nothing() {
    let browser = Browser::default();
    let mut tab = browser.with_game(9);
    let game = tab.game();
    tab.act(|store| store.switch_size(size(3, 3)));
    tab.wait(1000);
    browser.profile().is_denied = true;
    tab.act(|store| store.switch_size(Size::CLASSIC));
    tab.wait(1000);
    assert!(tab.store().is_failing() && tab.game().size() == Size::CLASSIC);
    browser.profile().is_denied = false;
    tab.wait(3000);
    assert_eq!((tab.game(), browser.open().game(), tab.store().is_failing()), (game.clone(), game, false));
}

#[test]
fn unread_failed_and_absent_are_three_answers() {
    let browser = Browser::default();
    let archived = browser.with_game(4).id();
    let mut tab = browser.with_game(6);
    browser.profile().is_denied = true;
    tab.act(|store| (store.watch_catalog(true), store.load(archived), store.resume(archived), store.codes(7)));
    assert_eq!(tab.store().catalog(), CatalogState::Unread);
    tab.wait(1000);
    assert_eq!(tab.events, [Event::ReadFailed, Event::ReadFailed, Event::Codes { ticket: 7, result: Err(ReadFailed) }]);
    assert!(matches!(tab.store().catalog(), CatalogState::Failed(catalog) if catalog.games.len() == 1));
    browser.profile().is_denied = false;
    tab.act(|store| store.load(archived + 1));
    tab.wait(3000);
    assert!(matches!(tab.store().catalog(), CatalogState::Ready(catalog) if catalog.games.len() == 2));
    assert_eq!(tab.events.last(), Some(&Event::Missing));
}

#[test]
fn unsaved_moves_survive_a_hidden_page_that_is_killed() {
    let browser = Browser::default();
    let mut tab = browser.with_game(20);
    browser.profile().quota = Some(0);
    tab.play(20);
    tab.tell(Reply::Hidden(true));
    let game = tab.game();
    drop(tab);
    let still_full = browser.open();
    assert_eq!((still_full.game(), still_full.store().is_failing()), (game.clone(), true));
    browser.profile().quota = None;
    assert_eq!((browser.open().game(), browser.rescues()), (game, 0));
}

#[test]
fn a_write_that_never_answers_does_not_block_the_next() {
    for was_committed in [false, true] {
        let browser = Browser::default();
        let mut tab = browser.with_game(10);
        tab.play(1);
        let mut transaction = tab.backlog.transaction.take().unwrap();
        if was_committed {
            browser.profile().transact(&mut transaction);
        }
        tab.undo(3);
        tab.stray();
        tab.wait(10_000);
        assert_eq!((browser.open().game(), browser.moves()), (tab.game(), vec![9]));
        assert!(!tab.store().is_failing() && tab.events.is_empty());
    }
}

#[test]
fn a_backup_does_not_wait_behind_a_database_that_hangs() {
    let mut tab = open_behind_a_lock(&Browser::default());
    tab.play(7);
    tab.act(|store| store.backup(3, Vec::new()));
    let [Event::Backup { ticket: 3, text, is_whole: false }] = &tab.events[..] else { panic!("{:?}", tab.events) };
    let mut elsewhere = Browser::default().open();
    assert_eq!((elsewhere.restore(text), elsewhere.game()), ((1, 0), tab.game()));
}

#[test]
fn with_the_database_denied_every_game_stays_in_memory_until_it_is_back() {
    let browser = Browser::default();
    browser.profile().is_denied = true;
    let mut tab = browser.open();
    tab.play(4);
    let first = tab.game();
    tab.act(|store| store.switch_size(size(5, 5)));
    tab.wait(1000);
    tab.play(6);
    tab.act(|store| (store.switch_size(Size::CLASSIC), store.set_record("day", "won")));
    assert_eq!((tab.game(), tab.store().is_failing()), (first, true));
    browser.profile().is_denied = false;
    tab.wait(3000);
    assert_eq!((browser.moves(), tab.store().is_failing(), browser.rescues()), (vec![4, 6], false, 0));
    assert_eq!(browser.open().store().records().unwrap().get("day"), Some("won"));
}

#[test]
fn an_emptied_database_gets_the_running_game_the_best_and_the_records_again() {
    let notice_it: [fn(&mut Tab); 2] = [|tab| tab.play(1), Tab::focus];
    for notice in notice_it {
        let browser = Browser::default();
        let mut tab = browser.with_game(30);
        tab.act(|store| store.set_record("day", "won"));
        tab.wait(1000);
        *browser.profile() = Default::default();
        notice(&mut tab);
        tab.wait(1000);
        let again = browser.open();
        assert_eq!((again.game(), again.store().best(Size::CLASSIC)), (tab.game(), tab.game().score()));
        assert_eq!(again.store().records().unwrap().get("day"), Some("won"));
    }
}

#[test]
fn a_damaged_or_newer_game_is_reported_left_untouched_and_costs_no_other() {
    for family in ["head/", "turns/"] {
        for (value, why) in [("1,scrambled", Unreadable::Damaged), ("9,from the future", Unreadable::Newer)] {
            let browser = Browser::default();
            let other = browser.with_game(4).store().running().clone();
            let key = browser.keys(&format!("{family}{:016x}", browser.with_game(6).id())).remove(0);
            browser.profile().database.insert(key.clone(), value.into());
            let mut tab = browser.open();
            assert_eq!(tab.events, [Event::Opened, Event::Unreadable(why)]);
            tab.play(2);
            assert!(tab.backup().contains(&value.replace(' ', "%20")));
            assert_eq!((tab.load(other.id), browser.open().game()), (other, tab.game()));
            assert_eq!(browser.profile().database[&key], value);
        }
    }
}

#[test]
fn a_damaged_pointer_leads_to_the_latest_game_and_a_missing_head_is_reported() {
    for key in ["running/4x4", "running/size"] {
        let browser = Browser::default();
        browser.with_game(4);
        let last = browser.with_game(6);
        browser.profile().database.insert(key.into(), "scrambled".into());
        let mut tab = browser.open();
        assert_eq!(tab.game(), last.game());
        tab.play(1);
        tab.wait(1000);
        browser.profile().database.remove(&format!("head/{:016x}", last.id()));
        assert_eq!(browser.open().events, [Event::Opened, Event::Missing]);
    }
}
