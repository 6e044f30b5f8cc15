//! Carries out what the app asked for.

use crate::dom::{by_id, document, listen, once, property, when_settled, window};
use crate::runtime::dispatch;
use crate::{boot, console, database, files, local};
use pocket2048_app::{Action, Effect, Timer};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;
use web_sys::{BroadcastChannel, HtmlDocument, HtmlInputElement};

const POLL_MILLIS: i32 = 1000;

type Callback = Closure<dyn Fn(JsValue)>;

thread_local! {
    /// A hint only: tabs also catch up when they get the focus, and a write checks for itself.
    static CHANNEL: Option<BroadcastChannel> = BroadcastChannel::new("pocket2048").ok();
    /// Each timer's callback and its latest handle.
    static TIMERS: RefCell<Vec<(Timer, Callback, i32)>> = const { RefCell::new(Vec::new()) };
}

pub fn listen_to_other_tabs() {
    CHANNEL
        .with(|channel| channel.iter().for_each(|channel| listen(channel, "message", |_| dispatch(Action::CatchUp))));
    let is_webkit =
        window().navigator().user_agent().is_ok_and(|agent| agent.contains("WebKit/") && !agent.contains("Chrome/"));
    if is_webkit && window().location().href().is_ok_and(|address| address.starts_with("file:")) {
        poll_store();
    }
}

/// WebKit delivers no messages between local files.
fn poll_store() {
    if !document().hidden() || document().has_focus().unwrap_or(false) {
        dispatch(Action::CatchUp);
    }
    let _ = window().set_timeout_with_callback_and_timeout_and_arguments_0(&once(|_| poll_store()), POLL_MILLIS);
}

pub fn carry_out(effect: Effect) {
    match effect {
        Effect::Ready => boot::ready(),
        Effect::Read(purpose, prefixes) => {
            database::read(prefixes, move |entries| dispatch(Action::Read(purpose, entries)))
        }
        Effect::Write(batch) => database::write(batch, |outcomes| dispatch(Action::Written(outcomes))),
        Effect::TellOtherTabs => {
            CHANNEL.with(|channel| channel.iter().for_each(|channel| drop(channel.post_message(&JsValue::NULL))))
        }
        Effect::Persist => persist(),
        Effect::SetLocal(key, value) => _ = local::set(&key, &value),
        Effect::RaiseLocal(key, number) => local::raise(&key, number),
        Effect::RemoveLocal(key) => local::remove(&key),
        Effect::Rescue { key, text, replaces } => {
            if local::set(&key, &text) {
                replaces.iter().for_each(|key| local::remove(key));
            }
        }
        Effect::Timer(timer, millis) => set_timer(timer, millis),
        Effect::Ask(id, request) => boot::ask(id, request.as_slice().into()),
        Effect::Settle(promise, result) => console::settle(promise, result),
        Effect::Copy(text) => copy(text),
        Effect::Download { name, bytes } => files::download(&name, &bytes),
        Effect::Focus(id) => focus(id),
    }
}

pub fn focus(id: &str) {
    let Some(element) = document().get_element_by_id(id) else { return };
    match id {
        "board" => drop(element.set_attribute("data-quiet-focus", "")),
        "panel-title" => by_id("panel-body").set_scroll_top(0),
        _ => {}
    }
    let _ = element.unchecked_ref::<web_sys::HtmlElement>().focus();
}

fn set_timer(timer: Timer, millis: u32) {
    TIMERS.with_borrow_mut(|timers| {
        let place = timers.iter().position(|known| known.0 == timer).unwrap_or_else(|| {
            timers.push((timer, Closure::new(move |_| dispatch(Action::Timer(timer))), 0));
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
    if let Some(promise) = storage.is_object().then(|| storage.persist().ok()).flatten() {
        when_settled(&promise, drop);
    }
}

fn copy(text: String) {
    let clipboard = window().navigator().clipboard();
    if property(&clipboard, "writeText").is_undefined() {
        let _ = window().request_animation_frame(&once(move |_| {
            dispatch(Action::Copied(copy_by_selection(&text).unwrap_or(false)))
        }));
        return;
    }
    when_settled(&clipboard.write_text(&text), move |refusal| {
        dispatch(Action::Copied(refusal.is_undefined() || copy_by_selection(&text).unwrap_or(false)));
    });
}

/// The older way, which also works on a plain http address.
fn copy_by_selection(text: &str) -> Result<bool, JsValue> {
    let focused = document().active_element();
    let field: HtmlInputElement = document().create_element("input")?.unchecked_into();
    field.set_value(text);
    by_id("panel").append_child(&field)?;
    field.select();
    let worked = document().unchecked_into::<HtmlDocument>().exec_command("copy");
    field.remove();
    focused.iter().for_each(|element| focus(&element.id()));
    worked
}
