//! Files on their way to other people: by the share sheet where that takes them, and otherwise as a download.

use crate::dom::{property, window};
use crate::inbox::post;
use crate::{boot, clipboard, files, picture};
use js_sys::{Array, Function, Object, Reflect, Uint8Array};
use pocket2048_app::{Action, File};
use wasm_bindgen::prelude::*;

pub fn send_text_file(file: &File) {
    send(&Uint8Array::from(&file.bytes[..]), &file.name, "text/plain");
}

pub fn send_page(name: &str, challenge: &str) {
    send(&boot::own_copy(challenge), name, "text/html");
}

pub fn send_picture(id: &str, name: String) {
    if let Err(error) = picture::take(id, move |png| send(&png, &name, "image/png")) {
        web_sys::console::error_1(&error);
    }
}

/// Some share sheets take only text, and the others only some types of file.
pub fn takes_files() -> bool {
    files::to_js(&"".into(), "test.txt", "text/plain").is_ok_and(|file| can_share(&Array::of1(&file)))
}

fn can_share(files: &Array) -> bool {
    let (navigator, data) = (window().navigator(), Object::new());
    let _ = Reflect::set(&data, &"files".into(), files);
    let ask = property(&navigator, "canShare").dyn_into::<Function>();
    ask.and_then(|ask| ask.call1(&navigator, &data)).is_ok_and(|answer| answer.is_truthy())
}

fn send(content: &JsValue, name: &str, media_type: &str) {
    let Ok(file) = files::to_js(content, name, media_type) else { return };
    let shared = Array::of1(&file);
    let download = move || {
        files::save(&file);
        post(Action::Downloaded(file.name()));
    };
    if can_share(&shared) { clipboard::share("files", &shared, download) } else { download() }
}
