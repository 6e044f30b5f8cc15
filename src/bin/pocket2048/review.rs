//! `pocket2048 review`.

use crate::{batch, files, review_text, terminal, weights};
use anyhow::{Context, Result};
use indicatif::{ParallelProgressIterator, ProgressBar, ProgressFinish};
use pocket2048::{Engine, Game, Review, Weights};
use rayon::prelude::*;
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Options {
    /// Files that each hold a game code or a 2048verse replay; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Read a game from each line, and answer each with a line
    #[arg(long)]
    lines: bool,
    /// Print a line of JSON for each game, with a grade for every move
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    weights: weights::Options,
}

pub fn run(options: &Options, out: &mut impl Write) -> Result<()> {
    rayon::ThreadPoolBuilder::new()
        .build_global()
        .context("cannot start a thread for each core: set RAYON_NUM_THREADS to fewer threads")?;
    let weights = options.weights.read()?;
    if options.lines {
        let answer = if options.json { as_json } else { as_line };
        return batch::answer_lines(&options.files, options.json, out, |path, game| answer(path, game, &weights));
    }
    let mut gap = "";
    batch::answer_files(&options.files, out, |path, game, out| {
        if options.json {
            return Ok(writeln!(out, "{}", as_json(path, game, &weights))?);
        }
        if options.files.len() > 1 {
            writeln!(out, "{}==> {} <==", std::mem::replace(&mut gap, "\n"), files::name(path))?;
        }
        review_text::print(game, &review(game, &weights), out)
    })
}

fn review(game: &Game, weights: &Weights) -> Review {
    let history: Vec<_> = game.history().collect();
    let verdicts = history
        .par_iter()
        .with_min_len(256)
        .progress_with(ProgressBar::new(history.len() as u64).with_finish(ProgressFinish::AndClear))
        .map_init(
            || Engine::with_weights(weights.clone()),
            |engine, (position, turn)| engine.judge(&position.board, turn.direction),
        );
    Engine::with_weights(weights.clone()).sum_up(game, verdicts.flatten().collect())
}

fn as_json(path: &Path, game: &Game, weights: &Weights) -> String {
    batch::with_file(&review(game, weights).to_json(), path)
}

fn as_line(path: &Path, game: &Game, weights: &Weights) -> String {
    let review = review(game, weights);
    let moves: Vec<String> = review.moments.iter().map(|moment| (moment.index + 1).to_string()).collect();
    let moments = match &moves[..] {
        [] => "no key moment".into(),
        [only] => format!("key moment at move {only}"),
        _ => format!("key moments at moves {}", moves.join(", ")),
    };
    let accuracy = review.accuracy.map_or(String::new(), |accuracy| format!("accuracy {accuracy}; "));
    format!("{}: {}; {accuracy}{moments}", files::name(path), terminal::describe(game))
}
