//! Browser events into actions.

use crate::dom::{by_id, closest, document, listen, property, select_all, window};
use crate::runtime::{dispatch, send, with_model};
use crate::{effects, files, local};
use pocket2048_app::input::{KeyPress, KeyUse, Pointer};
use pocket2048_app::settings::Setting;
use pocket2048_app::transfer::{Expect, Transfer};
use pocket2048_app::{Action, Input};
use wasm_bindgen::prelude::*;
use web_sys::{ClipboardEvent, DragEvent, Element, Event, HtmlInputElement, KeyboardEvent, PointerEvent, StorageEvent};

const FIELDS: &str = "input,textarea,select,[contenteditable]";

type Listener = fn(&Event);

pub fn attach() {
    let listeners: [(&str, Listener); 20] = [
        ("keydown", key_down),
        ("pointerdown", pointer_down),
        ("pointerup", pointer_up),
        ("pointercancel", |_| dispatch(Action::Pointer(Pointer::Cancel))),
        ("click", click),
        ("input", change_field),
        ("change", choose_file),
        ("submit", submit),
        ("paste", paste),
        ("dragover", drag_over),
        ("dragleave", |_| by_id("drop-zone").set_hidden(true)),
        ("drop", drop_on_page),
        ("hashchange", |_| open_link()),
        ("storage", follow_setting),
        ("focus", |_| dispatch(Action::CatchUp)),
        ("blur", |_| dispatch(Action::FocusLost)),
        ("pageshow", |event| {
            if property(event, "persisted").is_truthy() {
                dispatch(Action::CatchUp);
            }
        }),
        ("visibilitychange", |_| dispatch(Action::Hidden(document().hidden()))),
        ("pagehide", |_| dispatch(Action::Leaving)),
        ("focusout", |_| drop(by_id("board").remove_attribute("data-quiet-focus"))),
    ];
    listeners.into_iter().for_each(|(name, listener)| listen(&window(), name, listener));
    listen(&by_id("panel"), "cancel", cancel_dialog);
    listen(&by_id("panel"), "close", |_| {
        // The event comes late, and the dialog may have been opened again since.
        if !by_id("panel").has_attribute("open") {
            send(Input::Close);
        }
    });
    // Older iOS ignores touch-action and would bounce the page.
    listen(&by_id("stage"), "touchmove", |event| {
        if property(&property(event, "touches"), "length") == 1 && event.cancelable() {
            event.prevent_default();
        }
    });
    effects::listen_to_other_tabs();
    open_link();
}

/// A file picker's "cancel" bubbles up to the dialog too.
fn cancel_dialog(event: &Event) {
    if closest(event, FIELDS).is_none() {
        send(Input::Close);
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
        in_field: closest(event, FIELDS).is_some() && key.key() != "Escape",
    };
    let is_pressing_button = matches!(press.key.as_str(), "Enter" | " ") && closest(event, "button").is_some();
    match with_model(|model| model.key_use(&press)) {
        Some(KeyUse::Take(input)) => {
            event.prevent_default();
            // Someone mashing keys must not find New Game or Review under their Space bar.
            if matches!(input, Input::Move(_)) && closest(event, "#toolbar button,#status button").is_some() {
                effects::focus("board");
            }
            send(input);
        }
        Some(KeyUse::Swallow) => event.prevent_default(),
        Some(KeyUse::Share(input)) if !is_pressing_button => send(input),
        _ => {}
    }
}

/// Pointer coordinates have fractions, which the typed getters would drop.
fn point(event: &Event) -> (f64, f64) {
    let coordinate = |name: &str| property(event, name).as_f64().unwrap_or(0.0);
    (coordinate("clientX"), coordinate("clientY"))
}

fn pointer_down(event: &Event) {
    let (pointer, (x, y)) = (event.unchecked_ref::<PointerEvent>(), point(event));
    let may_swipe = pointer.button() == 0 && closest(event, "dialog,#study").is_none();
    dispatch(Action::Pointer(if may_swipe {
        Pointer::Down { x, y, is_first: pointer.is_primary() }
    } else {
        Pointer::Cancel
    }));
}

fn pointer_up(event: &Event) {
    let (x, y) = point(event);
    dispatch(Action::Pointer(Pointer::Up { x, y, on_control: closest(event, "button").is_some() }));
}

fn obey(control: &Element, argument: Option<String>) {
    let command =
        control.get_attribute("data-do").map(|verb| argument.iter().fold(verb, |verb, argument| verb + ":" + argument));
    command.and_then(|command| Input::from_control(&command)).into_iter().for_each(send);
}

fn click(event: &Event) {
    let is_by_pointer = property(event, "detail") != 0;
    if is_by_pointer && with_model(|model| model.just_swiped()) == Some(true) {
        return;
    }
    if let Some(button) = closest(event, "button") {
        button.get_attribute("data-pick").iter().for_each(|id| by_id(id).click());
        obey(&button, None);
    } else if event.target().is_some_and(|target| target == **by_id("panel").unchecked_ref::<web_sys::Node>())
        && is_by_pointer
    {
        // Only the backdrop belongs to the dialog itself.
        send(Input::Close);
    }
}

fn field_value(field: &Element) -> String {
    let field: &HtmlInputElement = field.unchecked_ref();
    match field.type_().as_str() {
        "checkbox" => if field.checked() { "on" } else { "off" }.into(),
        _ => field.value(),
    }
}

fn change_field(event: &Event) {
    closest(event, FIELDS).iter().for_each(|field| obey(field, Some(field_value(field))));
}

fn submit(event: &Event) {
    event.prevent_default();
    let Some(form) = closest(event, "form") else { return };
    let values: Vec<String> = select_all(&form, FIELDS).iter().map(|field| field_value(field)).collect();
    obey(&form, Some(values.join("x")));
}

fn choose_file(event: &Event) {
    let Some(picker) = closest(event, "[type=file]").map(JsCast::unchecked_into::<HtmlInputElement>) else { return };
    files::read_all(picker.files(), if picker.id() == "backup-file" { Expect::Backup } else { Expect::Game });
    // So that choosing the same file again is a change.
    picker.set_value("");
}

fn take_data(data: Option<web_sys::DataTransfer>) {
    let Some(data) = data else { return };
    match data.files().filter(|files| files.length() > 0) {
        None => data.get_data("text").into_iter().for_each(|text| send(Input::Transfer(Transfer::Text(text)))),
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

/// The fragment is taken off the address, so that a reload does not import it again.
fn open_link() {
    let address = window().location().href().unwrap_or_default();
    if let Some((page, fragment)) = address.split_once('#').filter(|(_, fragment)| !fragment.is_empty()) {
        let _ = window().history().and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(page)));
        let text = js_sys::decode_uri_component(fragment).map_or_else(|_| fragment.into(), String::from);
        send(Input::Transfer(Transfer::Text(text)));
    }
}

fn follow_setting(event: &Event) {
    let change: &StorageEvent = event.unchecked_ref();
    let setting = change.key().and_then(|key| Setting::from_name(key.strip_prefix(local::PREFIX)?));
    if let Some((setting, choice)) = setting.zip(change.new_value()) {
        dispatch(Action::SettingChanged(setting, choice));
    }
}
