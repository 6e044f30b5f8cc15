//! Runs one of the store's transactions on IndexedDB. It is answered once, unless it hangs or is abandoned.

use super::{connection, deliver};
use crate::dom::{now, once, property};
use crate::timers::after;
use js_sys::Array;
use pocket2048_store::{Operation, Reply, Span, Step, Transaction};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{IdbKeyRange, IdbObjectStore, IdbRequest, IdbTransaction, IdbTransactionMode};

thread_local! {
    static LATEST: RefCell<Option<IdbTransaction>> = const { RefCell::new(None) };
}

struct Run {
    work: Transaction,
    store: IdbObjectStore,
    /// What to deliver when a write has been committed.
    success: Rc<Cell<Option<Reply>>>,
}

/// The requests that read one span.
enum Reading {
    One { key: String, value: IdbRequest },
    Many { keys: IdbRequest, values: IdbRequest },
}

pub fn run(work: Transaction) {
    let mode = if work.writes() { IdbTransactionMode::Readwrite } else { IdbTransactionMode::Readonly };
    connection::with_store(mode, Box::new(|store| begin(work, store)));
}

pub fn abandon() {
    LATEST.take().iter().for_each(|transaction| _ = transaction.abort());
}

fn begin(work: Transaction, store: Option<IdbObjectStore>) {
    let failure = work.failure();
    let Some(store) = store else { return after(0, || deliver(failure)) };
    let (transaction, success) = (store.transaction(), Rc::new(Cell::new(None)));
    let committed = Rc::clone(&success);
    // A read has been answered before it ends, and the store ignores a second reply.
    let end = once(move |event| {
        let is_complete = property(&event, "type") == "complete";
        match committed.take() {
            Some(success) if is_complete => deliver(success),
            None if is_complete => {}
            _ => deliver(failure),
        }
    });
    transaction.set_oncomplete(Some(&end));
    transaction.set_onabort(Some(&end));
    LATEST.set(Some(transaction));
    Run { work, store, success }.step(false);
}

impl Run {
    /// `may_deliver` is false while the page's own call is still on the stack.
    fn step(mut self, may_deliver: bool) {
        let transaction = self.store.transaction();
        let result = match self.work.step(now()) {
            Step::Read(spans) => self.read(spans),
            // The start of the page waits for a read, so that is spared the wait for its transaction to end.
            Step::Finish(_, reply) if may_deliver && !self.work.writes() => return deliver(reply),
            Step::Finish(operations, reply) => {
                self.success.set(Some(reply));
                operations.iter().try_for_each(|operation| apply(&self.store, operation))
            }
        };
        if result.is_err() {
            let _ = transaction.abort();
        }
    }

    fn read(mut self, spans: Vec<Span>) -> Result<(), JsValue> {
        let readings = spans.into_iter().map(|span| ask(&self.store, span)).collect::<Result<Vec<_>, _>>()?;
        let (Reading::One { value: last, .. } | Reading::Many { values: last, .. }) =
            readings.last().ok_or(JsValue::NULL)?;
        // Requests finish in order, and one that fails aborts them all. So the last one's success means that all are in.
        last.clone().set_onsuccess(Some(&once(move |_| {
            readings.into_iter().for_each(|reading| learn(&mut self.work, reading));
            self.step(true);
        })));
        Ok(())
    }
}

fn range(span: &Span) -> Result<JsValue, JsValue> {
    match span {
        Span::Key(key) => Ok(key.into()),
        Span::Under(prefix) => Ok(IdbKeyRange::bound(&prefix.into(), &[prefix, "\u{ffff}"].concat().into())?.into()),
    }
}

fn ask(store: &IdbObjectStore, span: Span) -> Result<Reading, JsValue> {
    let range = range(&span)?;
    Ok(match span {
        Span::Key(key) => Reading::One { key, value: store.get(&range)? },
        Span::Under(_) => {
            Reading::Many { keys: store.get_all_keys_with_key(&range)?, values: store.get_all_with_key(&range)? }
        }
    })
}

/// A value that is not text is damage, and reads as text that no format accepts.
fn text(value: &JsValue) -> String {
    value.as_string().unwrap_or_default()
}

fn learn(work: &mut Transaction, reading: Reading) {
    match reading {
        Reading::One { key, value } => {
            if let Some(value) = value.result().ok().filter(|value| !value.is_undefined()) {
                work.learn(key, text(&value));
            }
        }
        Reading::Many { keys, values } => {
            let list = |request: IdbRequest| request.result().map_or_else(|_| Array::new(), JsCast::unchecked_into);
            list(keys).iter().zip(list(values).iter()).for_each(|(key, value)| work.learn(text(&key), text(&value)));
        }
    }
}

fn apply(store: &IdbObjectStore, operation: &Operation) -> Result<(), JsValue> {
    match operation {
        Operation::Put(key, value) => store.put_with_key(&value.into(), &key.into()).map(drop),
        Operation::Remove(span) => store.delete(&range(span)?).map(drop),
    }
}
