//! The game code: `p1.size.seed.moves.directions.checksum`, with four more parts for a set-up or imported game.

use super::bits::{pack, packed_length, unpack};
use super::{ImportError, board_code, check_move_count, push_turn};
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

/// `None` if the text is neither a game code nor a link to one.
pub fn read(text: &str) -> Option<Result<Game, ImportError>> {
    let code = text.rsplit('#').next()?;
    let version: u32 = code.strip_prefix('p')?.split_once('.')?.0.parse().ok()?;
    Some(match version {
        0 => Err(ImportError::CodeDamaged(1)),
        VERSION => Record::parse(code.trim_end_matches(['.', '。'])).and_then(Record::replay),
        _ => Err(ImportError::NewerVersion),
    })
}

/// A code that is well formed, and not yet known to be a legal game.
struct Record<'a> {
    start: Game,
    spawns: Vec<u8>,
    directions: Vec<u8>,
    body: &'a str,
    checksum: &'a str,
}

/// The parts of a code in turn. The checksum comes last, so any other part that ends the text was cut.
struct Parts<'a> {
    rest: &'a str,
    number: usize,
}

impl<'a> Parts<'a> {
    fn next<T>(&mut self, parse: impl FnOnce(&'a str) -> Option<T>) -> Result<T, ImportError> {
        let (part, rest) = self.rest.split_once('.').ok_or(ImportError::CodeCutShort)?;
        (self.rest, self.number) = (rest, self.number + 1);
        parse(part).ok_or(ImportError::CodeDamaged(self.number))
    }

    fn packed(&mut self, count: usize, width: u32) -> Result<Vec<u8>, ImportError> {
        let part = self.next(Some)?;
        if part.len() < packed_length(count, width) {
            return Err(ImportError::CodeCutShort);
        }
        unpack(part, count, width).ok_or(ImportError::CodeDamaged(self.number))
    }
}

impl<'a> Record<'a> {
    fn parse(code: &'a str) -> Result<Record<'a>, ImportError> {
        let mut parts = Parts { rest: code, number: 0 };
        parts.next(Some)?;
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
        let (body, checksum) = code.split_at(code.len() - parts.rest.len());
        match checksum.len() {
            ..CHECKSUM_DIGITS => Err(ImportError::CodeCutShort),
            CHECKSUM_DIGITS => Ok(Record { start, spawns, directions, body, checksum }),
            _ => Err(ImportError::CodeDamaged(parts.number + 1)),
        }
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
        if checksum(self.body, &game) == self.checksum { Ok(game) } else { Err(ImportError::Checksum) }
    }
}
