//! What boot.js and own-copy.js offer.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = pocket2048)]
extern "C" {
    pub fn ready();
    pub fn crash(message: &str);
    pub fn ask(order: js_sys::Uint8Array);
}

#[wasm_bindgen(js_namespace = pocket2048Copy)]
extern "C" {
    /// The text of the page's own file, with this challenge in it.
    #[wasm_bindgen(js_name = text)]
    pub fn own_copy(challenge: &str) -> js_sys::JsString;
}
