//! The board code: each cell's exponent as one digit in base 36.

use super::{ImportError, stray_character};
use crate::rules::{Board, Size};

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

fn size_of_length(cells: usize) -> Option<Size> {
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

pub fn read(text: &str) -> Result<Board, ImportError> {
    if let Some((size, code)) = text.split_once(':').and_then(|(size, code)| Some((size.parse().ok()?, code))) {
        return read_sized(size, code);
    }
    let linked = text.split_once("2048verse.com/p/").and_then(|(_, path)| path.split(['/', '?', '#']).next());
    let code = linked.unwrap_or(text);
    let is_plausible = code.len() <= 64 && code.bytes().all(|byte| byte.is_ascii_alphanumeric());
    if linked.is_none() && !is_plausible {
        return Err(ImportError::Unrecognised);
    }
    let board =
        size_of_length(code.len()).ok_or(ImportError::BoardLength(code.len())).and_then(|size| read_sized(size, code));
    // Letters alone are a word, unless they make tiles that such a board can reach.
    let is_reachable = |board: &Board| usize::from(board.top_exponent()) <= board.size().area() + 1;
    let is_word =
        !code.contains(|character: char| character.is_ascii_digit()) && !board.as_ref().is_ok_and(is_reachable);
    if is_word { Err(ImportError::Unrecognised) } else { board }
}

pub fn read_sized(size: Size, code: &str) -> Result<Board, ImportError> {
    let cells = code.chars().count();
    if cells != size.area() {
        return Err(ImportError::BoardLength(cells));
    }
    let exponents = code.chars().enumerate().map(|(index, character)| {
        character.to_digit(36).map(|digit| digit as u8).ok_or_else(|| stray_character(character, index))
    });
    Ok(Board::from_exponents(size, &exponents.collect::<Result<Vec<u8>, _>>()?)?)
}
