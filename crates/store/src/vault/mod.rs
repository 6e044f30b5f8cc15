//! What this tab holds in memory: the running game, and every change until the write that holds it has committed.

mod held;

pub use held::Held;

use crate::batch::{Batch, Deletion, Discard, Figure, Outcome, Placed};
use crate::format::head::Version;
use crate::format::keys::{Entries, GameId, Ids};
use crate::pointers::Claim;
use crate::records;
use pocket2048::Size;

pub struct Vault {
    pub running: Held,
    /// The running game only fills the screen until the stored one is read. It is not written unless it is played.
    pub is_stand_in: bool,
    /// Games that have left the screen, until they are written.
    parked: Vec<Held>,
    /// The changes other than games.
    waiting: Batch,
    /// Counts the changes, so that one can tell whether there was any since some moment.
    pub changes: u64,
}

/// A batch that is being written, and the writers of its edits and then of its arrivals.
pub struct Sent {
    pub batch: std::rc::Rc<Batch>,
    writers: Vec<u64>,
}

/// What a committed write means for the screen.
#[derive(Default)]
pub struct News {
    /// The running game has taken over a later state from the database.
    pub has_running_moved: bool,
    /// Games that are kept beside the running one.
    pub others: Vec<GameId>,
}

impl Vault {
    pub fn new(stand_in: Held) -> Vault {
        Vault { running: stand_in, is_stand_in: true, parked: Vec::new(), waiting: Batch::default(), changes: 0 }
    }

    fn unsaved(&self) -> impl Iterator<Item = &Held> {
        let running = Some(&self.running).filter(|_| !self.is_stand_in);
        self.parked.iter().chain(running).filter(|held| !held.is_saved())
    }

    pub fn has_changes(&self) -> bool {
        self.unsaved().next().is_some() || !self.waiting.is_empty()
    }

    /// Whether the database has the running game, and knows that it is running.
    pub fn is_running_settled(&self) -> bool {
        self.running.is_saved() && self.waiting.claims.is_empty()
    }

    pub fn find(&self, id: GameId) -> Option<&Held> {
        [&self.running].into_iter().chain(self.parked.iter().rev()).find(|held| held.save.id == id)
    }

    pub fn unpark(&mut self, id: GameId) -> Option<Held> {
        let place = self.parked.iter().rposition(|held| held.save.id == id)?;
        Some(self.parked.remove(place))
    }

    pub fn claimed(&self, size: Size) -> Option<GameId> {
        self.waiting.claims.iter().find(|claim| claim.size == size).map(|claim| claim.id)
    }

    /// Returns the displaced game if it is worth going back to. One that is not stays only as its size's running game.
    pub fn switch_to(&mut self, next: Held) -> Option<GameId> {
        self.changes += 1;
        let last = std::mem::replace(&mut self.running, next);
        let id = last.save.id;
        if std::mem::take(&mut self.is_stand_in) || (id == self.running.save.id && last.is_saved()) {
            return None;
        }
        let is_worth_keeping = last.is_worth_keeping();
        if !is_worth_keeping {
            self.waiting.discards.push(Discard { id, lineage: last.lineage() });
        }
        if !last.is_saved() && (is_worth_keeping || last.save.game.size() != self.running.save.game.size()) {
            self.parked.push(last);
        }
        is_worth_keeping.then_some(id)
    }

    pub fn claim(&mut self, mut claim: Claim) {
        self.changes += 1;
        if let Some(place) = self.waiting.claims.iter().position(|old| old.size == claim.size) {
            claim.is_blind |= self.waiting.claims.remove(place).is_blind;
        }
        self.waiting.claims.push(claim);
    }

    /// The running game must not be among them.
    pub fn delete(&mut self, ids: &Ids, at: u64) {
        self.changes += 1;
        self.parked.retain(|held| !ids.contains(&held.save.id));
        self.waiting.claims.retain(|claim| !ids.contains(&claim.id));
        self.waiting.deletions.extend(ids.iter().map(|&id| Deletion { id, at }));
    }

    pub fn deleted(&self) -> Ids {
        Ids::of(self.waiting.deletions.iter().map(|deletion| deletion.id))
    }

    /// A best score or a record.
    pub fn put(&mut self, key: &str, value: &str) {
        self.changes += 1;
        records::join(&mut self.waiting.records, key, value);
    }

    pub fn put_all(&mut self, entries: &Entries) {
        entries.iter().for_each(|(key, value)| self.put(key, value));
    }

    pub fn add_figure(&mut self, figure: Figure) {
        self.changes += 1;
        self.waiting.figures.retain(|old| old.id != figure.id);
        self.waiting.figures.push(figure);
    }

    /// Every change, with each game whole, so that it means the same whatever the database holds.
    pub fn whole_batch(&self) -> Batch {
        Batch { arrivals: self.unsaved().map(Held::arrival).collect(), ..self.waiting.clone() }
    }

    /// Every change, with no more of each game than is needed.
    pub fn send(&mut self) -> Sent {
        self.parked.iter_mut().chain([&mut self.running]).for_each(Held::note_sent);
        let (whole, edited): (Vec<&Held>, Vec<&Held>) = self.unsaved().partition(|held| held.needs_merge);
        let batch = Batch {
            edits: edited.iter().map(|held| held.edit()).collect(),
            arrivals: whole.iter().map(|held| held.arrival()).collect(),
            ..self.waiting.clone()
        };
        Sent { batch: batch.into(), writers: edited.iter().chain(&whole).map(|held| held.writer).collect() }
    }

    fn signed_by(&mut self, writer: u64) -> Option<&mut Held> {
        self.parked.iter_mut().chain([&mut self.running]).find(|held| held.writer == writer)
    }

    /// Forgets what a committed write held. `draw` gives new writers.
    pub fn confirm(&mut self, sent: &Sent, outcome: &Outcome, draw: &mut impl FnMut() -> u64) -> News {
        let (batch, waiting) = (&sent.batch, &mut self.waiting);
        waiting.deletions.drain(..batch.deletions.len());
        waiting.discards.drain(..batch.discards.len());
        for (key, value) in &batch.records {
            if waiting.records.get(key) == Some(value) {
                waiting.records.remove(key);
            }
        }
        waiting.figures.retain(|figure| !batch.figures.contains(figure) || outcome.refused.contains(&figure.id));
        let mut news = News { has_running_moved: false, others: outcome.displaced.clone() };
        let (editors, senders) = sent.writers.split_at(batch.edits.len());
        for (edit, &writer) in batch.edits.iter().zip(editors) {
            match self.signed_by(writer) {
                Some(held) if outcome.refused.contains(&edit.id) => held.needs_merge = true,
                Some(held) => held.confirm(edit.lineage.latest),
                None => {}
            }
        }
        for ((arrival, placed), &writer) in batch.arrivals.iter().zip(&outcome.placed).zip(senders) {
            let Some(placed) = placed else {
                // Another tab has deleted it, so there is nothing left to write.
                self.signed_by(writer).into_iter().for_each(|held| held.confirm(arrival.save.notes.version()));
                continue;
            };
            if self.find(arrival.save.id).is_none_or(|held| held.writer == writer) {
                self.rename(arrival.save.id, placed);
            }
            if placed.has_forked {
                news.others.push(if writer == self.running.writer { arrival.save.id } else { placed.id });
            }
            let position = self.running.save.game.position();
            if let Some(held) = self.signed_by(writer) {
                settle(held, arrival.save.notes.version(), placed, draw());
            }
            news.has_running_moved |= position != self.running.save.game.position();
        }
        self.parked.retain(|held| !held.is_saved());
        for claim in batch.claims.iter().filter(|claim| !outcome.refused.contains(&claim.id)) {
            self.confirm_claim(Claim { id: batch.final_id(outcome, claim.id), ..*claim });
        }
        news
    }

    /// A claim stays while its game has unsaved changes, which may yet fork and take the claim along.
    fn confirm_claim(&mut self, done: Claim) {
        let is_saved = self.unsaved().all(|held| held.save.id != done.id);
        self.waiting.claims.retain(|claim| !is_saved || *claim != done);
        // The player has been told what it displaced.
        self.waiting.claims.iter_mut().filter(|claim| claim.size == done.size).for_each(|claim| claim.is_blind = false);
    }

    /// What the player has done to a game since it was sent follows it to its new id. A deletion does not follow it
    /// into a game that was there already, which may be longer.
    fn rename(&mut self, old: GameId, placed: &Placed) {
        let waiting = &mut self.waiting;
        let ids = (waiting.claims.iter_mut().map(|claim| &mut claim.id))
            .chain(waiting.figures.iter_mut().map(|figure| &mut figure.id))
            .chain(waiting.deletions.iter_mut().filter(|_| !placed.was_known).map(|deletion| &mut deletion.id));
        ids.filter(|id| **id == old).for_each(|id| *id = placed.id);
    }
}

fn settle(held: &mut Held, sent: Version, placed: &Placed, new_writer: u64) {
    held.save.id = placed.id;
    match &placed.stored {
        None => held.confirm(sent),
        Some(stored) if held.save.notes.version() == sent => *held = Held::stored((**stored).clone(), new_writer),
        // It has changed meanwhile, and is merged once more.
        Some(stored) => {
            held.save.notes.marks = held.save.notes.marks.union(stored.notes.marks);
            held.save.notes.win_announced |= stored.notes.win_announced;
        }
    }
}
