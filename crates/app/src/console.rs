//! The parts of `window.game2048` that need no browser. Errors are the messages of the `Error`s that it throws.

use crate::model::Model;
use crate::store::head::Mark;
use crate::update::Input;
use pocket2048::{Board, BoardError, Direction, Game, Position, Seed, Size, slide_row};

/// The options of `newGame`, already known to be numbers and text.
#[derive(Default)]
pub struct NewGame {
    pub rows: Option<u64>,
    pub cols: Option<u64>,
    pub seed: Option<String>,
    pub board: Option<Vec<Vec<u64>>>,
    pub score: Option<u64>,
}

fn json_list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(","))
}

fn json_row(values: &[u64]) -> String {
    json_list(values.iter().map(u64::to_string))
}

impl Model {
    pub fn state_json(&self) -> String {
        let game = self.game();
        let board = json_list(game.board().values().iter().map(|row| json_row(row)));
        let (score, best, moves) = (game.score(), self.best(game.size()), game.moves());
        let (won, over) = (game.board().is_won(), game.board().is_over());
        format!(r#"{{"board":{board},"score":{score},"best":{best},"moves":{moves},"won":{won},"over":{over}}}"#)
    }

    pub fn new_game_input(&mut self, options: NewGame) -> Result<Input, String> {
        let NewGame { rows, cols, seed, board, score } = options;
        let board = board.map(|rows| Board::from_values(&rows)).transpose().map_err(|error| error.to_string())?;
        let base = board.map_or(self.game().size(), |board| board.size());
        let side = |given: Option<u64>, base: usize| given.map_or(base, |side| side.min(99) as usize);
        let size = Size::new(side(rows, base.rows()), side(cols, base.cols())).map_err(|error| error.to_string())?;
        match board {
            None if score.is_some() => Err("a score needs a board to go with it".into()),
            None => Ok(Input::NewGame(Some(size), seed)),
            Some(_) if size != base => Err("rows and cols do not match the board".into()),
            Some(board) => {
                let number = seed.as_deref().map_or_else(|| Seed(self.random()), Seed::from_text);
                let game = Game::from_position(Position { board, score: score.unwrap_or(0) }, number);
                Ok(Input::Load(Box::new(game.map_err(|error| error.to_string())?), Mark::SetUp, seed))
            }
        }
    }
}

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
    let slid = slide_row(row);
    Ok((slid.row[..values.len().max(4)].iter().map(|&exponent| (1 << exponent) & !1).collect(), slid.gained))
}

pub fn slide_row_json(values: &[u64]) -> Result<String, String> {
    slide_values(values).map(|(row, gained)| format!(r#"{{"row":{},"gained":{gained}}}"#, json_row(&row)))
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
