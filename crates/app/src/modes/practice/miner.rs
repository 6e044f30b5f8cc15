//! Looks through the player's finished games for puzzles, one game at a time, while the first page is open.

use super::progress;
use crate::analyst::{Asker, Question, Ticket};
use crate::host::Host;
use crate::session::records::{catalog, is_by_hand};
use pocket2048::internal::Puzzle;
use pocket2048_store::{Event, GameId};

/// Mistakes from before this many games may be ones that the player no longer makes.
const RECENT_GAMES: usize = 12;

#[derive(Default)]
pub struct Miner {
    /// The games still to search, the newest last. `None` until the list of games has been read.
    games: Option<Vec<GameId>>,
    /// How far the last of them has come.
    stage: Stage,
}

#[derive(Default, PartialEq)]
enum Stage {
    #[default]
    Waiting,
    Loading,
    Searching(Ticket),
}

impl Miner {
    pub fn needs_catalog(&self) -> bool {
        self.games.is_none()
    }

    pub fn is_searching(&self) -> bool {
        self.current().is_some()
    }

    fn current(&self) -> Option<GameId> {
        self.games.as_ref()?.last().copied()
    }

    pub fn work(&mut self, host: &mut Host) {
        let store = &mut host.session.store;
        if let Some(catalog) = catalog(store).filter(|_| self.games.is_none() && store.records().is_some()) {
            let finished =
                catalog.games.iter().filter(|head| head.position.board.is_over() && is_by_hand(head.notes.marks));
            let recent: Vec<GameId> = finished.take(RECENT_GAMES).map(|head| head.id).collect();
            self.games = Some(recent.into_iter().rev().filter(|&id| !progress::was_searched(store, id)).collect());
        }
        match (&self.stage, self.current()) {
            (Stage::Waiting, Some(id)) => {
                self.stage = Stage::Loading;
                store.read(id);
            }
            (&Stage::Searching(ticket), _) if !host.analyst.is_working_on(ticket) => self.give_up(),
            _ => {}
        }
    }

    pub fn pause(&mut self, host: &mut Host) {
        if let Stage::Searching(ticket) = std::mem::take(&mut self.stage) {
            host.analyst.cancel(ticket);
        }
    }

    /// The next visit tries again.
    fn give_up(&mut self) {
        (self.games, self.stage) = (Some(Vec::new()), Stage::Waiting);
    }

    pub fn hear(&mut self, event: &Event, host: &mut Host) {
        let Event::Read { id, save } = event else { return };
        if self.stage != Stage::Loading || self.current() != Some(*id) {
            return;
        }
        self.stage = match save {
            Some(save) => Stage::Searching(host.analyst.ask(Question::Puzzles((&save.game).into()), Asker::Mode)),
            None => {
                self.games.as_mut().and_then(Vec::pop);
                Stage::Waiting
            }
        };
    }

    pub fn take(&mut self, puzzles: &[Puzzle], host: &mut Host) {
        self.stage = Stage::Waiting;
        if let Some(id) = self.games.as_mut().and_then(Vec::pop) {
            progress::add_puzzles(&mut host.session.store, id, puzzles, host.now);
        }
    }
}
