//! Finds out whether threads speed a walk up, and in which way, by trying.
//!
//! That depends on the puzzle, the allocator, the caches and whatever else the machine is doing. Every
//! crew queues the same states in the same order, so a walk can change between them anywhere. It times
//! short stretches of each, goes on with the fastest, and tries again later.

use std::time::Duration;

/// Each crew is timed twice and its better time counts, since the table may grow in one stretch.
const TRIALS: [Crew; 6] =
    [Crew::Alone, Crew::Alone, Crew::Rounds, Crew::Relay, Crew::Rounds, Crew::Relay];
/// No shorter stretch is timed.
const SHORTEST_TRIAL: usize = 1 << 13;
/// Threads take a while to wake and to get into step, so a short trial would make them look slow.
const SHARED_TRIAL: usize = 1 << 15;
/// To take over, threads must be this many times as fast in a trial, since a long run of them is more often
/// held up. To go on they need only be faster, so that one unlucky trial does not stop them.
const LEAST_GAIN: f64 = 1.1;
/// The fastest crew goes on for so long that the trials of the others waste only this part of the time.
const WASTE: f64 = 0.02;
/// It goes on for at least this many parents.
const SHORTEST_RUN: usize = 1 << 16;
/// Once threads have allocated states, the allocator takes locks and the states lie scattered, which
/// slows one thread too. So states that own memory get no trial of threads unless a parent takes this long.
const LEAST_COSTLY_PARENT: Duration = Duration::from_micros(4);

/// Who expands some parents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Crew {
    /// The caller's thread.
    Alone,
    /// All threads, as in `relay.rs`.
    Relay,
    /// All threads, as in `rounds.rs`.
    Rounds,
}

#[derive(Clone, Copy)]
struct Trial {
    crew: Crew,
    parents: usize,
    /// In seconds.
    time_per_parent: f64,
}

pub(super) struct Pace {
    states_own_memory: bool,
    /// Those since the last run.
    trials: Vec<Trial>,
    /// The crews that are still to be tried.
    untried: &'static [Crew],
    fastest: Crew,
    /// How many parents the fastest crew takes before the next trials.
    run_left: usize,
}

impl Pace {
    pub(super) fn new(states_own_memory: bool) -> Self {
        Self {
            states_own_memory,
            trials: Vec::new(),
            untried: &TRIALS,
            fastest: Crew::Alone,
            run_left: 0,
        }
    }

    /// Who is to expand the next stretch, and how many of the layer's `remaining` parents it has.
    pub(super) fn next_stretch(&self, remaining: usize) -> (Crew, usize) {
        if self.run_left > 0 {
            return (self.fastest, remaining.min(self.run_left));
        }
        if remaining < SHORTEST_TRIAL {
            return (self.fastest, remaining);
        }
        match self.untried[0] {
            Crew::Alone => (Crew::Alone, SHORTEST_TRIAL),
            crew => (crew, remaining.min(SHARED_TRIAL)),
        }
    }

    /// Says that the stretch had so many `parents`, and took this `time`.
    pub(super) fn record(&mut self, parents: usize, time: Duration) {
        if self.run_left > 0 {
            self.run_left -= parents;
            return;
        }
        if parents < SHORTEST_TRIAL {
            return;
        }
        let time_per_parent = time.as_secs_f64() / parents as f64;
        self.trials.push(Trial { crew: self.untried[0], parents, time_per_parent });
        self.untried = &self.untried[1..];
        match self.untried.iter().position(|&crew| self.may_try(crew)) {
            Some(next) => self.untried = &self.untried[next..],
            None => self.run_the_fastest(),
        }
    }

    fn may_try(&self, crew: Crew) -> bool {
        match crew {
            _ if !self.states_own_memory => true,
            Crew::Alone => true,
            // An allocator is slow to free on one thread what it gave to another.
            Crew::Relay => false,
            Crew::Rounds => self.best_time(Crew::Alone) >= LEAST_COSTLY_PARENT.as_secs_f64(),
        }
    }

    /// The seconds for a parent. They are infinite for a crew that has had no trial.
    fn best_time(&self, crew: Crew) -> f64 {
        let trials = self.trials.iter().filter(|trial| trial.crew == crew);
        trials.map(|trial| trial.time_per_parent).fold(f64::INFINITY, f64::min)
    }

    fn run_the_fastest(&mut self) {
        let is_relay_faster = self.best_time(Crew::Relay) < self.best_time(Crew::Rounds);
        let shared = if is_relay_faster { Crew::Relay } else { Crew::Rounds };
        let gain = self.best_time(Crew::Alone) / self.best_time(shared);
        let least_gain = if self.fastest == Crew::Alone { LEAST_GAIN } else { 1.0 };
        self.fastest = if gain >= least_gain { shared } else { Crew::Alone };

        // The fastest crew would have done this many more in the time of the trials.
        let mut wasted_parents = 0.0;
        for trial in &self.trials {
            let slowdown = self.best_time(trial.crew) / self.best_time(self.fastest);
            wasted_parents += trial.parents as f64 * (slowdown - 1.0);
        }
        self.run_left = SHORTEST_RUN.max((wasted_parents / WASTE) as usize);
        self.trials.clear();
        self.untried = &TRIALS;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The nanoseconds that each crew takes for a parent, and that threads take to wake for a stretch.
    #[derive(Clone, Copy, Debug)]
    struct Times {
        alone: u64,
        relay: u64,
        rounds: u64,
        waking: u64,
    }

    fn times(alone: u64, relay: u64, rounds: u64) -> Times {
        Times { alone, relay, rounds, waking: 0 }
    }

    /// The nanoseconds that a parent takes on average, in 500 layers of 100,000.
    fn average(mut pace: Pace, times: Times) -> f64 {
        const LAYERS: usize = 500;
        const PARENTS: usize = 100_000;
        let mut total = 0;
        for _ in 0..LAYERS {
            let mut remaining = PARENTS;
            while remaining > 0 {
                let (crew, parents) = pace.next_stretch(remaining);
                let time = match crew {
                    Crew::Alone => parents as u64 * times.alone,
                    Crew::Relay => parents as u64 * times.relay + times.waking,
                    Crew::Rounds => parents as u64 * times.rounds + times.waking,
                };
                pace.record(parents, Duration::from_nanos(time));
                remaining -= parents;
                total += time;
            }
        }
        total as f64 / (LAYERS * PARENTS) as f64
    }

    #[test]
    fn trials_cost_little_whichever_crew_is_fastest() {
        let cases = [
            times(100, 300, 200),
            times(100, 105, 104),
            times(100, 55, 90),
            times(100, 120, 60),
            times(800_000, 200_000, 50_000),
        ];
        for times in cases {
            let best = times.alone.min(times.relay).min(times.rounds);
            let slowdown = average(Pace::new(false), times) / best as f64;
            assert!(slowdown < 1.03, "{times:?}");
        }
    }

    #[test]
    fn threads_that_are_slow_to_wake_are_still_found_to_pay() {
        let times = Times { waking: 50_000, ..times(14, 8, 13) };
        assert!(average(Pace::new(false), times) < 9.0);
    }

    #[test]
    fn threads_go_on_with_a_small_gain_but_not_with_a_loss() {
        let after_a_relay = || Pace { fastest: Crew::Relay, ..Pace::new(false) };
        assert!(average(Pace::new(false), times(100, 95, 200)) >= 100.0);
        assert!(average(after_a_relay(), times(100, 95, 200)) < 98.0);
        assert!(average(after_a_relay(), times(100, 110, 200)) < 103.0);
    }

    #[test]
    fn states_that_own_memory_go_only_in_rounds_and_only_if_they_are_costly() {
        assert_eq!(average(Pace::new(true), times(1000, 400, 500)), 1000.0);
        let costly = average(Pace::new(true), times(10_000, 4000, 5000));
        assert!((5000.0..5150.0).contains(&costly));
    }
}
