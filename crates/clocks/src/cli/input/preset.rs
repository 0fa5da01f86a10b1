//! The value of `--preset`.

use clocks::Grid;
use puzzle_cli::text;

const EXPECTED: &str =
    "expected lights-out[:RxC][:M], hexagon:SIDE[:M] or rubiks-clock[:wca], such as lights-out:5x5";

#[derive(Clone)]
pub(super) enum Preset {
    /// The grid is `None` if each board's rows give it.
    Lights {
        grid: Option<Grid>,
        states: Option<usize>,
    },
    RubiksClock {
        is_wca: bool,
    },
}

pub(super) fn parse(preset: &str) -> Result<Preset, String> {
    let preset = text::normalize(preset).to_lowercase().replace('×', "x");
    let parts: Vec<&str> = preset.split(':').collect();
    let (grid, rest) = match &parts[..] {
        ["rubiks-clock"] => return Ok(Preset::RubiksClock { is_wca: false }),
        ["rubiks-clock", "wca"] => return Ok(Preset::RubiksClock { is_wca: true }),
        ["hexagon", side, rest @ ..] => (Some(Grid::hexagon(number(side)?)), rest),
        ["lights-out", size, rest @ ..] if size.contains('x') => {
            let (rows, columns) = size.split_once('x').ok_or(EXPECTED)?;
            (Some(Grid::new(number(rows)?, number(columns)?)), rest)
        }
        ["lights-out", rest @ ..] => (None, rest),
        _ => return Err(EXPECTED.to_owned()),
    };
    let states = match rest {
        [] => None,
        [states] => Some(number(states)?),
        _ => return Err(EXPECTED.to_owned()),
    };
    let grid = grid.transpose().map_err(|error| error.to_string())?;
    Ok(Preset::Lights { grid, states })
}

fn number(text: &str) -> Result<usize, &'static str> {
    text.parse().map_err(|_| EXPECTED)
}
