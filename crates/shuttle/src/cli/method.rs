//! The flags that choose a method and a layout, and what to say when there is no answer.

use clap::Args;
use puzzle_cli::arguments::one_of;
use puzzle_cli::limits::{self, LimitFlags};
use puzzle_cli::{Failure, note};
use shuttle::{Answer, Game, MAX_CELLS, Method, Notation, Search, Solution, SolveError, Solver};

use super::spoken::is_in_letters;

/// The judge's layout.
const USUAL_PER_LINE: usize = 20;

const NO_END_IN_SIGHT: &str = "note: the shortest solution is not in sight yet, and on a large board it may \
    never be. --any gives one that may be longer in about two seconds";

#[derive(Args)]
pub(super) struct MethodFlags {
    /// How to solve; every method prints the same bytes
    #[arg(long, value_name = "NAME", help_heading = "Answers", default_value = "auto", value_parser = one_of(Method::ALL, Method::name))]
    pub(super) method: Method,
    /// Settle for any solution where the shortest is out of reach
    #[arg(long, help_heading = "Answers")]
    pub(super) any: bool,
}

#[derive(Args)]
pub(super) struct LayoutFlag {
    /// Moves in a line of the answer; 0 for one line [default: 20; one line for letters]
    #[arg(long, value_name = "K", help_heading = "Answers")]
    per_line: Option<usize>,
}

/// The searches of one run.
pub(super) struct Searches {
    pub(super) plain: Search,
    /// Tiles are searched in little memory, so no limit would ever stop this one. It names `--any` instead.
    of_tiles: Search,
}

impl Searches {
    pub(super) fn new(limits: &LimitFlags) -> Self {
        Self { plain: limits.search(), of_tiles: limits.with_hint(NO_END_IN_SIGHT).search() }
    }
}

impl MethodFlags {
    pub(super) fn solve(
        &self,
        solver: &mut Solver,
        game: &Game,
        searches: &Searches,
    ) -> Result<Answer, Failure> {
        let answer = if self.any {
            solver.solve_any(game, self.method, &searches.plain)
        } else if self.settles() && game.rules().only_slides() {
            solver.solve(game, self.method, &searches.of_tiles)
        } else {
            solver.solve(game, self.method, &searches.plain)
        };
        let answer = answer.map_err(|error| advise(error, self.alternative(game)))?;
        if !answer.is_shortest() {
            note(format_args!(
                "note: this solution is not proved shortest; none has fewer than {} moves",
                answer.lower_bound()
            ));
        }
        Ok(answer)
    }

    /// Whether the method is one that `--any` has a say in.
    fn settles(&self) -> bool {
        matches!(self.method, Method::Auto | Method::Estimate)
    }

    fn alternative(&self, game: &Game) -> Option<&'static str> {
        if self.method != Method::Auto {
            return Some("--method auto");
        }
        let could_settle = !self.any && game.start().cells() <= MAX_CELLS;
        could_settle.then_some("--any for a solution that may be longer")
    }
}

impl LayoutFlag {
    pub(super) fn per_line(&self, notation: Notation) -> usize {
        let usual = if is_in_letters(notation) { 0 } else { USUAL_PER_LINE };
        self.per_line.unwrap_or(usual)
    }
}

/// A solution in the form that `puzzle_cli` takes.
pub(super) fn listed(solution: &Solution) -> (u64, impl Iterator<Item = u32> + use<>) {
    (solution.length(), solution.moves())
}

/// Words the `error` of a search by `method`, where `--any` is no help.
pub(super) fn unsolved(error: SolveError, method: Method) -> Failure {
    advise(error, if method == Method::Auto { None } else { Some("--method auto") })
}

fn advise(error: SolveError, alternative: Option<&str>) -> Failure {
    match error {
        SolveError::Stopped(stopped) => limits::stopped(&stopped, alternative),
        other => Failure::invalid(other),
    }
}
