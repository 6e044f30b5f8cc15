//! Formations, the chances that advice rests on, and searches in slices.

mod support;

use pocket2048::{Board, Direction, Engine, Game, Level, Position, Seed, Size, Thinking};
use support::*;

#[test]
fn hints_make_the_next_512_in_a_block_and_know_their_chance() {
    // The exact chance is 83% without a shift.
    let (mut engine, start) = (Engine::new(), board("eda2cb9132100100"));
    let analysis = engine.analyse(&start, Level::Normal);
    let outlook = analysis.outlook.unwrap();
    assert_eq!((outlook.target, outlook.is_exact), (1024, false));
    assert!((0.65..0.92).contains(&outlook.chances[analysis.direction.unwrap() as usize].unwrap()));

    let is_made =
        |game: &Game| game.board().values().concat().into_iter().filter(|&tile| tile >= 512).sum::<u64>() > 32256;
    let mut made = 0;
    for seed in 0..60 {
        let mut game = Game::from_position(Position { board: start, score: 0 }, Seed(seed)).unwrap();
        while let Some(direction) = engine.hint(game.board(), Level::Normal).direction.filter(|_| !is_made(&game)) {
            game.play(direction);
        }
        made += u32::from(is_made(&game));
    }
    assert!(made >= 41, "{made}");
}

#[test]
fn hints_and_grades_hold_a_block_of_smaller_tiles() {
    let mut engine = Engine::new();
    for code in ["cb80a97132100100", "ba70986132100100", "ec90ba8132100100"] {
        let mut game = Game::from_position(Position { board: board(code), score: 0 }, Seed(1)).unwrap();
        let corner = |game: &Game| game.board().values()[..2].iter().map(|row| row[..2].to_vec()).collect::<Vec<_>>();
        let before = corner(&game);
        assert!(engine.judge(game.board(), Direction::Down).unwrap().grade.is_flagged(), "{code}");
        for _ in 0..15 {
            game.play(engine.hint(game.board(), Level::Normal).direction.unwrap());
        }
        assert_eq!(corner(&game), before, "{code}");
    }
}

#[test]
fn a_block_that_had_to_shift_comes_back() {
    assert_eq!(Engine::new().hint(&board("0001eda3cb941212"), Level::Normal).direction, Some(Direction::Up));
}

#[test]
fn the_table_overrules_a_network_that_is_lost() {
    let analysis = Engine::new().analyse(&board("dcba987624245114"), Level::Normal);
    assert_eq!(analysis.direction, Some(Direction::Up));
    assert!(analysis.outlook.unwrap().is_exact);
}

#[test]
fn the_best_move_has_the_best_of_the_chances_that_are_shown() {
    let (mut engine, mut rng, mut kinds) = (Engine::new(), fastrand::Rng::with_seed(1), [0; 2]);
    for large in ["dcba9876........", "db9.ca8.76......", "eda.cb9.........", "eda8cb96........", "e.d.c.ba........"] {
        for _ in 0..25 {
            let code: String = large.chars().map(|tile| if tile == '.' { rng.digit(6) } else { tile }).collect();
            let analysis = engine.analyse(&board(&code), Level::Fast);
            let (Some(outlook), Some(best)) = (analysis.outlook, analysis.direction) else { continue };
            let highest = outlook.chances.into_iter().flatten().fold(0.0, f64::max);
            assert!(outlook.chances[best as usize] == Some(highest) && highest <= 1.0, "{code}: {analysis:?}");
            kinds[usize::from(outlook.is_exact)] += 1;
        }
    }
    assert!(kinds.iter().all(|&count| count > 20), "{kinds:?}");
}

#[test]
fn a_block_gets_the_same_values_in_another_corner() {
    let mut engine = Engine::new();
    for code in ["eda2cb9132100100", "eda3cb2100100000", "0010eda2cb932341"] {
        let [up, down, left, right] = engine.hint(&board(code), Level::Normal).values;
        let turned: String = code.chars().rev().collect();
        assert_eq!(engine.hint(&board(&turned), Level::Normal).values, [down, up, right, left], "{code}");
    }
}

#[test]
fn a_search_in_slices_can_be_dropped_and_ends_as_a_whole_one_does() {
    let (mut engine, mut most_slices) = (Engine::new(), 0);
    let crowded: Vec<Board> =
        (0..4).map(|seed| random_game(Size::CLASSIC, 70, seed)).map(|game| *game.board()).collect();
    for board in crowded {
        let (mut thinking, mut slices) = (Thinking::new(board, Level::Deep), 1);
        let analysis = loop {
            match thinking.step(&mut engine) {
                Some(analysis) => break analysis,
                None => slices += 1,
            }
            Thinking::new(support::board("eda2cb9132100100"), Level::Normal).step(&mut engine);
        };
        assert_eq!(analysis, Engine::new().analyse(&board, Level::Deep));
        most_slices = most_slices.max(slices);
    }
    assert!(most_slices > 1);
}
