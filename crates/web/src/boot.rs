//! What boot.js offers.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = pocket2048)]
extern "C" {
    pub fn ready();
    pub fn crash(message: &str);
    pub fn ask(order: js_sys::Uint8Array);
}
