//! Games that the player deletes.

use crate::format::head::Version;
use crate::format::keys::{self, GONE, GameId, HEADS, RUNNING, game_key};
use crate::format::seal;
use crate::slots;
use crate::snapshot::{Snapshot, Span, Unread};

/// How long the note of a deletion is kept: 90 days.
const REMEMBER_MILLIS: u64 = 90 * 24 * 3_600_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Deletion {
    pub id: GameId,
    pub at: u64,
}

/// The note that a deletion leaves.
#[derive(Clone, Copy)]
pub struct Gone {
    pub at: u64,
    /// The state that was deleted, if the database had the game.
    pub version: Option<Version>,
}

impl Gone {
    fn encode(self) -> String {
        match self.version {
            Some(Version { writer, revision }) => seal::seal_numbers(&[self.at, writer, revision]),
            None => seal::seal_numbers(&[self.at]),
        }
    }

    fn decode(value: &str) -> Option<Gone> {
        match seal::numbers(value)?[..] {
            [at] => Some(Gone { at, version: None }),
            [at, writer, revision] => Some(Gone { at, version: Some(Version { writer, revision }) }),
            _ => None,
        }
    }

    pub fn read(snapshot: &mut Snapshot, id: GameId) -> Result<Option<Gone>, Unread> {
        Ok(snapshot.get(&game_key(GONE, id))?.and_then(Gone::decode))
    }
}

/// Leaves a note of each deletion, so that it is carried out once and no late write brings the game back.
pub fn delete(snapshot: &mut Snapshot, deletions: &[Deletion], is_rescue: bool, now: u64) -> Result<(), Unread> {
    if deletions.is_empty() {
        return Ok(());
    }
    let heads = deletions.iter().map(|deletion| Span::Key(game_key(HEADS, deletion.id)));
    snapshot.need(heads.chain([Span::Under(GONE.into()), Span::Under(RUNNING.into())]))?;
    let is_old = |value: &str| Gone::decode(value).is_some_and(|gone| now.saturating_sub(gone.at) > REMEMBER_MILLIS);
    let old = keys::under(snapshot.entries(), GONE).filter(|(_, value)| is_old(value));
    for key in old.map(|(key, _)| key.clone()).collect::<Vec<_>>() {
        snapshot.remove(Span::Key(key));
    }
    for &Deletion { id, at } in deletions {
        let noted = Gone::read(snapshot, id)?;
        let noted_at = noted.map(|gone| gone.at);
        let stored = snapshot.head(id)?.map(|head| head.notes);
        let is_overtaken = is_rescue && noted_at.max(stored.as_ref().map(|notes| notes.updated)) > Some(at);
        if noted_at != Some(at) && !is_overtaken {
            slots::remove_game(snapshot, id)?;
            // Two tabs may delete one game, and the earlier deletion may arrive last.
            let version = stored.map(|notes| notes.version()).or(noted.and_then(|gone| gone.version));
            snapshot.put(game_key(GONE, id), Gone { at: at.max(noted_at.unwrap_or(0)), version }.encode());
        }
    }
    Ok(())
}
