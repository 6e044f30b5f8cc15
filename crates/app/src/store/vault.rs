//! The games in memory, and what of them the store has yet to receive. While the store fails, everything stays here.

use super::batch::{Batch, GameWrite, Outcome};
use super::save::Save;
use super::{Entries, GameId, HEADS, game_key, game_prefixes};

#[derive(Clone, Debug)]
pub struct Tracked {
    pub save: Save,
    /// The head that the store held when this tab last read or wrote it.
    pub stored_head: Option<String>,
    /// The store has the turns before this one.
    first_changed: usize,
    is_dirty: bool,
}

impl Tracked {
    /// A game that is to replace whatever is under this head.
    pub fn unsaved(save: Save, stored_head: Option<&str>) -> Tracked {
        Tracked { save, stored_head: stored_head.map(str::to_owned), first_changed: 0, is_dirty: true }
    }

    pub fn loaded(save: Save, entries: &Entries) -> Tracked {
        let stored_head = entries.get(&game_key(HEADS, save.id)).map(str::to_owned);
        Tracked { first_changed: save.game.all_turns().len(), save, stored_head, is_dirty: false }
    }

    fn start_over(&mut self) {
        (self.stored_head, self.first_changed, self.is_dirty) = (None, 0, true);
    }
}

pub struct Vault {
    /// The running game.
    pub current: Tracked,
    /// Other games, until they are written.
    others: Vec<Tracked>,
    /// Removals and plain entries to write next.
    waiting: Batch,
    in_flight: Option<Batch>,
}

impl Vault {
    pub fn new(current: Tracked) -> Vault {
        Vault { current, others: Vec::new(), waiting: Batch::default(), in_flight: None }
    }

    fn all(&self) -> impl Iterator<Item = &Tracked> {
        self.others.iter().chain([&self.current])
    }

    fn find_mut(&mut self, id: GameId) -> Option<&mut Tracked> {
        self.others.iter_mut().chain([&mut self.current]).find(|tracked| tracked.save.id == id)
    }

    pub fn find(&self, id: GameId) -> Option<&Tracked> {
        self.all().find(|tracked| tracked.save.id == id)
    }

    /// Notes that the running game changed, in its turns from `first_changed` on.
    pub fn touch(&mut self, first_changed: usize) {
        self.current.is_dirty = true;
        self.current.first_changed = self.current.first_changed.min(first_changed);
    }

    /// Adds a game, or replaces the copy in memory.
    pub fn add(&mut self, tracked: Tracked) {
        match self.find_mut(tracked.save.id) {
            Some(known) => *known = tracked,
            None => self.others.push(tracked),
        }
    }

    /// Makes this the running game. The last one is kept, unless it is blank and nothing will look for it again.
    pub fn switch_to(&mut self, next: Tracked) {
        self.others.retain(|other| other.save.id != next.save.id);
        let last = std::mem::replace(&mut self.current, next);
        if last.save.id == self.current.save.id {
            return;
        }
        let written = self.in_flight.iter().flat_map(|batch| &batch.games).find(|write| write.id == last.save.id);
        let expected_head =
            written.and_then(|write| Some(write.entries.first()?.1.clone())).or(last.stored_head.clone());
        let is_replaced = last.save.game.size() == self.current.save.game.size();
        match (last.save.head().is_blank(), expected_head.is_some()) {
            (true, false) => {}
            (true, true) if is_replaced => {
                self.waiting.games.push(GameWrite { id: last.save.id, expected_head, entries: Vec::new() })
            }
            _ => self.others.push(last),
        }
    }

    pub fn put(&mut self, key: String, value: String) {
        self.waiting.plain.set(key, value);
    }

    pub fn delete(&mut self, id: GameId) {
        self.others.retain(|other| other.save.id != id);
        self.waiting.deleted.push(id);
    }

    pub fn is_writing(&self) -> bool {
        self.in_flight.is_some()
    }

    fn has_changes(&self) -> bool {
        self.waiting != Batch::default() || self.all().any(|tracked| tracked.is_dirty)
    }

    pub fn is_all_saved(&self) -> bool {
        !self.is_writing() && !self.has_changes()
    }

    /// Everything that changed, unless a write is under way.
    pub fn begin_write(&mut self) -> Option<Batch> {
        if self.is_writing() || !self.has_changes() {
            return None;
        }
        let mut batch = std::mem::take(&mut self.waiting);
        for tracked in self.others.iter_mut().chain([&mut self.current]).filter(|tracked| tracked.is_dirty) {
            let entries = tracked.save.entries(tracked.first_changed);
            batch.games.push(GameWrite { id: tracked.save.id, expected_head: tracked.stored_head.clone(), entries });
            (tracked.first_changed, tracked.is_dirty) = (tracked.save.game.all_turns().len(), false);
        }
        self.in_flight = Some(batch.clone());
        Some(batch)
    }

    /// Takes in a finished write, and returns the games that another tab had changed. Each needs [`Vault::fork`].
    pub fn finish_write(&mut self, outcomes: &[Outcome]) -> Vec<GameId> {
        let mut conflicts = Vec::new();
        for (write, outcome) in self.in_flight.take().unwrap_or_default().games.into_iter().zip(outcomes) {
            let (Some(tracked), Some((_, head))) = (self.find_mut(write.id), write.entries.into_iter().next()) else {
                continue;
            };
            match outcome {
                Outcome::Written => tracked.stored_head = Some(head),
                Outcome::Missing => tracked.start_over(),
                Outcome::Conflict => conflicts.push(write.id),
            }
        }
        self.others.retain(|other| other.is_dirty || conflicts.contains(&other.save.id));
        conflicts
    }

    /// Lets this tab's line of a game go on as a game of its own.
    pub fn fork(&mut self, id: GameId, new_id: GameId) {
        if let Some(tracked) = self.find_mut(id) {
            tracked.save.id = new_id;
            tracked.start_over();
        }
    }

    /// Puts a failed write back in line.
    pub fn fail_write(&mut self) {
        let Some(mut failed) = self.in_flight.take() else { return };
        for write in failed.games {
            if let Some(tracked) = self.find_mut(write.id) {
                (tracked.first_changed, tracked.is_dirty) = (0, true);
            }
        }
        failed.plain.set_all(self.waiting.plain.under(""));
        self.waiting.plain = failed.plain;
        self.waiting.deleted.extend(failed.deleted);
    }

    /// Lays what is still unwritten over entries read from the store.
    pub fn overlay(&self, entries: &mut Entries) {
        for batch in self.in_flight.iter().chain([&self.waiting]) {
            batch.deleted.iter().flat_map(|&id| game_prefixes(id)).for_each(|prefix| entries.remove_under(&prefix));
            entries.set_all(batch.plain.under(""));
        }
        let is_in_flight =
            |id: GameId| self.in_flight.iter().flat_map(|batch| &batch.games).any(|write| write.id == id);
        for tracked in self.all().filter(|tracked| tracked.is_dirty || is_in_flight(tracked.save.id)) {
            entries.set_all(&tracked.save.entries(0));
        }
    }
}
