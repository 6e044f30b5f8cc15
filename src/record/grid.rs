//! Boards written as tile values: rows of numbers, tables and arrays.
//!
//! Lines of prose around the board are passed over. A line that might be a row is never passed over, because the other
//! rows would still make a board: the wrong one.

use super::cells::{self, Row, is_tile, might_be_row, value};
use super::{ImportError, Reading, board_code, text};
use crate::rules::Board;

/// The largest exponent of a tile that 4x4 can reach.
const TOP_EXPONENT: u64 = 17;

pub fn read(text: &str) -> Reading<Board> {
    read_array(text).or_else(|| read_lines(text))
}

/// A list that gives no size takes that of a board code of its length.
fn from_flat(values: &[u64]) -> Result<Board, ImportError> {
    let size = board_code::size_of_length(values.len()).ok_or(ImportError::TileCount(values.len()))?;
    Ok(Board::from_values(&values.chunks(size.cols()).collect::<Vec<_>>())?)
}

/// In an array, brackets end the rows and line breaks mean nothing.
pub fn read_array(text: &str) -> Reading<Board> {
    let from_bracket = &text[text.find('[')?..];
    let array = from_bracket.rfind(']').map_or(from_bracket, |end| &from_bracket[..=end]);
    let lines = array.replace(['\n', '[', ',', '\t'], " ").replace([']', ';'], "\n");
    let rows: Vec<Row> = lines.lines().map(cells::of_line).filter(|row| !row.is_empty()).collect();
    if rows.concat().len() < 2 || !rows.iter().all(|row| might_be_row(row) || cells::repeats_a_mark(row)) {
        return None;
    }
    Some(if array.matches('[').count() != array.matches(']').count() || from_bracket[array.len()..].contains('[') {
        Err(ImportError::BrokenJson)
    } else if text::unwrap(array).matches("[[").count() > 1 {
        Err(ImportError::SeveralGames)
    } else {
        build(&rows)
    })
}

fn read_lines(text: &str) -> Reading<Board> {
    let mut rows: Vec<Row> = Vec::new();
    // For each blank line and each line of prose, how many rows came before it.
    let (mut gaps, mut prose) = (Vec::new(), Vec::new());
    let lines = || text.lines().filter(|line| !cells::is_rule(line)).map(cells::without_label);
    let width = lines().map(cells::of_line).filter(|row| might_be_row(row)).map(|row| row.len()).max();
    for line in lines() {
        match cells::of_line(line) {
            row if row.is_empty() => gaps.push(rows.len()),
            row if might_be_row(&row) => rows.extend(rows_of_line(line).unwrap_or_else(|| vec![row])),
            row if Some(row.len()) == width && cells::repeats_a_mark(&row) => rows.push(row),
            _ => prose.push(rows.len()),
        }
    }
    let written: Vec<&String> = rows.iter().flatten().filter(|cell| !cell.is_empty()).collect();
    let is_table = rows.len() > 1 && rows.iter().all(|row| row.len() > 1 && row.len() == rows[0].len());
    if written.len() < 2 || !is_table && written.iter().filter(|cell| is_tile(cell)).count() * 2 <= written.len() {
        return None;
    }
    let side = rows[0].len();
    let has_second_square = is_table && rows.len() >= 2 * side && gaps.contains(&side) && !gaps.contains(&1);
    if has_second_square || prose.iter().any(|&before| 0 < before && before < rows.len()) {
        return is_table.then_some(Err(ImportError::SeveralGames));
    }
    Some(from_rows(rows))
}

/// A board from the cells of its lines.
pub fn from_rows(rows: Vec<Row>) -> Result<Board, ImportError> {
    match &settle_blanks(rows)?[..] {
        // Without brackets, this is more likely one row of a large board than all of a tiny one.
        [row] if row.len() <= 4 => Err(ImportError::TileCount(row.len())),
        rows => build(rows),
    }
}

/// The rows of a board that was written on one line, as in `2 0 / 4 2`.
fn rows_of_line(line: &str) -> Option<Vec<Row>> {
    let rows: Vec<Row> = line.split(['/', ';', '|']).map(cells::of_line).filter(|row| !row.is_empty()).collect();
    (rows.len() > 1 && rows.iter().all(|row| row.len() > 1)).then_some(rows)
}

/// Decides whether blanks are empty cells, as in a spreadsheet, or only padding.
fn settle_blanks(rows: Vec<Row>) -> Result<Vec<Row>, ImportError> {
    let without_blanks = |row: &Row| row.iter().filter(|cell| !cell.is_empty()).cloned().collect::<Row>();
    let written: Vec<Row> = rows.iter().map(without_blanks).filter(|row| !row.is_empty()).collect();
    let is_square = |rows: &[Row]| rows.iter().all(|row| row.len() == rows.len());
    let marks_empty_cells = written.iter().flatten().any(|cell| value(cell) == Some(0));
    let ends_rows_with_separator =
        || rows.len() == written.len() && rows.iter().zip(&written).all(|(row, written)| row.starts_with(written));
    let is_padding = match (is_square(&rows), marks_empty_cells) {
        _ if rows == written => true,
        (true, false) => false,
        // A whole blank row or column may be either.
        (true, true) if written.iter().all(|row| row.len() == written[0].len()) && !is_square(&written) => {
            return Err(ImportError::BlankCells);
        }
        (true, true) => is_square(&written),
        (false, true) => true,
        (false, false) if is_square(&written) && ends_rows_with_separator() => true,
        (false, false) => return Err(ImportError::BlankCells),
    };
    Ok(if is_padding { written } else { rows })
}

/// A board from rows whose blanks are empty cells. One row alone holds the whole board.
pub fn build(rows: &[Row]) -> Result<Board, ImportError> {
    let has_zero = rows.iter().flatten().any(|cell| cell == "0");
    let tile = |cell: &str| value(cell).filter(|_| !(has_zero && cells::LETTER_MARKS.contains(&cell)));
    let mut values = Vec::new();
    for (row, cells) in (1..).zip(rows) {
        let tiles = (1..).zip(cells).map(|(col, cell)| tile(cell).ok_or(ImportError::NotATile { row, col }));
        values.push(tiles.collect::<Result<Vec<u64>, _>>()?);
    }
    if look_like_exponents(&values.concat()) {
        return Err(ImportError::Exponents);
    }
    match &values[..] {
        [flat] => from_flat(flat),
        _ => Ok(Board::from_values(&values)?),
    }
}

/// One number that is no tile is a slip. Several, with no large tile beside them, are another way of writing.
fn look_like_exponents(values: &[u64]) -> bool {
    let is_no_tile = |value: &&u64| **value == 1 || **value != 0 && !value.is_power_of_two();
    values.iter().filter(is_no_tile).count() > 1 && values.iter().all(|&value| value <= TOP_EXPONENT)
}
