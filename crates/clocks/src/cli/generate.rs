//! `generate`: an input that can be solved, or a suite of them.
//!
//! Any part of a shortest solution is itself a shortest solution, or the whole could be shortened.
//! So a board at any distance is made from some of the moves of a board that is farther.

use clap::Args;
use clocks::{Amounts, Method, Move, Rules, SolveError, Solver};
use puzzle_cli::generate::{Dice, GenerateFlags, Test, write_suite};
use puzzle_cli::limits::LimitFlags;
use puzzle_cli::units::counted;
use puzzle_cli::{Ending, Failure};

use super::input::{RuleFlags, Setting};
use super::method::{advise, unsolved};
use super::notation::Wca;

/// Random boards tried before the farthest one is looked for.
const ATTEMPTS: usize = 8;
/// A table that ignores collisions is wrong on about one long board in five, so this many catch it
/// nineteen times in twenty, whatever its hash function.
const LONG_BOARDS: usize = 14;
/// The suite has a one-move board for this many moves, and for the last.
const ONE_MOVE_BOARDS: usize = 32;
const LONGEST_WALK: usize = 1 << 20;
/// Classic boards, in steps: the judge's sample, one that a published search gets wrong, and one
/// that fits two encodings.
const CLASSIC_BOARDS: [(&str, [u16; 9]); 3] = [
    ("sample", [3, 3, 0, 2, 2, 2, 2, 1, 2]),
    ("collision", [0, 2, 0, 1, 1, 3, 0, 1, 3]),
    ("all-three-o-clock", [1; 9]),
];

#[derive(Args)]
pub(super) struct Generate {
    #[command(flatten)]
    generate: GenerateFlags,
    /// Make the shortest solution exactly L moves long
    #[arg(long, value_name = "L", conflicts_with = "suite")]
    length: Option<usize>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

pub(super) struct Maker<'a> {
    setting: &'a Setting,
    solver: Solver<'a>,
    dice: Dice,
}

impl Generate {
    pub(super) fn run(&self) -> Result<Ending, Failure> {
        let setting = self.rules.setting(None, &self.limits)?;
        let mut maker = Maker::new(&setting, self.generate.dice(), &self.limits)?;
        if let Some(folder) = self.generate.suite() {
            return write_suite(folder, &maker.suite()?, 0, setting.notation().as_deref());
        }
        let board = match self.length {
            Some(length) => maker.at_distance(length)?,
            None if setting.is_rubiks_clock => {
                return self
                    .generate
                    .print(&Wca(setting.rules.clone()).scramble(|bound| maker.dice.below(bound)));
            }
            None => maker.random(0),
        };
        self.generate.print(&maker.input(&board))
    }
}

impl<'a> Maker<'a> {
    pub(super) fn new(
        setting: &'a Setting,
        dice: Dice,
        limits: &LimitFlags,
    ) -> Result<Self, Failure> {
        let solver =
            Solver::new(&setting.rules, &limits.search().keep_farthest(1)).map_err(unsolved)?;
        Ok(Self { setting, solver, dice })
    }

    /// Shortest first, so that a program's first failure is its smallest.
    pub(super) fn suite(&mut self) -> Result<Vec<Test>, Failure> {
        let (moves, positions) = (self.setting.rules.moves(), self.setting.rules.full_turn());
        let mut boards = vec![("solved".to_owned(), self.setting.solved_board())];
        for made in (0..moves).filter(|&made| made < ONE_MOVE_BOARDS || made + 1 == moves) {
            boards.push((
                format!("move-{}", made + 1),
                self.solved_by((0..moves).map(|index| u32::from(index == made))),
            ));
        }
        // Even counts, which an elimination that divides by 2 can lose.
        boards.push(("half-turns".to_owned(), self.solved_by(vec![positions / 2; moves])));
        boards.push(("most-turns".to_owned(), self.solved_by(vec![positions - 1; moves])));
        if *self.setting.rules == Rules::classic() {
            boards.extend(CLASSIC_BOARDS.map(|(name, board)| (name.to_owned(), board.to_vec())));
        }
        boards.extend((0..4).map(|_| ("random".to_owned(), self.random(0))));
        boards.extend((0..LONG_BOARDS).map(|_| ("long".to_owned(), self.random(positions / 4))));
        let mut tests: Vec<Test> = Vec::new();
        for (name, board) in boards {
            let input = self.input(&board);
            if tests.iter().all(|test| test.input != input) {
                tests.push(Test { name, input, moves: self.solve(&board)? });
            }
        }
        tests.sort_by_key(|test| test.moves.len());
        Ok(tests)
    }

    fn at_distance(&mut self, length: usize) -> Result<Vec<u16>, Failure> {
        let (moves, most) = (self.setting.rules.moves(), self.setting.rules.full_turn() - 1);
        let too_long = |longest: usize| {
            Failure::Invalid(format!(
                "--length is {length}, but no board needs more than {}",
                counted(longest as u64, "move")
            ))
        };
        if !self.setting.rules.has_stops() && length > moves * most as usize {
            return Err(too_long(moves * most as usize));
        }
        let (mut solution, mut board) = (Vec::new(), self.setting.solved_board());
        for attempt in 0..ATTEMPTS + 2 {
            if solution.len() >= length {
                break;
            }
            board = match attempt.checked_sub(ATTEMPTS) {
                None => self.random(0),
                Some(0) => self.solved_by(vec![most; moves]),
                Some(_) => self.farthest()?,
            };
            solution = self.solve(&board)?;
        }
        let spare = solution.len().checked_sub(length).ok_or_else(|| too_long(solution.len()))?;
        if !self.setting.rules.has_stops() {
            self.dice.shuffle(&mut solution);
            solution.rotate_left(length);
        }
        Ok(self
            .setting
            .puzzle(&board)
            .replay(&solution[..spare])
            .expect("a solution's moves are legal"))
    }

    fn farthest(&self) -> Result<Vec<u16>, Failure> {
        const ADVICE: &str = "a smaller --length";
        let census = self
            .solver
            .census_for(&self.setting.puzzle(&self.setting.solved_board()))
            .map_err(|error| {
                let failure = match error {
                    SolveError::Unsupported(cause) => {
                        Failure::Stopped(format!("{cause}. Try {ADVICE}"))
                    }
                    other => advise(other, Some(ADVICE)),
                };
                failure.within("no random board needs so many moves, so all must be searched")
            })?;
        Ok(census.farthest()[0].clone())
    }

    /// A board that is solved by making each move at least `fewest` times. With 0, every board that
    /// can be solved is as likely as any other.
    fn random(&mut self, fewest: u32) -> Vec<u16> {
        let rules = &self.setting.rules;
        if rules.has_stops() {
            return self.wander();
        }
        let choices = (rules.full_turn() - fewest) as usize;
        let counts: Vec<u32> =
            (0..rules.moves()).map(|_| fewest + self.dice.below(choices) as u32).collect();
        self.solved_by(counts)
    }

    /// Where a random walk back from the goal ends. With stops, counts of moves do not make a board.
    fn wander(&mut self) -> Vec<u16> {
        let (rules, mut board) = (&self.setting.rules, self.setting.solved_board());
        let goes_back = rules.amounts() == Amounts::Either;
        // Steps both ways mostly cancel, so they need the square of the distance.
        let reach = usize::from(rules.positions()).pow(if goes_back { 2 } else { 1 });
        for _ in 0..self.dice.below(1 + (2 * rules.moves() * reach).min(LONGEST_WALK)) {
            let steps = if goes_back && self.dice.below(2) == 0 { 1 } else { -1 };
            rules.play(
                &mut board,
                Move { number: 1 + self.dice.below(rules.moves()) as u32, steps },
            );
        }
        board
    }

    /// The board that making each move `counts` times brings to the goal, less the moves that a stop blocks.
    fn solved_by(&self, counts: impl IntoIterator<Item = u32>) -> Vec<u16> {
        let mut board = self.setting.solved_board();
        for (count, number) in counts.into_iter().zip(1..) {
            self.setting.rules.play(&mut board, Move { number, steps: -(count as i32) });
        }
        board
    }

    fn solve(&mut self, board: &[u16]) -> Result<Vec<u32>, Failure> {
        let answer =
            self.solver.solve(&self.setting.puzzle(board), Method::Auto).map_err(unsolved)?;
        Ok(answer.moves().expect("the board was made by moves").to_vec())
    }

    fn input(&self, board: &[u16]) -> String {
        self.setting.write(board, "\n") + "\n"
    }
}
