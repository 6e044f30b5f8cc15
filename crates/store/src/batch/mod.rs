//! Changes to the database. They are decided inside the transaction that writes them, against what it holds then, so
//! a batch may be late, or be applied twice, and still harm nothing.

mod arrival;
mod removal;

pub use arrival::{Arrival, Placed, Source, game_spans};
pub use removal::{Deletion, Discard};

use crate::format::keys::{ACCURACY, Entries, GameId, HEADS, SOUNDNESS, game_key};
use crate::format::seal;
use crate::merge::Lineage;
use crate::pointers::{self, Claim};
use crate::records;
use crate::snapshot::{Snapshot, Span, Unread, each};

/// The head and the last chunks of a game. It holds only if no other tab has changed the game.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    pub id: GameId,
    pub lineage: Lineage,
    pub entries: Vec<(String, String)>,
}

/// What a review found about a game.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub id: GameId,
    /// [`ACCURACY`] or [`SOUNDNESS`].
    pub family: &'static str,
    pub value: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Batch {
    /// It comes from local storage, so the player may have done much since.
    pub is_rescue: bool,
    pub deletions: Vec<Deletion>,
    pub edits: Vec<Edit>,
    pub arrivals: Vec<Arrival>,
    /// The entries of games that only a later release can read. Each is copied if its id is free.
    pub newer: Vec<(GameId, Entries)>,
    pub figures: Vec<Figure>,
    /// Oldest first.
    pub claims: Vec<Claim>,
    pub discards: Vec<Discard>,
    /// Best scores and records.
    pub records: Entries,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    /// The edits that did not hold. Those games must arrive whole.
    pub refused: Vec<GameId>,
    /// For each arrival; `None` if it had been deleted.
    pub placed: Vec<Option<Placed>>,
    /// Games that blind claims have put out of sight.
    pub displaced: Vec<GameId>,
}

impl Batch {
    pub fn is_empty(&self) -> bool {
        let Batch { is_rescue: _, deletions, edits, arrivals, newer, figures, claims, discards, records } = self;
        let games = deletions.len() + edits.len() + arrivals.len() + newer.len() + discards.len();
        games + figures.len() + claims.len() + records.len() == 0
    }

    pub fn apply(&self, snapshot: &mut Snapshot, now: u64) -> Result<Outcome, Unread> {
        snapshot.need(self.first_reads())?;
        removal::delete(snapshot, &self.deletions, self.is_rescue, now)?;
        let mut outcome = Outcome::default();
        for edit in &self.edits {
            match pointers::head(snapshot, edit.id)? {
                Some(head) if edit.lineage.includes(head.notes.version()) => {
                    edit.entries.iter().for_each(|(key, value)| snapshot.put(key.clone(), value.clone()));
                }
                _ => outcome.refused.push(edit.id),
            }
        }
        outcome.placed = each(self.arrivals.iter().map(|arrival| arrival.apply(snapshot, self.is_rescue)))?;
        for (id, entries) in &self.newer {
            if snapshot.get(&game_key(HEADS, *id))?.is_none() {
                entries.iter().for_each(|(key, value)| snapshot.put(key.clone(), value.clone()));
            }
        }
        each(self.figures.iter().map(|figure| figure.apply(snapshot, self.final_id(&outcome, figure.id))))?;
        for claim in &self.claims {
            if outcome.refused.contains(&claim.id) || self.is_known_from_backup(&outcome, claim.id) {
                continue;
            }
            let displaced = Claim { id: self.final_id(&outcome, claim.id), ..*claim }.apply(snapshot, now)?;
            outcome.displaced.extend(displaced);
        }
        self.discards.iter().try_for_each(|discard| discard.apply(snapshot))?;
        for (key, value) in &self.records {
            if records::supersedes(key, value, snapshot.get(key)?) {
                snapshot.put(key.clone(), value.clone());
            }
        }
        Ok(outcome)
    }

    /// What is sure to be needed. For a move, that is all.
    fn first_reads(&self) -> impl Iterator<Item = Span> {
        let ids = self.edits.iter().map(|edit| edit.id).chain(self.newer.iter().map(|game| game.0));
        (ids.map(|id| Span::Key(game_key(HEADS, id))))
            .chain(self.arrivals.iter().flat_map(Arrival::spans))
            .chain(self.claims.iter().flat_map(Claim::spans))
            .chain(self.discards.iter().flat_map(Discard::spans))
            .chain(self.records.keys().cloned().map(Span::Key))
    }

    /// A backup has no say over where a game runs that was here already.
    pub fn is_known_from_backup(&self, outcome: &Outcome, id: GameId) -> bool {
        self.arrivals.iter().zip(&outcome.placed).any(|(arrival, placed)| {
            let is_known = placed.as_ref().is_some_and(|placed| placed.was_known);
            is_known && arrival.save.id == id && matches!(arrival.source, Source::Backup { .. })
        })
    }

    /// The id under which a game of this batch was stored. Two games in memory can have merged into one id, and then
    /// this is about the one that holds it, or else the later.
    pub fn final_id(&self, outcome: &Outcome, id: GameId) -> GameId {
        let holds_id = self.edits.iter().any(|edit| edit.id == id) && !outcome.refused.contains(&id);
        let place = self.arrivals.iter().rposition(|arrival| arrival.save.id == id).filter(|_| !holds_id);
        place.and_then(|place| outcome.placed[place].as_ref()).map_or(id, |placed| placed.id)
    }
}

impl Figure {
    pub fn accuracy(id: GameId, fingerprint: u64, accuracy: u8) -> Figure {
        Figure { id, family: ACCURACY, value: seal::seal_numbers(&[fingerprint, accuracy.into()]) }
    }

    /// The fingerprint of the game as it was reviewed, and its accuracy.
    pub fn decode_accuracy(value: &str) -> Option<(u64, u8)> {
        let [fingerprint, accuracy @ 0..=100] = seal::numbers(value)?[..] else { return None };
        Some((fingerprint, accuracy as u8))
    }

    fn apply(&self, snapshot: &mut Snapshot, id: GameId) -> Result<(), Unread> {
        let key = game_key(self.family, id);
        snapshot.need([Span::Key(key.clone()), Span::Key(game_key(HEADS, id))])?;
        let Some(head) = pointers::head(snapshot, id)? else { return Ok(()) };
        let old = snapshot.get(&key)?;
        let is_welcome = if self.family == SOUNDNESS {
            old.is_none()
        } else {
            old.map(seal::open) != Some(Err(seal::Unreadable::Newer))
                && old != Some(&self.value)
                && Figure::decode_accuracy(&self.value).is_some_and(|figure| figure.0 == head.fingerprint())
        };
        if is_welcome {
            snapshot.put(key, self.value.clone());
        }
        Ok(())
    }
}
