mod lessons;
#[path = "../support/mod.rs"]
mod support;

use pocket2048::internal::{Appraisal, Drill, Endgame, Home, Judged, Lesson, Outcome, Puzzle, PuzzleFinder, Symmetry};
use pocket2048::{Direction, Engine, Game, HabitKind, Level, Size};
use proptest::prelude::*;
use std::collections::{BTreeSet, HashSet};
use support::*;

fn puzzles(engine: &mut Engine, game: Game) -> Vec<Puzzle> {
    let mut finder = PuzzleFinder::new(game);
    while finder.step(engine) {}
    finder.finish()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_turned_move_does_the_same_on_the_turned_board(board in any_board(), number in 0..8usize) {
        let symmetry = Symmetry::nth(board.size(), number);
        for direction in Direction::ALL {
            prop_assert_eq!(
                symmetry.board(&board).slide(symmetry.direction(direction)).map(|slide| slide.board),
                board.slide(direction).map(|slide| symmetry.board(&slide.board))
            );
        }
    }
}

#[test]
fn a_square_board_has_eight_images_and_another_four() {
    for (size, images) in [("4x4", 8), ("3x4", 4)] {
        let board = *random_game(size.parse().unwrap(), 30, 1).board();
        let all: HashSet<_> = (0..20).map(|number| Symmetry::nth(board.size(), number).board(&board)).collect();
        assert_eq!((all.len(), Symmetry::nth(board.size(), 0).board(&board)), (images, board));
    }
}

#[test]
fn puzzles_are_the_players_mistakes_and_the_coach_agrees_however_they_are_turned() {
    let (mut engine, mut found) = (Engine::new(), 0);
    for seed in 0..6 {
        let game = random_game(Size::CLASSIC, 1000, seed);
        for puzzle in puzzles(&mut engine, game.clone()) {
            assert!(
                game.history()
                    .any(|(position, turn)| (position.board, turn.direction) == (puzzle.board, puzzle.played))
            );
            assert!(puzzle.is_right(engine.hint(&puzzle.board, Level::Deep).direction.unwrap()));
            assert!(!puzzle.is_right(puzzle.played));
            found += 1;
            let symmetry = Symmetry::nth(Size::CLASSIC, found);
            let turned = symmetry.board(&puzzle.board);
            let appraisal = Appraisal::new(&mut engine, &turned, pocket2048::Odds::USUAL);
            for tried in puzzle.board.legal_moves() {
                let Judged { verdict, reason } = appraisal.moves[symmetry.direction(tried) as usize].unwrap();
                assert_eq!(puzzle.is_right(tried), !verdict.grade.is_flagged());
                assert!(tried != puzzle.played || reason.is_some());
            }
        }
    }
    assert!(found >= 4, "{found}");
}

#[test]
fn a_game_without_a_mistake_has_no_puzzle() {
    for moves in [0, 12] {
        assert_eq!(puzzles(&mut Engine::new(), random_game(Size::CLASSIC, moves, 1)), []);
    }
}

#[test]
fn a_drill_wants_one_more_of_its_target() {
    let drill = Drill { start: board("7660550000000000"), target: 64 };
    assert_eq!(drill.outcome(&drill.start), Outcome::Playing);
    assert_eq!(drill.outcome(&board("7700550000000001")), Outcome::Playing);
    assert_eq!(drill.outcome(&board("7700600000000001")), Outcome::Made);
    assert_eq!(drill.outcome(&board("7671212112122121")), Outcome::Made);
    assert_eq!(drill.outcome(&board("7171252512122121")), Outcome::Lost);
}

#[test]
fn any_board_suggests_a_drill_that_is_on_offer() {
    let mut engine = Engine::new();
    for (code, target) in [("a987123500110000", 2048), ("b970210000000000", 256), ("0000010000200000", 16)] {
        let (start, analysis) = (board(code), engine.analyse(&board(code), Level::Fast));
        let drill = Drill::suggested(start, &analysis);
        assert_eq!((drill.target, drill.exact_chance(&analysis)), (target, None));
        assert!(Drill::targets(&start).any(|offered| offered == target));
    }
}

#[test]
fn built_in_drills_keep_their_names_and_can_be_played() {
    let ids = ["hold-corner", "full-row", "build-in-order", "forced-move", "recover-corner", "last-merges"];
    assert_eq!(Lesson::ALL.map(Lesson::id)[..], ids, "add a new lesson here, and rename none: saves hold these");
    assert_eq!(Endgame::ALL.map(|endgame| endgame.id), ["snake-64", "snake-128", "block-64", "block-128"]);
    let lessons =
        Lesson::ALL.into_iter().flat_map(|lesson| (0..3).map(move |attempt| lesson.drill(attempt, Home::default())));
    for drill in lessons.chain(Endgame::ALL.map(|endgame| endgame.drill(Home::default()))) {
        assert_eq!(drill.outcome(&drill.start), Outcome::Playing);
    }
    let taught: BTreeSet<_> = HabitKind::ALL.iter().map(|&habit| Lesson::for_habit(habit).id()).collect();
    assert!(taught.contains("hold-corner") && taught.contains("full-row"));
}
