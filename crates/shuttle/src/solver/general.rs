//! Runs the searches that serve any game, with a board in one word if it fits and else in several.

use search_core::{Census, CostLimited, Limit, Meter, Outcome, Search, Stopped, Weighted};

use super::answer::{Answer, Solutions, SolveError};
use super::method::Method;
use crate::effort::moves_of_try;
use crate::graph::general::{General, WIDE};
use crate::graph::heuristic::WithHeuristic;
use crate::rules::{Game, MAX_CELLS, Tray};

#[derive(Clone, Copy)]
pub(super) enum GeneralSearch {
    Bfs,
    Bidirectional,
    AStar,
}

impl GeneralSearch {
    fn method(self) -> Method {
        match self {
            Self::Bfs => Method::Bfs,
            Self::Bidirectional => Method::Bidirectional,
            Self::AStar => Method::Estimate,
        }
    }
}

pub(super) fn solve(
    game: &Game,
    how: GeneralSearch,
    search: &Search,
) -> Result<Answer, SolveError> {
    Ok(match General::<1>::new(game) {
        Some(narrow) => narrow.solve(how, search)?,
        None => wide(game)?.solve(how, search)?,
    })
}

pub(super) fn solutions(
    game: &Game,
    how: GeneralSearch,
    search: &Search,
) -> Result<Solutions, SolveError> {
    Ok(match General::<1>::new(game) {
        Some(narrow) => narrow.solutions(how, search)?,
        None => wide(game)?.solutions(how, search)?,
    })
}

pub(super) fn census(game: &Game, search: &Search) -> Result<Census<Tray>, SolveError> {
    Ok(match General::<1>::new(game) {
        Some(narrow) => narrow.census(search)?,
        None => wide(game)?.census(search)?,
    })
}

/// Some solution, by a beam of this `width`, as a try within the run of `meter`. To find none proves nothing.
pub(super) fn beam(
    game: &Game,
    width: usize,
    search: &Search,
    meter: &mut Meter,
) -> Result<Option<Vec<u32>>, SolveError> {
    Ok(match General::<1>::new(game) {
        Some(narrow) => moves_of_try(narrow.beam(width, search), meter)?,
        None => moves_of_try(wide(game)?.beam(width, search), meter)?,
    })
}

/// No solution has fewer moves.
pub(super) fn lower_bound(game: &Game) -> Result<usize, SolveError> {
    let general = wide(game)?;
    Ok(WithHeuristic::new(&general).estimate(&general.start) as usize)
}

fn wide(game: &Game) -> Result<General<'_, WIDE>, SolveError> {
    General::new(game).ok_or_else(|| {
        let cells = game.start.cells();
        SolveError::Unsupported(format!(
            "the board has {cells} cells: the limit for this search is {MAX_CELLS}"
        ))
    })
}

/// Runs A* with the limit on depth as one on cost. Every move costs 1, so they are the same, but only a limit
/// on cost lets the heuristic rule a board out.
fn at_unit_costs<T>(
    search: &Search,
    run: impl FnOnce(CostLimited<u32>) -> Result<T, Stopped>,
) -> Result<T, Stopped> {
    let mut meter = search.meter();
    let most = u32::try_from(meter.most_moves()).unwrap_or(u32::MAX);
    let stopped = match run(search.clone().max_depth(usize::MAX).max_cost(most)) {
        Err(stopped) if stopped.limit() == Limit::Cost => stopped,
        ended => return ended,
    };
    meter.absorb(stopped.stats());
    meter.reach(usize::MAX)?;
    Err(stopped)
}

impl<const WORDS: usize> General<'_, WORDS> {
    fn solve(&self, how: GeneralSearch, search: &Search) -> Result<Answer, Stopped> {
        let outcome = match how {
            GeneralSearch::Bfs => search.solve(self, self.start)?,
            GeneralSearch::Bidirectional => search.solve_between(self, self.start, self.goal)?,
            GeneralSearch::AStar => {
                let puzzle = WithHeuristic::new(self);
                at_unit_costs(search, |search| search.cheapest(&puzzle, self.start))?.outcome
            }
        };
        Ok(Answer::of_search(outcome, how.method()))
    }

    fn solutions(&self, how: GeneralSearch, search: &Search) -> Result<Solutions, Stopped> {
        let method = how.method();
        Ok(match how {
            GeneralSearch::Bfs => {
                Solutions::of_search(search.shortest_paths(self, [self.start])?.detach(), method)
            }
            GeneralSearch::Bidirectional => {
                let paths = search.shortest_paths_between(self, self.start, self.goal)?;
                Solutions::of_search(paths.detach(), method)
            }
            GeneralSearch::AStar => {
                let puzzle = WithHeuristic::new(self);
                let paths =
                    at_unit_costs(search, |search| search.cheapest_paths(&puzzle, self.start))?;
                Solutions::of_search(paths.detach(), method)
            }
        })
    }

    fn beam(&self, width: usize, search: &Search) -> Result<Outcome<[u64; WORDS], u32>, Stopped> {
        search.beam(&WithHeuristic::new(self), self.start, width)
    }

    fn census(&self, search: &Search) -> Result<Census<Tray>, Stopped> {
        let census = search.census(self, [self.start])?;
        Ok(census.map(|board| self.unpack(board)))
    }
}
