//! Reviews of a ladder of players: does accuracy put them in order, and do the other findings hold?

use crate::players::{Player, mean_and_interval};
use crate::styles::Style;
use pocket2048::{Board, Direction, Ending, Engine, Game, Level, Review, Seed, Size, Spawn};
use rayon::prelude::*;
use std::collections::BTreeMap;

pub const LADDER: [(&str, Player); 11] = [
    ("random", Player::Random),
    ("cycling", Player::Cycling),
    ("fixed order", Player::FixedOrder),
    ("greedy", Player::Greedy),
    ("engine, 30% slips", Player::Slipping(0.3)),
    ("engine, 10% slips", Player::Slipping(0.1)),
    ("snake, 1 tile ahead", Player::Styled(Style::Snake, 1)),
    ("snake, 2 tiles ahead", Player::Styled(Style::Snake, 2)),
    ("engine, 3% slips", Player::Slipping(0.03)),
    ("tidy, 2 tiles ahead", Player::Styled(Style::Tidy, 2)),
    ("engine at fast", Player::Engine(Level::Fast)),
];
/// A clearly avoidable risk: one of this many last moves added this chance of losing within so many tiles.
const LAST_MOVES: usize = 5;
const CLEAR_RISK: f64 = 0.08;
const TILES: usize = 4;

struct Rung {
    mean_score: f64,
    games: Vec<(Game, Review)>,
}

impl Rung {
    fn new(set: &str, games: u64, (name, player): (&str, Player)) -> Rung {
        let review = |number| {
            let game = player.play(Size::CLASSIC, Seed::from_text(&format!("{set}/{name}/{number}")), Game::MAX_MOVES);
            let review = Engine::new().review(&game);
            (game, review)
        };
        let games: Vec<_> = (0..games).into_par_iter().map(review).collect();
        Rung { mean_score: games.iter().map(|(game, _)| game.score() as f64).sum::<f64>() / games.len() as f64, games }
    }

    fn accuracies(&self) -> Vec<f64> {
        self.games.iter().filter_map(|(_, review)| review.accuracy.map(f64::from)).collect()
    }
}

/// Of the pairs of games in which one player averages twice the other, the share with the higher accuracy on that
/// player's side. A tie counts as wrong.
fn share_in_order(rungs: &[Rung]) -> f64 {
    let (mut right, mut pairs) = (0, 0);
    for strong in rungs {
        for weak in rungs.iter().filter(|weak| 2.0 * weak.mean_score <= strong.mean_score) {
            let lows = weak.accuracies();
            for high in strong.accuracies() {
                right += lows.iter().filter(|&&low| low < high).count();
                pairs += lows.len();
            }
        }
    }
    right as f64 / pairs as f64
}

/// The chance of losing within some tiles under the safest play, worked out apart from the coach.
fn risk(board: &Board, direction: Direction, tiles: usize) -> Option<f64> {
    let after = board.slide(direction)?.board;
    let cells = after.empty_cells().count();
    if cells > tiles {
        return Some(0.0);
    }
    let outcome = |cell, is_four| least_risk(&after.with_spawn(Spawn { cell, is_four }).unwrap(), tiles - 1);
    Some(
        after.empty_cells().map(|cell| 0.9 * outcome(cell, false) + 0.1 * outcome(cell, true)).sum::<f64>()
            / cells as f64,
    )
}

fn least_risk(board: &Board, tiles: usize) -> f64 {
    Direction::ALL.into_iter().filter_map(|direction| risk(board, direction, tiles)).fold(1.0, f64::min)
}

fn ends_with_avoidable_risk(game: &Game) -> bool {
    game.history().skip(game.moves().saturating_sub(LAST_MOVES)).any(|(position, turn)| {
        risk(&position.board, turn.direction, TILES).unwrap() - least_risk(&position.board, TILES) >= CLEAR_RISK
    })
}

pub fn run(set: &str, games: u64) {
    let mut rungs = Vec::new();
    for (name, player) in LADDER {
        let rung = Rung::new(set, games, (name, player));
        let (accuracy, interval) = mean_and_interval(&rung.accuracies());
        let reviews = || rung.games.iter().map(|(_, review)| review);
        let mut habits = BTreeMap::new();
        reviews()
            .filter_map(|review| review.habit)
            .for_each(|habit| *habits.entry(habit.kind.name()).or_insert(0) += 1);
        let luck = reviews().filter(|review| review.ending == Ending::BadLuck).count();
        let flagged = reviews().flat_map(|review| &review.moves).filter(|verdict| verdict.grade.is_flagged()).count();
        let flagged = 1000.0 * flagged as f64 / reviews().map(|review| review.moves.len()).sum::<usize>() as f64;
        println!(
            "{name}: score {:.0}, accuracy {accuracy:.1} ± {interval:.1}, {flagged:.1} flags in 1,000, bad luck {luck}, habits {habits:?}",
            rung.mean_score
        );
        rungs.push(rung);
    }
    println!("pairs in order: {:.1}%", 100.0 * share_in_order(&rungs));
    let games: Vec<&(Game, Review)> = rungs.iter().flat_map(|rung| &rung.games).collect();
    print_reasons(&games);
    print_endings(&games);
}

fn print_reasons(games: &[&(Game, Review)]) {
    let moments = || games.iter().flat_map(|(_, review)| &review.moments);
    let mut kinds = BTreeMap::new();
    moments().filter_map(|moment| moment.reason).for_each(|reason| *kinds.entry(reason.kind()).or_insert(0) += 1);
    println!("key moments with a reason: {} of {}, {kinds:?}", kinds.values().sum::<usize>(), moments().count());
}

fn print_endings(games: &[&(Game, Review)]) {
    let risky: Vec<_> = games.iter().filter(|(game, _)| ends_with_avoidable_risk(game)).collect();
    let excused = risky.iter().filter(|(_, review)| review.ending == Ending::BadLuck).count();
    println!("ends after an avoidable risk: {} of {}, called bad luck: {excused}", risky.len(), games.len());
    let (mut leads, mut before_last) = (Vec::new(), 0);
    for (game, review) in games {
        let Some(index) = review.turning_point else { continue };
        leads.push(game.moves() - index);
        before_last += usize::from(review.ending != Ending::Mistake(index));
    }
    leads.sort_unstable();
    let quartiles = [1, 2, 3].map(|quarter| leads[leads.len() * quarter / 4]);
    println!(
        "turning points: {}, before the last mistake: {before_last}, moves before the end: {quartiles:?}",
        leads.len()
    );
}
