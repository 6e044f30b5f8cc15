//! Sound players with one bad habit planted in them: does the coach name it?

use crate::grid::Grid;
use crate::players::Player;
use crate::styles::Style;
use fastrand::Rng;
use pocket2048::{Board, Direction, Engine, Game, Habit, HabitKind, Level, Seed, Size};
use rayon::prelude::*;

/// About the length of a game that makes 1024.
const MOST_MOVES: usize = 500;
/// Not the engine: it keeps its largest tile out of the corners early on, which would be named before any plant.
const HOSTS: [Player; 2] = [Player::Styled(Style::Snake, 2), Player::Styled(Style::Tidy, 2)];
const SOUND: [(&str, Player); 3] = [("engine", Player::Engine(Level::Fast)), ("snake", HOSTS[0]), ("tidy", HOSTS[1])];
const PLANTED: [HabitKind; 5] = [
    HabitKind::LeavesCorner,
    HabitKind::OpenRow,
    HabitKind::BuriesTiles,
    HabitKind::OutOfOrder,
    HabitKind::MissesMerges,
];
/// How often a player gives in to the habit when it can.
const STRENGTHS: [f32; 2] = [0.8, 0.4];

/// Whether a move shows the habit where the host's own move would not.
fn shows(habit: HabitKind, before: &Grid, own: &Grid, after: &Grid) -> bool {
    let large_tiles = |grid: &Grid| grid.0.iter().filter(|&&tile| tile >= 16).sum::<u64>();
    let large_count = |grid: &Grid| grid.0.iter().filter(|&&tile| tile >= 16).count();
    let keeps_corner = after.is_cornered() == own.is_cornered();
    match habit {
        HabitKind::LeavesCorner => before.is_cornered() && own.is_cornered() && !after.is_cornered(),
        HabitKind::OpenRow => keeps_corner && !own.heaviest_edge().contains(&0) && after.heaviest_edge().contains(&0),
        HabitKind::BuriesTiles => keeps_corner && after.buried() > own.buried().max(before.buried()),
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
        // A tile that is pulled out often enough lives outside the corners, and both habits have one lesson.
        let is_same = |kind| habit == HabitKind::LeavesCorner && kind == HabitKind::NoCorner;
        review.habit.map(|named| if is_same(named.kind) { habit } else { named.kind })
    };
    (0..games).into_par_iter().map(play).collect()
}

/// The habits named in games of a player that has none.
fn false_alarms(set: &str, games: u64, player: Player) -> Vec<Habit> {
    let habit = |number| {
        let game = player.play(Size::CLASSIC, Seed::from_text(&format!("{set}/sound/{number}")), MOST_MOVES);
        Engine::new().review(&game).habit
    };
    (0..games).into_par_iter().filter_map(habit).collect()
}

pub fn run(set: &str, games: u64) {
    for (name, player) in SOUND {
        let named = false_alarms(set, 2 * games, player);
        let evidence: Vec<_> = named.iter().map(|habit| (habit.kind.name(), habit.slips, habit.chances)).collect();
        println!("{name}: a habit in {} of {} games {evidence:?}", named.len(), 2 * games);
    }
    for strength in STRENGTHS {
        for habit in PLANTED {
            let named: Vec<_> = HOSTS.into_iter().flat_map(|host| named(set, games, host, habit, strength)).collect();
            let right = named.iter().filter(|&&kind| kind == Some(habit)).count();
            let others: Vec<_> = named
                .iter()
                .filter(|&&kind| kind != Some(habit))
                .map(|kind| kind.map_or("none", HabitKind::name))
                .collect();
            println!("{} at {strength}: named in {right} of {}, otherwise {others:?}", habit.name(), named.len());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn most_planted_habits_are_named() {
        let is_named = PLANTED.map(|habit| named("test", 1, HOSTS[0], habit, 0.8) == [Some(habit)]);
        assert!(is_named.iter().filter(|&&is_named| is_named).count() >= 3, "{is_named:?}");
    }

    #[test]
    fn sound_play_in_any_style_has_no_habit() {
        for (_, player) in SOUND {
            let game = player.play(Size::CLASSIC, Seed::from_text("test"), 400);
            assert_eq!(Engine::new().review(&game).habit, None);
        }
    }
}
