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
        "1 --json",
        "0 --json",
        "--from W_WWBBB --json",
        "100000 --count",
        "3 --black 1 --count",
        "3 --black 1 --all",
        "1 --count --json",
        "1 --all --json",
        "--from W_WWBBB --count",
        "--from W_WWBBB --all",
        "--from W_WWBBB --all --json",
        "--from 'wb b' --to B.BW",
        "--from ＷＢ＿ 7",
        "WW_BB",
    ]));
}

#[test]
fn errors() {
    assert_snapshot!(sandbox().transcript(&[
        "",
        "3 4",
        "show 3 4",
        "WWBB",
        "100001",
        "3 --black 100001",
        "--from WWBB",
        "--from W_?",
        "--from W_B --to W_W",
        "--from W_B --black 2",
        "3 --method pattern --jump-any",
        "3 --black 1 --method pattern --count",
        "3 --method lookahead --backward",
        "61 --method bfs",
        "compare 61 --jump-any",
        "7 --method bfs --max-depth 10",
        "census 7 --max-depth 10",
        "show 22 --svg -",
        "show 300 --black 0 --svg -",
        "show 6 --dot",
        "show --from W_WWBBB --svg -",
        "generate --max-jump 0",
    ]));
}

#[test]
fn boards() {
    assert_snapshot!(sandbox().transcript(&[
        "show 2",
        "show 0",
        "show --from W_WWBBB",
        "census 2",
        "census 3 --backward --store dense --json"
    ]));
}

#[test]
fn boards_in_colour() {
    assert_snapshot!(sandbox().run_in_colour("show 1"));
}

#[test]
fn pictures() {
    assert_snapshot!(sandbox().transcript(&[
        "show 1 --svg -",
        "show 2 --black 1 --dot",
        "show 1 --backward --dot"
    ]));
}

#[test]
fn comparison() {
    // Memory and time differ from machine to machine.
    let table = sandbox().run("compare 7 --timeout 60").answer();
    assert_snapshot!(table.lines().map(|line| &line[..39]).collect::<Vec<_>>().join("\n"));
}
