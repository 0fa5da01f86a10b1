//! What a game can be asked: each question gets a plan, and the plan is run.

use search_core::{Census, Search, Stats, Stopped};

use super::answer::{Answer, Paths, Solution, Solutions, SolveError};
use super::method::Method;
use super::pattern::Pattern;
use super::plan::{self, Plan};
use super::{general, row};
use crate::rules::{Game, Tray};
use crate::tiles::TileSolver;
use crate::wanted::Wanted;

/// Solves one game after another, and keeps what it has built for the next. Games of tiles share their pattern
/// databases if they have one shape, and their goals have the hole in one place. The answers are those of
/// [`Game::solve`].
///
/// ```
/// use shuttle::{Method, Rules, Search, Setup, Solver};
///
/// let mut solver = Solver::new();
/// for (start, length) in [("_13/425/786", 4), ("867/254/3_1", 31)] {
///     let setup = Setup::new(start.parse()?).goal("123/456/78_".parse()?);
///     let game = setup.rules(Rules::default().max_jump(0)).build()?;
///     let answer = solver.solve(&game, Method::Auto, &Search::new())?;
///     assert_eq!(answer.solution().unwrap().length(), length);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct Solver {
    pub(super) tiles: TileSolver,
}

impl Solver {
    /// A solver that has built nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// As [`Game::solve`].
    ///
    /// # Errors
    /// As [`Game::solve`].
    pub fn solve(
        &mut self,
        game: &Game,
        method: Method,
        search: &Search,
    ) -> Result<Answer, SolveError> {
        match plan::choose(game, method, Wanted::Least)? {
            Plan::Pattern(pattern) => {
                let stats = pattern_cost(pattern, search)?;
                Ok(Answer::proved(Some(Solution::of_pattern(pattern)), Method::Pattern, stats))
            }
            Plan::WrongParity => Ok(Answer::proved(None, Method::Estimate, Stats::default())),
            Plan::Tiles => {
                let mut meter = search.meter();
                let least = self.tiles.shortest(game, Wanted::Least, &mut meter)?.pop();
                Ok(Answer::proved(least.map(Solution::of_list), Method::Estimate, meter.stats()))
            }
            Plan::TooManyTiles => Err(SolveError::TooManyTiles),
            Plan::Row(row, how) => row::solve(&row, how, search),
            Plan::General(how) => general::solve(game, how, search),
        }
    }

    /// As [`Game::solutions`].
    ///
    /// # Errors
    /// As [`Game::solve`].
    pub fn solutions(
        &mut self,
        game: &Game,
        method: Method,
        search: &Search,
    ) -> Result<Solutions, SolveError> {
        match plan::choose(game, method, Wanted::All)? {
            Plan::Pattern(pattern) => Ok(Solutions {
                paths: Paths::Patterns(pattern.all()),
                method: Method::Pattern,
                stats: pattern_cost(pattern, search)?,
            }),
            Plan::WrongParity => Ok(Solutions {
                paths: Paths::Listed([].into()),
                method: Method::Estimate,
                stats: Stats::default(),
            }),
            Plan::Tiles => {
                let mut meter = search.meter();
                let all = self.tiles.shortest(game, Wanted::All, &mut meter)?;
                Ok(Solutions {
                    paths: Paths::Listed(all.into()),
                    method: Method::Estimate,
                    stats: meter.stats(),
                })
            }
            Plan::TooManyTiles => Err(SolveError::TooManyTiles),
            Plan::Row(row, how) => row::solutions(&row, how, search),
            Plan::General(how) => general::solutions(game, how, search),
        }
    }
}

impl Game {
    /// Finds the shortest list of moves, and among those the least: by the cell that a piece leaves,
    /// and then by the one that it lands in.
    ///
    /// # Errors
    /// If `method` does not serve the game, or one of `search`'s limits stops it.
    pub fn solve(&self, method: Method, search: &Search) -> Result<Answer, SolveError> {
        Solver::new().solve(self, method, search)
    }

    /// Finds every shortest solution, to count or to list.
    ///
    /// # Errors
    /// As [`solve`](Self::solve).
    pub fn solutions(&self, method: Method, search: &Search) -> Result<Solutions, SolveError> {
        Solver::new().solutions(self, method, search)
    }

    /// Counts the boards at each distance from the start.
    ///
    /// # Errors
    /// If the board is too long to search, or a limit stops the search.
    pub fn census(&self, search: &Search) -> Result<Census<Tray>, SolveError> {
        match self.as_row() {
            Some(row) => row::census(&row, search),
            None => general::census(self, search),
        }
    }
}

/// The closed form costs nothing, but keeps to the depth limit as every other method does.
fn pattern_cost(pattern: Pattern, search: &Search) -> Result<Stats, Stopped> {
    let mut meter = search.meter();
    meter.reach(usize::try_from(pattern.length()).unwrap_or(usize::MAX))?;
    Ok(meter.stats())
}
