//! Every check, quickest first.

use crate::setup;
use anyhow::{Context, Result, ensure};
use std::path::Path;
use xshell::{Shell, cmd};

pub fn all(shell: &Shell, all_browsers: bool) -> Result<()> {
    setup::linters(shell)?;
    setup::wasm_target(shell)?;
    setup::npm_packages(shell)?;
    setup::chromium(shell)?;
    if all_browsers {
        setup::other_browsers(shell)?;
        shell.set_var("REQUIRE_ALL_BROWSERS", "1");
    }
    let npm = setup::npm()?;
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "{npm} run --silent lint").run()?;
    cmd!(shell, "{npm} run --silent types").run()?;
    cmd!(shell, "cargo clippy --quiet --locked --workspace --all-targets -- -D warnings").run()?;
    cmd!(shell, "cargo clippy --quiet --package pocket2048 --no-default-features -- -D warnings").run()?;
    cmd!(shell, "cargo clippy --quiet --package pocket2048-web --target wasm32-unknown-unknown -- -D warnings")
        .run()?;
    cmd!(shell, "cargo test --workspace").run()?;
    if shell.path_exists("../shared/data") {
        cmd!(shell, "cargo test --workspace --tests -- --ignored reference_").run()?;
    }
    let installed = installs(shell)?;
    cmd!(shell, "{npm} exec -- playwright test").env("POCKET2048", installed).run()?;
    Ok(())
}

/// Installs the command in each way that people do, and returns the path of one.
fn installs(shell: &Shell) -> Result<std::path::PathBuf> {
    let root = shell.current_dir();
    let work = root.join("target/install-check");
    let scratch = shell.create_temp_dir()?;
    let (repository, unpacked) = (scratch.path().join("repository"), scratch.path().join("unpacked"));

    // A repository of the working tree, so that the check also covers what is not committed yet.
    for file in cmd!(shell, "git ls-files --cached --others --exclude-standard")
        .read()?
        .lines()
        .filter(|file| shell.path_exists(file))
    {
        shell.write_file(repository.join(file), shell.read_binary_file(file)?)?;
    }
    cmd!(shell, "git -C {repository} init --quiet").run()?;
    cmd!(shell, "git -C {repository} add --all").run()?;
    cmd!(shell, "git -C {repository} -c user.name=check -c user.email=check@example.invalid -c commit.gpgsign=false commit --quiet --message check").run()?;
    let url = format!("file://{}", repository.display());
    install(shell, &work, "from-git", &["install", "--git", &url])?;

    let readme = shell.read_file("README.md")?;
    let line = readme.lines().find(|line| line.starts_with("cargo install")).context("the README installs nothing")?;
    let words: Vec<&str> = line.split_whitespace().skip(1).take_while(|word| *word != "#").collect();
    let in_clone = shell.push_dir(&repository);
    install(shell, &work, "as-in-readme", &words)?;
    drop(in_clone);

    cmd!(shell, "cargo package --quiet --allow-dirty --no-verify --package pocket2048 --target-dir {work}").run()?;
    let name = format!("pocket2048-{}", env!("CARGO_PKG_VERSION"));
    shell.create_dir(&unpacked)?;
    cmd!(shell, "tar -xzf {work}/package/{name}.crate -C {unpacked}").run()?;
    install(shell, &work, "from-crate", &["install", "--path", &unpacked.join(name).to_string_lossy()])
}

fn install(shell: &Shell, work: &Path, name: &str, arguments: &[&str]) -> Result<std::path::PathBuf> {
    let prefix = work.join(name);
    shell.remove_path(&prefix)?;
    // All settings are in the environment, so that the command is word for word what people type.
    cmd!(shell, "cargo {arguments...}")
        .env("CARGO_INSTALL_ROOT", &prefix)
        .env("CARGO_TARGET_DIR", work)
        .env("CARGO_TERM_QUIET", "true")
        // Any attempt to build for the wasm target fails on these flags, as it would without the target.
        .env("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS", "--sysroot=/no-wasm-target")
        // Full optimisation would take most of the time, and prove nothing more.
        .env("CARGO_PROFILE_RELEASE_LTO", "off")
        .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "1")
        .env("CARGO_PROFILE_RELEASE_CODEGEN_UNITS", "16")
        .run()?;
    let (command, page) = (prefix.join("bin/pocket2048"), shell.read_binary_file("2048.html")?);
    ensure!(
        cmd!(shell, "{command} page").output()?.stdout == page,
        "{name}: `pocket2048 page` does not print 2048.html"
    );
    // Only on Linux can the environment both move the data directory and hide the browser.
    if cfg!(target_os = "linux") {
        let path = cmd!(shell, "{command}").env("XDG_DATA_HOME", &prefix).env("PATH", "").ignore_stderr().read()?;
        ensure!(shell.read_binary_file(path)? == page, "{name}: `pocket2048` does not write 2048.html");
    }
    Ok(command)
}
