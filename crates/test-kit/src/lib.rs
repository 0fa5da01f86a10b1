#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

pub mod class;
pub mod contract;
pub mod layouts;
mod sandbox;

use proptest::test_runner::{Config, RngSeed};
pub use sandbox::{Run, Sandbox};

/// Settings for a property test of so many `cases`, the same on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
