//! `judge`, on a class of small programs. [`contract_tests!`](crate::contract_tests) runs these too.

use std::path::PathBuf;
use std::process::Command;
use std::sync::OnceLock;

use serde_json::Value;

use crate::Sandbox;
use crate::contract::Subject;

/// Puts the `student` program in the sandbox, and gives its name there.
fn enrol(sandbox: &Sandbox) -> String {
    static BUILT: OnceLock<PathBuf> = OnceLock::new();
    let built = BUILT.get_or_init(|| {
        let built = sandbox.program.with_file_name(format!(
            "{}-student{}",
            sandbox.name(),
            std::env::consts::EXE_SUFFIX
        ));
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/src/bin/student.rs");
        let rustc =
            Command::new("rustc").args(["--edition", "2024", source, "-o"]).arg(&built).status();
        assert!(rustc.expect("rustc runs").success());
        built
    });
    // A link, since a program cannot start while another thread's child holds a copy open for writing.
    let (name, link) = ("student", sandbox.folder().join("student"));
    #[cfg(unix)]
    let _ = std::os::unix::fs::symlink(built, link);
    #[cfg(not(unix))]
    let _ = std::fs::copy(built, link);
    name.to_owned()
}

/// The PROGRAM argument for the student with this `habit`.
pub fn student(sandbox: &Sandbox, habit: &str) -> String {
    format!("'{} {} {habit}'", enrol(sandbox), sandbox.name())
}

/// What `judge --json` says of each of `habits`, and its exit code.
pub fn marks(sandbox: &Sandbox, habits: &[&str], flags: &str) -> (Vec<Value>, i32) {
    let class: Vec<String> = habits.iter().map(|habit| student(sandbox, habit)).collect();
    let run = sandbox.run(&format!("judge --json {flags} {}", class.join(" ")));
    (run.out.lines().map(|line| serde_json::from_str(line).expect("JSON")).collect(), run.code)
}

/// Right programs pass with no flag, however they read and write.
pub fn right_programs(Subject { sandbox, .. }: &Subject) {
    let habits = ["files", "streams", "spaces", "forks"];
    let (lenient, code) = marks(sandbox, &habits, "--timeout 60");
    assert_eq!((code, lenient.len()), (0, 4), "{lenient:?}");
    for mark in lenient {
        assert!(mark["verdict"] == "ok" && mark["passed"] == mark["tests"], "{mark}");
        assert!(mark["input"].is_null() && mark["reason"].is_null(), "{mark}");
    }
    let (strict, code) = marks(sandbox, &habits[..3], "--timeout 60 --strict");
    let verdicts = Vec::from_iter(strict.iter().map(|mark| &mark["verdict"]));
    assert!(code == 1 && verdicts == ["ok", "ok", "wrong output format"], "{strict:?}");
}

/// Each bad program gets its verdict, and the rest of the class is still marked.
pub fn bad_programs(Subject { sandbox, sample: (input, _), other, .. }: &Subject) {
    std::fs::create_dir(sandbox.folder().join("own")).expect("a new folder");
    sandbox.write("own/10.in", input).write("own/9.in", other.0).write("own/9.out", "");
    let class = [
        ("ignores-input", "wrong answer"),
        ("length-first", "wrong answer"),
        ("binary", "wrong output format"),
        ("floods", "wrong output format"),
        ("floods-file", "wrong output format"),
        ("floods-errors", "wrong output format"),
        ("leaves-huge-file", "wrong output format"),
        ("aborts", "crashed"),
        ("exits-with-1", "crashed"),
        ("files", "ok"),
    ];
    let (marks, code) = marks(sandbox, &class.map(|(habit, _)| habit), "--tests own --timeout 60");
    assert_eq!((code, marks.len()), (1, class.len()));
    for (mark, (_, verdict)) in marks.iter().zip(class) {
        assert!(mark["verdict"] == verdict && mark["tests"] == 2, "{mark}");
        assert!(verdict == "ok" || mark["input"] == other.0, "{mark}");
    }
    assert!(marks[1]["reason"].to_string().contains("the length is printed first"));

    let table =
        sandbox.run(&format!("judge --tests own {} missing", student(sandbox, "binary"))).out;
    assert!(table.contains("\\u{1b}[2J") && !table.contains(['\x1b', '\0', '\x07']), "{table}");
    assert!(table.contains("missing: cannot run"), "{table}");
    for usage in
        ["judge", "judge \"'\"", "judge '' ", "judge x --tests missing", "judge x --tests ."]
    {
        assert_eq!(sandbox.run(usage).code, 2, "{usage}");
    }
}

/// A program that hangs is run twice, and neither it, its children nor its folder is left, even if
/// the judge is interrupted.
pub fn nothing_is_left(Subject { sandbox, .. }: &Subject) {
    let program = student(sandbox, "forks-and-sleeps");
    let leftovers = || {
        let folders = std::fs::read_dir("/proc")
            .expect("/proc")
            .flatten()
            .flat_map(|entry| entry.path().join("cwd").read_link());
        (
            folders.filter(|folder| folder.starts_with(sandbox.folder().join("tmp"))).count(),
            sandbox.list("tmp"),
        )
    };
    let counted =
        format!("\"sh -c 'echo >> $PWD/runs; exec $PWD/{}'\"", program.trim_matches('\''));
    let run =
        sandbox.shell(&format!("mkdir tmp; TMPDIR=$PWD/tmp $0 judge --timeout 0.4 {counted}"));
    assert!(run.code == 1 && run.out.contains("too slow"), "{run:?}");
    assert_eq!((sandbox.read("runs"), leftovers()), ("\n\n".to_owned(), (0, Vec::new())));

    let script = format!(
        "(until [ -n \"$(find tmp -name started)\" ] || ! kill -0 $$; do sleep 0.01; done; kill -INT $$) &
        TMPDIR=$PWD/tmp exec env --default-signal=INT $0 judge --timeout 60 {program}"
    );
    assert_eq!((sandbox.shell(&script).code, leftovers()), (-1, (0, Vec::new())));
}
