//! How strong a player is, from the games that it finished.

use crate::terminal::count;
use pocket2048::{Game, Size};
use serde_json::{Map, json};
use std::time::Duration;

/// The standard deviations that hold 95% of a normal distribution.
const Z: f64 = 1.96;

pub struct Outcome {
    score: u64,
    moves: usize,
    top_tile: u64,
    is_over: bool,
}

impl Outcome {
    pub fn of(game: &Game) -> Outcome {
        let board = game.board();
        Outcome { score: game.score(), moves: game.moves(), top_tile: board.top_tile(), is_over: board.is_over() }
    }
}

pub struct Statistics {
    size: Size,
    games: usize,
    /// Games that reached the limit of moves.
    stopped: usize,
    moves: usize,
    mean_score: f64,
    /// Half the width of the mean's 95% interval.
    ci95: f64,
    /// Tiles, and the share of games that reached each.
    reached: Vec<(u64, f64)>,
    cpu_ms_per_move: Option<f64>,
}

impl Statistics {
    pub fn new(size: Size, outcomes: &[Outcome], cpu_time: Option<Duration>) -> Statistics {
        let games = outcomes.len() as f64;
        let moves: usize = outcomes.iter().map(|outcome| outcome.moves).sum();
        let mean_score = outcomes.iter().map(|outcome| outcome.score).sum::<u64>() as f64 / games;
        let squares: f64 = outcomes.iter().map(|outcome| (outcome.score as f64 - mean_score).powi(2)).sum();
        let tops = || outcomes.iter().map(|outcome| outcome.top_tile);
        let lowest = tops().min().unwrap_or(2).min(size.goal());
        let highest = tops().max().unwrap_or(2).max(if size == Size::CLASSIC { 32768 } else { size.goal() });
        let tiles = (lowest.ilog2()..=highest.ilog2()).map(|exponent| 1 << exponent);
        Statistics {
            size,
            games: outcomes.len(),
            stopped: outcomes.iter().filter(|outcome| !outcome.is_over).count(),
            moves,
            mean_score,
            ci95: Z * (squares / (games - 1.0).max(1.0) / games).sqrt(),
            reached: tiles.map(|tile| (tile, tops().filter(|&top| top >= tile).count() as f64 / games)).collect(),
            cpu_ms_per_move: cpu_time.map(|time| 1000.0 * time.as_secs_f64() / moves as f64),
        }
    }

    pub fn to_json(&self) -> String {
        let reached: Map<_, _> = self.reached.iter().map(|(tile, rate)| (tile.to_string(), json!(rate))).collect();
        let result = json!({
            "games": self.games,
            "moves": self.moves,
            "mean_score": self.mean_score,
            "ci95": self.ci95,
            "reached": reached,
            "cpu_ms_per_move": self.cpu_ms_per_move,
        });
        result.to_string()
    }

    pub fn to_table(&self) -> String {
        let mut text = format!("{} on {}, {}", count(self.games, "game"), self.size, count(self.moves, "move"));
        if let Some(millis) = self.cpu_ms_per_move {
            text += &format!(", {millis:.3} ms of CPU a move");
        }
        if self.stopped > 0 {
            text += &format!("\n{} stopped at the limit of moves", count(self.stopped, "game"));
        }
        text += &format!("\nmean score {:.0}", self.mean_score);
        // One game says nothing about the spread.
        if self.games > 1 {
            text += &format!(" ± {:.0} (95%)", self.ci95);
        }
        text += "\n\n    tile  reached  95% interval";
        for &(tile, rate) in &self.reached {
            let (low, high) = wilson_interval(rate, self.games as f64);
            text += &format!("\n{tile:>8}  {:>6.1}%  {:.1} to {:.1}", 100.0 * rate, 100.0 * low, 100.0 * high);
        }
        text
    }
}

/// Unlike the plain normal interval, Wilson's stays honest at rates near 0 and 1.
fn wilson_interval(rate: f64, games: f64) -> (f64, f64) {
    let prior = Z * Z / games;
    let centre = (rate + prior / 2.0) / (1.0 + prior);
    let half = Z * ((rate * (1.0 - rate) + prior / 4.0) / games).sqrt() / (1.0 + prior);
    ((centre - half).max(0.0), (centre + half).min(1.0))
}
