//! What a review says of a whole game: its cause, its key moments and their evidence.

mod support;

use pocket2048::{
    Board, Cause, Cell, Direction, Ending, Engine, Game, HabitKind, Odds, Playout, Reason, Review, Rules, Seed, Size,
    Spawn, Turn,
};
use support::*;

/// The game on from a moment, by the turns that its evidence shows.
fn watch(game: &Game, index: usize, playout: Playout) -> Game {
    let mut shown = Game::from_position(game.position_at(index).unwrap(), Seed(0)).unwrap();
    playout.turns().for_each(|turn| shown.push(turn).unwrap());
    shown
}

fn is_cornered(board: &Board) -> bool {
    let rows = board.values();
    [&rows[0], &rows[rows.len() - 1]].iter().any(|row| [row[0], row[row.len() - 1]].contains(&board.top_tile()))
}

/// What has to hold in any review, so that its parts never contradict each other.
fn assert_consistent(game: &Game, review: &Review) {
    assert_eq!(review.cause.is_some(), game.board().is_over());
    assert_eq!(review.ending == Ending::BadLuck, review.cause == Some(Cause::Luck));
    if review.cause == Some(Cause::Luck) {
        assert!(review.accuracy.is_none_or(|accuracy| accuracy >= 85) && review.losing_move.is_none());
    }
    assert!(review.moments.len() <= 5 && review.moments.is_sorted_by(|a, b| a.index < b.index));
    assert!(review.turning_point <= review.losing_move);
    assert!(review.turning_point.into_iter().chain(review.losing_move).all(|index| review.moment(index).is_some()));
    for moment in &review.moments {
        let (verdict, evidence) = (review.moves[moment.index], moment.evidence);
        assert!(verdict.grade.is_flagged() && moment.reason.is_some());
        assert!(evidence.played.survived + evidence.games / 20 <= evidence.better.survived);
        assert!(evidence.better.survived <= evidence.games);
        assert_eq!(watch(game, moment.index, evidence.played).turns()[0].direction, verdict.played);
        let better = watch(game, moment.index, evidence.better);
        assert!(better.turns()[0].direction == verdict.best && !better.board().is_over());
    }
    if let Some(habit) = review.habit {
        let picture = review.picture(game);
        assert!(review.moves[habit.example].grade.is_flagged() && picture.index == Some(habit.example));
        assert!(2 <= habit.slips && habit.slips <= habit.chances);
        if matches!(habit.kind, HabitKind::NoCorner | HabitKind::LeavesCorner) {
            assert!(!is_cornered(&picture.board) && !picture.cells.is_empty(), "\n{}", picture.board);
        }
    }
    assert_eq!(review.prospects.len(), game.moves() + 1);
    assert!(review.prospects.iter().all(|&prospects| prospects <= 1000));
}

#[test]
fn random_play_is_told_its_habit_and_never_bad_luck() {
    let (mut engine, mut habits, mut moments) = (Engine::new(), 0, 0);
    for seed in 0..4 {
        let game = random_game(Size::CLASSIC, 1000, seed);
        let review = engine.review(&game);
        assert_consistent(&game, &review);
        assert!(review.accuracy.unwrap() < 30 && review.cause != Some(Cause::Luck));
        habits += usize::from(matches!(review.cause, Some(Cause::Habit(_))));
        moments += review.moments.len();
    }
    assert!(habits >= 3 && moments >= 8, "{habits} habits, {moments} moments");
}

#[test]
fn reviews_hold_together_on_other_sizes() {
    let (mut engine, mut moments) = (Engine::new(), 0);
    for size in ["2x2", "3x2", "4x2", "3x3", "4x3", "2x5"] {
        let game = random_game(size.parse().unwrap(), 1000, 1);
        let review = engine.review(&game);
        assert_consistent(&game, &review);
        moments += review.moments.len();
    }
    assert!(moments >= 6, "{moments}");
}

#[test]
fn a_cost_that_games_do_not_bear_out_is_no_key_moment() {
    // The network takes Left for a large loss, on a board unlike those of its own games.
    let mut game = set_up("121302130458eca9");
    game.play(Direction::Left);
    let review = Engine::new().review(&game);
    assert!(review.moves[0].grade.is_flagged() && review.moments.is_empty());
}

#[test]
fn the_move_that_lost_the_game_is_a_key_moment_even_at_a_small_cost() {
    let mut game = set_up("51736a2145321222");
    let spawn = Spawn { cell: Cell { row: 3, col: 0 }, is_four: true };
    game.push(Turn { direction: Direction::Right, spawn, millis: None }).unwrap();
    let review = Engine::new().review(&game);
    assert_consistent(&game, &review);
    assert_eq!((review.cause, review.losing_move), (Some(Cause::Move(0)), Some(0)));
}

#[test]
fn percentages_use_the_odds_that_the_tiles_came_with() {
    // After Down only a 4 ends the game.
    let danger_at = |fours: &str| {
        let rules = Rules { fours: fours.parse().unwrap(), ..Rules::STANDARD };
        let mut game = Game::from_position_with_rules(set_up("1241532015429763").start(), Seed(1), rules).unwrap();
        let spawn = Spawn { cell: Cell { row: 0, col: 3 }, is_four: true };
        game.push(Turn { direction: Direction::Down, spawn, millis: None }).unwrap();
        Engine::new().review(&game).moments[0].reason
    };
    assert!(matches!(danger_at("50%"), Some(Reason::Danger { played: 50.., .. })), "{:?}", danger_at("50%"));
    assert_ne!(danger_at("50%"), danger_at("10%"));
}

#[test]
fn other_odds_are_seen_in_a_games_tiles() {
    let mut dealt =
        Game::with_rules(Size::CLASSIC, Seed(3), Rules { fours: "50%".parse().unwrap(), ..Rules::STANDARD });
    play_randomly(&mut dealt, 1000, 3);
    let mut copied = Game::from_position(dealt.start(), Seed(4)).unwrap();
    dealt.turns().iter().for_each(|&turn| copied.push(turn).unwrap());
    assert!((35..=65).contains(&Odds::of(&copied).fours()));
    assert!((0..200).all(|seed| Odds::of(&random_game(Size::CLASSIC, 1000, seed)).is_usual()));
}

#[test]
#[ignore = "needs ../shared"]
fn reference_games_are_told_their_habits() {
    let games: serde_json::Value = serde_json::from_slice(&std::fs::read(shared("games.json")).unwrap()).unwrap();
    let (mut engine, mut unsound, mut habits) = (Engine::new(), 0, 0);
    for entry in games.as_array().unwrap() {
        let game = Game::import(entry["code"].as_str().unwrap()).unwrap();
        let review = engine.review(&game);
        assert_consistent(&game, &review);
        assert!(review.habit.is_none() || review.accuracy < Some(85));
        unsound += usize::from(review.accuracy < Some(85));
        habits += usize::from(review.habit.is_some());
        let cornered = game.history().filter(|(position, _)| is_cornered(&position.board)).count();
        if 3 * cornered < game.moves() {
            assert_eq!(review.habit.map(|habit| habit.kind), Some(HabitKind::NoCorner));
        }
    }
    assert!(5 * habits >= 4 * unsound, "{habits} of {unsound}");
}
