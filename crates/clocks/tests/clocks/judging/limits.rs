//! Processor time and memory.

use test_kit::class::{assert_tmp_is_unused, student};

use super::{RIGHT_SCRIPT, SAMPLE, assert_fails, classroom, column, marks, marks_in};

const MIB: u64 = 1 << 20;

/// A script that prints the answer once the system says that it has used so many hundredths of a second.
/// It must be allowed to read `/proc`.
fn spinning(hundredths: u32) -> String {
    format!(
        "#!/bin/sh
        until read -r line < /proc/$$/stat; set -- $line; [ $((${{14}} + ${{15}})) -ge {hundredths} ]; do :; done
        echo 4 5 8 9\n"
    )
}

#[test]
fn processor_time_is_reported_and_limited() {
    let sandbox = classroom();
    sandbox.write("spins", spinning(10));
    let mark = &marks(&sandbox, "--allow-read /proc spins")[0];
    assert_eq!(mark["verdict"], "ok", "{mark}");
    assert!((0.09..0.2).contains(&mark["seconds"].as_f64().unwrap()), "{mark}");

    // This one ends before the judge has looked at it.
    sandbox.write("spins", spinning(3));
    let mark = &marks(&sandbox, "--allow-read /proc spins --cpu-time 0.01")[0];
    assert_fails(mark, "too slow", "0.01 s of processor time");
}

#[test]
fn the_time_of_children_counts() {
    let sandbox = classroom();
    let spins = "sh -c 'while :; do :; done'";
    sandbox.write("class/child.sh", format!("#!/bin/sh\n{spins}; true\n"));
    sandbox.write("class/daemon.sh", format!("#!/bin/sh\n(setsid {spins} &); sleep 60\n"));
    sandbox.write("class/many.sh", "#!/bin/sh\nwhile :; do sh -c :; done\n");
    for mark in marks(&sandbox, "class --cpu-time 0.2 --timeout 60") {
        assert_fails(&mark, "too slow", "0.2 s of processor time");
        assert!(mark["seconds"].as_f64().unwrap() < 1.0, "{mark}");
    }
}

#[test]
fn so_does_the_time_of_children_that_no_one_waits_for() {
    let sandbox = classroom();
    let source = r#"extern "C" { fn signal(number: i32, handler: usize); fn fork() -> i32; fn wait(status: usize); fn clock() -> i64; }
        fn main() { unsafe {
            signal(17, 1); // SIGCHLD is ignored.
            for _ in 0..20 { if fork() == 0 { while clock() < 150_000 {} return } wait(0) }
        } }"#;
    assert_fails(
        &marks(sandbox.write("ann.rs", source), "ann.rs --cpu-time 0.4")[0],
        "too slow",
        "processor time",
    );
}

#[test]
fn a_program_may_wait_five_times_its_processor_time() {
    let sandbox = classroom();
    sandbox.write("class/a.sh", "#!/bin/sh\nsleep 0.25; echo 4 5 8 9\n");
    sandbox.write("class/b.sh", "#!/bin/sh\nsleep 60; echo 4 5 8 9\n");
    let marks = marks(&sandbox, "class --cpu-time 0.2");
    assert_eq!(marks[0]["verdict"], "ok", "{}", marks[0]);
    assert_fails(&marks[1], "too slow", "after 1 s of waiting");
}

#[test]
fn the_default_is_two_seconds_and_timeout_alone_lifts_it() {
    let sandbox = classroom();
    sandbox.write("spins", spinning(210));
    assert_fails(
        &marks(&sandbox, "--allow-read /proc spins")[0],
        "too slow",
        "2 s of processor time",
    );
    assert_eq!(marks(&sandbox, "--allow-read /proc spins --timeout 100")[0]["verdict"], "ok");
}

#[test]
fn a_busy_machine_changes_no_mark() {
    let sandbox = classroom();
    sandbox.write("spins", spinning(8));
    // The program shares one core with a process that the system much prefers.
    let script = "core=$(taskset -cp $$ | grep -o '[0-9]*$')
        taskset -c $core sh -c 'while :; do :; done' &
        $0 judge --json --tests tests --cpu-time 0.16 --allow-read /proc \"taskset -c $core nice -n 12 sh spins\"
        kill $!";
    let marks = marks_in(&sandbox.shell(script));
    assert_eq!(marks[0]["verdict"], "ok", "{}", marks[0]);
}

#[test]
fn memory_is_reported_and_limited() {
    let sandbox = classroom();
    let hoards = student(&sandbox, "hoards");
    let mark = &marks(&sandbox, &hoards)[0];
    assert_eq!(mark["verdict"], "ok", "{mark}");
    assert!((40 * MIB..50 * MIB).contains(&mark["memory"].as_u64().unwrap()), "{mark}");

    let never_ends = student(&sandbox, "hoards-and-sleeps");
    for mark in marks(&sandbox, &format!("{hoards} {never_ends} --max-memory 16M --timeout 60")) {
        assert_fails(&mark, "too much memory", "16.00 MiB");
    }
    let one = format!("{}/{}", sandbox.folder().display(), never_ends.trim_matches('\''));
    sandbox.write("two", format!("#!/bin/sh\n{one} & {one}\n"));
    let mark = &marks(&sandbox, "two --allow-read student --max-memory 60M --timeout 60")[0];
    assert_fails(mark, "too much memory", "60.00 MiB");
}

#[test]
fn what_one_test_has_used_does_not_count_against_the_next() {
    let sandbox = classroom();
    for name in ["1", "2", "3"] {
        sandbox.write(&format!("tests/{name}.in"), SAMPLE);
    }
    let here = sandbox.folder().display();
    let hoards = student(&sandbox, "hoards");
    let hoards = hoards.trim_matches('\'');
    let hoards_once =
        format!("#!/bin/sh\nmkdir {here}/once && exec {here}/{hoards}; echo 4 5 8 9\n");
    sandbox.write("class/a", hoards_once).write("class/b", spinning(8));
    let marks = marks(&sandbox, "class --unconfined --max-memory 16M --cpu-time 0.2");
    assert_eq!(marks[0]["verdict"], "too much memory", "{}", marks[0]);
    assert_eq!(marks[0]["passed"], 3, "{}", marks[0]);
    assert_eq!(marks[1]["passed"], 4, "{}", marks[1]);
}

#[test]
fn the_judges_memory_is_not_the_students() {
    let sandbox = classroom();
    sandbox.write("tests/sample.in", SAMPLE.to_owned() + &" ".repeat(20 << 20));
    sandbox.write("ann", RIGHT_SCRIPT);
    assert_eq!(column(&marks(&sandbox, "ann --max-memory 16M"), "verdict"), ["ok"]);
}

#[test]
fn the_judge_stays_small_whatever_the_class_holds() {
    let sandbox = classroom();
    let table = format!("class A {{ int[] all = {{{}}}; }}", "1,".repeat(500_000));
    sandbox.write("table", table).write("flood", "#!/bin/sh\nyes 1 | head -c 4000000\n");
    // The last reading is taken just before the judge exits.
    let script = "mkdir class bin; ln -s /bin/sh $(command -v yes) $(command -v head) bin
        for n in 1 2 3 4 5 6 7 8; do ln table class/a$n.java; ln flood class/b$n; done
        PATH=$PWD/bin $0 judge --tests tests --threads 16 class > marks &
        while reading=$(grep VmHWM /proc/$!/status); do echo $reading > status; sleep 0.01; done
        wait $!";
    assert_eq!(sandbox.shell(script).code, 1);
    assert_eq!(sandbox.read("marks").matches(": wrong answer").count(), 8);
    let status = sandbox.read("status");
    let (_, peak) = status.split_once("VmHWM:").unwrap();
    let kilobytes: u64 = peak.split_whitespace().next().unwrap().parse().unwrap();
    assert!(kilobytes < 100_000, "{kilobytes} kB");
}

#[test]
fn a_judge_that_is_killed_outright_leaves_no_process() {
    let sandbox = classroom();
    // If the program survives, the loop below hangs for longer than the sandbox allows.
    sandbox.write("killer", "echo $$ > $2/program; kill -KILL $1; exec sleep 600");
    let script = "mkdir tmp
        TMPDIR=$PWD/tmp sh -c 'exec $0 judge --unconfined --tests tests --timeout 60 \"sh killer $$ $PWD\"' $0
        test -s program || exit 1
        while kill -0 $(cat program); do sleep 0.01; done";
    sandbox.shell(script).answer();
}

#[test]
fn a_program_that_kills_its_parent_does_not_stop_the_marking() {
    let sandbox = classroom();
    sandbox.write("class/a.sh", "#!/bin/sh\nkill $PPID; exec sleep 60\n");
    sandbox.write("class/b.sh", RIGHT_SCRIPT);
    let run = sandbox
        .shell("mkdir tmp; TMPDIR=$PWD/tmp $0 judge --unconfined --json --tests tests class");
    assert_eq!(column(&marks_in(&run), "verdict"), ["crashed", "ok"]);
    assert_tmp_is_unused(&sandbox);
}
