//! Logs of successive boards, as programs print and save them.

mod support;

use pocket2048::{Board, BoardError, Format, Game, ImportError, Size};
use proptest::prelude::*;
use serde_json::json;
use support::*;

fn boards(game: &Game) -> Vec<Board> {
    game.history().map(|(position, _)| position.board).chain([*game.board()]).collect()
}

fn read(text: &str) -> Result<Vec<Board>, ImportError> {
    Game::import(text).map(|game| boards(&game))
}

fn joined(values: &[u64], between: &str) -> String {
    values.iter().map(u64::to_string).collect::<Vec<_>>().join(between)
}

fn flat(board: &Board) -> String {
    joined(&board.values().concat(), ",")
}

fn grid(board: &Board, [left, between, right]: [&str; 3]) -> String {
    board.values().iter().map(|row| format!("{left}{}{right}\n", joined(row, between))).collect()
}

fn each(boards: &[Board], write: impl Fn(usize, &Board) -> String) -> String {
    boards.iter().enumerate().map(|(step, board)| write(step, board)).collect()
}

/// The layouts that state a board's size.
fn shaped_logs(boards: &[Board]) -> Vec<String> {
    let nested: Vec<_> = boards.iter().map(Board::values).collect();
    let object = |(step, rows)| json!({"step": step, "scores": [0, 4, 0, 4], "at": [[0, 2], [2, 0]], "state": rows});
    let objects = json!(nested.iter().enumerate().map(object).collect::<Vec<_>>());
    let rule = "+----+----+\n";
    vec![
        json!(nested).to_string(),
        format!("{:#}", json!({"player": "bot", "boards": nested})),
        objects.to_string(),
        format!("{objects:#}"),
        each(boards, |step, board| format!("{}\n", json!({"board": board.values(), "moves": step, "legal": ["up"]}))),
        each(boards, |step, board| format!("Move {step}: {:?}\n", board.values())),
        each(boards, |_, board| format!("[{}]\n\n", grid(board, ["[ ", ". ", ".]"]).trim_end())),
        each(boards, |step, board| format!("Move {step}, score {}\n{board}\n", step * 4)),
        each(boards, |step, board| format!("{step}\r\n{}", grid(board, ["", "\t", "\r"]))),
        each(boards, |_, board| format!("{}move? d\n", grid(board, ["[", ", ", "]"]))),
        each(boards, |_, board| format!("{board}\n\n")),
        each(boards, |_, board| format!("{board}\n--------\n")),
        each(boards, |_, board| format!("{rule}{}", grid(board, ["| ", " | ", &format!(" |\n{}", rule.trim_end())]))),
        each(boards, |_, board| format!("{}\n再走一步\n", board.to_string().replace('.', "x"))),
    ]
}

/// The layouts that have a board's cells in one row.
fn flat_logs(boards: &[Board]) -> Vec<String> {
    let area = boards[0].size().area();
    let names: Vec<String> = (0..area).map(|cell| format!("cell {cell}")).collect();
    let numbers: Vec<u64> = (0..area as u64).collect();
    let rows = each(boards, |_, board| flat(board) + "\n");
    let scientific =
        |board: &Board| board.values().concat().iter().map(|&value| numpy(value) + " ").collect::<String>();
    vec![
        format!("Game of Monday\n\n{}\n{rows},,,\n", names.join(",")),
        rows.replace(',', ";"),
        rows.replace(",0", ","),
        format!(",{}\n{}", joined(&numbers, ","), each(boards, |step, board| format!("{step},{}\n", flat(board)))),
        each(boards, |step, board| format!("2031-01-31 12:30:05,{},192,left\n", flat(board)).repeat(1 + step % 2)),
        each(boards, |_, board| scientific(board) + "\n"),
        each(&boards[1..], |step, next| format!("{},{},4.0,{},0\n", flat(&boards[step]), step % 4, flat(next))),
        json!(boards.iter().map(|board| board.values().concat()).collect::<Vec<_>>()).to_string(),
        each(boards, |step, board| format!("{step},\"[{}]\",up\n", flat(board))),
        each(boards, |_, board| board.code() + "\n"),
        rows,
    ]
}

/// As `numpy.savetxt` writes a number.
fn numpy(value: u64) -> String {
    format!("{:.18e}", value as f64).replace('e', "e+0")
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_log_gives_its_game(size in any_size(), moves in 4..60usize, seed: u64) {
        let boards = boards(&random_game(size, moves, seed));
        prop_assume!(boards.len() > 4);
        for text in shaped_logs(&boards) {
            prop_assert_eq!(read(&text), Ok(boards.clone()), "{}", text);
        }
    }

    #[test]
    fn a_table_gives_its_game(side in 3..=8usize, moves in 4..60usize, seed: u64) {
        let boards = boards(&random_game(Size::new(side, side).unwrap(), moves, seed));
        for text in flat_logs(&boards) {
            prop_assert_eq!(read(&text), Ok(boards.clone()), "{}", text);
        }
    }

    #[test]
    fn the_first_board_that_cannot_follow_is_named(place in 4..30usize, seed: u64) {
        let mut boards = boards(&random_game(Size::CLASSIC, 30, seed));
        let cell = Size::CLASSIC.cells().next().unwrap();
        boards[place] = boards[place].with_value(cell, 1024).unwrap();
        for text in shaped_logs(&boards).iter().chain(&flat_logs(&boards)[..4]) {
            prop_assert_eq!(read(text), Err(ImportError::CannotFollow(place + 1)), "{}", text);
        }
    }

    #[test]
    fn a_log_that_was_cut_inside_a_board_is_refused(seed: u64) {
        let boards = boards(&random_game(Size::CLASSIC, 12, seed));
        let (shaped, flat) = (shaped_logs(&boards), flat_logs(&boards));
        for text in [&shaped[0], &shaped[2], &shaped[7], &shaped[10], &flat[1], &flat[3], &flat[7]] {
            for lost in 3..20 {
                let cut = &text[..text.trim_end().len() - lost];
                prop_assert!(read(cut).is_err(), "{}", cut);
            }
        }
    }
}

#[test]
fn a_log_keeps_the_score_and_goes_into_a_game_code() {
    let game = random_game(Size::CLASSIC, 1000, 1);
    let read = Game::import(&each(&boards(&game), |_, board| flat(board) + "\n")).unwrap();
    assert_eq!(read.position(), game.position());
    assert_eq!(course(&Game::import(&exported(&read, Format::Code)).unwrap()), course(&read));
}

#[test]
fn a_short_table_is_not_taken_for_a_smaller_board() {
    for (side, seed) in (3..=8).flat_map(|side| (0..30).map(move |seed| (side, seed))) {
        let boards = boards(&random_game(Size::new(side, side).unwrap(), 1, seed));
        assert_eq!(read(&each(&boards, |_, board| flat(board) + "\n")), Ok(boards));
    }
}

#[test]
fn an_empty_first_board_and_repeats_are_passed_over() {
    let text = "0 0 0\n0 0 0\n0 0 0\n\n2 0 2\n0 0 0\n0 0 0\nup?\n2 0 2\n0 0 0\n0 0 0\nleft?\n4 0 0\n0 0 0\n0 4 0";
    assert_eq!(read(text), Ok(vec![board("101000000"), board("200000020")]));
}

#[test]
fn a_log_is_refused_by_cause() {
    use ImportError::*;
    let in_board = |number, error| InBoard { number, error: Box::new(error) };
    for (text, error) in [
        ("2,0,2,0,0,0,0,0,0\n4,0,0,0,0,0,0,3,0", in_board(2, Board(BoardError::Tile(3)))),
        ("2,0,2,0,0,0,0,0,?\n4,0,0,0,0,0,0,2,0", in_board(1, NotATile { row: 1, col: 9 })),
        ("2,0,2,0,0,0,0,0,0\n4,0,0,0,0,0,0,2,0\n4,2", in_board(3, RowCutShort)),
        ("2,0,2,0,0,0,0,0,0\n4,0,0,0,0,0,0,8,0", CannotFollow(2)),
        ("2 0 0 0\n0 0 0 0\n0 0 0 2\n\n8 0 0 0\n0 0 0 0\n0 0 0 2", CannotFollow(2)),
        ("1000000000000001\n2000000000000001", CannotFollow(2)),
        (&"1000000000000001\n2000000000000001\n".repeat(2), CannotFollow(2)),
        ("[[[2,2],[0,0]],[[4,0],[0,2]]", BrokenJson),
        (&("2 4 ".repeat(4) + "8\n" + &("0 ".repeat(8) + "2\n").repeat(8)), Board(BoardError::Size)),
    ] {
        assert_eq!(read(text), Err(error), "{text}");
    }
}

/// A reader that went back over the text for each board or bracket would not finish.
#[test]
fn long_logs_and_long_nonsense_are_read_once() {
    let game = random_game(Size::new(8, 8).unwrap(), 3000, 1);
    assert_eq!(Game::import(&each(&boards(&game), |_, board| format!("{board}\n\n"))).unwrap().moves(), 3000);
    for filler in ["[", "a:[", "[]", "a:[[2,0]],", "2 ", "0\n", " \n"] {
        assert!(Game::import(&filler.repeat(300_000 / filler.len())).is_err(), "{filler}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn reference_logs_give_their_games() {
    let cases: Vec<serde_json::Value> = serde_json::from_slice(&std::fs::read(shared("logs.json")).unwrap()).unwrap();
    assert!(!cases.is_empty());
    for case in cases {
        let read = Game::import(case["text"].as_str().unwrap()).map(|game| (game.board().code(), game.moves() as u64));
        let expected = case["board"].as_str().map(|board| (board.into(), case["moves"].as_u64().unwrap_or(0)));
        assert_eq!(read.clone().ok(), expected, "{case}: {read:?}");
    }
}
