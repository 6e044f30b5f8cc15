//! Reads the player's recent games, to find the corner and the side that they favour.

use crate::host::Host;
use crate::session::records::{catalog, is_by_hand};
use pocket2048::internal::{Home, HomeVotes};
use pocket2048_store::{Event, GameId};

const RECENT_GAMES: usize = 5;
/// A shorter game shows no corner yet.
const LEAST_MOVES: usize = 20;

pub struct Survey {
    /// The games still to read. `None` until the list of games is there.
    waiting: Option<Vec<GameId>>,
    votes: HomeVotes,
    home: Home,
}

impl Survey {
    /// The running game is at hand, so it answers until the others have been read.
    pub fn start(host: &Host) -> Survey {
        let mut votes = HomeVotes::default();
        if is_by_hand(host.session.save().notes.marks) {
            votes.add(host.session.game());
        }
        Survey { waiting: None, home: votes.favourite(), votes }
    }

    pub fn home(&self) -> Home {
        self.home
    }

    pub fn needs_catalog(&self) -> bool {
        self.waiting.is_none()
    }

    pub fn work(&mut self, host: &mut Host) {
        let Some(catalog) = catalog(&host.session.store).filter(|_| self.waiting.is_none()) else { return };
        let running = host.session.save().id;
        let own = catalog.games.iter().filter(|head| is_by_hand(head.notes.marks) && head.moves >= LEAST_MOVES);
        let recent: Vec<GameId> = own.take(RECENT_GAMES).map(|head| head.id).filter(|&id| id != running).collect();
        for &id in &recent {
            host.session.store.read(id);
        }
        self.waiting = Some(recent);
    }

    pub fn hear(&mut self, event: &Event) {
        let (Event::Read { id, save }, Some(waiting)) = (event, &mut self.waiting) else { return };
        let Some(place) = waiting.iter().position(|other| other == id) else { return };
        waiting.remove(place);
        if let Some(save) = save {
            self.votes.add(&save.game);
        }
        if waiting.is_empty() {
            self.home = self.votes.favourite();
        }
    }
}
