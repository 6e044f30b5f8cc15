//! What this tab holds in memory: the game on screen, and every change until the write that holds it has committed.

use crate::batch::{Arrival, Batch, Deletion, Edit, Outcome, Rating, Source, Stored};
use crate::format::head::Version;
use crate::format::keys::GameId;
use crate::format::save::Save;
use crate::merge::{self, Lineage};
use crate::records;
use crate::slots::{Choice, Slot};
use pocket2048::internal::Random;
use std::collections::BTreeSet;
use std::rc::Rc;

/// One game in memory, and how much of it the database has.
pub struct OpenGame {
    pub save: Save,
    /// Signs this tab's changes to it, and tells it from the other games in memory while its id changes.
    writer: u64,
    /// The state that the database is known to have had.
    base: Option<Version>,
    /// The first turn that may differ from `base`, and from the state last sent. `None` if no turn does.
    changed_from: Option<usize>,
    changed_since_sent: Option<usize>,
    /// The database holds something else under its id, or nothing, so it has to be sent whole and merged.
    pub needs_merge: bool,
    /// It was imported here, and has not been stored yet.
    pub is_new_import: bool,
}

impl OpenGame {
    pub fn unsaved(save: Save) -> OpenGame {
        let writer = save.notes.writer;
        OpenGame { base: None, needs_merge: true, ..OpenGame::stored(save, writer) }
    }

    pub fn stored(save: Save, writer: u64) -> OpenGame {
        let (base, changed_from, changed_since_sent) = (Some(save.notes.version()), None, None);
        OpenGame { save, writer, base, changed_from, changed_since_sent, needs_merge: false, is_new_import: false }
    }

    pub fn is_saved(&self) -> bool {
        !self.needs_merge && self.base == Some(self.save.notes.version())
    }

    /// Signs a change. `turn` is the first that it has altered, if any.
    pub fn touch(&mut self, turn: Option<usize>, now: u64) {
        let notes = &mut self.save.notes;
        (notes.updated, notes.writer, notes.revision) = (now, self.writer, notes.revision.wrapping_add(1));
        for first in [&mut self.changed_from, &mut self.changed_since_sent] {
            *first = first.iter().copied().chain(turn).min();
        }
    }

    fn edit(&self) -> Edit {
        let first_changed = self.changed_from.unwrap_or(self.save.game.all_turns().len());
        let lineage = Lineage { base: self.base, latest: self.save.notes.version() };
        Edit { id: self.save.id, lineage, entries: self.save.entries(first_changed) }
    }

    pub fn arrival(&self) -> Arrival {
        Arrival { save: self.save.clone(), source: Source::Tab { base: self.base, is_new_import: self.is_new_import } }
    }

    /// The database has the state that was last sent.
    pub fn confirm(&mut self, sent: Version) {
        (self.base, self.changed_from) = (Some(sent), self.changed_since_sent);
        (self.needs_merge, self.is_new_import) = (false, false);
    }

    /// The state that was sent whole has been merged with the stored games.
    fn take_merge(&mut self, sent_save: &Save, stored: &Stored, new_writer: u64) {
        let sent = sent_save.notes.version();
        self.save.id = stored.id;
        match &stored.merged {
            None => self.confirm(sent),
            Some(merged) if self.save.notes.version() == sent => {
                *self = OpenGame::stored((**merged).clone(), new_writer)
            }
            // It has changed meanwhile, and is merged once more.
            Some(merged) => {
                if self.is_new_import && merge::is_alike(&merged.game, &sent_save.game) {
                    // It goes on from the earlier import, and is not to be taken for some longer fork of that.
                    self.base = Some(merged.notes.version());
                }
                self.save.notes.marks = self.save.notes.marks.union(merged.notes.marks);
                self.save.notes.win_announced |= merged.notes.win_announced;
                merged.ending.iter().for_each(|ending| self.save.keep_ending(ending));
            }
        }
    }
}

pub struct Memory {
    pub shown: OpenGame,
    /// Games that have left the screen, until they are written.
    left: Vec<OpenGame>,
    /// The changes other than games.
    waiting: Batch,
    /// Counts the changes, so that one can tell whether there was any since some moment.
    pub changes: u64,
}

/// A batch that is being written, and the writers of its edits and then of its arrivals.
pub struct Sent {
    pub batch: Rc<Batch>,
    writers: Vec<u64>,
}

impl Memory {
    pub fn new(shown: OpenGame) -> Memory {
        Memory { shown, left: Vec::new(), waiting: Batch::default(), changes: 0 }
    }

    fn unsaved(&self) -> impl Iterator<Item = &OpenGame> {
        self.left.iter().chain([&self.shown]).filter(|game| !game.is_saved())
    }

    pub fn has_changes(&self) -> bool {
        self.unsaved().next().is_some() || self.waiting != Batch::default()
    }

    /// Whether the database has the game on screen, and knows that it is there.
    pub fn is_shown_settled(&self) -> bool {
        self.shown.is_saved() && self.waiting.choices.is_empty()
    }

    pub fn find(&self, id: GameId) -> Option<&OpenGame> {
        [&self.shown].into_iter().chain(self.left.iter().rev()).find(|game| game.save.id == id)
    }

    pub fn take_back(&mut self, id: GameId) -> Option<OpenGame> {
        let place = self.left.iter().rposition(|game| game.save.id == id)?;
        Some(self.left.remove(place))
    }

    /// Those that are not committed yet, oldest first.
    pub fn choices(&self) -> &[Choice] {
        &self.waiting.choices
    }

    pub fn show(&mut self, next: OpenGame) {
        self.changes += 1;
        let last = std::mem::replace(&mut self.shown, next);
        if !last.is_saved() {
            self.left.push(last);
        }
    }

    /// It overrides an earlier choice for its slot, and ends any visit.
    pub fn choose(&mut self, mut choice: Choice) {
        self.changes += 1;
        let choices = &mut self.waiting.choices;
        choice.is_blind |= choices.iter().any(|old| old.slot == choice.slot && old.is_blind);
        choices.retain(|old| old.slot != choice.slot && old.slot != Slot::Visit);
        choices.push(choice);
        self.left.retain(|game| !game.save.is_disposable() || choices.iter().any(|kept| kept.id == game.save.id));
    }

    /// The game on screen must not be among them.
    pub fn delete(&mut self, ids: &BTreeSet<GameId>, at: u64) {
        self.changes += 1;
        self.left.retain(|game| !ids.contains(&game.save.id));
        self.waiting.choices.retain(|choice| !ids.contains(&choice.id));
        self.waiting.deletions.extend(ids.iter().map(|&id| Deletion { id, at }));
    }

    pub fn deleted(&self) -> BTreeSet<GameId> {
        let mut ids = BTreeSet::new();
        ids.extend(self.waiting.deletions.iter().map(|deletion| deletion.id));
        ids
    }

    pub fn put_record(&mut self, key: &str, value: &str) {
        self.changes += 1;
        records::join(&mut self.waiting.records, key, value);
    }

    pub fn put_rating(&mut self, rating: Rating) {
        self.changes += 1;
        self.waiting.ratings.retain(|old| old.id != rating.id);
        self.waiting.ratings.push(rating);
    }

    /// Every change, with each game whole, so that it means the same whatever the database holds.
    pub fn whole_batch(&self) -> Batch {
        Batch { arrivals: self.unsaved().map(OpenGame::arrival).collect(), ..self.waiting.clone() }
    }

    /// Every change, with no more of each game than is needed.
    pub fn send(&mut self) -> Sent {
        self.left.iter_mut().chain([&mut self.shown]).for_each(|game| game.changed_since_sent = None);
        let (whole, edited): (Vec<&OpenGame>, Vec<&OpenGame>) = self.unsaved().partition(|game| game.needs_merge);
        let batch = Batch {
            edits: edited.iter().map(|game| game.edit()).collect(),
            arrivals: whole.iter().map(|game| game.arrival()).collect(),
            ..self.waiting.clone()
        };
        Sent { batch: batch.into(), writers: edited.iter().chain(&whole).map(|game| game.writer).collect() }
    }

    fn signed_by(&mut self, writer: u64) -> Option<&mut OpenGame> {
        self.left.iter_mut().chain([&mut self.shown]).find(|game| game.writer == writer)
    }

    /// Forgets what a committed write held. Returns the games that are kept beside the one on screen.
    pub fn confirm(&mut self, sent: &Sent, outcome: &Outcome, random: &mut Random) -> Vec<GameId> {
        let (batch, waiting) = (&sent.batch, &mut self.waiting);
        waiting.deletions.drain(..batch.deletions.len());
        waiting.records.retain(|key, value| batch.records.get(key) != Some(value));
        waiting.ratings.retain(|rating| !batch.ratings.contains(rating) || outcome.refused.contains(&rating.id));
        let mut kept_beside = outcome.displaced.clone();
        let (editors, senders) = sent.writers.split_at(batch.edits.len());
        for (edit, &writer) in batch.edits.iter().zip(editors) {
            match self.signed_by(writer) {
                Some(game) if outcome.refused.contains(&edit.id) => game.needs_merge = true,
                Some(game) => game.confirm(edit.lineage.latest),
                None => {}
            }
        }
        for ((Arrival { save, .. }, stored), &writer) in batch.arrivals.iter().zip(&outcome.stored).zip(senders) {
            let Some(stored) = stored else {
                // Another tab has deleted it, so there is nothing left to write.
                self.signed_by(writer).into_iter().for_each(|game| game.confirm(save.notes.version()));
                continue;
            };
            if self.find(save.id).is_none_or(|game| game.writer == writer) {
                self.rename(save.id, stored);
            }
            if stored.has_forked {
                kept_beside.push(if writer == self.shown.writer { save.id } else { stored.id });
            }
            if let Some(game) = self.signed_by(writer) {
                game.take_merge(save, stored, random.seed().0);
            }
        }
        self.left.retain(|game| !game.is_saved());
        for choice in batch.choices.iter().filter(|choice| !outcome.refused.contains(&choice.id)) {
            self.confirm_choice(Choice { id: batch.final_id(outcome, choice.id), ..*choice });
        }
        kept_beside
    }

    /// A choice stays while its game has unsaved changes, which may yet fork and take the choice along.
    fn confirm_choice(&mut self, done: Choice) {
        let is_saved = self.unsaved().all(|game| game.save.id != done.id);
        let choices = &mut self.waiting.choices;
        choices.retain(|choice| !is_saved || *choice != done);
        // The player has been told what it displaced.
        choices.iter_mut().filter(|choice| choice.slot == done.slot).for_each(|choice| choice.is_blind = false);
    }

    /// What the player has done to a game since it was sent follows it to its new id. A deletion does not follow it
    /// into a game that was there already, which may be longer.
    fn rename(&mut self, old: GameId, stored: &Stored) {
        let waiting = &mut self.waiting;
        let ids = (waiting.choices.iter_mut().map(|choice| &mut choice.id))
            .chain(waiting.ratings.iter_mut().map(|rating| &mut rating.id))
            .chain(waiting.deletions.iter_mut().filter(|_| !stored.was_known).map(|deletion| &mut deletion.id));
        ids.filter(|id| **id == old).for_each(|id| *id = stored.id);
    }
}
