//! Files in and out.

use crate::dom::{by_id, document, once, when_settled};
use crate::inbox::post;
use crate::timers::after;
use js_sys::{Array, ArrayBuffer, Uint8Array};
use pocket2048_app::{Action, Expect, File, Incoming};
use wasm_bindgen::prelude::*;
use web_sys::{FileList, FilePropertyBag, FileReader, HtmlElement, Url};

/// Long enough for a slow "save as" to have started reading.
const DOWNLOAD_LIFE_MILLIS: u32 = 120_000;

/// The hidden `input` of index.html that asks for this kind of file.
pub fn picker_id(expect: Expect) -> &'static str {
    if expect == Expect::Backup { "backup-file" } else { "game-file" }
}

pub fn pick(expect: Expect) {
    by_id(picker_id(expect)).click();
}

pub fn read_all(files: Option<FileList>, expect: Expect) {
    post(Action::Incoming(Incoming::FilesChosen));
    for file in files.iter().flat_map(|files| (0..files.length()).filter_map(|index| files.get(index))) {
        if file.size() > expect.limit() as f64 {
            post(Action::Incoming(Incoming::FileTooLarge(expect)));
        } else if read(file, expect).is_err() {
            post(Action::Incoming(Incoming::FileUnreadable));
        }
    }
}

/// `readAsText` is the one way to text that honours a byte-order mark. A replay needs the bytes too.
fn read(file: web_sys::File, expect: Expect) -> Result<(), JsValue> {
    let reader = FileReader::new()?;
    reader.read_as_text(&file)?;
    let finished = reader.clone();
    reader.set_onloadend(Some(&once(move |_| {
        let Some(text) = finished.result().ok().and_then(|text| text.as_string()) else {
            return post(Action::Incoming(Incoming::FileUnreadable));
        };
        if expect == Expect::Backup {
            return post(Action::Incoming(Incoming::File(expect, Vec::new(), text)));
        }
        when_settled(&file.array_buffer(), move |buffer| {
            let bytes = buffer.is_instance_of::<ArrayBuffer>().then(|| Uint8Array::new(&buffer).to_vec());
            post(Action::Incoming(bytes.map_or(Incoming::FileUnreadable, |bytes| Incoming::File(expect, bytes, text))));
        });
    })));
    Ok(())
}

pub fn to_js(file: &File, media_type: &str) -> Result<web_sys::File, JsValue> {
    let options = FilePropertyBag::new();
    options.set_type(media_type);
    web_sys::File::new_with_u8_array_sequence_and_options(
        &Array::of1(&Uint8Array::from(&file.bytes[..])),
        &file.name,
        &options,
    )
}

pub fn download(file: &File) {
    let save = || -> Result<(), JsValue> {
        // With the type of text, some browsers would add .txt to a replay's name.
        let url = Url::create_object_url_with_blob(&to_js(file, "application/octet-stream")?.into())?;
        let link: HtmlElement = document().create_element("a")?.unchecked_into();
        link.set_attribute("href", &url)?;
        link.set_attribute("download", &file.name)?;
        link.click();
        after(DOWNLOAD_LIFE_MILLIS, move || drop(Url::revoke_object_url(&url)));
        Ok(())
    };
    if let Err(error) = save() {
        web_sys::console::error_1(&error);
    }
}
