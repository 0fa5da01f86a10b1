//! A board is read in one way, or is refused with both of its readings.

use crate::sandbox;

const TILES: &str = "--preset tiles";

fn length(arguments: &str) -> usize {
    sandbox().run(arguments).answer().split_whitespace().count()
}

#[test]
fn letters_in_groups_are_cells() {
    for board in
        ["'GGG _ RRR'", "GGG _ RRR", "'111 _ 222'", "--from 'ggg, _, rrr' --to 'RRR _ GGG'"]
    {
        assert_eq!(sandbox().run(board), sandbox().run("3"), "{board}");
    }
    for names in ["'red _ blue'", "'11 _ 22'"] {
        assert_eq!(length(names), 3);
    }
}

#[test]
fn pieces_that_could_be_tiles_jump_only_if_asked() {
    let mends = ["--preset tiles", "--max-jump 1"];
    sandbox().refuses("--to 123/456/780", "123/456/870", &mends);
    sandbox().refuses("--to abc/def/gh_", "abc/def/hg_", &mends);
    sandbox().refuses("--to 123804765", "283104765", &mends);
    sandbox().refuses("--to 123804765 --max-jump 0", "283104765", &mends);
    sandbox().refuses("census", "12/3_", &mends);
    assert_eq!(sandbox().run("123/456/870 --to 123/456/780 --max-jump 1").answer(), "7 8 9\n");
    assert_eq!(length("_123456 --to _654321"), 21);
    assert_eq!(length("123_ --to 1_32 --ring"), 1);
}

#[test]
fn two_kinds_are_sides_only_if_they_face_each_other_or_change_places() {
    sandbox().refuses("", "TFTFTF.", &["--teams T,F", "--teams ,"]);
    sandbox().refuses("--to 222/202/111 --max-jump 0", "111/202/222", &["--teams"]);
    assert_eq!(length("111/202/222 --to 222/202/111 --max-jump 0 --teams ,"), 18);
    assert_eq!(sandbox().run("TFTFTF. --teams F,T"), sandbox().run("BWBWBW_"));
    assert_eq!(sandbox().run("GR_GR --to RG_RG"), sandbox().run("WB_WB --to BW_BW"));
}

#[test]
fn tiles_that_skip_need_their_goal() {
    for board in
        ["123/406/789", "1 2 3 4/5 6 7 8/9 10 11 21/13 14 0 15", "Try\nABC\nD_E", "23/40", "12/35"]
    {
        sandbox().refuses(TILES, board, &["--to BOARD"]);
    }
    sandbox().refuses("--preset tiles --to snail", "12/04", &["--to BOARD"]);
    assert_eq!(sandbox().run("--preset tiles 12/04 --to 12/40").answer(), "R\n");
}

#[test]
fn a_first_row_of_letters_is_no_title() {
    // The last three rows alone are a board too, and it is solved.
    let board = "CDEF\n1234\n5678\n9AB0";
    let flags = "--preset tiles --max-depth 0";
    assert_eq!(
        sandbox().pipe(flags, board).code,
        sandbox().pipe(flags, board.replace('\n', "/")).code
    );
    assert_ne!(sandbox().pipe(flags, board).code, 0);
}

#[test]
fn tiles_may_be_alike_if_the_goal_says_so() {
    sandbox().passes_own_suite("--preset tiles --to 112/23_");
    sandbox().refuses(TILES, "11/2_", &["twice"]);
}

#[test]
fn an_emptied_column_of_tiles_is_named() {
    sandbox().refuses(TILES, "1,,2\n3,,0", &["line 1: cell 2 of row 1 is empty"]);
}

#[test]
fn what_stands_above_tiles_is_read() {
    let above = [
        &b"Case 1023\n"[..],
        b"2 3\n",
        b"2x3\n",
        b"2x3:",
        b"8-puzzle\n",
        b"Minimum number of moves = 1\n",
        b"seed = 42\n",
        b"R\xe4tsel 1\n",
    ];
    for heading in above {
        for board in ["1 2 3\n4 0 5", "123\n405"] {
            let run = sandbox().pipe(TILES, [heading, board.as_bytes()].concat());
            assert_eq!(run.answer(), "R\n", "{}{board}", heading.escape_ascii());
        }
    }
    assert_eq!(sandbox().pipe(TILES, "3 2\n1 2\n3 4\n0 5").answer(), "R\n");
    let lettered =
        sandbox().pipe(&format!("{TILES} --batch"), "Case 1\nabcdefg_h\nCase 2\n123456708");
    assert_eq!(lettered.answer(), "R\nR\n");
}

#[test]
fn a_count_that_is_a_board_of_tiles_is_one_only_among_its_like() {
    let batch = format!("{TILES} --batch");
    let counted = |board: &str| format!("1023\n{}", board.repeat(1023));
    assert_eq!(sandbox().pipe(&batch, counted("1 2\n0 3\n")).answer(), "R\n".repeat(1023));
    sandbox().refuses(&batch, &counted("1203\n"), &["could be the number of cases"]);
}

#[test]
fn values_of_n_are_neither_split_nor_ignored() {
    for thousand in ["1,000", "2\n1,500", "1 000"] {
        sandbox().refuses("--batch", thousand, &["could be one number, or two cases"]);
    }
    assert_eq!(sandbox().pipe("--batch --count", "1,2,10").answer(), "2\n2\n2\n");
    sandbox().refuses("--batch", "Test: 1\n3", &["could be a title, or a case"]);
    sandbox().refuses("--batch", "T = 2\n1\n2", &["could be a title, or a case"]);
    for lost in ["n/a", "about 1", "none"] {
        sandbox().refuses("--batch", &format!("pieces\n{lost}\n2"), &["case 1: "]);
    }
    assert_eq!(sandbox().pipe("--batch", "n\n1").answer(), "1 3 2\n");
    sandbox().run("--from GG_RR 3").ends(2, "--from");
    sandbox().write("in", "3").run("--from GG_RR -i in").ends(2, "--from");
}

#[test]
fn a_board_of_names_with_a_slip_is_no_title_or_label() {
    for slip in ["red red none blue", "red red _ blue _ green :"] {
        sandbox().refuses("--batch", &format!("red _ blue\n{slip}\nred _ blue"), &["case 2: "]);
    }
    for above in ["Frogs", "```text"] {
        assert_eq!(sandbox().pipe("", format!("{above}\nred _ blue")).answer(), "1 3 2\n");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_is_told_how_a_board_was_read() {
    let sandbox = sandbox();
    let tiles = "The board is read as 2 rows of 3, with tiles from 1 to 5. The goal is 123/45_.\n";
    assert_eq!(sandbox.at_terminal("--preset tiles 123/405"), tiles);
    let frogs = sandbox.at_terminal("show GG_RR");
    assert!(
        frogs.starts_with("The board is read as 1 row of 5 cells: G moves only right"),
        "{frogs}"
    );
    assert!(frogs.ends_with("The goal is RR_GG.\n") && frogs.lines().count() == 1, "{frogs}");
    assert_eq!(sandbox.at_terminal("3"), "");
}
