//! `pocket2048 selfplay`.

use crate::Level;
use anyhow::Result;
use clap::value_parser;
use cpu_time::ProcessTime;
use indicatif::{ParallelProgressIterator, ProgressBar, ProgressFinish, ProgressStyle};
use pocket2048::{Engine, Game, Seed, Size};
use rayon::prelude::*;
use serde_json::{Map, json};
use std::io::Write;

/// The standard deviations that hold 95% of a normal distribution.
const Z: f64 = 1.96;

#[derive(clap::Args)]
pub struct Options {
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u32).range(1..=10_000_000))]
    games: u32,
    /// Any text. Game n, from 1, is the page's game with the seed "SEED/n"
    #[arg(long, default_value = "1", allow_negative_numbers = true)]
    seed: String,
    #[arg(long, default_value = "normal")]
    level: Level,
    /// [default: one for each core]
    #[arg(long, value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Rows by columns, from 2x2 to 8x8
    #[arg(long, default_value = "4x4")]
    size: Size,
    /// Stop a game after this many moves. From 5x5 up, games otherwise run for a very long time
    #[arg(long, default_value_t = Game::MAX_MOVES as u32, value_parser = value_parser!(u32).range(1..=Game::MAX_MOVES as i64))]
    max_moves: u32,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

struct Outcome {
    score: u64,
    moves: usize,
    top_tile: u64,
}

pub fn run(options: &Options, out: &mut impl Write) -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(options.threads.unwrap_or(0).into()).build()?;
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?;
    let bar = ProgressBar::new(options.games.into()).with_style(style).with_finish(ProgressFinish::AndClear);
    // Unpack the network before the clock starts.
    Engine::new().hint(Game::new(options.size, Seed(0)).board(), pocket2048::Level::Fast);
    let started = ProcessTime::now();
    let outcomes: Vec<Outcome> = pool.install(|| {
        (0..options.games)
            .into_par_iter()
            .with_max_len(1)
            .progress_with(bar)
            .map(|index| play(options, index + 1))
            .collect()
    });
    print(options, &outcomes, started.elapsed().as_secs_f64(), out)
}

fn play(options: &Options, number: u32) -> Outcome {
    let mut engine = Engine::new();
    let mut game = Game::new(options.size, Seed::from_text(&format!("{}/{number}", options.seed)));
    while game.moves() < options.max_moves as usize {
        let Some(direction) = engine.hint(game.board(), options.level.into()).direction else { break };
        game.play(direction);
    }
    Outcome { score: game.score(), moves: game.moves(), top_tile: game.board().top_tile() }
}

fn print(options: &Options, outcomes: &[Outcome], cpu_seconds: f64, out: &mut impl Write) -> Result<()> {
    let games = outcomes.len() as f64;
    let moves: usize = outcomes.iter().map(|outcome| outcome.moves).sum();
    let mean = outcomes.iter().map(|outcome| outcome.score).sum::<u64>() as f64 / games;
    let variance =
        outcomes.iter().map(|outcome| (outcome.score as f64 - mean).powi(2)).sum::<f64>() / (games - 1.0).max(1.0);
    let ci95 = Z * (variance / games).sqrt();
    let ms_per_move = 1000.0 * cpu_seconds / moves as f64;
    let tops = || outcomes.iter().map(|outcome| outcome.top_tile);
    let (lowest, highest) = (tops().min().unwrap_or(2).min(options.size.goal()), tops().max().unwrap_or(2));
    let highest = highest.max(if options.size == Size::CLASSIC { 32768 } else { options.size.goal() });
    let rates = (lowest.ilog2()..=highest.ilog2())
        .map(|exponent| (1u64 << exponent, tops().filter(|top| top.ilog2() >= exponent).count() as f64 / games));
    if options.json {
        let reached: Map<_, _> = rates.map(|(tile, rate)| (tile.to_string(), json!(rate))).collect();
        let result = json!({"games": outcomes.len(), "moves": moves, "mean_score": mean, "ci95": ci95, "reached": reached, "cpu_ms_per_move": ms_per_move});
        return Ok(writeln!(out, "{result}")?);
    }
    writeln!(out, "{games} games on {}, {moves} moves, {ms_per_move:.3} ms of CPU a move", options.size)?;
    writeln!(out, "mean score {mean:.0} ± {ci95:.0} (95%)\n\n    tile  reached  95% interval")?;
    for (tile, rate) in rates {
        let (low, high) = wilson_interval(rate, games);
        writeln!(out, "{tile:>8}  {:>6.1}%  {:.1} to {:.1}", 100.0 * rate, 100.0 * low, 100.0 * high)?;
    }
    Ok(())
}

/// Unlike the plain normal interval, Wilson's stays honest at rates near 0 and 1.
fn wilson_interval(rate: f64, games: f64) -> (f64, f64) {
    let prior = Z * Z / games;
    let centre = (rate + prior / 2.0) / (1.0 + prior);
    let half = Z * ((rate * (1.0 - rate) + prior / 4.0) / games).sqrt() / (1.0 + prior);
    ((centre - half).max(0.0), (centre + half).min(1.0))
}
