//! What passes between the page and its worker: bytes one way and numbers the other. A request holds boards and moves,
//! never a seed.

use pocket2048::{Board, Direction, Engine, Hint, Level, Size, Verdict};

const HINT: u8 = 0;
const JUDGE: u8 = 1;
const BLOCKED: u32 = u32::MAX;

fn request(kind: u8, size: Size, moves: &[(Board, Direction)]) -> Vec<u8> {
    let mut bytes = vec![kind, size.rows() as u8, size.cols() as u8];
    for (board, direction) in moves {
        bytes.push(*direction as u8);
        bytes.extend(size.cells().map(|cell| board.exponent(cell)));
    }
    bytes
}

pub(crate) fn hint_request(board: &Board) -> Vec<u8> {
    request(HINT, board.size(), &[(*board, Direction::Up)])
}

pub(crate) fn judge_request(size: Size, moves: &[(Board, Direction)]) -> Vec<u8> {
    request(JUDGE, size, moves)
}

/// The worker's side. `None` for a request that makes no sense.
pub fn answer(engine: &mut Engine, request: &[u8]) -> Option<Vec<u32>> {
    let (&[kind, rows, cols], moves) = request.split_first_chunk()?;
    let size = Size::new(rows.into(), cols.into()).ok()?;
    let mut words = Vec::new();
    for item in moves.chunks(1 + size.area()) {
        let board = Board::from_exponents(size, &item[1..]).ok()?;
        match kind {
            HINT => words.extend(engine.hint(&board, Level::Normal).values.map(|value| value.unwrap_or(BLOCKED))),
            _ => words.extend(engine.judge(&board, *Direction::ALL.get(usize::from(item[0]))?)?.to_words()),
        }
    }
    Some(words)
}

pub(crate) fn read_hint(words: &[u32]) -> Option<Hint> {
    Some(Hint::from_values(words.first_chunk()?.map(|word| (word != BLOCKED).then_some(word))))
}

pub(crate) fn read_verdicts(words: &[u32]) -> Vec<Verdict> {
    words.as_chunks().0.iter().filter_map(|&words| Verdict::from_words(words)).collect()
}
