//! `--any` under limits, and boards of tiles past 64 cells, as the program has them.

use test_kit::Sandbox;

use crate::sandbox;

/// With no time for a beam, the tests are quick.
const SOON: &str = "--any --timeout 0.01";

/// A sandbox in which the file `in` has a random board of this shape.
fn with_board(shape: &str) -> Sandbox {
    let sandbox = sandbox();
    sandbox.write("in", sandbox.run(&format!("generate --preset tiles:{shape} --seed 4")).answer());
    sandbox
}

/// The tiles in order, but for the first two.
fn swapped(cells: usize) -> String {
    let tiles = [2, 1].into_iter().chain(3..cells).chain([0]);
    tiles.map(|tile| format!("{tile} ")).collect()
}

/// Solves the file `in` into the file `out`, and says how many moves that has.
fn solve(sandbox: &Sandbox, flags: &str) -> usize {
    let run = sandbox.run(&format!("--preset tiles -i in {flags}"));
    run.ends(0, "not proved shortest");
    sandbox.write("out", &run.out);
    run.out.trim().len()
}

#[test]
fn any_finds_a_solution_that_just_fits_the_depth() {
    let sandbox = sandbox();
    assert_eq!(sandbox.run("--preset tiles 412/753/806 --any --max-depth 7").answer(), "LUURRDD\n");
    sandbox.run("--preset tiles 412/753/806 --any --max-depth 6").ends(3, "--max-depth");
}

#[test]
fn any_has_a_solution_of_every_size_in_no_time() {
    for shape in ["8x8", "10x10", "20x20", "40x2"] {
        let sandbox = with_board(shape);
        solve(&sandbox, SOON);
        sandbox.run("show --preset tiles -i in --moves out --html page.html").ends(0, "solved in");
    }
}

/// One beam over the whole of it stalls. Boards like it take about 500 moves. The limit spares the test the widest beams.
#[test]
fn any_is_not_far_worse_on_a_board_that_has_a_trap() {
    let moves = solve(&with_board("8x8"), "--any --max-memory 20M");
    assert!(moves < 600, "{moves}");
}

#[test]
fn the_shortest_solution_of_a_large_board_is_refused_and_any_is_named() {
    let sandbox = with_board("5x13");
    for command in
        ["", "--count", "--all", "--method bfs", "--method bfs --any", "show", "explain", "compare"]
    {
        sandbox.run(&format!("{command} --preset tiles -i in")).ends(2, "--any");
    }
}

#[test]
fn the_wrong_parity_is_impossible_at_any_size() {
    let sandbox = sandbox();
    sandbox.write("in", swapped(400));
    for flags in ["", "--any", "--method bfs"] {
        assert_eq!(sandbox.run(&format!("--preset tiles -i in {flags}")).out, "impossible\n");
    }
    sandbox.write("out", "impossible\n").run("check in out --preset tiles").ends(0, "ok");
}

#[test]
fn each_large_board_of_a_batch_may_have_its_side_above_it() {
    let tiles = swapped(144);
    let tiles: Vec<&str> = tiles.split_whitespace().collect();
    let board: String = tiles.chunks(12).map(|row| row.join(" ") + "\n").collect();
    for side in ["12", "12 12"] {
        let run = sandbox().pipe("--preset tiles --batch", format!("{side}\n{board}").repeat(3));
        assert_eq!(run.out, "impossible\n".repeat(3), "{run:?}");
    }
}

#[test]
fn a_count_of_100_is_no_tile_of_a_large_board() {
    for count in ["100", "100,,", "Level 100"] {
        let batch = format!("{count}\n{}", "123,456,708\n".repeat(100));
        assert_eq!(sandbox().pipe("--preset tiles --batch", batch).answer(), "R\n".repeat(100));
    }
}

#[test]
fn a_board_past_400_cells_is_refused() {
    let sandbox = sandbox();
    sandbox.write("in", swapped(441)).run("--preset tiles -i in --any").ends(2, "400");
    sandbox.run("generate --preset tiles:2x201").ends(2, "400");
}

#[test]
fn only_tiles_that_all_differ_may_pass_64_cells() {
    let board = format!("{}/{}_", "1".repeat(33), "2".repeat(32));
    sandbox().run(&format!("--preset tiles {board} --to {board} --any")).ends(2, "the limit is 64");
}

#[test]
fn check_judges_all_of_a_large_board_but_the_length() {
    let sandbox = with_board("10x10");
    let moves = solve(&sandbox, SOON);
    let solution = sandbox.read("out");
    let check = |output: &str| sandbox.write("out", output).run("check in out --preset tiles");
    check("XYZ").ends(2, "`X` is not a move");
    check(&"U".repeat(10)).ends(1, "is illegal");
    check(&solution[..moves - 1]).ends(1, "the goal is not reached");
    check(&solution).ends(3, "FAIL");
    check(&solution).ends(3, "show --moves");
    assert!(sandbox.run("show --preset tiles -i in --moves out").answer().contains("solved in"));
}

#[test]
fn a_large_board_has_every_notation_and_its_answer_in_json() {
    let sandbox = sandbox();
    // Tile 399 has slid to the right, and then tile 379 down.
    let mut tiles: Vec<usize> = (1..400).chain([0]).collect();
    tiles.swap(399, 398);
    tiles.swap(398, 378);
    sandbox.write("in", tiles.iter().map(|tile| format!("{tile} ")).collect::<String>());
    for (notation, moves) in
        [("hole", "DR"), ("runs", "UL"), ("names", "379 399"), ("cells", "399 400")]
    {
        let flags = format!("--preset tiles -i in --any --notation {notation}");
        assert_eq!(sandbox.run(&flags).answer(), format!("{moves}\n"));
        assert!(
            sandbox
                .run(&format!("{flags} --json"))
                .answer()
                .contains(&format!("\"answer\":\"{moves}\""))
        );
    }
}
