//! Lays out a number for each clock, as `--counts` and `explain` print them.

use std::fmt::Display;

use clocks::Rules;
use clocks::reading::GAP;

/// A value for each clock, laid out as the board is.
pub(super) fn grid(rules: &Rules, values: &[impl Display]) -> String {
    let mut lines = Vec::new();
    for row in rules.rows(&vec![0; rules.clocks()]) {
        let mut cells = Vec::new();
        for place in row {
            cells.push(match place {
                Some((clock, _)) => values[clock].to_string(),
                None => GAP.to_owned(),
            });
        }
        lines.push(cells.join(" "));
    }
    lines.join("\n")
}
