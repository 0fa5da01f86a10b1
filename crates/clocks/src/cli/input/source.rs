//! Where the boards come from, and which reader takes them.

use std::rc::Rc;

use clap::Args;
use clocks::Rules;
use puzzle_cli::input::{InputFlags, JudgeOutput, Program};
use puzzle_cli::limits::LimitFlags;
use puzzle_cli::values::{Cases, Values};
use puzzle_cli::{Failure, note, text};

use super::encoding::{Dial, Encoding, classic_encoding};
use super::flags::{Game, RuleFlags};
use super::numbers::{Numbers, Reading};
use super::setting::{GAP, Goal, Setting};
use super::shapes::Shapes;
use super::{scrambles, symbolic};

const NINE_THREES: &str =
    "note: nine 3s are read as hours; if they are steps, pass --encoding steps";
/// Lights with no stated number of states are not suspected of having more symbols than this.
const MOST_SUGGESTED: usize = 10;

#[derive(Args)]
pub(crate) struct Source {
    /// Where each clock stands. Without them: --input, --files, standard input, clocks.in, a prompt
    #[arg(allow_negative_numbers = true)]
    pub(crate) values: Vec<String>,
    #[command(flatten)]
    input: InputFlags,
}

impl Source {
    /// A setting for each run of boards of one shape, and the judge's output file if the input came
    /// that way.
    pub(crate) fn read(
        &self,
        flags: &RuleFlags,
        cases: Cases,
        limits: &LimitFlags,
    ) -> Result<(Vec<Setting>, Option<JudgeOutput>), Failure> {
        let game = flags.game(limits)?;
        let prompt = match &game.rules {
            _ if flags.is_classic() => "The nine clocks, A to I".to_owned(),
            Some(rules) => format!("The {} values, in reading order", rules.clocks()),
            None => "The rows, then an empty line".to_owned(),
        };
        let program =
            Program { name: "clocks", prompt, example: "clocks 9 9 12 6 6 6 6 3 6".to_owned() };
        let input = self.input.read(&self.values, &program, |typed| {
            let has_empty_line =
                typed.raw_lines().filter(|(_, line)| line.trim().is_empty()).count() > 1;
            match numeric_rules(&game, Some(typed)) {
                Some(rules) => flags.numbers(typed, rules, cases).is_enough(),
                None => {
                    has_empty_line
                        || game.rules.is_some() && flags.settings(&game, typed, cases).is_ok()
                }
            }
        })?;
        let settings = flags.settings(&game, &input.values, cases)?;
        settings.iter().flat_map(|setting| &setting.doubt).for_each(note);
        Ok((settings, input.judge_output))
    }

    /// Whether values or a flag give a board, with no need to look for one.
    pub(crate) fn is_given(&self) -> bool {
        !self.values.is_empty() || self.input.input.is_some() || self.input.files
    }

    /// The setting of a subcommand, which holds one puzzle.
    pub(crate) fn setting(
        &self,
        flags: &RuleFlags,
        limits: &LimitFlags,
    ) -> Result<Setting, Failure> {
        Ok(self.read(flags, Cases::OnlyOne, limits)?.0.swap_remove(0))
    }
}

impl RuleFlags {
    /// The setting of the one board in `values`, or of the flags alone.
    pub(crate) fn setting(
        &self,
        values: Option<&Values>,
        limits: &LimitFlags,
    ) -> Result<Setting, Failure> {
        let game = self.game(limits)?;
        if let Some(values) = values {
            return Ok(self.settings(&game, values, Cases::OnlyOne)?.swap_remove(0));
        }
        match (numeric_rules(&game, None), &game.rules) {
            (Some(rules), _) if self.is_rubiks_clock() => {
                self.rubiks_setting(rules, None, Cases::OnlyOne)
            }
            (Some(rules), _) => self.numeric_setting(rules, None, Cases::OnlyOne),
            (None, Some(rules)) => {
                Ok(Setting::new(Rc::clone(rules), Shapes::new(self, &game).goal(rules, &[])?))
            }
            (None, None) => Err(Failure::invalid(
                "with no board, the preset needs a size, such as lights-out:5x5",
            )),
        }
    }

    fn settings(
        &self,
        game: &Game,
        values: &Values,
        cases: Cases,
    ) -> Result<Vec<Setting>, Failure> {
        let settings = match numeric_rules(game, Some(values)) {
            Some(rules) if self.is_rubiks_clock() => {
                return Ok(vec![self.rubiks_setting(rules, Some(values), cases)?]);
            }
            Some(rules) => {
                self.numeric_setting(rules, Some(values), cases).map(|setting| vec![setting])
            }
            None if self.encoding.is_some_and(|named| named != Encoding::Steps) => {
                return Err(Failure::invalid(
                    "a board with a shape of its own is in steps or in symbols, not in this --encoding",
                ));
            }
            None => Shapes::new(self, game).settings(values, cases),
        };
        settings.map_err(|failure| {
            let (least, most) = match (&game.lights, &game.rules) {
                (None, Some(rules)) => (rules.positions().into(), rules.positions().into()),
                (lights, _) => (lights.as_ref().map_or(2, |lights| lights.states), MOST_SUGGESTED),
            };
            match game
                .symbols
                .is_none()
                .then(|| symbolic::suggestion(values, least, most))
                .flatten()
            {
                Some(suggestion) => Failure::Invalid(format!("{failure}. {suggestion}")),
                None if game.rules.is_none()
                    && game.symbols.is_none()
                    && failure.to_string().contains("found `") =>
                {
                    Failure::Invalid(format!(
                        "{failure} (for more states, see --preset and --symbols)"
                    ))
                }
                None => failure,
            }
        })
    }

    /// Its values are read as one row, since the back's corners are not among them.
    fn rubiks_setting(
        &self,
        rules: &Rc<Rules>,
        values: Option<&Values>,
        cases: Cases,
    ) -> Result<Setting, Failure> {
        let in_a_row =
            Rc::new(Rules::clone(rules).with_columns(rules.clocks()).map_err(Failure::invalid)?);
        let scrambles = values.filter(|values| scrambles::are_in(values));
        let setting =
            self.numeric_setting(&in_a_row, values.filter(|_| scrambles.is_none()), cases)?;
        let mut setting = Setting { rules: Rc::clone(rules), is_rubiks_clock: true, ..setting };
        scrambles.map_or(Ok(()), |values| scrambles::read(values, cases, &mut setting))?;
        Ok(setting)
    }

    fn numbers<'a>(&self, values: &'a Values, rules: &'a Rules, cases: Cases) -> Numbers<'a> {
        let may_be_steps = self.encoding.is_none_or(|named| named == Encoding::Steps);
        let may_be_hours = self.encoding.is_none() && self.is_classic();
        Numbers::new(values, Reading { rules, cases, may_be_steps, may_be_hours })
    }

    fn numeric_setting(
        &self,
        rules: &Rc<Rules>,
        values: Option<&Values>,
        cases: Cases,
    ) -> Result<Setting, Failure> {
        let goal_text = self.to.as_deref().or(rules.written_goal());
        let is_alike = goal_text.is_some_and(|text| text.trim().eq_ignore_ascii_case("same"));
        let goal_values = goal_text.filter(|_| !is_alike).map(|text| {
            let given = Values::in_arguments(&[text.to_owned()]);
            let is_one_value = self.numbers(&given, rules, Cases::Goal).numbers.len() == 1;
            if is_one_value {
                Values::in_arguments(&vec![text.to_owned(); rules.clocks()])
            } else {
                given
            }
        });
        let goal = goal_values.as_ref().map(|values| self.numbers(values, rules, Cases::Goal));
        let starts = values.map(|values| self.numbers(values, rules, cases));

        let mut units = starts.iter().chain(&goal).flat_map(|found| &found.units);
        let named = self.encoding.or(units.clone().next().map(|&(encoding, _)| encoding));
        if let Some((_, value)) = units.find(|&&(encoding, _)| Some(encoding) != named) {
            let value = text::quoted(value.text);
            return Err(Failure::invalid(format_args!(
                "{value} is in another encoding than the rest, or than --encoding"
            )));
        }
        let is_detected = named.is_none() && self.is_classic();
        let encoding = if is_detected {
            detect(starts.as_ref(), goal.as_ref())
        } else {
            named.unwrap_or(Encoding::Steps)
        };
        let (positions, are_equal) =
            (rules.positions(), rules.sizes().iter().all(|&size| size == rules.positions()));
        let dial = Dial::new(encoding, positions)
            .filter(|_| are_equal || encoding == Encoding::Steps)
            .ok_or_else(|| {
                let clocks = if are_equal {
                    format!("{positions} positions")
                } else {
                    "each of these clocks".to_owned()
                };
                Failure::invalid(format_args!(
                    "a step of {clocks} is not a whole number in this --encoding: use steps"
                ))
            })?;
        // With nothing to say that they are steps, a 4 among 0s and 3s is more likely a typo. And a
        // clock with stops never makes a full turn.
        let allows_full_turn = encoding != Encoding::Steps || !is_detected && !rules.has_stops();
        let advice = if self.encoding.is_none() { " (see --encoding)" } else { "" };

        let doubt = starts.as_ref().and_then(|found| {
            let is_guess = is_detected && encoding == Encoding::Hours;
            let fits_two = is_guess && found.numbers.iter().all(|&number| number == 3);
            fits_two
                .then(|| NINE_THREES.to_owned())
                .or_else(|| found.values.doubtful_comment())
                .or_else(|| found.doubt())
        });
        let titles = starts.as_ref().map(Numbers::titles).transpose()?.unwrap_or_default();
        let starts = starts
            .map(|numbers| numbers.into_boards(dial, allows_full_turn, advice))
            .transpose()?;
        let goal =
            goal.map(|numbers| numbers.into_boards(dial, allows_full_turn, advice)).transpose();
        let goal = goal.map_err(|failure| failure.within(self.source_of_goal()))?;
        let goal = goal.map_or(if is_alike { Goal::Alike } else { Goal::Zeros }, Goal::Board);
        Ok(Setting {
            rules: Rc::clone(rules),
            is_rubiks_clock: false,
            dial,
            goal,
            starts: starts.unwrap_or_default(),
            titles,
            doubt,
        })
    }
}

/// The rules, if the boards are plain numbers and have the shape that the rules give.
fn numeric_rules<'a>(game: &'a Game, values: Option<&Values>) -> Option<&'a Rc<Rules>> {
    let has_gap =
        |(_, line): (usize, &str)| line.contains(GAP) && !line.contains(char::is_alphabetic);
    let has_gaps =
        game.lights.is_some() && values.is_some_and(|values| values.lines().any(has_gap));
    game.rules.as_ref().filter(|rules| game.symbols.is_none() && !rules.is_staggered() && !has_gaps)
}

/// The classic puzzle's encoding. The goal has a say only where the input leaves it open.
fn detect(starts: Option<&Numbers<'_>>, goal: Option<&Numbers<'_>>) -> Encoding {
    let needed = |found: &Numbers<'_>| {
        found.has_rows.then_some(Encoding::Steps).or_else(|| classic_encoding(&found.numbers))
    };
    if let Some(encoding) = starts.and_then(needed).or_else(|| goal.and_then(needed)) {
        return encoding;
    }
    match starts.or(goal).map(|found| &found.numbers) {
        Some(numbers) if numbers.contains(&0) => Encoding::Steps,
        _ => Encoding::Hours,
    }
}
