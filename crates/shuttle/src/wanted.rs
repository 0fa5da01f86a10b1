//! What a solver is asked for.

/// Which of the shortest solutions are asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    Least,
    All,
}
