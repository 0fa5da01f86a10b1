//! Someone's own solution: counts in its letters, and verdicts that wait for no search.

use crate::sandbox;

/// The first of Korf and Felner's boards. A search for its shortest solution takes seconds.
const HARD: &str = "14 5 9 2 18 8 23 19 12 17 15 0 10 20 4 6 11 21 1 7 24 3 16 22 13";
const HARD_FLAGS: &str = "--preset tiles --to hole-first";

/// A 7 by 7 board that is far from its goal, and the way back in runs. The hole goes round rectangles.
fn scrambled() -> (String, String, usize) {
    let mut cells: Vec<usize> = (1..49).chain([0]).collect();
    let mut hole = 48;
    let mut runs = Vec::new();
    let mut length = 0;
    for round in 0..40 {
        let height = 1 + round * 5 % 6;
        let width = 1 + round * round % 7 % 6;
        // To undo a move, a tile goes the way that the hole went.
        for (letter, stride, count) in
            [('U', -7, height), ('L', -1, width), ('D', 7, height), ('R', 1, width)]
        {
            for _ in 0..count {
                let next = usize::wrapping_add_signed(hole, stride);
                cells.swap(hole, next);
                hole = next;
            }
            runs.push(if count == 1 { letter.to_string() } else { format!("{letter}{count}") });
            length += count;
        }
    }
    runs.reverse();
    let words: Vec<String> = cells.iter().map(usize::to_string).collect();
    (words.join(" "), runs.concat(), length)
}

#[test]
fn the_format_and_the_moves_are_judged_before_any_search() {
    let sandbox = sandbox();
    sandbox.write("in", HARD);
    let outputs = [
        ("XYZ", 2, "`X` is not a move"),
        ("LL", 1, "move 2 is illegal"),
        ("UD", 1, "the goal is not reached"),
        ("", 1, "the output is empty"),
    ];
    // Under this limit, a search for the shortest solution could only end in `FAIL`.
    let flags = format!("{HARD_FLAGS} --max-depth 10");
    for (output, code, reason) in outputs {
        sandbox.write("out", output).run(&format!("check in out {flags}")).ends(code, reason);
        let run = sandbox.write("out", output).run(&format!("show -i in --moves out {flags}"));
        assert!(run.code == code && (run.out + &run.err).contains(reason), "{output}");
    }
    let run = sandbox.write("out", "impossible").run(&format!("check in out {HARD_FLAGS}"));
    run.ends(1, "the puzzle is not impossible: it has a solution");
}

#[test]
fn a_judges_answer_starts_no_search_either() {
    let sandbox = sandbox();
    let (board, runs, _) = scrambled();
    sandbox.write("in", board).write("solves", runs).write("garbage", "XYZ");
    let flags = "--preset tiles --notation runs --max-depth 10";
    sandbox.run(&format!("check in garbage solves {flags}")).ends(2, "wrong output format");
    sandbox
        .run(&format!("check in solves garbage {flags}"))
        .ends(3, "the answer in garbage is wrong");
    sandbox.run(&format!("check in solves solves {flags}")).ends(3, "moves: see show --moves");
}

#[test]
fn a_solution_whose_shortest_is_out_of_reach_is_replayed() {
    let sandbox = sandbox();
    let (board, runs, length) = scrambled();
    sandbox.write("in", board).write("out", runs);
    for notation in ["runs", "piece"] {
        let shown =
            sandbox.run(&format!("show --preset tiles -i in --moves out --notation {notation}"));
        let shown = shown.answer();
        assert!(shown.contains(&format!("\nsolved in {length} moves.")), "{shown}");
    }
    let by_the_hole = sandbox.run("show --preset tiles -i in --moves out");
    assert!(by_the_hole.out.contains("The letters are a solution under --notation piece"));
}

#[test]
fn the_length_of_a_15_puzzle_is_still_judged() {
    let sandbox = sandbox();
    let board = "--preset tiles '0 10 11 4/14 3 5 8/1 12 2 6/15 7 13 9'";
    let answer = sandbox.run(board).answer();
    let run = sandbox.write("out", format!("DU{answer}")).run(&format!("show {board} --moves out"));
    assert_eq!(run.code, 1);
    assert!(run.out.ends_with("solved in 54 moves where 52 suffice\n"), "{run:?}");
}

#[test]
fn runs_are_the_letters_of_the_pieces_with_their_repeats_counted() {
    let sandbox = sandbox();
    let board = "--preset tiles '0 1 2 3/5 6 7 4/9 10 11 8/13 14 15 12'";
    assert_eq!(sandbox.run(&format!("{board} --notation piece")).answer(), "LLLUUU\n");
    assert_eq!(sandbox.run(&format!("{board} --notation runs")).answer(), "L3U3\n");
    let json = sandbox.run(&format!("{board} --notation runs --json")).answer();
    assert!(json.contains(r#""length":6,"#) && json.contains(r#""answer":"L3U3""#), "{json}");
    let ring = "ABCDEFGHIJKL_ --to _ABCDEFGHIJKL --max-jump 0 --notation runs";
    assert_eq!(sandbox.run(ring).answer(), "R12\n");
    sandbox.passes_own_suite("--preset tiles:3x3 --notation runs");
}

#[test]
fn counts() {
    let sandbox = sandbox();
    let board = "0 1 2/4 5 3/7 8 6";
    let outputs = [
        "L2U2",
        "l2 u1\nU",
        "LLUU",
        "L3U2",
        "R2D2",
        "L0U2",
        "L02U2",
        "L 2U2",
        "2L2U",
        "L2X2",
        "L99999999999999999999",
    ];
    let mut verdicts = sandbox.verdicts("--preset tiles --notation runs", board, &outputs);
    verdicts += &sandbox.verdicts("--preset tiles --notation runs --strict", board, &["LLUU\n"]);
    verdicts += &sandbox.verdicts("--preset tiles", board, &["R2D2"]);
    verdicts += &sandbox.transcript(&["show --preset tiles -i in --moves out"]);
    insta::assert_snapshot!(verdicts);
}

#[test]
fn the_first_mistake_is_named_and_the_moves_before_it_are_shown() {
    let sandbox = sandbox();
    let names = "--preset tiles --notation names";
    sandbox.write("in", "013425786").write("out", "1 6 9");
    sandbox.run(&format!("check in out {names}")).ends(1, "move 2 is illegal");
    let shown = sandbox.write("out", "1 2 9").run(&format!("show -i in --moves out {names}")).out;
    assert!(shown.contains("2. 2 up") && shown.contains("Move 3 is the first"), "{shown}");
}

#[test]
fn any_shortest_is_not_ignored_without_moves_to_replay() {
    sandbox().run("show 1 --any-shortest").ends(2, "--moves");
    sandbox().run("show 1 --any-shortest --any").ends(2, "cannot be used with");
}
