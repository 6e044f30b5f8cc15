//! Codes and replays as people save and send them.

mod support;

use pocket2048::{Format, Game, ImportError, MAX_INPUT_BYTES, Size};
use proptest::prelude::*;
use support::*;
use unicode_normalization::UnicodeNormalization;

const CODE: &str = "p1.4x4.59d86efdf4eae4bb.12.hmAY.d2843c71";

fn full_width(text: &str) -> String {
    text.chars().map(|character| char::from_u32(character as u32 + 0xfee0).unwrap()).collect()
}

/// What programs and keyboards do to a code itself.
fn disguises(code: &str) -> Vec<String> {
    vec![
        code.into(),
        code.replace('.', "。"),
        code.replacen('p', "P", 1),
        code.replacen('x', "×", 1),
        code.replace("--", "—"),
        code.replace('.', ". "),
        code.replace('_', r"\_").replace('.', r"\."),
        code.replace('.', "%2E").replace('-', "%2d"),
        code.replace('.', "%E3%80%82"),
        full_width(code),
        wrapped(code, 7, "\r\n> > "),
        wrapped(code, 19, "=\r\n"),
        wrapped(code, 11, "%0A"),
        format!("\u{2066}{code}\u{2069}"),
    ]
}

/// Each `@` is the code.
const MESSAGES: [&str; 22] = [
    "Look at this: @ can you beat it?",
    "replay this one @",
    "replay_ @",
    "我的对局码：@。快来挑战！",
    "看@吧",
    "「@」",
    "**@**",
    "_@_",
    "(@).",
    "@ 2048 faced a dead end",
    "@\n\nSee you at 10.30, bring 2 4 8",
    "```text\n@\n```",
    "[[2,0],[0,2]] was the end of @",
    "{\"code\": \"@\", \"score\": 48}",
    "<https://example.org/p1.html#@>",
    "https://example.org/2048.html#@?from=chat&x=100%",
    "https://example.com/away?to=https%3A%2F%2Fexample.org%2F2048.html%23@&id=1",
    "[a game](https://example.org/#@) #2048",
    "[https://example.org/#@](https://example.org/#@)",
    "<a href=\"https://example.org/#@\">https://example.org/#p1.4x4.59d8…</a>",
    "> @\n\nNice! Here it is again: @",
    "p1.4x4 is how they start, as in @",
];

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn a_code_is_found_in_any_message(size in any_size(), moves in 0..100usize, seed: u64, is_imported: bool) {
        let mut game = random_game(size, moves, seed);
        if is_imported {
            game = Game::import(&exported(&game, Format::Verse)).unwrap();
        }
        for code in disguises(&exported(&game, Format::Code)) {
            for message in MESSAGES.map(|message| message.replace('@', &code)) {
                prop_assert_eq!(Game::import(&message).map(|read| course(&read)), Ok(course(&game)), "{}", message);
            }
        }
    }

    #[test]
    fn a_replay_is_found_in_quotes_and_fences(moves in 20..200usize, seed: u64) {
        let game = random_game(Size::CLASSIC, moves, seed);
        for replay in [exported(&game, Format::Verse), legacy(&game)] {
            for message in [
                format!("\"{replay}\""),
                format!("He sent '{replay}' to me."),
                format!("回放：“{replay}”，快看"),
                format!("`{replay}`"),
                format!("```\n{replay}\n```\n"),
                format!("My best so far:\r\n```text\r\n{}\r\n```\r\nCan you beat 2048?", wrapped(&replay, 50, "\r\n")),
                format!("replay: {replay}"),
                format!("{replay}\nCan you beat my 2,048? See you there!\n\nThanks\n"),
                format!("{replay}\n快来看看这局"),
                format!("On Monday you wrote:\n> {}\n>\n", wrapped(&replay, 30, "\n> ")),
                format!(">> {}", wrapped(&replay, 30, "\n>> ")),
            ] {
                prop_assert_eq!(Game::import(&message).map(|read| course(&read)), Ok(course(&game)), "{}", message);
            }
        }
    }

    #[test]
    fn a_replay_cut_inside_a_character_is_cut_short(seed: u64) {
        let game = random_game(Size::CLASSIC, 60, seed);
        for replay in [exported(&game, Format::Verse), legacy(&game)] {
            // The first few could be the whole of a short file in Latin-1.
            for (start, _) in replay.char_indices().filter(|(_, character)| !character.is_ascii()).skip(3) {
                let read = Game::import_bytes(&replay.as_bytes()[..=start]);
                prop_assert!(matches!(read, Err(ImportError::ReplayCutShort(_))), "{:?} at {} of {}", read, start, replay);
            }
        }
    }
}

#[test]
fn text_as_people_save_and_send_it() {
    let game = (0..)
        .map(|seed| random_game(Size::CLASSIC, 200, seed))
        .find(|game| legacy(game).find(' ') > Some(20) && legacy(game).contains('ƒ'))
        .unwrap();
    let code = exported(&game, Format::Code);
    for text in
        [format!("https://example.org/a.b/2048.html?p=1#{code}"), code, exported(&game, Format::Verse), legacy(&game)]
    {
        let utf16 = |bom: &str, bytes: fn(u16) -> [u8; 2]| {
            format!("{bom}{text}\r\n").encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
        };
        let variants = [
            text.chars().map(|character| if character == 'ƒ' { 0x83 } else { character as u8 }).collect(),
            format!("\u{feff}{text}").into_bytes(),
            utf16("\u{feff}", u16::to_le_bytes),
            utf16("\u{feff}", u16::to_be_bytes),
            utf16("", u16::to_le_bytes),
            format!("\r\n\r\n{}\r\n\r\n", wrapped(&text, 72, "\r\n")).into_bytes(),
            wrapped(&text, 40, "\n\n").into_bytes(),
            wrapped(&text, 30, "\u{200b}").into_bytes(),
            text.replace(' ', "\u{a0}").into_bytes(),
            text.replacen(' ', "\n", 1).into_bytes(),
            text.nfd().collect::<String>().into_bytes(),
            text.nfkc().collect::<String>().into_bytes(),
            wrapped(&text.nfkd().collect::<String>(), 61, "\r\n").into_bytes(),
        ];
        for (number, bytes) in variants.iter().enumerate() {
            assert_eq!(
                Game::import_bytes(bytes).map(|read| course(&read)),
                Ok(course(&game)),
                "variant {number} of {text}"
            );
        }
    }
    let quoted = format!("> {}", wrapped(&exported(&game, Format::Verse), 60, "\n> "));
    assert_eq!(course(&Game::import(&quoted).unwrap()), course(&game));
}

#[test]
fn spaces_after_a_legacy_replay_are_padding_if_they_are_no_moves() {
    let game = random_game(Size::CLASSIC, 1000, 4);
    for padding in [" ", "   \r\n", "\n  \n"] {
        assert_eq!(Game::import(&(legacy(&game) + padding)).map(|read| course(&read)), Ok(course(&game)));
    }
}

#[test]
fn a_fault_in_a_latin_1_file_is_named_where_it_is() {
    let mut bytes = random_game(Size::CLASSIC, 60, 3).export_bytes(Format::Verse).unwrap();
    assert_eq!(Game::import_bytes(&bytes[..bytes.len() - 1]), Err(ImportError::ReplayCutShort(59)));
    bytes[150] = b'?';
    assert_eq!(Game::import_bytes(&bytes), Err(ImportError::Character { character: '?', place: 151 }));
}

#[test]
fn a_code_in_a_message_is_refused_for_its_own_fault() {
    for (code, error) in [
        (&CODE[..20], ImportError::CodeCutShort),
        (&CODE[..36], ImportError::CodeCutShort),
        (&format!("{}...", &CODE[..20]), ImportError::CodeCutShort),
        (&format!("{}…{}", &CODE[..12], &CODE[20..]), ImportError::CodeCutShort),
        (&CODE.replace("d284", "d285"), ImportError::Checksum),
        (&CODE.replace("hmAY", "hm!Y"), ImportError::CodeDamaged(5)),
        (&CODE.replace("p1", "p2"), ImportError::NewerVersion),
    ] {
        assert_eq!(Game::import(&format!("Try {code}, or not")), Err(error), "{code}");
    }
}

#[test]
fn two_games_are_ambiguous() {
    let [one, other] = [1, 2].map(|seed| random_game(Size::CLASSIC, 30, seed));
    let writers: [fn(&Game) -> String; 4] = [
        |game| exported(game, Format::Code),
        |game| exported(game, Format::Verse),
        |game| format!("https://2048verse.com/p/{} ", game.board().code()),
        legacy,
    ];
    for write in writers {
        assert_eq!(Game::import(&format!("{}\n{}", write(&one), write(&other))), Err(ImportError::SeveralGames));
    }
}

#[test]
fn words_may_share_the_line_of_a_current_replay() {
    let game = random_game(Size::CLASSIC, 60, 3);
    let read = Game::import(&format!("{} and that was that.", exported(&game, Format::Verse)));
    assert_eq!(read.map(|read| course(&read)), Ok(course(&game)));
}

#[test]
fn a_replay_cut_in_its_start_says_so() {
    let replay = random_game(Size::CLASSIC, 9, 3).export_bytes(Format::Verse).unwrap();
    for length in "4x4-".len().."4x4-1_".len() + 6 {
        assert_eq!(Game::import_bytes(&replay[..length]), Err(ImportError::ReplayStartCutShort), "{length}");
    }
    assert_eq!(Game::import("4x4"), Err(ImportError::Unrecognised));
}

#[test]
fn a_list_of_codes_gives_every_game_or_names_the_bad_line() {
    let games = [1, 2, 3].map(|seed| random_game(Size::CLASSIC, 30, seed));
    let list: String = games.iter().map(|game| exported(game, Format::Code) + "\r\n").collect();
    let read = Game::import_list(&format!("\u{feff}My games:\n{list}")).unwrap().unwrap();
    assert_eq!(read.iter().map(course).collect::<Vec<_>>(), games.iter().map(course).collect::<Vec<_>>());
    let fault = ImportError::InLine { number: 3, error: Box::new(ImportError::CodeCutShort) };
    assert_eq!(Game::import_list(&list[..list.len() - 9]), Some(Err(fault)));
    assert_eq!(Game::import_list(CODE), None);
}

#[test]
fn a_backup_is_named_at_any_size() {
    let backup = "\u{feff}> pocket2048-backup-1;\r\n> end;";
    assert_eq!(Game::import(backup), Err(ImportError::Backup));
    assert_eq!(
        Game::import_bytes(format!("{backup}{}", " ".repeat(MAX_INPUT_BYTES)).as_bytes()),
        Err(ImportError::Backup)
    );
    assert_eq!(Game::import("pocket2048-backup-2031-01-31.txt"), Err(ImportError::Unrecognised));
}

/// A search that started again at each false start would not finish.
#[test]
fn a_code_is_found_after_a_megabyte_of_false_starts() {
    for filler in ["p", "p1", "p1.", "p1.4x4.", "p1.4x4.59d86efdf4eae4bb.999999.", "%2", "\n", CODE] {
        let text = filler.repeat((1 << 20) / filler.len()) + " " + CODE;
        assert_eq!(Game::import(&text).map(|game| game.moves()), Ok(12), "{filler}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn reference_inputs_give_their_boards() {
    let cases: Vec<serde_json::Value> = serde_json::from_slice(&std::fs::read(shared("inputs.json")).unwrap()).unwrap();
    assert!(!cases.is_empty());
    for case in cases {
        let read = Game::import(case["text"].as_str().unwrap()).map(|game| game.board().code());
        assert_eq!(read.as_deref().ok(), case["board"].as_str(), "{case}: {read:?}");
    }
}
