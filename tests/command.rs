mod support;

use pocket2048::{Direction, Engine, Format, Game, Level, Seed, Size};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use support::command::*;
use support::*;

#[test]
fn verify_prints_results_and_goes_on_after_a_bad_file() {
    let expected = json!({"rows": 4, "cols": 4, "moves": 3, "score": 8, "board": "0000000000021002", "won": false, "over": false, "file": "-"});
    assert_eq!(json_of("verify --json -", "replay_(!äfC"), expected);
    let (status, out, errors) = run("verify missing\u{1b}[31m.vrs -", "replay_(!äfC");
    assert_eq!((status, out.as_str()), (1, "-: 4x4, 3 moves, score 8, top tile 4, not over\n"));
    assert!(errors.contains(r"missing\u{1b}[31m.vrs") && !errors.contains('\u{1b}'), "{errors}");
}

#[test]
fn convert_prints_text_and_writes_latin_1() {
    let game = random_game(Size::CLASSIC, 50, 1);
    let code = game.export(Format::Code).unwrap();
    assert_eq!(run("convert - --to board", &code).1, game.board().code() + "\n");
    assert_eq!(run("convert - --to code", &code).1.trim(), code);
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(
        finish(command("convert - --to verse -o game.vrs").current_dir(&folder), code.as_bytes()),
        (0, "".into(), "".into())
    );
    let bytes = std::fs::read(folder.path().join("game.vrs")).unwrap();
    assert_eq!((bytes.len(), Game::import_bytes(&bytes).unwrap().position()), (6 + 3 * 52, game.position()));
    finish(command("convert game.vrs --to verse --utf8 -o game.txt").current_dir(&folder), b"");
    let text = std::fs::read_to_string(folder.path().join("game.txt")).unwrap();
    assert!(!text.is_ascii() && text.chars().eq(bytes.into_iter().map(char::from)), "{text}");
}

#[test]
fn hint_and_review_give_the_librarys_json() {
    let hint = Engine::new().hint(&board("0000000000021002"), Level::Normal);
    assert_eq!(run("hint 0000000000021002 --json", "").1.trim(), hint.to_json());
    assert_eq!(
        json_of("hint 1212212112122121 --json", ""),
        json!({"direction": null, "values": {"up": null, "down": null, "left": null, "right": null}})
    );
    let game = random_game(Size::CLASSIC, 1000, 2);
    let (review, code) = (Engine::new().review(&game), game.export(Format::Code).unwrap());
    let mut expected: Value = serde_json::from_str(&review.to_json()).unwrap();
    expected["file"] = json!("-");
    assert_eq!(json_of("review - --json", &code), expected);
    let text = run("review -", &code).1;
    assert!(
        !review.moments.is_empty()
            && review.moments.iter().all(|moment| text.contains(&format!("Move {}:", moment.index + 1))),
        "{text}"
    );
}

#[test]
fn selfplay_is_the_same_on_any_number_of_threads() {
    let [one, three] = [1, 3].map(|threads| {
        let mut result = json_of(
            &format!("selfplay --games 5 --seed 7 --level fast --max-moves 1100 --threads {threads} --json"),
            "",
        );
        assert!(result["cpu_ms_per_move"].take().is_f64());
        result
    });
    assert_eq!(one, three);
    assert_eq!((&one["games"], &one["moves"], &one["reached"]["32768"]), (&json!(5), &json!(5500), &json!(0.0)));
    assert!(one["reached"]["2048"].as_f64().unwrap() > 0.5);
    assert!(run("selfplay --games 2 --size 2x3", "").1.contains("95% interval"));
}

#[test]
fn bad_input_exits_1_and_bad_usage_2() {
    assert_eq!(
        run("verify -", "4x4-1_00000g000"),
        (1, "".into(), "pocket2048: standard input: move 1 changes nothing\n".into())
    );
    assert!(run("verify -", &"0".repeat(17 << 20)).2.contains("16 MB"));
    assert_eq!(run("hint 123", "").0, 1);
    for usage in ["verify", "convert - --to pdf", "selfplay --games 0", "selfplay --size 9x9", "frobnicate"] {
        assert_eq!(run(usage, "").0, 2, "{usage}");
    }
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let mut child = command("page").spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.as_slice()), (Some(0), &b""[..]));
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_browser_it_still_writes_the_page_and_prints_its_path() {
    let folder = tempfile::tempdir().unwrap();
    let (status, out, advice) = finish(command("").env("XDG_DATA_HOME", folder.path()).env("PATH", ""), b"");
    assert_eq!((status, out.trim()), (0, folder.path().join("pocket2048/2048.html").to_str().unwrap()));
    assert!(std::fs::read(out.trim()).unwrap() == include_bytes!("../2048.html"));
    assert!(advice.contains("No browser could be started") && advice.contains("snaps cannot, copy it"), "{advice}");
}

#[test]
fn a_site_replaces_its_own_files_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let write = |site: &str| finish(command("page --site").arg(site).current_dir(folder.path()), b"");
    let index = folder.path().join("games/2048/index.html");
    assert_eq!(write("games/2048"), (0, String::new(), String::new()));
    let written = std::fs::read_to_string(&index).unwrap();
    let edited = written.replace("<title>2048", "<title>Mine");
    let older = written.replacen(r#"pocket2048-sources" content=""#, r#"pocket2048-sources" content="0"#, 1);
    for (found, left) in [(&edited, &edited), (&older, &written)] {
        std::fs::write(&index, found).unwrap();
        assert_eq!(write("games/2048").0, 0);
        assert!(std::fs::read_to_string(&index).unwrap() == *left);
    }

    for name in ["index.html", "site.js", "service-worker.js", "manifest.webmanifest", "icon-192.png"] {
        let site = folder.path().join(name);
        std::fs::create_dir(&site).unwrap();
        std::fs::write(site.join(name), "mine").unwrap();
        let (status, _, error) = write(name);
        assert!(status == 1 && error.contains(&format!("{name} is another site's")), "{error}");
        assert_eq!(std::fs::read_to_string(site.join(name)).unwrap(), "mine");
        assert_eq!(std::fs::read_dir(site).unwrap().count(), 1);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn opening_the_game_loses_no_edit() {
    let folder = tempfile::tempdir().unwrap();
    let open = || finish(command("").env("XDG_DATA_HOME", folder.path()).env("PATH", ""), b"").1;
    let path = std::path::PathBuf::from(open().trim_end());
    let page = std::fs::read_to_string(&path).unwrap();
    let edited = page.replace("<title>2048", "<title>Mine");
    std::fs::write(&path, &edited).unwrap();
    open();
    assert!(std::fs::read_to_string(&path).unwrap() == edited);

    let older = edited.replacen(r#"pocket2048-sources" content=""#, r#"pocket2048-sources" content="0"#, 1);
    std::fs::write(&path, &older).unwrap();
    open();
    assert!(std::fs::read_to_string(&path).unwrap() == page);
    assert!(std::fs::read_to_string(path.with_file_name("2048.earlier-1.html")).unwrap() == older);
}

#[test]
fn a_list_of_codes_is_verified_game_by_game() {
    let codes = run("selfplay --games 3 --size 2x2 --level fast --out - --json", "").1;
    let (status, out, _) = run("verify --json -", &codes);
    assert_eq!((status, json_lines(&out).len()), (0, 3));
}

const CODE: &str = "p1.4x4.59d86efdf4eae4bb.12.hmAY.d2843c71";

#[test]
fn a_board_or_game_may_be_an_argument_or_a_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("board.txt"), "2 . .\n4 . .\n8 2 .\n").unwrap();
    let hint = |argument: &str| finish(command("hint --json").arg(argument).current_dir(&folder), b"");
    assert_eq!(hint("100200310").0, 0);
    assert_eq!([hint("board.txt"), hint("[[2,0,0],[4,0,0],[8,2,0]]")], [hint("100200310"), hint("100200310")]);
    assert_eq!(json_of(&format!("verify --json https://example.org/#{CODE}"), "")["moves"], 12);
    assert_eq!(run("verify 2048", "").0, 1, "a missing file is not a 2x2 board");
}

#[test]
fn analyse_shows_a_bar_for_each_move_and_says_what_it_counts() {
    for (code, units) in [("1234000000000001", "points still to come"), ("1234512345123451234500000", "Ratings")] {
        let analysis = Engine::new().analyse(&board(code), Level::Fast);
        assert_eq!(run(&format!("analyse {code} --level fast --json"), "").1.trim(), analysis.to_json());
        let text = run(&format!("analyse {code} --level fast"), "").1;
        assert!(text.contains(units), "{text}");
        for direction in Direction::ALL {
            let line = text.lines().find(|line| line.starts_with(direction.name())).unwrap();
            let value = analysis.value(direction).map_or("blocked".into(), |value| value.to_string());
            assert!(line.contains(&value) && line.contains('█') != (value == "blocked"), "{line}");
            assert_eq!(line.ends_with("best"), analysis.direction == Some(direction), "{line}");
        }
    }
    assert!(run("analyse 1212212112122121", "").1.ends_with("No move is possible.\n"));
}

#[test]
fn what_the_command_prints_of_a_board_is_read_back() {
    for code in ["1220401010000001", "4x2:31231001", "2x3:100021", "1212212112122121"] {
        let verified = run("verify --json -", code).1;
        for text in [run(&format!("hint {code}"), "").1, run(&format!("analyse {code}"), "").1, verified] {
            assert_eq!(Game::import(&text).map(|game| *game.board()), Ok(board(code)), "{text}");
        }
    }
}

#[test]
fn lines_get_one_answer_each_and_a_bad_one_stops_nothing() {
    let input = format!("{CODE}\r\n\r\nnonsense here\r\n[[2,0],[0,4]]");
    for name in ["hint", "analyse", "verify", "review"] {
        let (status, out, errors) = run(&format!("{name} --lines - --json"), &input);
        let answers = json_lines(&out);
        assert_eq!((status, answers.len(), errors.as_str()), (1, 3, "pocket2048: 1 of 3 lines could not be read\n"));
        assert_eq!(answers[0], json_of(&format!("{name} - --json"), CODE));
        assert!(answers[1]["error"].as_str().unwrap().contains("line 3: this is not a game"), "{out}");
        assert_eq!(answers[2], json_of(&format!("{name} - --json"), "1002"));
        let text = run(&format!("{name} --lines -"), &input).1;
        assert_eq!(text.lines().map(|line| line.starts_with("error: ")).collect::<Vec<_>>(), [false, true, false]);
    }
}

#[test]
fn lines_are_read_as_any_program_saves_them() {
    let game = random_game(Size::CLASSIC, 50, 1);
    let text = format!("{CODE}\r\n{}\r\n", game.export(Format::Verse).unwrap());
    let expected = run("verify --lines -", &text);
    assert_eq!((expected.0, expected.1.lines().count()), (0, 2));
    for bytes in [
        text.replace("\r\n", "\r").into_bytes(),
        text.chars().map(|character| character as u8).collect(),
        format!("\u{feff}{text}").into_bytes(),
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ] {
        assert_eq!(finish(&mut command("verify --lines -"), &bytes), expected);
    }
    let empty = tempfile::NamedTempFile::new().unwrap();
    assert!(finish(command("verify --lines").arg(empty.path()), b"").2.contains("the input is empty"));
    let (status, out, _) = run("verify --lines -", &format!("{}\n{CODE}", "0".repeat(17 << 20)));
    assert!(status == 1 && out.contains("16 MB") && out.contains("12 moves"), "{out}");
}

#[test]
fn a_program_can_ask_for_hints_move_by_move() {
    let mut child = command("hint --lines - --level fast").spawn().unwrap();
    let (mut input, mut answers) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let mut game = Game::new(Size::CLASSIC, Seed(1));
    for _ in 0..50 {
        writeln!(input, "{}", game.board().code()).unwrap();
        let direction = Direction::from_name(&answers.next().unwrap().unwrap());
        assert_eq!(direction, Engine::new().hint(game.board(), Level::Fast).direction);
        game.play(direction.unwrap());
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn review_takes_several_files_and_names_each() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a \"b\".txt"), CODE).unwrap();
    let review = |flags: &str| {
        let mut command = command(&format!("review {flags}"));
        finish(command.args(["a \"b\".txt", "missing", "-"]).current_dir(&folder), "replay_(!äfC".as_bytes())
    };
    let (status, out, errors) = review("--json");
    let summary = |answer: Value| (answer["file"].clone(), answer["moves"].as_array().unwrap().len());
    let answers: Vec<_> = json_lines(&out).into_iter().map(summary).collect();
    assert_eq!((status, answers), (1, vec![(json!("a \"b\".txt"), 12), (json!("-"), 3)]));
    assert!(errors.contains("missing: ") && errors.contains("1 of 3 files"), "{errors}");
    assert!(review("").1.starts_with("==> a \"b\".txt <==\n"));
}

#[test]
fn a_backup_or_a_list_of_games_is_refused_with_the_way_out() {
    let backup = "pocket2048-backup-1;\nbest/4x4=1,1360,d2bb400a;\nend;\n";
    for arguments in ["verify -", "verify --lines -", "review -", "convert - --to code", "hint -"] {
        let (status, out, errors) = run(arguments, backup);
        assert!(
            (status, out.as_str()) == (1, "") && errors.contains("backup") && errors.contains("one a line"),
            "{errors}"
        );
    }
    let list = format!("{CODE}\np1.4x4.af63aa4c86019796.0..1b8ad654\n");
    assert!(run("hint -", &list).2.contains("--lines"));
    assert!(run("verify -", "1000000000000001\n2000000000000001\n").2.contains("--lines"));
}

#[test]
fn a_usage_error_cannot_steer_the_terminal() {
    for arguments in
        ["\u{1b}[31mred", "hint 0001 --level \u{1b}]0;title\u{7}", "verify --\u{9b}2J", "selfplay --size \u{202e}"]
    {
        let (status, _, errors) = finish(command(arguments).env("CLICOLOR_FORCE", "1"), b"");
        let argument = arguments.rsplit(' ').next().unwrap();
        assert!(status == 2 && errors.contains(r"\u{") && !errors.contains(argument), "{errors:?}");
    }
}

#[test]
#[cfg(target_pointer_width = "64")]
fn a_failure_to_start_threads_says_so() {
    for arguments in ["selfplay --size 2x2", "review -"] {
        // No machine has room for a stack of this size.
        let (status, _, errors) =
            finish(command(arguments).env("RUST_MIN_STACK", (1u64 << 60).to_string()), CODE.as_bytes());
        assert!(status == 1 && errors.contains("cannot start") && errors.contains("thread"), "{errors}");
    }
}

#[test]
fn selfplay_writes_the_games_that_it_counts_in_order() {
    let folder = tempfile::tempdir().unwrap();
    let selfplay = |file: &str| {
        let arguments = format!("selfplay --games 12 --seed x --size 2x3 --level fast --threads 3 --json --out {file}");
        finish(command(&arguments).current_dir(&folder), b"")
    };
    let result = json_lines(&selfplay("games.txt").1).remove(0);
    let codes = std::fs::read_to_string(folder.path().join("games.txt")).unwrap();
    let games: Vec<Game> = codes.lines().map(|code| Game::import(code).unwrap()).collect();
    assert!(games.iter().map(Game::seed).eq((1..=12).map(|number| Seed::from_text(&format!("x/{number}")))));
    assert_eq!(result["moves"], games.iter().map(Game::moves).sum::<usize>());
    let (status, out, errors) = selfplay("missing/games.txt");
    assert!((status, out.as_str()) == (1, "") && errors.contains("cannot write missing/games.txt"), "{errors}");
}
