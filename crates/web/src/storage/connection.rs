//! The connection to IndexedDB: opening it, opening it again, and repairing a database that lacks our store.

use crate::dom::{once, property, window};
use crate::timers::after;
use std::cell::{Cell, RefCell};
use wasm_bindgen::prelude::*;
use web_sys::{IdbDatabase, IdbObjectStore, IdbOpenDbRequest, IdbTransactionMode};

const NAME: &str = "pocket2048";
const STORE: &str = "entries";

thread_local! {
    static OPEN: RefCell<Option<IdbDatabase>> = const { RefCell::new(None) };
    /// Counts the closings. A request from before the last one is no longer wanted.
    static GENERATION: Cell<u32> = const { Cell::new(0) };
}

/// It gets `None` if there is no way in.
type Work = Box<dyn FnOnce(Option<IdbObjectStore>)>;

fn begin(database: &IdbDatabase, mode: IdbTransactionMode) -> Option<IdbObjectStore> {
    database.transaction_with_str_and_mode(STORE, mode).ok()?.object_store(STORE).ok()
}

/// Begins a transaction, after opening the database if it is not open or the browser has closed it.
pub fn with_store(mode: IdbTransactionMode, work: Work) {
    match OPEN.with_borrow(|open| begin(open.as_ref()?, mode)) {
        Some(store) => work(Some(store)),
        None => {
            close();
            open(None, mode, work);
        }
    }
}

pub fn close() {
    GENERATION.set(GENERATION.get() + 1);
    OPEN.take().iter().for_each(IdbDatabase::close);
}

/// With no version given, this opens whatever a newer copy of the game has made of it.
fn request(version: Option<f64>) -> Option<IdbOpenDbRequest> {
    let factory = window().indexed_db().ok()??;
    version.map_or_else(|| factory.open(NAME), |version| factory.open_with_f64(NAME, version)).ok()
}

fn database_of(event: &JsValue) -> Option<IdbDatabase> {
    property(&property(event, "target"), "result").dyn_into().ok()
}

fn open(version: Option<f64>, mode: IdbTransactionMode, work: Work) {
    let Some(request) = request(version) else { return after(0, || work(None)) };
    let generation = GENERATION.get();
    request.set_onupgradeneeded(Some(&once(|event| {
        database_of(&event).map(|database| database.create_object_store(STORE));
    })));
    let done = once(move |event| {
        let Some(database) = database_of(&event) else { return work(None) };
        if generation != GENERATION.get() {
            database.close();
        } else if version.is_none() && !database.object_store_names().contains(STORE) {
            // A store can be added only by raising the version.
            database.close();
            open(Some(database.version() + 1.0), mode, work);
        } else {
            let closing = database.clone();
            database.set_onversionchange(Some(&once(move |_| closing.close())));
            OPEN.set(Some(database.clone()));
            work(begin(&database, mode));
        }
    });
    request.set_onsuccess(Some(&done));
    request.set_onerror(Some(&done));
}
