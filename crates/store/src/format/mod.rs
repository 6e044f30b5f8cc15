//! The stored formats, which docs/storage.md specifies.

pub mod backup;
pub mod head;
pub mod keys;
pub mod save;
pub mod seal;
pub mod tally;
