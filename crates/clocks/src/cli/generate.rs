//! `generate`: an input that can be solved, or a suite of them.
//!
//! Any part of a shortest solution is itself a shortest solution, or the whole could be shortened.
//! So a board at any distance is made from some of the moves of a board that is farther.

use clap::Args;
use clocks::reading::{PinNames, Setting, Wca};
use clocks::{Amounts, Method, Move, Rules, SolveError, Solver};
use puzzle_cli::generate::{Dice, GenerateFlags, Test, write_suite};
use puzzle_cli::limits::LimitFlags;
use puzzle_cli::units::counted;
use puzzle_cli::{Ending, Failure};

use super::input::RuleFlags;
use super::method::{advise, unsolved};

/// Random boards tried before the farthest one is looked for.
const ATTEMPTS: usize = 8;
/// A table that ignores collisions is wrong on about one long board in five, so this many catch it
/// nineteen times in twenty, whatever its hash function.
const LONG_BOARDS: usize = 14;
const RANDOM_BOARDS: usize = 4;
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
        let given = self.rules.solved()?;
        let rules = &given.setting.rules;
        let mut maker = Maker::new(&given.setting, self.generate.dice(), &self.limits)?;
        if let Some(folder) = self.generate.suite() {
            return write_suite(folder, &maker.suite()?, 0, given.notation.as_deref());
        }
        let board = match self.length {
            Some(length) => maker.at_distance(length)?,
            None if rules.is_rubiks_clock() => {
                let wca = Wca { rules, names: PinNames::Listed };
                return self.generate.print(&wca.scramble(|bound| maker.dice.below(bound)));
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
        let mut tests: Vec<Test> = Vec::new();
        for (name, board) in self.named_boards() {
            let input = self.input(&board);
            if tests.iter().all(|test| test.input != input) {
                tests.push(Test { name, input, moves: self.solve(&board)? });
            }
        }
        tests.sort_by_key(|test| test.moves.len());
        Ok(tests)
    }

    fn named_boards(&mut self) -> Vec<(String, Vec<u16>)> {
        let moves = self.setting.rules.moves();
        let turn = self.setting.rules.full_turn();
        let mut boards = vec![("solved".to_owned(), self.setting.solved_board())];
        for number in 1..=moves {
            if number <= ONE_MOVE_BOARDS || number == moves {
                let mut counts = vec![0; moves];
                counts[number - 1] = 1;
                boards.push((format!("move-{number}"), self.solved_by(counts)));
            }
        }
        // Even counts, which an elimination that divides by 2 can lose.
        boards.push(("half-turns".to_owned(), self.solved_by(vec![turn / 2; moves])));
        boards.push(("most-turns".to_owned(), self.solved_by(vec![turn - 1; moves])));
        if *self.setting.rules == Rules::classic() {
            boards.extend(CLASSIC_BOARDS.map(|(name, board)| (name.to_owned(), board.to_vec())));
        }
        for _ in 0..RANDOM_BOARDS {
            boards.push(("random".to_owned(), self.random(0)));
        }
        for _ in 0..LONG_BOARDS {
            boards.push(("long".to_owned(), self.random(turn / 4)));
        }
        boards
    }

    fn at_distance(&mut self, length: usize) -> Result<Vec<u16>, Failure> {
        let rules = &self.setting.rules;
        let longest = rules.moves() * (rules.full_turn() as usize - 1);
        if !rules.has_stops() && length > longest {
            return Err(too_long(length, longest));
        }
        let (board, mut solution) = self.far_board(length)?;
        if solution.len() < length {
            return Err(too_long(length, solution.len()));
        }
        if !rules.has_stops() {
            self.dice.shuffle(&mut solution);
            // Any of the moves would do. These are the ones that each seed is promised to leave.
            solution.rotate_left(length);
        }
        let made = &solution[..solution.len() - length];
        Ok(self.setting.puzzle(&board).replay(made).expect("a solution's moves are legal"))
    }

    /// A board that needs `length` moves or more, or else the farthest of all, with its solution.
    fn far_board(&mut self, length: usize) -> Result<(Vec<u16>, Vec<u32>), Failure> {
        let rules = &self.setting.rules;
        let mut board = self.setting.solved_board();
        let mut solution = Vec::new();
        let mut attempts = 0;
        while solution.len() < length && attempts <= ATTEMPTS {
            board = if attempts < ATTEMPTS {
                self.random(0)
            } else {
                self.solved_by(vec![rules.full_turn() - 1; rules.moves()])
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
        let solved = self.setting.solved_board();
        let failure = match self.solver.census_for(&self.setting.puzzle(&solved)) {
            Ok(census) => return Ok(census.farthest()[0].clone()),
            Err(SolveError::Unsupported(cause)) => {
                Failure::Stopped(format!("{cause}. Try {ADVICE}"))
            }
            Err(other) => advise(other, Some(ADVICE)),
        };
        Err(failure.within("no random board needs so many moves, so all must be searched"))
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
        let rules = &self.setting.rules;
        let mut board = self.setting.solved_board();
        let goes_back = rules.amounts() == Amounts::Either;
        // Steps both ways mostly cancel, so they need the square of the distance.
        let reach = usize::from(rules.positions()).pow(if goes_back { 2 } else { 1 });
        let most_moves = LONGEST_WALK.min(2 * rules.moves() * reach);
        for _ in 0..self.dice.below(1 + most_moves) {
            let steps = if goes_back && self.dice.below(2) == 0 { 1 } else { -1 };
            let number = 1 + self.dice.below(rules.moves()) as u32;
            rules.play(&mut board, Move { number, steps });
        }
        board
    }

    /// The board that making each move `counts` times brings to the goal, less the moves that a stop blocks.
    fn solved_by(&self, counts: Vec<u32>) -> Vec<u16> {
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

fn too_long(length: usize, longest: usize) -> Failure {
    let longest = counted(longest as u64, "move");
    Failure::Invalid(format!("--length is {length}, but no board needs more than {longest}"))
}
