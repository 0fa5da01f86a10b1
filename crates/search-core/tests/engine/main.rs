//! The engine, through its public items.

mod audit;
mod both_ends;
mod costs;
mod costs_at_large;
mod faults;
mod graph;
mod limits;
mod naive;
mod random;
mod roads;

use proptest::test_runner::{Config, RngSeed};

/// So many cases, which are the same on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
