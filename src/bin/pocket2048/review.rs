//! `pocket2048 review`.

use crate::{files, review_text};
use anyhow::Result;
use indicatif::{ParallelProgressIterator, ProgressBar, ProgressFinish};
use pocket2048::{Engine, Review};
use rayon::prelude::*;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// A game code or 2048verse replay; - is standard input
    file: PathBuf,
    /// Print JSON, with a grade for every move
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options, out: &mut impl Write) -> Result<()> {
    let game = files::read_game(&options.file)?;
    let history: Vec<_> = game.history().collect();
    let verdicts = history
        .par_iter()
        .with_min_len(256)
        .progress_with(ProgressBar::new(history.len() as u64).with_finish(ProgressFinish::AndClear))
        .map_init(Engine::new, |engine, (position, turn)| engine.judge(&position.board, turn.direction));
    let review = Review::new(&game, verdicts.flatten().collect());
    if options.json {
        return Ok(writeln!(out, "{}", review.to_json())?);
    }
    review_text::print(&game, &review, out)
}
