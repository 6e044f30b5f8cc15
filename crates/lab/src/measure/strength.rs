//! The engine's strength: in whole games, and against the optimum of a small board.

use crate::players::mean_and_interval;
use crate::timed::{Options, Timed, percent};
use anyhow::{Context, Result};
use cpu_time::ThreadTime;
use fastrand::Rng;
use pocket2048::internal::{Frame, POINT, Packed, Problem, Solver};
use pocket2048::{Board, Direction, Game, Size};

/// The same games as `pocket2048 selfplay --seed SET`, a line for each as it ends.
pub fn games(options: &Options, size: Size) {
    let (mut player, mut scores) = (Timed::new(options), Vec::new());
    for seed in options.seeds() {
        let game = player.play(Game::new(size, seed), |_| false, |_, _| ());
        let millis = mean_and_interval(&player.millis).0;
        println!("{} {} after {} moves, {millis:.3} ms a move so far", game.score(), game.board().code(), game.moves());
        scores.push(game.score() as f64);
    }
    let (mean, interval) = mean_and_interval(&scores);
    println!("{size}: mean {mean:.0} ± {interval:.0}; {}", player.speed());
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
        let game = player.play(Game::new(size, seed), |_| false, |_, _| ());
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
    let (mut engine, mut bad, mut perfect) = (options.engine(), Vec::new(), Vec::new());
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
