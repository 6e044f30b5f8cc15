//! IndexedDB as a map from text to text. Every call answers exactly once, with `None` for any failure.

use crate::dom::{once, property, window};
use js_sys::Array;
use pocket2048_app::store::Entries;
use pocket2048_app::store::batch::{Batch, Operation, Outcome};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{IdbDatabase, IdbKeyRange, IdbObjectStore, IdbRequest, IdbTransaction, IdbTransactionMode};

const NAME: &str = "pocket2048";
const STORE: &str = "entries";

thread_local! {
    static OPEN: RefCell<Option<IdbDatabase>> = const { RefCell::new(None) };
}

type Work = Box<dyn FnOnce(Option<IdbObjectStore>)>;

fn begin(database: &IdbDatabase, mode: IdbTransactionMode) -> Option<IdbObjectStore> {
    database.transaction_with_str_and_mode(STORE, mode).ok()?.object_store(STORE).ok()
}

/// Opens the database first if it is not open, or if the browser has closed it.
fn with_store(mode: IdbTransactionMode, work: Work) {
    if let Some(store) = OPEN.with_borrow(|open| begin(open.as_ref()?, mode)) {
        return work(Some(store));
    }
    // With no version given, this opens whatever a newer copy of the game has made of it.
    let Some(request) = window().indexed_db().ok().flatten().and_then(|factory| factory.open(NAME).ok()) else {
        return work(None);
    };
    let opened = |event: &JsValue| property(&property(event, "target"), "result").dyn_into::<IdbDatabase>().ok();
    request.set_onupgradeneeded(Some(&once(move |event| {
        _ = opened(&event).map(|database| database.create_object_store(STORE))
    })));
    let done = once(move |event| {
        let database = opened(&event);
        if let Some(database) = database.clone() {
            database.clone().set_onversionchange(Some(&once(move |_| database.close())));
        }
        OPEN.replace(database.clone()).iter().for_each(IdbDatabase::close);
        work(database.and_then(|database| begin(&database, mode)));
    });
    request.set_onsuccess(Some(&done));
    request.set_onerror(Some(&done));
}

fn when_finished(transaction: &IdbTransaction, callback: impl FnOnce(bool) + 'static) {
    let done = once(move |event| callback(property(&event, "type") == "complete"));
    transaction.set_oncomplete(Some(&done));
    transaction.set_onabort(Some(&done));
}

fn under(prefix: &str) -> Result<IdbKeyRange, JsValue> {
    IdbKeyRange::bound(&prefix.into(), &[prefix, "\u{ffff}"].concat().into())
}

/// A value that is not text is damage, and reads as text that no format accepts.
fn text(value: &JsValue) -> String {
    value.as_string().unwrap_or_default()
}

pub fn read(prefixes: Vec<String>, answer: impl FnOnce(Option<Entries>) + 'static) {
    let work = move |store: Option<IdbObjectStore>| {
        let Some(store) = store else { return answer(None) };
        let ask = |prefix: &String| {
            Ok([store.get_all_keys_with_key(&*under(prefix)?)?, store.get_all_with_key(&*under(prefix)?)?])
        };
        let Ok(requests) = prefixes.iter().map(ask).collect::<Result<Vec<[IdbRequest; 2]>, JsValue>>() else {
            return answer(None);
        };
        when_finished(&store.transaction(), move |is_complete| answer(is_complete.then(|| gather(&requests))));
    };
    with_store(IdbTransactionMode::Readonly, Box::new(work));
}

fn gather(requests: &[[IdbRequest; 2]]) -> Entries {
    let mut entries = Entries::default();
    for pair in requests {
        let [keys, values] =
            pair.each_ref().map(|request| request.result().map_or_else(|_| Array::new(), JsCast::unchecked_into));
        keys.iter().zip(values.iter()).for_each(|(key, value)| entries.set(text(&key), text(&value)));
    }
    entries
}

pub fn write(batch: Batch, answer: impl FnOnce(Option<Vec<Outcome>>) + 'static) {
    let work = move |store: Option<IdbObjectStore>| {
        let Some(store) = store else { return answer(None) };
        let outcomes = Rc::new(Cell::new(None));
        let resolved = Rc::clone(&outcomes);
        when_finished(&store.transaction(), move |is_complete| answer(resolved.take().filter(|_| is_complete)));
        let keys = batch.keys_to_read();
        let Ok(requests) = keys.iter().map(|key| store.get(&key.into())).collect::<Result<Vec<IdbRequest>, JsValue>>()
        else {
            return;
        };
        let last = requests.last().cloned();
        let finish = move |_| {
            let mut found = Entries::default();
            for (key, value) in keys.into_iter().zip(requests.iter().filter_map(|request| request.result().ok())) {
                if !value.is_undefined() {
                    found.set(key, text(&value));
                }
            }
            let (operations, results) = batch.resolve(&found);
            match operations.iter().try_for_each(|operation| apply(&store, operation)) {
                Ok(()) => outcomes.set(Some(results)),
                Err(_) => drop(store.transaction().abort()),
            }
        };
        // Requests finish in order, so the last one's success means that all are in.
        match last {
            Some(request) => request.set_onsuccess(Some(&once(finish))),
            None => finish(JsValue::NULL),
        }
    };
    with_store(IdbTransactionMode::Readwrite, Box::new(work));
}

fn apply(store: &IdbObjectStore, operation: &Operation) -> Result<(), JsValue> {
    match operation {
        Operation::Put(key, value) => store.put_with_key(&value.into(), &key.into()).map(drop),
        Operation::RemoveUnder(prefix) => store.delete(&*under(prefix)?).map(drop),
    }
}
