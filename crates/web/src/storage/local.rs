//! localStorage, for small things that are needed at once. It may be missing, blocked or full, and play goes on.

use crate::dom::window;
use pocket2048_store::Entries;
use web_sys::Storage;

/// Other local files may share the storage. The number is the version of what is under it; boot.js has it too.
pub const PREFIX: &str = "pocket2048:1:";

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

pub fn get(key: &str) -> Option<String> {
    storage()?.get_item(&[PREFIX, key].concat()).ok()?
}

/// All of ours, without the prefix.
pub fn entries() -> Entries {
    let mut entries = Entries::new();
    let Some(storage) = storage() else { return entries };
    for key in (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?) {
        if let Some((key, value)) = key.strip_prefix(PREFIX).and_then(|key| Some((key, get(key)?))) {
            entries.insert(key.into(), value);
        }
    }
    entries
}

pub fn set(key: &str, value: &str) -> bool {
    storage().is_some_and(|storage| storage.set_item(&[PREFIX, key].concat(), value).is_ok())
}

pub fn remove(key: &str) {
    storage().map(|storage| storage.remove_item(&[PREFIX, key].concat()));
}
