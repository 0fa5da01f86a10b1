//! A puzzle with its answer, in the form that `puzzle-judge` marks outputs against.

use std::cell::RefCell;

use puzzle_io::limits::LimitFlags;
use puzzle_io::{Failure, Notation};
use puzzle_judge::{Flaw, Judge};
use search_core::{Limit, Search};

use crate::method::{LayoutFlag, usual_question};
use crate::{Answer, App, Solution, Unsolved};

pub(crate) struct Solved<'a, A: App> {
    app: &'a A,
    pub(crate) puzzle: A::Puzzle,
    pub(crate) solution: Option<A::Solution>,
    notation: Option<Box<dyn Notation>>,
    per_line: usize,
    /// It may have tables from the answer, for the questions that follow.
    solver: RefCell<A::Solver>,
    /// The limits that those questions share.
    search: Search,
}

impl<'a, A: App> Solved<'a, A> {
    /// With the least shortest solution, which an output must have in this `layout`.
    pub(crate) fn new(
        app: &'a A,
        puzzle: A::Puzzle,
        limits: &LimitFlags,
        layout: &LayoutFlag,
    ) -> Result<Self, Failure> {
        let solved = Self::by(app, puzzle, limits, |solver, puzzle| {
            Ok(app.solve(solver, puzzle, usual_question::<A>(&limits.search()))?)
        })?;
        Ok(Self { per_line: layout.per_line::<A>(&solved.puzzle), ..solved })
    }

    /// With the answer of `solve`, whose time counts against that of all later searches.
    pub(crate) fn by(
        app: &'a A,
        puzzle: A::Puzzle,
        limits: &LimitFlags,
        solve: impl FnOnce(&mut A::Solver, &A::Puzzle) -> Result<Answer<A::Solution>, Failure>,
    ) -> Result<Self, Failure> {
        let search = limits.shared_search();
        let mut solver = A::Solver::default();
        let solution = solve(&mut solver, &puzzle)?.solution;
        A::forget_limits(&mut solver);
        Ok(Self {
            app,
            notation: A::notation(&puzzle),
            per_line: A::per_line(&puzzle),
            puzzle,
            solution,
            solver: RefCell::new(solver),
            search,
        })
    }
}

impl<A: App> Judge for Solved<'_, A> {
    fn largest_move(&self) -> usize {
        A::largest_move(&self.puzzle)
    }

    fn notation(&self) -> Option<&dyn Notation> {
        self.notation.as_deref()
    }

    fn per_line(&self) -> usize {
        self.per_line
    }

    fn flaw(&self, moves: &[u32]) -> Option<Flaw> {
        A::flaw(&self.puzzle, moves, &self.search)
    }

    fn first_illegal(&self, moves: &[u32]) -> Option<usize> {
        A::replay(&self.puzzle, moves).err()
    }

    fn can_finish(&self, moves: &[u32], more: usize) -> Option<bool> {
        let rest = A::replay(&self.puzzle, moves).ok()?;
        let search = self.search.clone().max_depth(more);
        let solver = &mut *self.solver.borrow_mut();
        let answer = self.app.solve(solver, &rest, usual_question::<A>(&search));
        A::forget_limits(solver);
        match answer {
            Ok(answer) => Some(answer.solution.is_some()),
            Err(Unsolved::Stopped(stopped)) if stopped.limit() == Limit::Depth(more) => Some(false),
            Err(_) => None,
        }
    }

    fn best(&self) -> Option<(u64, impl Iterator<Item = u32>)> {
        self.solution.as_ref().map(|solution| (solution.length(), solution.moves()))
    }

    fn remark(&self, moves: &[u32]) -> Option<String> {
        A::remark(&self.puzzle, moves, self.solution.as_ref()?)
    }
}
