//! Sound players with one bad habit planted in them: does the coach name it?

use crate::grid::Grid;
use crate::players::Player;
use crate::styles::Style;
use fastrand::Rng;
use pocket2048::{Board, Direction, Engine, Game, HabitKind, Level, Seed, Size};
use rayon::prelude::*;

/// About the length of a game that makes 2048.
const MOST_MOVES: usize = 1000;
const HOSTS: [(&str, Player); 2] = [("engine", Player::Engine(Level::Fast)), ("tidy", Player::Styled(Style::Tidy, 2))];
const PLANTED: [HabitKind; 5] = [
    HabitKind::LeavesCorner,
    HabitKind::OpenRow,
    HabitKind::BuriesTiles,
    HabitKind::OutOfOrder,
    HabitKind::MissesMerges,
];
/// How often a player gives in to the habit when it can.
const STRENGTHS: [f32; 2] = [0.4, 0.9];

/// Whether a move shows the habit where the host's own move would not.
fn shows(habit: HabitKind, before: &Grid, own: &Grid, after: &Grid) -> bool {
    let large_tiles = |grid: &Grid| grid.0.iter().filter(|&&tile| tile >= 16).sum::<u64>();
    let large_count = |grid: &Grid| grid.0.iter().filter(|&&tile| tile >= 16).count();
    let keeps_corner = after.is_cornered() == own.is_cornered();
    match habit {
        HabitKind::LeavesCorner => before.is_cornered() && own.is_cornered() && !after.is_cornered(),
        HabitKind::OpenRow => keeps_corner && !own.heaviest_edge().contains(&0) && after.heaviest_edge().contains(&0),
        HabitKind::BuriesTiles => keeps_corner && after.buried() > own.buried(),
        HabitKind::OutOfOrder => keeps_corner && large_count(after) >= large_count(own) && after.links() < own.links(),
        HabitKind::MissesMerges => {
            keeps_corner && (large_tiles(after) < large_tiles(own) || large_count(after) > large_count(own))
        }
        _ => false,
    }
}

/// The least harmful move that shows the habit.
fn slip(habit: HabitKind, engine: &mut Engine, board: &Board, own: Direction) -> Option<Direction> {
    let (before, own) = (Grid::new(board), Grid::new(&board.slide(own)?.board));
    let values = engine.hint(board, Level::Fast).values;
    let slips = Grid::moves(board).filter(|(_, after)| shows(habit, &before, &own, after));
    slips.map(|(direction, _)| direction).max_by_key(|&direction| values[direction as usize])
}

/// The habit that the coach names in each game of a host that has one planted.
fn named(set: &str, games: u64, host: Player, habit: HabitKind, strength: f32) -> Vec<Option<HabitKind>> {
    let play = |number| {
        let seed = Seed::from_text(&format!("{set}/{}/{strength}/{number}", habit.name()));
        let (mut game, mut engine, mut rng) = (Game::new(Size::CLASSIC, seed), Engine::new(), Rng::with_seed(seed.0));
        while let Some(own) = host.choose(&game, &mut engine, &mut rng).filter(|_| game.moves() < MOST_MOVES) {
            let slip = (rng.f32() < strength).then(|| slip(habit, &mut engine, game.board(), own)).flatten();
            game.play(slip.unwrap_or(own));
        }
        let review = engine.review(&game);
        review.habit.map(|habit| habit.kind)
    };
    (0..games).into_par_iter().map(play).collect()
}

pub fn run(set: &str, games: u64) {
    for habit in PLANTED {
        for (name, host) in HOSTS {
            for strength in STRENGTHS {
                let named = named(set, games, host, habit, strength);
                let count = |kind| named.iter().filter(|&&other| other == kind).count();
                let (right, none) = (count(Some(habit)), count(None));
                let another = named.len() - right - none;
                println!("{} in {name}, at {strength}: named {right}, another {another}, none {none}", habit.name());
            }
        }
    }
}
