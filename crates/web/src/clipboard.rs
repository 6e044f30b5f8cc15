//! Text on its way out of the page.

use crate::dom::{by_id, document, focus, property, when_settled, window};
use crate::inbox::post;
use js_sys::{Function, Object, Reflect};
use pocket2048_app::Action;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlDocument, HtmlInputElement};

pub fn copy(text: String) {
    let clipboard = window().navigator().clipboard();
    if property(&clipboard, "writeText").is_undefined() {
        return post(Action::Copied(copy_by_selection(&text).unwrap_or(false)));
    }
    when_settled(&clipboard.write_text(&text), move |refusal| {
        post(Action::Copied(refusal.is_undefined() || copy_by_selection(&text).unwrap_or(false)));
    });
}

/// The older way, which also works on a plain http address and in in-app browsers.
fn copy_by_selection(text: &str) -> Result<bool, JsValue> {
    let focused = document().active_element();
    let field: HtmlInputElement = document().create_element("textarea")?.unchecked_into();
    field.set_value(text);
    // All that is outside an open dialog is inert.
    let dialog = by_id("panel");
    if dialog.has_attribute("open") { dialog } else { by_id("below") }.append_child(&field)?;
    field.select();
    let worked = document().unchecked_into::<HtmlDocument>().exec_command("copy");
    field.remove();
    focused.map(|element| focus(&element.id()));
    worked
}

/// Opens the share sheet with one member of its data. `instead` runs if that fails, unless the player closed it.
pub fn share(member: &str, value: &JsValue, instead: impl FnOnce() + 'static) {
    let (navigator, data) = (window().navigator(), Object::new());
    let _ = Reflect::set(&data, &member.into(), value);
    match property(&navigator, "share").unchecked_into::<Function>().call1(&navigator, &data) {
        Ok(promise) => when_settled(&promise, |refusal| {
            if !refusal.is_undefined() && property(&refusal, "name") != "AbortError" {
                instead();
            }
        }),
        Err(_) => instead(),
    }
}
