//! Bit tricks and machine instructions. Nothing here knows of searches.

pub(crate) mod bits;
#[allow(unsafe_code)]
pub(crate) mod machine;
