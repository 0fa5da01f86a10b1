//! The terms that every table of the benchmark uses.

pub(crate) type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Whether `--quick` has asked for smaller puzzles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Size {
    Full,
    Quick,
}

/// Who runs a duel.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Peer,
    Ours,
}

/// Runs one side, and returns the figure that the two must agree on.
pub(crate) type Run = fn(Side, Size) -> u64;

/// Calls the function of that name in `quick` or in `peer`, as the side says.
macro_rules! either {
    ($side:expr, $function:ident($($argument:expr),*)) => {
        match $side {
            Side::Ours => quick::$function($($argument),*),
            Side::Peer => peer::$function($($argument),*),
        }
    };
}
pub(crate) use either;
