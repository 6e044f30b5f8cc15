//! The board code: each cell's exponent as one digit in base 36.

use super::{ImportError, Reading, cells, text};
use crate::rules::{Board, BoardError, Size};

const LINK: &str = "2048verse.com/p/";
const MOST_CELLS: usize = 64;

impl Board {
    /// The board code: one base-36 exponent a cell, row by row. It does not carry the size.
    pub fn code(&self) -> String {
        self.size().cells().map(|cell| char::from_digit(self.exponent(cell).into(), 36).unwrap_or('z')).collect()
    }

    /// Reads a bare board code of a known size. [`Game::import`](crate::Game::import) finds the size by itself.
    pub fn from_code(size: Size, code: &str) -> Result<Board, ImportError> {
        read_sized(size, code)
    }
}

pub fn size_of_length(cells: usize) -> Option<Size> {
    match cells {
        8 | 12 => Size::new(cells / 4, 4).ok(),
        _ => Size::new(cells.isqrt(), cells.isqrt()).ok().filter(|size| size.area() == cells),
    }
}

/// Puts the size in front, as in `2x3:`, where the length alone would be misread.
pub fn write_with_size(board: &Board) -> String {
    let size = board.size();
    if size_of_length(size.area()) == Some(size) { board.code() } else { format!("{size}:{}", board.code()) }
}

/// A link to a position on 2048verse, anywhere in the text.
pub fn find_link(text: &str) -> Reading<Board> {
    let linked = |text: &str| {
        let mut codes = text.split(LINK).skip(1).filter_map(|path| path.split(is_outside_code).next());
        let code = codes.next()?;
        Some(if codes.all(|other| other == code) { read_unsized(code) } else { Err(ImportError::SeveralGames) })
    };
    // The next line is either the rest of a wrapped link or the next word of the message.
    match linked(&text.replace('\n', "")) {
        Some(Ok(board)) if is_reachable(&board) => Some(Ok(board)),
        wrapped => linked(text).filter(Result::is_ok).or(wrapped),
    }
}

/// A board code that is all of the text.
pub fn read(text: &str) -> Reading<Board> {
    let text = text.trim().trim_end_matches('.').trim_matches(text::QUOTES);
    if let Some((size, code)) = text.split_once(':').and_then(|(size, code)| Some((stated_size(size)?, code))) {
        return is_one_code(code, size.clone().ok()).then(|| read_sized(size?, &text::unwrap(code)));
    }
    let code = text::unwrap(text);
    if code.is_empty()
        || code.len() > MOST_CELLS
        || code.contains(is_outside_code)
        || stated_size(&code).is_some() && code.contains('x')
    {
        return None;
    }
    if code.strip_prefix("0x").is_some_and(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit())) {
        return Some(Err(ImportError::HexBoard));
    }
    let board = read_unsized(&code);
    // Letters alone are a word, unless they make tiles that such a board can reach.
    let has_word = text.split_whitespace().any(|piece| !piece.contains(|character: char| character.is_ascii_digit()));
    let is_prose = has_word && !board.as_ref().is_ok_and(is_reachable);
    if is_prose || !is_one_code(text, size_of_length(code.len())) {
        return None;
    }
    // Someone who types `2248 0000 0024 0002` may well mean a tile by each digit.
    let has_rows = size_of_length(code.len()).is_some_and(|size| text.split_whitespace().count() == size.rows());
    let could_be_tiles = has_rows && code.bytes().all(|digit| b"0248".contains(&digit));
    Some(if could_be_tiles { Err(ImportError::TilesOrExponents) } else { board })
}

/// `None` if the text is not written as a size, as `4x4` and `4` are.
fn stated_size(text: &str) -> Option<Result<Size, BoardError>> {
    let text = text::unwrap(text);
    let size = text.parse();
    let is_number = |side: &str| side.parse::<u8>().is_ok();
    let has_two_sides = text.split_once(['x', 'X']).is_some_and(|(rows, cols)| is_number(rows) && is_number(cols));
    (size.is_ok() || has_two_sides).then_some(size)
}

/// Whether white space only wraps a code or parts its rows, and does not part words or tile values.
fn is_one_code(text: &str, size: Option<Size>) -> bool {
    let pieces: Vec<&str> = text.split_whitespace().collect();
    let are_rows = size.is_some_and(|size| pieces.iter().all(|piece| piece.len() == size.cols()));
    let tiles = pieces.iter().filter(|piece| cells::is_tile(piece)).count();
    if text.lines().any(|line| line.split_whitespace().count() > 1) {
        are_rows && tiles * 2 < pieces.len()
    } else {
        pieces.len() == 1 || are_rows || tiles < pieces.len()
    }
}

fn is_outside_code(character: char) -> bool {
    !character.is_ascii_alphanumeric()
}

fn is_reachable(board: &Board) -> bool {
    usize::from(board.top_exponent()) <= board.size().area() + 1
}

fn read_unsized(code: &str) -> Result<Board, ImportError> {
    read_sized(size_of_length(code.len()).ok_or(ImportError::BoardLength(code.len()))?, code)
}

pub fn read_sized(size: Size, code: &str) -> Result<Board, ImportError> {
    let cells = code.chars().count();
    if cells != size.area() {
        return Err(ImportError::BoardLength(cells));
    }
    let exponents = code.chars().enumerate().map(|(index, character)| {
        character.to_digit(36).map(|digit| digit as u8).ok_or_else(|| ImportError::stray(character, index))
    });
    Ok(Board::from_exponents(size, &exponents.collect::<Result<Vec<u8>, _>>()?)?)
}
