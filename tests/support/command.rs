//! Runs the built command.

use serde_json::Value;
use std::io::Write;
use std::process::{Command, Stdio};

pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pocket2048"));
    command.args(arguments.split(' ').filter(|argument| !argument.is_empty()));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// The exit status, standard output and standard error.
pub fn finish(command: &mut Command, input: &[u8]) -> (i32, String, String) {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // On a thread, since answers come while the input is still being written.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

pub fn run(arguments: &str, input: &str) -> (i32, String, String) {
    finish(&mut command(arguments), input.as_bytes())
}

pub fn json_of(arguments: &str, input: &str) -> Value {
    let (status, out, errors) = run(arguments, input);
    assert_eq!((status, errors.as_str()), (0, ""));
    serde_json::from_str(&out).unwrap()
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
