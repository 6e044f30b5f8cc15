//! The browser's half of the store: it carries out the store's requests and passes on what happens. It decides nothing.

mod connection;
mod database;
mod local;

pub use local::{PREFIX as LOCAL_PREFIX, entries as local_entries};

use crate::dom::{self, document, property, window};
use crate::timers::{Timers, after};
use pocket2048_store::{Reply, Request, Timer, is_rescue_key};
use std::cell::Cell;
use web_sys::BroadcastChannel;

const POLL_MILLIS: u32 = 1000;

thread_local! {
    static DELIVER: Cell<fn(Reply)> = const { Cell::new(drop) };
    /// A hint only: tabs also look when they get the focus, and a write checks for itself.
    static CHANNEL: Option<BroadcastChannel> = BroadcastChannel::new("pocket2048").ok();
    static TIMERS: Timers<Timer> = const { Timers::new(|timer| deliver(Reply::Timer(timer))) };
}

/// Returns whether it was stored.
pub fn set_local(key: &str, value: &str) -> bool {
    local::set(key, value)
}

/// Call it once, at start. No reply is ever delivered from inside this function or [`perform`].
pub fn listen(receiver: fn(Reply)) {
    DELIVER.set(receiver);
    dom::listen(&window(), "visibilitychange", |_| tell_visibility());
    dom::listen(&window(), "pagehide", |_| deliver(Reply::Leaving));
    dom::listen(&window(), "pageshow", |event| {
        if property(event, "persisted").is_truthy() {
            tell_visibility();
        }
    });
    dom::listen(&window(), "focus", |_| look_around());
    dom::listen(&window(), "storage", |event| {
        let key = property(event, "key").as_string().unwrap_or_default();
        let key = key.strip_prefix(local::PREFIX).filter(|key| is_rescue_key(key));
        if key.is_some() && property(event, "newValue").is_string() {
            deliver(Reply::Local(local::entries()));
        }
    });
    CHANNEL.with(|channel| {
        if let Some(channel) = channel {
            dom::listen(channel, "message", |event| {
                deliver(Reply::OtherTab { about_records: property(event, "data") == true })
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
        Request::SetTimer(timer, millis) => TIMERS.with(|timers| timers.set(timer, millis)),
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

fn is_hidden() -> bool {
    document().hidden()
}
