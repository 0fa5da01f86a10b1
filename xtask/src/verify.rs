//! `cargo xtask verify`: every check, cheapest first, up to the first that fails.

use std::io::Write;
use std::time::Instant;

use crate::shell::{self, Programs, cargo, succeed};
use crate::{Result, docs, fixtures};

pub(crate) fn run() -> Result<()> {
    let quietly = |mut command| succeed(&mut command).map(|_| String::new());
    step("format", || quietly(cargo("fmt --all --check -- --color never")))?;
    step("snapshots", no_pending_snapshots)?;
    step("types", || quietly(cargo("check --locked --workspace --no-default-features")))?;
    step("clippy", || {
        quietly(cargo("clippy --locked --workspace --all-targets -- --deny warnings"))
    })?;
    step("rustdoc", || {
        succeed(
            cargo("doc --locked --workspace --lib --no-deps")
                .env("RUSTDOCFLAGS", "--deny warnings"),
        )?;
        Ok(String::new())
    })?;
    let mut passed = 0;
    step("tests", || {
        let mut tests = cargo(shell::TEST);
        passed = count_passed(&succeed(
            tests.env("INSTA_UPDATE", "no").env_remove("INSTA_FORCE_PASS"),
        )?)?;
        Ok(format!("{passed} tests, doctests and snapshots included"))
    })?;
    step("fixtures", || fixtures::run(&Programs::tested()?))?;
    step("docs", || docs::run(&Programs::tested()?))?;
    println!("verify: {passed} passed, 0 failed");
    Ok(())
}

fn step(name: &str, check: impl FnOnce() -> Result<String>) -> Result<()> {
    print!("{name:<10} ");
    std::io::stdout().flush()?;
    let started = Instant::now();
    let summary = check().inspect_err(|_| println!("FAILED"))?;
    println!("{}", format!("ok {:>6.1} s  {summary}", started.elapsed().as_secs_f64()).trim_end());
    Ok(())
}

fn no_pending_snapshots() -> Result<String> {
    let files = shell::files(&shell::root().join("crates"))?;
    let mut names = files.iter().map(|path| path.display().to_string());
    match names.find(|name| name.ends_with(".snap.new") || name.ends_with(".pending-snap")) {
        Some(name) => Err(format!("{name} is a pending snapshot: run `cargo insta review`").into()),
        None => Ok("none pending".to_owned()),
    }
}

fn count_passed(report: &str) -> Result<usize> {
    let passed = |line: &str| {
        line.strip_prefix("test result: ok. ")?.split(' ').next()?.parse::<usize>().ok()
    };
    Some(report.lines().filter_map(passed).sum())
        .filter(|&count| count > 0)
        .ok_or_else(|| "no test ran".into())
}
