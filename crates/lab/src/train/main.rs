//! The trainer: `cargo xtask train --help`. docs/engine.md has the commands that made the shipped weights.

mod checkpoint;
mod export;
mod learner;
mod scale;
mod stages;
mod stakes;
mod tables;

use anyhow::{Context, Result};
use clap::{Args, Parser, Subcommand};
use learner::{Learner, Method, Report};
use std::path::{Path, PathBuf};
use tables::{Progress, Tables};

const SURVEY_MOVES: u64 = 25_000_000;

#[derive(Parser)]
#[command(about = "Learns and exports the engine's network")]
struct Cli {
    /// The file that holds the network between runs
    checkpoint: PathBuf,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Learn by self-play, resuming the checkpoint if it exists
    Learn(Learn),
    /// Prune and round the network into a weights file of at most this size
    Export { bytes: usize, output: PathBuf },
}

#[derive(Args)]
struct Learn {
    /// Stop when the network has seen this many million moves in all
    #[arg(long)]
    until: u64,
    /// Million moves between reports and checkpoints
    #[arg(long, default_value_t = 200)]
    every: u64,
    #[arg(long, default_value_t = 2)]
    threads: u64,
    #[command(flatten)]
    method: Method,
    /// The share of the coherence history that outlives each checkpoint
    #[arg(long, default_value_t = 1.0)]
    keep: f32,
}

fn main() -> Result<()> {
    let Cli { checkpoint, command } = Cli::parse();
    match command {
        Command::Learn(options) => learn(&checkpoint, &options),
        Command::Export { bytes, output } => {
            let tables = checkpoint::load(&checkpoint)?;
            let rounded = export::Weights::new(&tables, &Learner::survey(&tables, SURVEY_MOVES)).fit(bytes);
            eprintln!("writing {}", rounded.summary());
            std::fs::write(&output, rounded.encode()).with_context(|| format!("writing {}", output.display()))
        }
    }
}

fn learn(checkpoint: &Path, options: &Learn) -> Result<()> {
    let mut tables = if checkpoint.exists() { checkpoint::load(checkpoint)? } else { Tables::new(Progress::default()) };
    let mut learners: Vec<Learner> =
        (0..options.threads).map(|thread| Learner::new(options.method, tables.progress.moves + thread)).collect();
    while tables.progress.moves < options.until * 1_000_000 {
        let started = cpu_time::ProcessTime::now();
        tables.fade(options.keep);
        let reports: Vec<Report> = std::thread::scope(|scope| {
            let (tables, share) = (&tables, options.every * 1_000_000 / options.threads);
            let threads: Vec<_> =
                learners.iter_mut().map(|learner| scope.spawn(move || learner.run(tables, share))).collect();
            threads.into_iter().map(|thread| thread.join().expect("a learner panicked")).collect()
        });
        let total = |field: &dyn Fn(&Report) -> u64| reports.iter().map(field).sum::<u64>() as f64;
        let (played, games, seconds) = (total(&|r| r.moves), total(&|r| r.games), started.elapsed().as_secs_f64());
        tables.progress.moves += played as u64;
        tables.progress.cpu_seconds += seconds.round() as u64;
        checkpoint::save(&tables, checkpoint)?;
        let rates = [0, 1, 2].map(|tile| format!("{:.1}", 100.0 * total(&|r| r.reached[tile]) / games));
        eprintln!(
            "{:>6}M moves  {:>5} CPU s  {:.2}M moves/s  one ply makes 2048/8192/16384 in {}% and wins {:.1}% of final stretches",
            tables.progress.moves / 1_000_000,
            tables.progress.cpu_seconds,
            played / seconds / 1e6,
            rates.join("/"),
            100.0 * total(&|r| r.stretches_won) / total(&|r| r.stretches).max(1.0),
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use pocket2048::internal::{Packed, Space, decode};

    #[test]
    fn learning_resumes_and_exports_what_it_learned() {
        let folder = std::env::temp_dir().join(format!("pocket2048-train-{}", std::process::id()));
        std::fs::create_dir_all(&folder).unwrap();
        let path = folder.join("test.checkpoint");
        let Command::Learn(options) = Cli::parse_from(["train", "unused", "learn", "--until", "1"]).command else {
            panic!()
        };
        let mut tables = Tables::new(Progress::default());
        tables.progress.moves = Learner::new(options.method, 1).run(&tables, 30_000).moves;
        checkpoint::save(&tables, &path).unwrap();
        let resumed = checkpoint::load(&path).unwrap();
        std::fs::remove_dir_all(folder).unwrap();
        assert_eq!(resumed.progress.moves, tables.progress.moves);

        let weights = export::Weights::new(&resumed, &Learner::survey(&resumed, 100_000));
        let network = decode(&weights.round(1e-4).encode()).unwrap();
        for board in [0x0000_0000_0001_0021, 0x0000_0001_0012_1234].map(Packed) {
            let mut lookups = tables::Lookups::default();
            lookups.aim_at(board);
            let learned = tables.value(&lookups);
            assert!(
                learned > 100.0 && (network.value(&board) as f32 - learned).abs() < 64.0,
                "{learned} became {}",
                network.value(&board)
            );
        }
    }
}
