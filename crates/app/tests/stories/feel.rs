//! How play feels: the first visit, its moments, sound, vibration and gamepads.

use crate::support::*;
use pocket2048_app::{Action, Effect, Gamepad, Note};

/// The notes and the vibrations since the last call.
fn felt(tab: &mut Tab) -> (Vec<Note>, Vec<u32>) {
    let (mut notes, mut vibrations) = (Vec::new(), Vec::new());
    for effect in tab.outputs.drain(..) {
        match effect {
            Effect::Sound(sound) => notes.extend(sound),
            Effect::Vibrate(millis) => vibrations.push(millis),
            _ => {}
        }
    }
    (notes, vibrations)
}

#[test]
fn a_first_visit_shows_how_to_move_until_the_first_move() {
    let mut tab = open();
    tab.reload();
    tab.press("new-game");
    assert!(tab.shows("first-move").starts_with("Swipe"));
    tab.play(1);
    assert!(!tab.has("first-move"));
    tab.press("undo");
    assert!(!tab.has("first-move"));
    tab.play(20);
    tab.menu("size-5x5");
    tab.reload();
    assert!(tab.game().moves() == 0 && !tab.has("first-move"));
}

#[test]
fn only_a_new_largest_tile_gets_a_moment() {
    let mut tab = open();
    tab.import("6600000000000000");
    tab.key("ArrowLeft");
    assert!(tab.has("milestone-128") && tab.shows("status").ends_with("128"));
    tab.play(5);
    assert!(!tab.has("milestone-128") && tab.shows("status").ends_with("2048."));
    tab.import("6600700000000000");
    tab.key("ArrowLeft");
    assert!(!tab.has("milestone-128"));
}

#[test]
fn the_win_shows_its_time_and_moves_and_outlasts_a_fast_player() {
    let mut tab = open();
    tab.import("99a0000000000000");
    tab.key("ArrowLeft");
    tab.wait(7000);
    tab.key("ArrowLeft");
    assert!(
        tab.has("trophy")
            && tab.shows("win").starts_with(worded("Won", &["2048"]))
            && tab.shows("win").contains("0:07")
    );
    for _ in 0..20 {
        tab.wait(100);
        let direction = tab.game().board().legal_moves().next().unwrap();
        tab.steer(direction);
    }
    assert!(tab.game().moves() == 22 && !tab.has("trophy") && tab.shows("win").contains("2 moves in 0:07"));
    tab.press("share-result");
    assert!(tab.has("share"));
    tab.press("close");
    tab.wait(8000);
    tab.play(1);
    assert!(!tab.has("win") && !tab.has("celebration"));
}

#[test]
fn every_ending_has_share_and_gives_a_time_only_if_it_was_timed() {
    let mut tab = open();
    for start in ["new-game", "open-today"] {
        tab.press(start);
        tab.play(1000);
        let seconds = (tab.game().moves() - 1) / 2;
        let details = format!("{} moves in {}:{:02}", tab.game().moves(), seconds / 60, seconds % 60);
        assert!(tab.shows("ending").ends_with(&details) && tab.has("share-result"), "{}", tab.shows("ending"));
    }
    let mut untimed = pocket2048::Game::new(pocket2048::Size::CLASSIC, pocket2048::Seed(1));
    while let Some(direction) = untimed.board().legal_moves().next() {
        untimed.play(direction);
    }
    tab.import(&untimed.export(pocket2048::Format::Code).unwrap());
    assert!(tab.shows("ending").ends_with(" moves") && tab.has("share-result"));
}

#[test]
fn todays_game_and_how_it_stands_are_on_the_play_screen() {
    let state = |tab: &Tab| tab.attribute("open-today", "title").unwrap();
    let mut tab = open();
    tab.play(3);
    assert_eq!(state(&tab), "Today’s game");
    for (moves, word) in [(20, "so far"), (1000, "you scored")] {
        tab.press("open-today");
        tab.play(moves);
        let score = tab.game().score().to_string();
        tab.press("go-back");
        assert!(state(&tab).contains(word) && state(&tab).contains(&score));
    }
    tab.wait(DAY);
    tab.reload();
    assert_eq!(state(&tab), "Today’s game");
}

#[test]
fn a_game_says_once_that_it_does_not_count() {
    let says_it = |tab: &Tab| tab.page_text().matches("for Best").count();
    let mut tab = open();
    tab.import("1100000000000000");
    assert_eq!(says_it(&tab), 1);
    tab.play(15);
    tab.press("undo");
    assert_eq!(says_it(&tab), 0);
    tab.reload();
    assert!(says_it(&tab) == 0 && tab.has("standing"));

    tab.menu("start-autoplay");
    assert_eq!(says_it(&tab), 1);
    tab.send(Action::Back);
    assert!(says_it(&tab) == 0 && tab.has("new-game"), "Back stops autoplay");
}

#[test]
fn sound_is_off_until_chosen_and_then_rises_with_the_tile() {
    let mut tab = open();
    tab.play(30);
    assert_eq!(felt(&mut tab), (Vec::new(), Vec::new()));
    tab.switch_setting("set-sound");
    assert!(!felt(&mut tab).0.is_empty(), "the switch gives a sample");

    let mut pitches = Vec::new();
    for exponent in 1..15 {
        tab.import(&format!("{exponent:x}{exponent:x}0000000000000f"));
        tab.key("ArrowLeft");
        pitches.push(felt(&mut tab).0[0].hertz);
    }
    assert!(pitches.is_sorted_by(|lower, higher| lower < higher) && pitches[0] > 300.0 && pitches[13] < 2500.0);

    tab.import("1200000000000000");
    tab.key("ArrowLeft");
    tab.menu("start-autoplay");
    tab.wait(2000);
    assert!(felt(&mut tab).0.is_empty(), "a blocked move and autoplay are silent");
}

#[test]
fn fast_play_never_gets_loud() {
    let mut tab = open();
    tab.switch_setting("set-sound");
    tab.menu("size-6x6");
    // Each note with the time at which it ends. None is ever louder than at its start.
    let mut ringing: Vec<(u64, f32)> = Vec::new();
    for nth in 0..300 {
        tab.wait(100);
        tab.key(["ArrowLeft", "ArrowDown", "ArrowRight", "ArrowUp"][nth % 4]);
        let now = tab.device.now.get();
        let ends = |note: &Note| now + u64::from(note.delay_millis + note.length_millis);
        ringing.extend(felt(&mut tab).0.iter().map(|note| (ends(note), note.volume)));
        ringing.retain(|&(end, _)| end > now);
        assert!(!ringing.is_empty() && ringing.iter().map(|note| note.1).sum::<f32>() < 0.7);
    }
}

#[test]
fn vibration_is_offered_where_it_works_and_follows_merges() {
    let mut tab = open();
    tab.menu("open-settings");
    assert!(!tab.has("set-vibration"));

    let mut phone = Device::numbered(1);
    phone.platform.vibrates = true;
    let mut tab = phone.open();
    tab.switch_setting("set-vibration");
    felt(&mut tab);
    for (board, vibrations) in [("0120000000000000", 0), ("1122000000000000", 1)] {
        tab.import(board);
        tab.key("ArrowLeft");
        let (notes, felt) = felt(&mut tab);
        assert_eq!((notes.len(), felt.len()), (0, vibrations));
    }
}

/// The keys that these readings make: the buttons that are down, and the stick.
fn keys_of(readings: &[(&[usize], f64, f64)]) -> Vec<pocket2048_app::KeyPress> {
    let mut gamepad = Gamepad::default();
    let mut keys = Vec::new();
    for &(buttons, across, down) in readings {
        keys.extend(gamepad.read((0..17).map(|place| buttons.contains(&place)).collect(), across, down));
    }
    keys
}

#[test]
fn a_gamepad_makes_one_move_a_press() {
    let codes = |readings| keys_of(readings).into_iter().map(|key| key.code).collect::<Vec<_>>();
    let held: [(&[usize], _, _); 5] =
        [(&[14], 0.0, 0.0), (&[14], 0.0, 0.0), (&[14, 13], 0.0, 0.0), (&[], 0.0, 0.0), (&[14], 0.0, 0.0)];
    assert_eq!(codes(&held), ["ArrowLeft", "ArrowLeft"]);
    // It drifts, is pushed, trembles, springs back past the centre, and is pushed another way.
    let stick = [(0.2, 0.1), (0.9, 0.3), (0.55, 0.2), (0.8, 0.7), (-0.4, 0.0), (0.0, 0.0), (0.2, -1.0)];
    let stick = stick.map(|(across, down)| (&[][..], across, down));
    assert_eq!(codes(&stick), ["ArrowRight", "ArrowUp"]);
}

#[test]
fn a_gamepad_undoes_and_starts_again_only_once_the_game_is_over() {
    let press = |tab: &mut Tab, button: usize| tab.send(Action::Key(keys_of(&[(&[button], 0.0, 0.0)]).remove(0)));
    let mut tab = open();
    tab.play(5);
    for (button, moves) in [(1, 4), (4, 3), (5, 4), (0, 4), (9, 4)] {
        press(&mut tab, button);
        assert_eq!(tab.game().moves(), moves);
    }
    tab.play(1000);
    press(&mut tab, 9);
    assert_eq!(tab.game().moves(), 0);
}

#[test]
fn help_says_how_to_pass_on_the_game_that_the_player_has() {
    let mut hosted = Device::numbered(1);
    hosted.platform.address = Some("https://example.org/2048/".into());
    for (mut tab, speaks_of_file) in [(open(), true), (hosted.open(), false)] {
        tab.menu("open-help");
        assert_eq!(tab.shows("help").contains("this file"), speaks_of_file);
    }
}
