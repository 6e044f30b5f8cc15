//! Boards at other scales. The engine plays from 16384 on as if from 8192, until the final stretch to 32768; learning
//! skips that repeat too, and makes its final stretches by scaling up the approach to 16384.

use pocket2048::internal::{FINAL_STRETCH, Moves, Packed, TOP};

fn count(board: Packed, exponent: u8) -> usize {
    board.exponents().into_iter().filter(|&cell| cell == exponent).count()
}

/// Whether the board has no 16384, and exactly one of each tile from 8192 down to this exponent.
fn has_chain_down_to(board: Packed, lowest: u8) -> bool {
    count(board, TOP) == 0 && (lowest..TOP).all(|exponent| count(board, exponent) == 1)
}

fn doubled_from(board: Packed, lowest: u8) -> Packed {
    Packed::from_exponents(board.exponents().map(|exponent| exponent + u8::from(exponent >= lowest)))
}

/// The board as the engine sees it, if its 16384 has just been made.
pub fn scaled_down(board: Packed) -> Option<Packed> {
    (count(board, TOP) == 1 && count(board, TOP - 1) == 0)
        .then(|| Packed::from_exponents(board.exponents().map(|exponent| exponent.min(TOP - 1))))
}

/// Where a final stretch would begin, if this board is about to make its second 512 and stands for a larger one.
pub fn start_of_final_stretch(moves: &Moves, board: Packed) -> Option<Packed> {
    let larger = has_chain_down_to(board, FINAL_STRETCH).then(|| doubled_from(board, FINAL_STRETCH))?;
    moves.all(larger).into_iter().find(|&(after, _)| count(after, FINAL_STRETCH) == 1).map(|(after, _)| after)
}

/// A board deep in a final stretch, which early play would never reach by itself.
pub fn late_in_final_stretch(board: Packed, lowest_doubled: u8) -> Option<Packed> {
    has_chain_down_to(board, FINAL_STRETCH - 1).then(|| doubled_from(board, lowest_doubled))
}
