//! `generate`: an input that can be solved, or a suite of them.

use clap::Args;
use puzzle_cli::generate::{GenerateFlags, Test, write_suite};
use puzzle_cli::limits::LimitFlags;
use puzzle_cli::{Ending, Failure};
use shuttle::{Method, Rules, Solution};

use super::input::RuleFlags;
use super::method::{LayoutFlag, unsolved};

/// The judge's range; and under other jumps, which take a search, the sizes that stay quick.
const LARGEST: usize = 12;
const LARGEST_SEARCHED: usize = 8;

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
            return write_suite(
                folder,
                &suite(&self.rules, &self.limits)?,
                self.layout.per_line,
                None,
            );
        }
        let mut sizes = sizes(&self.rules);
        self.generate.dice().shuffle(&mut sizes);
        let solvable =
            sizes.into_iter().find_map(|size| test(size, &self.rules, &self.limits).transpose());
        self.generate.print(&solvable.ok_or_else(none_solvable)??.input)
    }
}

/// Every size that can be solved, smallest first. So a move too many shows at 1, no wrapping at 4, an
/// extra newline after the full last line of 8, and a search with no pruning near 12.
pub(super) fn suite(rules: &RuleFlags, limits: &LimitFlags) -> Result<Vec<Test>, Failure> {
    let tests = sizes(rules).into_iter().filter_map(|size| test(size, rules, limits).transpose());
    Some(tests.collect::<Result<Vec<_>, _>>()?)
        .filter(|tests| !tests.is_empty())
        .ok_or_else(none_solvable)
}

fn sizes(rules: &RuleFlags) -> Vec<usize> {
    let has_classic_jumps =
        rules.rules().backward(false) == Rules::default() && !rules.has_other_board();
    let largest = if has_classic_jumps { LARGEST } else { LARGEST_SEARCHED };
    rules.white_in_goal().map_or_else(|| (1..=largest).collect(), |white| vec![white])
}

/// `None` if this size has no solution.
fn test(size: usize, rules: &RuleFlags, limits: &LimitFlags) -> Result<Option<Test>, Failure> {
    let answer = rules.facing(size)?.solve(Method::Auto, &limits.search());
    let answer = answer.map_err(|error| unsolved(error, Method::Auto))?;
    if answer.solution().is_some_and(|solution| solution.length() > 1 << 24) {
        return Err(Failure::invalid(
            "the answer would have more than 2^24 moves, too many for a test",
        ));
    }
    let moves = answer.solution().map(Solution::moves);
    Ok(moves.map(|moves| Test {
        name: format!("n{size}"),
        input: format!("{size}\n"),
        moves: moves.collect(),
    }))
}

fn none_solvable() -> Failure {
    Failure::invalid("no input can be solved under these rules")
}
