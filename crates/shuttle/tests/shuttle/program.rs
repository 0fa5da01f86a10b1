//! The program's contract: the part that it shares with `clocks`, and its own.

use test_kit::contract::Subject;

use crate::sandbox;

fn subject() -> Subject {
    let (sample, other) = (("3", "3 5 6 4 2 1 3 5 7 6 4 2 3 5 4\n"), ("1", "1 3 2\n"));
    Subject { sandbox: sandbox(), sample, other, hungry: "20 --backward --method bfs" }
}

test_kit::contract_tests!(subject);

#[test]
fn a_long_answer_keeps_the_layout_across_buffers() {
    let answer = sandbox().run("300").answer();
    let lengths: Vec<usize> = answer.lines().map(|line| line.split(' ').count()).collect();
    assert_eq!(lengths, vec![20; 300 * 302 / 20]);
    sandbox()
        .write("in", "300")
        .write("out", answer)
        .run("check in out")
        .fails(0, "ok 90,600 moves");
}

#[test]
fn a_seed_gives_the_same_input_in_every_release() {
    let sandbox = sandbox();
    let sizes: String =
        (1..=6).map(|seed| sandbox.run(&format!("generate --seed {seed}")).answer()).collect();
    insta::assert_snapshot!(sizes);
}

#[test]
fn generated_inputs_can_be_solved_under_their_rules() {
    let sandbox = sandbox();
    for flags in [
        "--black 1",
        "--jump-any --max-jump 2 --backward",
        "--to BWB_W --backward --jump-any",
        "--black 0 --max-jump 0",
    ] {
        sandbox.pipe(flags, sandbox.run(&format!("generate {flags}")).answer()).answer();
        sandbox.passes_own_suite(flags);
    }
}

#[test]
fn compare_has_the_unpruned_search_only_where_it_solves_the_same_puzzle() {
    let rows = |arguments: &str| {
        let run = sandbox().run(&format!("compare --json --timeout 60 {arguments}"));
        let rows: Vec<&str> =
            run.out.lines().map(|row| row.split(",\"memory\"").next().unwrap()).collect();
        format!("{arguments}: exit {}\n{}\n", run.code, rows.join("\n"))
    };
    let cases = [
        "3",
        "3 --backward",
        "3 --max-depth 5",
        "2 --jump-any",
        "--from W_WWBBB",
        "--from W_WWBBB --backward",
        "100",
    ];
    insta::assert_snapshot!(cases.map(rows).join("\n"));
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_leaves_the_old_output_and_no_scratch_file() {
    let sandbox = sandbox();
    // A shell starts background jobs with Ctrl-C ignored, so the program runs in the foreground.
    let script =
        "(until [ -n \"$(find . -name '.tmp*' -size +0)\" ]; do sleep 0.01; done; kill -INT $$) &
        ulimit -f 4000000; exec env --default-signal=INT $0 100000 -o out";
    assert_eq!(sandbox.write("out", "old").shell(script).code, -1, "killed by the signal");
    assert_eq!((&sandbox.read("out")[..], sandbox.list(".").len()), ("old", 1));
}
