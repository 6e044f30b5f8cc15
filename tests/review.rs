#[path = "support/facts.rs"]
mod facts;
mod support;

use Direction::{Down, Left, Right, Up};
use pocket2048::internal::{Advice, Appraisal, Reviewer};
use pocket2048::{
    Cell, Direction, Ending, Engine, Game, Grade, Level, Odds, Reason, Review, Rules, Seed, Size, Spawn, Turn,
};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use support::*;

/// The engine's game, with a random move this often.
fn slipping_game(size: Size, level: Level, slips: f32, moves: usize, seed: u64) -> Game {
    let (mut engine, mut game, mut rng) = (Engine::new(), Game::new(size, Seed(seed)), fastrand::Rng::with_seed(seed));
    while let Some(best) = engine.hint(game.board(), level).direction.filter(|_| game.moves() < moves) {
        game.play(if rng.f32() < slips { Direction::ALL[rng.usize(..4)] } else { best });
    }
    game
}

fn json_of(review: &Review) -> Value {
    serde_json::from_str(&review.to_json()).unwrap()
}

#[test]
fn forced_symmetric_and_opening_moves_are_never_mistakes() {
    let mut engine = Engine::new();
    assert_eq!(engine.judge(&board("1234234134120000"), Direction::Down).unwrap().grade, Grade::Forced);
    assert_eq!(engine.judge(&board("1234234134120000"), Direction::Up), None);
    for direction in Direction::ALL {
        assert_eq!(engine.judge(&board("0000077007700000"), direction).unwrap().grade, Grade::Best);
    }
    for seed in 0..10 {
        let review = engine.review(&random_game(Size::CLASSIC, 15, seed));
        assert!(review.moments.is_empty() && review.ending == Ending::StillOpen);
    }
}

#[test]
fn a_roomy_board_has_a_best_move_and_no_blunder() {
    let mut engine = Engine::new();
    let game = slipping_game(Size::new(8, 8).unwrap(), Level::Fast, 0.0, 300, 1);
    let verdicts: Vec<_> = Direction::ALL.into_iter().filter_map(|played| engine.judge(game.board(), played)).collect();
    assert!(verdicts.iter().any(|verdict| verdict.grade == Grade::Best && verdict.loss == 0));
    assert!(verdicts.iter().any(|verdict| verdict.grade == Grade::Good && verdict.loss > 0));
    assert!(verdicts.iter().all(|verdict| !verdict.grade.is_flagged()));
}

#[test]
fn a_grade_does_not_depend_on_the_tile_that_followed() {
    let mut engine = Engine::new();
    let game = random_game(Size::CLASSIC, 1000, 4);
    let review = engine.review(&game);
    for (seed, ((position, turn), verdict)) in (0..).zip(game.history().zip(&review.moves)).skip(game.moves() - 20) {
        let mut other_luck = Game::from_position(position, Seed(seed)).unwrap();
        other_luck.play(turn.direction);
        assert_eq!(engine.review(&other_luck).moves, [*verdict]);
    }
}

#[test]
fn the_best_move_is_the_hint() {
    let mut engine = Engine::new();
    let games = ["4x4", "3x3", "5x5"].map(|size| random_game(size.parse().unwrap(), 60, 3));
    let boards = games.iter().flat_map(|game| game.history().step_by(3).map(|(position, _)| position.board));
    for board in boards.chain([board("0113267849eb5adc")]) {
        let hint = engine.hint(&board, Level::Normal);
        for verdict in Direction::ALL.into_iter().filter_map(|played| engine.judge(&board, played)) {
            let is_as_good =
                verdict.best == verdict.played && hint.value(verdict.played) == hint.value(hint.direction.unwrap());
            assert!(Some(verdict.best) == hint.direction || is_as_good, "\n{board}");
            assert_eq!(verdict.bars()[hint.direction.unwrap() as usize], Some(1.0));
        }
    }
}

#[test]
fn an_avoidable_death_is_not_bad_luck() {
    let mut game = set_up("1241532015429763");
    game.push(Turn { direction: Down, spawn: Spawn { cell: Cell { row: 0, col: 3 }, is_four: true }, millis: None })
        .unwrap();
    assert!(game.board().is_over());
    let json = json_of(&Engine::new().review(&game));
    assert_eq!(json["ending"], json!({"cause": "mistake", "index": 0}));
    assert_eq!((&json["moments"], &json["turning_point"]), (&json!([0]), &json!(0)));
    assert_eq!(json["reasons"][0]["kind"], "danger");
    assert_eq!((&json["accuracy"], &json["habit"]), (&Value::Null, &Value::Null));
}

#[test]
fn a_death_that_no_move_could_avoid_is_bad_luck() {
    let mut game = set_up("45456767454589a0");
    let best = Engine::new().hint(game.board(), Level::Normal).direction.unwrap();
    game.play(best);
    assert!(game.board().is_over());
    assert_eq!(json_of(&Engine::new().review(&game))["ending"], json!({"cause": "luck", "index": null}));
}

#[test]
fn the_most_telling_danger_is_given() {
    let board = board("4211214373529864");
    let reason = Engine::new().judge(&board, Left).unwrap().reason(&board);
    assert!(matches!(reason, Some(Reason::Danger { tiles: 3.., played: 82.., better: 0..=5 })), "{reason:?}");
}

#[test]
fn tiles_that_are_in_order_are_marked_without_their_equals_elsewhere() {
    let marked = |code| Reason::OutOfOrder { larger: 64, smaller: 32 }.cells(&board(code));
    assert_eq!(marked("6500000000000005"), [Cell { row: 0, col: 0 }, Cell { row: 0, col: 1 }]);
    assert_eq!(marked("6050000000000005").len(), 3);
}

#[test]
fn each_reason_on_a_board_that_shows_it() {
    assert_eq!(Reason::find(&board("a980000000000010"), Right, Up), Some(Reason::LeftCorner(1024)));
    assert_eq!(Reason::find(&board("0000000000000550"), Up, Left), Some(Reason::MissedMerge(64)));
    assert_eq!(Reason::find(&board("9180000006000000"), Up, Left), Some(Reason::Trapped(2)));
    assert_eq!(Reason::find(&board("9870000000000002"), Left, Up), Some(Reason::OpenRow { tile: 512, column: false }));
    assert_eq!(Reason::find(&board("0900000000000001"), Up, Left), Some(Reason::MissedCorner(512)));
    assert_eq!(Reason::find(&board("0000010000200000"), Up, Left), None);
}

#[test]
fn every_reason_is_true() {
    let mut kinds = BTreeMap::new();
    for (seed, size) in (0..).zip(["4x4", "4x4", "4x4", "3x3", "3x4", "2x4"]) {
        let game = slipping_game(size.parse().unwrap(), Level::Fast, 0.25, 600, seed);
        for (position, _) in game.history().step_by(1 + game.moves() / 80) {
            for (played, better) in Direction::ALL.into_iter().flat_map(|one| Direction::ALL.map(|other| (one, other)))
            {
                let Some(reason) = Reason::find(&position.board, played, better) else { continue };
                let checked = kinds.entry(reason.kind()).or_insert(0);
                // The plain check of a long look ahead is slow, so only a few get it.
                let is_slow = matches!(reason, Reason::Danger { tiles: 3.., .. } | Reason::Cramped { .. });
                if is_slow && *checked >= 2 {
                    continue;
                }
                *checked += u32::from(is_slow);
                assert!(
                    facts::is_true(reason, &position.board, played, better),
                    "{reason:?} {played:?} {better:?}\n{}",
                    position.board
                );
            }
        }
    }
    assert_eq!(kinds.len(), 11, "every kind that a board alone shows: {kinds:?}");
}

#[test]
fn the_engines_own_play_is_flawless() {
    let review = Engine::new().review(&slipping_game(Size::CLASSIC, Level::Normal, 0.0, 400, 1));
    assert_eq!((review.accuracy, review.habit), (Some(100), None));
    assert_eq!((review.ending, review.turning_point, review.moments), (Ending::StillOpen, None, Vec::new()));
}

#[test]
fn prospects_do_not_jump_when_a_stretch_begins_or_ends() {
    let mut engine = Engine::new();
    // A merge makes the fifth large tile in the first, and the goal in the second.
    for start in ["dcba008800000011", "dcba088900000011"] {
        let mut game = set_up(start);
        while game.moves() < 12 {
            game.play(engine.hint(game.board(), Level::Normal).direction.unwrap());
        }
        let prospects = engine.review(&game).prospects;
        assert!(prospects.iter().all(|&prospects| prospects > 750), "{start}: {prospects:?}");
    }
}

#[test]
fn a_review_in_slices_is_the_same_review() {
    let mut engine = Engine::new();
    for game in
        [random_game(Size::CLASSIC, 1000, 5), random_game(Size::new(3, 3).unwrap(), 30, 5), set_up("1212212112122121")]
    {
        let mut reviewer = Reviewer::new(game.clone());
        while reviewer.step(&mut engine, 7) {}
        assert_eq!(reviewer.progress(), (game.moves(), game.moves()));
        assert_eq!(reviewer.finish(), Engine::new().review(&game));
    }
}

#[test]
fn a_try_is_judged_on_its_own_merits() {
    let (mut engine, board) = (Engine::new(), board("4211214373529864"));
    let appraisal = Appraisal::new(&mut engine, &board, Odds::USUAL);
    for (direction, judged) in Direction::ALL.into_iter().zip(appraisal.moves) {
        assert_eq!(judged.map(|judged| judged.verdict), engine.judge(&board, direction));
    }
}

#[test]
fn a_hint_speaks_of_its_own_move() {
    let advice = |code| Appraisal::new(&mut Engine::new(), &board(code), Odds::USUAL).advice();
    assert_eq!(advice("1212212112122121"), None);
    assert_eq!(advice("1234234134120000"), Some(Advice::OnlyMove));
    assert_eq!(advice("0000077007700000"), Some(Advice::AboutEqual));
    assert_eq!(advice("0000010000200000"), Some(Advice::AboutEqual));
    assert!(matches!(advice("4211214373529864"), Some(Advice::Avoids(Reason::Danger { .. }))));
}

#[test]
fn a_reason_fits_the_size_of_the_mistake() {
    let mut engine = Engine::new();
    for code in ["c2145471242111ed", "121302130458eca9"] {
        let reason = engine.judge(&board(code), Left).unwrap().reason(&board(code));
        assert!(!matches!(reason, Some(Reason::MissedMerge(_) | Reason::MissedPair(_))), "{code}: {reason:?}");
    }
}

#[test]
fn exact_chances_are_left_out_at_other_odds() {
    let rules = Rules { fours: "50%".parse().unwrap(), ..Rules::STANDARD };
    let odds = Odds::of(&Game::with_rules(Size::CLASSIC, Seed(1), rules));
    let (mut engine, endgame) = (Engine::new(), board("db91ca8276543102"));
    assert!(Appraisal::new(&mut engine, &endgame, Odds::USUAL).analysis.exact.is_some());
    let appraisal = Appraisal::new(&mut engine, &endgame, odds);
    assert_eq!((appraisal.analysis.exact, appraisal.analysis.outlook), (None, None));
    let reasons = appraisal.moves.into_iter().flatten().filter_map(|judged| judged.reason);
    assert!(reasons.map(|reason| reason.kind()).all(|kind| kind != "endgame" && kind != "shifted-large-tile"));
}

#[test]
#[ignore = "needs ../shared"]
fn reference_grades_flag_what_costs_a_fallible_player() {
    let (mut engine, mut costly, mut harmless) = (Engine::new(), Vec::new(), Vec::new());
    for line in std::fs::read_to_string(shared("fallible.jsonl")).unwrap().lines() {
        let entry: Value = serde_json::from_str(line).unwrap();
        let board = board(entry["board"].as_str().unwrap());
        let chance = |direction: Direction| entry["chances"][direction as usize].as_f64().unwrap();
        let highest = board.legal_moves().map(chance).fold(0.0, f64::max);
        for direction in board.legal_moves() {
            let is_flagged = engine.judge(&board, direction).unwrap().grade.is_flagged();
            match highest - chance(direction) {
                0.0799.. => costly.push(is_flagged),
                ..0.0201 => harmless.push(is_flagged),
                _ => {}
            }
        }
    }
    let share = |moves: &[bool]| moves.iter().filter(|&&is_flagged| is_flagged).count() as f64 / moves.len() as f64;
    assert!(share(&costly) >= 0.88 && share(&harmless) <= 0.12, "{} {}", share(&costly), share(&harmless));
}
