//! Builds 2048.html.

use crate::setup;
use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

const PAGE: &str = "2048.html";
/// Later rules win, so these keep their order. Any other style sheet follows them, by name.
const FIRST_STYLES: [&str; 9] = ["theme", "controls", "screen", "board", "play", "guide", "study", "panel", "records"];
const WEIGHTS: &str = "src/engine/weights.bin";
/// Everything that goes into the page. Files named `tests.rs`, and `src/bin`, do not.
const SOURCES: [&str; 12] = [
    "Cargo.toml",
    "Cargo.lock",
    "src",
    "crates/app/Cargo.toml",
    "crates/app/build.rs",
    "crates/app/src",
    "crates/app/words",
    "crates/store/Cargo.toml",
    "crates/store/src",
    "crates/web",
    "xtask/src/page.rs",
    "xtask/src/bindings.rs",
];
const PIECE_LENGTH: usize = 4096;
const MOST_BYTES: usize = 2 << 20;
const MOST_BYTES_WITHOUT_WEIGHTS: usize = 575_000;

#[derive(clap::Args)]
pub struct Options {
    /// Skip the slow steps and the size limits. The tests refuse to take the result for fresh
    #[arg(long)]
    draft: bool,
}

pub fn build(shell: &Shell, &Options { draft }: &Options) -> Result<()> {
    let (bindings, wasm) = crate::bindings::generate(&compile(shell)?)?;
    // The module begins with a zero byte, by which boot.js tells the two apart.
    let program = [bindings.as_bytes(), &wasm].concat();
    let deflated = if draft { miniz_oxide::deflate::compress_to_vec_zlib(&program, 6) } else { deflate(&program)? };
    let text =
        |path: &str| -> Result<String> { Ok(shell.read_file(format!("crates/web/{path}"))?.replace("\r\n", "\n")) };
    let (program_bytes, program) = (program.len(), Encoded::of(&deflated));
    let weights = Encoded::of(&shell.read_binary_file(WEIGHTS)?);
    let weights_bytes = weights.markup.len();
    let parts = [
        ("sources-hash", if draft { "draft".into() } else { sources_hash(&shell.current_dir())? }),
        ("style", style(shell)?),
        ("words", wording(shell)?),
        ("boot", format!("\n{}", text("boot.js")?)),
        ("own-copy", format!("\n{}", text("own-copy.js")?)),
        ("program", program.markup),
        ("program-bytes", program_bytes.to_string()),
        ("program-hash", program.hash),
        ("weights", weights.markup),
        ("weights-hash", weights.hash),
    ];
    let page = fill(&text("index.html")?, &parts)?;
    let without_weights = page.len() - weights_bytes;
    shell.write_file(PAGE, &page)?;
    eprintln!(
        "{PAGE}: {} bytes, {without_weights} without the network ({} of WebAssembly before deflating)",
        page.len(),
        wasm.len()
    );
    ensure!(
        draft || (page.len() <= MOST_BYTES && without_weights <= MOST_BYTES_WITHOUT_WEIGHTS),
        "the page is over its size limits"
    );
    Ok(())
}

fn style(shell: &Shell) -> Result<String> {
    let mut files = shell.read_dir("crates/web/style")?;
    files.sort();
    let place = |file: &PathBuf| FIRST_STYLES.iter().position(|name| file.ends_with(format!("{name}.css")));
    files.sort_by_key(|file| place(file).unwrap_or(FIRST_STYLES.len()));
    joined(shell, &files)
}

fn wording(shell: &Shell) -> Result<String> {
    let mut files = shell.read_dir("crates/app/words")?;
    files.sort();
    joined(shell, &files)
}

fn joined(shell: &Shell, files: &[PathBuf]) -> Result<String> {
    Ok(files.iter().map(|file| shell.read_file(file)).collect::<Result<Vec<_>, _>>()?.join("\n").replace("\r\n", "\n"))
}

fn compile(shell: &Shell) -> Result<PathBuf> {
    setup::wasm_target(shell)?;
    let root = shell.current_dir();
    let home = std::env::var_os("CARGO_HOME")
        .map(Into::into)
        .or_else(|| Some(std::env::home_dir()?.join(".cargo")))
        .context("no cargo home")?;
    // Panic messages hold source paths, and the builder's folders must not ship.
    let mut flags = vec![format!("--remap-path-prefix={}=.", root.display())];
    for registry in shell.read_dir(Path::new(&home).join("registry/src")).unwrap_or_default() {
        flags.push(format!("--remap-path-prefix={}=crates", registry.display()));
    }
    cmd!(shell, "cargo build --quiet --package pocket2048-web --target wasm32-unknown-unknown --profile page --target-dir target")
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .run()?;
    Ok(root.join("target/wasm32-unknown-unknown/page/pocket2048_web.wasm"))
}

fn deflate(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut deflated = Vec::new();
    zopfli::compress(
        zopfli::Options { iteration_count: 5.try_into()?, ..Default::default() },
        zopfli::Format::Zlib,
        bytes,
        &mut deflated,
    )?;
    Ok(deflated)
}

/// Replaces each `{{name}}` of the template, in one pass so that no part is mistaken for a place.
fn fill(template: &str, parts: &[(&str, String)]) -> Result<String> {
    let mut pieces = template.split("{{");
    let mut page = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (name, rest) = piece.split_once("}}").context("an unclosed place in index.html")?;
        page += &parts.iter().find(|part| part.0 == name).with_context(|| format!("no part is named {name}"))?.1;
        page += rest;
    }
    Ok(page)
}

/// Bytes as the inside of a template.
struct Encoded {
    /// Base 85 in pieces: Chromium parses short texts faster than one long one, and editors cope better with short
    /// lines. The line breaks are inside comments, so they add nothing to the text.
    markup: String,
    /// Of the text without the comments. A site's service worker tells a damaged page by it.
    hash: String,
}

impl Encoded {
    fn of(bytes: &[u8]) -> Encoded {
        let text = base85(bytes);
        let starts = (0..text.len()).step_by(PIECE_LENGTH);
        let pieces: Vec<&str> = starts.map(|start| &text[start..text.len().min(start + PIECE_LENGTH)]).collect();
        Encoded { markup: pieces.join("<!--\n-->"), hash: format!("{:x}", Sha256::digest(&text)) }
    }
}

/// The reverse of `decode85` in boot.js. It is 6% smaller than base 64. It has no `<`, `>` or `&`, so a browser writes
/// it out as it read it, and no `@`, so a host that rewrites e-mail addresses finds none.
fn base85(bytes: &[u8]) -> String {
    let mut text = (bytes.len().next_multiple_of(4) - bytes.len()).to_string();
    for chunk in bytes.chunks(4) {
        let word = chunk.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte));
        let digits = (0..5).rev().map(|place| b'(' + (word / 85u32.pow(place) % 85) as u8);
        text.extend(digits.map(char::from));
    }
    text.replace('<', "~").replace('>', "!").replace('@', "#")
}

/// The same for any compiler and any line endings.
fn sources_hash(root: &Path) -> Result<String> {
    let mut hash = Sha256::new();
    for entry in SOURCES.iter().flat_map(|source| walkdir::WalkDir::new(root.join(source)).sort_by_file_name()) {
        let entry = entry?;
        let name = entry.path().strip_prefix(root)?.to_string_lossy().replace('\\', "/");
        let is_source = ["rs", "toml", "lock", "html", "css", "js", "txt", "bin"]
            .iter()
            .any(|ending| name.ends_with(&format!(".{ending}")));
        if is_source && !name.starts_with("src/bin/") && !name.ends_with("/tests.rs") {
            let mut bytes = std::fs::read(entry.path())?;
            bytes.retain(|&byte| byte != b'\r' || name == WEIGHTS);
            hash.update(format!("{name} {}\n", bytes.len()));
            hash.update(bytes);
        }
    }
    Ok(format!("{:x}", hash.finalize())[..16].into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn page() -> String {
        std::fs::read_to_string(crate::root().join(PAGE)).unwrap()
    }

    #[test]
    fn the_committed_page_is_fresh() {
        let stamp = format!(r#"name="pocket2048-sources" content="{}""#, sources_hash(crate::root()).unwrap());
        assert!(page().contains(&stamp), "2048.html is stale: run `cargo xtask page`");
    }

    #[test]
    fn the_committed_page_is_within_its_size_limits() {
        let weights = Encoded::of(&std::fs::read(crate::root().join(WEIGHTS)).unwrap()).markup;
        let page = page();
        assert!(page.contains(&weights));
        assert!(page.len() <= MOST_BYTES && page.len() - weights.len() <= MOST_BYTES_WITHOUT_WEIGHTS);
    }
}
