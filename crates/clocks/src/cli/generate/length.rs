//! `--length`: a board whose shortest solution has just so many moves.
//!
//! Any part of a shortest solution is itself a shortest solution, or the whole could be shortened.
//! So a board at any distance is made from some of the moves of a board that is farther.

use clocks::{Method, Search, SolveError, Solver};
use puzzle_cli::Failure;
use puzzle_cli::units::counted;

use super::maker::Maker;
use crate::cli::answers::unsolved;

/// Random boards tried before the farthest one is looked for.
const ATTEMPTS: usize = 8;

pub(super) fn board(
    maker: &mut Maker,
    length: usize,
    search: &Search,
) -> Result<Vec<u16>, Failure> {
    let solver =
        Solver::new(&maker.setting.rules, &search.clone().keep_farthest(1)).map_err(unsolved)?;
    Measurer { maker, solver }.at_distance(length)
}

/// Makes boards, and finds how far they are from the goal.
struct Measurer<'a> {
    maker: &'a mut Maker,
    solver: Solver<'a>,
}

impl Measurer<'_> {
    fn at_distance(&mut self, length: usize) -> Result<Vec<u16>, Failure> {
        let rules = &self.maker.setting.rules;
        let longest = rules.moves() * (rules.full_turn() as usize - 1);
        if !rules.has_stops() && length > longest {
            return Err(too_long(length, longest));
        }
        let (board, mut solution) = self.far_board(length)?;
        if solution.len() < length {
            return Err(too_long(length, solution.len()));
        }
        if !rules.has_stops() {
            self.maker.dice.shuffle(&mut solution);
            // Any of the moves would do. These are the ones that each seed is promised to leave.
            solution.rotate_left(length);
        }
        let made = &solution[..solution.len() - length];
        Ok(self.maker.setting.puzzle(&board).replay(made).expect("a solution's moves are legal"))
    }

    /// A board that needs `length` moves or more, or else the farthest of all, with its solution.
    fn far_board(&mut self, length: usize) -> Result<(Vec<u16>, Vec<u32>), Failure> {
        let rules = &self.maker.setting.rules;
        let mut board = self.maker.setting.solved_board();
        let mut solution = Vec::new();
        let mut attempts = 0;
        while solution.len() < length && attempts <= ATTEMPTS {
            board = if attempts < ATTEMPTS {
                self.maker.random(0)
            } else {
                self.maker.solved_by(vec![rules.full_turn() - 1; rules.moves()])
            };
            solution = self.solve(&board)?;
            attempts += 1;
        }
        if solution.len() < length {
            board = self.farthest()?;
            solution = self.solve(&board)?;
        }
        Ok((board, solution))
    }

    fn farthest(&self) -> Result<Vec<u16>, Failure> {
        const ADVICE: &str = "a smaller --length";
        let solved = self.maker.setting.solved_board();
        let failure = match self.solver.census_for(&self.maker.setting.puzzle(&solved)) {
            Ok(census) => return Ok(census.farthest()[0].clone()),
            Err(SolveError::Unsupported(cause)) => {
                Failure::Stopped(format!("{cause}. Try {ADVICE}"))
            }
            Err(other) => unsolved(other).advising(Some(ADVICE)),
        };
        Err(failure.within("no random board needs so many moves, so all must be searched"))
    }

    fn solve(&mut self, board: &[u16]) -> Result<Vec<u32>, Failure> {
        let puzzle = self.maker.setting.puzzle(board);
        let answer = self.solver.solve(&puzzle, Method::Auto).map_err(unsolved)?;
        Ok(answer.into_moves().expect("the board was made by moves"))
    }
}

fn too_long(length: usize, longest: usize) -> Failure {
    let longest = counted(longest as u64, "move");
    Failure::Invalid(format!("--length is {length}, but no board needs more than {longest}"))
}
