//! Systems other than Linux, which cannot confine.

use std::io;
use std::path::PathBuf;
use std::process::Command;

use super::Reach;

pub(crate) fn check() -> io::Result<()> {
    Err(io::Error::other("only Linux can"))
}

pub(crate) fn confine(_: &mut Command, _: &Reach, _: &[PathBuf]) -> io::Result<()> {
    check()
}
