//! Carries out what the app asked for.

use crate::dom::{focus, property, when_settled, window};
use crate::inbox::post;
use crate::{boot, clipboard, files, promises, storage};
use js_sys::Array;
use pocket2048_app::{Action, Effect, Timer};
use std::cell::{Cell, RefCell};
use wasm_bindgen::prelude::*;

type Callback = Closure<dyn Fn(JsValue)>;

thread_local! {
    /// Each timer's callback and its latest handle.
    static TIMERS: RefCell<Vec<(Timer, Callback, i32)>> = const { RefCell::new(Vec::new()) };
    static IS_KEY_CLAIMED: Cell<bool> = const { Cell::new(false) };
}

/// Whether the app has claimed a key since the last call.
pub fn take_key_claim() -> bool {
    IS_KEY_CLAIMED.take()
}

pub fn carry_out(effect: Effect) {
    match effect {
        Effect::Ready => boot::ready(),
        Effect::ClaimKey => IS_KEY_CLAIMED.set(true),
        Effect::Store(request) => storage::perform(request),
        Effect::Persist => persist(),
        Effect::SetLocal(key, word) => _ = storage::set_local(key, word),
        Effect::Timer(timer, millis) => set_timer(timer, millis),
        Effect::Ask(order) => boot::ask(order.as_slice().into()),
        Effect::Settle(promise, result) => promises::settle(promise, result),
        Effect::Copy(text) => clipboard::copy(text),
        Effect::ShareText(text) => clipboard::share("text", &text.as_str().into(), || clipboard::copy(text)),
        Effect::ShareFile(file) => {
            let shared = Array::from_iter(files::to_js(&file, "text/plain"));
            clipboard::share("files", &shared, move || files::download(&file));
        }
        Effect::Download(file) => files::download(&file),
        Effect::Pick(expect) => files::pick(expect),
        Effect::Focus(id) => _ = focus(&id),
    }
}

fn set_timer(timer: Timer, millis: u32) {
    TIMERS.with_borrow_mut(|timers| {
        let place = timers.iter().position(|known| known.0 == timer).unwrap_or_else(|| {
            timers.push((timer, Closure::new(move |_| post(Action::Timer(timer))), 0));
            timers.len() - 1
        });
        let (_, callback, handle) = &mut timers[place];
        window().clear_timeout_with_handle(*handle);
        *handle = window()
            .set_timeout_with_callback_and_timeout_and_arguments_0(callback.as_ref().unchecked_ref(), millis as i32)
            .unwrap_or(0);
    });
}

fn persist() {
    let storage = window().navigator().storage();
    if let Some(promise) = property(&storage, "persist").is_function().then(|| storage.persist().ok()).flatten() {
        when_settled(&promise, drop);
    }
}
