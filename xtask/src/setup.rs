//! Installs what building and testing need when it is missing, or says exactly what to install.

use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

const WASM: &str = "wasm32-unknown-unknown";
const CHROMIUMS: [&str; 4] = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

fn has(program: &str) -> bool {
    which::which(program).is_ok()
}

pub fn wasm_target(shell: &Shell) -> Result<()> {
    let libraries = cmd!(shell, "rustc --print target-libdir --target {WASM}").read()?;
    if Path::new(&libraries).exists() {
        return Ok(());
    }
    cmd!(shell, "rustup target add {WASM}").run().with_context(|| {
        format!(
            "install Rust's {WASM} target: `rustup target add {WASM}`, or rust and rust-std-{WASM} from conda-forge"
        )
    })
}

pub fn linters(shell: &Shell) -> Result<()> {
    for (command, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if cmd!(shell, "cargo {command} --version").read().is_err() {
            cmd!(shell, "rustup component add {component}").run().with_context(|| format!("install {component}"))?;
        }
    }
    Ok(())
}

/// The full path, because Windows does not find `npm.cmd` by its short name.
pub fn npm() -> Result<PathBuf> {
    which::which("npm").context("install Node.js 20 or later with npm, from https://nodejs.org")
}

pub fn npm_packages(shell: &Shell) -> Result<()> {
    let npm = npm()?;
    let modified = |path: &str| shell.current_dir().join(path).metadata().and_then(|file| file.modified()).ok();
    if modified("node_modules/.package-lock.json") < modified("package-lock.json") {
        cmd!(shell, "{npm} ci --no-audit --no-fund").run()?;
    }
    Ok(())
}

/// Returns false where Debian's packages cannot be installed without asking for a password.
fn apt_install(shell: &Shell, packages: &[&str]) -> bool {
    let is_root = cmd!(shell, "id -u").read().is_ok_and(|id| id == "0");
    let sudo: &[&str] = if is_root { &[] } else { &["sudo", "-n"] };
    let apt = |arguments: &[&str]| {
        cmd!(shell, "env {sudo...} env DEBIAN_FRONTEND=noninteractive apt-get -qq {arguments...}")
            .ignore_stdout()
            .run()
            .is_ok()
    };
    has("apt-get") && apt(&["update"]) && apt(&[&["install", "-y"], packages].concat())
}

/// e2e/support/browsers.mjs looks in the same places.
pub fn chromium(shell: &Shell) -> Result<()> {
    if shell.var_os("CHROMIUM").is_some()
        || CHROMIUMS.into_iter().any(has)
        || apt_install(shell, &["chromium", "fonts-noto-cjk"])
    {
        return Ok(());
    }
    let npm = npm()?;
    cmd!(shell, "{npm} exec -- playwright install chromium")
        .run()
        .context("install Chromium or Chrome, and put it on PATH or its path in CHROMIUM")
}

/// Firefox, and WebKitGTK with its driver and a display for it.
pub fn other_browsers(shell: &Shell) -> Result<()> {
    let wanted = [
        (has("firefox") || has("firefox-esr"), "firefox-esr"),
        (has("WebKitWebDriver"), "webkit2gtk-driver"),
        (has("Xvfb"), "xvfb"),
    ];
    let missing: Vec<&str> = wanted.into_iter().filter(|(is_there, _)| !is_there).map(|(_, package)| package).collect();
    if !missing.is_empty() && !apt_install(shell, &missing) {
        bail!("install these Debian packages, or their equivalents: {}", missing.join(" "));
    }
    Ok(())
}
