//! Players of different strengths.

use fastrand::Rng;
use pocket2048::internal::{Network, Packed, Space, WEIGHTS, decode};
use pocket2048::{Direction, Engine, Game, Level, Seed, Size};

#[derive(Clone, Copy)]
pub enum Player {
    /// Takes the most points, and otherwise any move.
    Greedy,
    /// Like a fair human: the engine's move, except for a random one this often.
    Slipping(f32),
    Engine(Level),
}

impl Player {
    pub fn play(self, size: Size, seed: Seed, max_moves: usize) -> Game {
        let (mut game, mut engine, mut rng) = (Game::new(size, seed), Engine::new(), Rng::with_seed(seed.0));
        while game.moves() < max_moves && !game.board().is_over() {
            let mut directions = Direction::ALL;
            rng.shuffle(&mut directions);
            let direction = match self {
                Player::Greedy => directions
                    .into_iter()
                    .max_by_key(|&direction| game.board().slide(direction).map(|slide| slide.gained)),
                Player::Slipping(chance) if rng.f32() < chance => Some(directions[0]),
                Player::Slipping(_) => engine.hint(game.board(), Level::Fast).direction,
                Player::Engine(level) => engine.hint(game.board(), level).direction,
            };
            game.play(direction.expect("the game is not over"));
        }
        game
    }
}

pub fn network() -> Network {
    decode(WEIGHTS).expect("the shipped weights are whole")
}

/// How many moves, up to the limit, the network alone lasts from a board that awaits its new tile.
pub fn one_ply_survival(network: &Network, mut after: Packed, limit: usize, rng: &mut Rng) -> usize {
    for moves in 0..limit {
        let slides = network.slides(&after.spawn(rng.u64(..))).into_iter().flatten();
        let Some((best, _)) = slides.max_by_key(|(after, gained)| gained + network.value(after)) else { return moves };
        after = best;
    }
    limit
}

/// The mean and half the width of its 95% interval.
pub fn mean_and_interval(samples: &[f64]) -> (f64, f64) {
    let count = samples.len() as f64;
    let mean = samples.iter().sum::<f64>() / count;
    let variance = samples.iter().map(|sample| (sample - mean).powi(2)).sum::<f64>() / (count - 1.0);
    (mean, 1.96 * (variance / count).sqrt())
}
