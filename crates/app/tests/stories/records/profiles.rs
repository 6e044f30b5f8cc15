//! All that each release left in Chromium, with its last moves still in a rescue, opens whole.

use super::{choose_size, listed, restore, summary};
use crate::support::*;
use pocket2048_app::console::Call;
use serde_json::Value;

const FIRST: &str = include_str!("../../../../store/tests/fixtures/profile-v1-visit.json");
const SECOND: &str = include_str!("../../../../store/tests/fixtures/profile-v2.json");
const THIRD: &str = include_str!("../../../../store/tests/fixtures/profile-v3.json");

fn open_profile(profile: &Value) -> Tab {
    let entries = |name: &str| {
        let pairs = profile[name].as_object().unwrap().iter();
        pairs
            .map(|(key, value)| (key.trim_start_matches("pocket2048:1:").into(), value.as_str().unwrap().into()))
            .collect()
    };
    let device = Device::numbered(0);
    device.profile.borrow_mut().database = entries("database");
    device.profile.borrow_mut().local = entries("local");
    device.open()
}

fn check_shown(tab: &mut Tab, expected: &Value) {
    let state: Value = serde_json::from_str(&tab.call(Call::State).unwrap()).unwrap();
    for field in ["board", "score", "moves"] {
        assert_eq!(state[field], expected[field]);
    }
}

/// Each was left on a visit, the day after its daily game.
fn check_visit_own_game_and_day(tab: &mut Tab, expected: &Value) {
    check_shown(tab, &expected["running"]);
    tab.play(1);
    tab.reload();
    assert!(tab.shows("standing").ends_with(worded("BackToMyGame", &[])));
    tab.press("go-back");
    check_shown(tab, &expected["own"]);
    tab.menu("open-calendar");
    tab.press("day-2031-01-30");
    assert!(tab.shows("day-result").contains(&format!("finished Score {}", expected["daily"]["score"])));
    assert_eq!(tab.shows("streak"), worded("Streak", &["1"]));
    tab.press("close");
    assert!(summary(tab).starts_with(&format!("Games played 1 Highest score {}", expected["daily"]["score"])));
    assert!(!tab.device.profile.borrow().local.keys().any(|key| pocket2048_store::is_rescue_key(key)));
}

/// The profile as it was left, and its backup on a new device.
fn check_as_profile_and_backup(text: &str, check_more: impl Fn(&mut Tab)) {
    let profile: Value = serde_json::from_str(text).unwrap();
    let (expected, mut restored) = (&profile["expected"], open());
    restore(&mut restored, profile["backup"].as_str().unwrap().into());
    for mut tab in [open_profile(&profile), restored] {
        assert_eq!(serde_json::from_str::<Value>(&tab.promise(Call::Games).unwrap()).unwrap(), expected["games"]);
        check_visit_own_game_and_day(&mut tab, expected);
        check_more(&mut tab);
        choose_size(&mut tab, "3x3");
        check_shown(&mut tab, &expected["small"]);
    }
}

#[test]
fn the_first_releases_own_game_is_found_behind_a_daily_game_and_a_seed() {
    let profile: Value = serde_json::from_str(FIRST).unwrap();
    let mut tab = open_profile(&profile);
    check_visit_own_game_and_day(&mut tab, &profile["expected"]);
    assert_eq!(listed(&mut tab).len(), 3);
}

#[test]
fn the_second_releases_copy_keeps_its_way_back() {
    check_as_profile_and_backup(SECOND, |tab| assert!(listed(tab).iter().any(|game| game.contains("accuracy"))));
}

#[test]
fn the_third_releases_ending_and_offer_to_go_back_are_there() {
    check_as_profile_and_backup(THIRD, |tab| assert!(tab.shows("standing").ends_with("Go back")));
}
