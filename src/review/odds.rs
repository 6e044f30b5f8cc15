//! Exact odds over the next few tiles, from listing every one. No estimate enters them. Each function takes a board
//! that awaits its new tile.

use super::shape::is_cornered;
use crate::rules::{Board, Direction, Spawn};

/// The mean of an outcome over the next tile.
fn over_next_tile(after: &Board, outcome: impl Fn(&Board) -> f64) -> f64 {
    let mut tenths = 0.0;
    for cell in after.empty_cells() {
        for (is_four, share) in [(false, 9.0), (true, 1.0)] {
            tenths += after.with_spawn(Spawn { cell, is_four }).map_or(0.0, |board| share * outcome(&board));
        }
    }
    tenths / (10 * after.empty_cells().count()) as f64
}

fn slides(board: &Board) -> impl Iterator<Item = Board> {
    Direction::ALL.into_iter().filter_map(|direction| Some(board.slide(direction)?.board))
}

/// The chance that one of the next `tiles` new tiles ends the game, given the safest play.
pub fn chance_of_loss(after: &Board, tiles: usize) -> f64 {
    if after.empty_cells().count() > tiles {
        return 0.0;
    }
    over_next_tile(after, |board| {
        if slides(board).any(|next| next.empty_cells().count() >= tiles) {
            return 0.0;
        }
        let mut least = 1.0;
        for next in slides(board) {
            least = chance_of_loss(&next, tiles - 1).min(least);
            if least == 0.0 {
                break;
            }
        }
        least
    })
}

/// The chance that the next tile leaves only moves that pull this tile out of its corner.
pub fn chance_of_eviction(after: &Board, tile: u64) -> f64 {
    over_next_tile(after, |board| f64::from(!board.is_over() && slides(board).all(|next| !is_cornered(&next, tile))))
}

/// The mean number of empty cells after that many more moves, given the play that frees the most. A lost game has none.
pub fn room_after(after: &Board, moves: usize) -> f64 {
    if moves == 0 {
        return after.empty_cells().count() as f64;
    }
    over_next_tile(after, |board| slides(board).map(|next| room_after(&next, moves - 1)).fold(0.0, f64::max))
}

/// The nearest whole percentage. Only the impossible is 0 and only the certain is 100.
pub fn percent(chance: f64) -> u8 {
    if chance > 0.0 && chance < 1.0 { ((chance * 100.0 + 0.5) as u8).clamp(1, 99) } else { (chance * 100.0) as u8 }
}
