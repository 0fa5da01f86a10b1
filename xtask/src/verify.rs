//! `cargo xtask verify`: every check, cheapest first, up to the first that fails.

use std::io::Write;
use std::process::Command;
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
    let mut passed = 0;
    step("tests", || {
        let report = tests()?;
        passed = count_passed(&report)?;
        Ok(format!("{passed} tests, doctests and snapshots included{}", skipped_in(&report)))
    })?;
    step("fixtures", || fixtures::run(&Programs::tested()?))?;
    step("docs", || docs::run(&Programs::tested()?))?;
    println!("verify: {passed} passed, 0 failed");
    Ok(())
}

/// Runs `check`, and prints one line with its time and the summary that it returns.
fn step(name: &str, check: impl FnOnce() -> Result<String>) -> Result<()> {
    print!("{name:<10} ");
    std::io::stdout().flush()?;
    let started = Instant::now();
    let summary = check().inspect_err(|_| println!("FAILED"))?;
    let line = format!("ok {:>6.1} s  {summary}", started.elapsed().as_secs_f64());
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

/// Returns what they printed.
fn tests() -> Result<String> {
    let mut command = cargo(shell::TEST);
    // A snapshot that differs must fail, whatever the caller's environment says.
    command.env("INSTA_UPDATE", "no").env_remove("INSTA_FORCE_PASS");
    succeed(&mut command)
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
