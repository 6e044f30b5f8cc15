//! Logs in which each board is an array: JSON, and what Python, NumPy and consoles print.

use super::Series;
use crate::record::{ImportError, cells, grid, json};
use crate::rules::Board;

/// More than any board takes, however it is indented.
const MOST_BOARD_BYTES: usize = 16 << 10;
/// Each name is a series to try.
const MOST_NAMES: usize = 32;
/// A flat list of this many cells or fewer may be one row of a board.
const LONGEST_ROW: usize = 8;

/// An array that holds no arrays, or only such arrays.
#[derive(Clone, Copy)]
struct Array<'a> {
    /// The word before it, as in `"board": [`, or nothing.
    name: &'a str,
    has_rows: bool,
    text: &'a str,
}

/// All arrays of a shape are one series. So are those of each name, for objects that hold other arrays too.
pub fn find(text: &str) -> Vec<Series<'_>> {
    let arrays = possible_boards(text);
    let mut kinds = vec![(true, None), (false, None)];
    for array in arrays.iter().filter(|array| !array.name.is_empty()) {
        if kinds.len() < MOST_NAMES && !kinds.contains(&(array.has_rows, Some(array.name))) {
            kinds.push((array.has_rows, Some(array.name)));
        }
    }
    let series = |(has_rows, name): (bool, Option<&str>)| {
        let is_member = |array: &&Array| array.has_rows == has_rows && name.is_none_or(|name| name == array.name);
        Series::of(arrays.iter().filter(is_member).map(|array| array.text).collect(), |text| read_board(text))
    };
    kinds.into_iter().map(series).collect()
}

/// Whether the text ends inside an array or object.
pub fn is_cut_short(text: &str) -> bool {
    text.matches(['[', '{']).count() > text.matches([']', '}']).count()
        // The colours of a terminal open brackets and never close them.
        && !text.contains('\u{1b}')
}

fn possible_boards(text: &str) -> Vec<Array<'_>> {
    let mut arrays = Vec::new();
    // For each array that is open: where it starts, and how many levels of arrays it holds so far.
    let mut open: Vec<(usize, u8)> = Vec::new();
    for (index, bracket) in text.match_indices(['[', ']']) {
        if bracket == "[" {
            open.push((index, 0));
        } else if let Some((start, levels)) = open.pop() {
            if let Some((_, outer_levels)) = open.last_mut() {
                *outer_levels = levels.saturating_add(1).max(*outer_levels);
            }
            let array = Array { name: name_before(&text[..start]), has_rows: levels == 1, text: &text[start..=index] };
            if levels == 1 || levels == 0 && is_flat_board(array) {
                arrays.push(array);
            }
        }
    }
    arrays
}

fn name_before(text: &str) -> &str {
    let is_padding = |character: char| character.is_whitespace() || "\"'\\".contains(character);
    let Some(label) = text.trim_end_matches(is_padding).strip_suffix([':', '=']) else { return "" };
    let label = label.trim_end_matches(is_padding);
    &label[label.trim_end_matches(|character: char| character.is_ascii_alphabetic() || character == '_').len()..]
}

fn is_flat_board(array: Array) -> bool {
    let inside = &array.text[1..array.text.len() - 1];
    let row = cells::split(&inside.replace(['\n', ',', '\t'], " "));
    !inside.contains('{') && cells::might_be_row(&row) && (row.len() > LONGEST_ROW || array.name == "board")
}

fn read_board(text: &str) -> Result<Board, ImportError> {
    if text.len() > MOST_BOARD_BYTES {
        Err(ImportError::OtherJson)
    } else if text.contains('{') {
        json::original_board(&json::bare(text))
    } else {
        grid::read_array(text).unwrap_or(Err(ImportError::OtherJson))
    }
}
