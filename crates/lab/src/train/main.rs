//! The trainer: `cargo xtask train --help`. `crates/lab/train.sh` has the commands that made the shipped weights.

mod checkpoint;
mod course;
mod export;
mod games;
mod importance;
mod learner;
mod plans;
mod run;
mod scale;
mod stages;
mod stretches;
mod tables;

use anyhow::Result;
use clap::{Args, Parser, Subcommand};
use learner::Method;
use std::path::PathBuf;

#[derive(Parser)]
#[command(about = "Learns and exports the engine's networks")]
struct Cli {
    /// A size, or the goal of a stretch
    #[arg(value_parser = ["4x4", "2x4", "3x3", "3x4", "128", "256", "512", "1024"])]
    network: String,
    /// The file that holds it between runs
    checkpoint: PathBuf,
    /// For a new checkpoint, other shapes than those of plans.rs, such as 012345,456789
    #[arg(long, global = true)]
    shapes: Option<String>,
    /// Stages are practised in proportion to this power of their death rate
    #[arg(long, global = true, default_value_t = 0.35)]
    focus: f32,
    /// A stretch's network counts a loss this much less for each move that it lies ahead. That makes it
    /// learn much sooner, since the noise of distant risks drowns the near ones that a move can change
    #[arg(long, global = true, default_value_t = 0.003)]
    discount: f32,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Learn by self-play, resuming the checkpoint if it exists
    Learn(Learn),
    /// Prune and round to at most this size, and put the result in a weights file in place of what it has
    Export(Export),
}

#[derive(Args)]
struct Export {
    bytes: usize,
    weights: PathBuf,
    /// Million moves played to find the importance of each weight
    #[arg(long, default_value_t = 25)]
    survey: u64,
    /// For a stretch: the logits added to its estimates, so that they fit play with a search
    #[arg(long, default_value_t = 0.0)]
    bias: f32,
}

#[derive(Args)]
struct Learn {
    /// Stop when the network has seen this many million moves in all
    #[arg(long)]
    until: u64,
    /// Million moves between reports and checkpoints
    #[arg(long, default_value_t = 200)]
    every: u64,
    #[command(flatten)]
    method: Method,
    /// The share of the coherence history that outlives each checkpoint
    #[arg(long, default_value_t = 1.0)]
    keep: f32,
    /// The sum of weights that a new network starts with, on every board
    #[arg(long, default_value_t = 0.0)]
    optimism: f32,
}

fn main() -> Result<()> {
    let cli = Cli::parse();
    let fresh = match cli.network.parse::<u32>() {
        Ok(goal) => plans::stretch(goal.ilog2() as u8, cli.shapes.as_deref())?,
        Err(_) => plans::game(&cli.network, cli.shapes.as_deref())?,
    };
    run::run(fresh, &cli)
}
