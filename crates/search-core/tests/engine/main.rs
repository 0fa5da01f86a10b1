//! The engine, through its public items.

mod audit;
mod beam;
mod both_ends;
mod costs;
mod costs_at_large;
mod costs_of_other_types;
mod costs_within_limits;
mod faults;
mod finder;
mod graph;
mod grid;
mod laws;
mod least;
mod limits;
mod naive;
mod overflow;
mod patience;
mod pruning;
mod random;
mod roads;
mod switch;
mod ties;
mod world;

use std::panic::{AssertUnwindSafe, catch_unwind};

use proptest::test_runner::{Config, RngSeed};

/// Without the feature every answer must be the same, and no thread may start.
const HAS_THREADS: bool = cfg!(feature = "threads");

/// So many cases, which are the same on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The message with which `work` panics, as it must.
fn panic_of<T>(work: impl FnOnce() -> T) -> String {
    let Err(panic) = catch_unwind(AssertUnwindSafe(work)) else { panic!("there was no panic") };
    match panic.downcast::<String>() {
        Ok(message) => *message,
        Err(panic) => panic.downcast_ref::<&str>().expect("a message").to_string(),
    }
}
