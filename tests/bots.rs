//! `selfplay --bot`, with bots written for a POSIX shell and in Python.
#![cfg(unix)]

mod support;

use pocket2048::{Game, Seed, Size};
use serde_json::json;
use std::io::{BufRead, BufReader};
use support::command::*;

/// Answers with the first legal move. `$line` is the question.
const FIRST_LEGAL: &str = r#"legal=${line#*\[\"}; echo "${legal%%\"*}""#;

/// The exit status, standard output, standard error and the games of `--out`.
fn selfplay(flags: &str, bot: &str) -> (i32, String, String, Vec<Game>) {
    let folder = tempfile::tempdir().unwrap();
    let mut command = command(&format!("selfplay --out games.txt --json {flags}"));
    let (status, out, errors) = finish(command.args(["--bot", bot]).current_dir(&folder), b"");
    let codes = std::fs::read_to_string(folder.path().join("games.txt")).unwrap_or_default();
    (status, out, errors, codes.lines().map(|code| Game::import(code).unwrap()).collect())
}

#[test]
fn the_python_example_plays_and_is_the_one_in_the_docs() {
    let bot = format!("python3 '{}/examples/bot.py'", env!("CARGO_MANIFEST_DIR"));
    let (status, out, errors, games) = selfplay("--games 20 --bot-timeout 60", &bot);
    assert_eq!((status, errors.as_str(), games.len()), (0, "", 20));
    assert!(games.iter().all(|game| game.board().is_over()));
    // Random moves average about 1,100.
    assert!(json_lines(&out)[0]["mean_score"].as_f64().unwrap() > 2000.0, "{out}");
    assert!(include_str!("../docs/bots.md").contains(include_str!("../examples/bot.py")));
}

#[test]
fn the_engine_as_a_bot_plays_the_engines_games() {
    let flags = "--games 3 --seed 7 --max-moves 150 --threads 2";
    let bot = format!("'{}' hint --lines - --level fast", env!("CARGO_BIN_EXE_pocket2048"));
    let as_bot = json_lines(&selfplay(&format!("{flags} --bot-timeout 60"), &bot).1).remove(0);
    let [as_bot, as_engine] =
        [as_bot, json_of(&format!("selfplay {flags} --level fast --json"), "")].map(|mut result| {
            assert!(result["cpu_ms_per_move"].take().as_f64().unwrap() > 0.0);
            result
        });
    assert_eq!(as_bot, as_engine);
}

#[test]
fn a_bot_starts_once_sees_each_position_and_ends_by_itself() {
    let bot = format!(r#"while read -r line; do echo "$line" >&2; {FIRST_LEGAL}; done; sleep 0.1; echo '"end"' >&2"#);
    let (status, _, errors, games) = selfplay("--games 2 --size 2x3 --threads 1", &bot);
    let mut expected = Vec::new();
    for (moves, (position, _)) in games.iter().flat_map(|game| game.history().enumerate()) {
        let legal: Vec<_> = position.board.legal_moves().map(|direction| direction.name()).collect();
        expected
            .push(json!({"board": position.board.values(), "score": position.score, "moves": moves, "legal": legal}));
    }
    expected.push(json!("end"));
    assert_eq!((status, games.len(), json_lines(&errors)), (0, 2, expected));
}

#[test]
fn an_answer_may_have_capitals_quotes_and_a_return() {
    let bot = r#"read -r line; case $line in *'"up"'*) printf ' "UP"\r\n';; *) printf 'Down\r\n';; esac"#;
    let (status, _, errors, games) = selfplay("--games 1 --max-moves 1", bot);
    assert_eq!((status, errors.as_str(), games[0].moves()), (0, "", 1));
}

#[test]
fn a_failure_names_the_game_the_move_and_the_answer_and_keeps_finished_games() {
    for (fault, timeout, message) in [
        ("exit 3", 60, "exited without an answer (exit status: 3)"),
        ("printf half; exit", 60, "after it said \"half\""),
        (r"printf 'north\033[2J\n'", 60, r#"said "north\u{1b}[2J", which is not up"#),
        ("echo", 60, "said \"\", which is not up"),
        ("yes | tr -d '\\n'", 60, "yyy…\", which is not up"),
        // The test ends only once `sleep` has let go of standard error, so it was killed too.
        ("printf up; sleep 1000", 2, "no answer within 2 s after it said \"up\""),
    ] {
        let bot = format!(
            r#"n=0; while read -r line; do case $line in *'"moves":1,'*) n=$((n+1));; esac
               if [ $n = 3 ]; then {fault}; else {FIRST_LEGAL}; fi; done"#
        );
        let (status, out, errors, games) = selfplay(&format!("--size 3x3 --threads 1 --bot-timeout {timeout}"), &bot);
        assert_eq!((status, games.len(), &json_lines(&out)[0]["games"]), (1, 2, &json!(2)), "{errors}");
        for part in ["game 3 (seed 1/3), move 2: ", message, "2 of 10 games finished"] {
            assert!(errors.contains(part), "{part} is not in {errors}");
        }
    }
}

#[test]
fn a_blocked_move_is_shown_with_its_board() {
    let mut game = Game::new(Size::CLASSIC, Seed::from_text("1/1"));
    while game.play(pocket2048::Direction::Left) {}
    let (status, out, errors, _) = selfplay("--threads 3", "yes left");
    let expected = format!("game 1 (seed 1/1), move {}: the bot said \"left\", which is blocked", game.moves() + 1);
    assert!((status, out.as_str()) == (1, "") && errors.contains(&expected), "{errors}");
    assert_eq!(Game::import(&errors).unwrap().board(), game.board());
}

#[test]
fn a_bot_that_is_missing_or_never_ends_does_not_hang_the_run() {
    let (status, _, errors, _) = selfplay("", "./no-such-bot");
    assert!(status == 1 && errors.contains("no-such-bot") && errors.contains("127"), "{errors}");
    let bot = format!("while read -r line; do {FIRST_LEGAL}; done; sleep 1000");
    assert_eq!(selfplay("--games 1 --size 2x2 --bot-timeout 2", &bot).0, 0);
}

#[test]
fn an_interruption_ends_the_bot_too() {
    let mut command = command("selfplay --games 1 --bot-timeout 1000");
    let mut child = command.args(["--bot", "echo started >&2; sleep 1000; true"]).spawn().unwrap();
    let mut errors = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(errors.next().unwrap(), "started");
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert!(errors.collect::<String>().contains("interrupted"));
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_run_without_a_result_leaves_its_file_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("old.txt"), "last week's games").unwrap();
    for name in ["old.txt", "new.txt"] {
        let mut command = command(&format!("selfplay --bot ./no-such-bot --out {name}"));
        assert_eq!(finish(command.current_dir(&folder), b"").0, 1);
    }
    assert_eq!(std::fs::read_to_string(folder.path().join("old.txt")).unwrap(), "last week's games");
    assert!(!folder.path().join("new.txt").exists());
}

#[test]
fn a_run_that_is_stopped_and_continued_does_not_blame_the_bot() {
    // The bot's parent is the run.
    let pause = "kill -STOP $PPID; sleep 3; kill -CONT $PPID; sleep 0.1";
    let bot = format!("read -r line; {pause}; {FIRST_LEGAL}");
    let (status, _, errors, games) = selfplay("--games 1 --max-moves 1 --bot-timeout 2", &bot);
    assert_eq!((status, errors.as_str(), games.len()), (0, "", 1));
}

#[test]
fn a_bot_is_dealt_the_odds_that_are_asked_for() {
    let bot = format!("while read -r line; do {FIRST_LEGAL}; done");
    for (fours, range) in [("0", 0..=0), ("50%", 35..=65), ("0.5", 35..=65), ("100", 100..=100)] {
        let games = selfplay(&format!("--games 1 --size 6x6 --max-moves 100 --fours {fours}"), &bot).3;
        let dealt = games[0].turns().iter().filter(|turn| turn.spawn.is_four).count();
        assert!(range.contains(&dealt), "{fours} dealt {dealt}");
    }
    assert_eq!(selfplay("--fours 101", &bot).0, 2);
}
