//! Both ends of the line to the worker. The worker runs this same module, and calls nothing else in it.

use crate::inbox::post;
use pocket2048::{Engine, Weights};
use pocket2048_app::{Action, Worker};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

thread_local! {
    static WORKER: RefCell<Option<Worker>> = const { RefCell::new(None) };
}

#[wasm_bindgen]
pub fn start_engine(weights: &[u8]) {
    WORKER.set(Weights::from_bytes(weights).ok().map(Engine::with_weights).map(Worker::new));
}

/// An empty report tells the page that the engine failed, as when the file's end was cut off.
#[wasm_bindgen]
pub fn run_engine(order: &[u8]) -> Vec<u8> {
    WORKER.with_borrow_mut(|worker| worker.as_mut()?.obey(order)).unwrap_or_default()
}

#[wasm_bindgen]
pub fn engine_reported(report: Vec<u8>) {
    post(Action::Worker(report));
}
