//! The player's own games keep their places, whatever visits.

use super::{choose_size, finish, listed, summary};
use crate::support::*;
use pocket2048_app::console::{Call, NewGame};

fn seed(tab: &mut Tab) {
    let options = NewGame { seed: Some("tea".into()), rows: Some(4), cols: Some(4), ..NewGame::default() };
    tab.call(Call::NewGame(options)).unwrap();
}

fn autoplay(tab: &mut Tab) {
    tab.menu("start-autoplay");
    tab.wait(700);
    tab.press("stop");
}

const VISITS: [fn(&mut Tab); 4] = [|tab| tab.menu("today"), seed, |tab| tab.import("dcba000000000011"), autoplay];

#[test]
fn no_visit_takes_the_place_of_an_own_game() {
    for (first, second) in VISITS.into_iter().zip(VISITS.into_iter().cycle().skip(1)) {
        let mut tab = open();
        tab.play(7);
        let classic = tab.game();
        choose_size(&mut tab, "3x3");
        tab.play(4);
        let small = tab.game();
        for visit in [first, second] {
            visit(&mut tab);
            tab.play(2);
            let visiting = tab.game();
            tab.reload();
            assert_eq!(tab.game(), visiting);
        }
        assert!(tab.shows("standing").ends_with(worded("BackToMyGame", &[])));
        tab.press("go-back");
        assert_eq!((tab.game(), tab.has("go-back")), (small, false));
        choose_size(&mut tab, "4x4");
        assert_eq!(tab.game(), classic);
    }
}

#[test]
fn the_way_back_on_a_second_day_leads_to_the_own_game() {
    let mut tab = open();
    tab.play(7);
    let own = tab.game();
    for _ in 0..2 {
        tab.menu("today");
        finish(&mut tab, 0);
        tab.wait(DAY);
        tab.reload();
    }
    tab.press("go-back");
    assert_eq!(tab.game(), own);
}

#[test]
fn deleting_the_visit_on_screen_leads_back_to_the_own_game() {
    let mut tab = open();
    tab.play(7);
    let own = tab.game();
    tab.wait(10);
    tab.import("dcba000000000011");
    tab.menu("open-archive");
    tab.press(&tab.controls("delete-")[0]);
    tab.press("really-delete");
    assert_eq!(tab.controls("review-").len(), 1);
    tab.reload();
    assert_eq!(tab.game(), own);
}

#[test]
fn going_back_outlasts_a_reload_and_a_stray_move_between_two_new_games() {
    let mut tab = open();
    tab.play(30);
    let own = tab.game();
    tab.press("new-game");
    tab.play(1);
    tab.press("new-game");
    tab.reload();
    tab.press("go-back");
    assert_eq!((tab.game(), tab.has("go-back")), (own, false));
}

#[test]
fn going_back_from_a_new_game_during_a_visit_restores_both() {
    let mut tab = open();
    tab.play(30);
    let own = tab.game();
    tab.menu("today");
    tab.play(5);
    let today = tab.game();
    tab.key("Shift+Backspace");
    tab.reload();
    tab.press("go-back");
    assert_eq!(tab.game(), today);
    tab.reload();
    tab.press("go-back");
    assert_eq!(tab.game(), own);
}

#[test]
fn an_own_game_that_waits_is_in_progress_and_not_abandoned() {
    let mut tab = open();
    tab.play(60);
    autoplay(&mut tab);
    tab.reload();
    tab.menu("open-stats");
    assert!(!tab.has("summary"));
    tab.press("close");
    assert!(listed(&mut tab).iter().all(|game| game.contains("in progress")));
    tab.press("go-back");
    tab.press("new-game");
    assert!(summary(&mut tab).starts_with("Games played 1 "));
}
