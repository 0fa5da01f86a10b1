//! `check`'s verdicts, and the suite against solvers with the usual mistakes.

use std::collections::HashSet;

use crate::brute::{self, CLASSIC, Flags, sides};
use crate::sandbox;

#[test]
fn verdicts() {
    let sandbox = sandbox();
    let two = [
        "2 4 5 3 1 2 4 3\n",
        " 2 4\r\n5 3 1 2 4 3 ",
        "4 2 1 3 5 4 2 3",
        "1 3 4 2 0 1 3 2",
        "2 4 5 3 1 2 4 3 2",
        "8\n2 4 5 3 1 2 4 3",
        "2 4\n5 1",
        "2 4 5",
        "2 1",
        "",
        "3",
        "9",
        "1",
        "2 3",
        "2 5",
        "2 -4",
        "2 99999999999999999999",
        "2,4,5",
        "2 4.0",
        "Answer: 2",
        "impossible",
    ];
    let strict = [
        "1 3 2\n",
        "1 3 2",
        "1 3 2 \n",
        "1 3 2\r\n",
        "1  3 2\n",
        "1 3 2\n\n",
        "\u{feff}1 3 2\n",
        "01 3 2\n",
        "3 1 2\n",
    ];
    let groups = [
        sandbox.verdicts("", "2", &two),
        sandbox.verdicts("--strict", "1", &strict),
        sandbox.verdicts("--strict --per-line 2", "1", &["1 3\n2\n", "1 3 2\n"]),
        sandbox.verdicts("--any-shortest", "2", &["4 2 1 3 5 4 2 3", "42135423"]),
        sandbox.verdicts("--backward", "1", &["1 2 1 3 2"]),
        sandbox.verdicts("--from W_WWBBB", "", &["impossible", "1", ""]),
        sandbox.verdicts("", "0", &["\n", "", "1"]),
        sandbox.verdicts("", "100", &["100 99"]),
        sandbox.verdicts("", "x", &["1"]),
        sandbox
            .write("in", "1")
            .write("out", "1 3 2")
            .write("answer", "3 1 2")
            .transcript(&["check in out answer", "check in"]),
    ];
    insta::assert_snapshot!(groups.join("\n"));
}

/// A student's search: breadth first, lowest position first, giving up after `budget` boards.
fn search(pieces: u32, flags: Flags, budget: usize) -> Vec<u32> {
    let (pieces, mut seen) = (pieces as usize, HashSet::new());
    let mut layer = vec![(sides("W", pieces, "B", pieces), Vec::new())];
    while seen.len() < budget {
        if let Some((_, path)) =
            layer.iter().find(|(board, _)| *board == sides("B", pieces, "W", pieces))
        {
            return path.clone();
        }
        let onward = |(board, path): &(String, Vec<u32>)| {
            let extend = |(position, next)| (next, [path, &[position][..]].concat());
            brute::moves(board, flags).into_iter().map(extend).collect::<Vec<_>>()
        };
        layer =
            layer.iter().flat_map(onward).filter(|(board, _)| seen.insert(board.clone())).collect();
    }
    Vec::new()
}

fn lay_out(moves: impl IntoIterator<Item = u32>, per_line: usize) -> String {
    let numbers: Vec<String> = moves.into_iter().map(|position| position.to_string()).collect();
    numbers.chunks(per_line).map(|line| line.join(" ") + "\n").collect()
}

#[test]
fn the_suite_catches_each_usual_mistake() {
    const BUDGET: usize = 100_000;
    let sandbox = sandbox();
    sandbox.run("generate --suite tests").answer();
    let right = |pieces| search(pieces, CLASSIC, BUDGET);
    let verdict =
        |solver: &dyn Fn(u32) -> String| sandbox.first_failure("tests", |values| solver(values[0]));
    let catches = |reason: &str, solver: &dyn Fn(u32) -> String| {
        assert!(verdict(solver).unwrap().contains(reason), "{reason}")
    };

    assert_eq!(verdict(&|n| lay_out(right(n), 20)), None);
    catches("mirror image", &|n| lay_out(right(n).iter().map(|position| 2 * n + 2 - position), 20));
    catches("0-based", &|n| lay_out(right(n).iter().map(|position| position - 1), 20));
    catches("has a space, expected a newline", &|n| lay_out(right(n), usize::MAX));
    catches("has a newline, expected the end", &|n| {
        lay_out(right(n), 20) + if right(n).len() % 20 == 0 { "\n" } else { "" }
    });
    catches("already reached", &|n| lay_out(right(n).into_iter().chain((n == 1).then_some(1)), 20));
    catches("the output is empty", &|n| {
        lay_out(search(n, Flags { backward: true, ..CLASSIC }, BUDGET), 20)
    });
}

#[test]
fn the_suite_has_every_size_smallest_first() {
    let sandbox = sandbox();
    sandbox.run("generate --suite tests").answer();
    let inputs = sandbox.list("tests").into_iter().filter(|name| name.ends_with(".in"));
    assert!(
        inputs
            .map(|name| sandbox.read(&format!("tests/{name}")))
            .eq((1..=12).map(|size| format!("{size}\n")))
    );
}

#[test]
fn replays() {
    let sandbox = sandbox();
    let replay = |moves| sandbox.write("out", moves).transcript(&["show 2 --moves out"]);
    insta::assert_snapshot!(["2 4 3", "2 1", "4 2 1 3 5 4 2 3", "2 5"].map(replay).join("\n"));
}

#[test]
fn a_limit_that_hides_the_answer_blames_no_move() {
    // Both solutions of two pieces a side are shortest, and this one is not the least.
    let sandbox = sandbox();
    sandbox.write("out", "4 2 1 3 5 4 2 3");
    let free = sandbox.run("show 2 --moves out");
    assert!(free.out.contains("Move 1 is the first that goes wrong: a lower move"), "{free:?}");
    let limited = sandbox.run("show 2 --moves out --max-memory 1");
    assert!(!limited.out.contains("no shortest solution goes on"), "{limited:?}");
    assert_eq!(limited.code, 1);
}

#[test]
fn every_board_gets_the_same_advice() {
    let sandbox = sandbox();
    sandbox.write("in", "");
    let cases = [
        ("GG_RR", "1 3 4 2 0 1 3 2", "the positions look 0-based"),
        ("G__R", "0-1 1-2 3-1 1-0 2-3", "the positions look 0-based"),
        ("GG_RR", "2 1", "The game was lost by move 2: no solution goes through _GGRR"),
        ("GG__RR", "2-3 1-2 3-4 2-3", "The game was lost by move 4"),
        ("G_R", "1 3 2 1", "The goal was already reached"),
        ("GG_RR", "1", "position 1 on GG_RR: a piece may not jump over its own colour"),
    ];
    for (board, output, advice) in cases {
        sandbox.write("out", output).run(&format!("check in out --from {board}")).ends(1, advice);
    }
}
