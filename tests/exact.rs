//! The engine against exact answers: a plain search of its own, and the reference data.

mod support;

use pocket2048::{Board, Direction, Engine, Game, Grade, Level, Position, Seed, Size, Spawn, Units};
use serde_json::{Value, json};
use std::collections::HashMap;
use support::*;

/// Expectimax to the end by the public rules, with no packing and no symmetry.
struct Plain {
    /// Without one it counts points.
    target: Option<u64>,
    known: HashMap<Board, f64>,
}

impl Plain {
    fn value(&mut self, board: &Board, direction: Direction) -> Option<f64> {
        let slide = board.slide(direction)?;
        let Some(target) = self.target else { return Some(slide.gained as f64 + self.mean(slide.board)) };
        let mut large = board.size().cells().filter(|&cell| board.value(cell) >= target);
        if large.any(|cell| slide.board.value(cell) != board.value(cell)) {
            return None;
        }
        let count = board.size().cells().filter(|&cell| slide.board.value(cell) >= target).count();
        Some(if count > 8 { 1.0 } else { self.mean(slide.board) })
    }

    fn mean(&mut self, after: Board) -> f64 {
        if let Some(&known) = self.known.get(&after) {
            return known;
        }
        let mut sum = 0.0;
        for cell in after.empty_cells() {
            for (is_four, share) in [(false, 0.9), (true, 0.1)] {
                let board = after.with_spawn(Spawn { cell, is_four }).unwrap();
                sum += share * Direction::ALL.iter().filter_map(|&next| self.value(&board, next)).fold(0.0, f64::max);
            }
        }
        let mean = sum / after.empty_cells().count() as f64;
        self.known.insert(after, mean);
        mean
    }
}

fn transposed(board: &Board) -> Board {
    let rows = board.values();
    let columns: Vec<Vec<u64>> = (0..rows[0].len()).map(|col| rows.iter().map(|row| row[col]).collect()).collect();
    Board::from_values(&columns).unwrap()
}

fn assert_close(found: [Option<f64>; 4], expected: [Option<f64>; 4], tolerance: f64, board: &Board) {
    let is_close = |(found, expected): (Option<f64>, Option<f64>)| match (found, expected) {
        (Some(found), Some(expected)) => (found - expected).abs() <= tolerance,
        _ => found == expected,
    };
    assert!(found.into_iter().zip(expected).all(is_close), "{found:?} is not {expected:?} on\n{board}");
}

#[test]
fn tiny_boards_are_played_perfectly_either_way_round() {
    let mut engine = Engine::new();
    for size in ["2x2", "2x3", "3x2"] {
        let mut plain = Plain { target: None, known: HashMap::new() };
        let games: Vec<Game> = (0..10).map(|seed| random_game(size.parse().unwrap(), 100, seed)).collect();
        for (Position { board, .. }, _) in games.iter().flat_map(Game::history) {
            let exact = Direction::ALL.map(|direction| plain.value(&board, direction));
            let hint = engine.hint(&board, Level::Fast);
            assert_close(hint.values.map(|value| value.map(f64::from)), exact, 1.0, &board);
            let best = exact.into_iter().flatten().fold(0.0, f64::max);
            assert!(best - exact[hint.direction.unwrap() as usize].unwrap() < 0.01, "\n{board}");
        }
    }
}

#[test]
fn endgames_agree_with_a_plain_search_in_any_corner() {
    let mut engine = Engine::new();
    // Late in their endgames, so that the plain search is short. The last has its large tiles scattered.
    for (code, target) in
        [("db91ca8276543102", 64), ("2140654278acb9de", 128), ("fdb9eca876541122", 256), ("d1b9c2a870631154", 64)]
    {
        let mut plain = Plain { target: Some(target), known: HashMap::new() };
        for board in [board(code), transposed(&board(code))] {
            let exact = engine.analyse(&board, Level::Fast).exact.expect(code);
            assert_eq!(exact.target, target);
            assert_close(exact.chances, Direction::ALL.map(|direction| plain.value(&board, direction)), 1e-6, &board);
        }
    }
}

#[test]
fn only_boards_that_meet_the_definition_are_endgames() {
    let mut engine = Engine::new();
    for (code, why) in [
        ("db90ca8076611111", "the eighth tile is no larger than the ninth"),
        ("dd90ca8076211111", "two large tiles are equal"),
        ("ca80b97065211111", "the eighth is under 64"),
        ("gec0fdb0a9211111", "the target is above 256"),
        ("0000dcba98760000", "every move shifts a large tile"),
    ] {
        assert_eq!(engine.analyse(&board(code), Level::Fast).exact, None, "{why}");
    }
}

/// In how many games the hints make one more of this tile.
fn games_that_make(engine: &mut Engine, start: Board, tile: u64, games: u64) -> usize {
    let sum_from = |board: &Board| board.values().concat().into_iter().filter(|&value| value >= tile).sum::<u64>();
    let is_made = |game: &Game| sum_from(game.board()) > sum_from(&start);
    let makes_it = |&seed: &u64| {
        let mut game = Game::from_position(Position { board: start, score: 0 }, Seed(seed)).unwrap();
        while let Some(direction) = engine.hint(game.board(), Level::Normal).direction.filter(|_| !is_made(&game)) {
            game.play(direction);
        }
        is_made(&game)
    };
    (0..games).filter(makes_it).count()
}

#[test]
fn hints_and_grades_follow_the_table_in_a_block() {
    let mut engine = Engine::new();
    for code in ["db90ca8076211111", "eda0cb9087211111", "dcba987624245114", "eca0db9586303034"] {
        let analysis = engine.analyse(&board(code), Level::Normal);
        let chances = analysis.exact.unwrap().chances.map(|chance| chance.unwrap_or(0.0));
        // Up has the best chance on each.
        assert!(chances[Direction::Up as usize] - chances[analysis.direction.unwrap() as usize] < 0.01, "{code}");
        assert!(!engine.judge(&board(code), Direction::Up).unwrap().grade.is_flagged(), "{code}");
    }
    let start = board("db90ca8076211111");
    assert_eq!(engine.hint(&start, Level::Normal).direction, Some(Direction::Up));
    assert_eq!(engine.judge(&start, Direction::Up).unwrap().grade, Grade::Best);
    assert!(games_that_make(&mut engine, start, 64, 100) >= 96);
    assert!(games_that_make(&mut engine, board("eda0cb9087211111"), 128, 100) >= 72);
}

#[test]
fn the_table_does_not_lure_a_block_into_a_target_that_cannot_merge() {
    // It makes 85 in 100, and 58 if the table leads wherever it promises more.
    assert!(games_that_make(&mut Engine::new(), board("eda98cb700000011"), 32768, 40) >= 29);
}

#[test]
fn the_engine_wins_most_stretches() {
    let mut engine = Engine::new();
    assert!(games_that_make(&mut engine, board("dcba007900000011"), 16384, 10) >= 8);
    assert!(games_that_make(&mut engine, board("edcb089a00000011"), 32768, 20) >= 11);
}

#[test]
fn the_large_tiles_stay_in_order_on_the_way_to_the_last_stretch() {
    let mut engine = Engine::new();
    assert!(games_that_make(&mut engine, board("edca078900000011"), 32768, 16) >= 7);
}

#[test]
fn an_endgames_answer_does_not_depend_on_what_was_solved_before() {
    let (mut used, late) = (Engine::new(), board("db91ca8276543102"));
    for code in ["db90ca8076211111", "eda1cb9287654102", "abcd987612440221"] {
        used.hint(&board(code), Level::Fast);
        assert_eq!(used.analyse(&late, Level::Normal), Engine::new().analyse(&late, Level::Normal));
    }
}

#[test]
#[cfg(feature = "internal")]
fn an_endgame_can_be_solved_in_slices_with_other_work_between() {
    let (mut engine, start) = (Engine::new(), board("db90ca8076211111"));
    let mut slices = 0;
    while !engine.prepare(&start) {
        assert!(engine.prepare(&board("0000011000000000")));
        engine.hint(&board("eda1cb9287654102"), Level::Fast);
        slices += 1;
    }
    assert!(slices > 1 && engine.prepare(&start));
    assert_eq!(engine.analyse(&start, Level::Normal), Engine::new().analyse(&start, Level::Normal));
}

#[test]
fn an_analysis_reads_back_from_its_json() {
    let mut engine = Engine::new();
    for code in ["db91ca8276543102", "0113267849eb5adc", "eda2cb9132100100", "1212212112122121"] {
        let analysis = engine.analyse(&board(code), Level::Normal);
        let named = |[up, down, left, right]: [Value; 4]| json!({"up": up, "down": down, "left": left, "right": right});
        let exact = analysis
            .exact
            .map(|exact| json!({"target": exact.target, "chances": named(exact.chances.map(Value::from))}));
        let outlook = analysis.outlook.map(|outlook| {
            json!({"target": outlook.target, "exact": outlook.is_exact, "chances": named(outlook.chances.map(Value::from))})
        });
        let expected = json!({
            "direction": analysis.direction.map(Direction::name),
            "values": named(analysis.values.map(Value::from)),
            "exact": exact,
            "outlook": outlook,
        });
        assert_eq!(serde_json::from_str::<Value>(&analysis.to_json()).unwrap(), expected);
    }
}

#[test]
fn values_are_called_points_only_where_they_are() {
    for code in ["dcb9000000000011", "0000000000000011", "213014121"] {
        assert_eq!(Engine::units(&board(code)), Units::Points, "{code}");
    }
    for code in ["edb9000000000011", "gfd9000000000011", "db90ca8076211111", "dcba000900000011", "d13014121"] {
        assert_eq!(Engine::units(&board(code)), Units::Ranking, "{code}");
    }
    assert_eq!(Engine::units(Game::new(Size::new(2, 5).unwrap(), Seed(1)).board()), Units::Ranking);
}

#[test]
fn a_tall_board_gets_the_advice_of_a_wide_one() {
    let mut engine = Engine::new();
    for size in ["2x4", "3x4"] {
        for (position, _) in random_game(size.parse().unwrap(), 30, 1).history() {
            let [up, down, left, right] = engine.hint(&position.board, Level::Normal).values;
            assert_eq!(engine.hint(&transposed(&position.board), Level::Normal).values, [left, right, up, down]);
        }
    }
}

#[test]
fn small_boards_are_played_well() {
    for (size, optimum, share) in [("2x4", 2642.0, 0.7), ("3x3", 5468.0, 0.72), ("3x4", 50724.0, 0.45)] {
        let (mut engine, mut total) = (Engine::new(), 0);
        for seed in 0..40 {
            let mut game = Game::new(size.parse().unwrap(), Seed(seed));
            while let Some(direction) = engine.hint(game.board(), Level::Fast).direction {
                game.play(direction);
            }
            total += game.score();
        }
        assert!(total as f64 / 40.0 > share * optimum, "{size}: {}", total / 40);
    }
}

fn reference(name: &str, size: &str, member: &str) -> Vec<(Board, [Option<f64>; 4])> {
    let case = |line: &str| {
        let case: Value = serde_json::from_str(line).unwrap();
        let board = Board::from_code(size.parse().unwrap(), case["board"].as_str().unwrap()).unwrap();
        (board, serde_json::from_value(case[member].clone()).unwrap())
    };
    std::fs::read_to_string(shared(&format!("exact/{name}.jsonl"))).unwrap().lines().map(case).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn reference_endgames_have_the_same_chances() {
    let mut engine = Engine::new();
    for (board, chances) in reference("endgames", "4x4", "chances") {
        assert_close(engine.analyse(&board, Level::Fast).exact.unwrap().chances, chances, 0.000_051, &board);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn reference_small_boards_get_hints_that_lose_little() {
    let mut engine = Engine::new();
    for size in ["2x4", "3x3"] {
        let (mut lost, mut at_stake) = (0.0, 0.0);
        for (board, values) in reference(size, size, "values") {
            let best = values.into_iter().flatten().fold(0.0, f64::max);
            lost += best - values[engine.hint(&board, Level::Normal).direction.unwrap() as usize].unwrap();
            at_stake += best;
        }
        assert!(lost < 0.002 * at_stake, "{size}: {lost} of {at_stake}");
    }
}
