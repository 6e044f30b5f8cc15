//! Files from and to the player's disk.

use crate::dom::{by_id, document, once, when_settled};
use crate::inbox::post;
use crate::timers::after;
use js_sys::{Array, ArrayBuffer, Uint8Array};
use pocket2048_app::{Action, ChosenFile, Content, Expect, File, Incoming};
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
    let waiting = files.iter().flat_map(|files| (0..files.length()).rev().filter_map(|index| files.get(index)));
    Reading { expect, waiting: waiting.collect(), done: Vec::new() }.go_on();
}

/// Reads files one after another, and hands them over together.
struct Reading {
    expect: Expect,
    /// The next is last.
    waiting: Vec<web_sys::File>,
    done: Vec<ChosenFile>,
}

impl Reading {
    fn go_on(mut self) {
        let Some(file) = self.waiting.pop() else {
            return post(Action::Incoming(Incoming::Files(self.expect, self.done)));
        };
        if file.size() > self.expect.limit() as f64 {
            return self.finish(&file, Content::TooLarge);
        }
        // `readAsText` is the one way to text that honours a byte-order mark.
        let Ok(reader) = FileReader::new().and_then(|reader| reader.read_as_text(&file).map(|()| reader)) else {
            return self.finish(&file, Content::Unreadable);
        };
        let finished = reader.clone();
        reader.set_onloadend(Some(&once(move |_| match finished.result().ok().and_then(|text| text.as_string()) {
            Some(text) => self.add_bytes(file, text),
            None => self.finish(&file, Content::Unreadable),
        })));
    }

    /// A replay needs them.
    fn add_bytes(self, file: web_sys::File, text: String) {
        if file.size() > Expect::Game.limit() as f64 {
            return self.finish(&file, Content::Read { bytes: Vec::new(), text });
        }
        when_settled(&file.array_buffer(), move |buffer| {
            let bytes = buffer.is_instance_of::<ArrayBuffer>().then(|| Uint8Array::new(&buffer).to_vec());
            self.finish(&file, bytes.map_or(Content::Unreadable, |bytes| Content::Read { bytes, text }));
        });
    }

    fn finish(mut self, file: &web_sys::File, content: Content) {
        self.done.push(ChosenFile { name: file.name(), content });
        self.go_on();
    }
}

/// `content` is text, bytes or a blob.
pub fn to_js(content: &JsValue, name: &str, media_type: &str) -> Result<web_sys::File, JsValue> {
    let options = FilePropertyBag::new();
    options.set_type(media_type);
    web_sys::File::new_with_u8_array_sequence_and_options(&Array::of1(content), name, &options)
}

pub fn download(file: &File) {
    // With the type of text, some browsers would add .txt to a replay's name.
    if let Ok(file) = to_js(&Uint8Array::from(&file.bytes[..]), &file.name, "application/octet-stream") {
        save(&file);
    }
}

pub fn save(file: &web_sys::File) {
    let click_link = || -> Result<(), JsValue> {
        let url = Url::create_object_url_with_blob(file)?;
        let link: HtmlElement = document().create_element("a")?.unchecked_into();
        link.set_attribute("href", &url)?;
        link.set_attribute("download", &file.name())?;
        link.click();
        after(DOWNLOAD_LIFE_MILLIS, move || drop(Url::revoke_object_url(&url)));
        Ok(())
    };
    if let Err(error) = click_link() {
        web_sys::console::error_1(&error);
    }
}
