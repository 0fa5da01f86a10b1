//! Zips, and the downloads of schools' sites.

use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

use super::{RIGHT_RUST, RIGHT_SCRIPT, assert_fails, classroom, column, marks};

const RIGHT: &[u8] = RIGHT_SCRIPT.as_bytes();
/// What opens the entry of a file in the list of a zip.
const LISTED: &[u8] = b"PK\x01\x02";

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer.start_file(name, SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// `archive` with these `bytes` at an `offset` in the listing of its last file.
fn altered(mut archive: Vec<u8>, offset: usize, bytes: &[u8]) -> Vec<u8> {
    let at = archive.windows(LISTED.len()).rposition(|window| window == LISTED).unwrap() + offset;
    archive[at..at + bytes.len()].copy_from_slice(bytes);
    archive
}

fn with_password(archive: Vec<u8>) -> Vec<u8> {
    altered(archive, 8, &[1])
}

fn claiming(size: u32, archive: Vec<u8>) -> Vec<u8> {
    altered(archive, 24, &size.to_le_bytes())
}

#[test]
fn every_student_has_a_row() {
    let sandbox = classroom();
    sandbox
        .write("class/ann.sh", RIGHT)
        .write("class/bo.zip", zip(&[("bo\\src\\run", RIGHT), ("__MACOSX/._run", RIGHT)]));
    sandbox
        .write("class/cy.py.txt", "")
        .write("class/dee.tar.gz", "")
        .write("class/eve/late.ZIP", zip(&[("run", RIGHT)]));
    let marks = marks(&sandbox, "class");
    assert_eq!(column(&marks, "student"), ["ann", "bo", "cy", "dee", "eve"]);
    assert_eq!(column(&marks, "verdict"), ["ok", "ok", "cannot run", "cannot run", "ok"]);
    assert_fails(&marks[2], "cannot run", "only cy.py.txt. The name of a source must end");
    assert_fails(&marks[3], "cannot run", "zips");
    assert_eq!(sandbox.list("class/eve"), ["late.ZIP"]);
}

#[test]
fn a_bad_archive_costs_its_own_row() {
    let sandbox = classroom();
    let right = zip(&[("run", RIGHT)]);
    let nested = (0..3).fold(right.clone(), |inner, _| zip(&[("inner.zip", &inner)]));
    let outside = format!("{}/escaped", sandbox.folder().display());
    let cases = [
        (right[..right.len() / 2].to_vec(), "corrupt"),
        (altered(right.clone(), 16, b"crc?"), "corrupt"),
        (claiming(3, right.clone()), "corrupt"),
        (with_password(right.clone()), "password"),
        (claiming(300 << 20, right.clone()), "limit of 256.00 MiB"),
        (nested, "nested more than 3 deep"),
        (zip(&[(&"a/".repeat(40), b"")]), "nested more than 32 deep"),
        (zip(&[(&("a/".repeat(33) + "run"), RIGHT)]), "nested more than 32 deep"),
        (zip(&[("run", RIGHT), ("../../../escaped", RIGHT)]), "outside itself"),
        (zip(&[(&outside, RIGHT)]), "outside itself"),
    ];
    for (index, (archive, _)) in cases.iter().enumerate() {
        sandbox.write(&format!("class/s{index}.zip"), archive);
    }
    let deepest = zip(&[(&("a/".repeat(32) + "run"), RIGHT)]);
    let marks = marks(sandbox.write("class/zoe.zip", deepest), "class");
    for (mark, (_, cause)) in marks.iter().zip(&cases) {
        assert_fails(mark, "cannot run", cause);
    }
    assert_eq!(marks[cases.len()]["verdict"], "ok");
    assert_eq!(sandbox.list("."), ["class", "tests"]);
    sandbox.run("judge class/s0.zip").ends(2, "class/s0.zip: the archive is corrupt");
}

#[test]
fn a_class_in_a_zip_loses_only_the_entries_that_are_bad() {
    let sandbox = classroom();
    let files = [
        ("hw/ann/run", RIGHT),
        ("hw/bo/../../../x", RIGHT),
        ("../cy.sh", RIGHT),
        ("__MACOSX/hw/._a", b""),
        ("hw/dee.sh", RIGHT),
    ];
    let marks = marks(sandbox.write("class.zip", with_password(zip(&files))), "class.zip");
    assert_eq!(column(&marks, "student"), ["ann", "bo", "cy", "dee"]);
    assert_eq!(marks[0]["program"], "class.zip/hw/ann");
    assert_eq!(marks[0]["verdict"], "ok");
    for (mark, cause) in marks[1..].iter().zip(["outside itself", "outside itself", "password"]) {
        assert_fails(mark, "cannot run", cause);
    }
    // A name that only looks absolute stays inside.
    let marks = super::marks(
        sandbox.write("odd.zip", zip(&[("ann.sh", RIGHT), (".//bin/sh", RIGHT)])),
        "odd.zip",
    );
    assert_eq!(column(&marks, "verdict"), ["ok", "ok"]);
}

#[test]
fn a_download_of_canvas() {
    let sandbox = classroom();
    let project = zip(&[("run", RIGHT)]);
    let files: [(&str, &[u8]); 7] = [
        ("leeann_101_9001_main-2.rs", b"mod my_answer; fn main() { my_answer::main() }"),
        ("leeann_101_9002_my_answer-1.rs", b"pub use std::println as say; pub use self::run as main; pub fn run() { say!(\"4 5 8 9\") }"),
        ("leeann_102_9003_run.sh", RIGHT),
        ("roybo_LATE_103_9004_project.zip", &project),
        ("suzy_104_9005_a.sh", b"#!/bin/sh\n"),
        ("suzy_104_9006_a-1.sh", RIGHT),
        ("tom_105_9007_essay.pdf", b"%PDF"),
    ];
    let marks =
        marks(sandbox.write("submissions.zip", zip(&files)), "submissions.zip --feedback letters");
    assert_eq!(
        column(&marks, "student"),
        ["leeann_101", "leeann_102", "roybo", "suzy", "suzy", "tom"]
    );
    assert_eq!(column(&marks, "verdict"), ["ok", "ok", "ok", "ok", "wrong answer", "cannot run"]);
    assert_eq!(marks[0]["program"], "submissions.zip/leeann_101_9001_main-2.rs");
    assert_eq!(sandbox.list("letters").len(), 5);
    assert!(sandbox.read("letters/suzy.txt").contains("suzy (9005/a.sh): wrong answer"));
}

#[test]
fn what_is_never_needed_spoils_no_archive() {
    let sandbox = classroom();
    let long_name = "n".repeat(300);
    let files =
        [("/", &b""[..]), ("run", RIGHT), (&long_name, b""), ("env/lib/site-packages/huge", b"")];
    sandbox.write("class/ann.zip", claiming(1 << 30, zip(&files)));
    assert_eq!(column(&marks(&sandbox, "class"), "verdict"), ["ok"]);
    sandbox
        .write("all.zip", zip(&[("README.txt", b""), ("hw/ann.sh", RIGHT), ("hw/bo.sh", RIGHT)]));
    assert_eq!(column(&marks(&sandbox, "all.zip"), "student"), ["ann", "bo"]);
}

#[test]
fn a_coachs_own_numbers_join_no_students() {
    let sandbox = classroom();
    for file in ["hw_25_11_ann.sh", "hw_25_11_bo.sh", "hw_25_12_cy/run", "hw_25_01_dee.sh"] {
        sandbox.write(&format!("class/{file}"), RIGHT);
    }
    let students = ["hw_25_01_dee", "hw_25_11_ann", "hw_25_11_bo", "hw_25_12_cy"];
    assert_eq!(column(&marks(&sandbox, "class"), "student"), students);
    let students = ["ann_attempt_2025-01-01", "cs_101_20231_bo", "cs_101_20232_cy"];
    for student in students {
        sandbox.write(&format!("other/{student}.sh"), RIGHT);
    }
    assert_eq!(column(&marks(&sandbox, "other"), "student"), students);
}

#[test]
fn a_download_inside_the_class_is_not_one_student() {
    let sandbox = classroom();
    let source = RIGHT_RUST.as_bytes();
    let canvas = zip(&[("ann_101_9001_main.rs", source), ("bo_102_9002_main.rs", source)]);
    sandbox.write("class/canvas.zip", canvas);
    for file in ["Cy_71_assignsubmission_file/run", "Dee_72_assignsubmission_file/run"] {
        sandbox.write(&format!("class/moodle/{file}"), RIGHT);
    }
    sandbox.write("class/moodle/notes.txt", "");
    sandbox.write("class/own/run", RIGHT);
    sandbox.write("class/own/case_1_7_in.txt", "").write("class/own/case_2_8_in.txt", "");

    let marks = marks(&sandbox, "class");
    assert_eq!(column(&marks, "student"), ["canvas", "moodle", "own"]);
    assert_fails(&marks[0], "cannot run", "the download of a whole class");
    assert_fails(&marks[1], "cannot run", "the download of a whole class");
    assert_eq!(marks[2]["verdict"], "ok");
}

#[test]
fn a_download_of_moodle() {
    let sandbox = classroom();
    let files = [
        ("Ann Lee_71_assignsubmission_file/main.rs", RIGHT_RUST.as_bytes()),
        ("Ann Lee_71_assignsubmission_onlinetext/onlinetext.html", b"Hello"),
        ("Bo Roy_72_assignsubmission_onlinetext_/onlinetext.html", b"Sorry"),
        (".Cy_73_assignsubmission_file_run.sh", RIGHT),
    ];
    sandbox.write("all.zip", zip(&files)).write("one.zip", zip(&files[..1]));
    let marks = marks(&sandbox, "all.zip");
    assert_eq!(column(&marks, "student"), [".Cy", "Ann Lee", "Bo Roy"]);
    assert_eq!(column(&marks, "verdict"), ["ok", "ok", "cannot run"]);
    assert_eq!(column(&super::marks(&sandbox, "one.zip"), "student"), ["Ann Lee"]);
}

#[test]
fn a_download_of_blackboard() {
    let sandbox = classroom();
    let files: [(&str, &[u8]); 5] = [
        ("Lab_2_a_lee_attempt_2025-01-30-10-11-12_run.sh", b"#!/bin/sh\n"),
        ("Lab_2_a_lee_attempt_2025-01-30-10-11-12.txt", b"Receipt"),
        ("Lab_2_a_lee_attempt_2025-01-31-10-11-12_run.sh", RIGHT),
        ("Lab_2_broy_attempt_2025-01-31-09-00-00.txt", b"Receipt"),
        ("Lab_2_cy_attempt_2025-01-31-09-00-00_my_run.sh", RIGHT),
    ];
    let marks = marks(sandbox.write("gradebook.zip", zip(&files)), "gradebook.zip");
    assert_eq!(column(&marks, "student"), ["a_lee", "a_lee", "broy", "cy"]);
    assert_eq!(column(&marks, "verdict"), ["ok", "wrong answer", "cannot run", "ok"]);
}
