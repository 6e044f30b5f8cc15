//! The cells of one line of text, and the tile that a cell stands for.

use super::text;

const EMPTY_MARKS: [&str; 12] = ["0", ".", "-", "_", "—", "–", "□", "空", "empty", "null", "None", "nan"];
/// These mean an empty cell only on a board that has no 0. Beside one they are a slip, or mark something else.
pub const LETTER_MARKS: [&str; 4] = ["x", "X", "o", "O"];
/// Two of these with nothing between them enclose a blank cell. Spaces part cells too, but enclose none.
const SEPARATORS: [char; 4] = ['|', '\t', ',', ';'];

/// The cells of a row as they were written. A blank one is an empty string.
pub type Row = Vec<String>;

/// The cells of a line, where `1,024` is one.
pub fn of_line(line: &str) -> Row {
    let mut row = Row::new();
    for cell in split(line) {
        match row.last_mut() {
            // No tile ends in three digits that are a tile themselves, so `1,024` can only be one number.
            Some(thousands) if cell.len() == 3 && !is_tile(&cell) && is_tile(&format!("{thousands}{cell}")) => {
                thousands.push_str(&cell);
            }
            _ => row.push(cell),
        }
    }
    row
}

/// The pieces of a line between its separators and spaces.
pub fn split(line: &str) -> Row {
    let line = line.trim_matches(' ');
    let line = line.strip_prefix('|').map_or(line, |inside| inside.strip_suffix('|').unwrap_or(inside));
    let mut row = Row::new();
    if line.trim_matches(text::QUOTES).is_empty() {
        return row;
    }
    // Stars are emphasis, unless the line has nothing else.
    if line.split_whitespace().all(|piece| piece == "*") && line.contains('*') {
        return line.split_whitespace().map(String::from).collect();
    }
    for field in line.split(SEPARATORS) {
        let field = field.replace(text::QUOTES, " ");
        if field.trim().is_empty() {
            row.push(String::new());
        }
        row.extend(field.split_whitespace().map(String::from));
    }
    row
}

/// The line without a label such as `row 1:`.
pub fn without_label(line: &str) -> &str {
    line.rsplit_once(':').map(|(_label, rest)| rest).filter(|rest| of_line(rest).len() > 1).unwrap_or(line)
}

/// The border of a table, as in `|---|---|`.
pub fn is_rule(line: &str) -> bool {
    ["---", "--|", "|:-", "-:|", "+-"].iter().any(|stroke| line.contains(stroke))
        && !line.contains(|character: char| character.is_ascii_digit() || character == '.')
}

/// Whether these are more likely tiles than words.
pub fn might_be_row(row: &[String]) -> bool {
    let written: Vec<&String> = row.iter().filter(|cell| !cell.is_empty()).collect();
    let is_cell = |cell: &&String| value(cell).is_some();
    let is_letter = |character: &char| character.is_ascii_alphabetic() || !character.is_ascii();
    let is_word = |cell: &&String| !is_cell(cell) && cell.chars().filter(is_letter).count() > 1;
    written.is_empty()
        || written.windows(2).any(|pair| pair.iter().all(is_cell))
        || written.iter().any(is_cell) && !written.iter().any(is_word)
}

/// Whether all that is no tile is one mark, repeated, as in `? ? ? ?`. That is a row with an unknown mark for empty.
pub fn repeats_a_mark(row: &[String]) -> bool {
    let unknown: Vec<&String> = row.iter().filter(|cell| value(cell).is_none()).collect();
    unknown.len() > 1 && unknown.iter().all(|cell| *cell == unknown[0])
}

/// Whether the word is a tile, or the mark for none, exactly as a person would write it.
pub fn is_tile(word: &str) -> bool {
    let is_power = |value: u64| value > 1 && value.is_power_of_two();
    is_empty_mark(word) || !word.starts_with('0') && number(word).is_some_and(is_power)
}

fn is_empty_mark(word: &str) -> bool {
    EMPTY_MARKS.contains(&word) || LETTER_MARKS.contains(&word)
}

pub fn value(cell: &str) -> Option<u64> {
    if cell.is_empty() || is_empty_mark(cell) { Some(0) } else { number(cell) }
}

/// Also as NumPy and spreadsheets print whole numbers: `2.`, `2.0`, `1.60e+01`, and in some countries `1.024`.
pub fn number(cell: &str) -> Option<u64> {
    let (whole, fraction) = cell.split_once('.').unwrap_or((cell, ""));
    let is_zero = |digits: &str| digits.bytes().all(|digit| digit == b'0');
    // Parsing floats would add 15 KB to the page for the sake of whole numbers.
    if let Some((fraction, power)) = fraction.split_once("e+").or_else(|| fraction.split_once("E+")) {
        let (shifted, rest) = fraction.split_at_checked(power.parse().ok()?)?;
        return [whole, shifted].concat().parse().ok().filter(|_| is_zero(rest));
    }
    if is_zero(fraction) {
        return whole.parse().ok();
    }
    let with_thousands: u64 = [whole, fraction].concat().parse().ok()?;
    (fraction.len() == 3 && with_thousands > 1000 && with_thousands.is_power_of_two()).then_some(with_thousands)
}
