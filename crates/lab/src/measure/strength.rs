//! The engine's strength: in whole games, on one stretch, in endgames, and against the optimum of a small board.

use crate::players::mean_and_interval;
use anyhow::{Context, Result};
use cpu_time::ThreadTime;
use fastrand::Rng;
use pocket2048::internal::{Frame, POINT, Packed, Problem, Solver};
use pocket2048::{Board, Direction, Engine, Game, Level, Position, Seed, Size};

#[derive(clap::Args)]
pub struct Options {
    /// Names the set of games. Nothing was tuned on "report"
    set: String,
    #[arg(long, default_value_t = 200)]
    games: u32,
    #[arg(long, default_value = "normal", value_parser = level)]
    level: Level,
    /// A weights file to use in place of the shipped one
    #[arg(long, value_parser = weights)]
    weights: Option<Weights>,
}

/// The first engine's weights stay for the whole process.
#[derive(Clone)]
struct Weights;

fn weights(path: &str) -> Result<Weights> {
    Engine::with_weights(&std::fs::read(path)?).map(|_| Weights).context("it is no weights file")
}

fn level(name: &str) -> Result<Level> {
    let levels = [("fast", Level::Fast), ("normal", Level::Normal), ("deep", Level::Deep)];
    levels.into_iter().find(|level| level.0 == name).map(|level| level.1).context("it is fast, normal or deep")
}

impl Options {
    fn seeds(&self) -> impl Iterator<Item = Seed> {
        (1..=self.games).map(|number| Seed::from_text(&format!("{}/{number}", self.set)))
    }
}

/// One engine that follows its own hints, and times them.
struct Timed {
    engine: Engine,
    level: Level,
    millis: Vec<f64>,
}

impl Timed {
    fn new(options: &Options) -> Timed {
        Timed { engine: Engine::new(), level: options.level, millis: Vec::new() }
    }

    fn play(&mut self, mut game: Game, is_done: impl Fn(&Board) -> bool) -> Game {
        while !is_done(game.board()) {
            let started = ThreadTime::now();
            let Some(direction) = self.engine.hint(game.board(), self.level).direction else { break };
            self.millis.push(started.elapsed().as_secs_f64() * 1000.0);
            game.play(direction);
        }
        game
    }

    /// Whether play from this board makes one more of this tile.
    fn makes(&mut self, board: Board, tile: u64, seed: Seed) -> Result<bool> {
        let sum_from = |board: &Board| board.values().concat().into_iter().filter(|&value| value >= tile).sum::<u64>();
        let is_made = |reached: &Board| sum_from(reached) > sum_from(&board);
        let game = self.play(Game::from_position(Position { board, score: 0 }, seed)?, is_made);
        Ok(is_made(game.board()))
    }

    fn speed(mut self) -> String {
        self.millis.sort_by(f64::total_cmp);
        let [usual, most] = [95, 100].map(|percent| self.millis[(self.millis.len() - 1) * percent / 100]);
        let mean = mean_and_interval(&self.millis).0;
        format!("CPU a move: mean {mean:.3} ms, 95th percentile {usual:.2} ms, most {most:.0} ms")
    }
}

fn percent(outcomes: &[bool]) -> String {
    let (mean, interval) = mean_and_interval(&outcomes.iter().map(|&is| f64::from(is) * 100.0).collect::<Vec<_>>());
    format!("{mean:.1}% ± {interval:.1} of {}", outcomes.len())
}

/// The same games as `pocket2048 selfplay --seed SET`, a line for each as it ends.
pub fn games(options: &Options, size: Size) {
    let (mut player, mut scores) = (Timed::new(options), Vec::new());
    for seed in options.seeds() {
        let game = player.play(Game::new(size, seed), |_| false);
        let millis = mean_and_interval(&player.millis).0;
        println!("{} {} after {} moves, {millis:.3} ms a move so far", game.score(), game.board().code(), game.moves());
        scores.push(game.score() as f64);
    }
    let (mean, interval) = mean_and_interval(&scores);
    println!("{size}: mean {mean:.0} ± {interval:.0}; {}", player.speed());
}

pub fn stretch(options: &Options, code: &str, tile: u64) -> Result<()> {
    let (board, mut player) = (Board::from_code(Size::CLASSIC, code)?, Timed::new(options));
    let made = options.seeds().map(|seed| player.makes(board, tile, seed)).collect::<Result<Vec<_>>>()?;
    println!("{code} makes {tile} in {}; {}", percent(&made), player.speed());
    Ok(())
}

pub fn endgames(options: &Options, codes: &[String]) -> Result<()> {
    let (mut player, mut made, mut chances) = (Timed::new(options), Vec::new(), Vec::new());
    for code in codes {
        let (board, started) = (Board::from_code(Size::CLASSIC, code)?, ThreadTime::now());
        let exact = Engine::new().analyse(&board, Level::Fast).exact.context("not an endgame")?;
        let (millis, chance) = (started.elapsed().as_millis(), exact.chances.into_iter().flatten().fold(0.0, f64::max));
        println!("{code}: {chance:.6} of making {}, solved in {millis} ms of CPU", exact.target);
        chances.push(100.0 * chance);
        for seed in options.seeds() {
            made.push(player.makes(board, exact.target, Seed(seed.0 ^ Seed::from_text(code).0))?);
        }
    }
    println!("exact {:.1}%; hints {}; {}", mean_and_interval(&chances).0, percent(&made), player.speed());
    Ok(())
}

/// The exact points to come after each move on a board that is not taller than wide.
fn exact_points(solver: &mut Solver, board: &Board) -> [Option<f64>; 4] {
    solver.values(Packed::up_to(u8::MAX, board)).map(|value| value.map(|value| f64::from(value) / f64::from(POINT)))
}

fn best(values: [Option<f64>; 4]) -> f64 {
    values.into_iter().flatten().fold(0.0, f64::max)
}

/// A game's moves lose, on average, just what its score falls short of the optimum, and they do so with far less noise.
pub fn optimum(options: &Options, size: Size) -> Result<()> {
    let frame = Frame::of(size).filter(|_| size.area() <= 9 && size.rows() <= size.cols());
    let mut solver = Solver::new(Problem::Points(frame.context("the sizes solved are 2x2, 2x3, 2x4 and 3x3")?));
    let (started, mut optimum, mut shares) = (ThreadTime::now(), 0.0, 0.0);
    let spawns = |after| {
        frame
            .into_iter()
            .flat_map(move |frame| frame.spawns(after))
            .flat_map(|boards| boards.into_iter().zip([9.0, 1.0]))
    };
    for (first, first_share) in spawns(Packed::default()) {
        for (second, share) in spawns(first) {
            let value = solver.values(second).into_iter().max().flatten().unwrap_or(0);
            optimum += first_share * share * f64::from(value) / f64::from(POINT);
            shares += first_share * share;
        }
    }
    optimum /= shares;
    println!("{size}: optimum {optimum:.2}, {} positions, {:.1?} of CPU", solver.positions(), started.elapsed());

    let mut player = Timed::new(options);
    let share_of_optimum = |seed| {
        let game = player.play(Game::new(size, seed), |_| false);
        let losses = game.history().map(|(position, turn)| {
            let values = exact_points(&mut solver, &position.board);
            best(values) - values[turn.direction as usize].unwrap_or(0.0)
        });
        100.0 * (1.0 - losses.sum::<f64>() / optimum)
    };
    let (mean, interval) = mean_and_interval(&options.seeds().map(share_of_optimum).collect::<Vec<_>>());
    println!("{mean:.2}% ± {interval:.2} of the optimum; {}", player.speed());
    flags(options, size, &mut solver, optimum);
    Ok(())
}

/// Judges every move on boards from perfect play that slips into a random move never, sometimes, often or always.
fn flags(options: &Options, size: Size, solver: &mut Solver, optimum: f64) {
    const BOARDS_A_GAME: usize = 20;
    let (mut engine, mut bad, mut perfect) = (Engine::new(), Vec::new(), Vec::new());
    for (seed, slips) in options.seeds().zip([0.0, 0.05, 0.3, 1.0].into_iter().cycle()) {
        let (mut game, mut rng, mut boards) = (Game::new(size, seed), Rng::with_seed(seed.0), Vec::new());
        while !game.board().is_over() {
            let values = exact_points(solver, game.board());
            let place = values.iter().position(|&value| value == Some(best(values))).filter(|_| rng.f32() >= slips);
            let board = *game.board();
            if game.play(Direction::ALL[place.unwrap_or_else(|| rng.usize(..4))]) {
                boards.push((board, values));
            }
        }
        for (board, values) in rng.choose_multiple(boards, BOARDS_A_GAME) {
            for (direction, value) in Direction::ALL.into_iter().zip(values) {
                let moves = match value {
                    Some(value) if value == best(values) && values.iter().flatten().count() > 1 => &mut perfect,
                    Some(value) if value < 0.7 * best(values) && best(values) >= optimum / 10.0 => &mut bad,
                    _ => continue,
                };
                moves.extend(engine.judge(&board, direction).map(|verdict| verdict.grade.is_mistake()));
            }
        }
    }
    println!("flagged: moves that lose over 30%, {}; perfect moves, {}", percent(&bad), percent(&perfect));
}
