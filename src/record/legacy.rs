//! The older 2048verse replay: a header such as `replay_`, then one character a record. A space is a record too.

use super::{ImportError, check_move_count, push_turn, replay_start, stray_character};
use crate::rules::{Cell, Direction, Game, Size, Spawn, Turn};

const ABOVE_ASCII: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒá";
const DIRECTIONS: [Direction; 4] = [Direction::Up, Direction::Right, Direction::Down, Direction::Left];
const SPACE: u8 = 0;
/// Wrapping at a space swallows it, and now and then the space after it.
const MOST_SWALLOWED_SPACES: usize = 2;

/// Reads what follows the word `replay`.
pub fn read(text: &str) -> Result<Game, ImportError> {
    let rest = text.strip_prefix(['_', ':']).unwrap_or(text);
    let (size, body) = match rest.as_bytes() {
        // These three characters could be records too, so a reading as 4x4 is the fallback.
        [b'2'..=b'4', b'x', b'2'..=b'4', ..] => (rest[..3].parse()?, &rest[3..]),
        _ => (Size::CLASSIC, rest),
    };
    let read_as = |size: Size, body: &str| read_records(size, body, "replay".len() + text.len() - body.len());
    read_as(size, body)
        .or_else(|error| if body == rest { Err(error) } else { read_as(Size::CLASSIC, rest).map_err(|_| error) })
}

fn read_records(size: Size, body: &str, header_length: usize) -> Result<Game, ImportError> {
    check_move_count(body.chars().filter(|&character| character != '\n').count().saturating_sub(2))?;
    let mut records = Vec::new();
    let mut line_ends = Vec::new();
    for character in body.chars() {
        match character {
            '\n' if records.len() < 2 || line_ends.last() == Some(&records.len()) => {}
            '\n' => line_ends.push(records.len()),
            _ => {
                records.push(value(character).ok_or_else(|| stray_character(character, header_length + records.len()))?)
            }
        }
    }
    line_ends.push(records.len());
    let [first, second, ..] = records[..] else { return Err(ImportError::StartTiles) };
    let mut game = replay_start(size, [turn(first).spawn, turn(second).spawn])?;
    let mut line_start = 2;
    for line_end in line_ends {
        let may_have_lost_spaces = line_start > 2;
        push_line(&mut game, &records[line_start..line_end], may_have_lost_spaces)?;
        line_start = line_end;
    }
    Ok(game)
}

/// Plays a line as it stands or, if that is illegal, with the spaces that its line break may have replaced.
fn push_line(game: &mut Game, line: &[u8], may_have_lost_spaces: bool) -> Result<(), ImportError> {
    let moves = game.moves();
    let mut attempt = |spaces: usize| {
        game.seek(moves);
        std::iter::repeat_n(&SPACE, spaces).chain(line).try_for_each(|&record| push_turn(game, turn(record)))
    };
    attempt(0).or_else(|error| {
        let mended = may_have_lost_spaces && (1..=MOST_SWALLOWED_SPACES).any(|spaces| attempt(spaces).is_ok());
        if mended { Ok(()) } else { Err(error) }
    })
}

fn value(character: char) -> Option<u8> {
    match character {
        ' '..='~' => Some(character as u8 - b' '),
        _ => ABOVE_ASCII.chars().position(|letter| letter == character).map(|place| 95 + place as u8),
    }
}

fn turn(record: u8) -> Turn {
    Turn {
        direction: DIRECTIONS[usize::from(record >> 5)],
        spawn: Spawn { cell: Cell { row: record & 3, col: record >> 2 & 3 }, is_four: record & 16 != 0 },
        millis: None,
    }
}
