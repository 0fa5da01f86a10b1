//! Puzzles as their owners write them.

use test_kit::Sandbox;
use test_kit::contract::encodings;

use crate::sandbox;

const STATUES: &str = "clocks = 4\npositions = 4\nmoves = [[1, 2], [1, 2, 3], [2, 3, 4], [3, -4]]";
const GEARS: &str =
    "positions = [5, 7, 8, 11]\nturns = [[1,1,0,0], [1,1,1,0], [0,1,1,1], [0,0,1,1]]";
const LOCK: &str =
    "positions = 7\nsymbols = \"1234567\"\nto = \"4\"\namounts = \"either\"\nstops = true
[turns]\nsun = [1,0,-1,0]\n\"<moon>\" = [0,1,0,0]\nair = [0,1,1,0]\nsea = [0,0,0,1]";

fn with_rules() -> Sandbox {
    let sandbox = sandbox();
    sandbox.write("statues", STATUES).write("gears", GEARS).write("lock", LOCK);
    sandbox
}

#[test]
fn posted_puzzles_have_their_known_answers_and_pass_check() {
    let sandbox = with_rules();
    let known = [
        ("--preset lights-out --symbols bw --to same", "bwwb\nbbwb\nbwwb\nbwww", 4, ""),
        (
            "--preset lights-out --symbols=-+ --press lines",
            "-+--\n----\n----\n-+--",
            6,
            "1 3 4 13 15 16\n",
        ),
        ("--preset lights-out --press ##./.#./#.. --to 1", "000/000", 3, "2 5 6\n"),
        ("--preset lights-out --wrap", "1000000", 5, ""),
        ("--preset lights-out", "_1_\n000\n_1_", 2, ""),
        ("--preset lights-out:3x3", "_1_ 000 _1_", 2, ""),
        ("--preset hexagon:2:3", " 1 1\n0 0 0\n 2 2", 3, ""),
        ("--rules statues --symbols north,east,south,west", "East, WEST, north, south", 5, ""),
        (
            "--rules statues --symbols north,east,south,west --amounts any",
            "east west north south",
            3,
            "",
        ),
        ("--rules gears", "2 5 1 7", 12, ""),
        ("--rules gears --amounts either", "2 5 1 7", 9, ""),
        ("--rules lock", "7 3 5 7", 15, ""),
        ("--rules lock --stops=false", "7357", 11, ""),
    ];
    for (flags, input, length, moves) in known {
        let answer = sandbox.pipe(flags, input).answer();
        assert_eq!(answer.split_whitespace().count(), length, "{flags}: {answer}");
        assert!(answer.ends_with(moves), "{flags}: {answer}");
        sandbox.write("in", input).write("out", &answer);
        sandbox.run(&format!("check in out --strict {flags}")).ends(0, "ok");
        for bytes in encodings(&format!("My puzzle\n{input}\n")) {
            assert_eq!(sandbox.pipe(flags, &bytes).answer(), answer, "{}", bytes.escape_ascii());
        }
    }
}

#[test]
fn the_gears_have_their_known_census() {
    let sandbox = with_rules();
    let forward = sandbox.run("census --rules gears --json").answer();
    assert!(forward.contains(r#""states":3080,"depth":22,"#), "{forward}");
    let either = sandbox.run("census --rules gears --amounts either --json").answer();
    assert!(either.contains(r#""depth":10,"#), "{either}");
}

#[test]
fn a_batch_has_titles_and_boards_of_many_shapes() {
    let batch = "Level one\n##\n#.\n\n.#.\nsecond & \"last\"\n_#_/.../_#_\nend\n";
    let run = sandbox().pipe("--preset lights-out --symbols .# --batch --json", batch);
    let expected = [
        r#"{"moves":[1],"length":1,"method":"algebra","title":"Level one"}"#,
        r#"{"moves":[1,2,3],"length":3,"method":"algebra"}"#,
        r#"{"moves":[1,5],"length":2,"method":"algebra","title":"second & \"last\""}"#,
    ];
    assert_eq!(run.answer().lines().collect::<Vec<_>>(), expected);

    let classic = sandbox()
        .pipe("--batch --json", "Case #1\n330 222 212\nCase #2\n000\n000\n000\nthe end\n")
        .answer();
    assert!(
        classic.contains("\"Case #1\"}\n{\"moves\":[],") && classic.ends_with("\"Case #2\"}\n"),
        "{classic}"
    );
    sandbox().pipe("--batch", "330\noops\n222\n212").ends(2, "line 2: found `oops`");
    sandbox()
        .pipe("--preset lights-out --symbols .# --batch", "##.\nXX#\n#..")
        .ends(2, "line 2: found `XX#`");
}

#[test]
fn generated_boards_suit_every_kind_of_rule() {
    let sandbox = with_rules();
    let kinds = [
        "--rules lock",
        "--rules gears --amounts either",
        "--rules statues --amounts any",
        "--preset hexagon:2 --symbols .# --to same",
    ];
    for flags in kinds {
        sandbox.passes_own_suite(flags);
        let input = sandbox.run(&format!("generate {flags} --length 3 --seed 1")).answer();
        assert_eq!(sandbox.pipe(flags, input).answer().split_whitespace().count(), 3, "{flags}");
    }
}

#[test]
fn presentation() {
    let sandbox = with_rules();
    sandbox
        .write("in", "5 4 3 7")
        .write("blocked", "sea")
        .write("unknown", "moon")
        .write("back", "-1");
    insta::assert_snapshot!(sandbox.transcript(&[
        "--rules lock 5 4 3 5 --all --json",
        "--rules lock 5 4 3 5 --counts",
        "--rules statues --amounts any 1 3 0 2 --json",
        "--preset lights-out _1_ 000 _1_ --counts",
        "9 9 12 6 6 6 6 3 6 --to 6 --amounts either",
        "show --rules lock 5 4 3 5",
        "show --preset hexagon:2:3 11 000 22",
        "show --preset lights-out --symbols .# _#_ ... _#_",
        "show --rules lock 4 3 4 4 --svg -",
        "show --preset hexagon:1:3 --symbols <&> > --svg -",
        "show --preset lights-out 1_1 --svg -",
        "check in blocked --rules lock",
        "check in unknown --rules lock",
        "check in back --rules lock --amounts forward --stops=false",
    ]));
}

#[test]
fn errors() {
    let sandbox = with_rules();
    let commands = sandbox.transcript(&[
        "--preset lights-out #.# ...",
        "--preset lights-out:2x2 xo ox",
        "--rules statues east west north south",
        "--rules lock 7 3 8 7",
        "--rules lock 7 3 5",
        "--rules lock 7357 --method algebra",
        "--rules lock 7357 --amounts any",
        "--rules lock 7357 --encoding steps",
        "--rules gears 6 5 1 7",
        "--rules gears 1 1 1 1 --to 6",
        "--preset lights-out 101 10 101",
        "--preset lights-out _1 11 --to 1_/11",
        "--preset lights-out 11 --press ##/..",
        "--preset lights-out:2x2:3 --symbols ab ab ba",
        "--preset hexagon:2 11 000 1 1 --wrap",
        "--preset hexagon:2 11 00 111",
        "--symbols aabc 1",
        "census --preset lights-out",
    ]);
    let files = [
        "positions = 4\n[turns]\na = [1, 1]\nb = [1]",
        "positions = 4\n[turns]\na = [1, 1]\na = [1, 0]",
        "positions = 4\n[turns]\n12 = [1, 1]",
        "positions = 4\n[turns]\n\"a-1\" = [1, 1]",
        "positions = 4\n[turns]\na = [[1, 1], [1]]",
        "positions = 4\n[turns]\na = [1, 1]\nstops = true",
        "positions = 4\nmoves = [[1]]\n[turns]\na = [1, 1]",
        "positions = [997, 991, 2]\nmoves = [[1]]",
        "clocks = 2\npositions = [3, 4, 5]\nmoves = [[1]]",
    ];
    let complaint = |text: &str| {
        format!("{text:?}\n  {}", sandbox.write("file", text).run("--rules file 0 0").err)
    };
    insta::assert_snapshot!(commands + "\n" + &files.map(complaint).concat());
}

#[test]
fn a_mistyped_board_is_not_taken_for_a_title_or_a_comment() {
    let sandbox = with_rules();
    let mistyped = [
        ("--preset rubiks-clock --batch", "DL1+\nUR3 DR2\nU1+", "`UR3`"),
        (
            "--rules statues --symbols north,east,south,west --batch",
            "east west north south\nE W N S",
            "`E`",
        ),
        ("--preset lights-out --batch", "010\n111\n\nxoxo\n\n11\n10", "`xoxo`"),
        ("--preset lights-out", "1#1\n0#0\n1#1", "`1#1`"),
        ("--preset lights-out", "#1#\n010\n111", "`#`"),
    ];
    for (flags, input, culprit) in mistyped {
        sandbox.pipe(flags, input).ends(2, &format!("found {culprit}"));
    }
    assert_eq!(sandbox.pipe("--preset lights-out", "#1 of 2\n11 # top\n10").answer(), "1\n");
}
