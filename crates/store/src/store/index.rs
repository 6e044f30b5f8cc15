//! Each size's best score and running game, as far as this tab knows.

use crate::format::keys::{self, BESTS, Entries, GameId, Ids, RUNNING, size_key};
use crate::format::seal;
use crate::pointers::decode_id;
use crate::protocol::Request;
use crate::records::best_entry;
use pocket2048::Size;

/// Best scores are in local storage too, where the first board can read them at once.
const LOCAL_BEST: &str = "best:";

struct Slot {
    size: Size,
    best: u64,
    local_best: u64,
    running: Option<GameId>,
}

/// An import or a copy that has taken the place of another size's running game. That game gets its place back if the
/// player leaves without a move, or goes back to the game that they came from.
#[derive(Clone, Copy)]
pub struct Visit {
    pub size: Size,
    pub waiting: GameId,
    pub came_from: GameId,
    pub is_played: bool,
}

#[derive(Default)]
pub struct Index {
    slots: Vec<Slot>,
    /// Whether the database has ever answered.
    pub is_read: bool,
    pub visit: Option<Visit>,
}

impl Index {
    pub fn from_local(local: &Entries) -> Index {
        let mut index = Index::default();
        for (key, value) in keys::under(local, LOCAL_BEST) {
            if let (Ok(size), Ok(score)) = (key[LOCAL_BEST.len()..].parse(), value.parse()) {
                let slot = index.slot(size);
                (slot.best, slot.local_best) = (score, score);
            }
        }
        index
    }

    fn slot(&mut self, size: Size) -> &mut Slot {
        let place = self.slots.iter().position(|slot| slot.size == size).unwrap_or_else(|| {
            self.slots.push(Slot { size, best: 0, local_best: 0, running: None });
            self.slots.len() - 1
        });
        &mut self.slots[place]
    }

    pub fn best(&self, size: Size) -> u64 {
        self.slots.iter().find(|slot| slot.size == size).map_or(0, |slot| slot.best)
    }

    /// Returns whether it rose.
    pub fn raise_best(&mut self, size: Size, score: u64) -> bool {
        let best = &mut self.slot(size).best;
        let has_risen = score > *best;
        *best = score.max(*best);
        has_risen
    }

    pub fn best_entries(&self) -> Entries {
        keys::gather(self.slots.iter().filter(|slot| slot.best > 0).map(|slot| best_entry(slot.size, slot.best)))
    }

    pub fn copy_bests_to_local(&mut self, requests: &mut Vec<Request>) {
        for slot in self.slots.iter_mut().filter(|slot| slot.best > slot.local_best) {
            slot.local_best = slot.best;
            requests.push(Request::RaiseLocal(size_key(LOCAL_BEST, slot.size), slot.best));
        }
    }

    pub fn running(&self, size: Size) -> Option<GameId> {
        self.slots.iter().find(|slot| slot.size == size)?.running
    }

    pub fn set_running(&mut self, size: Size, id: GameId) {
        self.slot(size).running = Some(id);
    }

    pub fn forget(&mut self, ids: &Ids) {
        self.slots.iter_mut().for_each(|slot| slot.running = slot.running.filter(|id| !ids.contains(id)));
        self.visit = self.visit.filter(|visit| !ids.contains(&visit.waiting));
    }

    /// Takes the database's entries under `running/` and `best/`.
    pub fn take(&mut self, entries: &Entries) {
        self.slots.iter_mut().for_each(|slot| slot.running = None);
        for (key, value) in entries {
            let Some(size) = keys::size_in(key) else { continue };
            if key.starts_with(RUNNING) {
                self.slot(size).running = decode_id(value).ok();
            } else if key.starts_with(BESTS) {
                self.raise_best(size, seal::number(value).unwrap_or(0));
            }
        }
    }
}
