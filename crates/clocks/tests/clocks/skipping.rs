//! What could be data is never skipped.

use crate::sandbox;

const STATUES: &str = "positions = 4\nsymbols = 'north,east,south,west'\nturns = [[1, 1, 1, 1]]";
const DIALS: &str = "clocks = 2\npositions = 10\nmoves = [[1, 2], [2]]";
const SAMPLE: &str = "9 9 12 6 6 6 6 3 6\n";

#[test]
fn a_rule_that_has_lost_its_sign_is_no_title() {
    let sandbox = sandbox();
    let rules = [
        "amounts: either",
        "stops true",
        "stops",
        "Amounts: either",
        "amount either",
        "To: same",
        "Amounts - any",
        "STOPS are on",
        "- To east west",
        "\"stops\": true",
    ];
    for rule in rules {
        sandbox.write("rules", format!("My lock\n{rule}\n{DIALS}"));
        sandbox.run("--rules rules 9 7").ends(2, "line 2");
    }
    for title in
        ["Clock tower", "Stop the clocks", "author: unknown", "--- Lock ---", "1. The lock"]
    {
        sandbox.write("rules", format!("{title}\n{DIALS}"));
        assert_eq!(sandbox.run("--rules rules 9 7").answer(), "1 2 2\n", "{title}");
    }
}

#[test]
fn a_line_with_a_boards_number_of_words_is_no_title() {
    let sandbox = sandbox();
    sandbox.write("statues", STATUES);
    let right = "west west west west\n";
    for wrong in ["est wst nrth south", "up down left right"] {
        sandbox.pipe("--rules statues --batch", format!("{wrong}\n{right}")).ends(2, "line 1: ");
        sandbox
            .pipe("--rules statues --batch", format!("{right}{wrong}\n{right}"))
            .ends(2, "line 2: ");
        sandbox.pipe("--rules statues --batch", format!("{right}{wrong}")).ends(2, "line 2: ");
    }
    let in_words = "nine nine twelve six six six six three six\n";
    sandbox.pipe("--batch", format!("{in_words}{SAMPLE}")).ends(2, "line 1: ");
    sandbox.pipe("--batch", format!("{SAMPLE}{in_words}")).ends(2, "line 2: ");
    let in_rows = "nine nine twelve\nsix six six\nsix three six\n";
    sandbox.pipe("--batch", format!("{SAMPLE}{in_rows}")).ends(2, "case 2: ");
}

#[test]
fn numbered_titles_and_the_names_of_columns_are_still_skipped() {
    let sandbox = sandbox();
    sandbox.write("dials", DIALS);
    let numbered = sandbox.pipe("--rules dials --batch", "Case 1\n9 9\nCase 2:\n0 9");
    assert_eq!((&numbered.out[..], &numbered.err[..]), ("1\n2\n", ""));

    let sheet = format!("A,B,C,D,E,F,G,H,I\n{SAMPLE}");
    assert_eq!(sandbox.pipe("", &sheet).answer(), "4 5 8 9\n");
    assert_eq!(sandbox.pipe("--batch", &sheet).answer(), "4 5 8 9\n");
}

#[test]
fn a_hash_where_a_cell_would_stand_is_no_comment() {
    let sandbox = sandbox();
    let boards = [
        ("lights-out", "###\nxxx\nx.x", 1),
        ("lights-out", "x x x\nx . x\n# # #", 3),
        ("lights-out", "# # #\nxxx\nx.x", 1),
        ("lights-out", "#-#\nxxx\nx.x", 1),
        ("lights-out", "x . #\nx x #\nx . #", 1),
        ("lights-out", "x # .\nx # x", 1),
        ("lights-out", "x x x\n# . x\nx x x", 2),
        ("lights-out --batch", "xxx\nx.x\n\n##\n##", 4),
        ("lights-out:2x2 --batch", "xx\nx.\n##\n##", 3),
    ];
    for (preset, board, line) in boards {
        let run = sandbox.pipe(&format!("--symbols .x --preset {preset}"), board);
        run.ends(2, &format!("line {line}: found `#`"));
    }
    sandbox.run("--preset lights-out --symbols .x xxx ### x.x").ends(2, "found `#`");
}

#[test]
fn a_row_with_one_spoiled_cell_is_not_skipped() {
    let sandbox = sandbox();
    for cell in ["NaN", "n/a", "about 1", "#DIV/0!"] {
        sandbox
            .pipe("--preset lights-out", format!("{cell},1,0\n1,0,1\n0,1,1"))
            .ends(2, "line 1: ");
    }
    sandbox.write("statues", STATUES);
    let batch = "west,west,west,west\nwest,\"not yet seen\",north,east\n";
    sandbox.pipe("--rules statues --batch", batch).ends(2, "line 2: found `not`");
}

#[test]
fn other_comments_are_still_skipped() {
    let commented = [
        "########\n# Level\n########\n11\n10",
        "# 1\n11 # 1\n10 # 2",
        "1 1 # 1\n1 0 # 2",
        "1 1 #\n1 0",
        "# 0 1\n# 1 1\n#\n#\n1 1\n1 0",
    ];
    for board in commented {
        assert_eq!(sandbox().pipe("--preset lights-out", board).answer(), "1\n", "{board}");
    }
    assert_eq!(sandbox().pipe("--preset lights-out:1x1", "#/\n1").answer(), "1\n");
}

#[test]
fn a_board_that_goes_on_after_an_empty_line_is_refused() {
    let sandbox = sandbox();
    let stitched = "9 9 12\n6 6 6\n\n9 9 12\n6 6 6\n6 3 6\n6 3 6\n";
    sandbox
        .pipe("--batch", stitched)
        .ends(2, "case 1: standard input, line 2: the board has only 6 of its 9");
    let double_spaced = sandbox.pipe("--batch", "9 9 12\n\n6 6 6\n\n6 3 6\n\n".repeat(2));
    assert_eq!((&double_spaced.out[..], &double_spaced.err[..]), ("4 5 8 9\n4 5 8 9\n", ""));
}

#[test]
fn a_goal_below_the_table_of_moves_is_refused() {
    let sandbox = sandbox();
    sandbox.write("rules", "positions = 4\n[turns]\nleft = [1, 0]\nto = [1, 1]");
    sandbox.run("--rules rules 3 3").ends(2, "`to` could be the goal, or a move");
    sandbox.write("rules", "positions = 4\nto = 0\n[turns]\nleft = [1, 0]\nto = [1, 1]");
    assert_eq!(sandbox.run("--rules rules 3 3").answer(), "to\n");
}

#[test]
fn a_batch_may_open_with_its_number_of_cases() {
    let sandbox = sandbox();
    sandbox.write("statues", STATUES);
    let kinds = [
        ("", SAMPLE),
        ("", "330\n222\n212\n"),
        ("--rules statues", "west west west west\n"),
        ("--preset lights-out", "\n11\n10\n"),
        ("--preset lights-out --symbols .x", "Level\nxx\nx.\n"),
        ("--preset rubiks-clock", "UR1+ y2 ALL2-\n"),
    ];
    for (flags, case) in kinds {
        let flags = format!("{flags} --batch");
        for count in [2, 12] {
            let cases = case.repeat(count);
            let counted = sandbox.pipe(&flags, format!("{count}\n{cases}"));
            assert_eq!(counted, sandbox.pipe(&flags, &cases), "{flags}");
            assert_eq!(counted.answer().lines().count(), count);
        }
        let miscounted = sandbox.pipe(&flags, format!("3\n{}", case.repeat(2)));
        miscounted.ends(2, "line 1: the number of cases is given as 3, but the batch has 2");
    }
    sandbox.pipe("--batch", format!("2\n{SAMPLE}9 9 7 6 6 6 6 3 6")).ends(2, "line 3: found `7`");
}

#[test]
fn a_spreadsheets_empty_row_parts_two_boards() {
    let run = sandbox().pipe("--preset lights-out --batch", "1,1\n1,0\n,\n0,1\n1,1\n");
    assert_eq!(run.answer(), "1\n4\n");
}

#[test]
fn a_hexagon_may_be_typed_in_a_square() {
    let sandbox = sandbox();
    let show = |rows: &str| sandbox.run(&format!("show --preset hexagon:3 {rows}"));
    let plain = show("110 0111 01100 1010 001");
    assert!(plain.code < 2, "{plain:?}");
    for padded in [
        "110__ 0111_ 01100 _1010 __001",
        "__110 _0111 01100 1010_ 001__",
        "_110_ 0111_ 01100 1010_ _001_",
    ] {
        assert_eq!(show(padded), plain);
    }
    assert_eq!(show("11___ 0111_ 01100 _1010 __001"), show("11_ 0111 01100 1010 001"));
    show("_11__ 0111_ 01100 _1010 __001").ends(2, "row 1 has 5 values, expected 3");
}

#[test]
#[cfg(target_os = "linux")]
fn a_large_batch_takes_memory_in_proportion_to_its_text() {
    const BOARDS: usize = 100_000;
    let sandbox = sandbox();
    sandbox.write("many", "Level 1\nxx...\nx....\n.....\n.....\n.....\n".repeat(BOARDS));
    sandbox.write("endless", "x\n".repeat(5_000_000));
    let limited = |flags: &str| {
        sandbox.shell(&format!("ulimit -v 80000; exec $0 --preset lights-out --threads 1 {flags}"))
    };
    assert_eq!(limited("--symbols .x --batch -i many").answer(), "1\n".repeat(BOARDS));
    limited("--symbols .x -i endless").ends(2, "line 16385: the board has more than");
    limited("--batch -i endless").ends(2, "line 1: found `x`");
}

#[test]
fn a_label_is_followed_by_data() {
    let sandbox = sandbox();
    let batch = sandbox.pipe("--batch --json", format!("Case #1: {SAMPLE}{SAMPLE}")).answer();
    assert!(
        batch.starts_with(
            r##"{"moves":[4,5,8,9],"length":4,"method":"algebra","title":"Case #1"}"##
        )
    );
    assert_eq!(batch.lines().count(), 2);
    for board in ["Board: 110\n100\n000", "Level: 1\n110\n100\n000"] {
        assert_eq!(sandbox.pipe("--preset lights-out", board).answer(), "1\n");
    }
    let scrambles = sandbox.pipe("--preset rubiks-clock --batch", "Scramble #1: UR3+\nU1+");
    assert_eq!(scrambles.answer(), "UR3-\nU1-\n");
}

#[test]
fn a_mistyped_case_is_no_title() {
    let mistyped = [
        ("--batch", "OO0333030\n330222212", 1),
        ("--batch", "330222212\nsample 33O222212", 2),
        ("--preset rubiks-clock --batch", "U1+\nUR 3+ DR 2-", 2),
        ("--preset lights-out --symbols .x", "…\nx.x\nxxx", 1),
        ("--preset lights-out --symbols .x", "xx:\nx.x\nxxx", 1),
        ("--preset lights-out", "NaN 1\n1 0\n0 1", 1),
    ];
    for (flags, input, line) in mistyped {
        sandbox().pipe(flags, input).ends(2, &format!("line {line}: found"));
    }
}

#[test]
fn a_case_with_a_number_is_no_comment() {
    for case in
        ["Test #1 - 330 222 212", "Case #1 [3,3,0,2,2,2,2,1,2]", "#1: 330 222 212", "#1 330222212"]
    {
        let batch = format!("{case}\n#330 222 212\n/* last */\n*** Easy ***\n030 333 030");
        assert_eq!(sandbox().pipe("--batch", batch).answer(), "4 5 8 9\n5\n", "{case}");
    }
    let scrambles = |text| sandbox().pipe("--preset rubiks-clock --batch", text);
    assert_eq!(scrambles("Scramble #1 UR3+\nScramble #2 U1+").answer(), "UR3-\nU1-\n");
    scrambles("1. 7.11 UR3+\n2. 8.11\n3. 9.00 U1+").ends(2, "line 2: ");
}

#[test]
fn a_variable_fills_in_for_no_lost_value() {
    assert_eq!(sandbox().pipe("", "N = 3\n9 9 12\n6 6 6\n6 3 6").answer(), "4 5 8 9\n");
    sandbox().refuses("", "N = 3\n9 12\n6 6 6\n6 3 6", &["line 2: row 1 has 2 values"]);
}

#[test]
fn the_label_of_a_row_starts_no_board() {
    let run =
        sandbox().pipe("--preset lights-out --batch", "Row 1: 1 1 0\nRow 2: 1 0 0\nRow 3: 0 0 0");
    assert_eq!(run.answer(), "1\n");
}
