//! The example `pouring` gets a whole command line from the driver. `cargo test` builds it.

use test_kit::Sandbox;

/// Fill the 5, pour, empty the 3, pour, fill the 5, pour: the well-known six moves for 4 litres.
const ANSWER: &str = "2 6 3 6 2 6\n";

fn program() -> String {
    // This test is in `deps`, which is beside `examples`.
    let deps = std::env::current_exe().unwrap().with_file_name("");
    deps.with_file_name("examples").join("pouring").display().to_string()
}

fn sandbox() -> Sandbox {
    Sandbox::new(&program())
}

#[test]
fn it_solves_and_counts() {
    let sandbox = sandbox();
    assert_eq!(sandbox.run("3 5 4").answer(), ANSWER);
    assert_eq!(sandbox.run("3 3 3 --all").answer(), "1\n2\n");
    assert_eq!(sandbox.run("3 3 3 --count").answer(), "2\n");
    sandbox.run("3 5 4 --max-depth 5").ends(3, "depth limit of 5");
    sandbox.run("3 5 x").ends(2, "found `x`, expected litres");
}

#[test]
fn a_batch_has_titles_in_its_json() {
    // Jugs of even sizes never hold an odd amount.
    let run = sandbox().pipe("--batch --json", "The film\n3, 5, 4\n2, 4, 3\n");
    let expected = [
        r#"{"moves":[2,6,3,6,2,6],"length":6,"method":"bfs","title":"The film"}"#,
        r#"{"moves":null,"length":null,"method":"bfs"}"#,
    ];
    assert_eq!((run.code, run.out.lines().collect()), (1, expected.to_vec()));
}

#[test]
fn outputs_are_checked_and_replayed() {
    let sandbox = sandbox();
    sandbox.write("in", "3 5 4");
    for (output, code, verdict) in [
        (ANSWER, 0, "ok 6 moves"),
        ("2\n7", 1, "move 2 is illegal, on line 2: moves run from 1 to 6"),
        ("2 6", 1, "the jugs end with 3 and 2 litres"),
        ("1 5 1 5 4 5 1 5", 1, "solved in 8 moves where 6 suffice"),
    ] {
        sandbox.write("out", output).run("check in out").ends(code, verdict);
    }
    assert!(sandbox.run("show -i in --moves out").out.contains("move 1  [3, 0]  <- wrong"));
}

#[test]
fn it_generates_a_suite_and_marks_programs_on_it() {
    let sandbox = sandbox();
    sandbox.passes_own_suite("");
    sandbox.pipe("", sandbox.run("generate --seed 1").answer()).answer();
    assert!(sandbox.run("judge pouring").answer().contains("6/6"));
    // To print nothing is right only where no water is wanted.
    let run = sandbox.write("test.in", "3 5 4").run("judge true --tests test.in");
    assert!(run.code == 1 && run.out.contains("wrong answer"), "{run:?}");
}
