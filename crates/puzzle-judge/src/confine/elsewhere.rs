//! Systems that cannot confine.

use std::io;
use std::path::PathBuf;
use std::process::Command;

use super::Reach;

pub(super) fn check() -> io::Result<()> {
    Err(io::Error::other("only 64-bit Linux on x86 or ARM can"))
}

pub(crate) fn confine(_: &mut Command, _: &Reach, _: &[PathBuf]) -> io::Result<()> {
    check()
}
