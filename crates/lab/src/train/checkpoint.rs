//! The file that holds a network between runs: a header, then every entry.

use crate::tables::{ENTRIES, Entry, Progress, Tables};
use anyhow::{Context, Result, bail};
use std::fs;
use std::path::Path;

const MAGIC: &[u8; 8] = b"p2048ck1";

/// Writes beside the path and then renames, so that a kill leaves the last checkpoint whole.
pub fn save(tables: &Tables, path: &Path) -> Result<()> {
    let Progress { moves, cpu_seconds } = tables.progress;
    let header = [moves, cpu_seconds].map(|number| [number as u32, (number >> 32) as u32]);
    let entries = (0..ENTRIES).map(|index| tables.get(index));
    let words = entries.flat_map(|entry| [entry.tagged_weight as u32, entry.drift.to_bits(), entry.activity.to_bits()]);
    let bytes: Vec<u8> =
        MAGIC.iter().copied().chain(header.into_iter().flatten().chain(words).flat_map(u32::to_le_bytes)).collect();
    let partial = path.with_extension("partial");
    fs::write(&partial, bytes)
        .and_then(|()| fs::rename(&partial, path))
        .with_context(|| format!("writing {}", path.display()))
}

pub fn load(path: &Path) -> Result<Tables> {
    let bytes = fs::read(path).with_context(|| format!("reading {}", path.display()))?;
    let body = bytes.strip_prefix(MAGIC).unwrap_or_default();
    let words: Vec<u32> = body.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
    let Some((header, entries)) = words.split_first_chunk::<4>().filter(|(_, rest)| rest.len() == 3 * ENTRIES) else {
        bail!("{} is not a whole checkpoint of this trainer", path.display());
    };
    let [moves, cpu_seconds] = [0, 2].map(|at| u64::from(header[at]) | u64::from(header[at + 1]) << 32);
    let tables = Tables::new(Progress { moves, cpu_seconds });
    for (index, &[weight, drift, activity]) in entries.as_chunks().0.iter().enumerate() {
        tables.set(
            index,
            Entry { tagged_weight: weight as i32, drift: f32::from_bits(drift), activity: f32::from_bits(activity) },
        );
    }
    Ok(tables)
}
