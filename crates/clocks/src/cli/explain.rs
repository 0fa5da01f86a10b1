//! `explain`: a short argument that a person can check by hand.

use std::fmt::Write;

use clap::Args;
use clocks::{BigUint, Explanation, Invariant, Method, Puzzle, Rules, Solver};
use puzzle_cli::limits::LimitFlags;
use puzzle_cli::output::{self, OutputFlag};
use puzzle_cli::units::{counted, list};
use puzzle_cli::{Ending, Failure, Json, note};

use super::input::{RuleFlags, Setting, Source};
use super::method::unsolved;
use super::notation::net_steps;
use super::panels::grid;

/// Formulas are worked for at most this many clocks, and this many corrections are listed.
const MOST_LETTERED: usize = 12;
const MOST_CORRECTIONS: usize = 12;
const MOST_DIGITS: usize = 24;
const LEFT_OUT: &str =
    "Some changes to a single clock would take long to search, and are left out.";

#[derive(Args)]
#[command(mut_arg("values", |values| values.help("Where each clock stands. Standard input is read only with -i -")))]
pub(super) struct Explain {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    output: OutputFlag,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

struct Argument<'a> {
    setting: &'a Setting,
    solver: Solver<'a>,
    facts: Explanation,
    /// With stops it takes a census; `None` if that was too large.
    solvable: Option<BigUint>,
    text: String,
}

impl Explain {
    pub(super) fn run(&self) -> Result<Ending, Failure> {
        let has_board = self.source.is_given();
        let setting = if has_board {
            self.source.setting(&self.rules, &self.limits)
        } else {
            self.rules.setting(None, &self.limits)
        }?;
        let solved = setting.solved_board();
        let puzzle = if has_board { setting.only_puzzle() } else { setting.puzzle(&solved) };
        let search = self.limits.shared_search().keep_farthest(0);
        let mut solver = Solver::new(&setting.rules, &search).map_err(unsolved)?;
        let facts = solver.explain(&puzzle).map_err(unsolved)?;
        let answer = solver.solve(&puzzle, Method::Auto).map_err(unsolved);
        let mut solvable = Some(facts.solvable.clone());
        if setting.rules.has_stops() && (self.json || !has_board) {
            solvable = match solver.census_for(&puzzle) {
                Ok(census) => Some(census.total().into()),
                // What is known of a board does not hang on that count.
                Err(error) if has_board => {
                    note(format_args!("note: `solvable` is null: {}", unsolved(error)));
                    None
                }
                Err(error) => return Err(unsolved(error)),
            };
        }
        let mut argument =
            Argument { setting: &setting, solver, facts, solvable, text: String::new() };
        match answer.as_ref().map(|answer| answer.moves()) {
            _ if self.json => {
                argument.json(matches!(&answer, Ok(answer) if answer.moves().is_none()))
            }
            _ if !has_board => argument.of_rules(),
            Ok(None) => argument.of_no_solution(),
            solution => argument.of_solutions(&puzzle, solution.ok().flatten())?,
        }
        output::write_to(self.output.path(), |out| Ok(out.write_all(argument.text.as_bytes())?))?;
        Ok(Ending::of(answer?.moves().is_some()))
    }
}

impl Argument<'_> {
    fn say(&mut self, line: impl std::fmt::Display) {
        let _ = writeln!(self.text, "{line}");
    }

    /// The solutions of a board that has any, to whichever goal.
    fn all_solutions(&self) -> BigUint {
        &self.facts.solutions * self.facts.goals
    }

    fn json(&mut self, is_impossible: bool) {
        let Explanation { boards, invariant, near, .. } = &self.facts;
        let solutions = (!self.setting.rules.has_stops()).then(|| self.all_solutions().to_string());
        let mut keys = vec![
            ("boards", Json::from(boards.to_string())),
            ("solvable", self.solvable.as_ref().map(BigUint::to_string).into()),
            ("solutions", solutions.into()),
        ];
        if is_impossible {
            if !self.facts.is_near_complete {
                note(format_args!("note: {LEFT_OUT}"));
            }
            let invariant = invariant.as_ref().map(|sum| {
                Json::from_iter([
                    ("weights", Json::from(&sum.weights[..])),
                    ("modulus", sum.modulus.into()),
                ])
            });
            let near = Json::from_iter(
                near.iter().map(|&(clock, position)| vec![clock + 1, position.into()]),
            );
            keys.extend([("invariant", invariant.into()), ("near", near)]);
        }
        self.say(Json::from_iter(keys));
    }

    fn of_rules(&mut self) {
        let (rules, facts) = (&self.setting.rules, self.facts.clone());
        let solvable = match &self.solvable {
            Some(count) if *count != facts.boards => number(count),
            _ => "all".to_owned(),
        };
        self.say(format_args!(
            "There are {} boards, and {solvable} of them can be solved.",
            number(&facts.boards)
        ));
        if rules.has_stops() {
            return self
                .say("With stops the order of moves matters, so that count comes from a search.");
        }
        // Where sizes differ, some boards reach fewer of the goals than others.
        let has_one_size = rules.sizes().iter().all(|&size| size == rules.positions());
        let at_most = if facts.goals > 1 && !has_one_size { "at most " } else { "" };
        self.say(format_args!(
            "Each of those has {at_most}{}: a count for each move, below {}.",
            solutions(&self.all_solutions()),
            rules.full_turn()
        ));
        if facts.goals > 1 {
            self.say(format_args!(
                "That is {} for each goal that it reaches.",
                number(&facts.solutions)
            ));
        }
        if facts.idle.is_empty() {
            return self.say("No combination of moves cancels, short of a full turn.");
        }
        self.say("They differ by combinations of moves that change nothing, such as:");
        for counts in &facts.idle {
            let term = |(&count, number): (&u32, u32)| match count {
                0 => None,
                1 => Some(name(rules, number)),
                _ => Some(format!("{}×{count}", name(rules, number))),
            };
            self.say(format_args!(
                "  {}",
                Vec::from_iter(counts.iter().zip(1..).filter_map(term)).join(" ")
            ));
        }
    }

    /// `least` is `None` if a limit hides it.
    fn of_solutions(&mut self, puzzle: &Puzzle<'_>, least: Option<&[u32]>) -> Result<(), Failure> {
        let (rules, facts) = (&self.setting.rules, self.facts.clone());
        let is_one_to_one = facts.solutions == BigUint::from(1u8)
            && facts.solvable == facts.boards
            && facts.lengths.len() == 1;
        if rules.has_stops() {
            self.say("With stops the order of moves matters, so every shorter list of moves was searched.");
        } else if is_one_to_one
            && rules.clocks() <= MOST_LETTERED
            && !self.setting.is_goal_all_alike()
        {
            self.formulas(puzzle)?;
        } else if facts.lengths.is_empty() {
            self.say(format_args!(
                "The board has {}: a count for each move, below {}.",
                solutions(&self.all_solutions()),
                rules.full_turn()
            ));
        } else {
            let count = counted(facts.lengths.len() as u64, "solution");
            self.say(format_args!(
                "The board has {count}, of {} moves.",
                list(&facts.lengths, "and")
            ));
        }
        if let Some(moves) = least {
            let words = self.setting.notation().map_or_else(
                || moves.iter().map(u32::to_string).collect(),
                |notation| notation.words(moves),
            );
            self.say(
                format!(
                    "The answer has {}: {}",
                    counted(moves.len() as u64, "move"),
                    words.join(" ")
                )
                .trim_end_matches([':', ' ']),
            );
        }
        Ok(())
    }

    /// Solutions add up as boards do, so those of the boards with one clock a step out give all others.
    fn formulas(&mut self, puzzle: &Puzzle<'_>) -> Result<(), Failure> {
        let (rules, goal) = (&self.setting.rules, self.setting.solved_board());
        let (turn, mut columns) = (rules.full_turn() as i32, Vec::new());
        for clock in 0..rules.clocks() {
            let mut board = goal.clone();
            board[clock] = (board[clock] + 1) % rules.sizes()[clock];
            let answer =
                self.solver.solve(&self.setting.puzzle(&board), Method::Auto).map_err(unsolved)?;
            columns.push(net_steps(answer.moves().unwrap_or_default(), rules));
        }
        let past = Vec::from_iter((0..rules.clocks()).map(|clock| {
            i32::from(
                (puzzle.start()[clock] + rules.sizes()[clock] - goal[clock]) % rules.sizes()[clock],
            )
        }));
        let values = Vec::from_iter(
            past.iter().enumerate().map(|(clock, past)| format!("{}={past}", letter(clock))),
        );
        self.say(format_args!("Each clock is this many steps past its goal: {}", values.join(" ")));
        self.say(format_args!(
            "There is one solution. Each move's count is a sum of those, modulo {turn}:"
        ));
        let sums = Vec::from_iter((0..rules.moves()).map(|index| {
            let weights =
                Vec::from_iter(columns.iter().map(|column| column[index].rem_euclid(turn)));
            let term = |(clock, &weight): (usize, &i32)| {
                (weight > 0).then(|| {
                    format!(
                        "{}{}",
                        if weight > 1 { weight.to_string() } else { String::new() },
                        letter(clock)
                    )
                })
            };
            let total: i64 = weights
                .iter()
                .zip(&past)
                .map(|(&weight, &past)| i64::from(weight) * i64::from(past))
                .sum();
            (
                name(rules, index as u32 + 1),
                Vec::from_iter(weights.iter().enumerate().filter_map(term)).join(" + "),
                total,
            )
        }));
        let width =
            sums.iter().map(|(name, sum, _)| name.chars().count() + sum.len()).max().unwrap_or(0);
        for (name, sum, total) in sums {
            let width = width - name.chars().count();
            self.say(format_args!(
                "  move {name}: {sum:width$} = {total:>2}, so {}",
                total % i64::from(turn)
            ));
        }
        Ok(())
    }

    fn of_no_solution(&mut self) {
        let (setting, facts) = (self.setting, self.facts.clone());
        match facts.invariant {
            Some(Invariant { weights, modulus, at_start, at_goal, .. }) => {
                self.say("The board has no solution. Multiply each clock's steps by its weight here, and add up:");
                let drawn = if setting.is_rubiks_clock { list(&weights, "and") } else { grid(&setting.rules, &weights) };
                drawn.lines().for_each(|row| self.say(format_args!("  {row}")));
                self.say(format_args!("No move changes that sum modulo {modulus}. It is {at_start} here, and {at_goal} at the goal."));
            }
            None if setting.rules.has_stops() => self.say("The board has no solution. It would have one without stops, but a search of every board in reach finds none."),
            None => self.say("The board has no solution: the equations have none for any value that all the clocks can show."),
        }
        let corrections =
            facts.near.iter().take(MOST_CORRECTIONS).map(|&(clock, position)| {
                format!("clock {} at {}", clock + 1, setting.word(position))
            });
        let mut corrections = Vec::from_iter(corrections);
        if !facts.is_near_complete {
            self.say(LEFT_OUT);
        } else if corrections.is_empty() {
            self.say("No change to a single clock would mend it.");
        }
        if corrections.is_empty() {
            return;
        }
        corrections.extend(
            facts
                .near
                .len()
                .checked_sub(MOST_CORRECTIONS + 1)
                .map(|more| format!("{} more", more + 1)),
        );
        self.say(format_args!(
            "If it is mistyped: it could be solved with {}.",
            list(&corrections, "or")
        ));
    }
}

fn name(rules: &Rules, number: u32) -> String {
    rules.names().get(number as usize - 1).cloned().unwrap_or_else(|| number.to_string())
}

fn letter(clock: usize) -> char {
    char::from(b'A' + clock as u8)
}

fn number(count: &BigUint) -> String {
    match (u64::try_from(count), count.to_string()) {
        (Ok(count), _) => puzzle_cli::units::count(count),
        (_, digits) if digits.len() <= MOST_DIGITS => digits,
        (_, digits) => format!("about {}.{}e{}", &digits[..1], &digits[1..3], digits.len() - 1),
    }
}

fn solutions(count: &BigUint) -> String {
    format!("{} solution{}", number(count), if *count == BigUint::from(1u8) { "" } else { "s" })
}
