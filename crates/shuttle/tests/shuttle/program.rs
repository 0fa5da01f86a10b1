//! The program's contract: the part that it shares with `clocks`, and its own.

use test_kit::contract::Subject;

use crate::sandbox;

fn subject() -> Subject {
    Subject {
        sandbox: sandbox(),
        sample: ("3", "3 5 6 4 2 1 3 5 7 6 4 2 3 5 4\n"),
        other: ("1", "1 3 2\n"),
        hungry: "20 --backward --method bfs",
    }
}

test_kit::contract_tests!(subject);
test_kit::driver_tests!(subject);

#[test]
fn a_long_answer_keeps_the_layout_across_buffers() {
    let answer = sandbox().run("300").answer();
    let lengths: Vec<usize> = answer.lines().map(|line| line.split(' ').count()).collect();
    assert_eq!(lengths, vec![20; 300 * 302 / 20]);
    sandbox()
        .write("in", "300")
        .write("out", answer)
        .run("check in out")
        .ends(0, "ok 90,600 moves");
}

#[test]
fn a_seed_gives_the_same_input_in_every_release() {
    let transcript = sandbox().transcript(&[
        "generate --seed 1",
        "generate --seed 2",
        "generate --seed 3",
        "generate --seed 4",
        "generate --seed 5",
        "generate --seed 6",
        "generate --seed 7 --black 2",
        "generate --seed 8 --jump-any --backward",
        "generate --seed 9 --max-jump 2",
        "generate --seed 10 --jump-any",
        "generate --seed 1 --ring",
        "generate --seed 2 --ring --backward",
        "generate --seed 3 --teams B,W --backward",
        "generate --seed 4 --to BBB_WWW",
    ]);
    insta::assert_snapshot!(transcript);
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
        let input = sandbox.run(&format!("generate {flags}")).answer();
        sandbox.pipe(flags, input).answer();
        sandbox.passes_own_suite(flags);
    }
}

/// The rows of `compare`, without memory and time, which differ from run to run.
fn compared(arguments: &str) -> String {
    let run = sandbox().run(&format!("compare --json --timeout 60 {arguments}"));
    let rows: Vec<&str> =
        run.out.lines().map(|row| row.split(",\"memory\"").next().unwrap()).collect();
    format!("{arguments}: exit {}\n{}\n", run.code, rows.join("\n"))
}

#[test]
fn compare_has_the_unpruned_search_only_where_it_solves_the_same_puzzle() {
    let cases = [
        "3",
        "3 --backward",
        "3 --max-depth 5",
        "2 --jump-any",
        "--from W_WWBBB",
        "--from W_WWBBB --backward",
        "100",
    ];
    insta::assert_snapshot!(cases.map(compared).join("\n"));
}

#[test]
fn the_counting_argument_is_given_only_where_it_holds() {
    let sandbox = sandbox();
    let classic = sandbox.run("explain 3 --backward").answer();
    let over_any = sandbox.run("explain 3 --backward --jump-any").answer();
    assert!(!classic.contains("arXiv"), "{classic}");
    assert!(over_any.contains("published result, arXiv 1307.4543"), "{over_any}");
}

#[test]
fn a_limit_advises_only_what_the_user_can_change() {
    let tiles = "--from '14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3' --max-jump 0 \
        --to '0 1 2 3/4 5 6 7/8 9 10 11/12 13 14 15' --timeout 0.001";
    sandbox()
        .run(tiles)
        .ends(3, "Try a longer --timeout, or --any for a solution that may be longer\n");
    sandbox().run(&format!("{tiles} --count")).ends(3, "Try a longer --timeout\n");
    sandbox().run(&format!("explain {tiles}")).ends(3, "Try a longer --timeout\n");
}

#[test]
fn a_graph_holds_no_character_that_xml_forbids() {
    let show = "show --from 'a\u{ffff} b _' --to 'a\u{ffff} _ b' --teams , --max-jump 0 --dot";
    let graph = sandbox().run(show).answer();
    assert!(graph.contains('\u{fffd}') && !graph.contains('\u{ffff}'), "{graph}");
}
