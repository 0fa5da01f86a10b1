//! Snapshots of help, errors, boards and pictures.

use insta::assert_snapshot;

use crate::sandbox;

#[test]
fn help() {
    assert_snapshot!(sandbox().help_pages());
}

#[test]
fn answers() {
    assert_snapshot!(sandbox().transcript(&[
        "330 222 212 --json",
        "330 222 212 --counts",
        "330 222 212 --counts --any --json",
        "--preset lights-out:1x2 --batch 11 10 00 --json",
        "--preset lights-out:1x2 --batch 11 10 00 --counts",
        "--preset lights-out:1x2 --batch 11 10 00 --count",
        "--preset lights-out:1x2 --batch 11 10 00 --all",
        "--preset lights-out:1x2 --batch 11 10 00 --all --json",
        "--preset lights-out:1x1:3 --encoding degrees 120",
    ]));
}

#[test]
fn errors() {
    assert_snapshot!(sandbox().transcript(&[
        "",
        "9 9 12 6 6 6 6 3",
        "9 9 12 6 6 6 6 3 6 6",
        "9 9 12 6 5 6 6 3 6",
        "9 9 15 6 6 6 6 3 6",
        "1 9 12 6 6 6 6 3 6",
        "3 3 0 2 4 2 2 1 2",
        "330 252 212",
        "330 22 212",
        "270 270 0 180 180 180 180 45 180",
        "--batch 330 222 212 3 3",
        "--encoding steps 9 9 12 6 6 6 6 3 6",
        "330 222 212 --to '9 9 12 6 6 6 6 3 6'",
        "330 222 212 --to '1 2'",
        "330 222 212 --any --count",
        "--preset lights-out:1x2 1 3",
        "--preset lights-out:1x2:5 --encoding hours 1 1",
        "--preset lights-out",
        "--preset lights-out:65x64",
        "--preset lights-out:2x2:1001",
        "census --preset lights-out:9x9",
        "census --max-depth 3",
    ]));
}

#[test]
fn errors_in_rules_files() {
    let many_moves = format!("clocks = 2\npositions = 4\nmoves = [{}]", "[1],".repeat(4097));
    let files = [
        "clocks = 2\npostions = 4\nmoves = [[1]]",
        "clocks = 2\nmoves = [[1]]",
        "clocks = 2\npositions = 4\nmoves = [[1], [2, 3]]",
        "clocks = 2\npositions = 4\nmoves = [[0]]",
        "clocks = 2\npositions = 4\nmoves = [1, 2]",
        "clocks = 2\npositions = 4\nmoves = [[1 2]]",
        "A title\nclocks = 2\npositions = 3.5\nmoves = []",
        "clocks = 2\npositions = four\nmoves = []",
        "clocks = 2\npositions = 2³\nmoves = []",
        "clocks = 2\npositions = 4\nmoves = [[−2]] # \x1b[31m",
        "clocks = -2\npositions = 4\nmoves = []",
        "clocks = 2\npositions = 4\nmoves = [[99999999999999999999]]",
        "clocks = 4097\npositions = 4\nmoves = []",
        "clocks = 2\npositions = 1\nmoves = []",
        "clocks = 2\npositions = 4\ncolumns = 0\nmoves = []",
        &many_moves,
        "",
    ];
    let sandbox = sandbox();
    let complaint = |text: &str| {
        let run = sandbox.write("rules.toml", text).run("--rules rules.toml 0 0");
        let opening: String = text.chars().take(60).collect();
        format!("{opening:?}\n  [exit {}] {}", run.code, run.err)
    };
    assert_snapshot!(files.map(complaint).concat());
}

#[test]
fn boards() {
    assert_snapshot!(sandbox().transcript(&[
        "show 9 9 12 6 6 6 6 3 6",
        "show --preset lights-out:3x3 111 111 111",
        "show --preset lights-out:1x2 10",
        "show --preset lights-out:1x3:5 --amounts any 123",
        "show --preset lights-out:1x2:3 --amounts either --stops 22",
        "show 3 3 12 3 3 12 12 12 12 --encoding hours",
        "census --preset lights-out:2x3 --to '111 000'",
        "census --json",
    ]));
}

#[test]
fn boards_in_colour() {
    assert_snapshot!(sandbox().run_in_colour("show 12 9 12 9 9 9 12 9 12"));
}

#[test]
fn pictures() {
    assert_snapshot!(sandbox().transcript(&[
        "show --preset lights-out:1x3 110 --svg -",
        "show --preset lights-out:1x1:4 3 --svg -",
        "show --preset lights-out:1x1:60 59 --amounts either --svg -",
    ]));
}
