//! Boards as people type, print and save them.

mod support;

use pocket2048::{Board, BoardError, Game, ImportError, Size};
use proptest::prelude::*;
use serde_json::{Value, json};
use support::*;

fn read(text: &str) -> Result<Board, ImportError> {
    Game::import(text).map(|game| *game.board())
}

/// Each row between `left` and `right`, with `empty` for an empty cell.
fn table(board: &Board, [left, between, right]: [&str; 3], empty: &str, line_end: &str) -> String {
    let cell = |&value: &u64| if value == 0 { empty.into() } else { value.to_string() };
    let row = |row: &Vec<u64>| format!("{left}{}{right}", row.iter().map(cell).collect::<Vec<_>>().join(between));
    board.values().iter().map(row).collect::<Vec<_>>().join(line_end)
}

fn original_save(board: &Board, score: u64) -> Value {
    let (rows, size) = (board.values(), board.size());
    let tile =
        |x: usize, y: usize| (rows[y][x] != 0).then(|| json!({"position": {"x": x, "y": y}, "value": rows[y][x]}));
    let cells: Vec<Vec<_>> = (0..size.cols()).map(|x| (0..size.rows()).map(|y| tile(x, y)).collect()).collect();
    json!({"grid": {"size": size.rows(), "cells": cells}, "score": score, "over": false, "won": false, "keepPlaying": false})
}

fn boards() -> impl Strategy<Value = Board> {
    any_board().prop_filter("a game needs a tile", |board| board.top_tile() > 0)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn rows_of_values_give_their_board(board in boards(), empty in prop::sample::select(&["0", ".", "-", "_", "x", "o", "空", "—"][..])) {
        let styles = [
            ["", " ", ""], ["   ", "    ", " "], ["", "\t", ""], ["", "\t", "\t"], ["", ",", ""], ["", ", ", ","],
            ["", ";", ""], ["\"", "\",\"", "\""], ["", "|", ""], ["| ", " | ", " |"], ["│", "│", "│"], ["", "，", ""],
            ["", "、", ""], ["", "\u{3000}", ""], ["> ", " ", ""], ["[", ", ", "]"], ["row: ", " ", ""],
        ];
        for style in styles {
            for line_end in ["\n", "\r\n", "\n\n", "\n+----+----+\n"] {
                let text = table(&board, style, empty, line_end);
                // A separator after each row might be a blank column, if the board is full or that makes it square.
                let is_unclear = ["\t", ","].contains(&style[2]) && (board.empty_cells().count() == 0 || board.size().rows() == board.size().cols() + 1);
                if !is_unclear && (style[0] != "[" || !line_end.contains('+')) {
                    prop_assert_eq!(read(&text), Ok(board), "{}", text);
                }
            }
        }
        for line_end in [" / ", "; ", " | "] {
            let text = table(&board, ["", " ", ""], empty, line_end);
            prop_assert_eq!(read(&text), Ok(board), "{}", text);
        }
    }

    #[test]
    fn words_around_a_board_are_passed_over(board in boards()) {
        for message in ["```\n@\n```", "Score: 1,024\n@\nWhat now?", "帮我看看：\n\n@\n\n怎么走？", "[12:30] Ann\n@", "`@`", "4x4:\n@"] {
            let text = message.replace('@', &board.to_string());
            prop_assert_eq!(read(&text), Ok(board), "{}", text);
        }
    }

    #[test]
    fn a_slip_in_any_cell_is_refused(board in boards(), place: prop::sample::Index) {
        let cols = board.size().cols();
        let place = place.index(board.size().area());
        for slip in ["3", "1", "12", "O", "x", "2k", "-2", "2.5", "", "2 2"] {
            let mut cells: Vec<String> = board.values().concat().iter().map(u64::to_string).collect();
            cells[place] = slip.into();
            // With no 0 beside it, such a letter is the mark for an empty cell.
            if ["O", "x"].contains(&slip) && !cells.contains(&"0".into()) {
                continue;
            }
            let text = cells.chunks(cols).map(|row| row.join(" ")).collect::<Vec<_>>().join("\n");
            prop_assert!(read(&text).is_err(), "{} gave {:?}", text, read(&text));
        }
    }

    #[test]
    fn arrays_give_their_board(board in boards()) {
        let nested = json!(board.values());
        for text in [
            nested.to_string(),
            format!("{nested:#}"),
            format!("{:#?}", board.values()),
            format!("board = array({nested}, dtype=int64)"),
            format!("[{}]", table(&board, ["[ ", ".  ", ".]"], "0", "\n ")),
            format!("[{}]", table(&board, ["[", ", ", "]"], "None", ", ")),
            format!("[{}]", table(&board, ["", " ", ""], "0", "; ")),
            json!({"board": nested, "score": 0, "moves": 0, "legal": ["up"]}).to_string(),
        ] {
            prop_assert_eq!(read(&text), Ok(board), "{}", text);
        }
        let text = nested.to_string();
        for length in 0..text.len() {
            prop_assert!(read(&text[..length]).is_err(), "{}", &text[..length]);
        }
        let flat = read(&json!(board.values().concat()).to_string());
        match board.size().area() {
            4 | 8 | 9 | 12 | 16 | 25 | 36 | 49 | 64 => prop_assert_eq!(flat.map(|flat| flat.code()), Ok(board.code())),
            cells => prop_assert_eq!(flat, Err(ImportError::TileCount(cells))),
        }
    }

    #[test]
    fn the_original_games_save_keeps_its_board_and_score(board in boards(), score in 0..4_000_000u64) {
        let save = original_save(&board, score);
        for text in [
            save.to_string(),
            format!("{save:#}"),
            format!("'{save}'"),
            save.to_string().replace(",\"over", ".0,\"over"),
            format!("gameState\t{save}"),
            json!(save.to_string()).to_string(),
            json!({"bestScore": "99", "gameState": save.to_string()}).to_string(),
            wrapped(&save.to_string(), 72, "\r\n"),
        ] {
            prop_assert_eq!(Game::import(&text).map(|game| (*game.board(), game.score())), Ok((board, score)), "{}", text);
        }
    }

    #[test]
    fn a_board_code_may_be_wrapped(size in any_size(), seed: u64, width in 8..40usize) {
        let game = random_game(size, 30, seed);
        let code = exported(&game, pocket2048::Format::Board);
        // Lines that are each a whole code are a log.
        prop_assume!(!code.len().is_multiple_of(width) || ![9, 12, 16].contains(&width));
        for text in [wrapped(&code, width, "\n"), format!("`{code}`"), format!("```\n{code}\n```"), format!("> {code}")] {
            prop_assert_eq!(read(&text), Ok(*game.board()), "{}", text);
        }
    }
}

#[test]
fn particular_ways_to_write_a_board() {
    for (text, code) in [
        ("４ ２ ０\n８ ０ ０\n０ ０ ２", "210300001"),
        ("2\t\t\n\t4\t\n\t\t8", "100020003"),
        ("\t\t\r\n\t4\t\r\n2\t\t8\r\n", "000020103"),
        ("2,,\n,4,\n,,8\n", "100020003"),
        ("| 2 |   |\n|---|---|\n|   | 4 |", "1002"),
        ("|   |   |\n|:--|--:|\n| 2 | 0 |\n| 0 | 4 |", "1002"),
        ("┌───┬───┐\n│ 2 │ · │\n├───┼───┤\n│ · │ 4 │\n└───┴───┘", "1002"),
        ("\"1,024\",\"16,384\"\n2,512", "ae19"),
        ("2,4,\n8,2,\n", "1231"),
        ("\"2\",\"\"\n\"\",\"4\"", "1002"),
        ("1.024;16.384\n2;512", "ae19"),
        ("2.0 0.0\n0.0 4.0", "1002"),
        ("2 0 0 0 4 0 0 0 8", "100020003"),
        ("16 32\n64 16", "4564"),
        ("1024 2048\n4096 8192", "2x2:abcd"),
        ("1001 0200 0030 0001", "1001020000300001"),
        ("128\n256\n512", "128256512"),
        ("2x3: 100\n021", "2x3:100021"),
        ("2:1002", "1002"),
        ("4x4:2248 0000 0024 0002", "2248000000240002"),
        ("x x x\n2 4 8\n4 8 2", "000123231"),
        ("2.000e+00 0.000e+00\n1.600e+01 1.024E+03", "104a"),
        ("2 0 0 0\n0 0 0 0\n\n0 0 0 0\n0 0 0 4", "1000000000000002"),
        ("See https://2048verse.com/p/0000000000b21002\nExcellent, no?", "0000000000b21002"),
        ("https://2048verse.com/p/00000000\n00b21002", "0000000000b21002"),
        ("[this](https://2048verse.com/p/0000000000b21002)。", "0000000000b21002"),
    ] {
        assert_eq!(read(text), Ok(board(code)), "{text}");
    }
    assert_eq!(board("2x3:100021").size(), Size::new(2, 3).unwrap());
}

#[test]
fn a_board_is_refused_by_cause() {
    use ImportError::*;
    for (text, error) in [
        ("2 3 0\n0 0 0\n0 0 4", Board(BoardError::Tile(3))),
        ("1 3 5\n3 5 7\n1 9 3", Exponents),
        ("[[1,0,0,0],[2,1,0,0],[3,2,0,0],[11,7,4,0]]", Exponents),
        ("2248 0000 0024 0002", TilesOrExponents),
        ("224\n000\n028", TilesOrExponents),
        (&format!("9x9:{}", "1".repeat(81)), Board(BoardError::Size)),
        ("? ? ?\n2 4 8\n4 8 2", NotATile { row: 1, col: 1 }),
        ("2 4 8\n4 8 2\n* * *", NotATile { row: 3, col: 1 }),
        ("2 4 8 2\n4 8 2 4\n2 none 4 none", NotATile { row: 3, col: 2 }),
        ("16 32\n64 12", Board(BoardError::Tile(12))),
        ("2 4 8 2\n0 0 4\n0 0 0 0\n0 0 0 2", Board(BoardError::Ragged)),
        ("16\n32\n64\n128", Board(BoardError::Size)),
        ("0 0\n0 0", Board(BoardError::Empty)),
        ("2 0 0\n0 0 0\n4 O 2", NotATile { row: 3, col: 2 }),
        ("2 0 0\n0 0 0\n4 0 2 what do I do now", NotATile { row: 3, col: 4 }),
        ("2\t\t4\n\t8\t2", BlankCells),
        ("2,0,\n0,4,\n8,2,", BlankCells),
        ("2 4 8 16", TileCount(4)),
        ("[2,0,0,0,4,0]", TileCount(6)),
        ("2 0\n0 2\n\n4 0\n0 4", CannotFollow(2)),
        ("2 0 0\nand then\n4 0 0\n0 4 0", SeveralGames),
        ("2 0 0\n0 2 0\nand then\n4 0 0\n0 4 0", CannotFollow(2)),
        ("[[2,0],[0,2]]\n[[4,0],[0,4]]", CannotFollow(2)),
        ("{\"board\":[[2,0],[0,2]]}\n{\"board\":[[4,0],[0,4]]}", CannotFollow(2)),
        ("[{\"board\":[[2,0],[0,2]]},{\"board\":[[4,0],[0,4]]}]", CannotFollow(2)),
        ("{\"games\":[{\"board\":[[2,0],[0,2]]},{\"board\":[[4,0],[0,4]]}]}", CannotFollow(2)),
        ("[[2,0,0],[0,4,0],[0", BrokenJson),
        ("{\"grid\":{\"size\":2,\"cells\":[[null,", BrokenJson),
        ("{\"name\": \"Ann\"}", OtherJson),
        ("0x000000000012abcd", HexBoard),
        ("0x1200000012abcd", HexBoard),
    ] {
        assert_eq!(read(text), Err(error), "{text}");
    }
}

#[test]
fn words_are_not_a_game() {
    for text in [
        "Hello 2048",
        "Hello\n2048",
        "level 100",
        "play 2048",
        "good game",
        "replayed",
        "replay it",
        "replay: later!",
        "my_replay_file.txt",
        "2026-12-25",
        "12/25/2026",
        "你好",
        "[a link](https://example.org/)",
        "3.14",
        "{x}",
        "Meet at 10 on the 4th",
        "call 555 0100",
        "2048 is fun",
        "---",
    ] {
        assert_eq!(read(text), Err(ImportError::Unrecognised), "{text}");
    }
}
