//! The file that holds a network between runs: a version, and then a [`Header`] and the entries, in postcard's encoding.

use anyhow::{Context, Result};
use pocket2048::internal::Layout;
use serde::{Deserialize, Serialize};
use std::fs;
use std::path::Path;
use std::time::Duration;

const MAGIC: &[u8; 8] = b"p2048ck3";

#[derive(Serialize, Deserialize)]
pub struct Header {
    pub layout: Layout,
    pub moves: u64,
    cpu_time: Duration,
}

/// One weight and its temporal coherence.
#[derive(Serialize, Deserialize)]
pub struct Stored {
    pub index: u32,
    pub tagged_weight: i32,
    pub drift: f32,
    pub activity: f32,
}

impl Header {
    pub fn new(layout: Layout) -> Header {
        Header { layout, moves: 0, cpu_time: Duration::ZERO }
    }

    /// Adds a round of learning, and prints a line about it.
    pub fn count(&mut self, moves: u64, cpu_time: Duration, report: &str) {
        self.moves += moves;
        self.cpu_time += cpu_time;
        let (millions, speed) = (self.moves / 1_000_000, moves as f64 / cpu_time.as_secs_f64() / 1e6);
        eprintln!("{millions:>6}M moves  {:>5} CPU s  {speed:.2}M moves/s  {report}", self.cpu_time.as_secs());
    }
}

/// Writes beside the path and then renames, so that a kill leaves the last checkpoint whole.
pub fn save(path: &Path, header: &Header, entries: Vec<Stored>) -> Result<()> {
    let (bytes, partial) = (postcard::to_extend(&(header, entries), MAGIC.to_vec())?, path.with_extension("partial"));
    fs::write(&partial, bytes)
        .and_then(|()| fs::rename(&partial, path))
        .with_context(|| format!("writing {}", path.display()))
}

pub fn load(path: &Path) -> Result<(Header, Vec<Stored>)> {
    let bytes = fs::read(path).with_context(|| format!("reading {}", path.display()))?;
    let stored = bytes.strip_prefix(MAGIC).and_then(|body| postcard::from_bytes(body).ok());
    stored.with_context(|| format!("{} is not a whole checkpoint of this trainer", path.display()))
}
