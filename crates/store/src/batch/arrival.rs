//! A whole game on its way into the database.

use super::Batch;
use super::deletion::Gone;
use crate::format::backup::Backup;
use crate::format::head::{Head, Version};
use crate::format::keys::{
    self, ENDING_TURNS, ENDINGS, FORK_BITS, FORKED, GameId, HEADS, MOVED, TURNS, forks_prefix, game_key,
};
use crate::format::save::Save;
use crate::merge::{self, Candidate, Lineage, Merged};
use crate::slots::encode_id;
use crate::snapshot::{Snapshot, Span, Unread};
use std::rc::Rc;

/// Searching every head for an import is slow, so those of a long list are compared with their forks alone.
const MOST_SEARCHES: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub struct Arrival {
    pub save: Save,
    pub source: Source,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// From a tab, directly or through a rescue.
    Tab {
        base: Option<Version>,
        /// It has just been imported, and may have been imported before under any id.
        is_new_import: bool,
    },
    Backup {
        backup: Rc<Backup>,
        /// Stored games that began as it did, though their ids say nothing of it.
        lookalikes: Vec<GameId>,
    },
}

/// Where a game's line is now.
#[derive(Clone, Debug, PartialEq)]
pub struct Stored {
    pub id: GameId,
    /// The stored game, unless it is just what arrived.
    pub merged: Option<Box<Save>>,
    /// The store had every move already.
    pub was_known: bool,
    /// Its old id holds another line, so it has been added beside that one.
    pub has_forked: bool,
}

impl Arrival {
    pub fn spans(&self) -> [Span; 1] {
        [Span::Under(forks_prefix(self.save.id))]
    }

    /// Whether the player has deleted it under this id. A change that the deleted game lacked brings it back, unless
    /// that is only in a rescue of the very game, from before the deletion.
    fn is_deleted(&self, snapshot: &mut Snapshot, id: GameId, is_rescued: bool) -> Result<bool, Unread> {
        // To restore a backup is to want its games back.
        let Source::Tab { .. } = self.source else { return Ok(false) };
        let Some(gone) = Gone::read(snapshot, id)? else { return Ok(false) };
        let notes = &self.save.notes;
        // Another tab may have played a fork on, and signed its last state.
        let forked = snapshot.get(&game_key(FORKED, id))?.and_then(Version::decode);
        let mut states = gone.version.into_iter().chain(forked);
        let had_it_all = states.any(|state| state.writer == notes.writer && state.revision >= notes.revision);
        Ok(had_it_all || (is_rescued && id == self.save.id && notes.updated <= gone.at))
    }

    /// `None` for a game that was deleted while it was on its way.
    pub fn apply(&self, snapshot: &mut Snapshot, batch: &Batch) -> Result<Option<Stored>, Unread> {
        let (arriving, is_rescued) = (&self.save, batch.is_rescue);
        if self.is_deleted(snapshot, arriving.id, is_rescued)? {
            return Ok(None);
        }
        snapshot.need(self.spans())?;
        let forks: Vec<GameId> = keys::under(snapshot.entries(), &forks_prefix(arriving.id))
            .filter_map(|(key, _)| keys::id_in(key))
            .collect();
        let mut candidates = self.candidates(snapshot, &forks)?;
        if !candidates.iter().any(|candidate| merge::is_alike(&candidate.save.game, &arriving.game)) {
            let lookalikes = self.lookalikes(snapshot, batch)?;
            // A bare copy will not last, so no other game may be left in its care.
            let is_lasting = |candidate: &Candidate| !candidate.save.notes.is_bare_copy();
            candidates.extend(self.candidates(snapshot, &lookalikes)?.into_iter().filter(is_lasting));
        }
        let lineage = match self.source {
            Source::Tab { base, .. } => Some(Lineage { base, latest: arriving.notes.version() }),
            Source::Backup { .. } => None,
        };
        let merged = merge::merge(arriving, lineage, &candidates);
        let is_id_taken = forks.contains(&arriving.id);
        let was_known = matches!(merged, Merged::Known(_) | Merged::Amended(_));
        let has_forked = merged == Merged::New && is_id_taken;
        let stored = match merged {
            Merged::Known(stored) => stored,
            Merged::Amended(stored) | Merged::Extended(stored) => {
                snapshot.remove(Span::Under(game_key(TURNS, stored.id)));
                put(snapshot, stored)
            }
            Merged::New if self.is_deleted(snapshot, free_id(arriving, &forks), is_rescued)? => return Ok(None),
            Merged::New => put(snapshot, Save { id: free_id(arriving, &forks), ..arriving.clone() }),
        };
        let id = stored.id;
        if id != arriving.id && !is_id_taken {
            snapshot.put(game_key(MOVED, arriving.id), encode_id(id));
        }
        let merged = (stored.notes.version() != arriving.notes.version()).then(|| Box::new(stored));
        if id != arriving.id && is_id_taken && merged.is_none() && lineage.is_some() {
            snapshot.put(game_key(FORKED, id), arriving.notes.version().encode());
        }
        Ok(Some(Stored { id, merged, was_known, has_forked }))
    }

    fn lookalikes(&self, snapshot: &mut Snapshot, batch: &Batch) -> Result<Vec<GameId>, Unread> {
        match &self.source {
            Source::Backup { lookalikes, .. } => Ok(lookalikes.clone()),
            Source::Tab { is_new_import, .. } if !is_new_import || batch.arrivals.len() > MOST_SEARCHES => {
                Ok(Vec::new())
            }
            Source::Tab { .. } => {
                snapshot.need([Span::Under(HEADS.into())])?;
                let (start, board) = (self.save.head().start_hash(), self.save.game.board().code());
                let likely = keys::under(snapshot.entries(), HEADS).filter(|(_, value)| value.contains(&board));
                let heads = likely.filter_map(|(key, value)| Head::decode(keys::id_in(key)?, value).ok());
                Ok(heads.filter(|head| head.start_hash() == start).map(|head| head.id).collect())
            }
        }
    }

    /// Unreadable games are no candidates, so they are left as they are.
    fn candidates(&self, snapshot: &mut Snapshot, ids: &[GameId]) -> Result<Vec<Candidate>, Unread> {
        snapshot.need(ids.iter().flat_map(|&id| game_spans(id)))?;
        let entries = snapshot.entries();
        let stands_apart = |save: &Save| match &self.source {
            _ if save.id == self.save.id => false,
            // Once an import is stored under its id it is a game like any other, whether or not its tab has heard.
            Source::Tab { is_new_import, .. } => {
                let is_stored = entries.contains_key(&game_key(HEADS, self.save.id));
                *is_new_import && !is_stored && save.notes.writer != self.save.notes.writer
            }
            // Two games of one backup were two games where it was made.
            Source::Backup { backup, .. } => {
                let key = game_key(HEADS, save.id);
                backup.get(&key).as_ref() == entries.get(&key)
            }
        };
        let saves = ids.iter().filter_map(|&id| Save::load(entries, id)?.ok());
        Ok(saves.map(|save| Candidate { stands_apart: stands_apart(&save), save }).collect())
    }
}

pub fn game_spans(id: GameId) -> [Span; 4] {
    let key = |prefix| Span::Key(game_key(prefix, id));
    [key(HEADS), Span::Under(game_key(TURNS, id)), key(ENDINGS), key(ENDING_TURNS)]
}

fn put(snapshot: &mut Snapshot, save: Save) -> Save {
    save.entries(0).into_iter().for_each(|(key, value)| snapshot.put(key, value));
    save
}

/// The game's own id if that is free, or else another of its fork group.
fn free_id(save: &Save, taken: &[GameId]) -> GameId {
    let group = save.id >> FORK_BITS << FORK_BITS;
    let (mut id, mut fork) = (save.id, save.notes.writer as u16);
    while taken.contains(&id) {
        (id, fork) = (group | u64::from(fork), fork.wrapping_add(1));
    }
    id
}
