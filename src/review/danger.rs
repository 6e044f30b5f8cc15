//! The exact chance of losing within the next few tiles, given the safest play. No estimate enters it.

use crate::rules::{Board, Direction, Spawn};

/// The chance that one of the next `tiles` new tiles ends the game, from a board that awaits the first.
pub fn chance_of_loss(after: &Board, tiles: usize) -> f64 {
    let empty_cells = after.empty_cells().count();
    if empty_cells > tiles {
        return 0.0;
    }
    let mut tenths = 0.0;
    for cell in after.empty_cells() {
        for (is_four, share) in [(false, 9.0), (true, 1.0)] {
            tenths += after.with_spawn(Spawn { cell, is_four }).map_or(0.0, |board| share * safest(&board, tiles - 1));
        }
    }
    tenths / (10 * empty_cells) as f64
}

fn safest(board: &Board, tiles: usize) -> f64 {
    let mut least = 1.0;
    for slide in Direction::ALL.into_iter().filter_map(|direction| board.slide(direction)) {
        least = chance_of_loss(&slide.board, tiles).min(least);
        if least == 0.0 {
            break;
        }
    }
    least
}

/// The nearest whole percentage. Only the impossible is 0 and only the certain is 100.
pub fn percent(chance: f64) -> u8 {
    if chance > 0.0 && chance < 1.0 { ((chance * 100.0 + 0.5) as u8).clamp(1, 99) } else { (chance * 100.0) as u8 }
}
