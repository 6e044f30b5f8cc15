//! Timeouts.

use crate::dom::once;
use js_sys::Function;
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

// A handle stays a JavaScript value, because the clocks that test tools put in place give numbers beyond 32 bits.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(callback: &Function, millis: u32) -> JsValue;
    #[wasm_bindgen(js_name = clearTimeout)]
    fn clear_timeout(handle: &JsValue);
}

pub fn after(millis: u32, callback: impl FnOnce() + 'static) {
    set_timeout(&once(|_| callback()), millis);
}

struct Timer<Name> {
    name: Name,
    callback: Closure<dyn Fn(JsValue)>,
    handle: JsValue,
}

/// Timers with names. Setting one again replaces the one that is waiting.
pub struct Timers<Name> {
    ring: fn(Name),
    known: RefCell<Vec<Timer<Name>>>,
}

impl<Name: Copy + PartialEq + 'static> Timers<Name> {
    pub const fn new(ring: fn(Name)) -> Timers<Name> {
        Timers { ring, known: RefCell::new(Vec::new()) }
    }

    pub fn set(&self, name: Name, millis: u32) {
        let (ring, mut known) = (self.ring, self.known.borrow_mut());
        let place = known.iter().position(|timer| timer.name == name).unwrap_or_else(|| {
            known.push(Timer { name, callback: Closure::new(move |_| ring(name)), handle: JsValue::UNDEFINED });
            known.len() - 1
        });
        let timer = &mut known[place];
        clear_timeout(&timer.handle);
        timer.handle = set_timeout(timer.callback.as_ref().unchecked_ref(), millis);
    }
}
