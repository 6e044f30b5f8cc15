//! An engine that follows its own hints on a set of seeds, and times them.

use crate::players::mean_and_interval;
use anyhow::{Context, Result};
use cpu_time::ThreadTime;
use pocket2048::{Analysis, Board, Engine, Game, Level, Seed, Weights};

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

fn weights(path: &str) -> Result<Weights> {
    Ok(Weights::from_bytes(&std::fs::read(path)?)?)
}

fn level(name: &str) -> Result<Level> {
    let levels = [("fast", Level::Fast), ("normal", Level::Normal), ("deep", Level::Deep)];
    levels.into_iter().find(|level| level.0 == name).map(|level| level.1).context("it is fast, normal or deep")
}

impl Options {
    pub fn seeds(&self) -> impl Iterator<Item = Seed> {
        (1..=self.games).map(|number| Seed::from_text(&format!("{}/{number}", self.set)))
    }

    pub fn engine(&self) -> Engine {
        self.weights.clone().map_or_else(Engine::new, Engine::with_weights)
    }
}

pub struct Timed {
    engine: Engine,
    level: Level,
    pub millis: Vec<f64>,
}

impl Timed {
    pub fn new(options: &Options) -> Timed {
        Timed { engine: options.engine(), level: options.level, millis: Vec::new() }
    }

    pub fn analyse(&mut self, board: &Board) -> Analysis {
        let started = ThreadTime::now();
        let analysis = self.engine.analyse(board, self.level);
        self.millis.push(started.elapsed().as_secs_f64() * 1000.0);
        analysis
    }

    pub fn play(
        &mut self,
        mut game: Game,
        is_done: impl Fn(&Board) -> bool,
        mut observe: impl FnMut(&Board, &Analysis),
    ) -> Game {
        while !is_done(game.board()) {
            let analysis = self.analyse(game.board());
            let Some(direction) = analysis.direction else { break };
            observe(game.board(), &analysis);
            game.play(direction);
        }
        game
    }

    pub fn speed(mut self) -> String {
        self.millis.sort_by(f64::total_cmp);
        let [usual, most] = [95, 100].map(|percent| self.millis[(self.millis.len() - 1) * percent / 100]);
        let mean = mean_and_interval(&self.millis).0;
        format!("CPU a move: mean {mean:.3} ms, 95th percentile {usual:.2} ms, most {most:.0} ms")
    }
}

pub fn percent(outcomes: &[bool]) -> String {
    let (mean, interval) = mean_and_interval(&outcomes.iter().map(|&is| f64::from(is) * 100.0).collect::<Vec<_>>());
    format!("{mean:.1}% ± {interval:.1} of {}", outcomes.len())
}
