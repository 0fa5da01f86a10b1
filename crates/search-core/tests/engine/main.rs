//! The engine, through its public items.

mod audit;
mod beam;
mod both_ends;
mod costs;
mod costs_at_large;
mod costs_of_other_types;
mod costs_within_limits;
mod faults;
mod graph;
mod grid;
mod least;
mod limits;
mod naive;
mod random;
mod roads;
mod switch;

use proptest::test_runner::{Config, RngSeed};

/// Without the feature every answer must be the same, and no thread may start.
const HAS_THREADS: bool = cfg!(feature = "threads");

/// So many cases, which are the same on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
