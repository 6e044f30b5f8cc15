//! Gamepads raise no event for a press, so they are read once a frame, for as long as one is connected.

use crate::dom::{once, window};
use crate::inbox::post;
use pocket2048_app::{Action, Gamepad};
use std::cell::Cell;
use wasm_bindgen::JsCast;
use web_sys::GamepadButton;

thread_local! {
    static IS_POLLING: Cell<bool> = const { Cell::new(false) };
}

pub fn connected() {
    if !IS_POLLING.replace(true) {
        poll(Vec::new());
    }
}

/// `known` has a reader for each place in the browser's list, which keeps a gap where a gamepad has gone.
fn poll(mut known: Vec<Gamepad>) {
    let list = window().navigator().get_gamepads().unwrap_or_default();
    known.resize_with(list.length() as usize, Gamepad::default);
    let mut is_any_connected = false;
    for (entry, reader) in list.iter().zip(&mut known) {
        let gamepad: web_sys::Gamepad = entry.unchecked_into();
        if gamepad.is_falsy() || !gamepad.connected() {
            *reader = Gamepad::default();
            continue;
        }
        is_any_connected = true;
        let is_down =
            gamepad.buttons().iter().map(|button| button.unchecked_into::<GamepadButton>().pressed()).collect();
        let [across, down] = [0, 1].map(|axis| gamepad.axes().get(axis).as_f64().unwrap_or(0.0));
        for press in reader.read(is_down, across, down) {
            post(Action::Key(press));
        }
    }
    IS_POLLING.set(is_any_connected);
    if is_any_connected {
        let _ = window().request_animation_frame(&once(|_| poll(known)));
    }
}
