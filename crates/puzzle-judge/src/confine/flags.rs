//! Whether programs are confined, and what they may read beside their own.

use std::path::PathBuf;

use clap::Args;
use puzzle_io::{Failure, note, text};

use super::{Confinement, kernel};

#[derive(Args, Debug)]
#[command(next_help_heading = "Confinement")]
pub(crate) struct ConfineFlags {
    /// Let compilers and programs read PATH too, as a toolchain in an odd place may need
    #[arg(long, value_name = "PATH")]
    allow_read: Vec<PathBuf>,
    /// Run every program with all your own rights
    #[arg(long, overrides_with = "unconfined")]
    unconfined: bool,
}

impl ConfineFlags {
    /// Whether to confine. Where the system cannot, only one program that the coach has named is run unasked.
    pub(crate) fn decide(&self, is_one_program: bool) -> Result<bool, Failure> {
        for path in &self.allow_read {
            path.metadata().map_err(|error| text::cannot_read(path, error))?;
        }
        if self.unconfined {
            return Ok(false);
        }
        let Err(cause) = kernel::check() else { return Ok(true) };
        let lack = format!("this system cannot confine programs: {cause}");
        if !is_one_program {
            let advice = "Mark the class on Linux 5.13 or later, or pass --unconfined to run it with all your own rights";
            return Err(Failure::Invalid(format!("{lack}. {advice}")));
        }
        note(format_args!("note: {lack}. The program runs with all your own rights"));
        Ok(false)
    }

    pub(crate) fn confinement(&self, secrets: Vec<PathBuf>) -> Confinement {
        Confinement::new(&self.allow_read, secrets)
    }
}
