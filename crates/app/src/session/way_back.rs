//! The way back to the game that the running one displaced.
//!
//! After an ordinary new game it is offered for a few moves. From a game that does not count, and from today's, it
//! lasts: the record `way-back/SIZE` holds the ids of both games.

use super::daily;
use crate::base::notice::NOTICE_MOVES;
use pocket2048::Size;
use pocket2048_store::{GameId, Mark, Save, Store};

#[derive(Clone, Copy)]
pub enum WayBack {
    Recent,
    Lasting,
}

pub struct Trail {
    /// The game that is running, remembered so that it is still known once it has been displaced.
    running: (GameId, Size),
    is_copy: bool,
    /// With the number of moves that it stays for.
    recent: Option<(GameId, u32)>,
}

fn key(size: Size) -> String {
    format!("way-back/{size}")
}

fn lasting(store: &Store, (id, size): (GameId, Size)) -> Option<GameId> {
    let (from, to) = store.records()?.get(&key(size))?.split_once(',')?;
    to.parse().ok().filter(|_| from.parse() == Ok(id))
}

impl Trail {
    pub fn new(running: &Save) -> Trail {
        let is_copy =
            [Mark::Autoplay, Mark::Branch, Mark::Import, Mark::SetUp].map(|mark| running.notes.marks.has(mark));
        Trail { running: (running.id, running.game.size()), is_copy: is_copy.contains(&true), recent: None }
    }

    pub fn switched(&mut self, previous: Option<GameId>, store: &mut Store) {
        let old = std::mem::replace(self, Trail::new(store.running()));
        let (id, size) = self.running;
        // A game without a move is not worth going back to, so a second New Game keeps the first one's way.
        let previous = previous.or(old.recent.map(|(id, _)| id)).filter(|&previous| previous != id);
        self.recent = previous.map(|previous| (previous, NOTICE_MOVES));

        // From a copy of a copy, the way leads all the way home.
        let home = lasting(store, old.running).filter(|&home| old.is_copy && home != id).or(previous);
        let is_away = !store.running().notes.marks.counts_for_best() || daily::day_of(store.running()).is_some();
        let is_coming_home = lasting(store, old.running) == Some(id);
        // A change of size displaces nothing, so the game that it finds keeps the way that it had.
        let keeps_its_way = old.running.1 != size && lasting(store, self.running).is_some();
        if let Some(home) = home.filter(|_| is_away && !is_coming_home && !keeps_its_way) {
            store.set_record(&key(size), &format!("{id},{home}"));
        }
    }

    pub fn moved(&mut self) {
        self.recent = self.recent.and_then(|(id, moves)| (moves > 1).then(|| (id, moves - 1)));
    }

    pub fn way_back(&self, store: &Store) -> Option<(WayBack, GameId)> {
        let running = (store.running().id, store.running().game.size());
        lasting(store, running).map(|id| (WayBack::Lasting, id)).or(self.recent.map(|(id, _)| (WayBack::Recent, id)))
    }

    /// Closes the way if it leads to one of these games.
    pub fn forget(&mut self, ids: &[GameId], store: &mut Store) {
        if lasting(store, self.running).is_some_and(|home| ids.contains(&home)) {
            store.set_record(&key(self.running.1), "");
        }
        self.recent.take_if(|(id, _)| ids.contains(id));
    }
}
