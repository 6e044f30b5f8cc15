//! The transaction under way, and the health of the connection.

use crate::agenda::Job;
use crate::batch::Batch;
use crate::vault::Sent;
use std::rc::Rc;

/// A transaction is given up after this long, or longer if it reads every game.
const PATIENCE_MILLIS: u32 = 4000;
const BULKY_PATIENCE_MILLIS: u32 = 12_000;
/// Each time that happens in a row the wait doubles, so that a database that is only slow gets through.
const MOST_DOUBLINGS: u32 = 3;

pub struct Flight {
    pub job: Job,
    /// The vault's count of changes when it began.
    pub changes: u64,
    /// The adopted rescues that it includes.
    pub rescues: Vec<Rc<Batch>>,
    /// This tab's own changes, if it writes them.
    pub sent: Option<Sent>,
}

#[derive(Default)]
pub struct Link {
    /// Of the latest transaction. A reply with another ticket is from one that was given up.
    pub ticket: u64,
    pub flight: Option<Flight>,
    /// Whether the last write failed.
    pub is_failing: bool,
    pub times_stuck: u32,
}

impl Link {
    pub fn patience_millis(&self, is_bulky: bool) -> u32 {
        (if is_bulky { BULKY_PATIENCE_MILLIS } else { PATIENCE_MILLIS }) << self.times_stuck.min(MOST_DOUBLINGS)
    }
}
