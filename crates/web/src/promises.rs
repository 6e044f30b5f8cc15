//! The promises that the console has given out, and values on their way to JavaScript.

use js_sys::{Error, Function, JSON, Promise};
use pocket2048_app::{PromiseId, Value};
use std::cell::{Cell, RefCell};
use wasm_bindgen::JsValue;

struct Waiting {
    id: PromiseId,
    resolve: Function,
    reject: Function,
}

thread_local! {
    static LAST_ID: Cell<PromiseId> = const { Cell::new(0) };
    static WAITING: RefCell<Vec<Waiting>> = const { RefCell::new(Vec::new()) };
}

pub fn next_id() -> PromiseId {
    LAST_ID.set(LAST_ID.get() + 1);
    LAST_ID.get()
}

/// A promise waits from here on, so this must come before its `settle`.
pub fn to_js(value: Value) -> JsValue {
    match value {
        Value::Json(json) => JSON::parse(&json).unwrap_or_default(),
        Value::Text(text) => text.into(),
        Value::Promise(id) => {
            let mut wait = |resolve, reject| WAITING.with_borrow_mut(|all| all.push(Waiting { id, resolve, reject }));
            Promise::new(&mut wait).into()
        }
    }
}

pub fn settle(id: PromiseId, result: Result<Value, String>) {
    let waiting =
        WAITING.with_borrow_mut(|all| Some(all.swap_remove(all.iter().position(|waiting| waiting.id == id)?)));
    let _ = waiting.map(|waiting| match result {
        Ok(value) => waiting.resolve.call1(&JsValue::NULL, &to_js(value)),
        Err(message) => waiting.reject.call1(&JsValue::NULL, &Error::new(&message)),
    });
}
