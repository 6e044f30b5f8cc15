//! Both ends of the line to the worker. The worker runs this same module, and calls nothing else in it.

use crate::runtime::dispatch;
use pocket2048::Engine;
use pocket2048_app::{Action, worker};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

thread_local! {
    static ENGINE: RefCell<Option<Engine>> = const { RefCell::new(None) };
}

#[wasm_bindgen]
pub fn start_engine(weights: &[u8]) {
    ENGINE.set(Engine::with_weights(weights));
}

/// An empty answer tells the page that the engine failed, as when the file's end was cut off.
#[wasm_bindgen]
pub fn run_engine(request: &[u8]) -> Vec<u32> {
    ENGINE.with_borrow_mut(|engine| worker::answer(engine.as_mut()?, request)).unwrap_or_default()
}

#[wasm_bindgen]
pub fn engine_answered(id: u32, answer: Vec<u32>) {
    dispatch(Action::Answer(id, answer));
}

#[wasm_bindgen]
pub fn engine_failed() {
    dispatch(Action::EngineFailed);
}
