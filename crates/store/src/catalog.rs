//! The list of stored games behind the archive and the statistics. It is read only while one of them is open.

use crate::batch::Figure;
use crate::format::head::Head;
use crate::format::keys::{self, ACCURACY, Entries, GameId, HEADS, Ids, game_key};
use crate::format::seal::Unreadable;
use std::cmp::Reverse;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CatalogState<'a> {
    Unread,
    /// The database could not be read. These are the games in memory, and there may be more.
    Failed(&'a Catalog),
    Ready(&'a Catalog),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Catalog {
    /// Newest first, without blank games.
    pub games: Vec<Head>,
    pub unreadable: Vec<(GameId, Unreadable)>,
    /// It changes whenever anything else here does.
    pub revision: u64,
    /// Only of games that are as they were when reviewed, in the order of their ids.
    accuracies: Vec<(GameId, u8)>,
}

impl Catalog {
    pub fn accuracy(&self, id: GameId) -> Option<u8> {
        self.accuracy_place(id).ok().map(|place| self.accuracies[place].1)
    }

    fn accuracy_place(&self, id: GameId) -> Result<usize, usize> {
        self.accuracies.binary_search_by_key(&id, |figure| figure.0)
    }

    pub(crate) fn of(entries: &Entries) -> Catalog {
        let mut catalog = Catalog::default();
        for (id, value) in keys::under(entries, HEADS).filter_map(|(key, value)| Some((keys::id_in(key)?, value))) {
            match Head::decode(id, value) {
                Ok(head) if head.is_blank() => {}
                Ok(head) => {
                    let figure = entries.get(&game_key(ACCURACY, id)).and_then(|value| Figure::decode_accuracy(value));
                    let figure = figure.filter(|figure| figure.0 == head.fingerprint());
                    catalog.accuracies.extend(figure.map(|figure| (id, figure.1)));
                    catalog.games.push(head);
                }
                Err(why) => catalog.unreadable.push((id, why)),
            }
        }
        catalog.games.sort_unstable_by_key(order);
        catalog
    }

    /// Takes a new reading, and keeps the revision if it is the same.
    pub(crate) fn replace(&mut self, read: Catalog) {
        let read = Catalog { revision: self.revision, ..read };
        if read != *self {
            *self = Catalog { revision: self.revision + 1, ..read };
        }
    }

    pub(crate) fn update(&mut self, head: Head) {
        let old = self.games.iter().position(|old| old.id == head.id);
        if old.is_some_and(|place| self.games[place].fingerprint() != head.fingerprint())
            && let Ok(place) = self.accuracy_place(head.id)
        {
            self.accuracies.remove(place);
        }
        let place = self.games.partition_point(|other| order(other) < order(&head));
        match old {
            // The running game is the first already, so a move costs the same in a long list.
            Some(old) if old == place => self.games[place] = head,
            Some(old) => {
                self.games.remove(old);
                self.games.insert(place - usize::from(old < place), head);
            }
            None if head.is_blank() => return,
            None => self.games.insert(place, head),
        }
        self.revision += 1;
    }

    pub(crate) fn remove(&mut self, ids: &Ids) {
        self.games.retain(|head| !ids.contains(&head.id));
        self.unreadable.retain(|(id, _)| !ids.contains(id));
        self.accuracies.retain(|(id, _)| !ids.contains(id));
        self.revision += 1;
    }

    pub(crate) fn set_accuracy(&mut self, reviewed: &Head, accuracy: u8) {
        if self.games.iter().any(|head| head.id == reviewed.id && head.fingerprint() == reviewed.fingerprint()) {
            match self.accuracy_place(reviewed.id) {
                Ok(place) => self.accuracies[place].1 = accuracy,
                Err(place) => self.accuracies.insert(place, (reviewed.id, accuracy)),
            }
            self.revision += 1;
        }
    }
}

fn order(head: &Head) -> Reverse<(u64, GameId)> {
    Reverse((head.notes.updated, head.id))
}
