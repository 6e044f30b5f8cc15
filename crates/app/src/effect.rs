//! What the app asks of the browser.

use crate::store::batch::Batch;
use crate::store::sync::Purpose;

/// The number of a promise that the console gave out.
pub type PromiseId = u32;

/// Setting a timer again replaces the one that is waiting.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Timer {
    Write,
    GiveUpLoading,
    /// The next move of autoplay or of a running replay.
    Step,
    /// The next second on the line that shows the time.
    Clock,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// The saved game is loaded.
    Ready,
    /// Read every entry under these prefixes in one transaction, and answer with `Action::Read`.
    Read(Purpose, Vec<String>),
    /// Answer with `Action::Written`.
    Write(Batch),
    TellOtherTabs,
    /// Ask the browser not to evict the store.
    Persist,
    SetLocal(String, String),
    /// Store the number unless a larger one is there.
    RaiseLocal(String, u64),
    RemoveLocal(String),
    /// Store the text and, only if that worked, remove the keys it replaces.
    Rescue {
        key: String,
        text: String,
        replaces: Vec<String>,
    },
    /// Send `Action::Timer` after this many milliseconds.
    Timer(Timer, u32),
    /// Give a request to the worker, and answer with `Action::Answer` or `Action::EngineFailed`.
    Ask(u32, Vec<u8>),
    /// Resolve a console promise with JSON, or reject it with a message.
    Settle(PromiseId, Result<String, &'static str>),
    /// Answer with `Action::Copied`.
    Copy(String),
    Download {
        name: String,
        bytes: Vec<u8>,
    },
    /// Focus the element with this id after the next drawing.
    Focus(&'static str),
}
