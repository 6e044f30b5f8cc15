//! Boards written as tile values: rows of numbers, tables and arrays.
//!
//! Lines of prose around the board are passed over. A line that might be a row is never passed over, because the other
//! rows would still make a board: the wrong one.

use super::{ImportError, Reading, board_code, text};
use crate::rules::Board;

const EMPTY_MARKS: [&str; 6] = ["0", ".", "-", "_", "null", "None"];
/// Two of these with nothing between them enclose a blank cell. Spaces part cells too, but enclose none.
const SEPARATORS: [char; 4] = ['|', '\t', ',', ';'];

/// The cells of a row as they were written. A blank one is an empty string.
type Row = Vec<String>;

pub fn read(text: &str) -> Reading<Board> {
    read_array(text).or_else(|| read_lines(text))
}

/// Whether the word is a tile, or the mark for none, exactly as a person would write it.
pub fn is_tile(word: &str) -> bool {
    let is_power = |value: u64| value > 1 && value.is_power_of_two();
    EMPTY_MARKS.contains(&word) || !word.starts_with('0') && number(word).is_some_and(is_power)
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
    let rows: Vec<Row> = lines.lines().map(cells).filter(|row| !row.is_empty()).collect();
    if rows.concat().len() < 2 || !rows.iter().all(might_be_row) {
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
    for line in text.lines().filter(|line| !is_rule(line)) {
        let line =
            line.rsplit_once(':').map(|(_label, rest)| rest).filter(|rest| cells(rest).len() > 1).unwrap_or(line);
        match cells(line) {
            row if row.is_empty() => gaps.push(rows.len()),
            row if might_be_row(&row) => rows.extend(rows_of_line(line).unwrap_or_else(|| vec![row])),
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
    Some(settle_blanks(rows).and_then(|rows| match &rows[..] {
        // Without brackets, this is more likely one row of a large board than all of a tiny one.
        [row] if row.len() <= 4 => Err(ImportError::TileCount(row.len())),
        _ => build(&rows),
    }))
}

/// The border of a table, as in `|---|---|`.
fn is_rule(line: &str) -> bool {
    ["---", "--|", "|:-", "-:|", "+-"].iter().any(|stroke| line.contains(stroke))
        && !line.contains(|character: char| character.is_ascii_digit() || character == '.')
}

/// The rows of a board that was written on one line, as in `2 0 / 4 2`.
fn rows_of_line(line: &str) -> Option<Vec<Row>> {
    let rows: Vec<Row> = line.split(['/', ';', '|']).map(cells).filter(|row| !row.is_empty()).collect();
    (rows.len() > 1 && rows.iter().all(|row| row.len() > 1)).then_some(rows)
}

fn cells(line: &str) -> Row {
    let line = line.trim_matches(' ');
    let line = line.strip_prefix('|').map_or(line, |inside| inside.strip_suffix('|').unwrap_or(inside));
    let mut row = Row::new();
    if line.trim_matches(text::QUOTES).is_empty() {
        return row;
    }
    for field in line.split(SEPARATORS) {
        let field = field.replace(text::QUOTES, " ");
        if field.trim().is_empty() {
            row.push(String::new());
        }
        for word in field.split_whitespace() {
            match row.last_mut() {
                // No tile ends in three digits that are a tile themselves, so `1,024` can only be one number.
                Some(thousands) if word.len() == 3 && !is_tile(word) && is_tile(&format!("{thousands}{word}")) => {
                    thousands.push_str(word);
                }
                _ => row.push(word.into()),
            }
        }
    }
    row
}

fn might_be_row(row: &Row) -> bool {
    let written: Vec<&String> = row.iter().filter(|cell| !cell.is_empty()).collect();
    let is_cell = |cell: &&String| value(cell).is_some();
    let is_letter = |character: &char| character.is_ascii_alphabetic() || !character.is_ascii();
    let is_word = |cell: &&String| !is_cell(cell) && cell.chars().filter(is_letter).count() > 1;
    written.is_empty()
        || written.windows(2).any(|pair| pair.iter().all(is_cell))
        || written.iter().any(is_cell) && !written.iter().any(is_word)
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

fn build(rows: &[Row]) -> Result<Board, ImportError> {
    let mut values = Vec::new();
    for (row, cells) in (1..).zip(rows) {
        let tiles = (1..).zip(cells).map(|(col, cell)| value(cell).ok_or(ImportError::NotATile { row, col }));
        values.push(tiles.collect::<Result<Vec<u64>, _>>()?);
    }
    match &values[..] {
        [flat] => from_flat(flat),
        _ => Ok(Board::from_values(&values)?),
    }
}

fn value(cell: &str) -> Option<u64> {
    if cell.is_empty() || EMPTY_MARKS.contains(&cell) { Some(0) } else { number(cell) }
}

/// Also as NumPy and spreadsheets print whole numbers: `2.`, `2.0`, and in some countries `1.024`.
pub fn number(cell: &str) -> Option<u64> {
    let (whole, fraction) = cell.split_once('.').unwrap_or((cell, ""));
    if fraction.bytes().all(|digit| digit == b'0') {
        return whole.parse().ok();
    }
    [whole, fraction]
        .concat()
        .parse()
        .ok()
        .filter(|&value: &u64| fraction.len() == 3 && value > 1000 && value.is_power_of_two())
}
