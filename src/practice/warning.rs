//! When a move in a real game gives up the corner without need.

use crate::rules::{Board, Cell, Direction, Spawn};

/// The corner that a move takes the largest tile from, if another move keeps it there and is no likelier to end the
/// game at once. The opening, in which shape does not matter yet, is left alone.
pub fn corner_given_up(board: &Board, direction: Direction) -> Option<Cell> {
    let (size, largest) = (board.size(), board.top_tile());
    if largest < (size.goal() / 32).max(16) {
        return None;
    }
    let (bottom, right) = (size.rows() as u8 - 1, size.cols() as u8 - 1);
    let corners = [(0, 0), (0, right), (bottom, 0), (bottom, right)].map(|(row, col)| Cell { row, col });
    let held: Vec<Cell> = corners.into_iter().filter(|&corner| board.value(corner) == largest).collect();
    let keeps = |after: &Board| {
        let makes_larger = corners.iter().any(|&corner| after.value(corner) > largest);
        makes_larger || held.iter().any(|&corner| after.value(corner) == largest)
    };
    let played = board.slide(direction)?.board;
    let mut others = board.legal_moves().filter_map(|other| board.slide(other)).map(|slide| slide.board);
    let is_needless = !keeps(&played) && others.any(|other| keeps(&other) && end_chance(&other) <= end_chance(&played));
    held.first().copied().filter(|_| is_needless)
}

/// The chance in ten that the new tile ends the game, which it can do only by filling the last cell.
fn end_chance(after: &Board) -> u32 {
    let Some(cell) = after.empty_cells().next() else { return 0 };
    let ends = |is_four: bool| after.with_spawn(Spawn { cell, is_four }).is_some_and(|board| board.is_over());
    9 * u32::from(ends(false)) + u32::from(ends(true))
}
