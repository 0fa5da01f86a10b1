//! Bit tricks and machine instructions. Nothing here knows of searches.

pub(crate) mod bits;
pub(crate) mod clock;
#[allow(unsafe_code)]
pub(crate) mod machine;
