//! What this copy of the file has to say when it is opened: the bad lines of its rules, and the challenge inside it.

use crate::host::Host;
use crate::{challenge, other_rules};

#[derive(Clone, Copy, Default)]
pub enum Opening {
    #[default]
    Starting,
    /// They tell whether the challenge has been opened before.
    AwaitingRecords,
    Done,
}

impl Opening {
    /// Call it after every action, once the first game is in hand.
    pub fn go_on(&mut self, host: &mut Host) {
        if let Opening::Starting = self {
            other_rules::name_bad_lines(host);
            *self = Opening::AwaitingRecords;
        }
        if matches!(self, Opening::AwaitingRecords) && host.session.store.records().is_some() {
            if challenge::is_new_in_file(host) {
                challenge::open_in_file(host);
            }
            *self = Opening::Done;
        }
    }
}
