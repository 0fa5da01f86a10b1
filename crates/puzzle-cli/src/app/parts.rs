//! The small things that pass between a program and the subcommands.

use puzzle_io::Failure;
use puzzle_io::limits::LimitFlags;
use puzzle_io::output::Highlight;

/// Keys of a JSON object, with their values.
pub type Keys = Vec<(&'static str, serde_json::Value)>;

/// What to say to a user who has given no puzzle.
pub struct Prompt {
    /// What to ask for at a terminal.
    pub question: String,
    /// Elsewhere, arguments that work.
    pub example: &'static str,
}

/// One puzzle of an input.
pub struct Case<'a, Puzzle> {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The title above it, or its label.
    pub title: Option<&'a str>,
}

/// The moves that `show` has to show. All are legal.
pub struct Steps<'a> {
    /// The moves.
    pub moves: Box<dyn Iterator<Item = u32> + 'a>,
    /// How many they are.
    pub length: u64,
    /// The one that gets the [`MARK`](crate::MARK), counting from 1.
    pub wrong_move: Option<usize>,
    /// How to make what has moved stand out.
    pub highlight: Highlight,
}

/// What `explain` is asked.
pub struct Inquiry<'a> {
    /// Without a board it is asked about the rules, and the puzzle is their [goal](crate::App::GOAL_OF_RULES).
    pub has_board: bool,
    /// Whether the answer is to be one JSON object, and not sentences.
    pub json: bool,
    /// The limits of its searches.
    pub limits: &'a LimitFlags,
}

/// What `explain` says.
pub struct Explanation {
    /// The sentences or the JSON, with no newline at the end.
    pub text: String,
    /// Whether there is a solution. If a limit hides that, the text is still printed before the error.
    pub is_solvable: Result<bool, Failure>,
}

/// One test of a suite.
pub struct Test<Puzzle> {
    /// What it is for. Its files get a number in front of this.
    pub name: String,
    /// The text of its input file.
    pub input: String,
    /// The puzzle that this text is.
    pub puzzle: Puzzle,
}
