//! Lines of `KEY=VALUE;` as the stored daily, practice and other records. The page must show every screen that reads
//! them, and keep the player's game.

#![no_main]

#[allow(dead_code, unused_imports)]
#[path = "../../crates/app/tests/stories/support/mod.rs"]
mod support;

use pocket2048::Seed;
use support::{Device, Tab};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut tab = Device::numbered(0).open();
    tab.play(2);
    let game = tab.game();
    tab.wait(1000);
    tab.device.profile.borrow_mut().database.extend(text.split(';').filter_map(record));
    tab = tab.device.open();
    // What the engine says of a board is not under test, and would take nearly all the time.
    tab.worker = None;
    assert_eq!(tab.game(), game);

    tab.menu("open-calendar");
    press_each(&mut tab, "day-");
    tab.press("back");
    tab.press("open-stats");
    tab.press("close");
    let ways_in = {
        tab.menu("start-practice");
        tab.controls("")
    };
    // The length picks one, since each leads away from the others.
    tab.press(&ways_in[text.len() % ways_in.len()]);
    for arrow in ["ArrowLeft", "ArrowDown", "ArrowRight"] {
        tab.key(arrow);
        tab.page_text();
    }
    tab.reload();
    tab.menu("today");
    tab.page_text();
});

/// With a checksum that holds, or no change would ever reach the parser behind it.
fn record(line: &str) -> Option<(String, String)> {
    let (key, value) = line.trim().split_once('=')?;
    let value = match value.strip_prefix("1,").and_then(|rest| rest.rsplit_once(',')) {
        Some((body, _)) => format!("1,{body},{:08x}", Seed::from_text(body).draw(0) >> 32),
        None => value.into(),
    };
    (key.starts_with("record/") || key.starts_with("day/")).then(|| (key.into(), value))
}

fn press_each(tab: &mut Tab, prefix: &str) {
    for id in tab.controls(prefix) {
        tab.press(&id);
    }
}
