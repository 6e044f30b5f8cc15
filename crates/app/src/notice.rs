//! What the page has to say, on screen and aloud. Both are kept as facts and put into words when drawn.

use crate::model::Model;
use crate::store::GameId;
use crate::store::backup::BackupError;
use pocket2048::{Direction, ImportError};

/// A notice goes after this many moves and never after a time, so a slow reader misses nothing.
const NOTICE_MOVES: u32 = 12;

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    Won,
    /// That game gave way to the running one.
    Archived(GameId),
    OtherTabSwitched(GameId),
    BothLinesKept,
    MoveLimit,
    SaveIsDamaged,
    SaveIsNewer,
    GameGone,
    Deleted,
    Copied,
    CopyFailed,
    FileUnreadable,
    ImportFailed(ImportError),
    NoReplayOfSetUp,
    BackupFailed(BackupError),
    BackupIsPartial,
    Restored {
        added: u64,
        known: u64,
        unreadable: u64,
        is_incomplete: bool,
    },
    EngineFailed,
    NothingToReview,
    ReviewReady,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Speech {
    Nothing,
    /// The notice on screen.
    Notice,
    /// The merges and the new tile of the model's motion, and the score.
    Moved {
        is_new_win: bool,
    },
    Blocked(Direction),
    Undone,
    NothingToUndo,
    NothingToRedo,
    Started,
    Row(usize),
    Board,
    Hint(Direction),
    AutoplayStarted,
    AutoplayStopped,
    /// Where the replay stands, and what the coach says there.
    Study,
}

impl Model {
    pub(crate) fn tell(&mut self, notice: Notice) {
        self.notice = Some((notice, NOTICE_MOVES));
        self.say(Speech::Notice);
    }

    pub(crate) fn say(&mut self, speech: Speech) {
        self.speech = (speech, self.speech.1.wrapping_add(1));
    }

    /// The end of the game needs the notice's place.
    pub(crate) fn age_notice(&mut self) {
        let is_over = self.game().board().is_over();
        self.notice =
            self.notice.take().filter(|_| !is_over).and_then(|(notice, moves)| Some((notice, moves.checked_sub(1)?)));
    }
}
