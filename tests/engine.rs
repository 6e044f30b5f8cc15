mod support;

use pocket2048::{Board, Direction, Engine, Game, Level, Seed, Size};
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
