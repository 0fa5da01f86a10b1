//! Runs the searches of a packed row, in 64 bits if it fits and else in 128.

use search_core::{Census, Search, Stopped};

use super::answer::{Answer, Solutions, SolveError};
use super::method::Method;
use crate::graph::lookahead::Lookahead;
use crate::graph::packed::Packed;
use crate::graph::word::Word;
use crate::rules::{Row, Tray};

#[derive(Clone, Copy)]
pub(super) enum RowSearch {
    Bfs,
    Bidirectional,
    Lookahead,
}

impl RowSearch {
    fn method(self) -> Method {
        match self {
            Self::Bfs => Method::Bfs,
            Self::Bidirectional => Method::Bidirectional,
            Self::Lookahead => Method::Lookahead,
        }
    }
}

pub(super) fn solve(row: &Row<'_>, how: RowSearch, search: &Search) -> Result<Answer, SolveError> {
    Ok(match Packed::<u64>::new(row, search) {
        Some(narrow) => narrow.solve(how, search)?,
        None => wide(row, search)?.solve(how, search)?,
    })
}

pub(super) fn solutions(
    row: &Row<'_>,
    how: RowSearch,
    search: &Search,
) -> Result<Solutions, SolveError> {
    Ok(match Packed::<u64>::new(row, search) {
        Some(narrow) => narrow.solutions(how, search)?,
        None => wide(row, search)?.solutions(how, search)?,
    })
}

pub(super) fn census(row: &Row<'_>, search: &Search) -> Result<Census<Tray>, SolveError> {
    Ok(match Packed::<u64>::new(row, search) {
        Some(narrow) => narrow.census(row, search)?,
        None => wide(row, search)?.census(row, search)?,
    })
}

fn wide(row: &Row<'_>, search: &Search) -> Result<Packed<u128>, SolveError> {
    Packed::new(row, search).ok_or_else(|| {
        SolveError::Unsupported(format!(
            "the board has {} cells: the limit for a search is {}",
            row.length(),
            u128::CELLS
        ))
    })
}

impl<W: Word> Packed<W> {
    fn solve(&self, how: RowSearch, search: &Search) -> Result<Answer, Stopped> {
        let outcome = match how {
            RowSearch::Bfs => search.solve(self, self.start)?,
            RowSearch::Bidirectional => search.solve_between(self, self.start, self.goal)?,
            RowSearch::Lookahead => search.solve(&Lookahead(self), self.start)?,
        };
        Ok(Answer::of_search(outcome, how.method()))
    }

    fn solutions(&self, how: RowSearch, search: &Search) -> Result<Solutions, Stopped> {
        let paths = match how {
            RowSearch::Bfs => search.shortest_paths(self, [self.start])?.detach(),
            RowSearch::Bidirectional => {
                search.shortest_paths_between(self, self.start, self.goal)?.detach()
            }
            RowSearch::Lookahead => search.shortest_paths(&Lookahead(self), [self.start])?.detach(),
        };
        Ok(Solutions::of_search(paths, how.method()))
    }

    fn census(&self, row: &Row<'_>, search: &Search) -> Result<Census<Tray>, Stopped> {
        let census = search.census(self, [self.start])?;
        Ok(census.map(|board| row.tray_of(self.unpack(board))))
    }
}
