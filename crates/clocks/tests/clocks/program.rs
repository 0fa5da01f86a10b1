//! The program's contract: the part that it shares with `shuttle`, and its own.

use test_kit::contract::{Subject, encodings, fuzz};

use crate::sandbox;

const SAMPLE: &str = "4 5 8 9\n";
/// Two dials; the first button turns both, the second only the second.
const DIALS: &str = "clocks = 2\npositions = 10\nmoves = [\n  [1, 2],\n  [2],\n]\n";

fn subject() -> Subject {
    let sample = ("9 9 12 6 6 6 6 3 6", SAMPLE);
    let other = ("12 9 12 9 9 9 12 9 12", "5\n");
    let hungry = "--preset lights-out:7x7 --method bfs 1111111 1111111 1111111 1111111 1111111 1111111 1111111";
    Subject { sandbox: sandbox(), sample, other, hungry }
}

test_kit::contract_tests!(subject);

#[test]
fn the_values_decide_the_encoding() {
    let sandbox = sandbox();
    let samples = [
        "3 3 0 2 2 2 2 1 2",
        "9 9 0 6 6 6 6 3 6",
        "270 270 0 180 180 180 180 90 180",
        "270 270 000 180 180 180 180 090 180",
        "009 009 012 006 006 006 006 003 006",
        "330\n222\n212",
        "330222212",
        "330\n2 2 2\n212",
        "9 9 12 / 6 6 6 / 6 3 6",
        "330/222/212",
        "270° 270° 0° 180° 180° 180° 180° 90° 180°",
        "9:00 9:00 12:00 06:00 6:00 6:00 6:00 3:00 6:00:00",
    ];
    for sample in samples {
        for flags in ["", "--batch"] {
            let run = sandbox.pipe(flags, sample);
            assert_eq!((&run.out[..], &run.err[..]), (SAMPLE, ""), "{sample} {flags}");
        }
    }
}

#[test]
fn nine_threes_are_hours_unless_something_says_steps() {
    let sandbox = sandbox();
    let threes = "3 3 3 3 3 3 3 3 3";
    let moves = |flags: &str, input: &str| {
        let run = sandbox.pipe(flags, input);
        assert_eq!(run.err, "");
        run.out.lines().next().unwrap().split(' ').count()
    };
    assert_eq!(moves("", threes), 23);
    assert_eq!(moves("--encoding hours", threes), 23);
    assert_eq!(moves("--encoding steps", threes), 13);
    assert_eq!(moves("", "333 333 333"), 13);
    assert_eq!(moves("--batch", &format!("{threes}\n3 3 0 2 2 2 2 1 2")), 13);
    assert_eq!(moves("--batch", &format!("{threes}\n9 9 12 6 6 6 6 3 6")), 23);
}

#[test]
fn rows_run_together_are_told_from_values() {
    let sandbox = sandbox();
    let lights = |flags: &str, input: &str| {
        sandbox.pipe(&format!("--preset lights-out:{flags}"), input).answer()
    };
    assert_eq!(lights("2x2", "11\n10"), "1\n");
    assert_eq!(lights("2x2", "01 01 01 00"), "1\n");
    assert_eq!(lights("2x2:10", "09 9 9 00"), "1\n");
    assert_eq!(lights("2x2:10 --batch", "9 9 9 00 9 9 9 00"), "1\n1\n");
    assert_eq!(lights("2x2:12", "11 11 11 00"), "1\n");
    assert_eq!(lights("3x3 --batch", &"000\n".repeat(9)), "\n\n\n");
    assert_eq!(lights("1x5", "00111"), "4\n");
}

#[test]
fn a_value_out_of_range_is_not_taken_for_a_row() {
    let sandbox = sandbox();
    sandbox
        .write("dials", DIALS)
        .pipe("--rules dials --batch", "3 4\n12 13")
        .ends(2, "line 2: found `12`");
    sandbox.run("0 0 0 0 0 0 120").ends(2, "found `120`");
}

#[test]
fn a_case_that_lost_or_gained_a_value_is_named() {
    let sandbox = sandbox();
    let right = "9 9 12 6 6 6 6 3 6\n";
    let short = "9 9 12 6 6 6 6 3\n";
    let long = "9 9 12 6 6 6 6 3 6 6\n";
    let batch = |cases: &[&str]| sandbox.pipe("--batch", cases.concat());
    for wrong in [short, long, "9 9 12\n6 6\n6 3 6\n", "9 9 12\n6 6 6 6\n6 3 6\n"] {
        batch(&[right, wrong, right, right]).ends(2, "error: case 2: ");
    }
    batch(&[right, right, short]).ends(2, "error: case 3: ");
    batch(&[right, short, long]).ends(2, "error: case 2: ");
    let run = batch(&[&right.replace('\n', " "), right, &right.replace(' ', "\n"), right]);
    assert_eq!((run.out, &run.err[..]), (SAMPLE.repeat(4), ""));
}

#[test]
fn a_grid_with_rows_and_columns_swapped_is_refused() {
    let sandbox = sandbox();
    let grid = "1 1 0\n1 0 0\n0 0 0\n0 0 0\n";
    sandbox.pipe("--preset lights-out:3x4", grid).ends(2, "written as 4 rows of 3");
    let run = sandbox.pipe("--preset lights-out:4x3", grid);
    assert_eq!((&run.out[..], &run.err[..]), ("1\n", ""));
}

#[test]
fn any_settles_for_a_solution_when_a_limit_stops_the_proof() {
    let moves: Vec<[usize; 1]> = (0..64).map(|number| [number % 16 + 1]).collect();
    let sandbox = sandbox();
    let flags = "--rules spares --max-memory 20K 1111111111111111";
    sandbox.write("spares", format!("clocks = 16\npositions = 2\nmoves = {moves:?}"));
    sandbox.run(flags).ends(3, "--any");
    let run = sandbox.run(&format!("{flags} --any"));
    run.ends(0, "not proved shortest");
    assert_eq!(run.out.split(' ').count(), 16);
}

#[test]
fn a_rules_file_is_read_however_it_is_saved() {
    let sandbox = sandbox();
    let titled =
        format!("My dials\n--------\n# version 2\n{}", DIALS.replace("],\n", "], # button 1\n"));
    let mut files = encodings(DIALS);
    files.push(titled.into_bytes());
    files.push(DIALS.replace(',', "，").into_bytes());
    for bytes in files {
        sandbox.write("rules.toml", bytes);
        assert_eq!(sandbox.run("--rules rules.toml 9 7").answer(), "1 2 2\n");
    }
}

#[test]
fn any_bytes_as_rules_give_an_answer_or_an_error() {
    let sandbox = sandbox();
    let pieces = [
        "clocks = 2\n",
        "positions = 4\n",
        "columns = ",
        "moves = [",
        "[1, -2]",
        "[]",
        ",",
        "]\n",
        "0",
        "-2147483648",
        "é",
        "\"",
        "\n",
        "#",
    ];
    fuzz(80, &pieces, |bytes| {
        let run = sandbox.write("rules.toml", bytes).run("--rules rules.toml 1 3");
        let is_answer = run.code < 2 && run.err.is_empty();
        let is_error = run.code == 2 && run.err.starts_with("error: ");
        assert!(is_answer || is_error, "{run:?}");
    });
}

#[test]
fn a_seed_gives_the_same_input_in_every_release() {
    let sandbox = sandbox();
    let fixtures = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/clocks");
    for rules in ["v1-statues", "v2-statues", "v2-lock", "v2-alike", "v2-grid"] {
        let name = format!("{rules}.toml");
        sandbox.write(&name, std::fs::read(fixtures.join(&name)).unwrap());
    }
    let transcript = sandbox.transcript(&[
        "generate --seed 1",
        "generate --seed 2 --length 20 --encoding steps",
        "generate --seed 3 --preset lights-out:4x4 --length 5",
        "generate --seed 4 --preset lights-out:5x5 --length 15",
        "generate --seed 5 --preset lights-out:2x3:12",
        "generate --seed 6 --rules v1-statues.toml --length 6",
        "generate --seed 7 --length 27 --encoding degrees",
        "generate --seed 8 --to '3 6 9 12 3 6 9 12 3'",
        "generate --seed 9 --preset lights-out:2x3:6 --length 17",
        "generate --seed 1 --rules v2-statues.toml",
        "generate --seed 2 --rules v2-statues.toml --length 4",
        "generate --seed 3 --rules v2-lock.toml",
        "generate --seed 4 --rules v2-lock.toml --length 3",
        "generate --seed 5 --rules v2-alike.toml --length 2",
        "generate --seed 6 --rules v2-grid.toml",
        "generate --seed 7 --preset hexagon:3:6",
        "generate --seed 8 --preset rubiks-clock",
        "generate --seed 9 --preset rubiks-clock --length 5",
        "generate --seed 10 --preset lights-out:4x5:3 --wrap --press square --amounts either",
        "generate --seed 11 --preset lights-out:3x3 --symbols .x --to same --length 3",
    ]);
    insta::assert_snapshot!(transcript);

    sandbox.run("generate --seed 12 --suite tests").answer();
    assert_eq!(sandbox.read("tests/31-long.in"), "3 3 3\n6 9 9\n6 6 6\n");
}

#[test]
fn generate_makes_every_length_that_exists_and_no_other() {
    let sandbox = sandbox();
    for (rules, longest) in [
        ("", 27),
        ("--preset lights-out:5x5", 15),
        ("--to '3 6 9 12 3 6 9 12 3' --encoding hours", 27),
    ] {
        for length in 0..=longest {
            let input = sandbox
                .run(&format!("generate {rules} --length {length} --seed {length}"))
                .answer();
            assert_eq!(sandbox.pipe(rules, input).answer().split_whitespace().count(), length);
        }
        sandbox
            .run(&format!("generate {rules} --length {}", longest + 1))
            .ends(2, &format!("more than {longest} moves"));
    }
    sandbox.run("generate --preset lights-out:9x9 --length 70").ends(3, "a smaller --length");
}

#[test]
fn a_suite_under_other_rules_passes_its_own_check() {
    let sandbox = sandbox();
    sandbox.write("dials", DIALS);
    for flags in ["--rules dials --to '3 4'", "--preset lights-out:4x4", "--encoding steps"] {
        sandbox.passes_own_suite(flags);
    }
}

#[test]
fn what_is_out_of_reach_names_its_size_and_any() {
    let sandbox = sandbox();
    let all_on = "1 ".repeat(80);
    sandbox.write(
        "tangle",
        format!("clocks = 80\npositions = 2\nmoves = {:?}", crate::large::tangle(80)),
    );
    let run = sandbox.pipe("--rules tangle", &all_on);
    run.ends(3, "2^160 solutions");
    run.ends(3, "Try --any");
    assert_eq!(sandbox.run("--any 330 222 212").err, "");
}

#[test]
#[cfg(target_os = "linux")]
fn equations_that_outgrow_the_address_space_stop_cleanly() {
    sandbox()
        .write("lights", "1 ".repeat(64 * 64))
        .shell("ulimit -v 60000; exec $0 --preset lights-out:64x64 --any -i lights")
        .ends(3, "the system's memory limit");
}

#[test]
fn a_unit_names_the_encoding() {
    let sandbox = sandbox();
    assert_eq!(sandbox.run("--preset lights-out:1x1:4 3:00").answer(), "1 1 1\n");
    assert_eq!(sandbox.run(&"3:00 ".repeat(9)).err, "");
    sandbox
        .run("--preset lights-out:1x1:4 3:00 --encoding steps")
        .ends(2, "`3:00` could be in hours, or in steps");
    sandbox
        .run("--preset lights-out:1x2:4 3:00 90°")
        .ends(2, "`90°` could be in degrees, or in hours");
    sandbox.run("--preset lights-out:1x1:4 3:30").ends(2, "found `3:30`");
}

#[test]
fn a_line_that_alone_is_a_board_is_that_board_in_a_batch() {
    let sandbox = sandbox();
    sandbox.write("dials", DIALS);
    let dials = ["01 02", "10 10", "12", "3 4"];
    let classic = ["000 000 001", "3 3 0 2 2 2 2 1 2", "001 001 001 001 001 001 001 001 002"];
    for (flags, lines) in [("--rules dials", &dials[..]), ("", &classic)] {
        let alone: String = lines.iter().map(|line| sandbox.pipe(flags, line).answer()).collect();
        assert_eq!(sandbox.pipe(&format!("{flags} --batch"), lines.join("\n")).answer(), alone);
        for line in lines {
            assert_eq!(sandbox.pipe(&format!("{flags} --batch"), line), sandbox.pipe(flags, line));
        }
    }
}

#[test]
fn a_row_of_the_wrong_length_is_named() {
    let sandbox = sandbox();
    sandbox.pipe("", "9 9 12\n6 6\n6 3 6").ends(2, "line 2: row 2 has 2 values, expected 3");
    sandbox.pipe("", "9 9 12 3\n6 6 6\n6 3 6").ends(2, "line 1: row 1 has 4 values, expected 3");
    sandbox.run("9 9 12 / 6 6 6 / 6 3").ends(2, "row 3 has 2 values");
    for row in ["110", "001"] {
        sandbox
            .pipe("--preset lights-out:3x4", format!("1111\n{row}\n1010"))
            .ends(2, "row 2 has 3 values, expected 4");
    }
}

#[test]
fn a_rules_file_is_never_replaced() {
    let sandbox = sandbox();
    sandbox.write("dials", DIALS).run("--rules dials 1 3 -o dials").ends(2, "also an input");
    assert_eq!(sandbox.read("dials"), DIALS);
}

#[test]
#[cfg(target_os = "linux")]
fn counting_keeps_to_the_memory_limit() {
    let sandbox = sandbox();
    sandbox.write("two", "clocks = 2\npositions = 1000\nmoves = [[1], [2]]");
    for method in ["bfs", "bidirectional"] {
        // The address space leaves room for the limit, but not for a table that ignores it.
        let run = sandbox.shell(&format!("ulimit -v 150000; exec $0 --rules two 1 1 --method {method} --count --max-memory 66M --threads 1"));
        assert!(run.out == "1\n" || run.err.contains("the memory limit of 66"), "{run:?}");
    }
}

#[test]
fn a_census_that_is_stopped_prints_its_finished_layers() {
    let run = sandbox().run("census --max-depth 3 --json");
    run.ends(3, "depth limit");
    assert!(run.out.starts_with("{\"layers\":[1,9,45,165],"), "{run:?}");
}

#[test]
fn a_long_list_of_a_rules_file_means_what_a_short_one_does() {
    let sandbox = sandbox();
    let zeros = "0, ".repeat(19);
    let turns = format!(
        "positions = 4\n[turns]\nfirst = [1, {zeros}]\nlast = [ # one's own\n{zeros}\n-1]\n"
    );
    let board = format!("3 {} 1", "0 ".repeat(18));
    assert_eq!(
        sandbox.write("rules", &turns).pipe("--rules rules", &board).answer(),
        "first last\n"
    );
    sandbox
        .write("rules", format!("{turns}first = [1, {zeros}]"))
        .pipe("--rules rules", &board)
        .ends(2, "7 | first = [1, 0,");
}

#[test]
#[cfg(target_os = "linux")]
fn a_large_rules_file_takes_little_memory() {
    let sandbox = sandbox();
    let limited = |rules: String| {
        sandbox.write("rules", rules).shell("ulimit -v 200000; exec $0 --threads 1 --rules rules 4")
    };
    let with_moves = |moves: String| format!("clocks = 1\npositions = 7\nmoves = [{moves}]");
    // The one move turns the clock 1,400,003 steps, which is 3.
    assert_eq!(limited(with_moves(format!("[{}]", "1,".repeat(1_400_003)))).answer(), "1\n");
    limited(with_moves("[1],".repeat(1_000_000))).ends(2, "it may have 4096 moves");
    limited(with_moves(format!("[{}],", "1,".repeat(300)).repeat(5000)))
        .ends(2, "the number of moves is 5000");
}
