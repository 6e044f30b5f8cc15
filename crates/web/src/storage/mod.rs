//! The browser's half of the store: it carries out the store's requests and passes on what happens. It decides nothing.

mod connection;
mod database;
mod local;

pub use local::{PREFIX as LOCAL_PREFIX, entries as local_entries};

use js_sys::{Function, Reflect};
use pocket2048_store::{Reply, Request, Timer, is_rescue_key};
use std::cell::{Cell, RefCell};
use wasm_bindgen::prelude::*;
use web_sys::{BroadcastChannel, EventTarget, Window};

const POLL_MILLIS: i32 = 1000;

type Callback = Closure<dyn Fn(JsValue)>;

thread_local! {
    static DELIVER: Cell<fn(Reply)> = const { Cell::new(drop) };
    /// A hint only: tabs also look when they get the focus, and a write checks for itself.
    static CHANNEL: Option<BroadcastChannel> = BroadcastChannel::new("pocket2048").ok();
    /// Each timer's callback and its latest handle.
    static TIMERS: RefCell<Vec<(Timer, Callback, i32)>> = const { RefCell::new(Vec::new()) };
}

/// Returns whether it was stored.
pub fn set_local(key: &str, value: &str) -> bool {
    local::set(key, value)
}

/// Call it once, at start. No reply is ever delivered from inside this function or [`perform`].
pub fn listen(receiver: fn(Reply)) {
    DELIVER.set(receiver);
    on(&window(), "visibilitychange", |_| tell_visibility());
    on(&window(), "pagehide", |_| deliver(Reply::Leaving));
    on(&window(), "pageshow", |event| {
        if property(&event, "persisted").is_truthy() {
            tell_visibility();
        }
    });
    on(&window(), "focus", |_| look_around());
    on(&window(), "storage", |event| {
        let key = property(&event, "key").as_string().unwrap_or_default();
        let key = key.strip_prefix(local::PREFIX).filter(|key| is_rescue_key(key));
        if key.is_some() && property(&event, "newValue").is_string() {
            deliver(Reply::Local(local::entries()));
        }
    });
    CHANNEL.with(|channel| {
        if let Some(channel) = channel {
            on(channel, "message", |event| {
                deliver(Reply::OtherTab { about_records: property(&event, "data") == true })
            });
        }
    });
    if is_hidden() {
        after(0, tell_visibility);
    }
    if is_webkit_file() {
        after(POLL_MILLIS, poll);
    }
}

pub fn perform(request: Request) {
    match request {
        Request::Transact(transaction) => database::run(*transaction),
        Request::Reconnect => {
            database::abandon();
            connection::close();
        }
        Request::SetTimer(timer, millis) => set_timer(timer, millis),
        Request::TellOtherTabs { about_records } => {
            CHANNEL.with(|channel| channel.iter().for_each(|channel| _ = channel.post_message(&about_records.into())));
        }
        Request::SetLocal { key, value, replaces } => {
            if local::set(&key, &value) {
                replaces.iter().for_each(|key| local::remove(key));
            }
        }
        Request::RaiseLocal(key, number) => {
            if local::get(&key).and_then(|stored| stored.parse().ok()) < Some(number) {
                local::set(&key, &number.to_string());
            }
        }
        Request::RemoveLocal { key, value } => {
            if value.is_none() || local::get(&key) == value {
                local::remove(&key);
            }
        }
    }
}

fn deliver(reply: Reply) {
    DELIVER.get()(reply);
}

fn tell_visibility() {
    if !is_hidden() {
        deliver(Reply::Local(local::entries()));
    }
    deliver(Reply::Hidden(is_hidden()));
}

fn look_around() {
    deliver(Reply::Local(local::entries()));
    deliver(Reply::Focus);
}

/// WebKit delivers no messages between local files.
fn is_webkit_file() -> bool {
    let agent = window().navigator().user_agent().unwrap_or_default();
    agent.contains("WebKit/") && !agent.contains("Chrome/") && window().location().protocol() == Ok("file:".into())
}

fn poll() {
    if !is_hidden() {
        look_around();
    }
    after(POLL_MILLIS, poll);
}

fn set_timer(timer: Timer, millis: u32) {
    TIMERS.with_borrow_mut(|timers| {
        let place = timers.iter().position(|known| known.0 == timer).unwrap_or_else(|| {
            timers.push((timer, Closure::new(move |_| deliver(Reply::Timer(timer))), 0));
            timers.len() - 1
        });
        let (_, callback, handle) = &mut timers[place];
        window().clear_timeout_with_handle(*handle);
        *handle = set_timeout(callback.as_ref().unchecked_ref(), millis as i32);
    });
}

fn after(millis: i32, work: impl FnOnce() + 'static) {
    set_timeout(&once(|_| work()), millis);
}

fn set_timeout(callback: &Function, millis: i32) -> i32 {
    window().set_timeout_with_callback_and_timeout_and_arguments_0(callback, millis).unwrap_or(0)
}

fn window() -> Window {
    js_sys::global().unchecked_into()
}

fn is_hidden() -> bool {
    window().document().is_some_and(|document| document.hidden())
}

fn property(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

/// Boxed, so that every callback shares one copy of the binding code.
fn once(callback: impl FnOnce(JsValue) + 'static) -> Function {
    let callback: Box<dyn FnOnce(JsValue)> = Box::new(callback);
    Closure::once_into_js(callback).unchecked_into()
}

fn on(target: &EventTarget, name: &str, listener: fn(JsValue)) {
    let _ = target.add_event_listener_with_callback(name, Callback::new(listener).into_js_value().unchecked_ref());
}
