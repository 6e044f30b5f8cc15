//! `pocket2048` and `pocket2048 page`.

use crate::files;
use anyhow::{Context, Result};
use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

const PAGE: &[u8] = include_bytes!("../../../2048.html");

#[derive(clap::Args)]
pub struct Options {
    /// Where to write it
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
}

pub fn run(options: &Options, out: &mut impl Write) -> Result<()> {
    files::write(&options.output, PAGE, out)
}

/// The path never changes, because Firefox keeps saved games by it.
pub fn open(out: &mut impl Write) -> Result<()> {
    let folder =
        dirs::data_dir().context("no data directory was found: use `pocket2048 page -o 2048.html`")?.join("pocket2048");
    fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", files::name(&folder)))?;
    let path = folder.join("2048.html");
    files::write(&path, PAGE, out)?;
    writeln!(out, "{}", files::name(&path))?;
    if open::that_detached(&path).is_err() {
        writeln!(io::stderr(), "No browser could be started. Open that file in one to play.")?;
    }
    Ok(())
}
