//! `pocket2048 page --site`: the page with what a host needs for the home screen and for offline use.

use super::icon::{self, Outline};
use super::{STAMP, build_of};
use crate::files;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::Path;

const INDEX: &str = "index.html";
/// What the lone page's content policy says, and what a site's says instead.
const POLICY_CHANGES: [(&str, &str); 3] = [
    ("; script-src ", "; manifest-src 'self'; script-src 'self' "),
    ("; img-src ", "; img-src 'self' "),
    ("; worker-src ", "; worker-src 'self' "),
];

/// One of the site's files.
struct SiteFile {
    name: &'static str,
    bytes: Vec<u8>,
    /// Every version of the file holds this. Without it, only an equal file is known for the site's own.
    signature: Option<&'static str>,
}

pub fn write(page: &str, folder: &Path) -> Result<()> {
    let old_index = fs::read_to_string(folder.join(INDEX)).unwrap_or_default();
    // A copy of this build may hold its owner's edits.
    let is_current = build_of(&old_index) == build_of(page) && old_index.contains("</html>");
    let site = site_files(if is_current { &old_index } else { page })?;
    for SiteFile { name, bytes, signature } in &site {
        let path = folder.join(name);
        let Ok(old) = fs::read(&path) else { continue };
        let is_own = old == *bytes || signature.is_some_and(|text| String::from_utf8_lossy(&old).contains(text));
        ensure!(is_own, "{} is another site's file: choose a folder for the game alone", files::name(&path));
    }
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", files::name(folder)))?;
    for SiteFile { name, bytes, .. } in site {
        let path = folder.join(name);
        fs::write(&path, bytes).with_context(|| format!("cannot write {}", files::name(&path)))?;
    }
    Ok(())
}

/// service-worker.js lists these files, and manifest.webmanifest and head.html name the icons.
fn site_files(page: &str) -> Result<[SiteFile; 8]> {
    let file = |name, bytes, signature| SiteFile { name, bytes, signature };
    Ok([
        file("icon-192.png", icon::png(192, Outline::Rounded)?, None),
        file("icon-512.png", icon::png(512, Outline::Rounded)?, None),
        file("icon-maskable.png", icon::png(512, Outline::Square)?, None),
        file("apple-touch-icon.png", icon::png(180, Outline::Square)?, None),
        file("manifest.webmanifest", include_str!("manifest.webmanifest").into(), None),
        file("site.js", include_str!("site.js").into(), Some("2048 will not open offline")),
        file("service-worker.js", include_str!("service-worker.js").into(), Some("pocket2048-sources")),
        file(INDEX, hosted(page).into(), Some(STAMP)),
    ])
}

fn hosted(page: &str) -> String {
    if page.contains(r#"href="manifest.webmanifest""#) {
        return page.into();
    }
    let page = page.replacen("<title>", concat!(include_str!("head.html"), "<title>"), 1);
    POLICY_CHANGES.iter().fold(page, |page, (lone, hosted)| page.replacen(lone, hosted, 1))
}
