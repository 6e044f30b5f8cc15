//! The codes of all games. Each has to be replayed, so they are made in slices.

use crate::catalog::Catalog;
use crate::event::Code;
use crate::format::keys::{Entries, GameId};
use crate::format::save::Save;
use pocket2048::Format;

const SLICE_TURNS: usize = 20_000;
/// What a game costs apart from its turns, in turns.
const GAME_COST: usize = 20;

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
            let Some(Ok(Save { game, .. })) = Save::load(&self.entries, id) else { continue };
            spent += GAME_COST + game.all_turns().len();
            let (size, score, moves) = (game.size(), game.score(), game.moves());
            self.done.extend(game.export(Format::Code).map(|code| Code { code, size, score, moves }));
        }
        self.waiting.is_empty()
    }
}
