mod support;

use pocket2048::{Direction, Format, Game, Seed, Size};
use pocket2048_app::console::{NewGame, self_test};
use pocket2048_app::input::{KeyPress, KeyUse, Pointer};
use pocket2048_app::store::head::Mark;
use pocket2048_app::store::tally::Tally;
use pocket2048_app::{Action, Effect, Input, Timer};
use support::*;

#[test]
fn the_self_test_passes() {
    assert!(self_test().len() >= 5 && self_test().iter().all(|check| check.1));
}

#[test]
fn the_win_is_announced_once_and_undo_does_not_bring_it_back() {
    let mut tab = Profile::default().open();
    tab.import("aa00000000000000");
    tab.press("move:left");
    assert_eq!(tab.shows("status-text"), "You made 2048! Keep going.");
    assert!(
        tab.shows("speech").starts_with("Merged 2048. New ")
            && tab.shows("speech").ends_with("Score 2048. You made 2048! Keep going.")
    );
    tab.press("undo");
    tab.press("move:left");
    assert_eq!(tab.shows("status-text"), "Next goal: 4096.");
}

#[test]
fn a_win_on_the_last_move_is_both() {
    let mut tab = Profile::default().open();
    tab.import("aa34456756783456");
    tab.press("move:left");
    assert!(tab.model.state_json().ends_with(r#""won":true,"over":true}"#));
    assert_eq!(tab.shows("status-text"), "You made 2048! No moves left.");
}

#[test]
fn only_games_by_hand_from_a_normal_start_raise_the_best() {
    let mut tab = Profile::default().open();
    tab.press("seed:7");
    tab.play(20);
    tab.import("aa00000000000000");
    tab.play(3);
    tab.press("new");
    (0..20).for_each(|_| tab.send(Input::ConsoleMove(tab.legal_moves()[0])));
    assert!(tab.game().score() > 0 && tab.model.best(Size::CLASSIC) == 0);

    tab.press("new");
    tab.play(5);
    tab.press("undo");
    tab.press("hint");
    tab.play(20);
    let best = tab.game().score();
    (0..10).for_each(|_| tab.press("undo"));
    assert!(tab.game().score() < best && tab.model.best(Size::CLASSIC) == best);
    assert!([Mark::Undo, Mark::Hints].iter().all(|&mark| tab.model.save().notes.marks.has(mark)));
}

#[test]
fn undo_and_hints_can_be_turned_off() {
    let mut tab = Profile::default().open();
    tab.play(3);
    ["set:undo:off", "set:hints:off", "undo"].iter().for_each(|command| tab.press(command));
    tab.send(Input::Hint(Some(1)));
    assert!(tab.game().moves() == 3 && tab.model.save().notes.marks.is_clean());
    assert!(matches!(tab.outputs[..], [Effect::Settle(1, Err(_))]));
}

#[test]
fn playing_time_leaves_out_pauses_hidden_tabs_and_menus() {
    let mut tab = Profile::default().open();
    tab.play(3);
    tab.act(Action::Hidden(true));
    tab.now += 9000;
    tab.act(Action::Hidden(false));
    tab.press("open:menu");
    tab.now += 9000;
    tab.press("close");
    tab.play(1);
    tab.now += 60_000;
    tab.play(1);
    assert_eq!((tab.model.save().tally.millis, tab.model.save().tally.timed_moves), (1500, 4));
}

#[test]
fn the_running_tally_equals_a_count_from_the_start() {
    let (mut tab, mut rng) = (Profile::default().open(), fastrand::Rng::with_seed(1));
    for _ in 0..300 {
        match rng.u8(..5) {
            0 => tab.press("undo"),
            1 => tab.press("redo"),
            _ => tab.play(1),
        }
        assert_eq!(tab.model.save().tally, Tally::of(tab.game()));
    }
}

#[test]
fn lose_undo_lose_is_one_game() {
    let mut tab = Profile::default().open();
    tab.press("size:2x2");
    tab.play(100);
    tab.press("undo");
    tab.play(100);
    tab.press("open:stats");
    assert!(tab.shows("stats").contains("Games</th><td>–</td><td>1</td>"), "{}", tab.shows("stats"));
}

#[test]
fn keys_by_place_and_shortcuts_by_letter() {
    let mut tab = Profile::default().open();
    let press = |code: &str, key: &str| KeyPress { code: code.into(), key: key.into(), ..KeyPress::default() };
    let up = KeyUse::Take(Input::Move(Direction::Up));
    for (code, key) in [("KeyW", "z"), ("KeyW", "ц"), ("KeyW", "Process"), ("KeyK", "T"), ("Numpad8", "ArrowUp")] {
        assert_eq!(tab.model.key_use(&press(code, key)), up);
    }
    assert_eq!(tab.model.key_use(&KeyPress { is_repeat: true, ..press("KeyW", "w") }), KeyUse::Swallow);
    assert_eq!(tab.model.key_use(&KeyPress { command: true, ..press("KeyW", "z") }), KeyUse::Take(Input::Undo));
    assert_eq!(
        tab.model.key_use(&KeyPress { command: true, shift: true, ..press("KeyZ", "Я") }),
        KeyUse::Take(Input::Redo)
    );
    for browsers in [
        KeyPress { command: true, ..press("KeyZ", "w") },
        KeyPress { alt: true, ..press("ArrowLeft", "ArrowLeft") },
        KeyPress { in_field: true, ..press("KeyW", "w") },
    ] {
        assert_eq!(tab.model.key_use(&browsers), KeyUse::Leave);
    }
    tab.press("set:letters:off");
    assert_eq!(
        (tab.model.key_use(&press("KeyW", "w")), tab.model.key_use(&press("ArrowUp", "ArrowUp"))),
        (KeyUse::Leave, up)
    );
}

#[test]
fn a_swipe_is_one_finger_and_more_than_30_pixels() {
    let down = |is_first| Pointer::Down { x: 100.0, y: 100.0, is_first };
    let up = |x, y| Pointer::Up { x, y, on_control: false };
    for (pointers, expected) in [
        (vec![down(true), up(130.5, 100.0)], Some(Direction::Right)),
        (vec![down(true), up(60.0, 50.0)], Some(Direction::Up)),
        (vec![down(true), up(130.0, 100.0)], None),
        (vec![down(true), down(false), up(200.0, 100.0), up(200.0, 100.0)], None),
        (vec![down(true), Pointer::Cancel, up(200.0, 100.0)], None),
    ] {
        let mut tab = Profile::default().open();
        tab.import("0000010000000000");
        pointers.into_iter().for_each(|pointer| tab.act(Action::Pointer(pointer)));
        assert_eq!(tab.game().turns().first().map(|turn| turn.direction), expected);
    }
}

#[test]
fn a_hint_for_a_position_that_has_gone_is_dropped() {
    let mut tab = Profile::default().open();
    tab.act(Action::Input(Input::Hint(None)));
    tab.play(1);
    assert!(tab.attribute("arrow", "data-direction").is_none() && tab.model.save().notes.marks.is_clean());
    tab.press("hint");
    assert!(tab.attribute("arrow", "data-direction").is_some());
}

#[test]
fn autoplay_is_marked_and_stops_at_any_input_or_failure() {
    let mut tab = Profile::default().open();
    tab.press("autoplay");
    assert!(tab.fire(Timer::Step));
    tab.settle();
    tab.press("move:left");
    tab.fire(Timer::Step);
    tab.settle();
    assert!(tab.game().moves() == 2 && tab.model.save().notes.marks.has(Mark::Autoplay));
    tab.engine = None;
    tab.press("autoplay");
    assert_eq!(tab.shows("status-text"), "The engine could not run. You can play on.");
    tab.play(1);
    assert_eq!(tab.game().moves(), 3);
}

#[test]
fn a_key_moment_hides_its_answer_and_playing_on_keeps_the_source() {
    let profile = Profile::default();
    let mut tab = profile.open();
    tab.play(1000);
    let source = tab.model.save().clone();
    tab.press("review");
    let moment = tab.buttons("coach", "moment:")[0].clone();
    tab.press(&moment);
    assert!(tab.attribute("arrow", "data-direction").is_none() && !tab.shows("coach").contains("was better"));
    let index = tab.model.shown_game().moves();
    tab.send(Input::Move(source.game.turns()[index].direction));
    assert!(tab.attribute("arrow", "data-direction").is_some() && tab.shows("coach").contains("is not it"));
    tab.press("branch");
    assert!(tab.game().turns() == &source.game.turns()[..index] && tab.model.save().notes.marks.has(Mark::Branch));
    tab.press(&tab.buttons("status-buttons", "resume:")[0]);
    assert_eq!((tab.model.save(), profile.stored_games()), (&source, 2));
}

#[test]
fn a_review_can_be_cancelled_or_left_to_finish_behind_play() {
    let mut tab = Profile::default().open();
    tab.play(70);
    tab.act(Action::Input(Input::from_control("review").unwrap()));
    tab.press("cancel-review");
    assert_eq!(tab.buttons("coach", ""), ["review"]);
    tab.act(Action::Input(Input::from_control("review").unwrap()));
    tab.act(Action::Input(Input::from_control("leave").unwrap()));
    tab.play(1);
    assert_eq!((tab.game().moves(), tab.shows("status-text").as_str()), (71, "Your review is ready."));
    tab.press("show-review");
    assert!(tab.shows("coach").contains("of your real choices"));
}

#[test]
fn todays_game_is_the_same_for_two_people() {
    let (mut mine, mut yours) = (Profile::numbered(1).open(), Profile::numbered(2).open());
    mine.press("today");
    yours.press("seed: 2031-01-31 ");
    [&mut mine, &mut yours].into_iter().for_each(|tab| tab.play(10));
    assert_eq!(mine.game(), yours.game());
    mine.press("copy-result");
    assert!(
        matches!(&mine.outputs[..], [Effect::Copy(line)] if line.starts_with("2048 4×4: score ") && line.contains("seed 2031-01-31"))
    );
}

#[test]
fn console_options_are_checked_whole() {
    let mut tab = Profile::default().open();
    let board = || Some(vec![vec![2, 0], vec![0, 0]]);
    for options in [
        NewGame { rows: Some(9), ..NewGame::default() },
        NewGame { score: Some(4), ..NewGame::default() },
        NewGame { board: board(), rows: Some(3), ..NewGame::default() },
    ] {
        assert!(tab.model.new_game_input(options).is_err());
    }
    let input = tab.model.new_game_input(NewGame { board: board(), score: Some(4), ..NewGame::default() }).unwrap();
    tab.send(input);
    assert_eq!(
        tab.model.state_json(),
        r#"{"board":[[2,0],[0,0]],"score":4,"best":0,"moves":0,"won":false,"over":false}"#
    );
}

#[test]
fn a_game_at_the_move_limit_goes_on_in_a_new_record() {
    let (mut game, mut rng) = (Game::new(Size::new(8, 8).unwrap(), Seed(1)), fastrand::Rng::with_seed(1));
    while game.moves() < Game::MAX_MOVES {
        game.play(Direction::ALL[rng.usize(..4)]);
    }
    let profile = Profile::default();
    let mut tab = profile.open();
    tab.import(&game.export(Format::Code).unwrap());
    tab.play(2);
    assert_eq!((tab.game().start(), tab.game().moves()), (game.position(), 2));
    assert!(tab.shows("status-text").contains("million"));
    assert_eq!(profile.open().game(), tab.game());
    assert!(profile.0.borrow().store.under("turns/").len() > Game::MAX_MOVES / 256);
}
