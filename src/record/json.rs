//! Positions in JSON objects: the save of the original 2048, and anything with a `board`, as this project prints it.
//!
//! Consoles show these with other quotes, with escaped quotes or with none, so a strict parser would refuse what people
//! really copy. The few fields that matter are found by name, once all quotes are gone.

use super::{ImportError, Reading, board_code, cells, grid, imported_start, text};
use crate::rules::{Board, Game, Size};

pub fn read(text: &str) -> Reading<Game> {
    let bare = bare(&text[text.find('{')?..]);
    let first_name = bare[1..].split_once(':').map(|(name, _)| name);
    let is_object =
        first_name.is_some_and(|name| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_'));
    is_object.then(|| {
        if fields(&bare, "cells").count().max(fields(&bare, "board").count()) > 1 {
            return Err(ImportError::SeveralGames);
        }
        read_object(enclosed(&bare)?)
    })
}

/// The text without white space or quotes.
pub fn bare(text: &str) -> String {
    text::unwrap(text).replace(['"', '\'', '\\'], "")
}

fn read_object(object: &str) -> Result<Game, ImportError> {
    let board = match (field(object, "cells"), field(object, "board")) {
        (Some(cells), _) if field(object, "grid").is_some() => original_board(enclosed(cells)?)?,
        (_, Some(rows)) if rows.starts_with('[') => array(enclosed(rows)?)?,
        // As `pocket2048 verify --json` prints it.
        (_, Some(code)) => board_code::read_sized(stated_size(object)?, scalar(code))?,
        _ => return Err(ImportError::OtherJson),
    };
    let score = field(object, "score").map_or(Some(0), |score| cells::number(scalar(score)));
    imported_start(board, score.ok_or(ImportError::BrokenJson)?)
}

/// The original keeps columns, not rows, and a tile as `{"position", "value"}`.
pub fn original_board(mut cells: &str) -> Result<Board, ImportError> {
    let mut values = String::new();
    while let Some(start) = cells.find('{') {
        let tile = enclosed(&cells[start..])?;
        values += &cells[..start];
        values += scalar(field(tile, "value").ok_or(ImportError::BrokenJson)?);
        cells = &cells[start + tile.len()..];
    }
    let columns = array(&(values + cells))?.values();
    let row = |row: usize| columns.iter().map(|column| column[row]).collect::<Vec<u64>>();
    Ok(Board::from_values(&(0..columns[0].len()).map(row).collect::<Vec<_>>())?)
}

fn array(text: &str) -> Result<Board, ImportError> {
    grid::read_array(text).unwrap_or(Err(ImportError::OtherJson))
}

fn stated_size(object: &str) -> Result<Size, ImportError> {
    let side = |name| field(object, name).and_then(|side| scalar(side).parse().ok()).ok_or(ImportError::OtherJson);
    Ok(Size::new(side("rows")?, side("cols")?)?)
}

/// For each field of that name, at any depth, the text from its value on.
fn fields<'a>(object: &'a str, name: &str) -> impl Iterator<Item = &'a str> {
    let starts = object.match_indices(['{', ',']).map(|(start, _)| &object[start + 1..]);
    starts.filter_map(move |start| start.strip_prefix(name)?.strip_prefix(':'))
}

fn field<'a>(object: &'a str, name: &str) -> Option<&'a str> {
    fields(object, name).next()
}

/// The number or word that the text begins with.
fn scalar(text: &str) -> &str {
    text.split([',', '}']).next().unwrap_or(text)
}

/// The array or object that the text begins with.
fn enclosed(text: &str) -> Result<&str, ImportError> {
    let mut depth = 0usize;
    for (index, byte) in text.bytes().enumerate() {
        match byte {
            b'{' | b'[' => depth += 1,
            _ if depth == 0 => break,
            b'}' | b']' if depth == 1 => return Ok(&text[..=index]),
            b'}' | b']' => depth -= 1,
            _ => {}
        }
    }
    Err(ImportError::BrokenJson)
}
