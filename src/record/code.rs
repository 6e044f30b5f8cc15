//! The game code: `p1.size.seed.moves.directions.checksum`, with four more parts for a set-up or imported game.

use super::bits::{pack, packed_length, unpack};
use super::{ImportError, Reading, board_code, check_move_count, push_turn, text};
use crate::rules::{Cell, Direction, Game, Position, Seed, Size, Spawn, Turn};

const VERSION: u32 = 1;
const DIRECTION_BITS: u32 = 2;
const SEED_DIGITS: usize = 16;
const CHECKSUM_DIGITS: usize = 8;

pub fn write(game: &Game) -> String {
    let (size, start) = (game.size(), game.start());
    let given = &game.turns()[..game.given_turns()];
    let is_set_up = !given.is_empty() || start != Game::new(size, game.seed()).start();
    let mut code =
        format!("p{VERSION}.{size}{}.{:016x}.{}.", if is_set_up { "s" } else { "" }, game.seed().0, game.moves());
    if is_set_up {
        let number = |Spawn { cell, is_four }| (cell.row * size.cols() as u8 + cell.col) << 1 | u8::from(is_four);
        let spawns = pack(given.iter().map(|turn| number(turn.spawn)), spawn_bits(size));
        code += &format!("{}.{}.{}.{spawns}.", start.board.code(), start.score, given.len());
    }
    code += &pack(game.turns().iter().map(|turn| turn.direction as u8), DIRECTION_BITS);
    code.push('.');
    let checksum = checksum(&code, game);
    code + &checksum
}

fn spawn_bits(size: Size) -> u32 {
    size.area().next_power_of_two().trailing_zeros() + 1
}

/// It covers the replayed result too, so a reader with other rules or another generator notices.
fn checksum(body: &str, game: &Game) -> String {
    let hash = Seed::from_text(&format!("{body}{}.{}", game.board().code(), game.score())).draw(0);
    format!("{:08x}", hash >> 32)
}

/// A game code anywhere in the text, known by its version and size. The same code may come several times, as in a
/// Markdown link, and copies that were shortened for display do no harm.
///
/// This takes linear time: a code has at most ten parts, so only the few before a character can reach it, and only one
/// code is replayed.
pub fn find(text: &str) -> Reading<Game> {
    let text = as_written(text);
    let (mut found, mut first_fault) = (None::<Record>, None);
    for (start, _) in text.match_indices(['p', 'P']) {
        let Some((version, rest)) = split_version(&text[start..]) else { continue };
        let [b'0'..=b'9', b'x', b'0'..=b'9', b'.' | b's', ..] = rest.as_bytes() else { continue };
        match (Record::parse(version, rest), &found) {
            (Ok(record), Some(first)) if (record.body, record.checksum) != (first.body, first.checksum) => {
                return Some(Err(ImportError::SeveralGames));
            }
            (Ok(record), _) => found = Some(record),
            (Err(fault), _) => first_fault = first_fault.or(Some(fault)),
        }
    }
    found.map(Record::replay).or(first_fault.map(Err))
}

/// What [`find`] passes over, where it begins the text or a link's fragment: a code that lacks even its size, or one
/// from a version that is laid out differently.
pub fn read_beginning(text: &str) -> Reading<Game> {
    let text = as_written(text);
    let code = text.rsplit('#').next()?.trim_start_matches(text::QUOTES);
    let (version, rest) = split_version(code).filter(|_| code.starts_with('p'))?;
    Some(Record::parse(version, rest).and_then(Record::replay))
}

/// Undoes wrapping, the escapes of Markdown and mail, and the dash that keyboards make of two hyphens.
fn as_written(text: &str) -> String {
    text::unwrap(text).replace(['\\', '='], "").replace(['–', '—'], "--")
}

/// Splits `p1.rest` into 1 and `rest`.
fn split_version(code: &str) -> Option<(u32, &str)> {
    let code = code.strip_prefix(['p', 'P'])?;
    let (version, rest) = code.split_at(code.bytes().take_while(u8::is_ascii_digit).count());
    Some((version.parse().ok()?, rest.strip_prefix('.')?))
}

/// A code that is well formed, and not yet known to be a legal game.
struct Record<'a> {
    start: Game,
    spawns: Vec<u8>,
    directions: Vec<u8>,
    /// From the size to the last dot.
    body: &'a str,
    checksum: &'a str,
}

/// The parts of a code in turn. The checksum comes last, so any other part that ends the text, or that has an
/// ellipsis, was cut.
struct Parts<'a> {
    rest: &'a str,
    number: usize,
}

impl<'a> Parts<'a> {
    fn next<T>(&mut self, parse: impl FnOnce(&'a str) -> Option<T>) -> Result<T, ImportError> {
        let (part, rest) =
            self.rest.split_once('.').filter(|(part, _)| !part.contains('…')).ok_or(ImportError::CodeCutShort)?;
        (self.rest, self.number) = (rest, self.number + 1);
        let ends_in_dots = rest.starts_with("..");
        parse(part).ok_or(if ends_in_dots { ImportError::CodeCutShort } else { ImportError::CodeDamaged(self.number) })
    }

    fn packed(&mut self, count: usize, width: u32) -> Result<Vec<u8>, ImportError> {
        let part = self.next(Some)?;
        if part.len() < packed_length(count, width) {
            return Err(ImportError::CodeCutShort);
        }
        unpack(part, count, width).ok_or(ImportError::CodeDamaged(self.number))
    }

    /// Whatever follows the checksum's digits belongs to the message.
    fn checksum(self) -> Result<&'a str, ImportError> {
        let run = |is_digit: fn(&u8) -> bool| self.rest.bytes().take(CHECKSUM_DIGITS + 1).take_while(is_digit).count();
        if run(u8::is_ascii_hexdigit) >= CHECKSUM_DIGITS || run(u8::is_ascii_alphanumeric) == CHECKSUM_DIGITS {
            Ok(&self.rest[..CHECKSUM_DIGITS])
        } else {
            Err(ImportError::CodeCutShort)
        }
    }
}

impl<'a> Record<'a> {
    /// Reads what follows the version.
    fn parse(version: u32, code: &'a str) -> Result<Record<'a>, ImportError> {
        match version {
            0 => return Err(ImportError::CodeDamaged(1)),
            VERSION => {}
            _ => return Err(ImportError::NewerVersion),
        }
        let mut parts = Parts { rest: code, number: 1 };
        let (size, is_set_up) =
            parts.next(|part| Some((part.trim_end_matches('s').parse().ok()?, part.ends_with('s'))))?;
        let seed = Seed(parts.next(|part| u64::from_str_radix(part, 16).ok().filter(|_| part.len() == SEED_DIGITS))?);
        let moves = parts.next(|part| part.parse::<u64>().ok())?.try_into().unwrap_or(usize::MAX);
        check_move_count(moves)?;
        let (start, spawns) = if is_set_up {
            let board = parts.next(|part| board_code::read_sized(size, part).ok())?;
            let score = parts.next(|part| part.parse().ok())?;
            let given = parts.next(|part| part.parse().ok().filter(|&given| given <= moves))?;
            (Game::from_position(Position { board, score }, seed)?, parts.packed(given, spawn_bits(size))?)
        } else {
            (Game::new(size, seed), Vec::new())
        };
        let directions = parts.packed(moves, DIRECTION_BITS)?;
        let body = &code[..code.len() - parts.rest.len()];
        Ok(Record { start, spawns, directions, body, checksum: parts.checksum()? })
    }

    fn replay(self) -> Result<Game, ImportError> {
        let mut game = self.start;
        let cols = game.size().cols() as u8;
        for (index, &direction) in self.directions.iter().enumerate() {
            let direction = Direction::ALL[usize::from(direction)];
            if let Some(&number) = self.spawns.get(index) {
                let cell = Cell { row: (number >> 1) / cols, col: (number >> 1) % cols };
                push_turn(
                    &mut game,
                    Turn { direction, spawn: Spawn { cell, is_four: number & 1 == 1 }, millis: None },
                )?;
            } else {
                game.play_timed(direction, None).map_err(|error| ImportError::Turn { number: index + 1, error })?;
            }
        }
        game.recognise_rules();
        let expected = checksum(&format!("p{VERSION}.{}", self.body), &game);
        if expected.eq_ignore_ascii_case(self.checksum) { Ok(game) } else { Err(ImportError::Checksum) }
    }
}
