//! Brings games in from a backup, or from a tab that closed before its last write. Nothing is lost or doubled.

use super::save::Save;
use super::seal::Unreadable;
use super::vault::{Tracked, Vault};
use super::{Entries, GameId, HEADS, SOUNDNESS, game_key, game_prefixes};
use pocket2048::Seed;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Merged {
    pub added: u64,
    pub known: u64,
    pub unreadable: u64,
    /// Games that had gone two ways, and the id that the incoming line has now.
    pub forks: Vec<(GameId, GameId)>,
}

enum Choice {
    KeepOurs,
    TakeTheirs,
    KeepBoth,
}

fn choose(ours: &Save, theirs: &Save) -> Choice {
    let (our_turns, their_turns) = (ours.game.all_turns(), theirs.game.all_turns());
    let theirs_is_later = if ours.notes.writer == theirs.notes.writer {
        theirs.notes.revision > ours.notes.revision
    } else if our_turns.starts_with(their_turns) || their_turns.starts_with(our_turns) {
        (their_turns.len(), theirs.notes.revision) > (our_turns.len(), ours.notes.revision)
    } else {
        return Choice::KeepBoth;
    };
    if theirs_is_later { Choice::TakeTheirs } else { Choice::KeepOurs }
}

impl Vault {
    /// `stored` must hold whatever the store has of the incoming games.
    pub fn merge(&mut self, incoming: &Entries, stored: &Entries) -> Merged {
        let mut merged = Merged::default();
        for id in incoming.game_ids() {
            let key = game_key(HEADS, id);
            match Save::load(incoming, id) {
                Some(Ok(theirs)) => self.merge_game(theirs, stored, &mut merged),
                unreadable => {
                    merged.unreadable += 1;
                    // A later version can still open it from here.
                    if unreadable == Some(Err(Unreadable::Newer)) && stored.get(&key).is_none() {
                        let entries = game_prefixes(id).into_iter().flat_map(|prefix| incoming.under(&prefix));
                        entries.for_each(|(key, value)| self.put(key.clone(), value.clone()));
                    }
                }
            }
        }
        for (key, value) in incoming.under(SOUNDNESS).iter().filter(|(key, _)| stored.get(key).is_none()) {
            self.put(key.clone(), value.clone());
        }
        merged
    }

    fn merge_game(&mut self, mut theirs: Save, stored: &Entries, merged: &mut Merged) {
        let (first_id, counts) = (theirs.id, u64::from(!theirs.head().is_blank()));
        loop {
            let in_memory = self.find(theirs.id).map(|tracked| Ok(tracked.clone()));
            let from_store =
                || Save::load(stored, theirs.id).map(|save| save.map(|save| Tracked::loaded(save, stored)));
            let (choice, stored_head) = match in_memory.or_else(from_store) {
                None => (Choice::TakeTheirs, None),
                Some(Ok(ours)) => (choose(&ours.save, &theirs), ours.stored_head),
                Some(Err(_)) => (Choice::KeepBoth, None),
            };
            if let Choice::KeepBoth = choice {
                // The same file leads to the same id, so restoring it again adds nothing.
                theirs.id = Seed(theirs.id).draw(theirs.notes.writer);
                continue;
            }
            if theirs.id != first_id {
                merged.forks.push((first_id, theirs.id));
            }
            match choice {
                Choice::TakeTheirs => {
                    merged.added += counts;
                    self.add(Tracked::unsaved(theirs, stored_head.as_deref()));
                }
                _ => merged.known += counts,
            }
            return;
        }
    }
}
