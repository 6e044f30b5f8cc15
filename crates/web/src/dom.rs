//! Short ways to the few browser objects that everything uses.

use wasm_bindgen::prelude::*;
use web_sys::{AddEventListenerOptions, Document, Element, Event, EventTarget, HtmlElement, Window};

pub fn window() -> Window {
    js_sys::global().unchecked_into()
}

pub fn document() -> Document {
    window().document().expect("the page has a document")
}

pub fn by_id(id: &str) -> HtmlElement {
    document().get_element_by_id(id).unwrap_or_else(|| panic!("the page has no #{id}")).unchecked_into()
}

/// The event's target or its nearest ancestor that matches.
pub fn closest(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()?
}

/// `undefined` if it is missing or cannot be read.
pub fn property(object: &JsValue, name: &str) -> JsValue {
    js_sys::Reflect::get(object, &name.into()).unwrap_or_default()
}

/// Listens for as long as the page lives. The listener may cancel the event.
pub fn listen(target: &EventTarget, name: &str, listener: fn(&Event)) {
    let closure = Closure::<dyn Fn(Event)>::new(move |event: Event| listener(&event));
    let options = AddEventListenerOptions::new();
    options.set_passive(false);
    let _ = target.add_event_listener_with_callback_and_add_event_listener_options(
        name,
        closure.as_ref().unchecked_ref(),
        &options,
    );
    closure.forget();
}

/// A function to be called once, which then frees itself.
pub fn once(callback: impl FnOnce(JsValue) + 'static) -> js_sys::Function {
    let callback: Box<dyn FnOnce(JsValue)> = Box::new(callback);
    Closure::once_into_js(callback).unchecked_into()
}

/// Calls back with the promise's value, or with the reason why it was rejected.
pub fn when_settled(promise: &JsValue, callback: impl FnOnce(JsValue) + 'static) {
    let callback = once(callback);
    let _ = property(promise, "then").unchecked_into::<js_sys::Function>().call2(promise, &callback, &callback);
}

/// Milliseconds since 1970.
pub fn now() -> u64 {
    js_sys::Date::now() as u64
}

/// Returns whether the page has such an element.
pub fn focus(id: &str) -> bool {
    let Some(element) = document().get_element_by_id(id) else { return false };
    if id == "board" {
        let _ = element.set_attribute("data-quiet-focus", "");
    }
    element.unchecked_ref::<HtmlElement>().focus().is_ok()
}
