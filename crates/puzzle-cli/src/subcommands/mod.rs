//! A file for each subcommand, with its flags and its steps. `solve` runs if none is named, and has `json` write
//! its objects.

mod census;
mod check;
mod compare;
mod explain;
mod generate;
mod json;
mod judge;
mod show;
mod solve;

pub(crate) use census::Census;
pub(crate) use check::Check;
pub(crate) use compare::Compare;
pub(crate) use explain::Explain;
pub(crate) use generate::Generate;
pub(crate) use judge::Judge;
pub(crate) use show::Show;
pub(crate) use solve::Solve;
