//! The command line itself, and the subcommands that do not mark. It may use every other part.

pub mod arguments;
pub mod census;
pub mod compare;
pub mod generate;
mod protocols;
