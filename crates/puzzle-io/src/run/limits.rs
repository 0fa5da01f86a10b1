//! The flags that limit a search, and what to say when one does.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::sync::{Arc, Once};
use std::time::{Duration, Instant};

use clap::Args;
use search_core::{Limit, Search, Stats, Stopped};

use crate::run::progress;
use crate::run::units;
use crate::{Failure, note};

/// The default of `--max-memory`.
pub const DEFAULT_MEMORY: &str = "4G";
const HINT_DELAY: Duration = Duration::from_secs(3);

/// Threads and limits.
#[derive(Args, Debug)]
#[command(next_help_heading = "Limits")]
pub struct LimitFlags {
    /// Use N threads; this never changes an answer [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// Stop a search that needs more memory than this, such as 512M
    #[arg(long, value_name = "SIZE", default_value = DEFAULT_MEMORY, value_parser = parse_size)]
    pub max_memory: usize,
    /// Stop a search that takes longer than this
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    /// Stop a search that must look past N moves
    #[arg(long, value_name = "N")]
    max_depth: Option<usize>,
    #[arg(skip)]
    hint: Option<Arc<Hint>>,
}

impl LimitFlags {
    /// Searches under these limits, with a progress bar if standard error is a terminal. Each has the
    /// whole of `--timeout`.
    pub fn search(&self) -> Search {
        self.search_within(None)
    }

    /// As [`search`](Self::search), for several searches that answer one question. They share
    /// `--timeout`, which runs from now.
    pub fn shared_search(&self) -> Search {
        let Some(timeout) = self.timeout else { return self.search() };
        let started = Instant::now();
        let watch = self.watch();
        self.search().on_progress(move |stats| {
            if started.elapsed() > timeout {
                return ControlFlow::Break(());
            }
            watch.follow(stats)
        })
    }

    /// The same limits. The first of their searches to run for a few seconds prints `hint`.
    pub fn with_hint(&self, hint: &'static str) -> Self {
        Self { hint: Some(Arc::new(Hint { text: hint, printed: Once::new() })), ..*self }
    }

    fn watch(&self) -> Watch {
        Watch { shows_progress: io::stderr().is_terminal(), hint: self.hint.clone() }
    }

    /// As [`search`](Self::search), with a time limit in case the flags give none.
    pub fn search_within(&self, default_timeout: Option<Duration>) -> Search {
        let mut search = Search::new().max_memory(self.max_memory);
        if let Some(threads) = self.threads {
            search = search.threads(threads);
        }
        if let Some(depth) = self.max_depth {
            search = search.max_depth(depth);
        }
        if let Some(timeout) = self.timeout.or(default_timeout) {
            search = search.timeout(timeout);
        }
        let watch = self.watch();
        if watch.shows_progress || watch.hint.is_some() {
            search = search.on_progress(move |stats| watch.follow(stats));
        }
        search
    }
}

impl Default for LimitFlags {
    fn default() -> Self {
        let max_memory = parse_size(DEFAULT_MEMORY).expect("a size");
        Self { threads: None, max_memory, timeout: None, max_depth: None, hint: None }
    }
}

#[derive(Debug)]
struct Hint {
    text: &'static str,
    printed: Once,
}

/// What the user is told while a search runs.
struct Watch {
    shows_progress: bool,
    hint: Option<Arc<Hint>>,
}

impl Watch {
    fn follow(&self, stats: Stats) -> ControlFlow<()> {
        if let Some(hint) = &self.hint
            && stats.elapsed() > HINT_DELAY
        {
            hint.printed.call_once(|| note(hint.text));
        }
        if self.shows_progress {
            progress::report(stats.elapsed(), || figures(stats));
        }
        ControlFlow::Continue(())
    }
}

fn figures(stats: Stats) -> String {
    let cost = units::cost(stats.states(), stats.peak_memory(), stats.elapsed());
    if stats.depth() == 0 {
        return cost;
    }
    format!("depth {}, {cost}", stats.depth())
}

/// Which limit stopped a search, how far it got, and what to try: a larger limit, or the caller's
/// `alternative`.
pub fn stopped(stopped: &Stopped, alternative: Option<&str>) -> Failure {
    let limit = stopped.limit();
    let mut remedies = match limit {
        Limit::Memory(_) => vec!["a larger --max-memory"],
        Limit::Time(_) | Limit::Cancelled => vec!["a longer --timeout"],
        Limit::Depth(_) => vec!["a larger --max-depth"],
        Limit::Allocation => vec!["a machine or a ulimit with more memory"],
        _ => Vec::new(),
    };
    // No other method finds a shorter solution.
    if !matches!(limit, Limit::Depth(_)) {
        remedies.extend(alternative);
    }
    let stats = stopped.stats();
    let mut message = format!(
        "{} stopped the search at depth {}, after {}",
        describe(limit),
        stats.depth(),
        units::counted(stats.states(), "state"),
    );
    if !remedies.is_empty() {
        message += &format!(". Try {}", remedies.join(", or "));
    }
    Failure::Stopped(message)
}

/// `the memory limit of 4.00 GiB`.
pub fn describe(limit: Limit) -> String {
    match limit {
        Limit::Memory(bytes) => format!("the memory limit of {}", units::bytes(bytes)),
        Limit::Time(duration) => format!("the time limit of {} s", duration.as_secs_f64()),
        // Only a shared search cancels.
        Limit::Cancelled => "the time limit of the whole run".to_owned(),
        Limit::Depth(moves) => format!("the depth limit of {moves}"),
        Limit::Capacity => "the limit of 2^32 states in memory".to_owned(),
        _ => "the system's memory limit".to_owned(),
    }
}

/// The bytes of a size such as `512M`.
pub fn parse_size(text: &str) -> Result<usize, &'static str> {
    const EXPECTED: &str = "expected a size such as 512M or 4G";
    let unit_start = text.find(char::is_alphabetic).unwrap_or(text.len());
    let (number, unit) = text.split_at(unit_start);
    let power = match &unit.to_lowercase()[..] {
        "" | "b" => 0,
        "k" | "kb" | "kib" => 1,
        "m" | "mb" | "mib" => 2,
        "g" | "gb" | "gib" => 3,
        "t" | "tb" | "tib" => 4,
        _ => return Err(EXPECTED),
    };
    match number.trim().parse::<f64>() {
        Ok(number) if number > 0.0 => Ok((number * 1024f64.powi(power)) as usize),
        _ => Err(EXPECTED),
    }
}

/// A time such as `0.5`.
pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    const EXPECTED: &str = "expected seconds, such as 10 or 0.5";
    let seconds = text.parse().map_err(|_| EXPECTED)?;
    Duration::try_from_secs_f64(seconds).map_err(|_| EXPECTED)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn sizes_are_binary_and_may_have_a_fraction() {
        let sizes = [
            ("100", 100),
            ("2k", 2048),
            ("512M", 512 << 20),
            ("1.5 GiB", 3 << 29),
            ("1gb", 1 << 30),
        ];
        for (text, bytes) in sizes {
            assert_eq!(parse_size(text), Ok(bytes));
        }
    }

    #[test]
    fn a_size_is_a_positive_number_with_a_known_unit() {
        for text in ["", "0", "-1M", "M", "4X", "inf", "NaN", "1e3"] {
            assert!(parse_size(text).is_err(), "{text}");
        }
    }

    fn seeded() -> ProptestConfig {
        let rng_seed = RngSeed::Fixed(1);
        ProptestConfig { rng_seed, failure_persistence: None, ..ProptestConfig::default() }
    }

    fn assert_is_refused_or_has_a_digit(text: &str) {
        if parse_size(text).is_ok() || parse_seconds(text).is_ok() {
            assert!(text.contains(|c: char| c.is_ascii_digit()), "{text}");
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn only_text_with_a_digit_is_a_size_or_a_time(text in "[-+.0-9eEinfaNkMGb é]{0,6}|.*") {
            assert_is_refused_or_has_a_digit(&text);
        }
    }
}
