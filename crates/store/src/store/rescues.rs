//! The rescues in local storage that this tab answers for. None is removed before its content is committed.

use crate::batch::Batch;
use crate::format::keys::{Entries, game_key};
use crate::protocol::Request;
use crate::rescue::{self, PENDING, Rescue, is_rescue_key};
use std::rc::Rc;

#[derive(Default)]
pub struct Rescues {
    /// Those of other pages, which go into this tab's next write.
    adopted: Vec<Rescue>,
    /// The keys of this tab's own. Each rescue has a new key, so that a tab that has adopted one cannot remove the
    /// next. All but the last are gone, unless local storage refused the last.
    own: Vec<String>,
    /// The vault's count of changes at the last of them.
    own_changes: Option<u64>,
}

impl Rescues {
    pub fn adopt(&mut self, local: &Entries) {
        for (key, text) in local.iter().filter(|(key, _)| is_rescue_key(key) && !self.own.contains(key)) {
            if !self.adopted.iter().any(|known| known.key == *key && known.text == *text) {
                self.adopted.extend(Rescue::read(key, text));
            }
        }
    }

    pub fn has_adopted(&self) -> bool {
        !self.adopted.is_empty()
    }

    pub fn batches(&self) -> Vec<Rc<Batch>> {
        self.adopted.iter().map(|rescue| rescue.batch.clone()).collect()
    }

    /// The first so many have been committed.
    pub fn drop_adopted(&mut self, count: usize) -> impl Iterator<Item = Request> {
        self.adopted.drain(..count).map(|Rescue { key, text, .. }| Request::RemoveLocal { key, value: Some(text) })
    }

    pub fn is_own_current(&self, changes: u64) -> bool {
        self.own_changes == Some(changes)
    }

    pub fn leave(&mut self, batch: &Batch, changes: u64, name: u64) -> Request {
        let (key, replaces) = (game_key(PENDING, name), self.own.clone());
        self.own.push(key.clone());
        self.own_changes = Some(changes);
        Request::SetLocal { key, value: rescue::write(batch), replaces }
    }

    /// The changes up to this count have been committed.
    pub fn drop_own(&mut self, changes: u64) -> Vec<Request> {
        if self.own_changes.take_if(|rescued| *rescued <= changes).is_none() {
            return Vec::new();
        }
        self.own.drain(..).map(|key| Request::RemoveLocal { key, value: None }).collect()
    }
}
