//! Puzzles, lessons and drills.

use crate::support::*;
use pocket2048::{Board, Direction, Engine, Level};
use pocket2048_app::console::Call;

fn board(tab: &Tab) -> Board {
    tab.view().tiles.board
}

fn move_where(board: Board, is_flagged: bool) -> Direction {
    let mut engine = Engine::new();
    let best = engine.hint(&board, Level::Deep).direction;
    let flagged = board.legal_moves().find(|&direction| engine.judge(&board, direction).unwrap().grade.is_flagged());
    if is_flagged { flagged } else { best }.unwrap()
}

/// Answers each puzzle of a set, and gives their boards.
fn do_set(tab: &mut Tab, misses_first: bool) -> Vec<Board> {
    let mut boards = Vec::new();
    tab.press("start-puzzles");
    while !tab.has("puzzles") {
        let puzzle = board(tab);
        if misses_first {
            tab.steer(move_where(puzzle, true));
            assert!(tab.shows("verdict").ends_with("is not it.") && !tab.has("next-puzzle"));
        }
        tab.steer(move_where(puzzle, false));
        assert!(
            tab.shows("verdict").starts_with("Yes!") && tab.shows("reason").matches('.').count() >= 3,
            "{}",
            tab.page_text()
        );
        boards.push(puzzle);
        tab.press("next-puzzle");
    }
    boards
}

fn finish_drill(tab: &mut Tab, plays_well: bool) {
    let mut engine = Engine::new();
    while !tab.has("done") {
        let board = board(tab);
        tab.steer(
            if plays_well {
                engine.hint(&board, Level::Fast).direction
            } else {
                board.legal_moves().nth(1).or(board.legal_moves().next())
            }
            .unwrap(),
        );
    }
}

#[test]
fn a_missed_puzzle_comes_back_turned_and_a_mastered_one_retires() {
    let mut tab = open();
    tab.menu("start-practice");
    assert!(tab.shows("puzzles").contains("Play a game to its end"));
    tab.press("leave");
    tab.play(1000);
    let game = tab.game();
    tab.menu("start-practice");
    let first = do_set(&mut tab, true);
    assert!(
        !first.is_empty() && first.iter().all(|board| game.history().any(|(position, _)| position.board == *board))
    );
    assert!(tab.shows("notices").starts_with("0 of ") && !tab.has("start-puzzles"));

    tab.wait(11 * 60_000);
    tab.reload();
    tab.menu("start-practice");
    let second = do_set(&mut tab, false);
    assert!(second.len() == first.len() && second.iter().all(|board| !first.contains(board)));
    tab.press("leave");
    tab.wait(DAY);
    tab.menu("start-practice");
    do_set(&mut tab, false);
    tab.press("leave");
    tab.wait(30 * DAY);
    tab.menu("start-practice");
    assert!(tab.shows("puzzles").ends_with(&format!("{} mastered.", first.len())) && !tab.has("start-puzzles"));
}

#[test]
fn a_lesson_has_fresh_tiles_a_verdict_and_a_tally_and_touches_no_game() {
    let mut tab = open();
    tab.play(5);
    let (state, games) = (tab.call(Call::State), tab.promise(Call::Games));
    tab.menu("start-practice");
    tab.press("task-last-merges");
    assert!(tab.shows("title").starts_with("Make 2048"));
    finish_drill(&mut tab, true);
    assert!(
        tab.shows("status").starts_with("You made 2048")
            && tab.shows("verdict").ends_with(|last: char| last.is_lowercase())
    );
    tab.key("Enter");
    finish_drill(&mut tab, false);
    assert_eq!(tab.shows("tally"), "You have made it in 1 of 2 attempts.");
    tab.press("done");

    let mut ends = Vec::new();
    for _ in 0..3 {
        tab.press("task-snake-64");
        assert!(tab.shows("tally").contains("Perfect play makes it"));
        (0..3).for_each(|_| tab.steer(board(&tab).legal_moves().next().unwrap()));
        ends.push(board(&tab));
        tab.key("Escape");
    }
    assert!(ends[0] != ends[1] || ends[1] != ends[2]);
    assert_eq!((tab.call(Call::State), tab.promise(Call::Games)), (state, games));
}

#[test]
fn tallies_of_two_devices_add_up_however_often_they_are_restored() {
    let mut tabs = [1, 2].map(|number| Device::numbered(number).open());
    for tab in &mut tabs {
        tab.menu("start-practice");
        tab.press("task-last-merges");
        finish_drill(tab, true);
        tab.press("done");
    }
    let backup = tabs[0].promise(Call::Backup).unwrap();
    for _ in 0..2 {
        tabs[1].promise(|id| Call::Restore(id, backup.clone())).unwrap();
        assert!(tabs[1].shows("task-last-merges").ends_with("2 of 2 made"));
    }
}

#[test]
fn any_position_becomes_a_drill_and_a_habit_leads_to_its_lesson() {
    let mut tab = open();
    tab.import("6543210000000000");
    ["offer-0", "make-drill", "target-64"].into_iter().for_each(|id| tab.press(id));
    finish_drill(&mut tab, true);
    tab.press("done");
    assert!(tab.shows("task-4x4-6543210000000000-64").ends_with("Make 64 · 1 of 1 made"));

    tab.press("leave");
    tab.press("new-game");
    tab.play(1000);
    ["review", "habit-lesson"].into_iter().for_each(|id| tab.press(id));
    assert!(tab.shows("title").ends_with("Hold a corner"));
}

/// The records of docs/storage.md as version 1 writes them. Never edit the fixture.
#[test]
fn progress_of_version_1_opens() {
    let mut tab = open();
    tab.promise(|id| Call::Restore(id, include_str!("../fixtures/records-v1.txt").into())).unwrap();
    tab.wait(DAY / 4);
    tab.menu("open-calendar");
    assert!(tab.page_text().contains("1 day in a row"));
    ["back", "start-practice"].into_iter().for_each(|id| tab.press(id));
    assert!(tab.shows("task-last-merges").ends_with("1 of 1 made") && tab.has("task-4x4-6543210000000000-64"));
    assert!(!do_set(&mut tab, false).is_empty());
}
