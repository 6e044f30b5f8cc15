//! Puzzles, drills and what practice stores.

use crate::support::*;
use pocket2048::{Board, Direction, Engine, Level, Seed};
use pocket2048_app::console::Call;

pub fn board(tab: &Tab) -> Board {
    tab.view().tiles.board
}

/// An element's text, with each arrow as its word.
pub fn says(tab: &Tab, id: &str) -> String {
    tab.shows(id).split_whitespace().collect::<Vec<_>>().join(" ").replace(" .", ".")
}

pub fn press_all(tab: &mut Tab, ids: &[&str]) {
    ids.iter().for_each(|id| tab.press(id));
}

/// With the engine's moves.
pub fn finish_drill(tab: &mut Tab) {
    let mut engine = Engine::new();
    while !tab.has("again") {
        tab.steer(engine.hint(&board(tab), Level::Fast).direction.unwrap());
    }
}

fn move_where(board: Board, is_flagged: bool) -> Direction {
    let mut engine = Engine::new();
    let best = engine.hint(&board, Level::Deep).direction;
    let flagged = board.legal_moves().find(|&direction| engine.judge(&board, direction).unwrap().grade.is_flagged());
    if is_flagged { flagged } else { best }.unwrap()
}

/// Answers each puzzle of a set, and gives their boards and its score.
fn do_set(tab: &mut Tab, misses_first: bool) -> (Vec<Board>, String) {
    let (mut boards, mut score) = (Vec::new(), String::new());
    tab.press("start-puzzles");
    while !tab.has("practice") {
        let puzzle = board(tab);
        if misses_first {
            tab.steer(move_where(puzzle, true));
            assert!(says(tab, "headline").starts_with("Not ") && !tab.has("next-puzzle") && board(tab) != puzzle);
            tab.wait(2000);
            assert_eq!(board(tab), puzzle);
        }
        tab.steer(move_where(puzzle, false));
        assert!(says(tab, "headline").starts_with("Yes") && says(tab, "sentence").starts_with("Your move in the game"));
        boards.push(puzzle);
        if tab.has("practice-note") {
            score = says(tab, "practice-note");
        }
        tab.press("next-puzzle");
    }
    (boards, score)
}

fn restore(tab: &mut Tab, backup: &str) {
    tab.promise(|id| Call::Restore(id, backup.into())).unwrap();
}

#[test]
fn a_missed_puzzle_comes_back_turned_and_a_mastered_one_retires() {
    let mut tab = open();
    tab.menu("start-practice");
    assert!(!tab.has("start-puzzles") && !tab.has("puzzles"));
    tab.press("leave");
    tab.play(1000);
    let game = tab.game();
    tab.menu("start-practice");
    let (first, score) = do_set(&mut tab, true);
    assert!(
        !first.is_empty() && first.iter().all(|board| game.history().any(|(position, _)| position.board == *board))
    );
    assert!(score.starts_with("0 of ") && !tab.has("start-puzzles"));

    tab.wait(11 * 60_000);
    tab.reload();
    tab.menu("start-practice");
    let (second, _) = do_set(&mut tab, false);
    assert!(second.len() == first.len() && second.iter().all(|board| !first.contains(board)));
    tab.press("leave");
    tab.wait(DAY);
    tab.menu("start-practice");
    do_set(&mut tab, false);
    tab.press("leave");
    tab.wait(30 * DAY);
    tab.menu("start-practice");
    assert!(says(&tab, "puzzles").starts_with(&format!("{} puzzle", first.len())) && !tab.has("start-puzzles"));
}

#[test]
fn an_endgame_has_fresh_tiles_asks_for_another_of_a_tile_that_is_there_and_touches_no_game() {
    let mut tab = open();
    tab.play(5);
    let (state, games) = (tab.call(Call::State), tab.promise(Call::Games));
    tab.menu("start-practice");
    tab.press("open-drills");
    assert!(!tab.page_text().contains("Your own"), "an empty section is left out");
    let mut ends = Vec::new();
    for _ in 0..3 {
        tab.press("task-snake-64");
        assert_eq!(says(&tab, "headline"), "Make another 64.");
        assert!(says(&tab, "practice-note").contains("perfect play"));
        (0..3).for_each(|_| tab.steer(board(&tab).legal_moves().last().unwrap()));
        ends.push(board(&tab));
        tab.key("Escape");
    }
    assert!(ends[0] != ends[1] || ends[1] != ends[2]);
    assert!(says(&tab, "task-snake-64").ends_with("Make another 64 · 0 of 3 made"));
    assert_eq!((tab.call(Call::State), tab.promise(Call::Games)), (state, games));
}

#[test]
fn tallies_of_two_devices_add_up_however_often_they_are_restored() {
    let mut tabs = [1, 2].map(|number| Device::numbered(number).open());
    for tab in &mut tabs {
        press_all(tab, &["open-menu", "start-practice", "open-drills", "task-snake-64"]);
        tab.steer(board(tab).legal_moves().last().unwrap());
        tab.press("to-practice");
    }
    let backup = tabs[0].promise(Call::Backup).unwrap();
    for _ in 0..2 {
        restore(&mut tabs[1], &backup);
        assert!(tabs[1].shows("task-snake-64").ends_with(worded("DrillTallyShort", &["0", "2"])));
    }
}

#[test]
fn any_position_becomes_a_drill() {
    let mut tab = open();
    tab.import("6543210000000000");
    press_all(&mut tab, &["offer-0", "more", "make-drill", "target-64"]);
    finish_drill(&mut tab);
    assert_eq!(says(&tab, "headline"), worded("DrillMadeAnother", &["64"]));
    press_all(&mut tab, &["done", "open-drills"]);
    assert!(tab.shows("task-4x4-6543210000000000-64").ends_with("Make another 64 · 1 of 1 made"));
}

/// The records of docs/storage.md as version 1 writes them. Never edit the fixtures.
#[test]
fn progress_of_version_1_opens() {
    let mut tab = open();
    restore(&mut tab, include_str!("../fixtures/records-v1.txt"));
    restore(&mut tab, include_str!("../fixtures/lesson-steps-v1.txt"));
    tab.wait(DAY / 4);
    tab.menu("start-practice");
    assert!(
        says(&tab, "task-last-merges").ends_with("Done")
            && says(&tab, "task-hold-corner").ends_with(worded("LessonStepsDone", &["2", "5"]))
    );
    press_all(&mut tab, &["task-last-merges", "skip-steps"]);
    assert_eq!(says(&tab, "practice-note"), worded("DrillTally", &["1", "1"]));
    press_all(&mut tab, &["to-practice", "open-drills"]);
    assert!(tab.shows("task-4x4-6543210000000000-64").ends_with(worded("DrillTallyShort", &["1", "1"])));
    tab.press("to-practice");
    assert!(!do_set(&mut tab, false).0.is_empty());
}

#[test]
fn a_record_that_makes_no_sense_is_told_of_left_as_it_is_and_costs_no_other() {
    let damaged = [
        ("puzzle/4x4-2131164243631132", "1,0,3,0,0,5"),
        ("puzzle/4x4-0000000000000000", "1,4,3,0,0,5"),
        ("puzzle/4x4-2131164243631133", "1,4,3,0,0,18446744073709551615"),
        ("tally/last-merges/0000000000000001", "1,5,2"),
        ("drill/4x4-6543210000000000-63", "1,5"),
        ("step/hold-corner/1", "1,soon"),
    ];
    for (key, text) in damaged {
        let mut tab = open();
        restore(&mut tab, include_str!("../fixtures/records-v1.txt"));
        let (key, body) = (format!("record/practice/{key}"), format!("{START},{text}"));
        let value = format!("1,{body},{:08x}", Seed::from_text(&body).draw(0) >> 32);
        tab.device.profile.borrow_mut().database.insert(key.clone(), value.clone());
        tab.wait(DAY / 4);
        tab.reload();
        assert!(tab.page_text().contains("damaged"), "{key}: {}", tab.page_text());
        tab.menu("start-practice");
        assert!(
            says(&tab, "task-last-merges").ends_with("Done")
                && says(&tab, "task-hold-corner") == worded("CornerName", &[])
        );
        assert_eq!(do_set(&mut tab, false).0.len(), 1);
        assert_eq!(tab.device.profile.borrow().database[&key], value);
    }
}
