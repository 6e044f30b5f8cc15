//! One game in memory, and how much of it the database has.

use crate::batch::{Arrival, Edit, Source};
use crate::format::head::Version;
use crate::format::save::Save;
use crate::merge::Lineage;

pub struct Held {
    pub save: Save,
    /// Signs this tab's changes to it, and tells it from the other games in memory while its id changes.
    pub writer: u64,
    /// The state that the database is known to have had.
    base: Option<Version>,
    /// The first turn that may differ from `base`, and from the state last sent. `None` if no turn does.
    changed_from: Option<usize>,
    changed_since_sent: Option<usize>,
    /// The database holds something else under its id, or nothing, so it has to be sent whole and merged.
    pub needs_merge: bool,
    /// It is just as it was imported, and has not been stored.
    pub is_new_import: bool,
    /// It is a copy of another game, with no move of its own yet.
    pub is_bare_copy: bool,
}

impl Held {
    pub fn unsaved(save: Save) -> Held {
        let writer = save.notes.writer;
        Held { base: None, needs_merge: true, ..Held::stored(save, writer) }
    }

    pub fn stored(save: Save, writer: u64) -> Held {
        Held {
            writer,
            base: Some(save.notes.version()),
            changed_from: None,
            changed_since_sent: None,
            needs_merge: false,
            is_new_import: false,
            is_bare_copy: save.notes.is_bare_copy(),
            save,
        }
    }

    pub fn is_saved(&self) -> bool {
        !self.needs_merge && self.base == Some(self.save.notes.version())
    }

    pub fn is_worth_keeping(&self) -> bool {
        !self.is_bare_copy && !self.save.head().is_blank()
    }

    pub fn lineage(&self) -> Lineage {
        Lineage { base: self.base, latest: self.save.notes.version() }
    }

    /// Signs a change. `turn` is the one that was played, if one was.
    pub fn touch(&mut self, turn: Option<usize>, now: u64) {
        let notes = &mut self.save.notes;
        (notes.updated, notes.writer, notes.revision) = (now, self.writer, notes.revision.wrapping_add(1));
        for first in [&mut self.changed_from, &mut self.changed_since_sent] {
            *first = first.iter().copied().chain(turn).min();
        }
        self.is_bare_copy &= turn.is_none();
        self.is_new_import = false;
    }

    pub fn edit(&self) -> Edit {
        let first_changed = self.changed_from.unwrap_or(self.save.game.all_turns().len());
        Edit { id: self.save.id, lineage: self.lineage(), entries: self.save.entries(first_changed) }
    }

    pub fn arrival(&self) -> Arrival {
        Arrival { save: self.save.clone(), source: Source::Tab { base: self.base, is_new_import: self.is_new_import } }
    }

    pub fn note_sent(&mut self) {
        self.changed_since_sent = None;
    }

    /// The database has the state that was last sent.
    pub fn confirm(&mut self, sent: Version) {
        (self.base, self.changed_from) = (Some(sent), self.changed_since_sent);
        (self.needs_merge, self.is_new_import) = (false, false);
    }
}
