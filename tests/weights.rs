//! Another weights file, in the library and in the command.

mod support;

use pocket2048::internal::{Output, WEIGHTS, read_sections, write_sections};
use pocket2048::{Engine, Format, Level, Size, Weights};
use support::command::*;
use support::*;

/// The shipped file, in which 3x3 takes its weights for twice as many points.
fn other_file() -> Vec<u8> {
    let mut sections = read_sections(WEIGHTS).unwrap();
    for section in sections.iter_mut().filter(|section| section.layout.frame.cols == 3) {
        section.layout.output = Output::Points { scale: 16, margin: 0 };
    }
    write_sections(&sections)
}

#[test]
fn each_engine_has_its_own_weights() {
    let (board, mut shipped) = (board("100200310"), Engine::new());
    let before = shipped.hint(&board, Level::Fast);
    let other = Engine::with_weights(Weights::from_bytes(&other_file()).unwrap()).hint(&board, Level::Fast);
    let [own, doubled] = [before, other].map(|hint| hint.values.into_iter().flatten().max().unwrap());
    assert!(doubled.abs_diff(2 * own) < own / 20, "{own} and {doubled}");
    assert_eq!(Engine::new().hint(&board, Level::Fast), before);
}

#[test]
fn commands_use_the_file_given_or_say_what_is_wrong_with_it() {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in [("other", &other_file()[..]), ("same", WEIGHTS), ("cut", &WEIGHTS[..9999]), ("text", b"2 4")]
    {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    let game = random_game(Size::new(3, 3).unwrap(), 20, 1).export(Format::Code).unwrap();
    let selfplay = "selfplay --size 3x3 --games 1 --level fast --max-moves 300 --out -";
    for words in ["hint 100200310", "analyse 100200310", &format!("review --json {game}"), selfplay] {
        let run = |option: &str| {
            let (status, out, errors) = finish(command(&format!("{words}{option}")).current_dir(&folder), b"");
            // The table that follows a game's code has its time in it.
            (status, if words == selfplay { out.lines().take(1).collect() } else { out }, errors)
        };
        let [usual, same, other] = ["", " --weights same", " --weights other"].map(run);
        assert_eq!((usual.0, other.0, &same.1), (0, 0, &usual.1), "{words}");
        assert_ne!(other.1, usual.1, "{words}");
        for (name, cause) in [("cut", "cut short"), ("text", "not a weights file"), ("absent", "--weights absent")] {
            let (status, out, errors) = run(&format!(" --weights {name}"));
            assert!(status == 1 && out.is_empty() && errors.contains(cause), "{words}: {errors}");
        }
    }
}

#[test]
fn analyse_shows_one_measure_and_marks_its_best() {
    for (code, heading) in
        [("dcba987624245114", "Exact chance of another 64"), ("eda2cb9132100100", "Estimated chance")]
    {
        let text = run(&format!("analyse {code}"), "").1;
        assert!(text.contains(heading) && !text.contains("Ratings") && text.matches("best").count() == 1, "{text}");
    }
    let text = run("analyse dcba987623512332", "").1;
    assert!(text.contains("Ratings") != text.contains("chance"), "{text}");
}
