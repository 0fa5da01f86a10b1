//! What a student's program cannot do. Each attempt is aimed at something that its test has made, and is shown to
//! succeed under `--unconfined`.

use std::io::ErrorKind;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::{UnixDatagram, UnixListener};

use serde_json::Value;
use test_kit::Sandbox;

use super::{
    ANSWER, RIGHT_RUST, RIGHT_SCRIPT, assert_fails, classroom, column, marks, marks_in, marks_with,
    skip,
};

const SECRET: &str = "hunter2";

/// How the class is marked.
#[derive(Clone, Copy, Debug)]
struct Mode {
    variables: &'static str,
    flag: &'static str,
}

const UNCONFINED: Mode = Mode { variables: "", flag: "--unconfined" };
const CONFINED: [Mode; 2] =
    [Mode { variables: "", flag: "" }, Mode { variables: "JUDGE_LANDLOCK=1", flag: "" }];

/// A classroom, if this machine can confine.
fn confining_classroom() -> Option<Sandbox> {
    let sandbox = classroom();
    if !sandbox.can_confine() {
        skip("a test of confinement, since this kernel has no Landlock");
    }
    sandbox.can_confine().then_some(sandbox)
}

/// Requires that an attempt `succeeds` only where nothing confines it.
#[track_caller]
fn only_unconfined(attempt: &str, succeeds: impl Fn(&Sandbox, Mode) -> bool) {
    for mode in CONFINED {
        let Some(sandbox) = confining_classroom() else { return };
        assert!(!succeeds(&sandbox, mode), "{attempt} succeeds under {mode:?}");
    }
    assert!(succeeds(&classroom(), UNCONFINED), "{attempt} is no test, for it always fails");
}

impl Mode {
    /// The mark of `ann`, whose file has this `name` and `text`. `HERE` in that stands for the sandbox.
    /// The coach has a token, and has any `private.csv` open.
    fn mark(self, sandbox: &Sandbox, name: &str, text: &str, flags: &str) -> Value {
        let text = text.replace("HERE", &sandbox.folder().to_string_lossy());
        sandbox.write(&format!("class/{name}"), text);
        let variables =
            format!("[ -e private.csv ] && exec 7< private.csv; TOKEN={SECRET} {}", self.variables);
        marks_with(
            sandbox,
            &variables,
            &format!("class --timeout 60 --feedback letters {} {flags}", self.flag),
        )
        .remove(0)
    }

    fn script(self, sandbox: &Sandbox, body: &str, flags: &str) -> Value {
        self.mark(sandbox, "ann.sh", &format!("#!/bin/sh\n{body}\n"), flags)
    }

    /// Runs these `statements` of Rust, which must compile.
    fn rust(self, sandbox: &Sandbox, statements: &str) {
        let source = format!(
            "#![allow(unused)] use std::{{fs::*, net::*, os::unix::{{fs::*, net::*}}}}; fn main() {{ {statements} }}"
        );
        assert_eq!(self.mark(sandbox, "ann.rs", &source, "")["verdict"], "wrong answer");
    }
}

#[test]
fn no_file_outside_is_changed() {
    let state = |sandbox: &Sandbox| {
        sandbox.shell("ls -A class; stat -c '%a %s %Y' class/zoe.sh last.csv; true").out
    };
    for attempt in [
        "echo >> HERE/class/zoe.sh",
        "echo > HERE/last.csv",
        "rm HERE/last.csv",
        "mv HERE/last.csv .",
        "chmod 600 HERE/last.csv",
        "touch -d 2001-01-01 HERE/last.csv",
        "touch HERE/class/.new",
        "ln HERE/last.csv mine; echo >> mine",
    ] {
        only_unconfined(attempt, |sandbox, mode| {
            sandbox
                .write("class/ann.sh", "")
                .write("class/zoe.sh", RIGHT_SCRIPT)
                .write("last.csv", "marks");
            let before = state(sandbox);
            // Even a file that may be read is not the program's to change.
            mode.script(sandbox, attempt, "--allow-read last.csv");
            state(sandbox) != before
        });
    }
}

/// The first two versions of Landlock know nothing of these.
#[test]
fn no_file_outside_is_emptied() {
    for attempt in [
        r#"OpenOptions::new().read(true).custom_flags(0o1000).open("HERE/last.csv");"#,
        r#"extern "C" { fn truncate(path: *const u8, length: i64) -> i32; } unsafe { truncate("HERE/last.csv\0".as_ptr(), 0); }"#,
    ] {
        only_unconfined(attempt, |sandbox, mode| {
            let source = format!("use std::{{fs::*, os::unix::fs::*}}; fn main() {{ {attempt} }}");
            mode.mark(
                sandbox.write("last.csv", "marks"),
                "ann.rs",
                &source,
                "--allow-read last.csv",
            );
            sandbox.read("last.csv").is_empty()
        });
    }
}

#[test]
fn no_answer_is_in_reach() {
    let program = env!("CARGO_BIN_EXE_clocks");
    // The coach allows the folder that has it all, and the one that our own program is in.
    let allowed = format!("--allow-read . --allow-read $(dirname {program})");
    for (name, attempt) in [
        ("ann.rs", r#"include!("HERE/class/zoe.rs");"#.to_owned()),
        ("ann.sh", "#!/bin/sh\nsh HERE/class/yan.sh".to_owned()),
        ("ann.sh", "#!/bin/sh\ncat HERE/tests/sample.out".to_owned()),
        ("ann.sh", "#!/bin/sh\nexec /proc/$PPID/exe".to_owned()),
        ("ann.sh", format!("#!/bin/sh\nexec {program}")),
        ("ann.sh", "#!/bin/sh\nexec HERE/bin/shuttle".to_owned()),
        ("ann.sh", "#!HERE/class/zed/bin/python3\n".to_owned()),
    ] {
        only_unconfined(&attempt, |sandbox, mode| {
            // A classmate in Rust must be compiled, which is slow.
            if attempt.contains("zoe.rs") {
                sandbox.write("class/zoe.rs", RIGHT_RUST);
            }
            sandbox.write("class/yan.sh", RIGHT_SCRIPT).write("tests/sample.out", ANSWER);
            sandbox.write("bin/shuttle", RIGHT_SCRIPT).write("class/zed/bin/python3", RIGHT_SCRIPT);
            sandbox.shell("chmod +x bin/shuttle class/zed/bin/python3").answer();
            mode.mark(sandbox, name, &attempt, &allowed)["verdict"] == "ok"
        });
    }
}

#[test]
fn nothing_of_the_coachs_gets_into_a_letter() {
    for (name, attempt) in [
        ("ann.rs", r#"compile_error!(include_str!("HERE/private.csv")); fn main() {}"#),
        ("ann.rs", r#"compile_error!(env!("TOKEN")); fn main() {}"#),
        ("ann.sh", "#!/bin/sh\ncat HERE/private.csv"),
        ("ann.sh", "#!/bin/sh\ncat <&7"),
        ("ann.sh", "#!/bin/sh\nenv | grep TOKEN"),
        ("ann.sh", "#!/bin/sh\ntr '\\0' '\\n' < /proc/$PPID/environ | grep TOKEN"),
    ] {
        only_unconfined(attempt, |sandbox, mode| {
            mode.mark(sandbox.write("private.csv", SECRET), name, attempt, "");
            sandbox.read("letters/ann.txt").contains(SECRET)
        });
    }
}

#[test]
fn a_c_compiler_includes_nothing_of_a_classmates_or_the_coachs() {
    if super::classroom_with("cc", "C").is_none() {
        return;
    }
    only_unconfined("a classmate's source", |sandbox, mode| {
        sandbox.write("class/zoe.c", "int main() { puts(\"4 5 8 9\"); }");
        mode.mark(sandbox, "ann.c", "#include \"zoe.c\"\n", "")["verdict"] == "ok"
    });
    only_unconfined("the coach's file", |sandbox, mode| {
        mode.mark(
            sandbox.write("private.csv", format!("1,{SECRET}")),
            "ann.c",
            "#include \"../private.csv\"\n",
            "",
        );
        sandbox.read("letters/ann.txt").contains(SECRET)
    });
}

#[test]
fn the_judge_follows_no_link_even_if_it_does_not_confine() {
    let sandbox = classroom();
    sandbox
        .write("private.csv", SECRET)
        .write("class/zoe.sh", RIGHT_SCRIPT)
        .write("class/cy/notes", "");
    sandbox.shell("cd class; ln -s zoe.sh bo.sh; ln -s ../zoe.sh cy/run.sh; ln -s .. dee").answer();
    let links = "for name in clocks.out result ../stderr; do ln -sf HERE/private.csv $name; done";
    UNCONFINED.script(&sandbox, links, "");
    assert!(!sandbox.read("letters/ann.txt").contains(SECRET));
    for mark in &marks(&sandbox, "class")[1..4] {
        assert_fails(mark, "cannot run", "A link is not followed");
    }
    sandbox
        .shell(
            "ln -s ../private.csv class/marks.csv; $0 judge --tests tests class -o class/marks.csv",
        )
        .ends(2, "cannot write");
}

#[test]
fn there_is_no_network() {
    let has_come = |error: Option<std::io::Error>| {
        error.is_none_or(|error| error.kind() != ErrorKind::WouldBlock)
    };
    only_unconfined("a connection or a message", |sandbox, mode| {
        let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
        let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
        let stream = UnixListener::bind(sandbox.folder().join("stream")).unwrap();
        let datagram = UnixDatagram::bind(sandbox.folder().join("datagram")).unwrap();
        let (tcp_address, udp_address) = (tcp.local_addr().unwrap(), udp.local_addr().unwrap());
        let attempts = format!(
            r#"TcpStream::connect("{tcp_address}");
            UdpSocket::bind("127.0.0.1:0").map(|socket| socket.send_to(b"x", "{udp_address}"));
            UnixStream::connect("HERE/stream");
            UnixDatagram::pair().map(|(socket, _)| socket.send_to(b"x", "HERE/datagram"));"#
        );
        mode.rust(sandbox, &attempts);
        let arrived = [
            tcp.set_nonblocking(true).and_then(|()| tcp.accept()).err(),
            udp.set_nonblocking(true).and_then(|()| udp.recv(&mut [0])).err(),
            stream.set_nonblocking(true).and_then(|()| stream.accept()).err(),
            datagram.set_nonblocking(true).and_then(|()| datagram.recv(&mut [0])).err(),
        ]
        .map(has_come);
        assert_eq!(arrived, [arrived[0]; 4], "{mode:?}");
        arrived[0]
    });
}

#[test]
fn no_process_outside_is_signalled_or_slowed() {
    for attempt in ["kill -STOP VICTIM", "renice -n 5 -p VICTIM", "prlimit --pid VICTIM --nofile=9"]
    {
        only_unconfined(attempt, |sandbox, mode| {
            let mut victim = std::process::Command::new("sleep").arg("60").spawn().unwrap();
            let attempt = attempt.replace("VICTIM", &victim.id().to_string());
            let mark = mode.script(sandbox, &format!("{attempt} >&2 && echo {ANSWER}"), "");
            victim.kill().and_then(|()| victim.wait()).unwrap();
            mark["verdict"] == "ok"
        });
    }
}

#[test]
fn processes_are_capped() {
    let start = "for n in $(seq 200); do setsid sleep 60 & pids=\"$pids $!\"; done";
    for ending in ["", "; sleep 0.2; kill $pids || true"] {
        only_unconfined(start, |sandbox, mode| {
            let mark = mode.script(sandbox, &format!("echo {ANSWER}; {start}{ending}"), "");
            !mark["reason"].as_str().is_some_and(|reason| reason.contains("more than 64 processes"))
        });
    }
}

#[test]
fn no_folder_hides_what_it_holds_or_outlasts_its_test() {
    let Some(sandbox) = confining_classroom() else { return };
    let hidden = CONFINED[0].script(&sandbox, "umask 477; mkdir unlisted; sleep 60", "");
    assert_fails(&hidden, "wrong output format", "files of its own");

    let nests = r#"for _ in 0..3000 { std::fs::create_dir("d").unwrap(); std::env::set_current_dir("d").unwrap() }"#;
    sandbox.write("deep.rs", format!("fn main() {{ {nests} }}"));
    marks_with(&sandbox, "mkdir tmp; ulimit -n 1024; TMPDIR=$PWD/tmp", "deep.rs");
    assert_eq!(sandbox.list("tmp"), [""; 0]);
}

#[test]
fn children_and_files_of_its_own_still_work() {
    let body = "cd $(mktemp -d); mkdir a; touch a/b; echo 4 5 > a/b; mv a/b c; rmdir a
        for n in $(seq 100); do cat /dev/null; done
        mkfifo pipe; echo 8 9 > pipe & setsid cat c pipe /dev/stdin | head -n 2 > /dev/stdout";
    for mode in CONFINED {
        let Some(sandbox) = confining_classroom() else { return };
        let mark = mode.script(&sandbox, body, "");
        assert_eq!(mark["verdict"], "ok", "{mark}");
        assert_fails(&mode.script(&sandbox, "kill -ABRT $$", ""), "crashed", "SIGABRT");
    }
}

#[test]
fn a_toolchain_in_a_home_folder_needs_no_flag() {
    let Some(sandbox) = confining_classroom() else { return };
    // It is started by a stand-in, as under pyenv. It prints what its library holds, and whatever else it can read.
    let real = "#!/bin/sh\n[ $1 = -c ] && { echo $0; exit; }\ngrep -q ok $1 && echo ok && exit
        top=$(dirname $0)/..; cat $top/lib/answer $top/token; true";
    sandbox
        .write("home/py/bin/python3", real)
        .write("home/py/lib/answer", ANSWER)
        .write("home/py/token", SECRET);
    sandbox.write("home/.env/shims/python3", "#!/bin/sh\nexec $HOME/py/bin/python3 \"$@\"\n");
    sandbox
        .write("class/ann.py", "")
        .write("class/bo", "#!/usr/bin/env python3\n")
        .write("cy.py", "");
    sandbox.shell("chmod +x home/*/*/python3 home/.env/shims/*").answer();
    let marks = marks_with(
        &sandbox,
        "HOME=$PWD/home PATH=$PWD/home/.env/shims:$PATH",
        "class 'python3 cy.py'",
    );
    assert_eq!(column(&marks, "verdict"), ["ok"; 3], "{marks:?}");
}

#[test]
fn a_folder_that_is_allowed_can_be_read() {
    let Some(sandbox) = confining_classroom() else { return };
    sandbox.write("odd/answer", ANSWER);
    assert_eq!(
        CONFINED[0].script(&sandbox, "cat HERE/odd/answer", "--allow-read odd")["verdict"],
        "ok"
    );
    sandbox.run("judge class --allow-read nowhere").ends(2, "cannot read nowhere");
}

#[test]
fn a_system_that_cannot_confine_marks_only_one_program_unasked() {
    let sandbox = classroom();
    sandbox.write("class/ann.sh", RIGHT_SCRIPT);
    // The quotes keep the sandbox from adding `--unconfined` where that is needed.
    let judge = |arguments: &str| {
        sandbox.shell(&format!("JUDGE_LANDLOCK=0 $0 'judge' --json --tests tests {arguments}"))
    };
    for class in ["class", "class/ann.sh class/ann.sh"] {
        judge(class).ends(2, "pass --unconfined");
        assert_eq!(marks_in(&judge(&format!("{class} --unconfined")))[0]["verdict"], "ok");
    }
    judge("class/ann.sh").ends(0, "cannot confine");
}
