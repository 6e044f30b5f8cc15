//! A game as it is stored: a head, and its turns in chunks, so that a move rewrites the last chunk only.

use super::head::{Head, Notes};
use super::keys::{Entries, GameId, HEADS, TURNS, game_key};
use super::seal::{self, Unreadable};
use super::tally::Tally;
use pocket2048::{Cell, Direction, Game, Spawn, Turn};

const CHUNK_TURNS: usize = 256;
/// A number is written in base 26, lowest digit first: small letters go on, and a capital ends it.
const RADIX: u64 = 26;

#[derive(Clone, Debug, PartialEq)]
pub struct Save {
    pub id: GameId,
    pub game: Game,
    pub notes: Notes,
    pub tally: Tally,
}

fn chunk_key(id: GameId, chunk: usize) -> String {
    format!("{TURNS}{id:016x}/{chunk:04}")
}

impl Save {
    pub fn head(&self) -> Head {
        Head {
            id: self.id,
            seed: self.game.seed(),
            start: self.game.start(),
            turns: self.game.all_turns().len(),
            moves: self.game.moves(),
            position: self.game.position(),
            notes: self.notes.clone(),
            tally: self.tally.clone(),
        }
    }

    /// The head, then the chunks that hold the turns from `first_changed` on.
    pub(crate) fn entries(&self, first_changed: usize) -> Vec<(String, String)> {
        let turns = self.game.all_turns();
        let changed = if first_changed < turns.len() { turns } else { &[] };
        let chunks = changed.chunks(CHUNK_TURNS).enumerate().skip(first_changed / CHUNK_TURNS);
        let mut entries = vec![(game_key(HEADS, self.id), self.head().encode())];
        entries.extend(chunks.map(|(number, turns)| (chunk_key(self.id, number), encode_chunk(turns))));
        entries
    }

    /// Replays a stored game and checks it against its head. `None` if there is no such game.
    pub(crate) fn load(entries: &Entries, id: GameId) -> Option<Result<Save, Unreadable>> {
        Some(Head::decode(id, entries.get(&game_key(HEADS, id))?).and_then(|head| Save::replay(entries, head)))
    }

    fn replay(entries: &Entries, head: Head) -> Result<Save, Unreadable> {
        let mut game = Game::from_position(head.start, head.seed).map_err(|_| Unreadable::Damaged)?;
        for chunk in 0..head.turns.div_ceil(CHUNK_TURNS) {
            let body = seal::open(entries.get(&chunk_key(head.id, chunk)).ok_or(Unreadable::Damaged)?)?;
            let mut letters = body.bytes();
            for _ in 0..CHUNK_TURNS.min(head.turns - game.moves()) {
                decode_turn(&mut letters).and_then(|turn| game.push(turn).ok()).ok_or(Unreadable::Damaged)?;
            }
        }
        if game.seek(head.moves) && game.position() == head.position {
            Ok(Save { id: head.id, game, notes: head.notes, tally: head.tally })
        } else {
            Err(Unreadable::Damaged)
        }
    }
}

fn encode_chunk(turns: &[Turn]) -> String {
    let mut body = String::new();
    for Turn { direction, spawn, millis } in turns {
        let fields = (spawn.cell.row << 3 | spawn.cell.col) << 1 | u8::from(spawn.is_four);
        let mut number =
            millis.map_or(0, |millis| u64::from(millis) + 1) << 9 | u64::from(fields) << 2 | *direction as u64;
        while number >= RADIX {
            body.push((b'a' + (number % RADIX) as u8).into());
            number /= RADIX;
        }
        body.push((b'A' + number as u8).into());
    }
    seal::seal(&body)
}

fn decode_turn(letters: &mut impl Iterator<Item = u8>) -> Option<Turn> {
    let (mut number, mut weight) = (0, 1);
    // Ten digits hold any turn.
    for letter in letters.take(10).take_while(u8::is_ascii_alphabetic) {
        number += weight * u64::from(letter.to_ascii_lowercase() - b'a');
        weight *= RADIX;
        if letter.is_ascii_uppercase() {
            let cell = Cell { row: (number >> 6) as u8 & 7, col: (number >> 3) as u8 & 7 };
            return Some(Turn {
                direction: Direction::ALL[number as usize & 3],
                spawn: Spawn { cell, is_four: number & 4 != 0 },
                millis: (number >> 9).checked_sub(1).map(|millis| millis as u32),
            });
        }
    }
    None
}
