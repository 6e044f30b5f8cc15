//! Several tabs on one database.

use crate::support::{Browser, game_of, set_clock_back};
use pocket2048::{Direction, Game, Seed, Size};
use pocket2048_store::{Cause, Mark, Marks, Reply};

#[test]
fn a_tab_follows_the_moves_the_new_games_and_the_list_of_another() {
    let browser = Browser::default();
    let mut first = browser.with_game(3);
    let mut second = browser.open();
    let (id, revision) = (first.id(), first.catalog().revision);
    first.focus();
    assert_eq!(first.catalog().revision, revision, "nothing has changed yet");
    second.play(5);
    second.wait(1000);
    first.focus();
    assert_eq!((first.game(), first.catalog().games[0].moves), (second.game(), 8));
    let third = browser.with_game(2);
    first.tell(Reply::OtherTab { about_records: false });
    assert_eq!((first.catalog().games.len(), first.game()), (2, third.game()));
    assert_eq!(first.switches(), [(Cause::OtherTab, None), (Cause::OtherTab, Some(id))]);
}

#[test]
fn when_two_tabs_go_two_ways_both_lines_are_kept() {
    let browser = Browser::default();
    let mut first = browser.with_game(10);
    let mut second = browser.open();
    first.play(3);
    first.wait(1000);
    second.stray();
    second.wait(1000);
    assert_eq!((second.kept_beside(), browser.moves()), (vec![first.game()], vec![11, 13]));
    assert_eq!(browser.open().game(), second.game());
}

#[test]
fn the_same_move_in_two_tabs_is_one_game() {
    for (ahead, behind) in [(1, 1), (4, 1), (1, 4)] {
        let browser = Browser::default();
        let mut first = browser.with_game(10);
        let mut second = browser.open();
        first.play(ahead);
        first.wait(1000);
        second.play(behind);
        second.wait(1000);
        let longest = 10 + ahead.max(behind);
        assert_eq!((second.game().moves(), second.kept_beside(), browser.moves()), (longest, vec![], vec![longest]));
    }
}

#[test]
fn an_old_rescue_does_not_take_the_screen_from_a_later_line() {
    let browser = Browser::default();
    let mut first = browser.with_game(21);
    let mut second = browser.open();
    first.stray();
    let rescued = first.game();
    first.close();
    second.play(20);
    let later = second.game();
    second.close();
    let mut again = browser.open();
    assert_eq!((again.game(), again.kept_beside(), browser.moves()), (later, vec![rescued], vec![22, 41]));
}

#[test]
fn an_open_tab_takes_up_the_rescue_of_one_that_closed() {
    let browser = Browser::default();
    let mut first = browser.with_game(5);
    let mut second = browser.open();
    first.play(3);
    first.close();
    second.focus();
    assert_eq!((second.game().moves(), browser.rescues()), (8, 0));
}

#[test]
fn two_tabs_that_start_on_one_rescue_store_it_once() {
    let browser = Browser::default();
    let (mut closing, mut staying) = (browser.with_game(5), browser.open());
    closing.stray();
    closing.close();
    staying.play(2);
    staying.wait(1000);
    let mut tabs = [browser.begin(), browser.begin()];
    tabs.iter_mut().for_each(|tab| assert!(tab.transact()));
    tabs.iter_mut().for_each(|tab| tab.wait(1000));
    assert_eq!(browser.moves(), [6, 7]);
}

#[test]
fn a_deleted_game_leaves_other_tabs_and_no_rescue_brings_it_back() {
    let browser = Browser::default();
    let (mut closing, mut deleting, mut watching) = (browser.with_game(5), browser.open(), browser.open());
    closing.play(2);
    closing.close();
    let id = deleting.id();
    deleting.act(|store| store.delete(&[id]));
    deleting.wait(1000);
    watching.focus();
    assert_eq!((watching.id(), browser.moves()), (deleting.id(), vec![]));
    assert_eq!(watching.switches().last(), Some(&(Cause::OtherTab, None)));
}

#[test]
fn a_slow_write_does_not_bring_back_a_game_that_was_deleted_meanwhile() {
    let browser = Browser::default();
    let mut slow = browser.with_game(5);
    slow.play(2);
    slow.tell(Reply::Hidden(true));
    let mut deleting = browser.open();
    let id = deleting.id();
    assert_eq!(browser.moves(), [7], "the rescue has overtaken the write");
    deleting.act(|store| store.delete(&[id]));
    deleting.wait(1000);
    slow.tell(Reply::Hidden(false));
    slow.wait(1000);
    assert_eq!((slow.id(), browser.moves()), (deleting.id(), vec![]));
    assert!(slow.store().is_saved());
}

#[test]
fn a_game_that_is_played_after_its_deletion_is_kept_even_if_the_clock_was_set_back() {
    for clock_change in [0, 3_600_000] {
        let browser = Browser::default();
        let (mut playing, mut deleting) = (browser.with_game(5), browser.open());
        let id = deleting.id();
        deleting.act(|store| store.delete(&[id]));
        deleting.wait(1000);
        set_clock_back(clock_change);
        playing.play(2);
        playing.wait(1000);
        assert_eq!((playing.id(), browser.moves()), (id, vec![7]));
    }
}

#[test]
fn a_bot_in_one_tab_does_not_take_the_screen_of_another() {
    let browser = Browser::default();
    let mut bot = browser.open();
    bot.act(|store| {
        store.start(Game::new(Size::CLASSIC, Seed(1)), Marks::default().with(Mark::Autoplay), String::new())
    });
    bot.wait(1000);
    let mut player = browser.with_game(3);
    bot.use_session(|session, now| Direction::ALL.map(|direction| session.play(direction, Some(Mark::Autoplay), now)));
    bot.wait(1000);
    player.focus();
    assert_eq!((browser.open().game(), player.events.clone()), (player.game(), vec![]));
}

#[test]
fn the_later_record_wins_whichever_is_written_first() {
    let browser = Browser::default();
    assert!(browser.begin().store().records().is_none());
    let (mut slow, mut quick) = (browser.open(), browser.open());
    slow.act(|store| (store.set_record("day/1", "early"), store.set_record("day/2", "a, b;\n好")));
    slow.close();
    quick.act(|store| (store.set_record("day/1", "late"), store.set_record("drill", "")));
    quick.wait(1000);
    quick.focus();
    let mut elsewhere = Browser::default().open();
    elsewhere.restore(&quick.backup());
    for tab in [quick, browser.open(), elsewhere] {
        let records = tab.store().records().unwrap();
        assert_eq!(records.under("day/").collect::<Vec<_>>(), [("day/1", "late"), ("day/2", "a, b;\n好")]);
        assert_eq!(records.get("drill"), Some(""));
    }
}

#[test]
fn a_game_that_two_tabs_delete_stays_deleted_when_the_earlier_deletion_and_a_rescue_come_last() {
    let browser = Browser::default();
    let (mut playing, mut slow, mut quick) = (browser.with_game(5), browser.open(), browser.open());
    let id = playing.id();
    slow.act(|store| store.delete(&[id]));
    playing.play(2);
    playing.close();
    quick.act(|store| store.delete(&[id]));
    quick.wait(1000);
    slow.wait(1000);
    assert_eq!((browser.moves(), browser.rescues()), (vec![], 0));
}

#[test]
fn moves_beyond_a_deleted_fork_are_kept() {
    let browser = Browser::default();
    let (mut hidden, mut other) = (browser.with_game(5), browser.open());
    other.play(2);
    other.wait(1000);
    hidden.stray();
    hidden.tell(Reply::Hidden(true));
    other.focus();
    let fork = other.catalog().games.iter().find(|head| head.moves == 6).unwrap().id;
    hidden.tell(Reply::Hidden(false));
    hidden.play(3);
    hidden.close();
    other.act(|store| store.delete(&[fork]));
    other.wait(1000);
    assert_eq!(browser.moves(), [7, 9]);
}

#[test]
fn a_fork_that_another_tab_played_on_and_deleted_does_not_come_back_with_its_rescue() {
    let browser = Browser::default();
    let (mut hidden, mut other) = (browser.with_game(5), browser.open());
    other.play(2);
    other.wait(1000);
    hidden.stray();
    hidden.tell(Reply::Hidden(true));
    other.focus();
    hidden.close();
    other.play(3);
    other.wait(1000);
    let fork = other.id();
    other.act(|store| store.delete(&[fork]));
    other.wait(1000);
    assert_eq!((browser.rescues(), browser.moves()), (1, vec![7]));
}

#[test]
fn a_visit_in_one_tab_leaves_the_own_game_in_another() {
    let browser = Browser::default();
    let (mut own, mut visiting) = (browser.with_game(5), browser.open());
    visiting.act(|store| store.import(game_of(Size::CLASSIC, 1, 9)));
    visiting.wait(1000);
    own.focus();
    assert_eq!((own.game().moves(), browser.open().game().moves()), (5, 9));
    own.play(1);
    own.wait(1000);
    visiting.focus();
    assert_eq!((visiting.game().moves(), browser.open().game().moves()), (9, 6));
}

#[test]
fn an_import_whose_write_never_answered_still_merges_with_its_forks() {
    let browser = Browser::default();
    let mut unanswered = browser.open();
    unanswered.act(|store| store.import(game_of(Size::CLASSIC, 1, 3)));
    browser.profile().transact(&mut unanswered.backlog.transaction.take().unwrap());
    let (mut straight, mut straying) = (browser.open(), browser.open());
    straight.play(3);
    straight.wait(1000);
    straying.stray();
    straying.wait(1000);
    unanswered.stray();
    unanswered.play(1);
    unanswered.wait(10_000);
    assert_eq!(browser.moves(), [5, 6]);
}
