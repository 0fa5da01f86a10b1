//! `--csv` and `--feedback`.

use super::{RIGHT_SCRIPT, classroom};

/// The cells of each row.
fn rows(sheet: &str) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(sheet.as_bytes());
    reader.deserialize().map(Result::unwrap).collect()
}

#[test]
fn the_gradebook_has_a_header_and_a_row_a_student() {
    let sandbox = classroom();
    sandbox.write("class/ann.sh", RIGHT_SCRIPT).write("class/cy.rs", "fn main() { solve() }");
    sandbox.write("class/bo.sh", "#!/bin/sh\necho 'no, \"sorry\"' >&2; exit 3\n");
    let run = sandbox.run("judge --tests tests class --csv -o marks.csv");
    assert_eq!((run.code, run.out.as_str()), (1, ""));

    let sheet = sandbox.read("marks.csv");
    assert!(sheet.starts_with(
        "\u{feff}student,passed,tests,not_run,verdict,seconds,memory,reason,program\n"
    ));
    assert_eq!(sheet.lines().count(), 4, "{sheet}");
    let [_, ann, bo, cy] = &rows(&sheet)[..] else { panic!("{sheet}") };
    assert_eq!(ann[..5], ["ann", "1", "1", "0", "ok"]);
    assert!(ann[5].starts_with("0.") && ann[5].len() == "0.001".len(), "{ann:?}");
    assert!(ann[6].parse::<u64>().unwrap() > 100_000);
    assert_eq!(ann[7..], ["", "class/ann.sh"]);
    assert_eq!(bo[..5], ["bo", "0", "1", "0", "crashed"]);
    assert!(bo[7].ends_with("no, \"sorry\""), "{bo:?}");
    assert_eq!(cy[..7], ["cy", "0", "1", "1", "compile error", "", ""]);
    assert!(cy[7].contains("`solve`"), "{cy:?}");

    sandbox.run("judge class --csv --json").ends(2, "cannot be used with");
}

#[test]
fn a_name_stays_text() {
    let sandbox = classroom();
    for name in [" =1", "+1", "-1", "=1+1", "@SUM(1)", "a\nb", "c,\"d\"", "e\x1b[2J", "＝1"] {
        sandbox.write(&format!("class/{name}.sh"), RIGHT_SCRIPT);
    }
    let sheet = sandbox.run("judge --tests tests class --csv --feedback letters").answer();
    let names: Vec<String> = rows(&sheet)[1..].iter().map(|row| row[0].clone()).collect();
    let shown =
        ["' =1", "'+1", "'-1", "'=1+1", "'@SUM(1)", "a\nb", "c,\"d\"", "e\\u{1b}[2J", "'＝1"];
    assert_eq!(names, shown);
    assert_eq!(sandbox.list("letters")[3..6], ["=1+1.txt", "@SUM(1).txt", "a_b.txt"]);

    let table = sandbox.run("judge --tests tests class").answer();
    assert_eq!(table.lines().count(), 1 + names.len(), "{table}");
    assert!(!table.contains('\x1b'), "{table}");
}

#[test]
fn names_in_another_encoding_still_differ() {
    let sandbox = classroom();
    sandbox.write("right", RIGHT_SCRIPT);
    sandbox.shell("mkdir class; for name in '\\325\\305' '\\300\\356'; do cp right class/$(printf $name).sh; done").answer();
    let sheet = sandbox.run("judge --tests tests class --csv").answer();
    assert!(sheet.starts_with("student,"), "{sheet}");
    assert_eq!([&rows(&sheet)[1][0], &rows(&sheet)[2][0]], ["%C0%EE", "%D5%C5"]);
}

#[test]
fn earlier_marks_in_the_class_are_replaced() {
    let sandbox = classroom();
    sandbox.write("class/ann.sh", RIGHT_SCRIPT);
    for _ in 0..2 {
        sandbox.run("judge --tests tests class --csv -o class/marks.csv").answer();
        assert_eq!(sandbox.read("class/marks.csv").lines().count(), 2);
    }
}

#[test]
fn a_program_that_passes_is_told_what_strict_would_refuse() {
    let sandbox = classroom();
    sandbox.write("class/ann.sh", "#!/bin/sh\necho '4 5 8 9 '\n");
    let sheet = sandbox.run("judge --tests tests class --csv --feedback letters").answer();
    for report in [sheet, sandbox.read("letters/ann.txt")] {
        assert!(report.contains("line 1, column 8 has a space, expected a newline"), "{report}");
    }
}

#[test]
fn each_letter_has_one_students_report() {
    let sandbox = classroom();
    sandbox.write("class/ann.sh", RIGHT_SCRIPT).write("class/Ann.sh", "#!/bin/sh\nexit 3\n");
    sandbox.write("class/zed.sh", "#!/bin/sh\necho 4 5 8\n");
    // The second run finds the letters in the class's folder, and takes them for no student.
    for _ in 0..2 {
        let run =
            sandbox.run("judge --tests tests class ./no/file ./no/file --feedback class/letters");
        assert_eq!(run.code, 1, "{run:?}");
        let letters = ["Ann.txt", "ann (2).txt", "no_file (2).txt", "no_file.txt", "zed.txt"];
        assert_eq!(sandbox.list("class/letters"), letters);
    }
    assert!(sandbox.read("class/letters/Ann.txt").contains("Ann: crashed"));
    assert!(sandbox.read("class/letters/ann (2).txt").contains("1/1  ok"));
    let letter = sandbox.read("class/letters/zed.txt");
    assert!(letter.contains("zed: wrong answer") && letter.contains("expected  4 5 8 9"));
    assert!(!letter.contains("Ann") && !letter.contains("ann"), "{letter}");
}

#[test]
fn a_closed_pipe_loses_no_letter() {
    let sandbox = classroom();
    let script = "mkfifo pipe; exec 3<> pipe 4> pipe 3<&-
        $0 judge --tests tests true --csv --feedback letters >&4";
    assert_eq!(sandbox.shell(script).code, 1);
    assert!(sandbox.read("letters/true.txt").contains("wrong answer"));
}

#[test]
fn nothing_replaces_a_program_or_a_test() {
    let sandbox = classroom();
    let files = [
        "class/ann.sh",
        "class/bo/run",
        "class/bo/bo.txt",
        "class/cy.zip",
        "class/a.h",
        "class/.hidden",
        "mine/ann.txt",
        "notes/ann.txt",
    ];
    for file in files {
        sandbox.write(file, if file.starts_with("notes") { "A note" } else { RIGHT_SCRIPT });
    }
    sandbox.shell("mkdir linked; ln -s ../tests/sample.in linked/ann.txt").answer();
    let before = files.map(|file| sandbox.read(file));
    for (flags, cause) in [
        ("-o class/ann.sh", "it is also an input"),
        ("-o class/bo/run", "it is also an input"),
        ("-o class/cy.zip", "it is also an input"),
        ("-o class/a.h", "only earlier marks are replaced"),
        ("-o class/.hidden", "only earlier marks are replaced"),
        ("--feedback notes", "is no letter"),
        ("--feedback class/bo", "it is a student's folder"),
        ("--feedback mine mine/ann.txt", "it is also an input"),
        ("--feedback linked", "it is also an input"),
        ("--feedback class/.", "it is the class's folder"),
        ("--feedback class/ann.sh", "cannot write"),
        ("--feedback letters -o ./letters/bo.txt", "both a student's letter and the file of -o"),
    ] {
        sandbox.run(&format!("judge --tests tests class {flags}")).ends(2, cause);
    }
    assert_eq!(files.map(|file| sandbox.read(file)), before);
}
