//! Finds out whether threads speed a walk up, by trying.
//!
//! That depends on the puzzle, the allocator, the caches and whatever else the machine is doing. One
//! thread and many queue the same states in the same order, so a walk can change between them anywhere.
//! It times a few short stretches of each, goes on with the faster, and tries again later.

use std::time::Duration;

/// The parents in a stretch that is timed.
const TRIAL_PARENTS: usize = 1 << 13;
/// Each is timed twice and its better time counts, since the table may grow in one stretch.
const TRIALS: [Crew; 4] = [Crew::Alone, Crew::Alone, Crew::Shared, Crew::Shared];
/// Threads must be this many times as fast in a trial, since a long run of them is more often held up.
const LEAST_GAIN: f64 = 1.15;
/// The faster crew goes on for so long that the trials of the slower waste only this part of the time.
const WASTE: f64 = 0.01;
/// It goes on for at least this many parents.
const SHORTEST_RUN: usize = 8 * TRIAL_PARENTS;
/// Once threads have allocated states, the allocator takes locks and the states lie scattered, which
/// slows one thread too. So states that own memory get no trial of threads unless a parent takes this long.
const LEAST_COSTLY_PARENT: Duration = Duration::from_micros(4);

/// Whether one thread expands some parents, or they are shared among all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Crew {
    Alone,
    Shared,
}

pub(super) struct Pace {
    states_own_memory: bool,
    /// The index in `TRIALS` of the next trial.
    trial: usize,
    best_alone: Duration,
    best_shared: Duration,
    faster: Crew,
    /// How many parents the faster crew takes before the next trials.
    run_left: usize,
}

impl Pace {
    pub(super) fn new(states_own_memory: bool) -> Self {
        Self {
            states_own_memory,
            trial: 0,
            best_alone: Duration::MAX,
            best_shared: Duration::MAX,
            faster: Crew::Alone,
            run_left: 0,
        }
    }

    /// Who is to expand the next stretch, and how many of the layer's `remaining` parents it has.
    pub(super) fn next_stretch(&self, remaining: usize) -> (Crew, usize) {
        if self.run_left > 0 {
            (self.faster, remaining.min(self.run_left))
        } else if remaining < TRIAL_PARENTS {
            (self.faster, remaining)
        } else {
            (TRIALS[self.trial], TRIAL_PARENTS)
        }
    }

    /// Says that the stretch had so many `parents`, and took this `time`.
    pub(super) fn record(&mut self, parents: usize, time: Duration) {
        if self.run_left > 0 {
            self.run_left -= parents;
            return;
        }
        if parents < TRIAL_PARENTS {
            return;
        }
        match TRIALS[self.trial] {
            Crew::Alone => self.best_alone = self.best_alone.min(time),
            Crew::Shared => self.best_shared = self.best_shared.min(time),
        }
        self.trial += 1;
        match TRIALS.get(self.trial) {
            Some(Crew::Shared) if !self.may_try_threads() => self.run(Crew::Alone, SHORTEST_RUN),
            Some(_) => {}
            None => self.run_the_faster(),
        }
    }

    fn may_try_threads(&self) -> bool {
        !self.states_own_memory || self.best_alone >= LEAST_COSTLY_PARENT * TRIAL_PARENTS as u32
    }

    fn run_the_faster(&mut self) {
        let gain = self.best_alone.div_duration_f64(self.best_shared);
        let faster = if gain >= LEAST_GAIN { Crew::Shared } else { Crew::Alone };
        let slow_parents = (TRIALS.len() / 2 * TRIAL_PARENTS) as f64;
        let slowdown = gain.max(1.0 / gain);
        // The faster crew would have done this many more in the time of those trials.
        let wasted_parents = slow_parents * (slowdown - 1.0);
        self.run(faster, SHORTEST_RUN.max((wasted_parents / WASTE) as usize));
    }

    fn run(&mut self, faster: Crew, parents: usize) {
        *self = Self { faster, run_left: parents, ..Self::new(self.states_own_memory) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The nanoseconds that a parent takes on average, in a layer of ten million.
    fn average(mut pace: Pace, alone: u64, shared: u64) -> f64 {
        const PARENTS: usize = 10_000_000;
        let mut remaining = PARENTS;
        let mut total = 0;
        while remaining > 0 {
            let (crew, parents) = pace.next_stretch(remaining);
            let time_per_parent = if crew == Crew::Alone { alone } else { shared };
            let time = parents as u64 * time_per_parent;
            pace.record(parents, Duration::from_nanos(time));
            remaining -= parents;
            total += time;
        }
        total as f64 / PARENTS as f64
    }

    #[test]
    fn trials_cost_little_whichever_crew_is_faster() {
        for (alone, shared) in [(100, 300), (100, 105), (100, 55), (900, 100), (800_000, 50_000)] {
            let slowdown = average(Pace::new(false), alone, shared) / alone.min(shared) as f64;
            assert!(slowdown < 1.03, "{alone} ns against {shared}");
        }
    }

    #[test]
    fn states_that_own_memory_are_shared_only_if_they_are_costly() {
        assert_eq!(average(Pace::new(true), 1000, 500), 1000.0);
        assert!(average(Pace::new(true), 10_000, 5000) < 5100.0);
    }
}
