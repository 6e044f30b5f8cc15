//! Browser events into actions.

use crate::dom::{by_id, closest, listen, property, window};
use crate::inbox::post;
use crate::{effects, files, gamepads, history, runtime, storage};
use pocket2048_app::{Action, Expect, Incoming, KeyPress, Point, Pointer};
use std::cell::Cell;
use wasm_bindgen::prelude::*;
use web_sys::{
    ClipboardEvent, DataTransfer, DragEvent, Event, HtmlInputElement, KeyboardEvent, PointerEvent, StorageEvent,
};

const FIELDS: &str = "input,textarea";
/// The longest that a browser keeps a click waiting after the pointer has lifted.
const CLICK_MILLIS: f64 = 400.0;

thread_local! {
    /// When a pointer last lifted, unless its click has come.
    static LIFTED_AT: Cell<Option<f64>> = const { Cell::new(None) };
}

type Listener = fn(&Event);

pub fn attach() {
    let listeners: [(&str, Listener); 16] = [
        ("keydown", key_down),
        ("pointerdown", pointer_down),
        ("pointerup", pointer_up),
        ("pointercancel", |_| post(Action::Pointer(Pointer::Cancel))),
        ("click", click),
        ("input", edit_field),
        ("change", choose_file),
        ("submit", submit),
        ("paste", paste),
        ("dragover", drag_over),
        ("dragleave", |_| by_id("drop-zone").set_hidden(true)),
        ("drop", drop_on_page),
        ("gamepadconnected", |_| gamepads::connected()),
        ("popstate", |_| travel()),
        ("storage", follow_setting),
        ("focusout", |event| _ = closest(event, "#board").map(|board| board.remove_attribute("data-quiet-focus"))),
    ];
    listeners.into_iter().for_each(|(name, listener)| listen(&window(), name, listener));
    // A file picker's "cancel" bubbles up to the dialog too.
    listen(&by_id("panel"), "cancel", |event| {
        if closest(event, FIELDS).is_none() {
            post(Action::Back);
        }
    });
    // Some browsers close a dialog on Back with no "cancel". This event comes late, and it may be open again by then.
    listen(&by_id("panel"), "close", |_| {
        if !by_id("panel").has_attribute("open") {
            post(Action::DialogClosed);
        }
    });
    listen(&by_id("game"), "touchmove", hold_page_still);
    open_link();
}

/// Older iOS ignores touch-action and would bounce the page.
fn hold_page_still(event: &Event) {
    if property(&property(event, "touches"), "length") == 1 && event.cancelable() && closest(event, "#stage").is_some()
    {
        event.prevent_default();
    }
}

fn key_down(event: &Event) {
    // Autofill sends key events that are not keyboard events.
    let Some(key) = event.dyn_ref::<KeyboardEvent>() else { return };
    let press = KeyPress {
        code: key.code(),
        key: key.key(),
        is_repeat: key.repeat(),
        command: key.ctrl_key() || key.meta_key(),
        shift: key.shift_key(),
        alt: key.alt_key(),
        // A slider has no use for letters or Space.
        in_field: closest(event, FIELDS).is_some() && (key.key().len() > 1 || closest(event, "[type=range]").is_none()),
        on_button: closest(event, "button").is_some(),
    };
    effects::take_prevented_default();
    post(Action::Key(press));
    if effects::take_prevented_default() {
        event.prevent_default();
    }
}

/// Pointer coordinates have fractions, which the typed getters would drop.
fn point(event: &Event) -> Point {
    let coordinate = |name: &str| property(event, name).as_f64().unwrap_or(0.0);
    Point { x: coordinate("clientX"), y: coordinate("clientY") }
}

/// The id of the control that the event is on, or nothing. Only the backdrop belongs to the dialog itself.
fn control(event: &Event) -> String {
    closest(event, "button,input,textarea,#sheet,#panel").map(|element| element.id()).unwrap_or_default()
}

fn pointer_down(event: &Event) {
    let pointer: &PointerEvent = event.unchecked_ref();
    let may_swipe = pointer.button() == 0 && pointer.is_primary() && closest(event, "dialog,input,.scrolls").is_none();
    post(Action::Pointer(Pointer::Down { at: point(event), control: control(event), may_swipe }));
}

fn pointer_up(event: &Event) {
    LIFTED_AT.set(Some(event.time_stamp()));
    post(Action::Pointer(Pointer::Up(point(event))));
}

/// A form's own button leads to `submit`.
fn click(event: &Event) {
    // In Firefox a press by assistive technology looks like a mouse's, except that no pointer has just lifted.
    let follows_lift = LIFTED_AT.take().is_some_and(|time| event.time_stamp() - time < CLICK_MILLIS);
    let by_pointer = follows_lift && property(event, "detail") != 0;
    if closest(event, FIELDS).is_none() {
        post(Action::Control { id: control(event), value: String::new(), by_pointer });
    }
}

fn edit_field(event: &Event) {
    if let Some(field) = closest(event, FIELDS).map(JsCast::unchecked_into::<HtmlInputElement>) {
        let by_pointer = field.matches("[type=range]:active").unwrap_or(false);
        post(Action::Control { id: field.id(), value: field.value(), by_pointer });
    }
}

fn submit(event: &Event) {
    event.prevent_default();
    if let Some(form) = closest(event, "form") {
        post(Action::Control { id: form.id(), value: String::new(), by_pointer: false });
    }
}

fn choose_file(event: &Event) {
    let Some(picker) = closest(event, "[type=file]").map(JsCast::unchecked_into::<HtmlInputElement>) else { return };
    let expect = if picker.id() == files::picker_id(Expect::Backup) { Expect::Backup } else { Expect::Game };
    files::read_all(picker.files(), expect);
    // So that choosing the same file again is a change.
    picker.set_value("");
}

fn take_data(data: Option<DataTransfer>) {
    let Some(data) = data else { return };
    match data.files().filter(|files| files.length() > 0) {
        None => data.get_data("text").into_iter().for_each(|text| post(Action::Incoming(Incoming::Stray(text)))),
        files => files::read_all(files, Expect::Game),
    }
}

fn paste(event: &Event) {
    if closest(event, FIELDS).is_none() {
        take_data(event.unchecked_ref::<ClipboardEvent>().clipboard_data());
    }
}

fn drag_over(event: &Event) {
    event.prevent_default();
    by_id("drop-zone").set_hidden(false);
}

fn drop_on_page(event: &Event) {
    by_id("drop-zone").set_hidden(true);
    let data = event.unchecked_ref::<DragEvent>().data_transfer();
    let has_files = data.as_ref().and_then(|data| data.files()).is_some_and(|files| files.length() > 0);
    if has_files || closest(event, FIELDS).is_none() {
        event.prevent_default();
        take_data(data);
    }
}

/// Returns whether the address held one.
fn open_link() -> bool {
    history::take_fragment().map(|fragment| post(Action::Incoming(Incoming::Link(fragment)))).is_some()
}

/// Back, Forward, or a link to this very page.
fn travel() {
    if open_link() || !history::went_back() {
        return;
    }
    if runtime::can_go_back() { post(Action::Back) } else { history::go_further_back() }
}

fn follow_setting(event: &Event) {
    let change: &StorageEvent = event.unchecked_ref();
    let key = change.key().and_then(|key| Some(key.strip_prefix(storage::LOCAL_PREFIX)?.to_owned()));
    if let Some((key, word)) = key.zip(change.new_value()) {
        post(Action::SettingChanged(key, word));
    }
}
