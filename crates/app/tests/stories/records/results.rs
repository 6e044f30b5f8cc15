//! Endings and daily results are never lost.

use super::{backup, finish, listed, restore, summary};
use crate::support::*;
use pocket2048::Direction;
use pocket2048_app::console::{Call, NewGame};

fn undo(tab: &mut Tab, moves: usize) {
    (0..moves).for_each(|_| tab.key("Ctrl+KeyZ"));
}

fn day_result(tab: &mut Tab) -> String {
    tab.menu("open-calendar");
    let result = tab.shows("day-result").trim_end_matches(" Share").into();
    tab.press("close");
    result
}

fn streak(tab: &mut Tab) -> String {
    tab.menu("open-calendar");
    let streak = tab.shows("streak");
    tab.press("close");
    streak
}

#[test]
fn an_ending_is_kept_once_until_the_same_game_does_better() {
    let mut tab = open();
    finish(&mut tab, 0);
    let mut best = tab.game().score();
    undo(&mut tab, 60);
    tab.play(3);
    tab.reload();
    assert!(matches!(&listed(&mut tab)[..], [game] if game.starts_with(&format!("{best} points 4×4 · finished"))));

    let mut outcomes = Vec::new();
    for rescue in 1..=10 {
        finish(&mut tab, rescue);
        let score = tab.game().score();
        outcomes.push(score > best);
        best = best.max(score);
        undo(&mut tab, 30);
    }
    assert!(outcomes.contains(&true) && outcomes.contains(&false));
    tab.press("new-game");
    let mut elsewhere = Device::numbered(1).open();
    restore(&mut elsewhere, backup(&mut tab));
    for tab in [&mut tab, &mut elsewhere] {
        assert!(matches!(&listed(tab)[..], [game] if game.starts_with(&format!("{best} points 4×4 · finished"))));
        assert!(summary(tab).starts_with(&format!("Games played 1 Highest score {best} ")));
        assert_eq!(tab.shows("best"), best.to_string());
        assert!(tab.promise(Call::Games).unwrap().contains(&format!(r#""score":{best},"#)));
    }
}

#[test]
fn a_backup_from_before_a_rescue_counts_the_game_once() {
    let mut tab = open();
    finish(&mut tab, 0);
    let text = backup(&mut tab);
    undo(&mut tab, 20);
    tab.play(3);
    tab.press("new-game");
    restore(&mut tab, text);
    assert_eq!(listed(&mut tab).iter().filter(|game| game.contains("· finished")).count(), 1);
    assert!(summary(&mut tab).starts_with("Games played 1 "));
}

#[test]
fn a_days_result_outlasts_undo_and_a_better_ending() {
    let mut tab = open();
    tab.menu("today");
    finish(&mut tab, 0);
    let result = day_result(&mut tab);
    assert!(result.contains(&format!("finished Score {}", tab.game().score())));
    for rescue in 1..5 {
        undo(&mut tab, 40);
        assert_eq!(day_result(&mut tab), result);
        finish(&mut tab, rescue);
    }
    tab.reload();
    assert_eq!(day_result(&mut tab), result);
}

#[test]
fn a_days_result_outlasts_a_restore_in_either_direction() {
    for later_ends in [false, true] {
        let (mut first, mut later) = (Device::numbered(1).open(), Device::numbered(2).open());
        first.menu("today");
        finish(&mut first, 0);
        let result = day_result(&mut first);
        later.wait(DAY / 8);
        later.menu("today");
        if later_ends {
            finish(&mut later, 1)
        } else {
            later.play(1)
        }
        restore(&mut first, backup(&mut later));
        restore(&mut later, backup(&mut first));
        for tab in [&mut first, &mut later] {
            assert_eq!(day_result(tab), result);
            assert!(summary(tab).starts_with("Games played 1 "));
        }
    }
}

#[test]
fn a_days_result_outlasts_a_second_tab_and_a_denied_database() {
    let mut tab = open();
    let mut unaware = tab.device.open();
    tab.menu("today");
    finish(&mut tab, 0);
    let result = day_result(&mut tab);
    tab.wait(1000);
    tab.device.profile.borrow_mut().is_denied = true;
    let mut denied = tab.device.open();
    for (style, later) in [(1, &mut unaware), (2, &mut denied)] {
        later.menu("today");
        finish(later, style);
    }
    tab.device.profile.borrow_mut().is_denied = false;
    unaware.wait(5000);
    denied.reload();
    assert_eq!((day_result(&mut denied), listed(&mut denied).len()), (result, 3));
}

#[test]
fn a_day_counts_for_the_streak_only_if_it_was_played_on_that_day() {
    let mut tab = open();
    tab.menu("today");
    tab.wait(DAY);
    tab.play(3);
    assert_eq!(streak(&mut tab), worded("NoStreak", &[]));
    tab.menu("today");
    tab.play(3);
    assert_eq!(streak(&mut tab), worded("Streak", &["1"]));
}

#[test]
fn an_unfinished_day_is_resumed_from_the_calendar() {
    let mut tab = open();
    tab.menu("today");
    tab.play(9);
    let unfinished = tab.game();
    tab.press("go-back");
    tab.wait(DAY);
    tab.menu("open-calendar");
    tab.press("earlier-month");
    tab.press("day-2031-01-31");
    tab.press("today");
    assert_eq!(tab.game(), unfinished);
    finish(&mut tab, 0);
    let score = tab.game().score();
    tab.press("go-back");
    tab.menu("open-calendar");
    ["earlier-month", "day-2031-01-31", "share-result"].into_iter().for_each(|id| tab.press(id));
    assert!(tab.has("share") && tab.page_text().contains(&score.to_string()), "{}", tab.page_text());
}

#[test]
fn deleting_an_unfinished_day_opens_it_again() {
    for is_deleted_here in [true, false] {
        let mut tab = open();
        tab.menu("today");
        tab.play(9);
        tab.press("go-back");
        tab.wait(1000);
        if is_deleted_here {
            tab.menu("open-archive");
            tab.press(&tab.controls("delete-")[0]);
            tab.press("really-delete");
            tab.press("back");
            assert!(!tab.shows("today").contains("so far"));
            tab.press("close");
        } else {
            tab.device.profile.borrow_mut().database.retain(|_, value| !value.contains(",2031-01-31,"));
        }
        tab.menu("today");
        finish(&mut tab, 0);
        assert!(day_result(&mut tab).contains(&format!("finished Score {}", tab.game().score())));
    }
}

#[test]
fn tomorrows_date_as_a_seed_is_no_replay() {
    let mut tab = open();
    tab.call(Call::NewGame(NewGame { seed: Some("2031-02-01".into()), ..NewGame::default() })).unwrap();
    tab.steer(Direction::Left);
    assert!(tab.shows("standing").starts_with("Chosen seed"), "{}", tab.shows("standing"));
}

#[test]
fn matching_the_best_is_no_new_best() {
    let mut tab = open();
    tab.menu("today");
    finish(&mut tab, 0);
    assert!(tab.page_text().contains("New best"));
    let mut same = Device::numbered(1);
    same.profile.borrow_mut().local.insert("best:4x4".into(), tab.game().score().to_string());
    same.now = tab.device.now.clone();
    let mut tab = same.open();
    tab.menu("today");
    finish(&mut tab, 0);
    assert!(tab.shows("best") == tab.game().score().to_string() && !tab.page_text().contains("New best"));
}

#[test]
fn a_damaged_record_is_told_of_once_and_costs_nothing_else() {
    let sealed = |body: &str| format!("1,{body},{:08x}", pocket2048::Seed::from_text(body).draw(0) >> 32);
    let damage = [
        ("day/2031-01-30", "1,scrambled".into()),
        ("record/daily/2031-01-30", sealed("5,1,2,x")),
        ("record/practice/tally/last-merges/1", "scrambled".into()),
        ("record/practice/puzzle/4x4-zz", sealed("5,1,1")),
    ];
    for (key, value) in damage {
        let mut tab = open();
        tab.menu("today");
        finish(&mut tab, 0);
        let result = day_result(&mut tab);
        tab.device.profile.borrow_mut().database.insert(key.into(), value.clone());
        tab.reload();
        assert!(tab.shows("notices").starts_with(worded("RecordsDamaged", &["1"])), "{key}");
        tab.reload();
        assert!(!tab.page_text().contains("damaged"));
        assert_eq!((day_result(&mut tab), &tab.device.profile.borrow().database[key]), (result, &value));
    }
}

#[test]
fn a_copied_backup_has_what_another_tab_added() {
    let mut tab = open();
    tab.menu("open-archive");
    tab.press("open-backup");
    let mut other = tab.device.open();
    other.play(5);
    other.wait(1000);
    tab.send(pocket2048_app::Action::Store(pocket2048_store::Reply::Focus));
    tab.wait(1000);
    tab.press("copy-backup");
    let mut elsewhere = Device::numbered(1).open();
    restore(&mut elsewhere, tab.sent());
    assert_eq!(elsewhere.game(), other.game());
}
