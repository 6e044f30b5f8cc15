//! All games on their way out, as a backup or as codes.

use crate::catalog::Catalog;
use crate::format::backup::{self, SETTINGS};
use crate::format::keys::{self, CHOSEN, Entries, FORKED, GAME_PARTS, GONE, GameId, MOVED};
use crate::format::save::Save;
use crate::protocol::Code;
use pocket2048::Format;
use pocket2048::internal::sort_by;

const SLICE_TURNS: usize = 20_000;
/// What a game costs apart from its turns, in turns.
const GAME_COST: usize = 20;

/// Each game's entries stand together, so that a file that is cut still holds the games before the cut. Entries that
/// this release cannot read go in as they are.
pub fn backup_text(mut entries: Entries, settings: Vec<(String, String)>) -> String {
    entries.extend(settings.into_iter().map(|(name, value)| ([SETTINGS, &name].concat(), value)));
    entries.retain(|key, _| ![CHOSEN, GONE, MOVED, FORKED].iter().any(|prefix| key.starts_with(prefix)));
    let place = |key: &str| {
        let part = GAME_PARTS.iter().position(|part| key.starts_with(part))?;
        Some((keys::id_in(key.get(..GAME_PARTS[part].len() + 16)?)?, part))
    };
    let mut lines: Vec<_> = entries.iter().map(|(key, value)| (place(key), key, value)).collect();
    sort_by(&mut lines, Ord::cmp);
    backup::write(lines.into_iter().map(|(_, key, value)| (key, value)))
}

/// Each game has to be replayed for its code, so they are made in slices.
pub struct Codes {
    pub ticket: u32,
    entries: Entries,
    /// The games still to do, with the newest last.
    waiting: Vec<GameId>,
    pub done: Vec<Code>,
}

impl Codes {
    pub fn new(ticket: u32, entries: Entries) -> Codes {
        let games = Catalog::of(&entries).games;
        let waiting = games.iter().rev().filter(|head| head.moves > 0).map(|head| head.id).collect();
        Codes { ticket, entries, waiting, done: Vec::new() }
    }

    /// Returns whether that was the last slice.
    pub fn work(&mut self) -> bool {
        let mut spent = 0;
        while spent < SLICE_TURNS
            && let Some(id) = self.waiting.pop()
        {
            let Some(Ok(save)) = Save::load(&self.entries, id) else { continue };
            let game = save.into_listed().game;
            spent += GAME_COST + game.all_turns().len();
            let (size, score, moves) = (game.size(), game.score(), game.moves());
            self.done.extend(game.export(Format::Code).map(|code| Code { code, size, score, moves }));
        }
        self.waiting.is_empty()
    }
}
