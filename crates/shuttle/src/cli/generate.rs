//! `generate`: an input that can be solved, or a suite of them.

use clap::Args;
use puzzle_cli::generate::{GenerateFlags, Test, write_suite};
use puzzle_cli::limits::LimitFlags;
use puzzle_cli::{Ending, Failure};
use shuttle::{Method, Rules};

use super::input::RuleFlags;
use super::method::{LayoutFlag, unsolved};

/// The most pieces a side in the judge's own tests.
const LARGEST: usize = 12;
/// Other jumps take a search, which stays quick up to this many pieces a side.
const LARGEST_SEARCHED: usize = 8;
/// A test's answer is held in memory, so it may have at most two to this power moves.
const MOST_MOVES_LOG: u32 = 24;

#[derive(Args)]
pub(super) struct Generate {
    #[command(flatten)]
    generate: GenerateFlags,
    #[command(flatten)]
    layout: LayoutFlag,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Generate {
    pub(super) fn run(&self) -> Result<Ending, Failure> {
        if let Some(folder) = self.generate.suite() {
            let tests = suite(&self.rules, &self.limits)?;
            return write_suite(folder, &tests, self.layout.per_line, None);
        }
        let mut sizes = sizes(&self.rules);
        self.generate.dice().shuffle(&mut sizes);
        for size in sizes {
            if let Some(test) = test(size, &self.rules, &self.limits)? {
                return self.generate.print(&test.input);
            }
        }
        Err(none_solvable())
    }
}

/// Every size that can be solved, smallest first. Each usual mistake shows at some size: a move too many
/// at 1, lines that are not wrapped at 4, an extra newline after a full last line at 8, and a search with
/// no pruning near 12.
pub(super) fn suite(rules: &RuleFlags, limits: &LimitFlags) -> Result<Vec<Test>, Failure> {
    let mut tests = Vec::new();
    for size in sizes(rules) {
        if let Some(test) = test(size, rules, limits)? {
            tests.push(test);
        }
    }
    if tests.is_empty() {
        return Err(none_solvable());
    }
    Ok(tests)
}

fn sizes(rules: &RuleFlags) -> Vec<usize> {
    // Only one size fits a given goal.
    if let Some(white) = rules.white_in_goal() {
        return vec![white];
    }
    let has_classic_jumps = rules.rules().backward(false) == Rules::default();
    let needs_search = !has_classic_jumps || rules.has_other_board();
    let largest = if needs_search { LARGEST_SEARCHED } else { LARGEST };
    (1..=largest).collect()
}

/// `None` if this size has no solution.
fn test(size: usize, rules: &RuleFlags, limits: &LimitFlags) -> Result<Option<Test>, Failure> {
    let answer = rules.facing(size)?.solve(Method::Auto, &limits.search());
    let answer = answer.map_err(|error| unsolved(error, Method::Auto))?;
    let Some(solution) = answer.solution() else { return Ok(None) };
    if solution.length() > 1 << MOST_MOVES_LOG {
        return Err(Failure::Invalid(format!(
            "the answer would have more than 2^{MOST_MOVES_LOG} moves, too many for a test"
        )));
    }
    let moves = solution.moves().collect();
    Ok(Some(Test { name: format!("n{size}"), input: format!("{size}\n"), moves }))
}

fn none_solvable() -> Failure {
    Failure::invalid("no input can be solved under these rules")
}
