//! A mark does not depend on the coach's machine.

use super::{RIGHT_RUST, assert_fails, classroom, classroom_with, column, marks, marks_with};

#[test]
fn the_stack_follows_the_limit_on_memory_and_not_the_shell() {
    let sandbox = classroom();
    sandbox.write(
        "ann.rs",
        "fn main() { std::hint::black_box(&mut [1u8; 10 << 20]); println!(\"4 5 8 9\") }",
    );
    let marks = marks_with(&sandbox, "ulimit -Ss 1024;", "ann.rs --max-memory 64M");
    assert_eq!(marks[0]["verdict"], "ok", "{}", marks[0]);
}

#[test]
fn a_limit_on_memory_needs_its_unit() {
    classroom().run("judge true --max-memory 16").ends(2, "add a unit, as in 16M");
}

#[test]
fn java_has_a_deep_stack_and_a_heap_that_fits_the_limit() {
    let Some(sandbox) = classroom_with("javac", "Java") else { return };
    let java = |body: &str| {
        format!(
            "class A {{ static int[] kept; static int down(int n) {{ return n == 0 ? 0 : down(n - 1) + 1; }}
                public static void main(String[] words) {{ {body} System.out.println(\"4 5 8 9\"); }} }}"
        )
    };
    sandbox.write("class/deep.java", java("down(300000);"));
    sandbox
        .write("class/garbage.java", java("for (int n = 0; n < 20; n++) kept = new int[4 << 20];"));
    sandbox.write("class/greedy.java", java("kept = new int[64 << 20];"));
    let marks = marks(&sandbox, "class --max-memory 128M --timeout 60");
    assert_eq!(column(&marks, "verdict"), ["ok", "ok", "too much memory"], "{marks:?}");
}

#[test]
fn python_has_four_seconds_and_any_comment() {
    let Some(sandbox) = classroom_with("python3", "Python") else { return };
    sandbox.write(
        "class/ann.py",
        "import time\nwhile time.process_time() < 2.2: pass\nprint(4, 5, 8, 9)\n",
    );
    sandbox.write("class/bo.py", b"# \xca\xb1\xd6\xd3\nprint(4, 5, 8, 9)\n");
    sandbox.write("class/cy.py", b"# coding: gbk\nprint(4, 5, 8, 7 + len('\xca\xb1\xd6\xd3'))\n");
    assert_eq!(column(&marks(&sandbox, "class"), "verdict"), ["ok"; 3]);
    assert_fails(&marks(&sandbox, "class/ann.py --cpu-time 0.2")[0], "too slow", "0.2 s");
}

#[test]
fn c_and_cpp_are_compiled_as_on_the_judges() {
    let Some(sandbox) = classroom_with("g++", "C++") else { return };
    sandbox
        .write("class/template.c", "#include <stdio.h>\nmain () { puts(\"4 5 8 9\"); exit(0); }\n");
    sandbox
        .write("class/unix.C", "#include <iostream>\nint main() { std::cout << \"4 5 8 9\"; }\n");
    let stated = "#include <cstdio>\nint main() {\n#if defined ONLINE_JUDGE && __cplusplus == 201703\nputs(\"4 5 8 9\");\n#endif\n}\n";
    sandbox.write("class/stated.cpp", stated);
    assert_eq!(column(&marks_with(&sandbox, "CFLAGS= CXXFLAGS=", "class"), "verdict"), ["ok"; 3]);
}

#[test]
fn a_tool_that_does_not_work_is_the_machines_fault() {
    let sandbox = classroom();
    let broken = "#!/bin/sh\necho 'error: no toolchain is set up'; exit 1\n";
    sandbox.write("bin/rustc", broken).write("bin/python3", broken).write("bin/fpc", broken);
    sandbox.write("bin/python", "#!/bin/sh\ngrep -qs ok \"$1\" && echo ok || echo 4 5 8 9\n");
    sandbox.write("class/a.rs", RIGHT_RUST).write("class/b.pas", "").write("class/c.py", "");
    let marks = marks_with(&sandbox, "chmod +x bin/*; PATH=$PWD/bin:$PATH", "class");
    for mark in &marks[..2] {
        assert_fails(mark, "cannot run", "this machine's");
        assert_fails(mark, "cannot run", "no toolchain is set up");
    }
    assert_eq!(marks[2]["verdict"], "ok", "the next tool is tried: {}", marks[2]);
}
