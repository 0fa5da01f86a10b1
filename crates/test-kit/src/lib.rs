#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

#[cfg(unix)]
mod browser;
pub mod class;
pub mod contract;
pub mod layouts;
mod sandbox;

use std::io::{self, Write};

#[cfg(unix)]
pub use browser::Browser;
use proptest::test_runner::{Config, RngSeed};
pub use sandbox::{Run, Sandbox};

/// Settings for a property test of so many `cases`, the same on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Says `what` was not tested, in a line that `cargo xtask verify` repeats.
pub fn skip(what: &str) {
    // What `println!` prints is hidden when a test passes.
    io::stdout().write_all(format!("skipped: {what}\n").as_bytes()).expect("standard output");
}
