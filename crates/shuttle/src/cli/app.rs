//! `shuttle`, as the driver sees it.

use std::io::{self, Write};

use clap::Args;
use puzzle_cli::{
    Answer, App, Case, Cases, Dice, Explanation, Failure, Flaw, Help, Inquiry, Keys, Notation,
    Prompt, Question, Row, Steps, Test, Unsolved, Values,
};
use puzzle_draw::Storyboard;
use shuttle::{BigUint, Census, Game, Method, Rules, Search, Solutions, Solver};

use super::answers::{self, Moves, unsolved};
use super::input::{self, FromFlag, RuleFlags, Setting};
use super::{compare, diagram, explain, letters, marking, notation, pushes, suite};

/// The judge's layout.
const NUMBERS_PER_LINE: usize = 20;

pub(crate) struct Shuttle {
    setting: Setting,
}

#[derive(Args)]
pub(crate) struct DotFlag {
    /// Print every reachable board for Graphviz, with the solution marked
    #[arg(long, conflicts_with_all = ["svg", "html"])]
    dot: bool,
}

impl App for Shuttle {
    const HELP: Help = Help {
        name: "shuttle",
        version: env!("CARGO_PKG_VERSION"),
        about: "Solves the Shuttle Puzzle: WWW_BBB must become BBB_WWW. Prints the position of each piece \
                that moves, for the least of the shortest solutions",
        legend: "",
        value_name: "N",
        value_help: "The pieces on each side, or a board such as GGG_RRR",
        examples: &[
            "3",
            "3 --black 2 --all",
            "WWBW_BB --json",
            "--preset tiles 867/254/301",
            "show 3",
            "show --preset tiles 867/254/301 --html solution.html",
            "show 2 --svg solution.svg",
            "show 2 --dot",
            "explain 3",
            "explain GG__RR",
            "compare 7",
            "compare --from WWBW_BB --json",
            "census 3",
            "census 7 --backward --json",
            "generate --seed 7",
            "generate --suite tests",
        ],
    };
    const METHODS: &[Method] = Method::ALL;
    /// A seed promises the order of the tests, and a longer walk may end nearer the goal.
    const SORTS_SUITE: bool = false;

    type Flags = RuleFlags;
    type StartFlags = FromFlag;
    type SolveFlags = ();
    type ShowFlags = DotFlag;
    type GenerateFlags = ();
    type Puzzle = Game;
    type Method = Method;
    type Solver = Solver;
    type Solution = Moves;
    type Solutions = Solutions;

    fn new(flags: &RuleFlags) -> Result<Self, Failure> {
        Ok(Self { setting: flags.setting()? })
    }

    fn read<'a>(
        &'a self,
        values: &'a Values,
        cases: Cases,
    ) -> Result<impl Iterator<Item = Result<Case<'a, Game>, Failure>>, Failure> {
        input::read(values, &self.setting, cases)
    }

    fn puzzle_of_flags(&self, flag: &FromFlag, has_input: bool) -> Result<Option<Game>, Failure> {
        flag.game(&self.setting, has_input)
    }

    fn prompt(&self) -> Prompt {
        input::prompt(&self.setting)
    }

    fn is_enough(&self, typed: &Values, _: Cases) -> bool {
        input::is_enough(typed.text(), &self.setting)
    }

    fn describe(&self, game: &Game) -> Option<String> {
        let setting = &self.setting;
        let is_classic =
            game.is_classic_row() && setting.goal.is_none() && setting.rules == Rules::default();
        (!is_classic).then(|| setting.describe(game))
    }

    fn name_of(method: Method) -> &'static str {
        method.name()
    }

    fn solve(
        &self,
        solver: &mut Solver,
        game: &Game,
        Question { method, any, search }: Question<'_, Method>,
    ) -> Result<Answer<Moves>, Unsolved> {
        let solve = if any { Solver::solve_any } else { Solver::solve };
        let answer = solve(solver, game, method, search).map_err(unsolved)?;
        Ok(answers::of_one(&answer))
    }

    fn solutions(
        &self,
        solver: &mut Solver,
        game: &Game,
        question: Question<'_, Method>,
    ) -> Result<(Answer<Moves>, Solutions), Unsolved> {
        let solutions =
            solver.solutions(game, question.method, question.search).map_err(unsolved)?;
        Ok((answers::of_all(&solutions), solutions))
    }

    fn list(solutions: &Solutions) -> impl Iterator<Item = Moves> {
        solutions.iter().map(Moves)
    }

    fn count(
        &self,
        solver: &mut Solver,
        game: &Game,
        question: Question<'_, Method>,
    ) -> Result<(Answer<Moves>, BigUint), Unsolved> {
        let (answer, solutions) = self.solutions(solver, game, question)?;
        Ok((answer, solutions.count()))
    }

    fn takes_any(game: &Game, method: Method) -> bool {
        matches!(method, Method::Auto | Method::Estimate) && !game.is_long_row()
    }

    fn notation(game: &Game) -> Option<Box<dyn Notation>> {
        notation::of(game)
    }

    fn per_line(game: &Game) -> usize {
        if letters::is_in_letters(game.notation()) { 0 } else { NUMBERS_PER_LINE }
    }

    fn json_keys(&self, _: &(), game: &Game, solution: Option<&Moves>) -> Keys {
        notation::json_keys(game, solution.map(|moves| &moves.0), self.setting.notation.is_some())
    }

    fn largest_move(game: &Game) -> usize {
        game.start().cells()
    }

    fn replay(game: &Game, moves: &[u32]) -> Result<Game, usize> {
        marking::replay(game, moves)
    }

    fn flaw(game: &Game, moves: &[u32], search: &Search) -> Option<Flaw> {
        marking::flaw(game, moves, search)
    }

    fn states_in_reach(game: &Game) -> u64 {
        marking::states_in_reach(game)
    }

    fn remark(game: &Game, moves: &[u32], best: &Moves) -> Option<String> {
        marking::remark(game, moves, &best.0)
    }

    fn write_boards(out: &mut dyn Write, game: &Game, steps: Steps<'_>) -> io::Result<()> {
        let write = if game.is_drawn_as_tiles() { pushes::write } else { diagram::write };
        write(out, game, steps)
    }

    fn storyboard(game: &Game, moves: &[u32], wrong_move: Option<usize>) -> Option<Storyboard> {
        Some(game.storyboard(moves, wrong_move))
    }

    fn in_place_of_boards(
        flag: &DotFlag,
        game: &Game,
        moves: impl Iterator<Item = u32>,
        method: Method,
    ) -> Result<Option<String>, Failure> {
        flag.dot.then(|| game.dot(moves, method).map_err(Failure::invalid)).transpose()
    }

    fn explain(&self, game: &Game, inquiry: Inquiry<'_>) -> Result<Explanation, Failure> {
        explain::explain(game, &self.setting, inquiry)
    }

    fn serves(game: &Game, method: Method) -> bool {
        method.serves(game)
    }

    fn compare(game: &Game, run: impl Fn(&Game, Method) -> Row) -> Result<Vec<Row>, Failure> {
        compare::rows(game, run)
    }

    fn without_goal(mut self) -> Self {
        self.setting.ignores_goal = true;
        self
    }

    fn cells(game: &Game) -> usize {
        game.start().cells()
    }

    fn census(game: &Game, search: &Search) -> Result<Census<String>, Unsolved> {
        Ok(game.census(search).map_err(unsolved)?.map(|board| board.to_string()))
    }

    fn random_input(&self, _: &(), dice: Dice, search: &Search) -> Result<String, Failure> {
        suite::random_input(&self.setting, dice, search)
    }

    fn suite(&self, dice: Dice) -> Result<Vec<Test<Game>>, Failure> {
        suite::of(&self.setting, dice)
    }
}
