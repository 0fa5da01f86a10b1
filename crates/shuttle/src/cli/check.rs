//! `check`: what the shared marking needs to know of a shuttle puzzle.

use clap::Args;
use puzzle_cli::Ending;
use puzzle_cli::check::{CheckFlags, Judge};
use puzzle_cli::limits::LimitFlags;
use puzzle_cli::values::Cases;
use shuttle::{Answer, Method, Puzzle, Search};

use super::input::PuzzleFlags;
use super::method::{LayoutFlag, listed, unsolved};

#[derive(Args)]
pub(super) struct Check {
    #[command(flatten)]
    check: CheckFlags,
    #[command(flatten)]
    layout: LayoutFlag,
    #[command(flatten)]
    puzzle: PuzzleFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

struct Solved {
    puzzle: Puzzle,
    answer: Answer,
    search: Search,
    per_line: usize,
}

impl Check {
    pub(super) fn run(&self) -> Ending {
        self.check.run(|values| {
            let puzzle = self.puzzle.puzzle(self.puzzle.sizes(values, Cases::OnlyOne)?[0])?;
            let search = self.limits.search();
            let answer = puzzle
                .solve(Method::Auto, &search)
                .map_err(|error| unsolved(error, Method::Auto))?;
            Ok(Solved { puzzle, answer, search, per_line: self.layout.per_line })
        })
    }
}

impl Judge for Solved {
    fn largest_move(&self) -> usize {
        self.puzzle.start().cells().len()
    }

    fn per_line(&self) -> usize {
        self.per_line
    }

    fn mistake(&self, moves: &[u32]) -> Option<String> {
        self.puzzle.check(moves, &self.search).err().map(|mistake| mistake.to_string())
    }

    fn best(&self) -> Option<(u64, impl Iterator<Item = u32>)> {
        self.answer.solution().map(listed)
    }

    fn remark(&self, moves: &[u32]) -> Option<&'static str> {
        let mirrored = moves.iter().map(|position| self.largest_move() as u32 + 1 - position);
        let is_mirror = self.answer.solution()?.moves().eq(mirrored);
        is_mirror.then_some("This is the mirror image of the answer: try the lower position first")
    }
}
