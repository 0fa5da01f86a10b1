//! The flags that say how to solve and how to lay the answer out, and the advice when a search ends with none.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use puzzle_io::limits::LimitFlags;
use puzzle_io::{Failure, note};
use search_core::Search;

use crate::{Answer, App, Question, Unsolved};

const NO_END_IN_SIGHT: &str = "note: the shortest solution is not in sight yet, and on a large board it may \
    never be. --any settles for one that may be longer, mostly within seconds";

#[derive(Args)]
#[group(skip)]
pub(crate) struct MethodFlags<A: App> {
    /// How to solve; without --any, every method prints the same bytes
    #[arg(long, value_name = "NAME", help_heading = "Answers")]
    #[arg(default_value = A::name_of(A::METHODS[0]), value_parser = one_of(A::METHODS, A::name_of))]
    pub(crate) method: A::Method,
    /// Settle for any solution where the shortest is out of reach
    #[arg(long, help_heading = "Answers")]
    pub(crate) any: bool,
}

#[derive(Args, Default)]
#[group(skip)]
pub(crate) struct LayoutFlag {
    /// Moves in a line of the answer; 0 for one line [default: as the judge wants]
    #[arg(long, value_name = "K", help_heading = "Answers")]
    per_line: Option<usize>,
}

impl LayoutFlag {
    pub(crate) fn per_line<A: App>(&self, puzzle: &A::Puzzle) -> usize {
        self.per_line.unwrap_or_else(|| A::per_line(puzzle))
    }
}

/// The limits of one run, in the two forms that its searches take.
pub(crate) struct Searches {
    pub(crate) plain: Search,
    /// A search in little memory may never meet a limit. So after a few seconds this one names `--any`.
    with_hint: Search,
}

impl Searches {
    pub(crate) fn new(limits: &LimitFlags) -> Self {
        Self { plain: limits.search(), with_hint: limits.with_hint(NO_END_IN_SIGHT).search() }
    }
}

impl<A: App> MethodFlags<A> {
    /// Finds one solution, as the flags ask.
    pub(crate) fn solve(
        &self,
        app: &A,
        solver: &mut A::Solver,
        puzzle: &A::Puzzle,
        searches: &Searches,
    ) -> Result<Answer<A::Solution>, Failure> {
        let any_would_help = !self.any && A::takes_any(puzzle, self.method);
        let search = if any_would_help { &searches.with_hint } else { &searches.plain };
        let answer = app.solve(solver, puzzle, self.question(search));
        let answer =
            answer.map_err(|unsolved| unsolved.advising(self.alternative(puzzle).as_deref()))?;
        if let Some(fewest) = answer.lower_bound {
            note(format_args!(
                "note: this solution is not proved shortest; none has fewer than {fewest} moves"
            ));
        }
        Ok(answer)
    }

    pub(crate) fn question<'a>(&self, search: &'a Search) -> Question<'a, A::Method> {
        Question { method: self.method, any: self.any, search }
    }

    /// What else could be tried for one solution of `puzzle`.
    fn alternative(&self, puzzle: &A::Puzzle) -> Option<String> {
        if A::takes_any(puzzle, self.method) {
            return (!self.any).then(|| "--any for a solution that may be longer".to_owned());
        }
        let mut advice = self.other_method()?;
        if A::takes_any(puzzle, A::METHODS[0]) {
            advice += ", with --any if a longer solution will do";
        }
        Some(advice)
    }

    /// The failure of `--count` or `--all`, which `--any` cannot help.
    pub(crate) fn uncounted(&self, unsolved: Unsolved) -> Failure {
        unsolved.advising(self.other_method().as_deref())
    }

    /// The flag for the default method, unless that is the one that has failed.
    fn other_method(&self) -> Option<String> {
        let default = A::METHODS[0];
        (self.method != default).then(|| format!("--method {}", A::name_of(default)))
    }
}

/// The question of a subcommand that has no flags for the method.
pub(crate) fn usual_question<A: App>(search: &Search) -> Question<'_, A::Method> {
    Question { method: A::METHODS[0], any: false, search }
}

/// Parses one of `all` by its `name`.
pub fn one_of<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(|&item| name(item))).try_map(move |chosen| {
        all.iter().copied().find(|&item| name(item) == chosen).ok_or("no such name")
    })
}
