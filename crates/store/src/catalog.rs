//! The list of stored games behind the archive and the statistics. It is read only while someone watches it.

use crate::batch::{Rating, listed_head};
use crate::format::head::Head;
use crate::format::keys::{self, ACCURACY, ENDINGS, Entries, GameId, HEADS, fork_group, game_key};
use crate::format::seal::Unreadable;
use pocket2048::internal::sort_by_key;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CatalogState<'a> {
    Unread,
    /// The database could not be read. These are the games in memory, and there may be more.
    Failed(&'a Catalog),
    Ready(&'a Catalog),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Catalog {
    /// Newest first, without blank games. A game that undo took out of an ending stands as that ending until it does
    /// better.
    pub games: Vec<Head>,
    pub unreadable: Vec<(GameId, Unreadable)>,
    /// It changes whenever anything else here does.
    pub revision: u64,
    /// Only of games that are as they were when reviewed.
    accuracies: BTreeMap<GameId, u8>,
    with_endings: BTreeSet<GameId>,
}

impl Catalog {
    pub fn accuracy(&self, id: GameId) -> Option<u8> {
        self.accuracies.get(&id).copied()
    }

    /// Whether the game has ever ended, even if it has gone on from there.
    pub fn has_ended(&self, head: &Head) -> bool {
        head.position.board.is_over() || self.with_endings.contains(&head.id)
    }

    pub(crate) fn of(entries: &Entries) -> Catalog {
        let mut catalog = Catalog::default();
        for (id, value) in keys::under(entries, HEADS).filter_map(|(key, value)| Some((keys::id_in(key)?, value))) {
            match Head::decode(id, value) {
                Ok(head) if head.is_blank() => {}
                Ok(head) => catalog.games.push(head),
                Err(why) => catalog.unreadable.push((id, why)),
            }
        }
        catalog.show_endings(entries);
        for head in &catalog.games {
            let stored = entries.get(&game_key(ACCURACY, head.id));
            let accuracy = stored.and_then(|value| Rating::accuracy_of(head, value));
            catalog.accuracies.extend(accuracy.map(|accuracy| (head.id, accuracy)));
        }
        sort_by_key(&mut catalog.games, order);
        catalog
    }

    /// The games are still in the order of their ids, so forks are neighbours. They may share an ending, which is
    /// listed once.
    fn show_endings(&mut self, entries: &Entries) {
        self.with_endings.extend(keys::under(entries, ENDINGS).filter_map(|(key, _)| keys::id_in(key)));
        for forks in self.games.chunk_by_mut(|one, other| fork_group(one.id) == fork_group(other.id)) {
            for place in 0..forks.len() {
                if self.with_endings.contains(&forks[place].id) {
                    let listed = listed_head(entries, forks[place].clone());
                    if forks.iter().all(|fork| fork.id == listed.id || fork.position != listed.position) {
                        forks[place] = listed;
                    }
                }
            }
        }
    }

    /// Takes a new reading, and keeps the revision if it is the same.
    pub(crate) fn replace(&mut self, read: Catalog) {
        let read = Catalog { revision: self.revision, ..read };
        if read != *self {
            *self = Catalog { revision: self.revision + 1, ..read };
        }
    }

    pub(crate) fn remove(&mut self, ids: &BTreeSet<GameId>) {
        self.games.retain(|head| !ids.contains(&head.id));
        self.unreadable.retain(|(id, _)| !ids.contains(id));
        self.revision += 1;
    }

    pub(crate) fn set_accuracy(&mut self, reviewed: &Head, accuracy: u8) {
        if self.games.iter().any(|head| head.id == reviewed.id && head.fingerprint() == reviewed.fingerprint()) {
            self.accuracies.insert(reviewed.id, accuracy);
            self.revision += 1;
        }
    }
}

fn order(head: &Head) -> Reverse<(u64, GameId)> {
    Reverse((head.notes.updated, head.id))
}
