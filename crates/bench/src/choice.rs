//! `clocks`'s `auto` against the best method by name, on random rules.

use std::time::{Duration, Instant};

use clocks::{BigUint, Method, Puzzle, Search, Solver};

use crate::random_rules::RandomRules;
use crate::terms::{Result, Size};

pub(crate) const NAME: &str = "`auto` on random rules";

/// `auto` may take so many times as long as the best method, and this much more.
const FACTOR: u32 = 5;
const SLACK: Duration = Duration::from_millis(50);
/// A method by name is stopped after this long.
const LONGEST_NAMED: Duration = Duration::from_millis(400);
/// `auto` is stopped after this long, which is a little more than it may take even then.
const LONGEST_AUTO: Duration = Duration::from_millis(2100);
/// A puzzle on which `auto` takes over this part of what it may is run again, and the best times count.
const REPEATED_SHARE: f64 = 0.5;
const MOST_RUNS: usize = 3;
/// A puzzle on which it takes over this part is named on standard error.
const REPORTED_SHARE: f64 = 0.75;
/// The solutions are counted for one set of rules in this many.
const COUNTED_ONE_IN: u64 = 4;
/// The program's own default.
const MAX_MEMORY: usize = 4 << 30;
/// The name of each row, and the random moves that make its boards.
const DISTANCES: [(&str, usize); 3] = [("near", 2), ("middling", 8), ("far", 500)];

struct Case<'a> {
    puzzle: Puzzle<'a>,
    is_counted: bool,
}

/// The answer, and the number of shortest solutions if that was asked for.
type Solved = (Option<Vec<u32>>, Option<BigUint>);

#[derive(Clone, Copy)]
struct Times {
    /// `None` if it was stopped.
    auto: Option<Duration>,
    /// The fastest method by name; `None` if all were stopped.
    best: Option<(Duration, Method)>,
}

#[derive(Default)]
struct Row {
    /// The boards on which a method by name ended. The other fields count only those.
    in_reach: usize,
    /// The boards on which `auto` took longer than it may.
    missed: usize,
    auto: Duration,
    best: Duration,
    worst_share: f64,
}

/// Prints the table, and fails if `auto` has taken longer than it may.
pub(crate) fn print_table(size: Size) -> Result<()> {
    let rule_sets = if size == Size::Quick { 30 } else { 300 };
    println!(
        "\n| {NAME} | boards | a named method ends | best named, in all | `auto`, in all | worst, of what it may take |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
    let mut missed = 0;
    for (name, moves) in DISTANCES {
        let mut row = Row::default();
        for seed in 0..rule_sets {
            measure(seed, moves, &mut row)?;
        }
        println!(
            "| {name}: {moves} random moves | {rule_sets} | {} | {:.2} s | {:.2} s | {:.0}% |",
            row.in_reach,
            row.best.as_secs_f64(),
            row.auto.as_secs_f64(),
            row.worst_share * 100.0,
        );
        missed += row.missed;
    }
    if missed > 0 {
        return Err(format!("`auto` was too slow on {missed} boards").into());
    }
    Ok(())
}

/// Adds to `row` the board that so many random `moves` make, under the rules of this `seed`.
fn measure(seed: u64, moves: usize, row: &mut Row) -> Result<()> {
    let mut random = RandomRules::new(seed);
    let start = random.scrambled(moves);
    let goal = random.goal();
    let mut puzzle = Puzzle::new(&random.rules, &start)?.with_goal(&goal)?;
    if random.is_goal_all_alike {
        puzzle = puzzle.with_goal_all_alike();
    }
    let case = Case { puzzle, is_counted: seed.is_multiple_of(COUNTED_ONE_IN) };
    let Some(times) = case.best_times() else {
        return Err(format!("the methods disagree on seed {seed}: {random}").into());
    };

    let Some((best, method)) = times.best else { return Ok(()) };
    let auto = times.auto.unwrap_or(LONGEST_AUTO);
    row.in_reach += 1;
    row.best += best;
    row.auto += auto;
    row.worst_share = row.worst_share.max(times.share());
    if times.share() > 1.0 {
        row.missed += 1;
    }
    if times.share() > REPORTED_SHARE {
        eprintln!("seed {seed}, {moves} moves: auto took {auto:?}, {method} {best:?}: {random}");
    }
    Ok(())
}

impl Case<'_> {
    /// As [`race`](Self::race), and again if `auto` was slow, since that may have been the machine's noise.
    fn best_times(&self) -> Option<Times> {
        let mut times = self.race()?;
        for _ in 1..MOST_RUNS {
            if times.share() > REPEATED_SHARE {
                times = times.least(self.race()?);
            }
        }
        Some(times)
    }

    /// Runs every method; `None` if two give different answers.
    fn race(&self) -> Option<Times> {
        let mut times = Times { auto: None, best: None };
        let mut answers = Vec::new();
        // The cleverest come first, so that the others can be stopped early.
        for &method in Method::ALL.iter().rev().filter(|&&method| method != Method::Auto) {
            let limit = times.best.map_or(LONGEST_NAMED, |(best, _)| best);
            if let Some((time, solved)) = self.time(method, limit) {
                answers.push(solved);
                if time < limit {
                    times.best = Some((time, method));
                }
            }
        }
        if times.best.is_some()
            && let Some((time, solved)) = self.time(Method::Auto, LONGEST_AUTO)
        {
            answers.push(solved);
            times.auto = Some(time);
        }
        let all_agree = answers.iter().all(|solved| *solved == answers[0]);
        if all_agree { Some(times) } else { None }
    }

    /// Times one method, with the making of a solver for it. `None` if it gives no answer within the `limit`.
    fn time(&self, method: Method, limit: Duration) -> Option<(Duration, Solved)> {
        let started = Instant::now();
        let search = Search::new().timeout(limit).max_memory(MAX_MEMORY);
        let mut solver = Solver::new(self.puzzle.rules(), &search).ok()?;
        let (answer, count) = if self.is_counted {
            let (answer, count) = solver.count(&self.puzzle, method).ok()?;
            (answer, Some(count))
        } else {
            (solver.solve(&self.puzzle, method).ok()?, None)
        };
        Some((started.elapsed(), (answer.moves().map(<[u32]>::to_vec), count)))
    }
}

impl Times {
    /// What `auto` took, as a part of what it may take; 0 if no method by name ended.
    fn share(self) -> f64 {
        let Some((best, _)) = self.best else { return 0.0 };
        self.auto.unwrap_or(LONGEST_AUTO).div_duration_f64(best * FACTOR + SLACK)
    }

    /// The better of each time. One that was stopped is worse than any other.
    fn least(self, other: Self) -> Self {
        Self {
            auto: self.auto.into_iter().chain(other.auto).min(),
            best: self.best.into_iter().chain(other.best).min_by_key(|&(time, _)| time),
        }
    }
}
