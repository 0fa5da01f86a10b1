//! What differs between the programs' help pages.

/// A program's own words in its help.
pub struct Help {
    /// Its name, which is also that of the judge's `.in` and `.out` files.
    pub name: &'static str,
    /// What `--version` says.
    pub version: &'static str,
    /// What it solves, and what it prints.
    pub about: &'static str,
    /// Whole lines that stand above the exit codes, such as a key to the moves.
    pub legend: &'static str,
    /// What the usage calls the values of a puzzle, such as `N`.
    pub value_name: &'static str,
    /// What they are.
    pub value_help: &'static str,
    /// Arguments that work. Each is shown on the page of its subcommand. The pages of `check`, `judge` and
    /// `completions` have examples of their own.
    pub examples: &'static [&'static str],
}
