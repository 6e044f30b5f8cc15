//! What the store tells the page.

use crate::format::backup::BackupError;
use crate::format::keys::GameId;
use crate::format::save::Save;
use crate::format::seal::Unreadable;
use pocket2048::Size;

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// Once: the first game is in hand, or the database is late or has failed and play goes on in memory.
    Opened,
    /// The running game or its position was changed, by anything but a move, undo or redo. `previous` is the game
    /// that it displaced, if that is worth going back to.
    Switched {
        previous: Option<GameId>,
        cause: Cause,
    },
    /// Play went two ways, or began before the stored game could be read. `other` is the one that is not on screen.
    BothKept {
        other: GameId,
    },
    Loaded(Box<Save>),
    /// The answer to [`crate::Store::read`]. `None` if the game is not there or cannot be read.
    Read {
        id: GameId,
        save: Option<Box<Save>>,
    },
    /// The game that was asked for is not in the database.
    Missing,
    Unreadable(Unreadable),
    /// The database did not give the game that was asked for. It may still be there.
    ReadFailed,
    Deleted {
        count: usize,
    },
    Restored {
        ticket: u32,
        result: Result<Restored, RestoreError>,
    },
    /// If it is not whole, the database could not be read and the text holds only what is in memory.
    Backup {
        ticket: u32,
        text: String,
        is_whole: bool,
    },
    Codes {
        ticket: u32,
        result: Result<Vec<Code>, ReadFailed>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// By `start`, `import`, `resume` or `switch_size`.
    Asked,
    OtherTab,
    /// The database has answered at last.
    CameBack,
    Restored,
    Deleted,
    MoveLimit,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Restored {
    /// Games that were new here, or that the backup has taken further.
    pub added: u64,
    pub known: u64,
    pub unreadable: u64,
    /// The file's end, or a line of it, is missing or mangled.
    pub is_incomplete: bool,
    /// By name. Applying them is up to the page.
    pub settings: Vec<(String, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RestoreError {
    Backup(BackupError),
    /// The database is full, denied or broken. It had taken `added` games by then, and keeps them.
    Refused {
        added: u64,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Code {
    pub code: String,
    pub size: Size,
    pub score: u64,
    pub moves: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReadFailed;
