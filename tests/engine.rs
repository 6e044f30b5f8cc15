mod support;

use pocket2048::{Board, Direction, Ending, Engine, Game, Grade, Level, Reason, Review, Seed, Size};
use proptest::prelude::*;
use support::*;

fn engine_game(size: Size, level: Level, moves: usize, seed: u64) -> Game {
    let (mut engine, mut game) = (Engine::new(), Game::new(size, Seed(seed)));
    while let Some(direction) = engine.hint(game.board(), level).direction.filter(|_| game.moves() < moves) {
        assert!(game.play(direction));
    }
    game
}

fn assert_legal_advice(engine: &mut Engine, board: &Board, level: Level) {
    let hint = engine.hint(board, level);
    assert_eq!(
        hint.values.map(|value| value.is_some()),
        Direction::ALL.map(|direction| board.slide(direction).is_some()),
        "\n{board}"
    );
    assert_eq!(hint.direction.and_then(|best| hint.values[best as usize]), hint.values.into_iter().max().flatten());
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn advice_is_legal_on_any_size(board in any_board()) {
        assert_legal_advice(&mut Engine::new(), &board, Level::Normal);
    }

    #[test]
    fn advice_is_legal_with_huge_tiles(cells in prop::collection::vec(0..22u8, 16)) {
        assert_legal_advice(&mut Engine::new(), &Board::from_exponents(Size::CLASSIC, &cells).unwrap(), Level::Fast);
    }
}

#[test]
fn huge_tiles_get_sensible_advice() {
    let mut engine = Engine::new();
    // The only way out is to merge the two largest, and they are not taken for the 65536 beside them.
    for code in ["ffg1123434121234", "hhg1123434121234"] {
        assert!(matches!(engine.hint(&board(code), Level::Normal).direction, Some(Direction::Left | Direction::Right)));
    }
    assert_eq!(engine.hint(&board("123456789abcdefg"), Level::Normal).direction, None);
    let mut game = set_up("gf00000000000011");
    while game.board().values().concat().iter().all(|&tile| tile != 2048) {
        game.play(engine.hint(game.board(), Level::Fast).direction.expect("it builds a 2048 beside two huge tiles"));
    }
}

#[test]
fn answers_do_not_depend_on_what_the_engine_saw_before() {
    let mut used = Engine::new();
    for size in [Size::CLASSIC, Size::new(3, 4).unwrap(), Size::new(4, 3).unwrap()] {
        for (position, _) in random_game(size, 40, 1).history() {
            assert_eq!(used.hint(&position.board, Level::Normal), Engine::new().hint(&position.board, Level::Normal));
        }
    }
}

#[test]
fn the_engine_plays_well() {
    for seed in 0..3 {
        assert!(engine_game(Size::CLASSIC, Level::Fast, 2200, seed).board().top_tile() >= 4096);
    }
    assert!(engine_game(Size::new(5, 5).unwrap(), Level::Fast, 1200, 0).board().is_won());
}

#[test]
fn small_boards_have_goals_that_can_be_reached() {
    for size in all_sizes().filter(|size| size.area() < 12) {
        assert!(
            (0..6).any(|seed| engine_game(size, Level::Normal, size.goal() as usize, seed).board().is_won()),
            "{size}"
        );
    }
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

/// Counts the tiles that end the game, one by one.
fn chance_that_next_tile_ends(board: &Board, direction: Direction) -> u8 {
    let after = board.slide(direction).unwrap().board;
    let ends = |cell, is_four| u32::from(after.with_spawn(pocket2048::Spawn { cell, is_four }).unwrap().is_over());
    (after.empty_cells().map(|cell| 90 * ends(cell, false) + 10 * ends(cell, true)).sum::<u32>()
        / after.empty_cells().count() as u32) as u8
}

#[test]
fn moments_are_flagged_well_apart_and_their_reasons_are_true() {
    let (mut engine, mut dangers) = (Engine::new(), 0);
    for (seed, size) in (0..12).zip(["4x4", "4x4", "3x3", "3x4"].into_iter().cycle()) {
        let game = random_game(size.parse().unwrap(), 1000, seed);
        let review = engine.review(&game);
        assert_eq!(
            review.moves.iter().map(|verdict| verdict.played).collect::<Vec<_>>(),
            game.turns().iter().map(|turn| turn.direction).collect::<Vec<_>>()
        );
        assert!(review.moments.len() <= 5 && review.moments.windows(2).all(|pair| pair[0].index + 15 <= pair[1].index));
        assert!(review.moments.iter().all(|moment| review.moves[moment.index].grade.is_flagged()));
        let last_flagged = review.moves.iter().rposition(|verdict| verdict.grade.is_flagged());
        assert_eq!(
            review.ending,
            last_flagged
                .filter(|index| index + Review::ENDGAME_MOVES >= game.moves())
                .map_or(Ending::BadLuck, Ending::Mistake)
        );
        for ((position, _), verdict) in game.history().zip(&review.moves) {
            if let Some(Reason::Danger { tiles: 1, played, better }) =
                Reason::find(&position.board, verdict.played, verdict.best)
            {
                assert_eq!(
                    [played, better],
                    [verdict.played, verdict.best]
                        .map(|direction| chance_that_next_tile_ends(&position.board, direction))
                );
                dangers += 1;
            }
        }
    }
    assert!(dangers > 3);
}

#[test]
fn each_reason_on_a_board_that_shows_it() {
    use Direction::*;
    assert_eq!(Reason::find(&board("a980000000000010"), Right, Up), Some(Reason::LeftCorner(1024)));
    assert_eq!(Reason::find(&board("0000000000000550"), Up, Left), Some(Reason::MissedMerge(64)));
    assert_eq!(Reason::find(&board("9180000006000000"), Up, Left), Some(Reason::Trapped(2)));
    assert_eq!(Reason::find(&board("0000010000200000"), Up, Left), None);
}

#[test]
fn a_roomy_board_has_a_best_move_and_no_blunder() {
    let mut engine = Engine::new();
    let game = engine_game(Size::new(8, 8).unwrap(), Level::Fast, 300, 1);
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
fn the_engines_own_play_is_sound() {
    let review = Engine::new().review(&engine_game(Size::CLASSIC, Level::Normal, 1000, 1));
    assert_eq!(review.sound_permille(), Some(1000));
}
