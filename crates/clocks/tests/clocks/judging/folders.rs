//! Who the students of a folder are.

use test_kit::class::assert_tmp_is_unused;

use super::{RIGHT_RUST, RIGHT_SCRIPT, SAMPLE, assert_fails, classroom, column, marks, marks_in};

#[test]
fn each_entry_is_a_student_in_order_of_name() {
    let sandbox = classroom();
    for file in ["s10.sh", "s9.sh", "O'Neil/a \"b\"/run", "ann k.sh", "j.smith/run", "-rf.sh"] {
        sandbox.write(&format!("class/{file}"), RIGHT_SCRIPT);
    }
    let marks = marks(&sandbox, "class 'echo 4 5 8 9' \"class/O'Neil\"");
    let students = ["-rf", "ann k", "j.smith", "O'Neil", "s9", "s10", "echo 4 5 8 9", "a \"b\""];
    assert_eq!(column(&marks, "student"), students);
    assert_eq!(column(&marks, "verdict"), ["ok"; 8]);
    assert_eq!(
        column(&marks, "program")[1..4],
        ["class/ann k.sh", "class/j.smith", "class/O'Neil"]
    );
}

#[test]
fn what_is_no_students_has_no_row() {
    let sandbox = classroom();
    for file in ["ann/run", ".hidden.sh", "__MACOSX/ann.sh", "ann/.git/hook", "ann/__MACOSX/run"] {
        sandbox.write(&format!("class/{file}"), RIGHT_SCRIPT);
    }
    for file in ["README.md", "Thumbs.db", "~$marks.xlsx", "shared.h"] {
        sandbox.write(&format!("class/{file}"), "Hello");
    }
    sandbox.run("judge --tests tests class 'echo 4 5 8 9' --feedback class/old").answer();
    for flags in ["--csv -o class/last.csv", "--json -o class/last.json", "-o class/last.txt"] {
        sandbox.run(&format!("judge --tests tests class {flags}")).answer();
    }
    // A pipe would block whoever opened it.
    sandbox.shell("mkfifo class/pipe.c; $0 judge --csv --tests tests class > class/now.csv");
    let rows: Vec<String> =
        sandbox.read("class/now.csv").lines().map(|row| row[..4].to_owned()).collect();
    assert_eq!(rows, ["stud", "ann,", "pipe"]);
}

#[test]
fn a_source_imports_its_students_files_and_no_classmates() {
    let sandbox = classroom();
    sandbox.write("class/clocks.rs", "mod bo; fn main() { bo::main() }");
    sandbox.write("class/bo.rs", format!("pub {RIGHT_RUST}"));
    assert_eq!(column(&marks(&sandbox, "class"), "verdict"), ["ok", "compile error"]);
    let alone = sandbox.shell("cd class; $0 judge --json --tests ../tests clocks.rs");
    assert_eq!(column(&marks_in(&alone), "verdict"), ["ok"]);
}

#[test]
fn the_folder_of_the_tests_is_no_student() {
    let sandbox = classroom();
    sandbox.write("class/ann.sh", RIGHT_SCRIPT).write("class/tests/make.py", "");
    let run =
        sandbox.write("class/tests/1.in", SAMPLE).run("judge --json --tests class/tests class");
    assert_eq!(column(&marks_in(&run), "student"), ["ann"]);
    sandbox.write("class/one.in", SAMPLE).write("class/one.out", "");
    let run = sandbox.run("judge --json --tests class/one.in class");
    let marks = marks_in(&run);
    assert_eq!(column(&marks, "student"), ["ann", "tests"]);
    assert_eq!((&marks[0]["passed"], &marks[0]["tests"]), (&1.into(), &1.into()));
}

#[test]
fn an_empty_folder_is_an_error_unless_there_are_others_to_mark() {
    let sandbox = classroom();
    sandbox.write("empty/.DS_Store", "").write("class/ann/notes.txt", "");
    sandbox.write("class/bo.sh", RIGHT_SCRIPT);
    sandbox.run("judge empty").ends(2, "empty: it holds no student's work");
    let marks = marks(&sandbox, "empty class");
    assert_fails(&marks[0], "cannot run", "no student's work");
    assert_fails(&marks[1], "cannot run", "no executable, and no source");
    assert_eq!(marks[2]["verdict"], "ok");
}

#[test]
fn a_mistyped_class_replaces_no_marks() {
    let sandbox = classroom();
    sandbox.write("class/ann.sh", RIGHT_SCRIPT);
    let judge = |class| sandbox.run(&format!("judge --tests tests --csv -o marks.csv {class}"));
    judge("class").answer();
    let earlier = sandbox.read("marks.csv");
    for class in ["clas", "clas/", "'lab 1.zip'", "clas other.zip"] {
        judge(class).ends(2, "was not found, so marks.csv is kept");
        assert_eq!(sandbox.read("marks.csv"), earlier);
    }
    judge("'echo 4 5 8 9'").answer();
    assert_ne!(sandbox.read("marks.csv"), earlier);
}

#[test]
fn a_folder_with_no_program_does_not_hide_a_command() {
    let sandbox = classroom();
    sandbox.write("clocks/notes.txt", "");
    assert_eq!(column(&marks(&sandbox, "clocks"), "verdict"), ["ok"]);
}

#[test]
fn a_link_is_followed_only_if_the_coach_names_it() {
    let sandbox = classroom();
    sandbox.write("class/ann/run", RIGHT_SCRIPT);
    sandbox
        .shell("ln -s .. class/ann/up; ln -s class linked; ln -s class/ann/run bo; ln -s cy cy")
        .answer();
    let marks = marks(&sandbox, "linked bo cy");
    assert_eq!(column(&marks[..2], "verdict"), ["ok", "ok"]);
    assert_fails(&marks[2], "cannot run", "a link that loops");
}

#[test]
fn two_students_of_one_name_are_told_apart() {
    let sandbox = classroom();
    for file in ["a/ann.sh", "a/ann/run", "a/bo.sh", "a/cy.sh", "b/bo.sh"] {
        sandbox.write(file, RIGHT_SCRIPT);
    }
    let run = sandbox.run("judge --json --tests tests a b");
    assert_eq!(column(&marks_in(&run), "student"), ["ann", "ann.sh", "a/bo.sh", "cy", "b/bo.sh"]);
    run.ends(0, "share a name, so they are marked as ann, ann.sh, a/bo.sh and b/bo.sh");
}

#[test]
fn a_script_runs_however_it_was_saved_or_gets_the_true_cause() {
    let sandbox = classroom();
    let windows = "#!/usr/bin/env sh\r\nif true; then\r\n  echo 4 5 8 9\r\nfi\r\n";
    sandbox.write("class/crlf", windows).write("class/marked", format!("\u{feff}{RIGHT_SCRIPT}"));
    sandbox.write("class/old", "#!/no/such/python\n").write("plain", "#!/bin/sh\r\n");
    // It finds its answer only if it runs where it is, and by its own first line.
    sandbox
        .write("own.py", "#!/bin/sh\ncat $(dirname $0)/answer\n")
        .write("answer", "4 5 8 9")
        .write("notes", "");
    sandbox.shell("chmod +x class/* plain own.py").answer();
    let marks = marks(
        &sandbox,
        "class class/crlf own.py './plain --fast' notes nowhere/ --allow-read answer",
    );
    assert_eq!(column(&marks[..2], "verdict"), ["ok", "ok"]);
    assert_fails(&marks[2], "cannot run", "`/no/such/python`, which its `#!` line names");
    assert_eq!(column(&marks[3..5], "verdict"), ["ok", "ok"]);
    assert_fails(&marks[5], "cannot run", "ends in CR LF");
    assert_fails(&marks[6], "cannot run", "make it executable");
    assert_fails(&marks[7], "cannot run", "`nowhere/` was not found");
}

#[test]
fn an_executable_in_a_folder_runs() {
    let sandbox = classroom();
    sandbox.write("class/bo/main.o", b"\x7fELF");
    sandbox.shell("cp $0 class/ann; cp $0 class/bo/a.out; chmod -x class/ann").answer();
    assert_eq!(column(&marks(&sandbox, "class"), "verdict"), ["ok", "ok"]);
}

#[test]
fn nothing_is_written_into_the_class_and_nothing_is_left() {
    let sandbox = classroom();
    sandbox.write("class/ann/clocks.rs", RIGHT_RUST).write("class/bo.rs", "oops");
    sandbox.write("class/cy.sh", "#!/bin/sh\ntouch $(dirname $0)/litter litter; true\n");
    let listing = || sandbox.shell("find class -printf '%p %s %T@\\n' | sort").answer();
    let before = listing();
    let run = sandbox
        .shell("mkdir tmp; export TMPDIR=$PWD/tmp; cd class; $0 judge --json --tests ../tests .");
    assert_eq!(column(&marks_in(&run), "verdict"), ["ok", "compile error", "wrong answer"]);
    assert_eq!(listing(), before);
    assert_tmp_is_unused(&sandbox);
}

#[test]
fn students_are_marked_at_once_and_reported_in_order() {
    let sandbox = classroom();
    // The first cannot end until the last has run.
    let here = sandbox.folder().display();
    let waits = format!("#!/bin/sh\nuntil [ -e {here}/done ]; do sleep 0.01; done; echo 4 5 8 9\n");
    sandbox.write("class/a.sh", waits).write("class/b.sh", "#!/bin/sh\nexit 3\n");
    sandbox.write("class/c.sh", format!("#!/bin/sh\ntouch {here}/done\n"));
    let marks = marks(&sandbox, "class --unconfined --threads 2 --timeout 60");
    assert_eq!(column(&marks, "student"), ["a", "b", "c"]);
    assert_eq!(column(&marks, "verdict"), ["ok", "crashed", "wrong answer"]);
}

#[test]
fn the_end_of_one_test_spares_the_daemon_of_another() {
    let sandbox = classroom();
    let here = sandbox.folder().display();
    let wait_for = |file| format!("until [ -e {here}/{file} ]; do sleep 0.01; done");
    let daemon =
        format!("touch {here}/started; {}; echo 4 5 8 9; touch {here}/said", wait_for("go"));
    let needs_its_daemon =
        format!("#!/bin/sh\n(setsid sh -c '{daemon}' &); {}\n", wait_for("said"));
    sandbox.write("class/a.sh", needs_its_daemon);
    sandbox.write("class/b.sh", format!("#!/bin/sh\n{}\n", wait_for("started")));
    sandbox.write("class/c.sh", format!("#!/bin/sh\ntouch {here}/go\n"));
    assert_eq!(marks(&sandbox, "class --unconfined --threads 2 --timeout 60")[0]["verdict"], "ok");
}
