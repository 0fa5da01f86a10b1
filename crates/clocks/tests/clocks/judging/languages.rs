//! Sources, and the coach's compilers. The test of a language other than Rust runs only where its tool is.

use test_kit::class::assert_tmp_is_unused;

use super::{RIGHT_RUST, assert_fails, classroom, classroom_with, column, marks, marks_with};

/// Makes a `compiler` that passes its trial, and does this for any other `$source`.
fn write_compiler(sandbox: &test_kit::Sandbox, body: &str) {
    let opening = r#"words=$(printf '<%s>' "$@"); until [ $1 = -o ]; do shift; done; program=$2; source=$3
        make() { printf '#!/bin/sh\necho %s' "$1" > $program; }
        grep -q ok $source && make ok && exit"#;
    sandbox.write("compiler", format!("{opening}\n{body}\n"));
}

#[test]
fn rust_however_it_is_saved_or_named() {
    let sandbox = classroom();
    let notepad = format!("\u{feff}#![allow(unused)]\r\n{RIGHT_RUST}");
    let notepad: Vec<u8> = notepad.encode_utf16().flat_map(u16::to_le_bytes).collect();
    sandbox.write("O'Neil v1.2.RS", notepad);
    sandbox.shell("chmod +x *.RS").answer();
    let marks = marks(&sandbox, "\"O'Neil v1.2.RS\"");
    assert_eq!(column(&marks, "verdict"), ["ok"]);
    assert_eq!(column(&marks, "student"), ["O'Neil v1.2.RS"]);
}

#[test]
fn a_source_that_does_not_compile_has_run_no_test() {
    let sandbox = classroom();
    sandbox.write("class/a.rs", "fn main() {\n    solve()\n}\n").write("class/b.py", b"\x7fELF\0");
    sandbox.write("class/c.rs", " ".repeat((1 << 20) + 1));
    let marks = marks(&sandbox, "class");
    assert_fails(&marks[0], "compile error", " --> a.rs:2:5");
    assert_fails(&marks[1], "compile error", "binary");
    assert_fails(&marks[2], "compile error", "limit of 1.00 MiB");
    for mark in &marks {
        assert_eq!(mark["not_run"], 1, "{mark}");
        assert_eq!(mark["results"][0]["verdict"], "not run", "{mark}");
        assert!(mark["input"].is_null() && mark["seconds"].is_null(), "{mark}");
    }
}

#[test]
fn a_missing_compiler_is_named() {
    let sandbox = classroom();
    let tools = ["`gcc`", "`g++`", "`go`", "`javac`", "`node`", "`fpc`", "`python3`", "`rustc`"];
    for extension in ["c", "cpp", "go", "java", "js", "pas", "py", "rs"] {
        sandbox.write(&format!("class/{extension}.{extension}"), "");
    }
    let marks = marks_with(&sandbox, "PATH=/nowhere CC= CXX=", "class");
    assert_eq!(marks.len(), tools.len());
    for (mark, tool) in marks.iter().zip(tools) {
        assert_fails(mark, "cannot run", tool);
    }
    let marks =
        marks_with(&sandbox, "CC=no-such-cc CXX=sh CXXFLAGS=\\'", "class/c.c class/cpp.cpp");
    assert_fails(&marks[0], "cannot run", "no `no-such-cc` is on the search path");
    assert_fails(&marks[1], "cannot run", "a quote in CXXFLAGS is not closed");
}

#[test]
fn a_compiler_and_its_flags_are_words_in_the_coachs_folder() {
    let sandbox = classroom();
    sandbox.write("ann.c", "").write("bo.cpp", "");
    write_compiler(&sandbox, "echo $words | sed 's/<-[Wi][^>]*>//g'; exit 1");
    let variables = "CC='sh compiler c' CFLAGS='-O0 \"-DA=a b\"' CXX='sh compiler c++' CXXFLAGS=-w";
    let marks = marks_with(&sandbox, variables, "ann.c bo.cpp");
    assert_fails(&marks[0], "compile error", "<c><-O2><-std=gnu17><-DONLINE_JUDGE><-O0><-DA=a b>");
    assert_fails(&marks[1], "compile error", "<c++><-O2><-std=gnu++17><-DONLINE_JUDGE><-w>");
}

#[test]
fn warnings_do_not_hide_the_first_error() {
    let sandbox = classroom();
    let compiler = "yes 'ann.c: warning: x' | head -n 50 >&2; echo 'ann.c:9: error: y'; exit 1\n";
    write_compiler(sandbox.write("ann.c", ""), compiler);
    let marks = marks_with(&sandbox, "CC='sh compiler'", "ann.c");
    assert_fails(&marks[0], "compile error", "ann.c:9: error: y");
}

#[test]
fn compiling_has_a_limit_of_its_own() {
    let sandbox = classroom();
    // It does what the source says, and then makes a program that prints the answer.
    write_compiler(sandbox.write("slow.c", "sleep 0.7"), "mktemp; . $source; make '4 5 8 9'");
    sandbox.write("class/a.c", "while :; do :; done").write("class/b.c", "sleep 60");
    let variables = "mkdir -p tmp; TMPDIR=$PWD/tmp CC='sh compiler'";
    for mark in marks_with(&sandbox, variables, "class --compile-time 0.2") {
        assert_fails(&mark, "compile error", "does not compile within 0.2 s");
    }
    assert_eq!(marks_with(&sandbox, variables, "slow.c --cpu-time 0.1")[0]["verdict"], "ok");
    assert_tmp_is_unused(&sandbox);
}

#[test]
fn an_interrupt_ends_the_compilers_and_the_programs() {
    let sandbox = classroom();
    let hangs = "touch started; exec sleep 60";
    write_compiler(sandbox.write("class/a.c", ""), hangs);
    sandbox.write("class/b.sh", format!("#!/bin/sh\n{hangs}\n"));
    let script = "mkdir tmp
        (until [ $(find tmp -name started | wc -l) = 2 ] || ! kill -0 $$; do sleep 0.01; done; kill -INT $$) &
        TMPDIR=$PWD/tmp CC='sh compiler' exec env --default-signal=INT $0 judge class --threads 2";
    assert_eq!(sandbox.shell(script).code, -1);
    assert_tmp_is_unused(&sandbox);
}

#[test]
fn c() {
    let Some(sandbox) = classroom_with("cc", "C") else { return };
    // `class` is no name in C++, `cbrt` needs the library of mathematics, and the comment is Latin-1.
    let source = b"#include \"answer.h\" /* caf\xe9 */
        int main(int class, char **words) { return cbrt(class) < 1 || puts(ANSWER) < 0; }";
    let header = "#include <math.h>\n#include <stdio.h>\n#define ANSWER \"4 5 8 9\"\n";
    sandbox.write("class/ann/main.C", source).write("class/ann/answer.h", header);
    assert_eq!(column(&marks(&sandbox, "class"), "verdict"), ["ok"]);
}

#[test]
fn cpp() {
    let Some(sandbox) = classroom_with("g++", "C++") else { return };
    sandbox.write("old.cpp", "#include <cstdio>\nint nullptr;\nint main() { puts(\"4 5 8 9\"); }");
    assert_fails(&marks_with(&sandbox, "CXXFLAGS=", "old.cpp")[0], "compile error", "old.cpp:2:");
    assert_eq!(marks_with(&sandbox, "CXXFLAGS=-std=c++98", "old.cpp")[0]["verdict"], "ok");
}

#[test]
fn java() {
    let Some(sandbox) = classroom_with("javac", "Java") else { return };
    let source = b"package usaco; // caf\xe9
        public class Solver { public static void main(String[] words) { Answer.print(); } }";
    let answer = b"package usaco; // caf\xe9
        class Answer { static void print() { System.out.println(\"4 5 8 9\"); } }";
    sandbox.write("class/Ann K/clocks.java", source).write("class/Ann K/Answer.java", answer);
    assert_eq!(column(&marks(&sandbox, "class --timeout 60"), "verdict"), ["ok"]);
}

#[test]
fn python() {
    let Some(sandbox) = classroom_with("python3", "Python") else { return };
    sandbox.write("class/ann/clocks.py", "import answer\n");
    sandbox.write("class/ann/answer.py", "print(4, 5, 8, 9)\n");
    // A classmate's file must not stand in for the library's module.
    sandbox.write("class/bo.py", "#!/usr/bin/python1\r\nimport queue\r\nprint(4, 5, 8, 9)\r\n");
    sandbox.write("class/queue.py", "from queue import Queue\n[][0]\n");
    let marks = marks(&sandbox, "class --timeout 60");
    assert_eq!(column(&marks[..2], "verdict"), ["ok", "ok"]);
    assert_fails(&marks[2], "crashed", "IndexError");
    assert_eq!(sandbox.list("class/ann"), ["answer.py", "clocks.py"]);
}

#[test]
fn javascript() {
    let Some(sandbox) = classroom_with("node", "JavaScript") else { return };
    sandbox.write("ann.JS", "console.log(4, 5, 8, 9)\n");
    assert_eq!(column(&marks(&sandbox, "ann.JS --timeout 60"), "verdict"), ["ok"]);
}

#[test]
fn go() {
    let Some(sandbox) = classroom_with("go", "Go") else { return };
    let source = "package main\nimport (\"os\"; _ \"regexp\")\nfunc main() { os.Stdout.WriteString(\"4 5 8 9\") }\n";
    sandbox
        .write("class/ann_test.go", source)
        .write("class/bo.go", "package main\nfunc main() { x() }");
    let marks = marks_with(&sandbox, "TMPDIR=$PWD", "class --compile-time 100");
    assert_eq!(marks[0]["verdict"], "ok", "{}", marks[0]);
    assert_fails(&marks[1], "compile error", "bo.go:2:");
}

#[test]
fn pascal() {
    let Some(sandbox) = classroom_with("fpc", "Pascal") else { return };
    sandbox.write("class/ann.PAS", "program clocks;\nbegin writeln('4 5 8 9') end.\n");
    sandbox.write("class/bo.pas", "begin x := 1 end.\n");
    let marks = marks(&sandbox, "class");
    assert_eq!(marks[0]["verdict"], "ok", "{}", marks[0]);
    assert_fails(&marks[1], "compile error", "bo.pas(1,");
}
