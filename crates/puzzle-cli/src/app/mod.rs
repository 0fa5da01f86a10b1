//! All that a program tells the driver: the trait [`App`], and the types in its methods.

mod answer;
mod dice;
mod help;
mod parts;
mod row;

use std::io::{self, Write};

use clap::Args;
use puzzle_draw::Storyboard;
use puzzle_io::values::{Cases, Values};
use puzzle_io::{Failure, Notation};
use puzzle_judge::Flaw;
use search_core::{BigUint, Census, Search};

pub use self::answer::{Answer, Question, Solution, Unsolved};
pub use self::dice::Dice;
pub use self::help::Help;
pub use self::parts::{Case, Explanation, Inquiry, Keys, Prompt, Steps, Test};
pub(crate) use self::row::Finding;
pub use self::row::Row;

/// A family of puzzles, as a program. A value of the type holds what the program's own flags say.
///
/// A simple puzzle can leave out every item that has a default. `examples/pouring.rs` has only the required ones.
pub trait App: Sized {
    // ---- The command line

    /// The program's name and help.
    const HELP: Help;
    /// The flags that give the rules. Every subcommand has them.
    type Flags: Args;
    /// More flags for the subcommands that read a puzzle, or `()` for none. See [`puzzle_of_flags`](Self::puzzle_of_flags).
    type StartFlags: Args;
    /// More flags for solving, or `()`.
    type SolveFlags: Args;
    /// More flags for `show`, or `()`.
    type ShowFlags: Args;
    /// More flags for `generate`, or `()`.
    type GenerateFlags: Args;

    /// Works out what the flags say. It is called once.
    fn new(flags: &Self::Flags) -> Result<Self, Failure>;

    // ---- Reading

    /// A start, a goal and rules.
    type Puzzle: Clone;

    /// Gives the puzzle that is solved already, if the rules alone say what that is. `census` then counts from
    /// there and reads no input, and `explain` needs none.
    const GOAL_OF_RULES: Option<OfRules<Self>> = None;

    /// The puzzles in `values`: at least one, and only one unless there may be many `cases`.
    fn read<'a>(
        &'a self,
        values: &'a Values,
        cases: Cases,
    ) -> Result<impl Iterator<Item = Result<Case<'a, Self::Puzzle>, Failure>>, Failure>;

    /// The puzzle that the `flags` give, in place of an input. `has_input` says if the user has named one too.
    fn puzzle_of_flags(
        &self,
        _flags: &Self::StartFlags,
        _has_input: bool,
    ) -> Result<Option<Self::Puzzle>, Failure> {
        Ok(None)
    }

    /// What to say to a user who has given no puzzle.
    fn prompt(&self) -> Prompt;

    /// Whether the lines `typed` at a terminal are all that will come. By default one line is.
    fn is_enough(&self, _typed: &Values, _cases: Cases) -> bool {
        true
    }

    /// One line for a terminal, which says how `puzzle` was read. The judge's own task needs none. `explain` does
    /// not print it, since an explanation may open with the same.
    fn describe(&self, _puzzle: &Self::Puzzle) -> Option<String> {
        None
    }

    // ---- Solving

    /// A way to solve.
    type Method: Copy + PartialEq + Send + Sync + 'static;
    /// Every method. The first is the default. If it only chooses among the others, call it `auto`.
    const METHODS: &[Self::Method];
    /// What is kept from one puzzle to the next, such as tables.
    type Solver: Default;
    /// One solution.
    type Solution: Solution;
    /// Every shortest solution.
    type Solutions;

    /// What `--method` calls a `method`.
    fn name_of(method: Self::Method) -> &'static str;

    /// Finds the shortest solution. Of several, it is the one with the lower move where they first differ.
    fn solve(
        &self,
        solver: &mut Self::Solver,
        puzzle: &Self::Puzzle,
        question: Question<'_, Self::Method>,
    ) -> Result<Answer<Self::Solution>, Unsolved>;

    /// As [`solve`](Self::solve), with every shortest solution.
    fn solutions(
        &self,
        solver: &mut Self::Solver,
        puzzle: &Self::Puzzle,
        question: Question<'_, Self::Method>,
    ) -> Result<(Answer<Self::Solution>, Self::Solutions), Unsolved>;

    /// Each of the `solutions`, in ascending order.
    fn list(solutions: &Self::Solutions) -> impl Iterator<Item = Self::Solution>;

    /// As [`solve`](Self::solve), with the number of shortest solutions. By default they are listed.
    fn count(
        &self,
        solver: &mut Self::Solver,
        puzzle: &Self::Puzzle,
        question: Question<'_, Self::Method>,
    ) -> Result<(Answer<Self::Solution>, BigUint), Unsolved> {
        let (answer, solutions) = self.solutions(solver, puzzle, question)?;
        let count = Self::list(&solutions).count();
        Ok((answer, count.into()))
    }

    /// Whether `--any` could get `method` to a solution of `puzzle` sooner. It is advised only then.
    fn takes_any(_puzzle: &Self::Puzzle, _method: Self::Method) -> bool {
        false
    }

    /// Called before the `solver` is asked under other limits. Only one that stores its `Search` needs this.
    fn forget_limits(_solver: &mut Self::Solver) {}

    // ---- Writing an answer

    /// How moves are written and read, if not as plain numbers.
    fn notation(_puzzle: &Self::Puzzle) -> Option<Box<dyn Notation>> {
        None
    }

    /// How many moves the judge wants in a line; 0 for all.
    fn per_line(_puzzle: &Self::Puzzle) -> usize {
        0
    }

    /// What the `flags` want printed in place of the moves of a `solution`.
    fn in_place_of_moves(
        _flags: &Self::SolveFlags,
        _puzzle: &Self::Puzzle,
        _solution: &Self::Solution,
    ) -> Option<String> {
        None
    }

    /// The program's own keys in the JSON of an answer.
    fn json_keys(
        &self,
        _flags: &Self::SolveFlags,
        _puzzle: &Self::Puzzle,
        _solution: Option<&Self::Solution>,
    ) -> Keys {
        Keys::new()
    }

    // ---- Marking: `check`, `judge` and `show --moves`

    /// The largest number that a move can be. If it is 9 or less, `--any-shortest` lets an output be `4589`.
    fn largest_move(puzzle: &Self::Puzzle) -> usize;

    /// The puzzle that is left after `moves`, or else the number of the first illegal one, counting from 1.
    fn replay(puzzle: &Self::Puzzle, moves: &[u32]) -> Result<Self::Puzzle, usize>;

    /// Why `moves` do not solve `puzzle`, if they do not. It may `search` a little, for a hint.
    fn flaw(puzzle: &Self::Puzzle, moves: &[u32], search: &Search) -> Option<Flaw>;

    /// `show --moves` searches so many states for the shortest solution. Then it calls that out of reach.
    fn states_in_reach(_puzzle: &Self::Puzzle) -> u64 {
        1 << 28
    }

    /// A hint for someone whose `moves` solve `puzzle`, but are not the `best` solution.
    fn remark(_puzzle: &Self::Puzzle, _moves: &[u32], _best: &Self::Solution) -> Option<String> {
        None
    }

    // ---- `show` and `explain`

    /// Writes the boards that the `steps` lead through.
    fn write_boards(out: &mut dyn Write, puzzle: &Self::Puzzle, steps: Steps<'_>)
    -> io::Result<()>;

    /// What `--svg` and `--html` draw of the legal `moves`, if the program draws at all.
    fn storyboard(
        _puzzle: &Self::Puzzle,
        _moves: &[u32],
        _wrong_move: Option<usize>,
    ) -> Option<Storyboard> {
        None
    }

    /// What the `flags` want printed in place of the boards, given the `moves` that `method` found.
    fn in_place_of_boards(
        _flags: &Self::ShowFlags,
        _puzzle: &Self::Puzzle,
        _moves: impl Iterator<Item = u32>,
        _method: Self::Method,
    ) -> Result<Option<String>, Failure> {
        Ok(None)
    }

    /// Says why no solution is shorter, or why there is none.
    fn explain(&self, puzzle: &Self::Puzzle, inquiry: Inquiry<'_>) -> Result<Explanation, Failure>;

    // ---- `compare` and `census`

    /// Whether `method` is for the rules of `puzzle`, though that may be too large for it.
    fn serves(_puzzle: &Self::Puzzle, _method: Self::Method) -> bool {
        true
    }

    /// The table of `compare`. `run` times one method on one puzzle. By default each method but `auto` has a row.
    fn compare(
        puzzle: &Self::Puzzle,
        run: impl Fn(&Self::Puzzle, Self::Method) -> Row,
    ) -> Result<Vec<Row>, Failure> {
        let named = Self::METHODS.iter().filter(|&&method| Self::name_of(method) != "auto");
        Ok(named.map(|&method| run(puzzle, method)).collect())
    }

    /// Returns this program, set to accept a board that has no goal. Only `census` calls it.
    #[must_use]
    fn without_goal(self) -> Self {
        self
    }

    /// How many cells a board has. The larger it is, the fewer of the farthest boards a census keeps.
    fn cells(_puzzle: &Self::Puzzle) -> usize {
        1
    }

    /// Counts the boards at each distance. The farthest are written on one line each.
    fn census(puzzle: &Self::Puzzle, search: &Search) -> Result<Census<String>, Unsolved>;

    // ---- `generate`

    /// Whether a suite is sorted by the length of its answers, so that a program's first failure is its smallest.
    const SORTS_SUITE: bool = true;

    /// An input that has a solution.
    fn random_input(
        &self,
        flags: &Self::GenerateFlags,
        dice: Dice,
        search: &Search,
    ) -> Result<String, Failure>;

    /// Tests that catch the usual mistakes. Those that have no solution are left out afterwards.
    fn suite(&self, dice: Dice) -> Result<Vec<Test<Self::Puzzle>>, Failure>;
}

/// Makes a puzzle of the rules alone.
pub type OfRules<A> = fn(&A) -> Result<<A as App>::Puzzle, Failure>;
