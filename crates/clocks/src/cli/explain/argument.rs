//! The words of an explanation.

use clocks::{BigUint, Explanation, Goal, Invariant, Solver};
use puzzle_cli::units::{self, counted, list};
use puzzle_cli::{Failure, Json, note};

use super::formulas;
use crate::cli::grid::grid;
use crate::cli::input::Given;

/// Formulas are worked for at most this many clocks.
const MOST_LETTERED: usize = 12;
const MOST_CORRECTIONS: usize = 12;
/// A count with more digits is rounded.
const MOST_DIGITS: usize = 24;
const LEFT_OUT: &str =
    "Some changes to a single clock would take long to search, and are left out.";

/// What is known of a puzzle. Each method gives the lines of one kind of explanation.
pub(super) struct Argument<'a> {
    pub(super) given: &'a Given,
    pub(super) facts: &'a Explanation,
    /// How many boards can be solved. With stops it takes a census; `None` if that was too large.
    pub(super) solvable: Option<BigUint>,
}

impl Argument<'_> {
    /// The solutions of a board that has any, to whichever goal.
    fn all_solutions(&self) -> BigUint {
        &self.facts.solutions * self.facts.goals
    }

    pub(super) fn json(&self, is_impossible: bool) -> Vec<String> {
        let has_stops = self.given.rules().has_stops();
        let solutions = if has_stops { None } else { Some(self.all_solutions().to_string()) };
        let mut keys = vec![
            ("boards", Json::from(self.facts.boards.to_string())),
            ("solvable", self.solvable.as_ref().map(BigUint::to_string).into()),
            ("solutions", solutions.into()),
        ];
        if is_impossible {
            if !self.facts.is_near_complete {
                note(format_args!("note: {LEFT_OUT}"));
            }
            let near =
                self.facts.near.iter().map(|&(clock, position)| vec![clock + 1, position.into()]);
            keys.push(("invariant", self.facts.invariant.as_ref().map(invariant_json).into()));
            keys.push(("near", near.collect()));
        }
        vec![Json::from_iter(keys).to_string()]
    }

    pub(super) fn of_rules(&self) -> Vec<String> {
        let rules = self.given.rules();
        let facts = self.facts;
        let boards = number(&facts.boards);
        let solvable = match &self.solvable {
            Some(count) if *count != facts.boards => number(count),
            _ => "all".to_owned(),
        };
        let mut lines =
            vec![format!("There are {boards} boards, and {solvable} of them can be solved.")];
        if rules.has_stops() {
            lines.push(
                "With stops the order of moves matters, so that count comes from a search.".into(),
            );
            return lines;
        }
        // Where sizes differ, some boards reach fewer of the goals than others.
        let has_one_size = rules.sizes().iter().all(|&size| size == rules.positions());
        let at_most = if facts.goals > 1 && !has_one_size { "at most " } else { "" };
        lines.push(format!("Each of those has {at_most}{}.", self.solutions_as_counts()));
        if facts.goals > 1 {
            lines.push(format!(
                "That is {} for each goal that it reaches.",
                number(&facts.solutions)
            ));
        }
        if facts.idle.is_empty() {
            lines.push("No combination of moves cancels, short of a full turn.".into());
        } else {
            lines.push("They differ by combinations of moves that change nothing, such as:".into());
            lines.extend(facts.idle.iter().map(|counts| format!("  {}", self.combination(counts))));
        }
        lines
    }

    fn solutions_as_counts(&self) -> String {
        let count = self.all_solutions();
        let noun = if count == BigUint::from(1u8) { "solution" } else { "solutions" };
        let turn = self.given.rules().full_turn();
        format!("{} {noun}: a count for each move, below {turn}", number(&count))
    }

    /// The moves that have these `counts`, such as `1 4×2`.
    fn combination(&self, counts: &[u32]) -> String {
        let rules = self.given.rules();
        let mut terms = Vec::new();
        for (&count, number) in counts.iter().zip(1..) {
            match count {
                0 => {}
                1 => terms.push(rules.name_of(number)),
                _ => terms.push(format!("{}×{count}", rules.name_of(number))),
            }
        }
        terms.join(" ")
    }

    /// `answer` is `None` if a limit hides it.
    pub(super) fn of_solutions(
        &self,
        answer: Option<&[u32]>,
        solver: &mut Solver<'_>,
    ) -> Result<Vec<String>, Failure> {
        let lengths = &self.facts.lengths;
        let mut lines = if self.given.rules().has_stops() {
            vec!["With stops the order of moves matters, so every shorter list of moves was searched.".into()]
        } else if self.has_formulas() {
            formulas::lines(self.given, solver)?
        } else if lengths.is_empty() {
            vec![format!("The board has {}.", self.solutions_as_counts())]
        } else {
            let count = counted(lengths.len() as u64, "solution");
            vec![format!("The board has {count}, of {} moves.", list(lengths, "and"))]
        };
        if let Some(moves) = answer {
            let mut line = format!("The answer has {}", counted(moves.len() as u64, "move"));
            if !moves.is_empty() {
                line += &format!(": {}", self.given.setting.words(moves).join(" "));
            }
            lines.push(line);
        }
        Ok(lines)
    }

    fn has_formulas(&self) -> bool {
        let facts = self.facts;
        let setting = self.given.setting;
        let has_one_solution = facts.solutions == BigUint::from(1u8) && facts.lengths.len() == 1;
        has_one_solution
            && facts.solvable == facts.boards
            && setting.rules.clocks() <= MOST_LETTERED
            && setting.goal != Goal::AllAlike
    }

    pub(super) fn of_no_solution(&self) -> Vec<String> {
        const FOUND_BY_SEARCH: &str = "The board has no solution. It would have one without stops, but a search of every board in reach finds none.";
        const FOUND_BY_EQUATIONS: &str = "The board has no solution: the equations have none for any value that all the clocks can show.";
        let mut lines = match &self.facts.invariant {
            Some(invariant) => self.of_invariant(invariant),
            None if self.given.rules().has_stops() => vec![FOUND_BY_SEARCH.into()],
            None => vec![FOUND_BY_EQUATIONS.into()],
        };
        let corrections = self.corrections();
        if !self.facts.is_near_complete {
            lines.push(LEFT_OUT.into());
        } else if corrections.is_empty() {
            lines.push("No change to a single clock would mend it.".into());
        }
        if !corrections.is_empty() {
            lines.push(format!(
                "If it is mistyped: it could be solved with {}.",
                list(&corrections, "or")
            ));
        }
        lines
    }

    fn of_invariant(&self, invariant: &Invariant) -> Vec<String> {
        const OPENING: &str = "The board has no solution. Multiply each clock's steps by its weight here, and add up:";
        let Invariant { weights, modulus, at_start, at_goal, .. } = invariant;
        let drawn = match self.given.setting.wca() {
            Some(_) => list(weights, "and"),
            None => grid(self.given.rules(), weights),
        };
        let mut lines = vec![OPENING.to_owned()];
        lines.extend(drawn.lines().map(|row| format!("  {row}")));
        lines.push(format!(
            "No move changes that sum modulo {modulus}. It is {at_start} here, and {at_goal} at the goal."
        ));
        lines
    }

    /// The changes to one clock that would give the board a solution.
    fn corrections(&self) -> Vec<String> {
        let near = &self.facts.near;
        let mut corrections = Vec::new();
        for &(clock, position) in near.iter().take(MOST_CORRECTIONS) {
            corrections.push(format!(
                "clock {} at {}",
                clock + 1,
                self.given.setting.word(position)
            ));
        }
        if near.len() > MOST_CORRECTIONS {
            corrections.push(format!("{} more", near.len() - MOST_CORRECTIONS));
        }
        corrections
    }
}

fn invariant_json(invariant: &Invariant) -> Json {
    let weights = Json::from(&invariant.weights[..]);
    Json::from_iter([("weights", weights), ("modulus", invariant.modulus.into())])
}

fn number(count: &BigUint) -> String {
    if let Ok(small) = u64::try_from(count) {
        return units::count(small);
    }
    let digits = count.to_string();
    if digits.len() <= MOST_DIGITS {
        return digits;
    }
    format!("about {}.{}e{}", &digits[..1], &digits[1..3], digits.len() - 1)
}
