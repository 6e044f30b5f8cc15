mod support;

use pocket2048::{Direction, ExportError, Format, Game, ImportError, MAX_INPUT_BYTES, Position, Seed, Size, TurnError};
use proptest::prelude::*;
use support::*;

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_format_round_trips(size in any_size(), moves in 0..300usize, seed: u64) {
        let game = random_game(size, moves, seed);
        let from_code = Game::import(&exported(&game, Format::Code)).unwrap();
        prop_assert_eq!((course(&from_code), from_code.seed()), (course(&game), game.seed()));
        let from_verse = Game::import_bytes(&game.export_bytes(Format::Verse).unwrap()).unwrap();
        prop_assert_eq!((from_verse.start(), from_verse.turns()), (game.start(), game.turns()));
        prop_assert_eq!(*Game::import(&exported(&game, Format::Board)).unwrap().board(), *game.board());
    }

    #[test]
    fn an_import_that_was_undone_and_played_on_round_trips(size in any_size(), undos in 0..30usize, seed: u64) {
        let mut game = Game::import(&exported(&random_game(size, 50, seed), Format::Verse)).unwrap();
        game.seek(game.moves().saturating_sub(undos));
        play_randomly(&mut game, 80, !seed);
        prop_assert_eq!(course(&Game::import(&exported(&game, Format::Code)).unwrap()), course(&game));
    }

    #[test]
    fn a_set_up_game_round_trips(board in any_board(), score in 0..=Game::MAX_START_SCORE, seed: u64) {
        prop_assume!(board.top_tile() > 0);
        let mut game = Game::from_position(Position { board, score }, Seed(seed)).unwrap();
        play_randomly(&mut game, 20, seed);
        prop_assert_eq!(course(&Game::import(&exported(&game, Format::Code)).unwrap()), course(&game));
    }
}

/// Each line is a seed, a code, and the board and score that the code must give for ever.
#[test]
fn frozen_codes_of_every_size_keep_their_meaning() {
    let mut sizes = Vec::new();
    for line in include_str!("../docs/code-examples.txt").lines().filter(|line| !line.starts_with('#')) {
        let [seed, code, board, score] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let game = Game::import(code).unwrap();
        assert_eq!((game.board().code().as_str(), game.score().to_string().as_str()), (board, score));
        assert_eq!(exported(&game, Format::Code), code);
        assert!(seed == "-" || Seed::from_text(seed) == game.seed());
        sizes.push(game.size());
    }
    assert!(all_sizes().all(|size| sizes.contains(&size)));
}

#[test]
#[ignore = "needs ../shared"]
fn reference_replays_give_their_results() {
    let folder = shared("replays");
    let expected: serde_json::Value =
        serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
    for (name, expected) in expected.as_object().unwrap() {
        let game = Game::import_bytes(&std::fs::read(folder.join(name)).unwrap()).unwrap();
        let known_ms: u32 = game.turns().iter().filter_map(|turn| turn.millis).sum();
        let (size, board) = (game.size(), game.board());
        let found = serde_json::json!({"rows": size.rows(), "cols": size.cols(), "moves": game.moves(), "score": game.score(), "board": board.code(), "over": board.is_over(), "known_ms": known_ms});
        assert_eq!(&found, expected, "{name}");
    }
}

#[test]
fn legacy_headers_and_board_links() {
    for header in ["replay_", "replay:", "replay", "replay_4x4"] {
        let game = Game::import(&format!("{header}(!äfC")).unwrap();
        assert_eq!((game.board().code().as_str(), game.score()), ("0000000000021002", 8));
    }
    for text in
        ["https://2048verse.com/p/0000000000B21002", "2048verse.com/p/0000000000b21002/?x=1", "0000 0000\n00b2 1002"]
    {
        assert_eq!(board(text).code(), "0000000000b21002");
    }
    assert_eq!(board("21423231").size(), Size::new(2, 4).unwrap());
    assert_eq!(board("263113733231").size(), Size::new(3, 4).unwrap());
}

#[test]
fn times_take_the_nearest_that_fits() {
    for (millis, stored) in [
        (255, 255),
        (257, 256),
        (258, 259),
        (1030, 1024),
        (262_000, 261_376),
        (265_000, 266_734),
        (u32::MAX, 4_174_318),
    ] {
        let mut game = set_up("0100001000000000");
        game.play_timed(Direction::Left, Some(millis)).unwrap();
        let read = Game::import(&exported(&game, Format::Verse)).unwrap().turns()[0].millis.unwrap();
        assert_eq!(read.abs_diff(millis), u32::abs_diff(stored, millis), "{millis} became {read}");
    }
}

#[test]
fn refusals_name_the_cause_and_the_place() {
    let game = random_game(Size::CLASSIC, 60, 3);
    let (code, verse) = (exported(&game, Format::Code), exported(&game, Format::Verse));
    let error = |text: &str| Game::import(text).unwrap_err();
    let set_up_code = exported(&Game::import(&verse).unwrap(), Format::Code);
    for code in [&code, &set_up_code] {
        (3..code.len())
            .for_each(|length| assert_eq!(error(&code[..length]), ImportError::CodeCutShort, "{}", &code[..length]));
    }
    assert_eq!(error(&code.replacen("p1", "p2", 1)), ImportError::NewerVersion);
    assert_eq!(error(&format!("{}00000000", &code[..code.len() - 8])), ImportError::Checksum);
    assert_eq!(error(&code.replacen(".60.", ".1000001.", 1)), ImportError::TooManyMoves);
    assert_eq!(error(&verse.chars().take(6 + 3 * 12 + 1).collect::<String>()), ImportError::ReplayCutShort(10));
    assert_eq!(error("4x4-1_00000g000"), ImportError::Turn { number: 1, error: TurnError::Blocked });
    assert_eq!(error("4x4-1_00000g000").to_string(), "move 1 changes nothing");
    assert_eq!(error("4x4-1_00000g030"), ImportError::Turn { number: 1, error: TurnError::Blocked });
    assert_eq!(error("4x4-1_00000g031"), ImportError::Turn { number: 1, error: TurnError::CellNotFree });
    assert_eq!(error("4x4-1_00000g009"), ImportError::SpawnValue(1));
    assert_eq!(error("4x4-1_000000"), ImportError::StartTiles);
    assert_eq!(error("4x4-1_000\u{1b}0g").to_string(), "character 10 (U+001B) does not belong in this format");
    assert_eq!(error(&String::from_utf8_lossy(&game.export_bytes(Format::Verse).unwrap())), ImportError::Encoding);
    assert!(matches!(error("REPLAY_v1RPL_B64_abc"), ImportError::OtherFormat(name) if name.contains("2048-next")));
    assert!(matches!(error(r#"{"playersMoves": []}"#), ImportError::OtherFormat(name) if name.contains("andstatus")));
    assert_eq!(error(" \r\n"), ImportError::Empty);
    assert_eq!(error("000000000002100"), ImportError::BoardLength(15));
    ["not a game", "test", "<script>alert(1)</script>"]
        .iter()
        .for_each(|text| assert_eq!(error(text), ImportError::Unrecognised));
    assert_eq!(error(&"0".repeat(MAX_INPUT_BYTES + 1)), ImportError::TooLarge);
    assert_eq!(error(&format!("4x4-1_{}", "000".repeat(Game::MAX_MOVES + 3))), ImportError::TooManyMoves);
    assert_eq!(set_up("b000000000000001").export(Format::Verse), Err(ExportError::SetUpStart));
}

#[test]
fn mutations_never_panic_and_never_change_a_code_unnoticed() {
    let mut rng = fastrand::Rng::with_seed(7);
    let game = random_game(Size::CLASSIC, 40, 9);
    let imported = Game::import(&exported(&game, Format::Verse)).unwrap();
    let texts = [
        exported(&game, Format::Code),
        exported(&imported, Format::Code),
        exported(&game, Format::Verse),
        legacy(&game),
        exported(&game, Format::Board),
    ];
    for (kind, text) in texts.iter().enumerate() {
        for _ in 0..6000 {
            let mut bytes = text.clone().into_bytes();
            for _ in 0..rng.usize(1..4) {
                let (place, byte) =
                    (rng.usize(..bytes.len()), if rng.bool() { rng.u8(..) } else { bytes[rng.usize(..bytes.len())] });
                match rng.u8(..4) {
                    0 => bytes.insert(place, byte),
                    1 if bytes.len() > 1 => drop(bytes.remove(place)),
                    2 => bytes.truncate(place + 1),
                    _ => bytes[place] = byte,
                }
            }
            if let Ok(read) = Game::import_bytes(&bytes) {
                assert!(
                    kind > 1 || read.moves() == 0 || course(&read) == course(&game),
                    "{}",
                    String::from_utf8_lossy(&bytes)
                );
                assert_eq!(course(&Game::import(&exported(&read, Format::Code)).unwrap()), course(&read));
            }
        }
    }
}
