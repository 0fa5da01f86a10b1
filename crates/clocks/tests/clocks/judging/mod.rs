//! `judge` on a class's folder. Its code is the same in both programs, so these tests need only one.

mod archives;
mod confinement;
mod fairness;
mod folders;
mod gradebook;
mod languages;
mod limits;
mod projects;
mod reports;

use serde_json::Value;
use test_kit::{Run, Sandbox, skip};

/// The judge's sample, whose published answer is [`ANSWER`].
const SAMPLE: &str = "9 9 12\n6 6 6\n6 3 6\n";
const ANSWER: &str = "4 5 8 9";
/// Programs that print that answer.
const RIGHT_SCRIPT: &str = "#!/bin/sh\necho 4 5 8 9\n";
const RIGHT_RUST: &str = "fn main() { println!(\"4 5 8 9\"); }\n";

/// A sandbox whose folder `tests` has the sample as its only test.
fn classroom() -> Sandbox {
    let sandbox = crate::sandbox();
    sandbox.write("tests/sample.in", SAMPLE);
    sandbox
}

/// A classroom, if this machine has the `tool`.
fn classroom_with(tool: &str, language: &str) -> Option<Sandbox> {
    let sandbox = classroom();
    if sandbox.shell(&format!("command -v {tool}")).code == 0 {
        return Some(sandbox);
    }
    skip(&format!("the tests of {language}, since there is no {tool}"));
    None
}

/// The marks of `arguments`, with the environment's `variables` set as in a shell.
fn marks_with(sandbox: &Sandbox, variables: &str, arguments: &str) -> Vec<Value> {
    marks_in(&sandbox.shell(&format!("{variables} $0 judge --json --tests tests {arguments}")))
}

/// What `judge --json` says of each student, on the folder `tests`.
fn marks(sandbox: &Sandbox, arguments: &str) -> Vec<Value> {
    marks_in(&sandbox.run(&format!("judge --json --tests tests {arguments}")))
}

#[track_caller]
fn marks_in(run: &Run) -> Vec<Value> {
    assert!(matches!(run.code, 0 | 1), "{run:?}");
    run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The text under `key` in each mark.
fn column<'a>(marks: &'a [Value], key: &str) -> Vec<&'a str> {
    marks.iter().map(|mark| mark[key].as_str().unwrap()).collect()
}

/// Requires the `verdict`, and `words` in its reason.
#[track_caller]
fn assert_fails(mark: &Value, verdict: &str, words: &str) {
    assert_eq!(mark["verdict"], verdict, "{mark}");
    assert!(mark["reason"].as_str().unwrap().contains(words), "{mark}");
}
