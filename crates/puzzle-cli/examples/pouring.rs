//! A third puzzle on the driver: measure water with two jugs. `pouring 3 5 4` gets 4 litres from jugs of 3 and 5.
//!
//! This file has only the puzzle. Files, batches, JSON, limits, exit codes and every subcommand are the driver's.

use std::io::{self, Write};
use std::process::ExitCode;

use puzzle_cli::{
    Answer, App, Case, Cases, Dice, Explanation, Failure, Flaw, Help, Inquiry, Json, MARK, Prompt,
    Question, Steps, Test, Unsolved, Values,
};
use puzzle_text::{Cells, Frame, Shape, number};
use search_core::{Census, Puzzle, Search, Stats};

const MOST_LITRES: u32 = 10_000;
const MOVES: u32 = 6;

fn main() -> ExitCode {
    puzzle_cli::run::<Pouring>()
}

/// The litres in jug A and in jug B.
type Litres = [u32; 2];

/// One puzzle. The engine searches it through the trait `Puzzle`, and the driver passes it around.
#[derive(Clone, Copy)]
struct Jugs {
    sizes: Litres,
    start: Litres,
    wanted: u32,
}

impl Jugs {
    fn empty([a, b, wanted]: [u32; 3]) -> Self {
        Self { sizes: [a, b], start: [0, 0], wanted }
    }

    /// The litres after a move, if there is one of this `number`.
    fn play(&self, [a, b]: Litres, number: u32) -> Option<Litres> {
        let [size_of_a, size_of_b] = self.sizes;
        let into_b = a.min(size_of_b - b);
        let into_a = b.min(size_of_a - a);
        match number {
            1 => Some([size_of_a, b]),
            2 => Some([a, size_of_b]),
            3 => Some([0, b]),
            4 => Some([a, 0]),
            5 => Some([a - into_b, b + into_b]),
            6 => Some([a + into_a, b - into_a]),
            _ => None,
        }
    }
}

impl Puzzle for Jugs {
    type State = Litres;
    type Move = u32;

    fn successors(&self, &litres: &Litres, mut emit: impl FnMut(u32, Litres)) {
        for number in 1..=MOVES {
            emit(number, self.play(litres, number).expect("a move"));
        }
    }

    fn is_goal(&self, litres: &Litres) -> bool {
        litres.contains(&self.wanted)
    }
}

/// The program. It has no flags of its own, and its input is three numbers.
struct Pouring {
    shape: Shape,
}

/// What a word of the input means. `puzzle-text` deals with titles, comments and separators.
impl Cells for Pouring {
    fn shape(&self) -> &Shape {
        &self.shape
    }

    fn is_cell(&self, word: &str) -> bool {
        number(word).is_some_and(|litres| litres <= MOST_LITRES.into())
    }

    fn expected(&self) -> String {
        format!("litres, from 0 to {MOST_LITRES}")
    }
}

fn answer(solution: Option<Vec<u32>>, stats: Stats) -> Answer<Vec<u32>> {
    Answer { solution, lower_bound: None, method: "bfs", stats }
}

fn test(name: &str, numbers @ [a, b, wanted]: [u32; 3]) -> Test<Jugs> {
    Test {
        name: name.to_owned(),
        input: format!("{a} {b} {wanted}\n"),
        puzzle: Jugs::empty(numbers),
    }
}

/// Jugs whose sizes differ by 1 can measure any amount that fits.
fn random_test(dice: &mut Dice) -> Test<Jugs> {
    let smaller = 1 + dice.below(20);
    let wanted = dice.below(smaller + 2);
    test("random", [smaller, smaller + 1, wanted].map(|litres| litres as u32))
}

impl App for Pouring {
    const HELP: Help = Help {
        name: "pouring",
        version: env!("CARGO_PKG_VERSION"),
        about: "Measures water with two jugs, A and B, and prints the fewest moves",
        legend: "Moves: 1 fill A, 2 fill B, 3 empty A, 4 empty B, 5 pour A into B, 6 pour B into A\n",
        value_name: "LITRES",
        value_help: "The size of A, the size of B, and the amount that is wanted",
        examples: &[
            "3 5 4",
            "show 3 5 4",
            "explain 2 4 3",
            "compare 3 5 4",
            "census 3 5 4",
            "generate",
        ],
    };
    const METHODS: &[&'static str] = &["bfs"];

    type Flags = ();
    type StartFlags = ();
    type SolveFlags = ();
    type ShowFlags = ();
    type GenerateFlags = ();
    type Puzzle = Jugs;
    type Method = &'static str;
    type Solver = ();
    type Solution = Vec<u32>;
    type Solutions = Vec<Vec<u32>>;

    fn new(_: &()) -> Result<Self, Failure> {
        Ok(Self { shape: Shape::Stated(Frame::rectangle(1, 3)) })
    }

    fn read<'a>(
        &'a self,
        values: &'a Values,
        cases: Cases,
    ) -> Result<impl Iterator<Item = Result<Case<'a, Jugs>, Failure>>, Failure> {
        let mut found = Vec::new();
        // The reader asks `self`, as `Cells`, what each word means, and calls back with each board.
        let read = puzzle_text::read(values.text(), self, cases == Cases::Many, |board| {
            let numbers = [0, 1, 2].map(|cell| number(board.cells[cell]).expect("a cell") as u32);
            found.push(Case { puzzle: Jugs::empty(numbers), title: board.title });
            Ok(())
        });
        let no_advice = "";
        read.map_err(|error| values.failure(&error, cases, no_advice))?;
        Ok(found.into_iter().map(Ok))
    }

    fn prompt(&self) -> Prompt {
        Prompt { question: "Both sizes, and the amount".to_owned(), example: "3 5 4" }
    }

    fn name_of(method: &'static str) -> &'static str {
        method
    }

    fn solve(
        &self,
        _: &mut (),
        jugs: &Jugs,
        question: Question<'_, &str>,
    ) -> Result<Answer<Vec<u32>>, Unsolved> {
        let outcome = question.search.solve(jugs, jugs.start)?;
        Ok(answer(outcome.moves().map(Vec::from), outcome.stats()))
    }

    fn solutions(
        &self,
        _: &mut (),
        jugs: &Jugs,
        question: Question<'_, &str>,
    ) -> Result<(Answer<Vec<u32>>, Vec<Vec<u32>>), Unsolved> {
        let paths = question.search.shortest_paths(jugs, [jugs.start])?;
        Ok((answer(paths.iter().next(), paths.stats()), paths.iter().collect()))
    }

    fn list(solutions: &Vec<Vec<u32>>) -> impl Iterator<Item = Vec<u32>> {
        solutions.iter().cloned()
    }

    fn largest_move(_: &Jugs) -> usize {
        MOVES as usize
    }

    fn replay(jugs: &Jugs, moves: &[u32]) -> Result<Jugs, usize> {
        let mut start = jugs.start;
        for (index, &number) in moves.iter().enumerate() {
            start = jugs.play(start, number).ok_or(index + 1)?;
        }
        Ok(Jugs { start, ..*jugs })
    }

    fn flaw(jugs: &Jugs, moves: &[u32], _: &Search) -> Option<Flaw> {
        let (illegal_move, cause) = match Self::replay(jugs, moves) {
            Ok(end) if jugs.is_goal(&end.start) => return None,
            Ok(Jugs { start: [a, b], .. }) => {
                (None, format!("the jugs end with {a} and {b} litres"))
            }
            Err(number) => (Some(number), format!("moves run from 1 to {MOVES}")),
        };
        Some(Flaw { illegal_move, cause })
    }

    fn write_boards(out: &mut dyn Write, jugs: &Jugs, steps: Steps<'_>) -> io::Result<()> {
        let mut litres = jugs.start;
        writeln!(out, "start   {litres:?}")?;
        for (number, step) in steps.moves.zip(1..) {
            litres = jugs.play(litres, number).expect("only legal moves are shown");
            write!(out, "move {number}  {litres:?}")?;
            if steps.wrong_move == Some(step) {
                write!(out, "  {MARK}")?;
            }
            writeln!(out)?;
        }
        Ok(())
    }

    fn explain(&self, jugs: &Jugs, inquiry: Inquiry<'_>) -> Result<Explanation, Failure> {
        let outcome = inquiry.limits.search().solve(jugs, jugs.start).map_err(Unsolved::from)?;
        let mut text = match outcome.moves() {
            Some(moves) => format!("Every list of fewer than {} moves was tried.", moves.len()),
            None => "Every amount that the jugs can hold was tried.".to_owned(),
        };
        if inquiry.json {
            text = Json::from_iter([("reason", text)]).to_string();
        }
        Ok(Explanation { text, is_solvable: Ok(outcome.moves().is_some()) })
    }

    fn census(jugs: &Jugs, search: &Search) -> Result<Census<String>, Unsolved> {
        Ok(search.census(jugs, [jugs.start])?.map(|[a, b]| format!("{a} {b}")))
    }

    fn random_input(&self, _: &(), mut dice: Dice, _: &Search) -> Result<String, Failure> {
        Ok(random_test(&mut dice).input)
    }

    fn suite(&self, mut dice: Dice) -> Result<Vec<Test<Jugs>>, Failure> {
        let mut tests = vec![test("nothing", [3, 5, 0]), test("sample", [3, 5, 4])];
        tests.extend((0..4).map(|_| random_test(&mut dice)));
        Ok(tests)
    }
}
