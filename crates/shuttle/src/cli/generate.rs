//! `generate`: an input that can be solved, or a suite of them.

use clap::Args;
use puzzle_cli::generate::{GenerateFlags, Test, write_suite};
use puzzle_cli::limits::LimitFlags;
use puzzle_cli::{Ending, Failure};
use shuttle::{Method, Puzzle, Rules, Solution};

use super::input::RuleFlags;
use super::method::{LayoutFlag, unsolved};

/// Each size is there for a mistake: a move too many at 1, the mirror answer and 0-based positions
/// at any, no wrapping from 4, an extra newline after the full last lines of 8 and 10, and a search
/// with no pruning at 12.
const SUITE: [(usize, &str); 7] = [
    (1, "smallest"),
    (2, "small"),
    (3, "sample"),
    (4, "two-lines"),
    (8, "full-lines"),
    (10, "full-lines"),
    (12, "largest"),
];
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
        let has_classic_jumps = self.rules.rules().backward(false) == Rules::default();
        let largest = if has_classic_jumps { LARGEST } else { LARGEST_SEARCHED };
        let mut sizes: Vec<(usize, &str)> =
            match (self.rules.white_in_goal(), self.generate.suite()) {
                (Some(white), _) => vec![(white, "goal")],
                (None, Some(_)) => SUITE.into_iter().filter(|&(size, _)| size <= largest).collect(),
                (None, None) => (1..=largest).map(|size| (size, "")).collect(),
            };
        if self.generate.suite().is_none() {
            self.generate.dice().shuffle(&mut sizes);
        }
        let mut tests = sizes
            .into_iter()
            .filter_map(|(size, purpose)| self.test(size, purpose).transpose())
            .peekable();
        let none_solvable = || Failure::invalid("no input can be solved under these rules");
        match self.generate.suite() {
            Some(_) if tests.peek().is_none() => Err(none_solvable()),
            Some(folder) => {
                write_suite(folder, &tests.collect::<Result<Vec<_>, _>>()?, self.layout.per_line)
            }
            None => self.generate.print(&tests.next().ok_or_else(none_solvable)??.input),
        }
    }

    /// `None` if this size has no solution.
    fn test(&self, size: usize, purpose: &str) -> Result<Option<Test>, Failure> {
        let puzzle = self.rules.facing(size)?;
        let is_judges = Puzzle::classic(size).is_ok_and(|classic| classic == puzzle);
        let answer = puzzle.solve(Method::Auto, &self.limits.search());
        let answer = answer.map_err(|error| unsolved(error, Method::Auto))?;
        if answer.solution().is_some_and(|solution| solution.length() > 1 << 24) {
            return Err(Failure::invalid(
                "the answer would have more than 2^24 moves, too many for a test",
            ));
        }
        let moves = answer.solution().map(Solution::moves);
        Ok(moves.map(|moves| Test {
            name: if is_judges { format!("n{size}-{purpose}") } else { format!("n{size}") },
            input: format!("{size}\n"),
            moves: moves.collect(),
        }))
    }
}
