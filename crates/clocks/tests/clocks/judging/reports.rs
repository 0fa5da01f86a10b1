//! What a report tells a student.

use serde_json::json;
use test_kit::Sandbox;
use test_kit::class::student;

use super::{ANSWER, assert_fails, classroom, marks, marks_in};

/// The report on the script with this `body`, without the table and its figures that vary.
fn report(sandbox: &Sandbox, body: &str, flags: &str) -> String {
    sandbox.write("class/ann.sh", format!("#!/bin/sh\n{body}\n"));
    let out = sandbox.run(&format!("judge class {flags}")).out;
    out.split_once("\n\n").expect("a failure").1.to_owned()
}

#[test]
fn the_smallest_failure_of_each_verdict_is_shown() {
    let body = r#"case $(tr '\n' ' ') in
        '12 12 12 12 12 12 12 12 12 ') echo 'At the start' >&2; seq 5000 >&2; exit 3 ;;
        '9 9 12 9 9 12 12 12 12 ') echo 1 ;;
        '9 9 9 12 12 12 12 12 12 ') echo 'The answer is 2' > clocks.out ;;
        '12 12 12 '*) exec sleep 60 ;;
        *) echo 'cannot open /home/me/clocks.in' >&2; echo 9 ;;
    esac"#;
    insta::assert_snapshot!(report(&classroom(), body, "--cpu-time 0.1"));
}

#[test]
fn tests_that_were_not_run_are_counted_and_named() {
    let sandbox = classroom();
    for name in ["2", "3", "10"] {
        sandbox.write(&format!("tests/{name}.in"), "12 ".repeat(9));
    }
    let mark = &marks(&sandbox, "'sleep 60' --timeout 0.05")[0];
    assert_eq!(mark["not_run"], 2, "{mark}");
    let results = json!([
        { "name": "tests/sample.in", "verdict": "too slow" },
        { "name": "tests/2.in", "verdict": "too slow" },
        { "name": "tests/3.in", "verdict": "not run" },
        { "name": "tests/10.in", "verdict": "not run" },
    ]);
    assert_eq!(mark["results"], results);
    let table = sandbox.run("judge 'sleep 60' --timeout 0.05").out;
    assert!(table.contains("0/33  too slow, 31 not run"), "{table}");
}

#[test]
fn each_test_of_the_suite_has_the_name_of_one_of_its_files() {
    let sandbox = classroom();
    sandbox.run("generate --suite suite").answer();
    let files = sandbox.list("suite");
    let inputs = files.iter().filter(|file| file.ends_with(".in"));
    let mark = &marks_in(&sandbox.run("judge --json clocks"))[0];
    let results = mark["results"].as_array().unwrap();
    assert_eq!(results.len(), 33);
    for (result, file) in results.iter().zip(inputs) {
        let ending = format!("{}.in", result["name"].as_str().unwrap());
        let named: Vec<_> = files.iter().filter(|file| file.ends_with(&ending)).collect();
        assert_eq!(named, [file]);
    }
}

#[test]
fn an_answer_in_the_wrong_place_is_found() {
    let sandbox = classroom();
    for (body, read, hint) in [
        ("touch clocks.out; echo ANSWER", "clocks.out", "Standard output holds the right answer"),
        ("echo ANSWER > result", "standard output", "result holds the right answer"),
        ("echo ANSWER >&2", "standard output", "Standard error holds the right answer"),
        ("echo 4 > clock.out", "standard output", "It wrote clock.out"),
        ("mkfifo OUTPUT.TXT", "standard output", "It wrote OUTPUT.TXT"),
    ] {
        let report = report(&sandbox, &body.replace("ANSWER", ANSWER), "--tests tests");
        assert!(report.contains(&format!("read      {read}\n")), "{report}");
        assert!(report.contains(&format!("hint      {hint}")), "{report}");
        assert_fails(&marks(&sandbox, "class")[0], "wrong answer", hint);
    }
    let report = report(&sandbox, "echo 4; echo 4 > debug.log", "--tests tests");
    assert!(!report.contains("hint"), "{report}");
}

#[test]
fn a_flood_names_its_stream() {
    let sandbox = classroom();
    for (body, stream) in [
        ("echo 4 5 8 9; head -c 74000000 /dev/zero >&2", "standard error"),
        ("echo 4 5 8 9 > clocks.out; yes", "standard output"),
        ("yes", "standard output"),
        ("yes > clocks.out", "clocks.out"),
        ("yes > log", "files of its own"),
    ] {
        sandbox.write("flood", format!("#!/bin/sh\n{body}\n"));
        assert_fails(&marks(&sandbox, "flood --timeout 60")[0], "wrong output format", stream);
    }
}

#[test]
fn the_solved_board_is_excused_only_if_nothing_else_fails() {
    let sandbox = classroom();
    let excuse = "the judges' own tests lack that board";
    let only_solved = student(&sandbox, "crashes-when-solved");
    assert!(sandbox.run(&format!("judge {only_solved}")).out.contains(excuse));
    assert!(!sandbox.run("judge false").out.contains(excuse));

    sandbox.write("tests/solved.in", "12 ".repeat(9));
    assert!(!sandbox.run("judge --tests tests true").out.contains(excuse));
}

#[test]
fn a_command_of_any_length_has_its_line() {
    let command = format!("'echo {}'", "4 ".repeat(40_000));
    assert_eq!(classroom().run(&format!("judge --tests tests {command}")).code, 1);
}

#[test]
fn short_help_has_only_what_marking_needs() {
    insta::assert_snapshot!(classroom().run("judge -h").answer());
}
