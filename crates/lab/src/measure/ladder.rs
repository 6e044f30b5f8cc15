//! Reviews of a ladder of players: does accuracy put them in order, and do the other findings hold?

use crate::players::{Player, mean_and_interval};
use crate::styles::Style;
use pocket2048::{Board, Direction, Ending, Engine, Game, Grade, Level, Review, Seed, Size, Spawn, Verdict};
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
/// Strong players' games are long, so they stop at this many games once they have made this many moves.
const LEAST_GAMES: u64 = 6;
const ENOUGH_MOVES: usize = 25_000;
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
        let (mut played, mut moves) = (Vec::new(), 0);
        for number in 0..games {
            if number >= LEAST_GAMES && moves >= ENOUGH_MOVES {
                break;
            }
            let game = player.play(Size::CLASSIC, Seed::from_text(&format!("{set}/{name}/{number}")), Game::MAX_MOVES);
            moves += game.moves();
            played.push(game);
        }
        let review = |game: Game| {
            let review = Engine::new().review(&game);
            (game, review)
        };
        let games: Vec<_> = played.into_par_iter().map(review).collect();
        Rung { mean_score: games.iter().map(|(game, _)| game.score() as f64).sum::<f64>() / games.len() as f64, games }
    }

    fn accuracies(&self) -> Vec<f64> {
        self.games.iter().filter_map(|(_, review)| review.accuracy.map(f64::from)).collect()
    }
}

/// Of the pairs of games in which one player averages twice the other, the share with the higher accuracy on that
/// player's side. A tie counts as wrong, and every pair of players counts alike.
fn share_in_order(rungs: &[Rung]) -> f64 {
    let mut shares = Vec::new();
    for strong in rungs {
        for weak in rungs.iter().filter(|weak| 2.0 * weak.mean_score <= strong.mean_score) {
            let (lows, highs) = (weak.accuracies(), strong.accuracies());
            let right: usize = highs.iter().map(|high| lows.iter().filter(|&low| low < high).count()).sum();
            shares.push(right as f64 / (lows.len() * highs.len()) as f64);
        }
    }
    mean_and_interval(&shares).0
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

/// The verdicts on those of the last moves that took a clearly avoidable risk.
fn last_risks((game, review): &(Game, Review)) -> impl Iterator<Item = &Verdict> {
    let last = game.history().zip(&review.moves).skip(game.moves().saturating_sub(LAST_MOVES));
    last.filter_map(|((position, turn), verdict)| {
        let added = risk(&position.board, turn.direction, TILES)? - least_risk(&position.board, TILES);
        (added >= CLEAR_RISK).then_some(verdict)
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
            "{name}: {} games, score {:.0}, accuracy {accuracy:.1} ± {interval:.1}, {flagged:.1} flags in 1,000, bad luck {luck}, habits {habits:?}",
            rung.games.len(),
            rung.mean_score
        );
        rungs.push(rung);
    }
    println!("pairs in order: {:.1}%", 100.0 * share_in_order(&rungs));
    let games: Vec<&(Game, Review)> = rungs.iter().flat_map(|rung| &rung.games).collect();
    print_causes(&games);
    print_moments(&games);
    print_endings(&games);
}

fn print_causes(games: &[&(Game, Review)]) {
    let under =
        |limit: u8| games.iter().map(|(_, review)| review).filter(move |it| it.accuracy.is_some_and(|it| it < limit));
    let flags = |review: &Review| Grade::FLAGGED.map(|grade| review.count(grade)).iter().sum::<usize>();
    let eight_flags = under(50).filter(|review| flags(review) >= 8).count();
    println!("accuracy under 50: {eight_flags} of {} show eight flagged moves", under(50).count());
    let with_habit = under(85).filter(|review| review.habit.is_some()).count();
    println!("accuracy under 85: {with_habit} of {} name a habit", under(85).count());
    let sound = games.iter().filter(|(_, review)| review.accuracy >= Some(85));
    let with_habit = sound.clone().filter(|(_, review)| review.habit.is_some()).count();
    println!("accuracy from 85: {with_habit} of {} name a habit", sound.count());
}

fn print_moments(games: &[&(Game, Review)]) {
    let (mut kinds, mut counts) = (BTreeMap::new(), [0; 6]);
    for (_, review) in games {
        counts[review.moments.len()] += 1;
        for reason in review.moments.iter().filter_map(|moment| moment.reason) {
            *kinds.entry(reason.kind()).or_insert(0) += 1;
        }
    }
    println!("games with 0 to 5 key moments: {counts:?}; {} reasons: {kinds:?}", kinds.values().sum::<usize>());
}

fn print_endings(games: &[&(Game, Review)]) {
    let risky: Vec<_> = games.iter().filter(|game| last_risks(game).next().is_some()).collect();
    let excused: Vec<_> = risky.iter().filter(|(_, review)| review.ending == Ending::BadLuck).collect();
    let gambles = excused.iter().filter(|game| last_risks(game).all(|verdict| verdict.played == verdict.best)).count();
    println!(
        "ends after an avoidable risk: {} of {}, called bad luck: {}, of which the risk was the best move: {gambles}",
        risky.len(),
        games.len(),
        excused.len()
    );
    let with_losing_move = risky.iter().filter(|(_, review)| review.losing_move.is_some()).count();
    println!("of those ends, {with_losing_move} have a losing move");
    let mut leads: Vec<usize> =
        games.iter().filter_map(|(game, review)| Some(game.moves() - review.turning_point?)).collect();
    leads.sort_unstable();
    let last = leads.iter().filter(|&&lead| lead == 1).count();
    let quartiles = [1, 2, 3].map(|quarter| leads[leads.len() * quarter / 4]);
    println!("turning points: {}, on the last move: {last}, moves before the end: {quartiles:?}", leads.len());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn accuracy_orders_a_short_ladder_and_no_needless_risk_is_called_luck() {
        let rungs = [LADDER[0], LADDER[4], LADDER[5]].map(|player| Rung::new("test", 3, player));
        assert!(share_in_order(&rungs) >= 0.85);
        for game in rungs.iter().flat_map(|rung| &rung.games).filter(|(_, review)| review.ending == Ending::BadLuck) {
            assert!(last_risks(game).all(|verdict| verdict.played == verdict.best));
        }
    }
}
