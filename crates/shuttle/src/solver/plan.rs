//! The one place that chooses a method, or says why the one that was asked for does not serve.

use super::answer::SolveError;
use super::general::GeneralSearch;
use super::method::Method;
use super::pattern::Pattern;
use super::row::RowSearch;
use crate::graph::lookahead;
use crate::rules::{Game, MAX_CELLS, Row};
use crate::wanted::Wanted;

/// How a game will be solved.
pub(super) enum Plan<'a> {
    /// The closed form gives the moves.
    Pattern(Pattern),
    /// Parity shows that there is no solution.
    WrongParity,
    /// A search of a row, whose boards are packed into one integer.
    Row(Row<'a>, RowSearch),
    /// IDA* with pattern databases, for sliding tiles that fill a rectangle.
    Tiles,
    /// Such tiles, but too many for their shortest solution to be looked for.
    TooManyTiles,
    /// A search that serves any game.
    General(GeneralSearch),
}

impl Method {
    /// Whether this method is for the rules and the goal of `game`. The board may still be too long for it.
    ///
    /// ```
    /// use shuttle::{Method, Setup};
    ///
    /// let game = Setup::new("GG__RR".parse()?).build()?;
    /// assert!(Method::Bfs.serves(&game) && !Method::Pattern.serves(&game));
    /// # Ok::<(), shuttle::GameError>(())
    /// ```
    pub fn serves(self, game: &Game) -> bool {
        choose(game, self, Wanted::Least).is_ok()
    }
}

pub(super) fn choose(game: &Game, asked: Method, wanted: Wanted) -> Result<Plan<'_>, SolveError> {
    match game.as_row() {
        Some(row) => choose_for_row(game, row, asked, wanted),
        None => choose_in_general(game, asked),
    }
}

fn choose_for_row<'a>(
    game: &Game,
    row: Row<'a>,
    asked: Method,
    wanted: Wanted,
) -> Result<Plan<'a>, SolveError> {
    match asked {
        Method::Auto => Ok(quickest_for_row(row, wanted)),
        Method::Pattern => by_pattern(row, wanted),
        Method::Lookahead => by_lookahead(row),
        Method::Bidirectional => Ok(Plan::Row(row, RowSearch::Bidirectional)),
        Method::Bfs => Ok(Plan::Row(row, RowSearch::Bfs)),
        Method::Estimate => Ok(by_estimate(game)),
    }
}

fn quickest_for_row(row: Row<'_>, wanted: Wanted) -> Plan<'_> {
    if let Ok(plan) = by_pattern(row, wanted) {
        return plan;
    }
    if let Ok(plan) = by_lookahead(row) {
        return plan;
    }
    Plan::Row(row, RowSearch::Bidirectional)
}

fn choose_in_general(game: &Game, asked: Method) -> Result<Plan<'static>, SolveError> {
    let is_large = game.start.cells() > MAX_CELLS && game.tiles_fill_an_open_grid();
    match asked {
        Method::Lookahead | Method::Pattern => {
            refuse(&format!("{asked} needs one row of two sides with one hole"))
        }
        _ if is_large && game.has_right_parity() => Ok(Plan::TooManyTiles),
        _ if is_large => Ok(Plan::WrongParity),
        // The heuristic is strong only where each piece has one home and must slide all the way there.
        Method::Auto if game.has_sliding_tiles() => Ok(by_estimate(game)),
        // A goal of order is many boards, so there is no other end to search from.
        Method::Auto if game.has_goal_of_order() => Ok(by_estimate(game)),
        Method::Bidirectional if game.has_goal_of_order() => {
            refuse("bidirectional needs one board for its goal")
        }
        Method::Auto | Method::Bidirectional => Ok(Plan::General(GeneralSearch::Bidirectional)),
        Method::Bfs => Ok(Plan::General(GeneralSearch::Bfs)),
        Method::Estimate => Ok(by_estimate(game)),
    }
}

fn by_pattern(row: Row<'_>, wanted: Wanted) -> Result<Plan<'_>, SolveError> {
    let Some(pattern) = Pattern::of(&row) else {
        return refuse("pattern needs the usual start, the usual goal and the classic jumps");
    };
    if wanted == Wanted::All && pattern.has_lone_piece() {
        return refuse("pattern cannot count or list the many solutions of a lone piece");
    }
    Ok(Plan::Pattern(pattern))
}

fn by_lookahead(row: Row<'_>) -> Result<Plan<'_>, SolveError> {
    if !lookahead::serves(&row) {
        return refuse("lookahead needs the classic forward-only rules and the usual goal");
    }
    Ok(Plan::Row(row, RowSearch::Lookahead))
}

fn by_estimate(game: &Game) -> Plan<'static> {
    if !game.has_right_parity() {
        return Plan::WrongParity;
    }
    // IDA* needs no memory, but cannot prove in any time that there is no solution. So it is kept for the
    // games that right parity is known to make solvable.
    if game.tiles_fill_an_open_grid() {
        return Plan::Tiles;
    }
    Plan::General(GeneralSearch::AStar)
}

fn refuse(reason: &str) -> Result<Plan<'static>, SolveError> {
    Err(SolveError::Unsupported(reason.to_owned()))
}
