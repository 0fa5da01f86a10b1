//! Which files of a student's folder are programs. A file that must not be marked fails.

use serde_json::Value;
use test_kit::Sandbox;

use super::{RIGHT_RUST, assert_fails, classroom, classroom_with, column, marks};

/// The marks of a class of these `files`.
fn marks_of(sandbox: &Sandbox, files: &[(&str, &str)]) -> Vec<Value> {
    for (name, text) in files {
        sandbox.write(&format!("class/{name}"), text);
    }
    marks(sandbox, "class --timeout 60")
}

#[track_caller]
fn assert_each_passes_once(marks: &[Value], students: &[&str]) {
    assert_eq!(column(marks, "student"), students, "{marks:?}");
    assert!(marks.iter().all(|mark| mark["verdict"] == "ok"), "{marks:?}");
}

#[test]
fn each_program_has_a_row_whatever_its_name() {
    let sandbox = classroom();
    let files = [
        ("ann/starter/clocks.rs", "fn main() {}"),
        ("ann/my solution.RS", "mod answer; fn main() { answer::print(&'a') }"),
        (
            "ann/answer/mod.rs",
            "// fn main() {}\npub fn print<'a>(_: &'a char) { println!(\"4 5 8 9\") }",
        ),
        ("ann/target/debug/build/made.rs", "fn main() {}"),
        ("ann/clocks", "#!/bin/false\n"),
        ("bo/tests/test_final.rs", RIGHT_RUST),
        ("cy/empty.rs", ""),
    ];
    let marks = marks_of(&sandbox, &files);
    assert_eq!(column(&marks, "student"), ["ann", "ann", "bo", "cy"]);
    let programs =
        ["class/ann/my solution.RS", "class/ann/starter/clocks.rs", "class/bo", "class/cy"];
    assert_eq!(column(&marks, "program"), programs);
    assert_eq!(column(&marks[..3], "verdict"), ["ok", "wrong answer", "ok"]);
    assert_fails(&marks[3], "compile error", "`main`");
    assert!(
        sandbox
            .run("judge --tests tests class")
            .out
            .contains("\nann (starter/clocks.rs): wrong answer")
    );
}

#[test]
fn too_many_programs_cost_one_row() {
    let sandbox = classroom();
    for number in 0..51 {
        sandbox.write(&format!("class/ann/{number}.py"), "");
    }
    let [mark] = &marks(&sandbox, "class")[..] else { panic!("one row") };
    assert_fails(mark, "cannot run", "limit of 50 programs");
}

#[test]
fn python() {
    let Some(sandbox) = classroom_with("python3", "Python") else { return };
    let solves = "def solve():\n    print(4, 5, 8, 9)\n";
    let files = [
        ("ann/main.py", "import unittest, clocks\nclocks.solve()\n"),
        ("ann/clocks.py", &format!("import sys # for main\n{solves}")),
        ("bo/solution.py", "print(4, 5, 8, 9)\n"),
        ("bo/test_solution.py", "import solution\n"),
        ("bo/check.py", "import unittest\nimport solution\ndef test(): pass\n"),
        ("bo/my env/pyvenv.cfg", ""),
        ("bo/my env/bin/activate_this.py", ""),
        ("dee/src/main.py", "from src.moves import solve\nsolve()\n"),
        ("dee/src/moves.py", solves),
        ("cy/run.py", "from tools import solve\nsolve()\n"),
        ("cy/tools/__init__.py", "from .search import solve\n"),
        ("cy/tools/search.py", "from .moves import solve\n"),
        ("cy/tools/moves.py", solves),
    ];
    let marks = marks_of(&sandbox, &files);
    assert_each_passes_once(&marks, &["ann", "bo", "cy", "dee"]);
    assert_eq!(marks[0]["program"], "class/ann/main.py");
}

#[test]
fn cpp() {
    let Some(sandbox) = classroom_with("g++", "C++") else { return };
    let calls = "#include \"solve.h\" // solve.cpp\nint main() { long n = 1'000; solve(); }\n";
    let solves = "#include <cstdio>\n/* int main() */ void solve() { puts(\"4 5 8 9\"); }\n";
    let files = [
        ("solve.h", "void solve();\n"),
        ("ann/main.cpp", calls),
        ("ann/src/solve.cpp", solves),
        ("ann/src/backup/solve.cpp", "void solve() {}"),
        ("ann/cmake-build-debug/CMakeFiles/3.28/CompilerIdC/CMakeCCompilerId.c", "int main() {}"),
        ("bo/main.cpp", "#include \"solve.cpp\"\nint main() { solve(); }\n"),
        ("bo/solve.cpp", solves),
        ("cy/new/main.cpp", calls),
        ("cy/new/solve.cpp", solves),
        ("cy/old/main.cpp", calls),
        ("cy/old/solve.cpp", solves),
        ("dee/main.cpp", "#include <own.hpp>\nint main() { solve(); }\n"),
        ("dee/include/own.hpp", solves),
        ("dee/draft.cpp", "to do"),
    ];
    assert_each_passes_once(&marks_of(&sandbox, &files), &["ann", "bo", "cy", "cy", "dee"]);
}

#[test]
fn java() {
    let Some(sandbox) = classroom_with("javac", "Java") else { return };
    let files = [
        (
            "ann/src/main/java/app/Main.java",
            "package app; public class Main { public static void main(String[] words) { Clocks.solve(); } }",
        ),
        (
            "ann/src/main/java/app/Clocks.java",
            "package app; class Clocks { static void solve() { System.out.println(\"4 5 8 9\"); } }",
        ),
        ("ann/src/main/java/module-info.java", "module app {}"),
        (
            "ann/src/test/java/app/ClocksTest.java",
            "package app; import org.junit.Test; class ClocksTest {}",
        ),
        ("ann/target/Clocks.java", "package app; class Clocks { static void solve() {} }"),
        ("ann/mvnw", "#!/bin/sh\n"),
    ];
    assert_each_passes_once(&marks_of(&sandbox, &files), &["ann"]);
}

#[test]
fn javascript() {
    let Some(sandbox) = classroom_with("node", "JavaScript") else { return };
    let files = [
        ("ann/index.js", "import { solve } from './my-solver.js'\nsolve()\n"),
        ("ann/my-solver.js", "export const solve = () => console.log(4, 5, 8, 9)\n"),
        ("ann/package.json", r#"{"type": "module"}"#),
        ("ann/node_modules/left/index.js", ""),
    ];
    assert_each_passes_once(&marks_of(&sandbox, &files), &["ann"]);
}
