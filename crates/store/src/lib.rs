//! What the page keeps, and its conversation with the browser's storage. It knows no screen and no browser: a
//! [`Store`] is told what the player and the browser did, and hands back [`Request`]s and [`Event`]s.
//!
//! Each module imports only those above it here. docs/storage.md has the rules and the formats.
//!
//! | Module | Job |
//! |---|---|
//! | `format` | Keys, values and the backup file |
//! | `merge` | What becomes of a line of play that meets the stored ones |
//! | `snapshot` | The part of the database that one transaction has read |
//! | `pointers` | Which game is running on each size |
//! | `records` | Small texts with time stamps |
//! | `batch` | Changes, and how they are applied |
//! | `catalog`, `kin` | The list of games, and an index of those that may be one game |
//! | `query` | Questions to the database |
//! | `protocol`, `event` | What is said to the browser, and to the page |
//! | `rescue`, `restore`, `codes` | Games on their way in and out |
//! | `vault` | What this tab holds in memory |
//! | `agenda` | Which transaction comes next |
//! | `store` | The parts together |
//! | `fake` | A browser for tests |

mod agenda;
mod batch;
mod catalog;
mod codes;
mod event;
#[cfg(feature = "fake")]
pub mod fake;
mod format;
mod kin;
mod merge;
mod pointers;
mod protocol;
mod query;
mod records;
mod rescue;
mod restore;
mod snapshot;
mod store;
mod vault;

pub use catalog::{Catalog, CatalogState};
pub use event::{Cause, Code, Event, ReadFailed, RestoreError, Restored};
pub use format::backup::{BackupError, MAX_BACKUP_BYTES, is_backup};
pub use format::head::{Head, Mark, Marks, Notes};
pub use format::keys::{Entries, GameId};
pub use format::save::Save;
pub use format::seal::Unreadable;
pub use format::tally::{PAUSE_MILLIS, Split, Tally};
pub use protocol::{Reply, Request, Step, Timer, Transaction};
pub use records::Records;
pub use rescue::is_rescue_key;
pub use snapshot::{Operation, Span};
pub use store::Store;
