//! What is too large to draw.

const MOST_MOVES: usize = 100_000;

/// A picture that no one could read. The message gives the limit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("too large to draw: the limit is {0}")]
pub struct TooLargeToDraw(String);

impl TooLargeToDraw {
    /// The error for what is past this `limit`.
    #[doc(hidden)]
    pub fn past(limit: String) -> Self {
        Self(limit)
    }
}

/// Collects the `moves` of a storyboard.
///
/// # Errors
/// If there are too many. The rest are then not even read, since there may be billions.
pub fn moves_to_draw(moves: impl IntoIterator<Item = u32>) -> Result<Vec<u32>, TooLargeToDraw> {
    let moves: Vec<u32> = moves.into_iter().take(MOST_MOVES + 1).collect();
    if moves.len() > MOST_MOVES {
        return Err(TooLargeToDraw::past(format!("{MOST_MOVES} moves")));
    }
    Ok(moves)
}
