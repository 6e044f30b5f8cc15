//! The trainer: `cargo xtask train --help`. `crates/lab/train.sh` has the commands that made the shipped weights.

mod checkpoint;
mod course;
mod edges;
mod export;
mod formations;
mod games;
mod importance;
mod learner;
mod plans;
mod scale;
mod stages;
mod symmetric;
mod tables;

use anyhow::Result;
use clap::{Args, Parser, Subcommand};
use learner::Method;
use std::path::PathBuf;

#[derive(Parser)]
#[command(about = "Learns and exports the engine's networks")]
struct Cli {
    /// A size's network, or for the stretch to a goal either its edge's or all of its formations'
    #[arg(value_parser = ["4x4", "2x4", "3x3", "3x4", "edge-512", "edge-1024", "formations-512", "formations-1024"])]
    network: String,
    /// The file that holds it between runs
    checkpoint: PathBuf,
    /// For a new checkpoint, other shapes than those of plans.rs, such as 012345,456789. For formations, give it once
    /// for each, with its cells in front: 012456:89cdae,37bfae
    #[arg(long, global = true)]
    shapes: Vec<String>,
    /// A size's or an edge's stages are practised in proportion to this power of their death rate
    #[arg(long, global = true, default_value_t = 0.35)]
    focus: f32,
    #[command(flatten)]
    mix: formations::Mix,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Learn by self-play, resuming the checkpoint if it exists
    Learn(Learn),
    /// Drop from the formations' checkpoint the corrections that an export of this size would drop
    Prune(Size),
    /// Prune and round to at most this size, and put the result in a weights file in place of what it has
    Export {
        #[command(flatten)]
        size: Size,
        weights: PathBuf,
        /// Logits added to the formations' estimates, so that they fit play with a search
        #[arg(long, default_value_t = 0.0)]
        bias: f32,
    },
}

#[derive(Args)]
struct Size {
    bytes: usize,
    /// Million moves played to find the importance of each weight
    #[arg(long, default_value_t = 25)]
    survey: u64,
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
    /// The score that a size's new network expects of every board
    #[arg(long, default_value_t = 0.0)]
    optimism: f32,
}

fn main() -> Result<()> {
    let Cli { network, checkpoint, shapes, focus, mix, command } = Cli::parse();
    let (last_shapes, exponent) =
        (shapes.last().map(String::as_str), |goal: &str| goal.parse().map(|goal: u32| goal.ilog2() as u8));
    match network.split_once('-') {
        Some(("edge", goal)) => {
            symmetric::run(plans::edge(exponent(goal)?, last_shapes)?, &checkpoint, focus, &command)
        }
        Some((_, goal)) => formations::run(plans::formations(exponent(goal)?, &shapes)?, &checkpoint, &mix, &command),
        None => symmetric::run(plans::game(&network, last_shapes)?, &checkpoint, focus, &command),
    }
}
