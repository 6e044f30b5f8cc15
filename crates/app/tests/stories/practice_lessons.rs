//! The course, the first steps and the corner warning.

use crate::practice::{board, finish_drill, press_all, says};
use crate::support::*;
use pocket2048::Direction::{self, Down, Left, Right, Up};
use pocket2048::internal::Lesson;
use pocket2048::{Cell, Engine, Level};
use pocket2048_app::console::Call;

fn start(tab: &mut Tab, lesson: Lesson) {
    tab.menu("start-practice");
    tab.press(&format!("task-{}", lesson.id()));
}

fn watch_step(tab: &mut Tab) {
    tab.press("show-me");
    tab.wait(15_000);
    tab.press("next-step");
}

fn watch_steps(tab: &mut Tab) {
    while tab.has("show-me") {
        watch_step(tab);
    }
}

fn step_number(tab: &Tab) -> String {
    let top = tab.top();
    let dots = descendants(&top).into_iter().find(|element| element.attribute("class") == Some("dots"));
    dots.and_then(|dots| dots.attribute("aria-label")).unwrap().into()
}

/// Plays the running game with these keys, the first that moves.
fn build_with(tab: &mut Tab, keys: [Direction; 4], moves: usize) {
    for _ in 0..moves {
        let board = board(tab);
        let Some(direction) = keys.into_iter().find(|&key| board.slide(key).is_some()) else { return };
        tab.steer(direction);
    }
}

#[test]
fn a_slip_is_shown_explained_and_taken_back() {
    let mut tab = open();
    start(&mut tab, Lesson::HoldCorner);
    assert!(says(&tab, "headline").contains("bottom left"));
    assert!(tab.speech().contains("Row 4") && tab.attribute("rings", "aria-label").unwrap().contains("64"));
    [Down, Left].into_iter().for_each(|direction| tab.steer(direction));
    assert!(says(&tab, "headline").starts_with("Yes!") && tab.focus == "next-step");
    tab.key("Enter");

    let (before, corner) = (board(&tab), Cell { row: 3, col: 0 });
    tab.steer(Right);
    assert_eq!((before.value(corner), board(&tab).value(corner)), (128, 2));
    assert!(tab.speech().starts_with("Moving Right pulls the 128 out. The bottom row has a gap"), "{}", tab.speech());
    tab.wait(2000);
    assert_eq!((board(&tab), says(&tab, "headline")), (before, "Moving Right pulls the 128 out.".into()));

    // A quick player does not wait for the slip to be taken back.
    [Right, Left].into_iter().for_each(|direction| tab.steer(direction));
    tab.wait(2000);
    assert_eq!((board(&tab).value(corner), says(&tab, "sentence")), (128, worded("LessonMovesLeft", &["5"]).into()));
    tab.press("restart");
    assert_eq!(board(&tab), before);
}

#[test]
fn someone_who_presses_keys_at_random_gets_through_every_step_in_both_languages() {
    for (language, mut rng) in [("en", 1), ("zh", 2)].map(|(language, seed)| (language, fastrand::Rng::with_seed(seed)))
    {
        let mut tab = open();
        press_all(&mut tab, &["open-menu", "open-settings", &format!("set-language-{language}"), "close"]);
        let state = tab.call(Call::State);
        tab.menu("start-practice");
        tab.press("suggested");
        for lesson in Lesson::ALL {
            for _ in lesson.steps() {
                let is_finished = (0..200).any(|_| {
                    tab.steer(Direction::ALL[rng.usize(..4)]);
                    tab.wait(rng.u64(..2000));
                    let text = tab.page_text() + &tab.speech();
                    assert!(!text.contains(['{', '←', '↑', '→', '↓']), "{text}");
                    assert!(language == "en" || !text.contains(|letter: char| letter.is_ascii_alphabetic()), "{text}");
                    tab.has("next-step")
                });
                assert!(is_finished, "{}", tab.page_text());
                tab.press("next-step");
            }
            tab.press("done");
        }
        assert!(tab.has("suggested") && tab.call(Call::State) == state);
    }
}

#[test]
fn show_me_plays_a_step_and_can_be_stopped() {
    let mut tab = open();
    start(&mut tab, Lesson::BuildInOrder);
    let first = board(&tab);
    tab.press("show-me");
    assert_eq!(tab.attribute("arrow", "data-direction").as_deref(), Some("down"));
    tab.wait(1000);
    tab.press("stop-showing");
    let stopped = board(&tab);
    tab.wait(5000);
    assert!(stopped != first && board(&tab) == stopped);
    tab.press("show-me");
    tab.wait(5000);
    assert!(board(&tab).top_tile() == 256 && !says(&tab, "headline").starts_with("Yes"));
    tab.press("my-turn");
    assert_eq!(board(&tab), first);
}

#[test]
fn lessons_and_their_words_turn_to_the_corner_of_the_players_games() {
    let homes = [
        ([Up, Right, Left, Down], worded("HomeTopRight", &[]), "top row", Cell { row: 0, col: 3 }),
        ([Right, Down, Up, Left], worded("HomeBottomRight", &[]), "right column", Cell { row: 3, col: 3 }),
    ];
    for (keys, corner, side, cell) in homes {
        let mut tab = open();
        for _ in 0..3 {
            build_with(&mut tab, keys, 80);
            tab.key("Shift+Backspace");
        }
        // The running game is new, so only the stored ones can tell.
        tab.reload();
        start(&mut tab, Lesson::HoldCorner);
        assert!(says(&tab, "headline").contains(corner));
        press_all(&mut tab, &["to-practice", "task-full-row"]);
        assert!(says(&tab, "headline").contains(side) && board(&tab).value(cell) == 128);
        tab.steer(keys[0]);
        assert!(tab.has("next-step"));
    }
}

#[test]
fn a_drill_judges_by_its_rule_and_a_lost_one_opens_the_move_that_broke_it() {
    let mut tab = open();
    start(&mut tab, Lesson::HoldCorner);
    watch_steps(&mut tab);
    assert_eq!(
        (says(&tab, "headline"), step_number(&tab)),
        (worded("DrillOnYourOwn", &["512"]).into(), worded("StepOf", &["5", "5"]).into())
    );
    let first = board(&tab);
    for direction in [Up, Right, Up, Right] {
        tab.steer(direction);
        assert!(says(&tab, "headline").contains(" out"), "{}", tab.page_text());
    }
    while !tab.has("again") {
        build_with(&mut tab, [Up, Right, Left, Down], 1);
    }
    assert_eq!(says(&tab, "sentence"), worded("DrillLostCorner", &["1"]));
    tab.key("Enter");
    assert_eq!((board(&tab), says(&tab, "headline")), (first, worded("DrillAtMove", &["1"]).into()));
    assert!(says(&tab, "sentence").starts_with("Moving Up pulls the 256 out."));
    tab.wait(1000);
    assert_ne!(board(&tab), first);
    tab.wait(5000);
    assert!(board(&tab) == first && tab.has("rings"));

    press_all(&mut tab, &["again", "drill-hint"]);
    let hinted = Direction::from_name(&tab.attribute("arrow", "data-direction").unwrap()).unwrap();
    tab.steer(hinted);
    assert_eq!(says(&tab, "headline"), "Make 512.");
    finish_drill(&mut tab);
    assert_eq!(says(&tab, "headline"), worded("DrillMade", &["512"]));
    assert_eq!(says(&tab, "practice-note"), worded("DrillTally", &["1", "2"]));
    tab.press("done");
    assert_eq!(says(&tab, "title"), "Keep a full row");
}

#[test]
fn practice_suggests_the_next_lesson_and_shows_what_is_done() {
    let mut tab = open();
    start(&mut tab, Lesson::HoldCorner);
    (0..2).for_each(|_| watch_step(&mut tab));
    tab.reload();
    tab.menu("start-practice");
    assert!(says(&tab, "task-hold-corner").ends_with(worded("LessonStepsDone", &["2", "5"])));
    tab.press("suggested");
    assert_eq!(step_number(&tab), worded("StepOf", &["3", "5"]));
    watch_steps(&mut tab);
    tab.key("Escape");
    assert!(says(&tab, "headline").contains("Keep a full row"));

    press_all(&mut tab, &["task-hold-corner", "skip-steps"]);
    finish_drill(&mut tab);
    tab.press("to-practice");
    assert!(says(&tab, "task-hold-corner").ends_with("Done"));
    assert!(tab.page_text().contains(&format!("1 of {} done", pocket2048::internal::Lesson::ALL.len())));
}

#[test]
fn a_habit_comes_first_until_its_lesson_is_taken_and_then_the_puzzles() {
    let mut tab = open();
    tab.play(1000);
    tab.wait(5000);
    tab.menu("start-practice");
    assert!(says(&tab, "sentence").contains("recent games") && tab.has("start-puzzles"), "{}", tab.page_text());
    tab.press("suggested");
    watch_steps(&mut tab);
    tab.press("to-practice");
    assert!(says(&tab, "headline").ends_with("from your games") && !tab.has("suggested"));
}

#[test]
fn the_first_steps_are_offered_in_how_to_play_and_lead_back_to_the_game() {
    let mut tab = open();
    let game = board(&tab);
    assert!(!tab.has("show-me"));
    press_all(&mut tab, &["open-menu", "open-help", "first-steps"]);
    for moves in [&[Up][..], &[Right], &[Left, Down]] {
        moves.iter().for_each(|&direction| tab.steer(direction));
        tab.key("Enter");
    }
    assert!(board(&tab) == game && tab.app.depth() == 0);
    press_all(&mut tab, &["open-menu", "open-help", "first-steps"]);
    tab.key("Escape");
    assert_eq!(tab.app.depth(), 0);
}

#[test]
fn the_corner_warning_is_off_until_asked_for_holds_a_move_once_and_counts_as_a_hint() {
    let (mut tab, mut engine) = (open(), Engine::new());
    let risky = loop {
        let board = board(&tab);
        match board.legal_moves().find(|&way| pocket2048::internal::corner_given_up(&board, way).is_some()) {
            Some(direction) => break direction,
            None => tab.steer(engine.hint(&board, Level::Fast).direction.unwrap()),
        }
    };
    let before = board(&tab);
    tab.steer(risky);
    assert_ne!(board(&tab), before);
    tab.key("Ctrl+KeyZ");

    press_all(&mut tab, &["open-menu", "open-settings", "set-corner-warning", "close"]);
    let is_marked = |tab: &mut Tab| {
        tab.wait(1000);
        tab.menu("open-archive");
        let is_marked = tab.page_text().contains("hints");
        tab.press("close");
        is_marked
    };
    assert!(!is_marked(&mut tab));
    tab.steer(risky);
    assert!(board(&tab) == before && tab.speech().contains("out of its corner") && tab.has("rings"));
    assert!(tab.page_text().contains("out of its corner") && is_marked(&mut tab));
    tab.steer(risky);
    assert!(board(&tab) != before && !tab.page_text().contains("out of its corner"));
}
