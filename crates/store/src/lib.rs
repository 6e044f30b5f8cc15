//! What the page keeps, and its conversation with the browser's storage. It knows no screen and no browser: a
//! [`Store`] is handed games and records, is told what the browser did, and gives back [`Request`]s and [`Event`]s.
//!
//! Each module imports only those above it here. docs/storage.md has the formats.
//!
//! | Module | Job |
//! |---|---|
//! | `format` | Keys, values and the backup file |
//! | `merge` | What becomes of a line of play that meets the stored ones |
//! | `snapshot` | The part of the database that one transaction has read |
//! | `slots` | Where the player's own games and the visit are |
//! | `records` | Best scores, daily results and small texts, each kind with its rule for merging |
//! | `batch` | Changes, and how a transaction applies them |
//! | `catalog`, `query` | The list of games, and other questions to the database |
//! | `protocol` | What is said to the browser and to the page |
//! | `rescue`, `restore`, `export` | Games on their way in and out |
//! | `memory` | The game on screen, and the changes that are not committed yet |
//! | `store` | The parts together |
//! | `fake` | A browser for tests |

mod batch;
mod catalog;
mod export;
#[cfg(feature = "fake")]
pub mod fake;
mod format;
mod memory;
mod merge;
mod protocol;
mod query;
mod records;
mod rescue;
mod restore;
mod slots;
mod snapshot;
mod store;

pub use catalog::{Catalog, CatalogState};
pub use format::backup::{BackupError, MAX_BACKUP_BYTES, is_backup};
pub use format::head::{Head, Mark, Marks, Notes};
pub use format::keys::{Entries, GameId, fork_group};
pub use format::save::Save;
pub use format::seal::Unreadable;
pub use format::tally::{PAUSE_MILLIS, Split, Tally};
pub use protocol::{Cause, Code, Event, ReadFailed, Reply, Request, RestoreError, Restored, Step, Timer, Transaction};
pub use records::{Attempt, Records};
pub use rescue::is_rescue_key;
pub use snapshot::{Operation, Span};
pub use store::{By, Store};
