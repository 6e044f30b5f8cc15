//! Carries out what the app asked for.

use crate::dom::{focus, property, when_settled, window};
use crate::inbox::post;
use crate::timers::Timers;
use crate::{boot, changes, clipboard, files, promises, sharing, storage};
use pocket2048_app::{Action, Effect, Timer};
use std::cell::Cell;

thread_local! {
    static TIMERS: Timers<Timer> = const { Timers::new(|timer| post(Action::Timer(timer))) };
    static IS_DEFAULT_PREVENTED: Cell<bool> = const { Cell::new(false) };
}

/// Whether the app has used a key since the last call.
pub fn take_prevented_default() -> bool {
    IS_DEFAULT_PREVENTED.take()
}

pub fn carry_out(effect: Effect) {
    match effect {
        Effect::Ready => boot::ready(),
        Effect::PreventDefault => IS_DEFAULT_PREVENTED.set(true),
        Effect::Store(request) => storage::perform(request),
        Effect::Sound(notes) => crate::speaker::play(notes),
        Effect::Vibrate(millis) => _ = window().navigator().vibrate_with_duration(millis),
        Effect::Persist => persist(),
        Effect::SetLocal(key, word) => _ = storage::set_local(key, &word),
        Effect::Timer(timer, millis) => TIMERS.with(|timers| timers.set(timer, millis)),
        Effect::Ask(order) => boot::ask(order.as_slice().into()),
        Effect::Settle(promise, result) => promises::settle(promise, result),
        Effect::Copy(text) => clipboard::copy(text),
        Effect::ShareText(text) => clipboard::share("text", &text.as_str().into(), || clipboard::copy(text)),
        Effect::ShareFile(file) => sharing::send_text_file(&file),
        Effect::SendPage { name, challenge } => sharing::send_page(&name, &challenge),
        Effect::SendPicture { id, name } => sharing::send_picture(id, name),
        Effect::GameChanged(state) => changes::note(state),
        Effect::Download(file) => files::download(&file),
        Effect::Pick(expect) => files::pick(expect),
        Effect::Focus(id) => _ = focus(&id),
    }
}

fn persist() {
    let storage = window().navigator().storage();
    if let Some(promise) = property(&storage, "persist").is_function().then(|| storage.persist().ok()).flatten() {
        when_settled(&promise, drop);
    }
}
