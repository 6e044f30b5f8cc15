//! Players of different strengths.

use crate::styles::Style;
use fastrand::Rng;
use pocket2048::internal::{Frame, Packed, Points, Space};
use pocket2048::{Direction, Engine, Game, Level, Seed, Size, Weights};
use std::sync::Arc;

#[derive(Clone, Copy)]
pub enum Player {
    Random,
    /// Up, right, down, left, and again.
    Cycling,
    /// Takes the most points, and otherwise any move.
    Greedy,
    /// The first of up, left, right and down that moves.
    FixedOrder,
    /// A style of its own, looking this many new tiles ahead.
    Styled(Style, u32),
    /// Like a fair human: the engine's move, except for a random one this often.
    Slipping(f32),
    Engine(Level),
}

impl Player {
    pub fn play(self, size: Size, seed: Seed, max_moves: usize) -> Game {
        let (mut game, mut engine, mut rng) = (Game::new(size, seed), Engine::new(), Rng::with_seed(seed.0));
        while game.moves() < max_moves && !game.board().is_over() {
            game.play(self.choose(&game, &mut engine, &mut rng).expect("the game is not over"));
        }
        game
    }

    /// A move, which may be blocked.
    pub fn choose(self, game: &Game, engine: &mut Engine, rng: &mut Rng) -> Option<Direction> {
        use Direction::{Down, Left, Right, Up};
        let board = game.board();
        let is_legal = |direction: &Direction| board.slide(*direction).is_some();
        let mut shuffled = Direction::ALL;
        rng.shuffle(&mut shuffled);
        match self {
            Player::Random => Some(shuffled[0]),
            Player::Cycling => {
                let last = game.turns().last().map_or(Left, |turn| turn.direction);
                [Up, Right, Down, Left]
                    .into_iter()
                    .cycle()
                    .skip_while(|&key| key != last)
                    .skip(1)
                    .take(4)
                    .find(is_legal)
            }
            Player::Greedy => {
                shuffled.into_iter().max_by_key(|&direction| board.slide(direction).map(|slide| slide.gained))
            }
            Player::FixedOrder => [Up, Left, Right, Down].into_iter().find(is_legal),
            Player::Styled(style, tiles) => style.choose(board, tiles),
            Player::Slipping(chance) if rng.f32() < chance => Some(shuffled[0]),
            Player::Slipping(_) => engine.hint(board, Level::Fast).direction,
            Player::Engine(level) => engine.hint(board, level).direction,
        }
    }
}

pub fn network() -> Arc<Points> {
    Weights::shipped().points(Frame::CLASSIC).clone()
}

/// How many moves, up to the limit, the network alone lasts from a board that awaits its new tile.
pub fn one_ply_survival(network: &Points, mut after: Packed, limit: usize, rng: &mut Rng) -> usize {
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
