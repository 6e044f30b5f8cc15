//! `pocket2048` and `pocket2048 page`.

mod icon;
mod site;

use crate::files;
use anyhow::{Context, Result};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const PAGE: &str = include_str!("../../../../2048.html");
/// Every copy of the page holds this, followed by the hash of its sources. service-worker.js looks for it too.
const STAMP: &str = r#"name="pocket2048-sources" content=""#;

/// Which build this is a copy of, with or without its owner's edits. `None` if it is not the game.
fn build_of(page: &str) -> Option<&str> {
    let build = page.split_once(STAMP)?.1.split_once('"')?.0;
    build.bytes().all(|byte| byte.is_ascii_alphanumeric()).then_some(build)
}

#[derive(clap::Args)]
pub struct Options {
    /// Where to write it
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// Write a site for a static host instead, which installs to the home screen and opens offline
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    site: Option<PathBuf>,
}

pub fn run(options: &Options, out: &mut impl Write) -> Result<()> {
    match &options.site {
        Some(folder) => site::write(PAGE, folder),
        None => files::write(&options.output, PAGE.as_bytes(), out),
    }
}

/// The path never changes, because Firefox keeps saved games by it.
pub fn open(out: &mut impl Write) -> Result<()> {
    let folder =
        dirs::data_dir().context("no data directory was found: use `pocket2048 page -o 2048.html`")?.join("pocket2048");
    fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", files::name(&folder)))?;
    let path = folder.join("2048.html");
    install(&path).with_context(|| format!("cannot write {}", files::name(&path)))?;
    writeln!(out, "{}", files::name(&path))?;
    if open::that_detached(&path).is_err() {
        writeln!(io::stderr(), "No browser could be started. Open that file in one to play.")?;
    }
    // A browser that is refused the file tells nobody but the player, so the remedy is always given.
    if cfg!(target_os = "linux") {
        writeln!(
            io::stderr(),
            "If your browser cannot read it, as Ubuntu's snaps cannot, copy it to your Downloads folder and open the copy."
        )?;
    }
    Ok(())
}

/// The player may have edited the copy that is there. It stays if it is this build, and is otherwise set aside.
fn install(path: &Path) -> io::Result<()> {
    if let Ok(old) = fs::read(path) {
        let old = String::from_utf8_lossy(&old);
        if build_of(&old) == build_of(PAGE) && old.contains("</html>") {
            return Ok(());
        }
        let mut names = (1..).map(|number| path.with_file_name(format!("2048.earlier-{number}.html")));
        let aside = names.find(|name| !name.exists()).expect("the names never end");
        fs::rename(path, &aside)?;
        writeln!(
            io::stderr(),
            "The earlier copy of the game, with any edits of yours, is now {}.",
            files::name(&aside)
        )?;
    }
    fs::write(path, PAGE)
}
