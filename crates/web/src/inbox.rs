//! Actions on their way to the app. They queue up, because drawing can move the focus and so raise an event in
//! mid-update.

use pocket2048_app::Action;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

thread_local! {
    static QUEUE: RefCell<VecDeque<Action>> = const { RefCell::new(VecDeque::new()) };
    static READER: Cell<fn()> = const { Cell::new(|| {}) };
}

/// `reader` is called after each [`post`], and should [`take`] all that it can.
pub fn read_with(reader: fn()) {
    READER.set(reader);
}

pub fn post(action: Action) {
    QUEUE.with_borrow_mut(|queue| queue.push_back(action));
    READER.get()();
}

pub fn take() -> Option<Action> {
    QUEUE.with_borrow_mut(VecDeque::pop_front)
}
