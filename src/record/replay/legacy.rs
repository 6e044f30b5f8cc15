//! The older 2048verse replay: a header such as `replay_`, then one character a record. A space is a record too.

use super::is_chinese;
use crate::record::{ImportError, Reading, check_move_count, push_turn, text};
use crate::rules::{Cell, Direction, Game, Size, Spawn, Turn};

const HEADER: &str = "replay";
const QUOTE_PAIRS: [(&str, &str); 7] =
    [("```", "```"), ("`", "`"), ("\"", "\""), ("'", "'"), ("“", "”"), ("‘", "’"), ("「", "」")];
const ABOVE_ASCII: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒá";
const DIRECTIONS: [Direction; 4] = [Direction::Up, Direction::Right, Direction::Down, Direction::Left];
const SPACE: u8 = 0;
/// Wrapping at a space swallows it, and now and then the space after it.
const MOST_SWALLOWED_SPACES: usize = 2;

/// A replay with the header `replay_`. Words may come before it, and after it if it stands in quotes or a fence.
pub fn find(text: &str) -> Reading<Game> {
    let (before, after) = text.split_at(text.find("replay_")?);
    if before.ends_with(|character: char| character.is_ascii_alphanumeric() || "/_-".contains(character)) {
        return None;
    }
    let rest = &after[HEADER.len()..];
    // At the start of the text, the header is no word of a message, so the replay need not prove itself.
    let is_first = before.trim().is_empty();
    if rest.contains("\nreplay_") {
        return Some(Err(ImportError::SeveralGames));
    }
    let records = without_surroundings(before, rest);
    (is_first || !is_prose(&records[1..])).then(|| read(&records))
}

/// A replay whose header is `replay` or `replay:`, which must come first and be more than the start of a sentence.
pub fn read_unmarked(text: &str) -> Reading<Game> {
    let (before, rest) = text.split_once(HEADER)?;
    let is_first = before.lines().all(|line| text::is_fence(line) || line.trim().trim_matches(text::QUOTES).is_empty());
    let records = without_surroundings(before, rest);
    (is_first && !is_prose(records.trim_start_matches(':'))).then(|| read(&records))
}

/// Any letter is a record, so a few words can be a legal game by chance. A real one soon uses other characters.
fn is_prose(text: &str) -> bool {
    text.chars()
        .all(|character| character.is_ascii_alphabetic() || " \n.,!?'".contains(character) || is_chinese(character))
}

/// Quotes, `>` and backticks are all records, so one is taken off only if the text before the header opened it.
fn without_surroundings(before: &str, rest: &str) -> String {
    let first_line = before.rsplit('\n').next().unwrap_or_default();
    let indent = &first_line[..first_line.len() - text::without_quoting(first_line).len()];
    let quoting = if indent.contains('>') { indent } else { "" };
    let is_fenced = before.lines().any(text::is_fence);
    let (header_line, later_lines) = rest.split_once('\n').unwrap_or((rest, ""));
    let (mut records, mut fence_end) = (header_line.to_owned(), None);
    for line in later_lines.lines().filter(|line| *line != quoting.trim_end()) {
        let line = line.strip_prefix(quoting).unwrap_or(line);
        if is_fenced && line.trim() == "```" {
            fence_end = Some(records.len());
        }
        records.extend(["\n", line]);
    }
    records.truncate(fence_end.unwrap_or(records.len()));
    let closing = QUOTE_PAIRS.iter().find(|(opening, _)| first_line.ends_with(opening)).map(|(_, closing)| closing);
    match closing.and_then(|closing| records.rsplit_once(closing)) {
        Some((inside, after)) if is_prose(after) && !inside.is_empty() => inside.into(),
        _ => records,
    }
}

/// Reads what follows the word `replay`.
fn read(text: &str) -> Result<Game, ImportError> {
    let rest = text.strip_prefix(['_', ':']).unwrap_or(text);
    let (size, body) = match rest.as_bytes() {
        // These three characters could be records too, so a reading as 4x4 is the fallback.
        [b'2'..=b'4', b'x', b'2'..=b'4', ..] => (rest[..3].parse()?, &rest[3..]),
        _ => (Size::CLASSIC, rest),
    };
    let read_as = |size: Size, body: &str| read_records(size, body, HEADER.len() + text.len() - body.len());
    read_as(size, body)
        .or_else(|error| if body == rest { Err(error) } else { read_as(Size::CLASSIC, rest).map_err(|_| error) })
}

fn read_records(size: Size, body: &str, header_length: usize) -> Result<Game, ImportError> {
    check_move_count(body.chars().filter(|&character| character != '\n').count().saturating_sub(2))?;
    let (body, is_cut) = super::whole_characters(body.trim_end_matches('\n'))?;
    let mut records = Vec::new();
    let mut line_ends = Vec::new();
    for character in body.chars() {
        match character {
            '\n' if records.len() < 2 || line_ends.last() == Some(&records.len()) => {}
            '\n' => line_ends.push(records.len()),
            _ => records
                .push(value(character).ok_or_else(|| ImportError::stray(character, header_length + records.len()))?),
        }
    }
    line_ends.push(records.len());
    let [first, second, ..] = records[..] else { return Err(ImportError::ReplayStartCutShort) };
    let mut game = super::start(size, [turn(first).spawn, turn(second).spawn])?;
    let mut line_start = 2;
    for line_end in line_ends {
        let may_have_lost_spaces = line_start > 2;
        push_line(&mut game, &records[line_start..line_end], may_have_lost_spaces)?;
        line_start = line_end;
    }
    if is_cut { Err(ImportError::ReplayCutShort(game.moves())) } else { Ok(game) }
}

/// Plays a line as it stands. If that is illegal, it tries the spaces that its line break may have replaced, and then
/// takes spaces at its end for padding.
fn push_line(game: &mut Game, line: &[u8], may_have_lost_spaces: bool) -> Result<(), ImportError> {
    let moves = game.moves();
    let mut attempt = |lost_spaces: usize, records: &[u8]| {
        game.seek(moves);
        std::iter::repeat_n(&SPACE, lost_spaces).chain(records).try_for_each(|&record| push_turn(game, turn(record)))
    };
    let Err(error) = attempt(0, line) else { return Ok(()) };
    let most_lost = if may_have_lost_spaces { MOST_SWALLOWED_SPACES } else { 0 };
    let unpadded = &line[..line.iter().rposition(|&record| record != SPACE).map_or(0, |last| last + 1)];
    let is_mended = (1..=most_lost).any(|lost| attempt(lost, line).is_ok())
        || (0..=most_lost).any(|lost| attempt(lost, unpadded).is_ok());
    // A failed attempt must leave nothing to redo.
    game.forget_redo();
    if is_mended { Ok(()) } else { Err(error) }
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
