//! The browser's side of the page. It turns events into actions and carries out effects, and decides nothing.
//!
//! Each module imports only those declared before it here.

#![cfg(target_arch = "wasm32")]

mod boot;
mod dom;
mod inbox;
mod timers;

mod storage;

mod changes;
mod clipboard;
mod engine;
mod files;
mod gamepads;
mod history;
mod locale;
mod picture;
mod promises;
mod speaker;

mod sharing;

mod platform;

mod patch;

mod board;

mod draw;
mod effects;

mod runtime;

mod console;
mod listeners;

use pocket2048_app::{Action, Surroundings};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn start_page() {
    std::panic::set_hook(Box::new(|panic| boot::crash(&panic.to_string())));
    storage::listen(|reply| inbox::post(Action::Store(reply)));
    runtime::start(Surroundings {
        entropy: platform::entropy(),
        platform: platform::describe(),
        local: storage::local_entries(),
        wording: dom::by_id("words").text_content().unwrap_or_default(),
        locale: Box::new(locale::Intl::default()),
    });
    listeners::attach();
}
