//! The browser's side of the page. It turns events into actions and carries out effects, and decides nothing.

#![cfg(target_arch = "wasm32")]

mod console;
mod database;
mod dom;
mod draw;
mod effects;
mod engine;
mod files;
mod listeners;
mod local;
mod locale;
mod runtime;

use dom::window;
use pocket2048_app::{Model, Surroundings};
use wasm_bindgen::prelude::*;

/// What boot.js offers.
mod boot {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(js_namespace = pocket2048)]
    extern "C" {
        pub fn ready();
        pub fn crash(message: &str);
        pub fn ask(id: u32, request: js_sys::Uint8Array);
    }
}

#[wasm_bindgen]
pub fn start_page() {
    std::panic::set_hook(Box::new(|panic| boot::crash(&panic.to_string())));
    let (model, effects) = Model::new(surroundings(), runtime::now());
    runtime::start(model, effects);
    listeners::attach();
}

fn surroundings() -> Surroundings {
    let (location, navigator) = (window().location(), window().navigator());
    let mut entropy = runtime::now().to_le_bytes();
    let _ = window().crypto().and_then(|crypto| crypto.get_random_values_with_u8_array(&mut entropy));
    let address = location.href().ok().filter(|href| href.starts_with("http"));
    Surroundings {
        entropy: u64::from_le_bytes(entropy),
        languages: navigator.languages().iter().filter_map(|tag| tag.as_string()).collect(),
        saves_follow_path: address.is_none() && navigator.user_agent().is_ok_and(|agent| agent.contains("Firefox/")),
        address: address.and_then(|href| Some(href.split('#').next()?.to_owned())),
        local: local::read_all(),
        locale: Box::new(locale::Intl::default()),
    }
}
