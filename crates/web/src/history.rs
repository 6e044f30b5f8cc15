//! The browser's Back. The history holds an entry for each thing that Back can close.
//!
//! Entries are never taken away, since going back takes time and would race with whatever the player does next. When
//! the page closes something itself, the entry stays: it serves the next dialog, or Back passes through it.

use crate::dom::window;
use std::cell::Cell;
use wasm_bindgen::JsValue;

thread_local! {
    /// How many of our entries lie behind the present one. It is also that entry's state.
    static DEPTH: Cell<u32> = Cell::new(depth_of_entry());
}

fn depth_of_entry() -> u32 {
    window().history().and_then(|history| history.state()).ok().and_then(|state| state.as_f64()).unwrap_or(0.0) as u32
}

/// Makes sure that Back can be pressed this many times without leaving the page.
pub fn reserve(depth: u32) {
    while DEPTH.get() < depth {
        DEPTH.set(DEPTH.get() + 1);
        let _ = window().history().and_then(|history| history.push_state(&DEPTH.get().into(), ""));
    }
}

/// After a `popstate`: whether the player went back rather than forward.
pub fn went_back() -> bool {
    DEPTH.replace(depth_of_entry()) > DEPTH.get()
}

pub fn go_further_back() {
    let _ = window().history().and_then(|history| history.back());
}

/// Takes the fragment off the address, so that a reload does not import it again.
pub fn take_fragment() -> Option<String> {
    let address = window().location().href().ok()?;
    let (page, fragment) = address.split_once('#').filter(|(_, fragment)| !fragment.is_empty())?;
    let state = JsValue::from(DEPTH.get());
    let _ = window().history().and_then(|history| history.replace_state_with_url(&state, "", Some(page)));
    Some(fragment.into())
}
