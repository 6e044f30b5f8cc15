//! Files in and out.

use crate::dom::{document, once, when_settled, window};
use crate::runtime::send;
use js_sys::{Array, ArrayBuffer, Uint8Array};
use pocket2048_app::Input;
use pocket2048_app::transfer::{Expect, Transfer};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, FileList, HtmlElement, Url};

/// Long enough for a slow "save as" to have started reading.
const DOWNLOAD_LIFE_MILLIS: i32 = 120_000;

pub fn read_all(files: Option<FileList>, expect: Expect) {
    for file in files.iter().flat_map(|files| (0..files.length()).filter_map(|index| files.get(index))) {
        if file.size() > expect.limit() as f64 {
            send(Input::Transfer(Transfer::FileTooLarge(expect)));
            continue;
        }
        when_settled(&file.array_buffer(), move |result| {
            let bytes = result.is_instance_of::<ArrayBuffer>().then(|| Uint8Array::new(&result).to_vec());
            send(Input::Transfer(bytes.map_or(Transfer::FileUnreadable, |bytes| Transfer::File(expect, bytes))));
        });
    }
}

pub fn download(name: &str, bytes: &[u8]) {
    let save = || -> Result<i32, JsValue> {
        let url = Url::create_object_url_with_blob(&Blob::new_with_u8_array_sequence(&Array::of1(
            &Uint8Array::from(bytes),
        ))?)?;
        let link: HtmlElement = document().create_element("a")?.unchecked_into();
        link.set_attribute("href", &url)?;
        link.set_attribute("download", name)?;
        link.click();
        window().set_timeout_with_callback_and_timeout_and_arguments_0(
            &once(move |_| drop(Url::revoke_object_url(&url))),
            DOWNLOAD_LIFE_MILLIS,
        )
    };
    if let Err(error) = save() {
        web_sys::console::error_1(&error);
    }
}
