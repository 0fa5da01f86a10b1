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

    /// Whether pieces may move either way.
    pub fn moves_backward(self) -> bool {
        self.backward
    }

    /// Whether pieces may jump over their own colour too.
    pub fn jumps_own_colour(self) -> bool {
        self.jump_any
    }

    /// Whether pieces never jump.
    pub fn only_slides(self) -> bool {
        self.max_jump == 0
    }

    /// Whether a piece jumps over one of the other colour, and over nothing else.
    pub fn has_classic_jumps(self) -> bool {
        self.max_jump == 1 && !self.jump_any
    }
}
