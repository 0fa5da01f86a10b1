//! Boards in the place of N, and what is never skipped.

use crate::sandbox;

/// The published answers for one, two and three pieces a side.
const ONE: &str = "1 3 2\n";
const TWO: &str = "2 4 5 3 1 2 4 3\n";
const THREE: &str = "3 5 6 4 2 1 3 5 7 6 4 2 3 5 4\n";

/// In `123/405/786`, the 5 and then the 6 slide home.
const TILES: &str = "--to 123/456/780 --max-jump 0";
const TWO_SLIDES: &str = "6 9\n";

#[test]
fn a_board_may_stand_wherever_n_is_read() {
    let sandbox = sandbox();
    sandbox.write("in", "GGG_RRR\n").write("out", THREE);
    assert_eq!(sandbox.run("GGG_RRR").answer(), THREE);
    assert_eq!(sandbox.run("-i in").answer(), THREE);
    assert_eq!(sandbox.pipe("", "GGG_RRR").answer(), THREE);
    sandbox.run("check in out").ends(0, "ok");
    sandbox.write("shuttle.in", "GGG_RRR").run("--files").answer();
    assert_eq!(sandbox.read("shuttle.out"), THREE);
    for subcommand in ["show", "explain", "census"] {
        let from_flag = sandbox.run(&format!("{subcommand} --from GGG_RRR"));
        assert_eq!(sandbox.run(&format!("{subcommand} GGG_RRR")), from_flag);
    }
}

#[test]
fn the_tests_of_judge_may_be_boards() {
    let sandbox = sandbox();
    sandbox.write("frogs.in", "G_R\n");
    sandbox.run("judge --tests . shuttle --timeout 60").answer();
}

#[test]
fn a_line_may_be_written_in_many_ways() {
    let sandbox = sandbox();
    let ways = [
        "WW BB",
        "ww.bb",
        "GG0RR",
        "WW _ BB",
        "GG _ RR",
        "GG_ RR",
        "  GG*RR  # frogs and toads",
        "red red _ blue blue",
        "[red, red, 0, blue, blue]",
        "\"G\";\"G\";\"_\";\"R\";\"R\"",
        "Test case 0\nGG_RR",
    ];
    for way in ways {
        assert_eq!(sandbox.pipe("", way).answer(), TWO, "{way}");
    }
    assert_eq!(sandbox.run("red red _ blue blue").answer(), TWO);
}

#[test]
fn a_grid_has_a_row_on_each_line_or_in_each_argument() {
    let sandbox = sandbox();
    for file in ["1 2 3\n4 0 5\n7 8 6\n", "Tiles\n123\n\n405 # the hole\n786", "123/405\n786"] {
        assert_eq!(sandbox.pipe(TILES, file).answer(), TWO_SLIDES, "{file}");
    }
    for arguments in ["123 405 786", "'1 2 3' '4 0 5' '7 8 6'", "1 2 3 / 4 0 5 / 7 8 6"] {
        assert_eq!(
            sandbox.run(&format!("{arguments} {TILES}")).answer(),
            TWO_SLIDES,
            "{arguments}"
        );
    }
}

#[test]
fn a_name_of_the_goal_may_hold_what_parts_other_cells() {
    assert_eq!(sandbox().pipe("--to '(b) _ (a)'", "(a) _ (b)").answer(), ONE);
    assert_eq!(sandbox().pipe("--to 'ab(c) _' --max-jump 0", "* ab(c)").answer(), "2\n");
}

#[test]
fn a_bar_parts_rows() {
    let bars = "--from '1 2 3 | 4 0 5 | 7 8 6' --to '1 2 3 | 4 5 6 | 7 8 0' --max-jump 0";
    assert_eq!(sandbox().run(bars).answer(), TWO_SLIDES);
}

#[test]
fn a_batch_may_mix_boards_and_numbers() {
    let sandbox = sandbox();
    let answers = [ONE, TWO, THREE, ONE].concat();
    assert_eq!(sandbox.run("--batch G_R 2 WWW_BBB 1").answer(), answers);
    assert_eq!(sandbox.pipe("--batch", "G_R\nCase 2\n2\nWWW_BBB\n1\n").answer(), answers);
}

#[test]
fn a_lone_number_is_n_and_never_the_number_of_cases() {
    assert_eq!(sandbox().pipe("--batch", "2\nG_R\nW_B\n").answer(), [TWO, ONE, ONE].concat());
}

#[test]
fn a_second_board_needs_batch() {
    let sandbox = sandbox();
    sandbox
        .run("WW_BB W_B")
        .ends(2, "found `W_B`, expected one case only; for many cases, pass --batch");
    sandbox.pipe("", "GG_RR\nGR_GR\n").ends(2, "line 2: found `GR_GR`, expected one case only");
    sandbox.pipe("", "10\n11\n").ends(2, "--batch");
}

#[test]
fn a_title_that_parses_as_a_board_is_still_a_title_above_n() {
    let sandbox = sandbox();
    for title in ["my_puzzle", "Test case 0", "* My puzzle", "No.", "shuttle.in", "_____", "#WW_BB"]
    {
        assert_eq!(sandbox.pipe("", format!("{title}\n1\n")).answer(), ONE, "{title}");
    }
}

#[test]
fn what_could_be_a_board_is_never_skipped() {
    let sandbox = sandbox();
    let refusals = [
        ("", "WW_BB\n3\n", "line 2: found `3`, expected one case only"),
        ("--batch", "GGRR\nG_R\n", "line 1: found `GGRR`"),
        ("--batch", "G_R\nGG_RX\n", "case 2: standard input, line 2: the game needs a goal"),
        ("--batch", "G_R\nGG_R?\n", "line 2: found `GG_R?`"),
        ("--batch", "G_R\nGG_R#R\n", "line 2: found `GG_R#R`"),
        ("--batch", "red _ blue\nred red blue\n", "line 2: found `red`"),
        ("--batch", "red _ blue\nrde gap bleu\n", "line 2: found `rde`"),
        (
            "--batch --to 12/3_ --max-jump 0",
            "12\n3_\n##\n12\n3_\n",
            "line 3: found `#` where a cell would stand",
        ),
        ("--batch --to 12/3_ --max-jump 0", "12\n3_\n12\n", "line 3: found 2 values"),
    ];
    for (flags, input, error) in refusals {
        let run = sandbox.pipe(flags, input);
        run.ends(2, error);
        assert_eq!(run.out, "");
    }
}

#[test]
fn a_board_does_not_go_with_black() {
    sandbox().run("WW_BB --black 1").ends(2, "--black goes with N");
}

#[test]
fn a_huge_line_gets_a_short_error() {
    let run = sandbox().pipe("", format!("a b{}_", "x".repeat(1 << 20)));
    assert!(run.code == 2 && run.err.len() < 400, "{}", run.err.len());
}

#[test]
fn census_needs_no_goal() {
    let sandbox = sandbox();
    let eight_puzzle = "\"states\":181440,\"depth\":31";
    let from_flag = sandbox.run("census --from 123/456/780 --max-jump 0 --json").answer();
    assert!(from_flag.contains(eight_puzzle), "{from_flag}");
    assert_eq!(
        sandbox.pipe("census --max-jump 0 --json", "1 2 3\n4 5 6\n7 8 0\n").answer(),
        from_flag
    );

    let with_gaps = sandbox.run("census --from WW#/W_B/#BB --to BB#/B_W/#WW").answer();
    assert_eq!(sandbox.run("census WW#/W_B/#BB").answer(), with_gaps);
    assert_eq!(sandbox.pipe("census", "WW#\nW_B\n#BB\n").answer(), with_gaps);
}

#[test]
fn nothing_is_said_of_a_plain_reading() {
    let sandbox = sandbox();
    let plain = ["3", "W_WWBBB", "2 --max-jump 0", "GG_RR", "1_2 --max-jump 1", "red _ blue"];
    for arguments in plain {
        assert_eq!(sandbox.run(arguments).err, "", "{arguments}");
    }
}

#[test]
fn w_and_b_are_sides_only_on_a_board_with_no_other_pieces() {
    let sandbox = sandbox();
    let two_kinds = sandbox.run("explain X_W").answer();
    assert!(two_kinds.contains("X moves only right; W moves only left"), "{two_kinds}");
    let three_kinds = sandbox.run("explain _WBX --to XBW_ --max-jump 1").answer();
    assert!(three_kinds.contains("every piece moves either way"), "{three_kinds}");
}
