//! What `explain` says.

use puzzle_cli::{Explanation, Failure, Inquiry, Json, say_at_terminal};
use shuttle::{Game, Method, Solution};

use super::answers::unsolved;
use super::input::Setting;

pub(super) fn explain(
    game: &Game,
    setting: &Setting,
    inquiry: Inquiry<'_>,
) -> Result<Explanation, Failure> {
    let answer = game.solve(Method::Auto, &inquiry.limits.search()).map_err(unsolved)?;
    let reading = (!game.is_classic_row()).then(|| setting.describe(game));
    let reason = game.explain(&answer);
    let text = if inquiry.json {
        say_at_terminal(|| reading);
        let keys = [
            ("length", Json::from(answer.solution().map(Solution::length))),
            ("method", answer.method().name().into()),
            ("states", answer.stats().states().into()),
            ("reason", reason.into()),
        ];
        Json::from_iter(keys).to_string()
    } else if let Some(reading) = reading {
        format!("{reading}\n{reason}")
    } else {
        reason
    };
    Ok(Explanation { text, is_solvable: Ok(answer.solution().is_some()) })
}
