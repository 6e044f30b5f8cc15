//! The fragment of the page's address: a challenge, someone's game, or a game that the player shared from here.

use super::{import, refuse};
use crate::challenge::{self, Challenge};
use crate::host::Host;
use crate::part::{Never, Part};
use crate::session::records;
use crate::ui::words::Text;
use pocket2048::{Game, ImportError};
use pocket2048_store::{Event, GameId, Head, Mark, Save};

/// A linked game waits here while the stored games are searched for it, so that none is listed twice.
#[derive(Default)]
pub struct Link {
    game: Option<Game>,
    /// The stored games from the same start that are still to be read, the next one last. `None` until they are known.
    candidates: Option<Vec<GameId>>,
}

impl Link {
    pub fn open(fragment: &str, host: &mut Host) -> Link {
        let game = read(fragment, host);
        let mut link = Link { game, candidates: None };
        link.open_if_own(&host.session.save().clone(), host);
        if !host.session.store.has_games() {
            link.import(host);
        }
        link
    }

    fn open_if_own(&mut self, save: &Save, host: &mut Host) {
        let begins_save = |game: &mut Game| {
            let mut pairs = game.turns().iter().zip(save.game.all_turns());
            could_hold(&save.head(), game) && pairs.all(|(a, b)| (a.direction, a.spawn) == (b.direction, b.spawn))
        };
        if self.game.take_if(begins_save).is_some() {
            host.tell(Text::LinkIsOwn);
            host.session.store.resume(save.id);
        }
    }

    fn import(&mut self, host: &mut Host) {
        if let Some(game) = self.game.take() {
            import(game, Text::LinkOpened, host);
        }
    }

    fn read_next(&mut self, host: &mut Host) {
        match self.candidates.as_ref().and_then(|ids| ids.last()) {
            Some(&id) if self.game.is_some() => host.session.store.read(id),
            _ => self.import(host),
        }
    }
}

/// Takes a challenge, refuses a damaged code, and gives back a game.
fn read(fragment: &str, host: &mut Host) -> Option<Game> {
    // An address may end in a name, such as #top, which is no game and no mistake.
    if fragment.chars().all(|character| character.is_alphabetic() || "-_".contains(character)) {
        return None;
    }
    match Challenge::find(fragment) {
        Some(Ok(challenge)) => challenge::accept(&challenge, host),
        Some(Err(error)) => refuse(&error, host),
        None => match Game::import(fragment) {
            Ok(game) => return Some(game),
            Err(ImportError::Unrecognised | ImportError::BoardLength(_)) => {}
            Err(error) => refuse(&error, host),
        },
    }
    None
}

/// The player may have played on since sharing it.
fn could_hold(head: &Head, game: &Game) -> bool {
    (head.seed, head.start) == (game.seed(), game.start())
        && head.turns >= game.moves()
        && !head.notes.marks.has(Mark::Import)
}

impl Part for Link {
    type Message = Never;

    fn update(&mut self, message: Never, _: &mut Host) {
        match message {}
    }

    fn needs_catalog(&self, _: &Host) -> bool {
        self.game.is_some() && self.candidates.is_none()
    }

    fn refresh(&mut self, host: &mut Host) {
        let (Some(game), None) = (&self.game, &self.candidates) else { return };
        let Some(catalog) = records::catalog(&host.session.store) else { return };
        let candidates = catalog.games.iter().rev().filter(|head| could_hold(head, game));
        self.candidates = Some(candidates.map(|head| head.id).collect());
        self.read_next(host);
    }

    fn hear(&mut self, event: &Event, host: &mut Host) {
        let Event::Read { id, save } = event else { return };
        if self.candidates.as_mut().and_then(|ids| ids.pop_if(|next| next == id)).is_some() {
            if let Some(save) = save {
                self.open_if_own(save, host);
            }
            self.read_next(host);
        }
    }
}
