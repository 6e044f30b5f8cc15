//! A game as it is stored: a head, and its turns in chunks, so that a move rewrites the last chunk only.

use super::head::{Head, Marks, Notes};
use super::keys::{ENDING_TURNS, ENDINGS, Entries, GameId, HEADS, TURNS, game_key};
use super::seal::{self, Unreadable};
use super::tally::Tally;
use pocket2048::{Cell, Direction, Game, Spawn, Turn};
use std::rc::Rc;

const CHUNK_TURNS: usize = 256;
/// A number is written in base 26, lowest digit first: small letters go on, and a capital ends it.
const RADIX: u64 = 26;
/// The id of a save that the store does not list.
const UNLISTED: GameId = 0;

#[derive(Clone, Debug, PartialEq)]
pub struct Save {
    pub id: GameId,
    pub game: Game,
    pub notes: Notes,
    pub tally: Tally,
    /// The game as it stood at the best of the endings that undo has taken it out of. It has no id of its own.
    pub ending: Option<Rc<Save>>,
}

fn chunk_key(id: GameId, chunk: usize) -> String {
    format!("{TURNS}{id:016x}/{chunk:04}")
}

fn replaced_turns_key(id: GameId) -> String {
    format!("{TURNS}{id:016x}/replaced")
}

impl Save {
    /// A game that is only looked at, such as a rival's or a set-up board.
    pub fn unlisted(game: Game, marks: Marks) -> Save {
        let notes = Notes { marks, ..Notes::default() };
        Save { id: UNLISTED, tally: Tally::of(&game), game, notes, ending: None }
    }

    /// The id that the store knows it by, if it does.
    pub fn listed_id(&self) -> Option<GameId> {
        (self.id != UNLISTED).then_some(self.id)
    }

    pub fn head(&self) -> Head {
        Head {
            id: self.id,
            seed: self.game.seed(),
            rules: self.game.rules(),
            start: self.game.start(),
            turns: self.game.all_turns().len(),
            moves: self.game.moves(),
            position: self.game.position(),
            notes: self.notes.clone(),
            tally: self.tally.clone(),
        }
    }

    pub(crate) fn is_disposable(&self) -> bool {
        self.notes.is_blank(self.game.all_turns().len()) || self.notes.is_bare_copy()
    }

    /// Keeps `line` as this game's ending, if it has ended and no ending as good is kept.
    pub fn keep_ending(&mut self, line: &Save) {
        let is_better = self.ending.as_ref().is_none_or(|kept| line.game.score() > kept.game.score());
        if is_better && line.game.board().is_over() {
            self.ending = Some(Rc::new(Save { id: UNLISTED, ending: None, ..line.clone() }));
        }
    }

    /// The game as the list has it: its kept ending, until it does better.
    pub(crate) fn into_listed(self) -> Save {
        let unbeaten = self.ending.as_deref().filter(|ending| ending.game.score() >= self.game.score());
        unbeaten.map(|ending| Save { id: self.id, ..ending.clone() }).unwrap_or(self)
    }

    /// The head, then the chunks that hold the turns from `first_changed` on. From 0, it is every entry of the game.
    pub(crate) fn entries(&self, first_changed: usize) -> Vec<(String, String)> {
        let turns = self.game.all_turns();
        let changed = if first_changed < turns.len() { turns } else { &[] };
        let chunks = changed.chunks(CHUNK_TURNS).enumerate().skip(first_changed / CHUNK_TURNS);
        let mut entries = vec![(game_key(HEADS, self.id), self.head().encode())];
        entries.extend(chunks.map(|(number, turns)| (chunk_key(self.id, number), encode_chunk(turns))));
        if first_changed > 0 {
            return entries;
        }
        if let Some(ending) = &self.ending {
            entries.push((game_key(ENDINGS, self.id), ending.head().encode()));
            entries.push((game_key(ENDING_TURNS, self.id), encode_chunk(ending.game.turns())));
        }
        if !self.game.replaced_turns().is_empty() {
            entries.push((replaced_turns_key(self.id), encode_chunk(self.game.replaced_turns())));
        }
        entries
    }

    /// Replays a stored game and checks it against its head. `None` if there is no such game.
    pub(crate) fn load(entries: &Entries, id: GameId) -> Option<Result<Save, Unreadable>> {
        Some(Head::decode(id, entries.get(&game_key(HEADS, id))?).and_then(|head| Save::read(entries, head)))
    }

    fn read(entries: &Entries, head: Head) -> Result<Save, Unreadable> {
        let (id, mut turns) = (head.id, Vec::new());
        for chunk in 0..head.turns.div_ceil(CHUNK_TURNS) {
            turns.extend(decode_chunk(entries.get(&chunk_key(id, chunk)))?);
        }
        let mut save = Save::replay(head, &turns).ok_or(Unreadable::Damaged)?;
        if let Some(replaced) = entries.get(&replaced_turns_key(id)) {
            save.game.remember_turns(decode_chunk(Some(replaced))?);
        }
        if let Some(ending) = entries.get(&game_key(ENDINGS, id)) {
            let (head, turns) = (Head::decode(0, ending)?, decode_chunk(entries.get(&game_key(ENDING_TURNS, id)))?);
            save.ending = Some(Rc::new(Save::replay(head, &turns).ok_or(Unreadable::Damaged)?));
        }
        Ok(save)
    }

    /// The last chunk may hold more turns than the head counts: those of a longer line that was played over.
    fn replay(head: Head, turns: &[Turn]) -> Option<Save> {
        let mut game = Game::from_position_with_rules(head.start, head.seed, head.rules).ok()?;
        for &turn in turns.get(..head.turns)? {
            game.push(turn).ok()?;
        }
        let fits = game.seek(head.moves) && game.position() == head.position;
        fits.then_some(Save { id: head.id, game, notes: head.notes, tally: head.tally, ending: None })
    }
}

fn decode_chunk(value: Option<&String>) -> Result<Vec<Turn>, Unreadable> {
    let mut letters = seal::open(value.ok_or(Unreadable::Damaged)?)?.bytes();
    Ok(std::iter::from_fn(|| decode_turn(&mut letters)).collect())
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
