//! Counts, sizes and times as people read them.

use std::fmt::Display;
use std::time::Duration;

use indicatif::{HumanBytes, HumanCount};

/// `1,234,567`.
pub fn count(number: u64) -> String {
    HumanCount(number).to_string()
}

/// `1 move`, `2 moves`.
pub fn counted(number: u64, noun: impl Display) -> String {
    let plural = if number == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", count(number))
}

/// `1.50 MiB`.
pub fn bytes(size: usize) -> String {
    HumanBytes(size as u64).to_string()
}

/// `1.50 ms`, or `1.50 s`.
pub fn time(duration: Duration) -> String {
    let seconds = duration.as_secs_f64();
    if seconds < 1.0 { format!("{:.2} ms", seconds * 1e3) } else { format!("{seconds:.2} s") }
}

/// What a search has taken.
pub fn cost(states: u64, peak_memory: usize, elapsed: Duration) -> String {
    format!("states {states}, peak memory {}, time {}", bytes(peak_memory), time(elapsed))
}

/// `1, 2 and 3`, with that `conjunction`.
pub fn list(items: &[impl Display], conjunction: &str) -> String {
    let words: Vec<String> = items.iter().map(ToString::to_string).collect();
    match &words[..] {
        [] => String::new(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} {conjunction} {last}", others.join(", ")),
    }
}

/// `1, 2 and 3`, or `1, 2 and 7 more` if there are more than `most` items.
pub fn list_at_most(items: &[impl Display], most: usize) -> String {
    let mut words: Vec<String> = items.iter().take(most).map(ToString::to_string).collect();
    if items.len() > most {
        words.push(format!("{} more", count((items.len() - most) as u64)));
    }
    list(&words, "and")
}
