//! `cargo xtask verify`: every check, cheapest first. One that fails ends those that come after it.

use std::process::Command;
use std::thread;
use std::time::Instant;

use crate::shell::{self, Programs, cargo, succeed};
use crate::{Result, docs, fixtures};

pub(crate) fn run() -> Result<()> {
    step("format", || passes(&mut cargo("fmt --all --check -- --color never")))?;
    step("snapshots", no_pending_snapshots)?;
    step("types", || passes(&mut cargo("check --locked --workspace --no-default-features")))?;
    step("clippy", clippy)?;
    step("features", engine_without_features)?;
    step("rustdoc", rustdoc)?;
    step("build", || Programs::tested().map(|_| String::new()))?;
    let programs = Programs::tested()?;

    // Many tests wait for a program that they have started, so the other checks run beside them.
    let (of_tests, of_manuals) = thread::scope(|scope| {
        let beside =
            scope.spawn(|| manuals_and_fixtures(&programs).map_err(|error| error.to_string()));
        (tests("tests", "--tests"), beside.join().expect("a check does not panic"))
    });
    println!("verify: {} passed, 0 failed", of_tests? + of_manuals?);
    Ok(())
}

/// Returns how many doctests passed.
fn manuals_and_fixtures(programs: &Programs) -> Result<usize> {
    step("fixtures", || fixtures::run(programs))?;
    step("docs", || docs::run(programs))?;
    tests("doctests", "--doc")
}

/// Runs `check`, and prints one line with its time and the summary that it returns.
fn step(name: &str, check: impl FnOnce() -> Result<String>) -> Result<()> {
    let started = Instant::now();
    let summary = check().inspect_err(|_| println!("{name:<10} FAILED"))?;
    let line = format!("{name:<10} ok {:>6.1} s  {summary}", started.elapsed().as_secs_f64());
    println!("{}", line.trim_end());
    Ok(())
}

/// A check that has nothing to say if `command` succeeds.
fn passes(command: &mut Command) -> Result<String> {
    succeed(command)?;
    Ok(String::new())
}

fn clippy() -> Result<String> {
    passes(&mut cargo("clippy --locked --workspace --all-targets -- --deny warnings"))
}

/// It is built alone, since the other crates would turn its threads on.
fn engine_without_features() -> Result<String> {
    succeed(&mut cargo("clippy --locked -p search-core --no-default-features -- --deny warnings"))?;
    succeed(&mut cargo("build --locked -p search-core --no-default-features"))?;
    Ok("the engine builds with none".to_owned())
}

fn rustdoc() -> Result<String> {
    passes(cargo("doc --locked --workspace --lib --no-deps").env("RUSTDOCFLAGS", "--deny warnings"))
}

fn no_pending_snapshots() -> Result<String> {
    for path in shell::files(&shell::root().join("crates"))? {
        let name = path.display().to_string();
        if name.ends_with(".snap.new") || name.ends_with(".pending-snap") {
            return Err(format!("{name} is a pending snapshot: run `cargo insta review`").into());
        }
    }
    Ok("none pending".to_owned())
}

/// Runs the tests of these `targets` as a step, and returns how many passed.
fn tests(name: &str, targets: &str) -> Result<usize> {
    let mut command = cargo(&format!("test {} {targets}", shell::TESTED));
    // A snapshot that differs must fail, whatever the caller's environment says.
    command.env("INSTA_UPDATE", "no").env_remove("INSTA_FORCE_PASS");
    let mut passed = 0;
    step(name, || {
        let report = succeed(&mut command)?;
        passed = count_passed(&report)?;
        Ok(format!("{passed} passed{}", skipped_in(&report)))
    })?;
    Ok(passed)
}

/// A further line for each test that says that this machine cannot run it, once for each cause.
fn skipped_in(report: &str) -> String {
    let mut lines = String::new();
    for line in report.lines() {
        if let Some((_, what)) = line.split_once("skipped: ") {
            let line = format!("\n{:10} skipped: {what}", "");
            if !lines.contains(&line) {
                lines += &line;
            }
        }
    }
    lines
}

fn count_passed(report: &str) -> Result<usize> {
    let passed = report.lines().filter_map(passed_in).sum();
    if passed == 0 {
        return Err("no test ran".into());
    }
    Ok(passed)
}

/// The number in a line such as `test result: ok. 12 passed; …`.
fn passed_in(line: &str) -> Option<usize> {
    let counts = line.strip_prefix("test result: ok. ")?;
    counts.split(' ').next()?.parse().ok()
}
