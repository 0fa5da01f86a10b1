//! `judge`, on a class of small programs. [`contract_tests!`](crate::contract_tests) runs these too.

use std::path::PathBuf;
use std::process::Command;
use std::sync::OnceLock;

use serde_json::Value;

use crate::Sandbox;
use crate::contract::Subject;
use crate::sandbox::link_program;

/// The name of the `student` program in a sandbox.
const STUDENT: &str = "student";

/// Builds the `student` program beside the one under test, and returns its path.
fn build_student(sandbox: &Sandbox) -> PathBuf {
    let name = format!("{}-student{}", sandbox.name(), std::env::consts::EXE_SUFFIX);
    let built = sandbox.program.with_file_name(name);
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/src/bin/student.rs");
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition", "2024", source, "-o"]).arg(&built);
    assert!(rustc.status().expect("rustc runs").success());
    built
}

/// Puts the `student` program in the sandbox, unless it is there already.
fn add_student(sandbox: &Sandbox) {
    static BUILT: OnceLock<PathBuf> = OnceLock::new();
    let built = BUILT.get_or_init(|| build_student(sandbox));
    link_program(built, &sandbox.folder().join(STUDENT));
}

/// The PROGRAM argument for the student with this `habit`.
pub fn student(sandbox: &Sandbox, habit: &str) -> String {
    add_student(sandbox);
    format!("'{STUDENT} {} {habit}'", sandbox.name())
}

/// What `judge --json` says of each of `habits`, and its exit code.
pub fn marks(sandbox: &Sandbox, habits: &[&str], flags: &str) -> (Vec<Value>, i32) {
    let class: Vec<String> = habits.iter().map(|habit| student(sandbox, habit)).collect();
    let run = sandbox.run(&format!("judge --json {flags} {}", class.join(" ")));
    let marks = run.out.lines().map(|line| serde_json::from_str(line).expect("JSON")).collect();
    (marks, run.code)
}

/// Right programs pass with no flag, however they read and write.
pub fn right_programs(Subject { sandbox, .. }: &Subject) {
    let habits = ["files", "streams", "spaces", "forks"];
    let (lenient, code) = marks(sandbox, &habits, "--timeout 60");
    assert_eq!(code, 0, "{lenient:?}");
    assert_eq!(lenient.len(), habits.len(), "{lenient:?}");
    for mark in lenient {
        assert_eq!(mark["verdict"], "ok", "{mark}");
        assert_eq!(mark["passed"], mark["tests"], "{mark}");
        assert!(mark["input"].is_null(), "{mark}");
        assert!(mark["reason"].is_null(), "{mark}");
        let has_hint = mark["hint"].as_str().is_some_and(|hint| hint.contains("line 1, column"));
        assert_eq!(
            has_hint,
            mark["program"].as_str().is_some_and(|program| program.ends_with("spaces")),
            "{mark}"
        );
    }

    let (strict, code) = marks(sandbox, &["files", "streams", "spaces"], "--timeout 60 --strict");
    let verdicts: Vec<&Value> = strict.iter().map(|mark| &mark["verdict"]).collect();
    assert_eq!(code, 1, "{strict:?}");
    assert_eq!(verdicts, ["ok", "ok", "wrong output format"], "{strict:?}");
}

/// Each bad program gets its verdict, and the rest of the class is still marked.
pub fn bad_programs(
    Subject { sandbox, sample: (input, _), other: (first_input, _), .. }: &Subject,
) {
    sandbox.write("own/10.in", input).write("own/9.in", first_input).write("own/9.out", "");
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
    assert_eq!(code, 1);
    assert_eq!(marks.len(), class.len());
    for (mark, (_, verdict)) in marks.iter().zip(class) {
        assert_eq!(mark["verdict"], verdict, "{mark}");
        assert_eq!(mark["tests"], 2, "{mark}");
        if verdict != "ok" {
            assert_eq!(mark["input"], *first_input, "{mark}");
        }
    }
    let reason = marks[1]["reason"].as_str().expect("a reason");
    assert!(reason.contains("the length is printed first"), "{reason}");

    let binary = student(sandbox, "binary");
    let table = sandbox.run(&format!("judge --tests own {binary} missing")).out;
    assert!(table.contains("\\u{1b}[2J"), "{table}");
    assert!(!table.contains(['\x1b', '\0', '\x07']), "{table}");
    assert!(table.contains("missing: cannot run"), "{table}");
}

/// No program, a command that cannot be split, and a folder with no tests are errors of usage.
pub fn bad_judge_usage(Subject { sandbox, .. }: &Subject) {
    for usage in
        ["judge", "judge \"'\"", "judge '' ", "judge x --tests missing", "judge x --tests ."]
    {
        assert_eq!(sandbox.run(usage).code, 2, "{usage}");
    }
}

/// Of a program that hangs, neither it, its children nor its folder is left, even if the judge is interrupted.
pub fn nothing_is_left(Subject { sandbox, .. }: &Subject) {
    let program = student(sandbox, "forks-and-sleeps");
    let run = sandbox.shell(&format!(
        "mkdir tmp; TMPDIR=$PWD/tmp $0 judge --unconfined --timeout 0.4 {program}"
    ));
    assert_eq!(run.code, 1, "{run:?}");
    assert!(run.out.contains("too slow"), "{run:?}");
    assert_tmp_is_unused(sandbox);

    // The judge is interrupted once the program has started.
    let script = format!(
        "(until [ -n \"$(find tmp -name started)\" ] || ! kill -0 $$; do sleep 0.01; done; kill -INT $$) &
        TMPDIR=$PWD/tmp exec env --default-signal=INT $0 judge --timeout 60 {program}"
    );
    assert_eq!(sandbox.shell(&script).code, -1);
    assert_tmp_is_unused(sandbox);
}

/// The sandbox's folder `tmp` must be empty, and no process may have its working folder there.
#[track_caller]
pub fn assert_tmp_is_unused(sandbox: &Sandbox) {
    let tmp = sandbox.folder().join("tmp");
    for process in std::fs::read_dir("/proc").expect("/proc").flatten() {
        if let Ok(folder) = process.path().join("cwd").read_link() {
            assert!(!folder.starts_with(&tmp), "{process:?} still runs in {folder:?}");
        }
    }
    assert_eq!(sandbox.list("tmp"), [""; 0]);
}

/// No table of marks replaces a program, a file that its command names, or a test.
pub fn programs_are_kept(Subject { sandbox, sample: (input, answer), .. }: &Subject) {
    let files = [("ann.sh", "echo 1"), ("own/1.in", input), ("own/1.out", answer)];
    for (name, text) in files {
        sandbox.write(name, text);
    }
    for arguments in [
        "./ann.sh -o ann.sh",
        "other 'sh ann.sh' -o ./ann.sh",
        "'run --script=ann.sh' -o ann.sh",
        "\"sh -c 'sh ann.sh'\" -o ann.sh",
        "other --tests own -o own/1.in",
        "other --tests own -o own/1.out",
    ] {
        sandbox.run(&format!("judge {arguments}")).ends(2, "it is also an input");
    }
    #[cfg(unix)]
    sandbox.shell("cd own; PATH=..:$PATH $0 judge ann.sh -o ../ann.sh").ends(2, "also an input");
    for (name, text) in files {
        assert_eq!(sandbox.read(name), text);
    }
    // A file among the tests that is no test may be written, and then replaced.
    for _ in 0..2 {
        assert_eq!(sandbox.run("judge ./ann.sh --tests own -o own/marks.txt").code, 1);
    }
}

/// The judge ends only what it has started. A shell that becomes the judge leaves it other children,
/// and those may leave it orphans.
pub fn strangers_are_spared(Subject { sandbox, sample: (input, _), .. }: &Subject) {
    sandbox.write("1.in", input);
    // The program waits until the orphan is the judge's, and then leaves a daemon of its own.
    let program = "touch $1/started; until [ -s $1/orphan ]; do sleep 0.01; done
        env -i setsid sh -c \"echo \\$\\$ > $1/daemon; exec sleep 60\" &
        until [ -s $1/daemon ]; do sleep 0.01; done";
    let becomes_judge = "sleep 60 & echo $! > child
        (until [ -e started ]; do sleep 0.01; done; echo $(setsid sleep 60 > /dev/null & echo $!) > orphan) &
        exec $1 judge --unconfined --tests . --timeout 60 \"sh program $PWD\"";
    sandbox.write("program", program).write("script", becomes_judge);
    let run = sandbox.shell(
        "sh script $0 > log 2>&1; echo exit $?
        for name in child orphan daemon; do grep -qs 'State:.[RSD]' /proc/$(cat $name)/status && kill $(cat $name) && echo $name lives; done",
    );
    assert_eq!(run.out, "exit 1\nchild lives\norphan lives\n");
}

/// Marks are as usual, and nothing is left, if ended children are ignored or a program locks its folders.
pub fn odd_surroundings(Subject { sandbox, sample: (input, answer), .. }: &Subject) {
    let name = sandbox.name();
    let locks = format!(
        "cp $1 {name}.out; mkdir -p a/b; touch a/b/c; chmod 000 a/b a {name}.out; chmod 000 .. ."
    );
    sandbox.write("1.in", input).write("answer", answer).write("locks", locks);
    // Permissions bind root too, once it has no capabilities.
    let script = "mkdir tmp; export TMPDIR=$PWD/tmp
        env --ignore-signal=CHLD $0 judge --tests . 'cat answer' > log || exit
        [ $(id -u) = 0 ] && unprivileged='setpriv --bounding-set=-all'
        $unprivileged $0 judge --unconfined --tests . 'sh locks answer' > log";
    let run = sandbox.shell(script);
    assert_eq!(run.code, 0, "{run:?} {}", sandbox.read("log"));
    assert_eq!(sandbox.list("tmp"), [""; 0]);
}
