//! What the app asks of the browser.

use super::sound::Note;
use pocket2048::MAX_INPUT_BYTES;
use pocket2048_store::{MAX_BACKUP_BYTES, Request};

/// The number of a promise that the console gave out.
pub type PromiseId = u32;

/// Setting a timer again replaces the one that is waiting.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Timer {
    /// The mode's next step, as in autoplay or a running replay.
    Step,
    /// The next digit of the playing time.
    Clock,
    /// Play may have stood still for long enough to grade finished games.
    Idle,
}

/// What a console call gives.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Json(String),
    Text(String),
    /// An [`Effect::Settle`] will follow.
    Promise(PromiseId),
}

#[derive(Clone, Debug, PartialEq)]
pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// What the player meant a file to be. A backup is recognised wherever it is given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Expect {
    Game,
    Backup,
}

impl Expect {
    /// A larger file is refused unread.
    pub fn limit(self) -> usize {
        if self == Expect::Game { MAX_INPUT_BYTES } else { MAX_BACKUP_BYTES }
    }
}

pub enum Effect {
    /// The first game is in hand, and the console may be used.
    Ready,
    /// The key in hand was the game's, so the browser should do nothing with it.
    PreventDefault,
    /// Answer with `Action::Store`.
    Store(Request),
    Sound(Vec<Note>),
    /// For this many milliseconds.
    Vibrate(u32),
    /// Ask the browser not to evict the store.
    Persist,
    SetLocal(&'static str, String),
    /// Send `Action::Timer` after this many milliseconds.
    Timer(Timer, u32),
    /// Give this to the worker, and answer with `Action::Worker`.
    Ask(Vec<u8>),
    /// Resolve a console promise, or reject it with a message.
    Settle(PromiseId, Result<Value, String>),
    /// Raise `game2048:change` with this JSON.
    GameChanged(String),
    /// Answer with `Action::Copied`.
    Copy(String),
    /// Open the system's share sheet.
    ShareText(String),
    /// These three go to the share sheet if it takes them. Otherwise download them, and send `Action::Downloaded`.
    ShareFile(File),
    /// The page's own file, with this challenge in it or with none.
    SendPage {
        name: String,
        challenge: String,
    },
    /// A picture of the element with this id.
    SendPicture {
        id: &'static str,
        name: String,
    },
    Download(File),
    /// Open the file picker, and answer with `Action::Incoming`.
    Pick(Expect),
    /// Focus the element with this id, once it is drawn.
    Focus(String),
}
