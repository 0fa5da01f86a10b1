//! The text of `show` for Lights Out: the start, with each press marked.
//!
//! ```text
//!     1  2  3
//! 1  [1] 1  0
//! 2   1  0  0
//! ```

use std::io::{self, Write};

use clocks::Step;
use puzzle_cli::Highlight;
use puzzle_cli::units::counted;

use super::panels::{indent, longest_word};
use crate::cli::input::Given;

pub(super) fn write(
    out: &mut dyn Write,
    given: &Given,
    steps: &[Step],
    highlight: Highlight,
) -> io::Result<()> {
    let rules = given.rules();
    let mut amounts: Vec<Option<String>> = vec![None; rules.clocks()];
    for step in steps {
        amounts[step.made.number as usize - 1] = Some(step.amount(rules.amounts()));
    }
    let rows = rules.rows(&given.start);
    let number_width = rows.len().to_string().len();
    let word_width = longest_word(given.setting).max(rules.columns().to_string().len());
    let longest_amount = amounts.iter().flatten().map(|amount| amount.chars().count()).max();
    // A space parts an amount from the next light.
    let mut amount_width = longest_amount.filter(|&width| width > 0).map_or(0, |width| width + 1);
    // Half a cell of a hexagon must be whole characters.
    if rules.is_staggered() {
        amount_width += (word_width + amount_width) % 2;
    }
    let plain = |word: &str| format!(" {word:>word_width$} {:amount_width$}", "");

    let moves = counted(steps.last().map_or(0, |step| step.moves.end) as u64, "move");
    writeln!(out, "Press each light that is in brackets, in any order: {moves}.")?;
    // The cells of a hexagon stand in no columns.
    if !rules.is_staggered() {
        let numbers: String =
            (1..=rules.columns()).map(|column| plain(&column.to_string())).collect();
        writeln!(out, "{:number_width$}  {}", "", numbers.trim_end())?;
    }
    for (places, row) in rows.iter().zip(1..) {
        let mut line = indent(rules, places.len(), word_width + 2 + amount_width);
        for &place in places {
            let word = place.map(|(_, state)| given.setting.word(state)).unwrap_or_default();
            line += &match place.and_then(|(light, _)| amounts[light].as_ref()) {
                Some(amount) => {
                    highlight.of(format_args!("[{word:>word_width$}]{amount:amount_width$}"))
                }
                None => plain(&word),
            };
        }
        writeln!(out, "{row:>number_width$}  {}", line.trim_end())?;
    }
    Ok(())
}
