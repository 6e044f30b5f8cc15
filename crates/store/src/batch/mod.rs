//! Changes to the database. They are decided inside the transaction that writes them, against what it holds then, so
//! a batch may be late, or be applied twice, and still harm nothing.

mod arrival;
mod deletion;

pub use arrival::{Arrival, Source, Stored, game_spans};
pub use deletion::Deletion;

use crate::format::head::Head;
use crate::format::keys::{ACCURACY, ENDINGS, Entries, GameId, HEADS, RUNNING, SOUNDNESS, game_key};
use crate::format::seal::{self, Unreadable};
use crate::merge::Lineage;
use crate::records;
use crate::slots::Choice;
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
pub struct Rating {
    pub id: GameId,
    /// [`ACCURACY`] or [`SOUNDNESS`].
    pub prefix: &'static str,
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
    pub ratings: Vec<Rating>,
    /// Oldest first.
    pub choices: Vec<Choice>,
    pub records: Entries,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    /// The edits that did not hold. Those games must arrive whole.
    pub refused: Vec<GameId>,
    /// For each arrival; `None` if it had been deleted.
    pub stored: Vec<Option<Stored>>,
    /// Games that blind choices have put out of sight.
    pub displaced: Vec<GameId>,
}

impl Batch {
    pub fn apply(&self, snapshot: &mut Snapshot, now: u64) -> Result<Outcome, Unread> {
        snapshot.need(self.first_reads())?;
        deletion::delete(snapshot, &self.deletions, self.is_rescue, now)?;
        let mut outcome = Outcome::default();
        for edit in &self.edits {
            match snapshot.head(edit.id)? {
                Some(head) if edit.lineage.includes(head.notes.version()) => {
                    edit.entries.iter().for_each(|(key, value)| snapshot.put(key.clone(), value.clone()));
                }
                _ => outcome.refused.push(edit.id),
            }
        }
        outcome.stored = each(self.arrivals.iter().map(|arrival| arrival.apply(snapshot, self)))?;
        for (id, entries) in &self.newer {
            if snapshot.get(&game_key(HEADS, *id))?.is_none() {
                entries.iter().for_each(|(key, value)| snapshot.put(key.clone(), value.clone()));
            }
        }
        each(self.ratings.iter().map(|rating| rating.apply(snapshot, self.final_id(&outcome, rating.id))))?;
        for choice in &self.choices {
            if !outcome.refused.contains(&choice.id) && !self.is_known_from_backup(&outcome, choice.id) {
                let displaced = Choice { id: self.final_id(&outcome, choice.id), ..*choice }.apply(snapshot, now)?;
                outcome.displaced.extend(displaced);
            }
        }
        for (key, value) in &self.records {
            if records::supersedes(key, value, snapshot.get(key)?) {
                snapshot.put(key.clone(), value.clone());
            }
        }
        Ok(outcome)
    }

    /// What is sure to be needed. For a move, that is all.
    fn first_reads(&self) -> impl Iterator<Item = Span> {
        let ids = (self.edits.iter().map(|edit| edit.id))
            .chain(self.newer.iter().map(|game| game.0))
            .chain(self.choices.iter().map(|choice| choice.id));
        (ids.map(|id| Span::Key(game_key(HEADS, id))))
            .chain(self.arrivals.iter().flat_map(Arrival::spans))
            .chain(self.choices.first().map(|_| Span::Under(RUNNING.into())))
            .chain(self.records.keys().cloned().map(Span::Key))
    }

    /// A backup has no say over the slot of a game that was here already.
    pub fn is_known_from_backup(&self, outcome: &Outcome, id: GameId) -> bool {
        self.arrivals.iter().zip(&outcome.stored).any(|(arrival, stored)| {
            let is_known = stored.as_ref().is_some_and(|stored| stored.was_known);
            is_known && arrival.save.id == id && matches!(arrival.source, Source::Backup { .. })
        })
    }

    /// The id under which a game of this batch was stored. Two games in memory can have merged into one id, and then
    /// this is about the one that holds it, or else the later.
    pub fn final_id(&self, outcome: &Outcome, id: GameId) -> GameId {
        let holds_id = self.edits.iter().any(|edit| edit.id == id) && !outcome.refused.contains(&id);
        let place = self.arrivals.iter().rposition(|arrival| arrival.save.id == id).filter(|_| !holds_id);
        place.and_then(|place| outcome.stored[place].as_ref()).map_or(id, |stored| stored.id)
    }
}

/// What [`crate::Save::into_listed`] gives, from the heads alone.
pub fn listed_head(entries: &Entries, head: Head) -> Head {
    let ending = entries.get(&game_key(ENDINGS, head.id)).and_then(|value| Head::decode(head.id, value).ok());
    ending.filter(|ending| ending.position.score >= head.position.score).unwrap_or(head)
}

impl Rating {
    pub fn accuracy(reviewed: &Head, accuracy: u8) -> Rating {
        let value = seal::seal_numbers(&[reviewed.fingerprint(), accuracy.into()]);
        Rating { id: reviewed.id, prefix: ACCURACY, value }
    }

    /// The accuracy in a stored value, if the game is still as it was reviewed.
    pub fn accuracy_of(head: &Head, value: &str) -> Option<u8> {
        let [fingerprint, accuracy @ 0..=100] = seal::numbers(value)?[..] else { return None };
        (fingerprint == head.fingerprint()).then_some(accuracy as u8)
    }

    fn apply(&self, snapshot: &mut Snapshot, id: GameId) -> Result<(), Unread> {
        snapshot.need([self.prefix, HEADS, ENDINGS].map(|prefix| Span::Key(game_key(prefix, id))))?;
        let Some(head) = snapshot.head(id)? else { return Ok(()) };
        let (key, head) = (game_key(self.prefix, id), listed_head(snapshot.entries(), head));
        let is_welcome = match snapshot.get(&key)? {
            old if self.prefix == SOUNDNESS => old.is_none(),
            Some(old) if old == self.value || seal::open(old) == Err(Unreadable::Newer) => false,
            _ => Rating::accuracy_of(&head, &self.value).is_some(),
        };
        if is_welcome {
            snapshot.put(key, self.value.clone());
        }
        Ok(())
    }
}
