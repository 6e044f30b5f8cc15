//! `--weights`, for every subcommand that uses the engine.

use crate::files;
use anyhow::{Context, Result, ensure};
use pocket2048::Weights;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

const MOST_MEGABYTES: u64 = 64;

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// Use this weights file, as the trainer writes it, and not the built-in one
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

impl Options {
    pub fn read(&self) -> Result<Weights> {
        match &self.weights {
            Some(path) => read(path).with_context(|| format!("--weights {}", files::name(path))),
            None => Ok(Weights::shipped()),
        }
    }
}

fn read(path: &Path) -> Result<Weights> {
    let mut bytes = Vec::new();
    File::open(path)?.take((MOST_MEGABYTES << 20) + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MOST_MEGABYTES << 20, "it is larger than {MOST_MEGABYTES} MiB");
    Ok(Weights::from_bytes(&bytes)?)
}
