//! The puzzles that the ladder's games yield, what finding them costs, and whether their answers survive rollouts.

use crate::ladder::LADDER;
use crate::players::{network, one_ply_survival};
use cpu_time::ThreadTime;
use fastrand::Rng;
use pocket2048::internal::{Packed, PuzzleFinder};
use pocket2048::{Direction, Engine, Game, Seed, Size};

const ROLLOUTS: usize = 400;
const HORIZON: usize = 200;

pub fn run(set: &str, games: u64) {
    let (mut engine, network, mut rng) = (Engine::new(), network(), Rng::with_seed(1));
    for (name, player) in LADDER {
        let (mut moves, mut seconds, mut longest_step, mut puzzles) = (0, 0.0, 0.0, Vec::new());
        for number in 0..games {
            let game = player.play(Size::CLASSIC, Seed::from_text(&format!("{set}/{name}/{number}")), Game::MAX_MOVES);
            moves += game.moves();
            let (mut finder, mut has_work) = (PuzzleFinder::new(game), true);
            while has_work {
                let started = ThreadTime::now();
                has_work = finder.step(&mut engine);
                let step = started.elapsed().as_secs_f64();
                (seconds, longest_step) = (seconds + step, step.max(longest_step));
            }
            puzzles.extend(finder.finish());
        }
        let confirmed = puzzles.iter().filter(|puzzle| {
            let mut deaths = |direction: Direction| {
                let after = Packed::new(&puzzle.board.slide(direction).expect("a puzzle's moves are legal").board);
                (0..ROLLOUTS).filter(|_| one_ply_survival(&network, after, HORIZON, &mut rng) < HORIZON).count()
            };
            let answer = Direction::ALL.into_iter().find(|&direction| puzzle.is_right(direction));
            deaths(answer.expect("a puzzle has an answer")) < deaths(puzzle.played)
        });
        println!(
            "{name}: {} puzzles, the answer is safer in {}, {:.2} CPU s in 1,000 moves, longest step {:.0} ms",
            puzzles.len(),
            confirmed.count(),
            1000.0 * seconds / moves as f64,
            1000.0 * longest_step
        );
    }
}
