//! The rows of `compare`.

use puzzle_cli::{Failure, Row};
use shuttle::{Game, Method};

/// A row for each method, which `run` times.
pub(super) fn rows(game: &Game, run: impl Fn(&Game, Method) -> Row) -> Result<Vec<Row>, Failure> {
    let row = |game: &Game, method| {
        let mut row = run(game, method);
        if method == Method::Bfs && game.rules().moves_backward() {
            row.method = "bfs --backward";
        }
        row
    };
    let named = Method::ALL.iter().filter(|&&method| method != Method::Auto);
    let mut rows: Vec<Row> = named.map(|&method| row(game, method)).collect();
    // A board may be too long for every method.
    if let Some(reason) = rows[0].refusal()
        && rows.iter().all(|row| row.refusal().is_some())
    {
        return Err(Failure::invalid(reason));
    }
    add_other_bfs(game, &mut rows, |other| row(other, Method::Bfs));
    Ok(rows)
}

/// Adds a row for `bfs` with `--backward` switched, to show what backward moves cost.
///
/// Where a forward solution exists and no piece jumps its own colour, backward moves only lengthen a
/// solution, so the two searches must agree. Elsewhere they solve different puzzles, and the row is left
/// out.
fn add_other_bfs(game: &Game, rows: &mut Vec<Row>, bfs: impl Fn(&Game) -> Row) {
    let rules = game.rules();
    if !game.is_row() || rules.jumps_own_colour() {
        return;
    }
    // The table has `bfs --backward` first and `bfs` second.
    if rules.moves_backward() {
        let forward = bfs(&game.with_rules(rules.backward(false)));
        if !forward.is_impossible() {
            rows.insert(1, forward);
        }
    } else {
        let backward = bfs(&game.with_rules(rules.backward(true)));
        let is_solved = |row: &Row| row.length().is_some();
        let is_solved_only_backward = is_solved(&backward) && !rows.iter().any(is_solved);
        if !is_solved_only_backward {
            rows.insert(0, backward);
        }
    }
}
