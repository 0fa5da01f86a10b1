//! What is too large to draw.

/// A picture that no one could read. The message gives the limit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("too large to draw: the limit is {0}")]
pub struct TooLargeToDraw(pub(crate) String);
