//! A log of successive boards, as bots print them and data sets keep them.
//!
//! Each layout only says where its boards stand, and the readers of one board read them. A log may hold other numbers
//! too, such as scores, so a layout can offer several series. The one that plays as a game is the log.

mod arrays;
mod lines;

use super::{ImportError, Reading, imported_start, push_turn};
use crate::rules::{Board, Direction, Game, Spawn, Turn};

/// How many moves of each series are tried, and within how many boards. It keeps the time linear.
const TRIAL_MOVES: usize = 16;
const TRIAL_BOARDS: usize = 64;

/// Boards that stand alike in the text, such as in the same columns or under the same name.
struct Series<'a> {
    length: usize,
    read: Box<dyn Fn(usize) -> Result<Board, ImportError> + 'a>,
}

impl<'a> Series<'a> {
    fn of<Piece: 'a>(pieces: Vec<Piece>, read: impl Fn(&Piece) -> Result<Board, ImportError> + 'a) -> Series<'a> {
        Series { length: pieces.len(), read: Box::new(move |index| read(&pieces[index])) }
    }

    /// How many moves its first boards make. `None` if it does not begin with boards.
    fn trial(&self) -> Option<usize> {
        let mut before = (0..self.length.min(2)).find_map(|index| (self.read)(index).ok())?;
        let mut moves = 0;
        for board in (1..self.length.min(TRIAL_BOARDS)).map_while(|index| (self.read)(index).ok()) {
            if board != before && before.top_tile() > 0 {
                if moves == TRIAL_MOVES || turn_between(&before, &board).is_none() {
                    break;
                }
                moves += 1;
            }
            before = board;
        }
        Some(moves)
    }

    fn play(&self) -> Result<Game, ImportError> {
        let mut game: Option<Game> = None;
        for number in 1..=self.length {
            let board =
                (self.read)(number - 1).map_err(|error| ImportError::InBoard { number, error: error.into() })?;
            match &mut game {
                // Some programs print the board before they deal its first tiles.
                None if board.top_tile() == 0 && number < self.length => {}
                None => game = Some(imported_start(board, 0)?),
                Some(game) if *game.board() == board => {}
                Some(game) => {
                    let turn = turn_between(game.board(), &board).ok_or(ImportError::CannotFollow(number))?;
                    push_turn(game, turn)?;
                }
            }
        }
        game.ok_or(ImportError::Empty)
    }
}

/// `None` if the text does not hold two boards or more.
pub fn read(text: &str) -> Reading<Game> {
    let mut best: Option<((usize, usize), Series)> = None;
    for series in [arrays::find(text), lines::find(text)].into_iter().flatten().filter(|series| series.length > 1) {
        // Of two that play equally far, the longer leaves no board out.
        let Some(merit) = series.trial().map(|moves| (moves, series.length)) else { continue };
        if best.as_ref().is_none_or(|(best, _)| merit > *best) {
            best = Some((merit, series));
        }
    }
    let game = best?.1.play();
    Some(if game.is_ok() && arrays::is_cut_short(text) { Err(ImportError::BrokenJson) } else { game })
}

/// The move and the new tile that lead from one board to the other. Where two moves would, it is the first.
fn turn_between(before: &Board, after: &Board) -> Option<Turn> {
    Direction::ALL.into_iter().find_map(|direction| {
        let slid = before.slide(direction)?.board;
        let cell = slid.empty_cells().find(|&cell| after.value(cell) != 0)?;
        let spawn = Spawn { cell, is_four: after.value(cell) == 4 };
        (slid.with_spawn(spawn) == Some(*after)).then_some(Turn { direction, spawn, millis: None })
    })
}
