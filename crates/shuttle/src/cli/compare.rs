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
        let setting = self.puzzle.setting()?;
        let game = self.source.game(&setting)?;
        setting.say_reading(&game);
        // A board that is too long for the default method is too long for all of them.
        let no_search = Search::new().max_depth(0);
        if let Err(SolveError::Unsupported(reason)) = game.solve(Method::Auto, &no_search) {
            return Err(Failure::Invalid(reason));
        }
        let mut rows = Vec::new();
        for &method in Method::ALL {
            if method != Method::Auto {
                rows.push(self.row(&game, method));
            }
        }
        self.add_other_bfs(&game, &mut rows);
        self.compare.report(&rows)
    }

    /// Adds a row for `bfs` with `--backward` switched, to show what backward moves cost.
    ///
    /// Where a forward solution exists and no piece jumps its own colour, backward moves only lengthen a
    /// solution, so the two searches must agree. Elsewhere they solve different puzzles, and the row is left
    /// out.
    fn add_other_bfs(&self, game: &Game, rows: &mut Vec<Row>) {
        let rules = game.rules();
        if !game.is_row() || rules.jumps_own_colour() {
            return;
        }
        // The table has `bfs --backward` first and `bfs` second.
        if game.rules().moves_backward() {
            let forward = self.row(&game.with_rules(rules.backward(false)), Method::Bfs);
            if !forward.is_impossible() {
                rows.insert(1, forward);
            }
        } else {
            let backward = self.row(&game.with_rules(rules.backward(true)), Method::Bfs);
            let is_solved_only_backward = backward.is_solved() && !rows.iter().any(Row::is_solved);
            if !is_solved_only_backward {
                rows.insert(0, backward);
            }
        }
    }

    fn row(&self, game: &Game, method: Method) -> Row {
        let is_backward_bfs = method == Method::Bfs && game.rules().moves_backward();
        let name = if is_backward_bfs { "bfs --backward" } else { method.name() };
        self.compare.run(name, |search| match game.solve(method, search) {
            Ok(answer) => Trial::answered(answer.solution().map(listed), answer.stats()),
            Err(SolveError::Stopped(stopped)) => Trial::stopped(&stopped),
            Err(refusal) if method.serves(game) => Trial::too_large(refusal),
            Err(refusal) => Trial::not_for_rules(refusal),
        })
    }
}
