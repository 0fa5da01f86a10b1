//! A row of the table of `compare`.

use std::time::Duration;

use search_core::Stats;

/// How one method fared under `compare`.
pub struct Row {
    /// What the table calls the method.
    pub method: &'static str,
    pub(crate) finding: Finding,
    pub(crate) stats: Stats,
    pub(crate) elapsed: Duration,
}

#[derive(PartialEq)]
pub(crate) enum Finding {
    Solved {
        length: u64,
        first_moves: Vec<u32>,
    },
    Impossible,
    /// A limit stopped the method, or it had too much to try.
    Unfinished(String),
    /// The method serves the rules, but not at this size.
    TooLarge(String),
    /// The method is not for these rules. JSON leaves such a row out.
    NotForRules(String),
}

impl Row {
    /// The length of the solution, if the method found one.
    pub fn length(&self) -> Option<u64> {
        match self.finding {
            Finding::Solved { length, .. } => Some(length),
            _ => None,
        }
    }

    /// Whether the method proved that there is no solution.
    pub fn is_impossible(&self) -> bool {
        self.finding == Finding::Impossible
    }

    /// Why the method cannot serve the puzzle, if it cannot.
    pub fn refusal(&self) -> Option<&str> {
        match &self.finding {
            Finding::TooLarge(reason) | Finding::NotForRules(reason) => Some(reason),
            _ => None,
        }
    }

    pub(crate) fn why_unanswered(&self) -> Option<&str> {
        match &self.finding {
            Finding::Unfinished(reason) => Some(reason),
            _ => self.refusal(),
        }
    }
}
