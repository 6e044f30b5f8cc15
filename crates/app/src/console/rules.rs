//! The console's calls that touch no game.

use super::{Rows, json_board, json_row, read_board};
use crate::base::effect::Value;
use pocket2048::{Board, BoardError, Direction, Game, Position, Seed};

fn slide_values(values: &[u64]) -> Result<(Vec<u64>, u64), String> {
    if values.len() > 8 {
        return Err("a row has at most 8 cells".into());
    }
    let mut row = [0; 8];
    for (exponent, &value) in row.iter_mut().zip(values).filter(|(_, value)| **value != 0) {
        if value == 1 || !value.is_power_of_two() {
            return Err(BoardError::Tile(value).to_string());
        }
        *exponent = value.ilog2() as u8;
    }
    let slid = pocket2048::slide_row(row);
    Ok((slid.row[..values.len().max(4)].iter().map(|&exponent| (1 << exponent) & !1).collect(), slid.gained))
}

pub fn slide_row(values: &[u64]) -> Result<Value, String> {
    slide_values(values).map(|(row, gained)| Value::Json(format!(r#"{{"row":{},"gained":{gained}}}"#, json_row(&row))))
}

pub fn slide(rows: &Rows, direction: Direction) -> Result<Value, String> {
    let board = read_board(rows)?;
    let (after, gained) = board.slide(direction).map_or((board, 0), |slide| (slide.board, slide.gained));
    Ok(Value::Json(format!(r#"{{"board":{},"gained":{gained},"moved":{}}}"#, json_board(&after), after != board)))
}

/// Runs the rule checks on games of its own. Each result is a description and whether it held.
pub fn self_test() -> Vec<(&'static str, bool)> {
    let slides = |row: &[u64], expected: [u64; 4], gained: u64| slide_values(row) == Ok((expected.into(), gained));
    let game = |rows: [[u64; 4]; 4]| {
        Game::from_position(Position { board: Board::from_values(&rows).ok()?, score: 0 }, Seed(1)).ok()
    };
    let blocked = game([[2, 4, 0, 0], [0; 4], [0; 4], [0; 4]]).is_some_and(|mut game| {
        let before = game.position();
        !game.play(Direction::Left) && game.position() == before && game.moves() == 0
    });
    let is_over = |last_row: [u64; 4]| {
        game([[2, 4, 2, 4], [4, 2, 4, 2], [2, 4, 2, 4], last_row]).map(|game| game.board().is_over())
    };
    vec![
        ("[2,2,2,2] -> [4,4,0,0]", slides(&[2, 2, 2, 2], [4, 4, 0, 0], 8)),
        ("[2,2,4] -> [4,4,0,0]", slides(&[2, 2, 4], [4, 4, 0, 0], 4)),
        ("[4,0,4,4] -> [8,4,0,0]", slides(&[4, 0, 4, 4], [8, 4, 0, 0], 8)),
        ("a blocked move changes nothing and spawns nothing", blocked),
        ("a full board without equal neighbours is over", is_over([4, 2, 4, 2]) == Some(true)),
        ("a full board with equal neighbours in a row is not over", is_over([4, 2, 8, 8]) == Some(false)),
        ("a full board with equal neighbours in a column is not over", is_over([4, 2, 8, 4]) == Some(false)),
    ]
}
