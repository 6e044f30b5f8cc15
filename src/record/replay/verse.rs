//! The 2048verse replay: a header such as `4x4-1_`, then three characters a record.

use crate::record::{ExportError, ImportError, Reading, check_move_count, push_turn, text};
use crate::rules::{Cell, Direction, Game, Size, Spawn, Turn};

/// The first time of each bucket and the step within it, in milliseconds.
const BUCKETS: [(u32, u32); 8] =
    [(0, 1), (256, 3), (1024, 12), (4096, 48), (16384, 192), (65536, 768), (266_734, 3072), (1_053_166, 12288)];
/// The last step of the last bucket.
const UNKNOWN_TIME: u32 = 255 << 3 | 7;
/// The alphabet as runs: a first character and a length.
const RUNS: [(u32, u32); 6] = [(0x30, 10), (0x61, 26), (0x41, 26), (0xc0, 64), (0xa4, 1), (0xbe, 1)];

fn alphabet() -> Vec<char> {
    RUNS.into_iter().flat_map(|(first, length)| first..first + length).filter_map(char::from_u32).collect()
}

fn digit(character: char) -> Option<u32> {
    let mut skipped = 0;
    RUNS.into_iter().find_map(|(first, length)| {
        let offset = u32::from(character).wrapping_sub(first);
        skipped += length;
        (offset < length).then(|| skipped - length + offset)
    })
}

/// A replay in text that has no white space. Words may come before it, and after it if it stands in quotes.
pub fn find(text: &str) -> Reading<Game> {
    let (before, replay) = match usual_header(text) {
        Some(start) => text.split_at(start),
        None => text.split_at(text.len() - text.trim_start_matches(text::QUOTES).len()),
    };
    let (size, rest) = replay.split_once('-')?;
    let (rows, cols) = size.split_once('x')?;
    let size = Size::new(rows.parse().ok()?, cols.parse().ok()?);
    let body = rest.split_once('_').map_or("", |(_tag, body)| body);
    if usual_header(body).is_some() {
        return Some(Err(ImportError::SeveralGames));
    }
    let header_length = replay[..replay.len() - body.len()].chars().count();
    Some(size.map_err(ImportError::from).and_then(|size| read_records(size, records(before, body), header_length)))
}

/// Where a header such as `4x4-1_` starts. One with a longer tag is only known at the start of the text.
fn usual_header(text: &str) -> Option<usize> {
    text.as_bytes()
        .windows(6)
        .position(|bytes| matches!(bytes, [b'0'..=b'9', b'x', b'0'..=b'9', b'-', b'0'..=b'9', b'_']))
}

/// The body without what follows the replay. A stray character in its middle stays, to be reported.
fn records<'a>(before: &str, body: &'a str) -> &'a str {
    let is_record = |character: char| character == char::REPLACEMENT_CHARACTER || digit(character).is_some();
    let (records, after) = body.split_at(body.find(|character| !is_record(character)).unwrap_or(body.len()));
    let is_quoted = before.contains(text::QUOTES) && after.starts_with(text::QUOTES);
    if is_quoted || !after.contains(is_record) { records } else { body }
}

fn read_records(size: Size, body: &str, header_length: usize) -> Result<Game, ImportError> {
    check_move_count((body.chars().count() / 3).saturating_sub(2))?;
    let (body, is_cut) = super::whole_characters(body)?;
    let digits = body
        .chars()
        .enumerate()
        .map(|(index, character)| digit(character).ok_or_else(|| ImportError::stray(character, header_length + index)));
    let digits = digits.collect::<Result<Vec<u32>, _>>()?;
    let (records, left_over) = digits.as_chunks();
    if records.len() < 2 {
        return Err(ImportError::ReplayStartCutShort);
    }
    let mut turns = records.iter().map(|[high, middle, low]| read_turn(high << 14 | middle << 7 | low));
    let mut start_tile = || turns.next().flatten().map(|turn| turn.spawn).ok_or(ImportError::StartTiles);
    let mut game = super::start(size, [start_tile()?, start_tile()?])?;
    for turn in turns {
        let turn = turn.ok_or(ImportError::SpawnValue(game.moves() + 1))?;
        push_turn(&mut game, turn)?;
    }
    if left_over.is_empty() && !is_cut { Ok(game) } else { Err(ImportError::ReplayCutShort(game.moves())) }
}

fn read_turn(record: u32) -> Option<Turn> {
    let cell = Cell { col: (record >> 4) as u8 & 7, row: (record >> 7) as u8 & 7 };
    let time = record >> 10;
    (record & 8 == 0).then(|| Turn {
        direction: Direction::ALL[record as usize & 3],
        spawn: Spawn { cell, is_four: record & 4 != 0 },
        millis: (time != UNKNOWN_TIME).then(|| millis(time)),
    })
}

fn millis(time: u32) -> u32 {
    let (base, step) = BUCKETS[time as usize & 7];
    base + step * (time >> 3)
}

fn nearest_time(wanted: u32) -> u32 {
    let nearest_in_bucket = |(bucket, (base, step)): (u32, (u32, u32))| {
        let steps =
            (wanted.saturating_sub(base).saturating_add(step / 2) / step).min(if bucket == 7 { 254 } else { 255 });
        steps << 3 | bucket
    };
    (0..).zip(BUCKETS).map(nearest_in_bucket).min_by_key(|&time| millis(time).abs_diff(wanted)).unwrap_or(UNKNOWN_TIME)
}

pub fn write(game: &Game) -> Result<String, ExportError> {
    let start = game.start();
    let tiles: Vec<Cell> = game.size().cells().filter(|&cell| start.board.value(cell) != 0).collect();
    if tiles.len() != 2 || start.board.top_tile() > 4 || start.score != 0 {
        return Err(ExportError::SetUpStart);
    }
    let start_turns = tiles.into_iter().map(|cell| Turn {
        direction: Direction::Up,
        spawn: Spawn { cell, is_four: start.board.value(cell) == 4 },
        millis: Some(0),
    });
    let alphabet = alphabet();
    let mut text = format!("{}-1_", game.size());
    for Turn { direction, spawn, millis } in start_turns.chain(game.turns().iter().copied()) {
        let record = direction as u32
            | u32::from(spawn.is_four) << 2
            | u32::from(spawn.cell.col) << 4
            | u32::from(spawn.cell.row) << 7
            | millis.map_or(UNKNOWN_TIME, nearest_time) << 10;
        text.extend([14, 7, 0].map(|shift| alphabet[(record >> shift) as usize & 127]));
    }
    Ok(text)
}
