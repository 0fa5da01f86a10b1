//! Chooses a method for a game of any shape, and runs it.

use std::sync::Arc;

use search_core::{Census, Search, Stats, Stopped};

use super::answer::{Answer, Paths, Solution, Solutions, SolveError};
use super::method::Method;
use crate::graph::estimate::Estimated;
use crate::graph::general::{General, WIDE};
use crate::{Game, MAX_CELLS, Tray};

impl Game {
    pub(super) fn solve_in_general(
        &self,
        asked: Method,
        search: &Search,
    ) -> Result<Answer, SolveError> {
        let method = self.choose(asked)?;
        if method == Method::Estimate && self.has_wrong_parity() {
            return Ok(Answer { solution: None, method, stats: Stats::default() });
        }
        Ok(match General::<1>::new(self) {
            Some(narrow) => solve(&narrow, method, self.is_open_grid_of_tiles(), search)?,
            None => solve(&self.wide()?, method, self.is_open_grid_of_tiles(), search)?,
        })
    }

    pub(super) fn solutions_in_general(
        &self,
        asked: Method,
        search: &Search,
    ) -> Result<Solutions, SolveError> {
        let method = self.choose(asked)?;
        let (paths, stats) = match General::<1>::new(self) {
            _ if method == Method::Estimate && self.has_wrong_parity() => {
                (Paths::Patterns(Vec::new()), Stats::default())
            }
            Some(narrow) => solutions(&narrow, method, search)?,
            None => solutions(&self.wide()?, method, search)?,
        };
        Ok(Solutions { paths, method, stats })
    }

    pub(super) fn census_in_general(&self, search: &Search) -> Result<Census<Tray>, SolveError> {
        Ok(match General::<1>::new(self) {
            Some(narrow) => {
                search.census(&narrow, [narrow.start])?.map(|board| narrow.unpack(board))
            }
            None => self.wide().and_then(|wide| {
                Ok(search.census(&wide, [wide.start])?.map(|board| wide.unpack(board)))
            })?,
        })
    }

    /// The bound is strong only where each piece has one home and must slide all the way there.
    fn choose(&self, asked: Method) -> Result<Method, SolveError> {
        let refuse = |need: &str| Err(SolveError::Unsupported(format!("{asked} needs {need}")));
        match asked {
            Method::Auto if self.are_sliding_tiles() || self.has_goal_of_order() => {
                Ok(Method::Estimate)
            }
            Method::Auto => Ok(Method::Bidirectional),
            Method::Bidirectional if self.has_goal_of_order() => refuse("one board for its goal"),
            Method::Lookahead | Method::Pattern => refuse("one row of two sides with one hole"),
            named => Ok(named),
        }
    }

    /// Whether pieces only slide, and no two are alike.
    fn are_sliding_tiles(&self) -> bool {
        self.rules.max_jump == 0
            && self.start.cells() == self.sides.len() - 1 + self.holes
            && !self.has_goal_of_order()
    }

    /// There, parity is the only obstacle, so IDA* will find a solution. Elsewhere it could not prove in
    /// any time that there is none.
    fn is_open_grid_of_tiles(&self) -> bool {
        let (frame, go_freely) =
            (&self.start.frame, self.rules.backward || self.sides.iter().all(Option::is_none));
        self.are_sliding_tiles()
            && self.holes == 1
            && go_freely
            && frame.rows.min(frame.columns) > 1
            && frame.rows * frame.columns == self.start.cells()
    }

    /// A slide swaps two cells, and moves the hole to the other colour of a chessboard. So the parity of
    /// the arrangement, with that of the hole's colour added, never changes.
    pub(super) fn has_wrong_parity(&self) -> bool {
        let frame = &self.start.frame;
        let parity = |cells: &[u8]| {
            let swaps: usize = (0..cells.len())
                .map(|cell| cells[..cell].iter().filter(|&&earlier| earlier > cells[cell]).count())
                .sum();
            let hole = frame
                .place_of(cells.iter().position(|&kind| kind == crate::rules::HOLE).unwrap_or(0));
            (swaps + hole / frame.columns + hole % frame.columns) % 2
        };
        let has_two_colours = !self.is_ring || frame.columns.is_multiple_of(2);
        self.are_sliding_tiles()
            && self.holes == 1
            && has_two_colours
            && parity(&self.start.cells) != parity(&self.goal)
    }

    fn wide(&self) -> Result<General<'_, WIDE>, SolveError> {
        let too_long = || {
            format!(
                "the board has {} cells: the limit for this search is {MAX_CELLS}",
                self.start.cells()
            )
        };
        General::new(self).ok_or_else(|| SolveError::Unsupported(too_long()))
    }
}

fn solve<const WORDS: usize>(
    game: &General<'_, WORDS>,
    method: Method,
    deepens: bool,
    search: &Search,
) -> Result<Answer, Stopped> {
    let outcome = match method {
        Method::Estimate if deepens => {
            search.cheapest_by_deepening(&Estimated::new(game), game.start)?.outcome
        }
        Method::Estimate => search.cheapest(&Estimated::new(game), game.start)?.outcome,
        Method::Bidirectional => search.solve_between(game, game.start, game.goal)?,
        _ => search.solve(game, game.start)?,
    };
    Ok(Answer {
        stats: outcome.stats(),
        solution: outcome.into_moves().map(Solution::of_list),
        method,
    })
}

fn solutions<const WORDS: usize>(
    game: &General<'_, WORDS>,
    method: Method,
    search: &Search,
) -> Result<(Paths, Stats), Stopped> {
    let paths = match method {
        Method::Estimate => {
            let paths = search.cheapest_paths(&Estimated::new(game), game.start)?;
            let stats = paths.stats();
            return Ok((Paths::Searched(Arc::new(paths)), stats));
        }
        Method::Bidirectional => search.shortest_paths_between(game, game.start, game.goal)?,
        _ => search.shortest_paths(game, [game.start])?,
    };
    let stats = paths.stats();
    Ok((Paths::Searched(Arc::new(paths)), stats))
}
