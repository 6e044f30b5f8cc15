//! `pocket2048 page --site`: the page with what a host needs for the home screen and for offline use.

use super::icon::{self, Outline};
use crate::files;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::Path;

const INDEX: &str = "index.html";
/// Every copy of the page holds this. service-worker.js looks for it too.
const STAMP: &str = r#"name="pocket2048-sources""#;
/// What the lone page's content policy says, and what a site's says instead.
const POLICY_CHANGES: [(&str, &str); 3] = [
    ("; script-src ", "; manifest-src 'self'; script-src 'self' "),
    ("; img-src ", "; img-src 'self' "),
    ("; worker-src ", "; worker-src 'self' "),
];

pub fn write(page: &str, folder: &Path) -> Result<()> {
    let index = folder.join(INDEX);
    ensure!(
        fs::read(&index).map_or(true, |old| String::from_utf8_lossy(&old).contains(STAMP)),
        "{} is another site's page: choose a folder for the game alone",
        files::name(&index)
    );
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", files::name(folder)))?;
    // service-worker.js lists these files, and manifest.webmanifest and head.html name the icons.
    let site = [
        ("icon-192.png", icon::png(192, Outline::Rounded)?),
        ("icon-512.png", icon::png(512, Outline::Rounded)?),
        ("icon-maskable.png", icon::png(512, Outline::Square)?),
        ("apple-touch-icon.png", icon::png(180, Outline::Square)?),
        ("manifest.webmanifest", include_str!("manifest.webmanifest").into()),
        ("site.js", include_str!("site.js").into()),
        ("service-worker.js", include_str!("service-worker.js").into()),
        (INDEX, hosted(page).into()),
    ];
    for (name, bytes) in site {
        let path = folder.join(name);
        fs::write(&path, bytes).with_context(|| format!("cannot write {}", files::name(&path)))?;
    }
    Ok(())
}

fn hosted(page: &str) -> String {
    let page = page.replacen("<title>", concat!(include_str!("head.html"), "<title>"), 1);
    POLICY_CHANGES.iter().fold(page, |page, (lone, hosted)| page.replacen(lone, hosted, 1))
}
