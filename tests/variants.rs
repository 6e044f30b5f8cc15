//! Games under other odds, start tiles and goals.

mod support;

use pocket2048::{Format, Game, Percent, PercentError, Rules, Seed, Size};
use proptest::prelude::*;
use support::*;

fn fours(percent: &str) -> Rules {
    Rules { fours: percent.parse().unwrap(), ..Rules::STANDARD }
}

fn played(size: Size, rules: Rules, moves: usize, seed: u64) -> Game {
    let mut game = Game::with_rules(size, Seed(seed), rules);
    play_randomly(&mut game, moves, seed);
    game
}

#[test]
fn a_percentage_is_read_as_people_write_it() {
    for text in ["10%", " 10 % ", "10", "10.0", "0.1", ".1", "0,10", "10％", "0.1000000001"] {
        assert_eq!(text.parse(), Ok(Rules::STANDARD.fours), "{text}");
    }
    for (text, shown) in [("0", "0%"), ("1.0", "100%"), ("100", "100%"), ("0.5%", "0.5%"), ("0.33333", "33.33%")] {
        assert_eq!(text.parse::<Percent>().unwrap().to_string(), shown);
    }
    for text in ["", "%", ".", "101%", "-5%", "+5", "ten", "1e1", "1.2.3", "99999999999999999999"] {
        assert_eq!(text.parse::<Percent>(), Err(PercentError::Invalid), "{text}");
    }
    assert_eq!("1".parse::<Percent>(), Err(PercentError::Ambiguous));
}

#[test]
fn fours_come_as_often_as_the_rules_say() {
    for (percent, expected) in [("0%", 0..=0), ("2.5%", 430..=570), ("50%", 9750..=10_250), ("100%", 20_000..=20_000)] {
        let game = played(Size::new(8, 8).unwrap(), fours(percent), 20_000, 1);
        let count = game.turns().iter().filter(|turn| turn.spawn.is_four).count();
        assert!(game.moves() == 20_000 && expected.contains(&count), "{percent}: {count}");
    }
}

#[test]
fn the_goal_changes_only_where_it_was_2048() {
    let rules = Rules { goal: 16, ..Rules::STANDARD };
    assert_eq!((rules.goal_on(Size::CLASSIC), rules.goal_on(Size::new(3, 3).unwrap())), (16, 256));
    let game = played(Size::CLASSIC, rules, 40, 1);
    assert!(game.is_won() && !game.board().is_won() && rules.deals_standard_tiles());
    assert_eq!(exported(&game, Format::Code), exported(&random_game(Size::CLASSIC, 40, 1), Format::Code));
}

#[test]
fn round_odds_are_recognised_in_a_game_code_and_play_goes_on_under_them() {
    for percent in ["0%", "20%", "25%", "50%", "100%"] {
        let mut game = played(Size::new(5, 5).unwrap(), fours(percent), 150, 2);
        let mut imported = Game::import(&exported(&game, Format::Code)).unwrap();
        assert_eq!(imported.rules(), game.rules());
        for game in [&mut game, &mut imported] {
            game.seek(100);
            play_randomly(game, 300, 3);
        }
        assert_eq!(course(&imported), course(&game));
    }
}

#[test]
fn games_from_elsewhere_keep_the_standard_rules() {
    for seed in 0..300 {
        let replay = Game::import(&exported(&random_game(Size::CLASSIC, 1, seed), Format::Verse)).unwrap();
        assert_eq!(Game::import(&exported(&replay, Format::Code)).unwrap().rules(), Rules::STANDARD);
    }
    assert!(!set_up("1200000000000003").is_dealt_by_seed());
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_code_brings_back_the_game_and_rules_that_deal_it_again(
        size in any_size(), hundredths in 0..=10_000u64, start_tiles in 1..20u8, moves in 0..80usize, seed: u64,
    ) {
        let rules = Rules { fours: Percent::from_hundredths(hundredths).unwrap(), start_tiles, ..Rules::STANDARD };
        let game = played(size, rules, moves, seed);
        let tiles = size.area() - game.start().board.empty_cells().count();
        prop_assert_eq!(tiles, size.area().min(start_tiles.into()));

        let imported = Game::import(&exported(&game, Format::Code)).unwrap();
        prop_assert!(imported.is_dealt_by_seed());
        prop_assert_eq!(course(&imported), course(&game));
        prop_assert_eq!(course(&played(size, imported.rules(), moves, seed)), course(&game));
    }
}
