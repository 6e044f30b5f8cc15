//! The running game: moves, keys, hints, the clock and its end.

use crate::support::*;
use pocket2048::{Direction, Format, Game, Seed, Size};
use pocket2048_app::console::{Call, NewGame, self_test};
use pocket2048_app::{Action, Effect, KeyPress, Point, Pointer, Timer};
use pocket2048_store::Reply;

fn with_setting(id: &str) -> Tab {
    let mut tab = open();
    tab.switch_setting(id);
    tab
}

fn tap(tab: &mut Tab, id: &str, x: f64) {
    let at = Point { x, y: 500.0 };
    tab.send(Action::Pointer(Pointer::Down { at, control: id.into(), may_swipe: true }));
    tab.send(Action::Pointer(Pointer::Up(at)));
    tab.send(Action::Control { id: id.into(), value: String::new(), by_pointer: true });
}

#[test]
fn the_self_test_passes() {
    assert!(self_test().len() >= 5 && self_test().iter().all(|check| check.1));
}

#[test]
fn the_win_is_celebrated_once_and_undo_does_not_bring_it_back() {
    let mut tab = open();
    tab.import("aa00000000000000");
    tab.key("ArrowLeft");
    assert!(tab.has("celebration") && tab.shows("status") == worded("Won", &["2048"]));
    assert!(tab.speech().starts_with("Merged 2048. New ") && tab.speech().ends_with(worded("Won", &["2048"])));
    tab.press("undo");
    tab.key("ArrowLeft");
    assert!(!tab.has("celebration") && !tab.has("win"));
    tab.play(5);
    assert_eq!(tab.shows("status"), worded("NextGoal", &["4096"]));
}

#[test]
fn a_win_on_the_last_move_is_both() {
    let mut tab = open();
    tab.import("aa34456756783456");
    tab.key("ArrowLeft");
    assert!(tab.call(Call::State).unwrap().ends_with(r#""won":true,"over":true}"#));
    assert_eq!(tab.shows("status"), worded("WonAndOver", &["2048"]));
}

#[test]
fn the_end_shows_the_score_and_a_best_only_when_it_is_one() {
    let mut tab = open();
    tab.play(1000);
    let best = tab.game().score();
    assert!(tab.shows("ending").starts_with(&format!("{best} New best")), "{}", tab.shows("ending"));
    tab.press("try-again");
    while !tab.game().board().is_over() {
        let direction = tab.game().board().legal_moves().next().unwrap();
        tab.call(Call::Move(direction)).unwrap();
    }
    assert!(!tab.shows("ending").contains("New best") && tab.shows("best") == best.to_string());
    assert!(tab.shows("standing").starts_with(worded("WhyConsole", &[])));
}

#[test]
fn only_games_by_hand_from_a_normal_start_raise_the_best() {
    let mut tab = open();
    tab.call(Call::NewGame(NewGame { seed: Some("7".into()), ..NewGame::default() })).unwrap();
    tab.play(20);
    tab.import("aa00000000000000");
    tab.play(3);
    assert!(tab.game().score() > 0 && tab.shows("best") == "0");

    tab.press("new-game");
    tab.play(5);
    tab.press("undo");
    tab.press("hint");
    tab.play(20);
    let best = tab.game().score();
    (0..10).for_each(|_| tab.press("undo"));
    assert!(tab.game().score() < best && tab.shows("best") == best.to_string());
    tab.menu("open-share");
    assert!(tab.shows("card").contains("undo, hints"));
}

#[test]
fn undo_and_hints_that_are_turned_off_say_so() {
    let mut tab = with_setting("set-undo");
    tab.play(3);
    tab.key("Ctrl+KeyZ");
    assert_eq!((tab.game().moves(), tab.speech().as_str()), (3, worded("SaidUndoIsOff", &[])));
    let mut tab = with_setting("set-hints");
    tab.key("KeyT");
    assert!(!tab.has("arrow") && tab.speech() == worded("SaidHintsAreOff", &[]));
    assert_eq!(tab.promise(Call::Hint), Err("hints are turned off in the settings".into()));
}

#[test]
fn both_redo_keys_work_and_a_closed_menu_repeats_nothing() {
    let mut tab = open();
    tab.play(3);
    for (key, moves) in [("Ctrl+KeyZ", 2), ("Ctrl+KeyZ", 1), ("Ctrl+KeyY", 2), ("Ctrl+Shift+KeyZ", 3)] {
        tab.key(key);
        assert_eq!(tab.game().moves(), moves);
    }
    tab.menu("close");
    assert_eq!(tab.speech(), "");
}

#[test]
fn the_clock_leaves_out_hidden_tabs_and_menus_and_never_jumps_back() {
    let mut tab = with_setting("set-pace");
    tab.play(3);
    tab.send(Action::Store(Reply::Hidden(true)));
    tab.wait(9000);
    tab.send(Action::Store(Reply::Hidden(false)));
    tab.press("open-menu");
    tab.wait(9000);
    assert!(tab.timers.is_empty(), "nothing ticks behind a menu");
    tab.press("close");
    assert!(tab.shows("pace").starts_with("0:01 · 3 moves"));
    tab.wait(20_000);
    assert!(tab.shows("pace").starts_with("0:21") && tab.timers[0].0 == Timer::Clock);
    tab.wait(60_000);
    assert!(tab.shows("pace").starts_with("0:31") && tab.timers.is_empty());
    tab.play(1);
    assert!(tab.shows("pace").starts_with("0:31 · 4 moves"));
}

#[test]
fn splits_compare_with_the_best_earlier_game_in_tenths() {
    let mut tab = with_setting("set-splits");
    tab.menu("open-boards");
    tab.press("size-3x3");
    let time_to_16 = |tab: &mut Tab| {
        while tab.game().board().top_tile() < 16 {
            tab.play(1);
        }
        5 * (tab.game().moves() - 1)
    };
    let best = time_to_16(&mut tab);
    assert!(tab.shows("splits").starts_with(&format!("16 0:{:02}.{} no best yet", best / 10, best % 10)));
    tab.key("Backspace");
    assert!(tab.game().moves() > 0, "the restart needs Shift too");
    tab.key("Shift+Backspace");
    assert!(tab.shows("splits").starts_with(&format!("16 0:00.0 best 0:{:02}.{}", best / 10, best % 10)));
    let tenths = time_to_16(&mut tab);
    let (sign, gap) = (if tenths < best { "−" } else { "+" }, tenths.abs_diff(best));
    assert!(tab.shows("splits").contains(&format!(" {sign}{}.{} 32", gap / 10, gap % 10)), "{}", tab.shows("splits"));
}

#[test]
fn keys_go_by_place_and_shortcuts_by_letter() {
    let press = |code: &str, key: &str| KeyPress { code: code.into(), key: key.into(), ..KeyPress::default() };
    // Whether the game uses the key, and its moves afterwards.
    let outcome = |mut tab: Tab, press: KeyPress| {
        tab.import("0000010000000000");
        tab.key("ArrowDown");
        tab.outputs.clear();
        tab.send(Action::Key(press));
        (tab.outputs.iter().any(|effect| matches!(effect, Effect::PreventDefault)), tab.game().moves())
    };
    for (code, key) in [("KeyW", "z"), ("KeyW", "ц"), ("KeyW", "Process"), ("KeyK", "T"), ("Numpad8", "ArrowUp")] {
        assert_eq!(outcome(open(), press(code, key)), (true, 2));
    }
    assert_eq!(outcome(open(), KeyPress { is_repeat: true, ..press("KeyW", "w") }), (true, 1));
    assert_eq!(outcome(open(), KeyPress { command: true, ..press("KeyW", "z") }), (true, 0));
    assert_eq!(outcome(open(), KeyPress { command: true, ..press("KeyZ", "Я") }), (true, 0));
    for browsers in [
        KeyPress { command: true, ..press("KeyZ", "w") },
        KeyPress { alt: true, ..press("ArrowLeft", "ArrowLeft") },
        KeyPress { in_field: true, ..press("KeyW", "w") },
    ] {
        assert_eq!(outcome(open(), browsers), (false, 1));
    }
    assert_eq!(outcome(with_setting("set-letters"), press("KeyW", "w")), (false, 1));
    assert_eq!(outcome(with_setting("set-letters"), press("ArrowUp", "ArrowUp")), (true, 2));
}

#[test]
fn a_swipe_is_one_finger_and_more_than_30_pixels() {
    let down = |may_swipe| Pointer::Down { at: Point { x: 100.0, y: 100.0 }, control: String::new(), may_swipe };
    let up = |x, y| Pointer::Up(Point { x, y });
    for (pointers, expected) in [
        (vec![down(true), up(130.5, 100.0)], Some(Direction::Right)),
        (vec![down(true), up(60.0, 50.0)], Some(Direction::Up)),
        (vec![down(true), up(130.0, 100.0)], None),
        (vec![down(true), down(false), up(200.0, 100.0), up(200.0, 100.0)], None),
        (vec![down(true), Pointer::Cancel, up(200.0, 100.0)], None),
    ] {
        let mut tab = open();
        tab.import("0000010000000000");
        pointers.into_iter().for_each(|pointer| tab.act(Action::Pointer(pointer)));
        assert_eq!(tab.game().turns().first().map(|turn| turn.direction), expected);
    }
}

#[test]
fn a_double_tap_never_acts_on_what_has_just_appeared() {
    let mut tab = open();
    tap(&mut tab, "open-menu", 100.0);
    tab.wait(200);
    tap(&mut tab, "panel", 105.0);
    tab.wait(600);
    tap(&mut tab, "open-settings", 100.0);
    tab.wait(200);
    tap(&mut tab, "set-undo", 105.0);
    assert_eq!(tab.attribute("set-undo", "aria-checked").unwrap(), "true");
    tab.wait(600);
    tap(&mut tab, "set-undo", 105.0);
    assert_eq!(tab.attribute("set-undo", "aria-checked").unwrap(), "false");
}

#[test]
fn quick_taps_on_the_direction_buttons_all_count_but_do_not_press_the_end() {
    let mut tab = open();
    tab.import("0000010000000000");
    for (nth, id) in ["left", "right", "left"].into_iter().enumerate() {
        tap(&mut tab, id, 100.0);
        assert_eq!(tab.game().moves(), nth + 1);
    }
    tab.import("aa34456756783456");
    tap(&mut tab, "left", 100.0);
    tab.wait(200);
    tap(&mut tab, "try-again", 190.0);
    assert!(tab.game().board().is_over());
}

#[test]
fn a_hint_for_a_position_that_has_gone_is_dropped() {
    let mut tab = open();
    tab.act(Action::Control { id: "hint".into(), value: String::new(), by_pointer: false });
    let direction = tab.game().board().legal_moves().next().unwrap();
    tab.steer(direction);
    tab.menu("open-share");
    assert!(tab.shows("card").contains("no hints"));
    tab.press("close");
    assert!(!tab.has("arrow"));
    tab.press("hint");
    assert!(tab.has("arrow") && tab.attribute("status", "class").unwrap() == "advice");
}

#[test]
fn keys_wait_for_the_saved_game() {
    let mut tab = open();
    tab.play(5);
    tab.wait(1000);
    let mut expected = tab.game();
    let direction = expected.board().legal_moves().next().unwrap();
    expected.play(direction);
    let mut tab = tab.device.open_slowly();
    assert!(tab.app.view().is_none());
    tab.steer(direction);
    assert_eq!(tab.game().position(), expected.position());
}

#[test]
fn console_options_are_checked_whole() {
    let mut tab = open();
    let board = || Some(vec![vec![2, 0], vec![0, 0]]);
    for options in [
        NewGame { rows: Some(9), ..NewGame::default() },
        NewGame { score: Some(4), ..NewGame::default() },
        NewGame { board: board(), rows: Some(3), ..NewGame::default() },
    ] {
        assert!(tab.call(Call::NewGame(options)).is_err());
    }
    let state = tab.call(Call::NewGame(NewGame { board: board(), score: Some(4), ..NewGame::default() }));
    assert_eq!(state.unwrap(), r#"{"board":[[2,0],[0,0]],"score":4,"best":0,"moves":0,"won":false,"over":false}"#);
}

#[test]
fn a_game_at_the_move_limit_goes_on_in_a_new_record() {
    let (mut game, mut rng) = (Game::new(Size::new(8, 8).unwrap(), Seed(1)), fastrand::Rng::with_seed(1));
    while game.moves() < Game::MAX_MOVES {
        game.play(Direction::ALL[rng.usize(..4)]);
    }
    let mut tab = open();
    tab.call(Call::Import(game.export(Format::Code).unwrap())).unwrap();
    tab.steer(game.board().legal_moves().next().unwrap());
    assert_eq!((tab.game().start(), tab.game().moves()), (game.position(), 1));
    assert!(tab.shows("notices").contains("million"));
}
