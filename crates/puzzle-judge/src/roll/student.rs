//! A student, before the names in a class are told apart.

use crate::program::Program;

pub(super) struct Student {
    /// Each name says more than the last, for when two students share one.
    pub(super) names: Vec<String>,
    pub(super) programs: Vec<Offer>,
}

/// One of the programs that a student has handed in.
pub(super) struct Offer {
    pub(super) given_as: String,
    pub(super) which: Option<String>,
    pub(super) program: Program,
}
