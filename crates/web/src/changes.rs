//! The event `game2048:change`. It waits until the app is free, because a listener may call the console.

use crate::dom::window;
use js_sys::JSON;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use web_sys::{CustomEvent, CustomEventInit};

thread_local! {
    /// The game's state after each change, as JSON.
    static WAITING: RefCell<VecDeque<String>> = const { RefCell::new(VecDeque::new()) };
    static IS_DISPATCHING: Cell<bool> = const { Cell::new(false) };
}

pub fn note(state: String) {
    WAITING.with_borrow_mut(|waiting| waiting.push_back(state));
}

/// A change that a listener makes joins the queue, so a bot that moves on every change does not pile up calls.
pub fn dispatch() {
    if IS_DISPATCHING.replace(true) {
        return;
    }
    while let Some(state) = WAITING.with_borrow_mut(VecDeque::pop_front) {
        let options = CustomEventInit::new();
        options.set_detail(&JSON::parse(&state).unwrap_or_default());
        let _ = CustomEvent::new_with_event_init_dict("game2048:change", &options)
            .and_then(|event| window().dispatch_event(&event));
    }
    IS_DISPATCHING.set(false);
}
