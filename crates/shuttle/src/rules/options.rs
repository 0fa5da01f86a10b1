//! The options of movement.

/// How pieces may move. The default is the classic game: forward only, sliding into the hole or
/// jumping over one piece of the other colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Rules {
    pub(crate) backward: bool,
    pub(crate) jump_any: bool,
    pub(crate) max_jump: usize,
}

impl Default for Rules {
    fn default() -> Self {
        Self { backward: false, jump_any: false, max_jump: 1 }
    }
}

impl Rules {
    /// Whether pieces may move either way.
    pub fn backward(self, backward: bool) -> Self {
        Self { backward, ..self }
    }

    /// Whether pieces may jump over their own colour too.
    pub fn jump_any(self, jump_any: bool) -> Self {
        Self { jump_any, ..self }
    }

    /// How many pieces one jump may pass over; 0 allows only slides.
    pub fn max_jump(self, max_jump: usize) -> Self {
        Self { max_jump, ..self }
    }
}
