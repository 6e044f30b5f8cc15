//! The trainer: `cargo xtask train --help`. docs/engine.md has the commands that made the shipped weights.

mod checkpoint;
mod course;
mod export;
mod games;
mod learner;
mod scale;
mod stages;
mod stakes;
mod stretches;
mod tables;

use anyhow::{Context, Result};
use clap::{Args, Parser, Subcommand};
use course::Course;
use games::Games;
use learner::{Learner, Method};
use pocket2048::internal::{Bundle, Frame, LAYOUTS, Layout, STRETCHES};
use std::path::{Path, PathBuf};
use stretches::Stretches;
use tables::Tables;

#[derive(Parser)]
#[command(about = "Learns and exports the engine's networks")]
struct Cli {
    /// Which network
    #[arg(value_parser = LAYOUTS.each_ref().map(|layout| layout.name))]
    network: String,
    /// The file that holds it between runs
    checkpoint: PathBuf,
    /// Stages are practised in proportion to this power of their death rate
    #[arg(long, global = true, default_value_t = 0.35)]
    focus: f32,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Learn by self-play, resuming the checkpoint if it exists
    Learn(Learn),
    /// Prune and round the network to at most this size, and put it in its section of a weights file
    Export {
        bytes: usize,
        weights: PathBuf,
        /// Million moves played to find what is at stake in each weight
        #[arg(long, default_value_t = 25)]
        survey: u64,
    },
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
    /// The ticks that a new network expects of every board
    #[arg(long, default_value_t = 0.0)]
    optimism: f32,
}

fn main() -> Result<()> {
    let cli = Cli::parse();
    let place = LAYOUTS.iter().position(|layout| layout.name == cli.network).context("no such network")?;
    match &LAYOUTS[place] {
        layout if STRETCHES.contains(&place) => run::<_, 32>(Stretches::new(layout.top, cli.focus), place, &cli),
        layout if layout.frame == Frame::CLASSIC => run::<_, 32>(Games::new(layout, cli.focus), place, &cli),
        layout => run::<_, 16>(Games::new(layout, cli.focus), place, &cli),
    }
}

fn run<C: Course, const N: usize>(course: C, place: usize, cli: &Cli) -> Result<()> {
    let layout = &LAYOUTS[place];
    match &cli.command {
        Command::Learn(options) => learn::<C, N>(course, layout, &cli.checkpoint, options),
        Command::Export { bytes, weights, survey } => {
            let tables = checkpoint::load(&cli.checkpoint)?;
            let stakes = Learner::<C, N>::survey(course, layout, &tables, survey * 1_000_000);
            let rounded = export::Weights::new(layout, &tables, &stakes).fit(*bytes);
            eprintln!("writing {}", rounded.summary());
            let file = std::fs::read(weights).with_context(|| format!("reading {}", weights.display()))?;
            let bundle = Bundle::open(&file).with_context(|| format!("{} is no weights file", weights.display()))?;
            std::fs::write(weights, bundle.file_with(place, rounded.encode()))
                .with_context(|| format!("writing {}", weights.display()))
        }
    }
}

fn learn<C: Course, const N: usize>(
    course: C,
    layout: &'static Layout,
    checkpoint: &Path,
    options: &Learn,
) -> Result<()> {
    let mut tables =
        if checkpoint.exists() { checkpoint::load(checkpoint)? } else { Tables::optimistic(options.optimism, N) };
    let mut learner = Learner::<C, N>::new(course, layout, options.method, tables.progress.moves);
    while tables.progress.moves < options.until * 1_000_000 {
        let started = cpu_time::ProcessTime::now();
        tables.fade(options.keep);
        let moves = learner.run(&tables, options.every * 1_000_000);
        let seconds = started.elapsed().as_secs_f64();
        tables.progress.moves += moves;
        tables.progress.cpu_seconds += seconds.round() as u64;
        checkpoint::save(&tables, checkpoint)?;
        eprintln!(
            "{:>6}M moves  {:>5} CPU s  {:.2}M moves/s  {}",
            tables.progress.moves / 1_000_000,
            tables.progress.cpu_seconds,
            moves as f64 / seconds / 1e6,
            learner.course.report(),
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use pocket2048::internal::{Packed, Space, decode};

    fn learns_resumes_and_exports<C: Course, const N: usize>(
        course: impl Fn() -> C,
        board: Packed,
        layout: &'static Layout,
    ) {
        let folder = std::env::temp_dir().join(format!("pocket2048-train-{}-{}", layout.name, std::process::id()));
        std::fs::create_dir_all(&folder).unwrap();
        let path = folder.join("test.checkpoint");
        let cli = Cli::parse_from(["train", layout.name, "unused", "learn", "--until", "1"]);
        let Command::Learn(options) = cli.command else { panic!() };
        let (mut tables, mut learner) =
            (Tables::optimistic(0.0, N), Learner::<C, N>::new(course(), layout, options.method, 1));
        tables.progress.moves = learner.run(&tables, 30_000);
        checkpoint::save(&tables, &path).unwrap();
        let resumed = checkpoint::load(&path).unwrap();
        std::fs::remove_dir_all(folder).unwrap();
        assert_eq!(resumed.progress.moves, tables.progress.moves);

        let weights =
            export::Weights::new(layout, &resumed, &Learner::<C, N>::survey(course(), layout, &resumed, 100_000));
        let network = decode(layout, &weights.round(1e-4).encode());
        let mut places = tables::Places::default();
        learner.aim(&mut places, board);
        let (learned, exported) = (tables.value(&places), network.value(&learner.course.view(board)) as f32);
        assert!(learned > 100.0 && (exported - learned).abs() < 64.0, "{learned} became {exported}");
    }

    #[test]
    fn learning_resumes_and_exports_what_it_learned() {
        let [classic, _, square, _, _, stretch] = &LAYOUTS;
        learns_resumes_and_exports::<_, 32>(|| Games::new(classic, 0.0), Packed(0x0001_0021), classic);
        learns_resumes_and_exports::<_, 16>(|| Games::new(square, 0.0), Packed(0x0001_0021), square);
        learns_resumes_and_exports::<_, 32>(|| Stretches::new(stretch.top, 0.0), Packed(0xf210_ffff), stretch);
    }
}
