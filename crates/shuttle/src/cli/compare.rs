//! `compare`: every method on one puzzle.

use clap::Args;
use puzzle_cli::compare::{CompareFlags, Row, Trial};
use puzzle_cli::{Ending, Failure};
use shuttle::{Game, Method, Search, SolveError};

use super::input::{PuzzleFlags, Source};
use super::method::listed;

#[derive(Args)]
pub(super) struct Compare {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    compare: CompareFlags,
    #[command(flatten)]
    puzzle: PuzzleFlags,
}

impl Compare {
    pub(super) fn run(&self) -> Result<Ending, Failure> {
        let puzzle = self.source.puzzle(&self.puzzle)?;
        let is_backward = self.puzzle.is_backward();
        let search_name = |backward| if backward { "bfs --backward" } else { "bfs" };
        let name = |method: Method| {
            if method == Method::Bfs { search_name(is_backward) } else { method.name() }
        };
        let methods = Method::ALL.iter().filter(|&&method| method != Method::Auto);
        let mut rows: Vec<Row> =
            methods.map(|&method| self.row(name(method), &puzzle, method)).collect();
        if let Err(SolveError::Unsupported(reason)) =
            puzzle.solve(Method::Auto, &Search::new().max_depth(0))
        {
            return Err(Failure::Invalid(reason));
        }

        // Where a forward solution exists and no piece jumps its own colour, backward moves only
        // lengthen a solution, so the pruned and the unpruned search must agree. Elsewhere they
        // solve different puzzles.
        if puzzle.as_puzzle().is_some() && puzzle.rules().jump_any(false) == puzzle.rules() {
            let twin = puzzle.with_rules(puzzle.rules().backward(!is_backward));
            let twin = self.row(search_name(!is_backward), &twin, Method::Bfs);
            match twin {
                forward if is_backward && !forward.is_impossible() => rows.insert(1, forward),
                backward
                    if !is_backward
                        && (rows.iter().any(Row::is_solved) || !backward.is_solved()) =>
                {
                    rows.insert(0, backward)
                }
                _ => {}
            }
        }
        self.compare.report(&rows)
    }

    fn row(&self, name: &'static str, puzzle: &Game, method: Method) -> Row {
        self.compare.run(name, |search| match puzzle.solve(method, search) {
            Ok(answer) => Trial::answered(answer.solution().map(listed), answer.stats()),
            Err(SolveError::Stopped(stopped)) => Trial::stopped(&stopped),
            Err(refusal) => Trial::refused(method.name(), refusal),
        })
    }
}
