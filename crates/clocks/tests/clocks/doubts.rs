//! A text is read in one way, or is refused with both of its readings.

use crate::sandbox;

const LIGHTS: &str = "--preset lights-out";

#[test]
fn the_rows_of_a_list_are_the_rows_of_the_board() {
    for board in ["[[1,0,0],[1,0,0]]", "[1 1 0; 0 0 0]", "1 1 0, 0 0 0"] {
        let run = sandbox().pipe(LIGHTS, board);
        assert_eq!(run, sandbox().pipe(&format!("{LIGHTS}:2x3"), board), "{board}");
        assert_ne!(run, sandbox().pipe(&format!("{LIGHTS}:1x6"), board), "{board}");
    }
    assert_eq!(sandbox().pipe(LIGHTS, "[1 1 0; 0 0 0]").out, "impossible\n");
}

#[test]
fn a_list_of_boards_is_a_batch() {
    let boards = "[[[1, 1], [1, 0]], [[0, 1], [1, 1]]]";
    assert_eq!(sandbox().pipe(&format!("{LIGHTS} --batch"), boards).answer(), "1\n4\n");
    sandbox().refuses(LIGHTS, boards, &["--batch"]);
}

#[test]
fn a_list_that_is_cut_short_or_wrapped_is_no_smaller_board() {
    sandbox().refuses(LIGHTS, "[[1, 1], [1, 0],", &["before its brackets are closed"]);
    sandbox().refuses(LIGHTS, "[[1, 1,\n 1, 0]]", &["put each row on one line"]);
    sandbox().refuses(LIGHTS, "[1 1; 0 1]'", &["found `'`"]);
}

#[test]
fn a_line_that_could_be_a_square_needs_its_shape() {
    for line in ["101110011", "1 0 1 1 1 0 0 1 1", "[1,0,1,1,1,0,0,1,1]"] {
        sandbox().refuses(LIGHTS, line, &[":3x3", ":1x9"]);
    }
    sandbox().run("--preset lights-out 0 1 0 1 1 1 0 1 0").ends(2, ":3x3");
    assert_eq!(sandbox().pipe(LIGHTS, "3x3: 010111010").answer(), "5\n");
    assert_eq!(sandbox().pipe(LIGHTS, "1x9\n110000000").answer(), "1\n");
}

#[test]
fn a_number_of_states_could_be_the_side() {
    let board = "00000 00000 00110 01000 00101";
    sandbox().refuses("--preset lights-out:5", board, &["lights-out:5x5.", "lights-out:5x5:5"]);
    assert_eq!(sandbox().pipe("--preset lights-out:5x5", board).answer(), "18 19 25\n");
    assert_eq!(sandbox().pipe("--preset lights-out:3", "220/200/000").answer(), "1\n");
}

#[test]
fn a_first_line_is_the_count_unless_it_could_be_a_row() {
    let batch = format!("{LIGHTS} --batch");
    let counted = |board: &str, boards| format!("10\n{}", format!("{board}\n\n").repeat(boards));
    assert_eq!(sandbox().pipe(&batch, counted("1 1\n1 0", 10)).answer(), "1\n".repeat(10));
    sandbox().refuses(&batch, &counted("1 1\n1 0", 9), &["given as 10, but the batch has 9"]);
    sandbox().refuses(&batch, &counted("11\n10", 10), &["could be the number of cases"]);
    sandbox().refuses(
        "--preset lights-out:1x1:3 --batch",
        "2\n1\n0\n",
        &["could be the number of cases"],
    );
    sandbox().refuses(
        LIGHTS,
        "2\n11\n10\n\n11\n10",
        &["line 1: found the number of cases", "--batch"],
    );
}

#[test]
fn a_first_row_could_be_the_size() {
    sandbox().refuses("--preset lights-out:4", "2 2\n1 0\n0 1", &["`2x2`", "`3x2`"]);
    sandbox().refuses(LIGHTS, "3x3\n11\n10", &["given as 3x3, but the board is 2x2"]);
}

#[test]
fn an_empty_cell_is_named() {
    let symbols = format!("{LIGHTS} --symbols .x");
    sandbox().refuses(&symbols, "x,,\n,x,\n,,x", &["line 1: cell 2 of row 1 is empty"]);
    sandbox().refuses(&symbols, "x\t\n\tx", &["line 2: cell 1 of row 2 is empty"]);
    sandbox().refuses(&symbols, "x,x\n,\nx,.", &["line 2: cell 1 of row 2 is empty"]);
    sandbox().refuses(&symbols, "[x][ ][x]", &["cell 2 of row 1 is empty"]);
    sandbox().refuses("--preset lights-out:2x3", "1,1,\n1,0,", &["cell 3 of row 1 is empty"]);
    assert_eq!(sandbox().pipe("", ",9,9,12,,\n,6,6,6,,\n,6,3,6,,").answer(), "4 5 8 9\n");
}

#[test]
fn words_are_rows_only_on_a_boards_only_line() {
    sandbox().refuses(
        LIGHTS,
        "01 01\n01 00",
        &["line 1: `01 01` could be one row, or a row for each word"],
    );
    sandbox().refuses(LIGHTS, "01 01/01 00", &["could be one row"]);
}

#[test]
fn lights_do_not_wrap_round_but_dials_do() {
    let sandbox = sandbox();
    for preset in ["lights-out", "lights-out:3x3"] {
        sandbox.refuses(&format!("--preset {preset}"), "120/010/001", &["`:3`"]);
    }
    sandbox.refuses("--preset hexagon:2", "1 2\n0 0 0\n0 0", &["found `2`"]);
    sandbox.write("dial", "positions = 3\nturns = [[1, 0]]");
    assert_eq!(sandbox.run("--rules dial 2 3"), sandbox.run("--rules dial 2 0"));
}

#[test]
fn the_advice_on_symbols_says_which_is_off() {
    sandbox().refuses(LIGHTS, "O.O\n.O.\n..O", &["'O.' if `O` is off", "'.O' if `.` is off"]);
    sandbox().refuses(LIGHTS, "on off\noff on", &["'off,on' if `off` is off"]);
    assert_eq!(sandbox().pipe(LIGHTS, "[[True, true], [TRUE, False]]").answer(), "1\n");
}

#[test]
fn a_character_that_is_a_symbol_is_no_layout() {
    assert_eq!(sandbox().pipe(&format!("{LIGHTS} --symbols '|-'"), "--\n-|").answer(), "1\n");
    assert_eq!(sandbox().pipe(&format!("{LIGHTS} --symbols ' x'"), "xx\nx ").answer(), "1\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_is_told_how_a_board_was_read() {
    let said = sandbox().at_terminal("--preset lights-out --symbols .x xx. x..");
    assert_eq!(
        said,
        "The board is read as 2 rows of 3, with positions from `.` to `x`. The goal is all `.`.\n"
    );
    assert_eq!(sandbox().at_terminal("9 9 12 6 6 6 6 3 6"), "");
}

#[test]
fn an_empty_line_could_part_two_boards() {
    sandbox().refuses(
        LIGHTS,
        "110\n100\n\n011",
        &["line 4: `011` could be more of the board above", "--batch"],
    );
    assert_eq!(sandbox().pipe(LIGHTS, "110\n\n100\n\n000").answer(), "1\n");
    sandbox().refuses(
        &format!("{LIGHTS} --batch"),
        "11\n\n10\n\n\n\n01\n\n11",
        &["a row of a larger board"],
    );
}

#[test]
fn a_sheet_may_have_exponents_but_no_columns_out_of_order() {
    let row = "9E+00,9,1.2e+01,6,6,6,6,3,6";
    assert_eq!(
        sandbox().pipe("--batch", format!("A,B,C,D,E,F,G,H,I\n{row}")).answer(),
        "4 5 8 9\n"
    );
    sandbox().refuses(
        "--batch",
        &format!("B,A,C,D,E,F,G,H,I\n{row}"),
        &["line 1: the columns are out of order"],
    );
}

#[test]
fn hours_never_run_together() {
    let hours = "9 9 12 6 6 6 6 3 6\n".repeat(500);
    sandbox().refuses(
        "--batch",
        &format!("{hours}330 333 303"),
        &["case 501: ", "only steps may run together"],
    );
}

#[test]
fn a_comment_could_stand_between_two_boards() {
    for mark in ["#", "//"] {
        let levels = format!("{mark} Level 1\n11\n10\n{mark} Level 2\n01\n11");
        sandbox().refuses(
            &format!("{LIGHTS} --batch"),
            &levels,
            &["line 4: this comment could be between"],
        );
    }
}

#[test]
fn a_size_that_is_mentioned_is_heeded() {
    for board in [
        "Size: 2x3\n1 1 0 1 0 0",
        "int b[2][3] = {1,1,0,1,0,0};",
        "Board (2x3): 110100",
        "Level (3x2)\n110\n100",
    ] {
        assert_eq!(sandbox().pipe(LIGHTS, board).answer(), "1\n", "{board}");
    }
    sandbox().refuses(LIGHTS, "Level 1 (3x3)\n110\n100", &["given as 3x3"]);
}

#[test]
fn what_a_program_would_read_otherwise_is_refused() {
    for text in [
        r#"{"start":[1,1,0],"goal":[1,1,1]}"#,
        "np.transpose([[1,1,0],[1,0,0]])",
        "[1] 1 1 0 1 0 0",
    ] {
        sandbox().refuses(LIGHTS, text, &["line 1: "]);
    }
}

#[test]
fn the_flags_of_lights_out_are_not_ignored_with_a_rules_file() {
    let sandbox = sandbox();
    sandbox.write("lock.toml", "positions = 2\nturns = [[1]]");
    for flag in ["--wrap", "--press cross"] {
        sandbox.run(&format!("--rules lock.toml {flag} 1")).ends(2, "cannot be used with");
    }
}

#[test]
fn advice_on_the_preset_can_be_followed() {
    let sandbox = sandbox();
    sandbox.refuses("--preset lights-out:3", "311/111/111", &["`:4` in place of `:3`"]);
    sandbox.refuses("--preset lights-out:3", "111111111", &["3x3:3 for 3", "3x3 for on and off"]);
    sandbox.refuses("--preset lights-out", "#.#/.#./#.#", &["--symbols='.#' if `.` is off"]);
}
