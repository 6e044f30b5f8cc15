//! Logs that go by lines: a table with a board in each row, grids one below another, and lists of boards.

use super::Series;
use crate::record::cells::{self, Row};
use crate::record::{ImportError, board_code, grid};
use crate::rules::Board;
use std::ops::Range;
use std::rc::Rc;

const LONGEST_SIDE: usize = 8;
/// Boards are looked for in this many columns.
const MOST_COLUMNS: usize = 160;
/// Longer lines hold no board.
const MOST_LINE_BYTES: usize = 4096;

/// A line of numbers, or what parts two such lines.
enum Line<'a> {
    Numbers { text: &'a str, cells: usize },
    Rule,
    Blank,
    Words,
}

pub fn find(text: &str) -> Vec<Series<'_>> {
    let lines: Vec<Line> = text.lines().map(classify).collect();
    let mut series = match usual_width(&lines) {
        0 | 1 => Vec::new(),
        width @ ..=LONGEST_SIDE => grids(&lines, width).into_iter().collect(),
        width => columns(&lines, width),
    };
    series.extend(codes(text));
    series
}

fn classify(text: &str) -> Line<'_> {
    if text.len() > MOST_LINE_BYTES {
        return Line::Words;
    }
    let row = row_of(text);
    // Indented JSON has a number and a comma on each line.
    let is_item_of_array = row.len() == 2 && row[1].is_empty();
    if cells::is_rule(text) {
        Line::Rule
    } else if row.is_empty() {
        Line::Blank
    } else if cells::might_be_row(&row) && !is_item_of_array {
        Line::Numbers { text, cells: row.len() }
    } else {
        Line::Words
    }
}

fn row_of(line: &str) -> Row {
    let line = line.replace(['[', ']', '(', ')', '/'], " ");
    let line = line.trim_end_matches(' ');
    // Where bare commas part the columns, `8,192` is a tile and a score. A time such as 12:30 is no label.
    let is_plain_csv = line.matches(',').count() >= LONGEST_SIDE && !line.contains(['"', ';', '\t']);
    if is_plain_csv { cells::split(line) } else { cells::of_line(cells::without_label(line)) }
}

/// The number of cells that most of the numbers stand in rows of.
fn usual_width(lines: &[Line]) -> usize {
    let mut numbers = [0; MOST_COLUMNS + 1];
    for line in lines {
        if let &Line::Numbers { cells, .. } = line {
            numbers[cells.min(MOST_COLUMNS)] += cells;
        }
    }
    (0..=MOST_COLUMNS).rev().max_by_key(|&width| numbers[width]).unwrap_or(0)
}

/// How strongly two rows are parted: by words, then by blank lines, then by rules.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Gap {
    has_words: bool,
    blanks: usize,
    rules: usize,
}

fn grids<'a>(lines: &[Line<'a>], width: usize) -> Option<Series<'a>> {
    let mut rows: Vec<(Gap, &str)> = Vec::new();
    let mut gap = Gap::default();
    for line in lines {
        match *line {
            // A row of another width is kept, to be refused, unless it is rather a move's number or a score.
            Line::Numbers { text, cells } if cells == width || cells > 1 && has_only_tiles(text) => {
                rows.push((std::mem::take(&mut gap), text));
            }
            Line::Numbers { .. } | Line::Words => gap.has_words = true,
            Line::Blank => gap.blanks += 1,
            Line::Rule => gap.rules += 1,
        }
    }
    // Every board has two rows, so the first gap is one within a board.
    let within = Gap { has_words: false, ..rows.get(1)?.0 };
    let mut boards: Vec<&[(Gap, &str)]> = rows.chunk_by(|_, (gap, _)| *gap <= within).collect();
    if rows.len() <= LONGEST_SIDE {
        // This few rows can be one board with a stray blank line.
        let are_alike = boards.iter().all(|board| board.len() == boards[0].len() && board.len() > 1);
        let has_words = rows[1..].iter().any(|(gap, _)| gap.has_words);
        if !are_alike || rows.len() == width && !has_words {
            return None;
        }
    } else if boards[0].len() > LONGEST_SIDE {
        boards = rows.chunks(width).collect();
    }
    let boards: Vec<Vec<&str>> = boards.iter().map(|rows| rows.iter().map(|row| row.1).collect()).collect();
    Some(Series::of(boards, |rows| grid::from_rows(rows.iter().map(|row| row_of(row)).collect())))
}

fn has_only_tiles(line: &str) -> bool {
    row_of(line).iter().all(|cell| cell.is_empty() || cells::is_tile(cell))
}

/// A series for each run of columns that could be a board.
fn columns<'a>(lines: &[Line<'a>], width: usize) -> Vec<Series<'a>> {
    let rows: Rc<[&str]> = table_rows(lines, width).into();
    let [first, second, ..] = rows[..] else { return Vec::new() };
    let (first, second) = (row_of(first), row_of(second));
    let mut series = Vec::new();
    let is_all_board = [&first, &second].iter().all(|row| board_in(row, &(0..width)).is_ok());
    for area in if is_all_board { vec![width] } else { possible_areas(width) } {
        let runs = || (0..=width - area).map(|start| start..start + area);
        for run in runs().filter(|run| board_in(&first, run).is_ok() || board_in(&second, run).is_ok()) {
            // Data sets often give the next board in each row too. Only the last row's is news.
            let next = board_in(&second, &run).ok().filter(|next| board_in(&first, &run).as_ref() != Ok(next));
            let next_run = runs().skip(run.end).find(|other| next.is_some() && board_in(&first, other).ok() == next);
            let (rows, length) = (rows.clone(), rows.len() + usize::from(next_run.is_some()));
            let read = move |index: usize| match (rows.get(index), &next_run) {
                (None, Some(next_run)) => board_in(&row_of(rows[index - 1]), next_run),
                _ => board_in(&row_of(rows[index]), &run),
            };
            series.push(Series { length, read: Box::new(read) });
        }
    }
    // A board that is too large, or that has a blank column beside it, is no log unless it makes a move.
    let tiles = first.iter().filter(|cell| !cell.is_empty()).count();
    if rows.len() == width || rows.len() <= LONGEST_SIDE && tiles <= LONGEST_SIDE {
        series.retain(|series| series.trial() > Some(0));
    }
    series
}

fn table_rows<'a>(lines: &[Line<'a>], width: usize) -> Vec<&'a str> {
    let mut rows = Vec::new();
    for line in lines {
        let &Line::Numbers { text, cells } = line else { continue };
        let is_blank = !text.contains(|character: char| character.is_ascii_digit());
        let is_heading = rows.is_empty() && (cells < 4 || numbers_the_columns(text));
        // A short row that begins with a number was cut. It is kept, to be refused.
        let is_remark = cells < width / 2 && text.trim_start().starts_with(char::is_alphabetic);
        if !(is_blank || is_heading || is_remark) {
            rows.push(text);
        }
    }
    rows
}

/// Largest first, because part of a board can play as a smaller one for a few moves. Three rows of a 4x4 often do.
fn possible_areas(width: usize) -> Vec<usize> {
    let areas: &[usize] = match width {
        ..16 => &[12, 9],
        16 => &[16],
        _ => &[64, 49, 36, 25, 16, 9],
    };
    areas.iter().copied().filter(|&area| area <= width).collect()
}

/// As in the heading `0,1,2,3…` that pandas writes.
fn numbers_the_columns(line: &str) -> bool {
    let numbers: Vec<u64> = row_of(line).iter().filter_map(|cell| cells::number(cell)).collect();
    numbers.len() > LONGEST_SIDE && numbers.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(1))
}

fn board_in(row: &Row, columns: &Range<usize>) -> Result<Board, ImportError> {
    grid::build(&[row.get(columns.clone()).ok_or(ImportError::RowCutShort)?.to_vec()])
}

/// Board codes, one on each line.
fn codes(text: &str) -> Option<Series<'_>> {
    let is_code = |line: &&str| {
        let is_one_word = line.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b':');
        is_one_word && line.len() > LONGEST_SIDE && line.bytes().filter(u8::is_ascii_digit).count() * 2 > line.len()
    };
    let codes: Vec<&str> = text.lines().map(str::trim).filter(is_code).collect();
    // One code that was wrapped has a shorter last line, or is too long for a board.
    let is_list = codes.first()?.len() == text.trim_end().lines().last()?.trim().len()
        || codes.concat().len() > LONGEST_SIDE * LONGEST_SIDE + "8x8:".len();
    is_list.then(|| Series::of(codes, |code| board_code::read(code).unwrap_or(Err(ImportError::Unrecognised))))
}
