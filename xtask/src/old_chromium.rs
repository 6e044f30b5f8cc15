//! Tries the page in a real old Chromium. PyPI keeps them, inside old releases of Qt WebEngine.
//! It needs x86-64 Linux and Python 3.10. On 108 and 112 the game must work, and on the older two say why it cannot.

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Version {
    #[value(name = "83")]
    V83,
    #[value(name = "102")]
    V102,
    #[value(name = "108")]
    V108,
    #[value(name = "112")]
    V112,
}

impl Version {
    fn number_and_wheels(self) -> (u32, &'static str) {
        match self {
            Self::V83 => (83, "PyQt5==5.15.10 PyQtWebEngine==5.15.6 PyQt5-Qt5==5.15.2 PyQtWebEngine-Qt5==5.15.2"),
            Self::V102 => (102, "PyQt6==6.4.2 PyQt6-WebEngine==6.4.0 PyQt6-Qt6==6.4.3 PyQt6-WebEngine-Qt6==6.4.3"),
            Self::V108 => (108, "PyQt6==6.5.3 PyQt6-WebEngine==6.5.0 PyQt6-Qt6==6.5.3 PyQt6-WebEngine-Qt6==6.5.3"),
            Self::V112 => (112, "PyQt6==6.6.1 PyQt6-WebEngine==6.6.0 PyQt6-Qt6==6.6.3 PyQt6-WebEngine-Qt6==6.6.3"),
        }
    }
}

pub fn try_page(shell: &Shell, version: Version) -> Result<()> {
    let (number, wheels) = version.number_and_wheels();
    let folder = shell.current_dir().join(format!("target/chromium-{number}"));
    let (python, wheels) = (folder.join("bin/python"), wheels.split(' '));
    if !shell.path_exists(folder.join("bin/pip")) {
        cmd!(shell, "python3 -m venv {folder}").run().context("install Python 3.10 or later, with its venv module")?;
    }
    cmd!(shell, "{python} -m pip install --quiet --disable-pip-version-check --only-binary :all: {wheels...}").run()?;
    Ok(cmd!(shell, "{python} e2e/old-chromium.py 2048.html {folder}.png").run()?)
}
