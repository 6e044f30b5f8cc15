mod support;

use pocket2048::{Engine, Format, Game, Level, Size};
use serde_json::{Value, json};
use std::io::Write;
use std::process::{Command, Stdio};
use support::*;

fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pocket2048"));
    command.args(arguments.split(' ').filter(|argument| !argument.is_empty()));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// The exit status, standard output and standard error.
fn finish(command: &mut Command, input: &[u8]) -> (i32, String, String) {
    let mut child = command.spawn().unwrap();
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn run(arguments: &str, input: &str) -> (i32, String, String) {
    finish(&mut command(arguments), input.as_bytes())
}

fn json_of(arguments: &str, input: &str) -> Value {
    let (status, out, errors) = run(arguments, input);
    assert_eq!((status, errors.as_str()), (0, ""));
    serde_json::from_str(&out).unwrap()
}

#[test]
fn verify_prints_results_and_goes_on_after_a_bad_file() {
    let expected =
        json!({"rows": 4, "cols": 4, "moves": 3, "score": 8, "board": "0000000000021002", "won": false, "over": false});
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
    assert_eq!(json_of("review - --json", &code), serde_json::from_str::<Value>(&review.to_json()).unwrap());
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
    let (status, out, _) = finish(command("").env("XDG_DATA_HOME", folder.path()).env("PATH", ""), b"");
    assert_eq!((status, out.trim()), (0, folder.path().join("pocket2048/2048.html").to_str().unwrap()));
    assert!(std::fs::read(out.trim()).unwrap() == include_bytes!("../2048.html"));
}
