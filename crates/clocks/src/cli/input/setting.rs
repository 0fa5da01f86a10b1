//! From flags and values to puzzles.

use std::path::PathBuf;

use clap::Args;
use clocks::{Puzzle, Rules};
use puzzle_cli::input::{InputFlags, JudgeOutput, Program};
use puzzle_cli::limits::LimitFlags;
use puzzle_cli::values::{Cases, Values};
use puzzle_cli::{Failure, note, text};

use super::encoding::{Dial, Encoding, classic_encoding};
use super::numbers::{Numbers, Reading};
use super::rules_file;

const NINE_THREES: &str =
    "note: nine 3s are read as hours; if they are steps, pass --encoding steps";

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub(crate) struct RuleFlags {
    /// How values are written: 3 6 9 12, 0 1 2 3, or 0 90 180 270 [default: the values decide for
    /// the classic puzzle, steps for any other]
    #[arg(long, value_enum, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// Lights Out on R rows and C columns, with M states (default 2)
    #[arg(long, value_name = "lights-out:RxC[:M]", value_parser = parse_preset, conflicts_with = "rules")]
    preset: Option<Rules>,
    /// Read the rules from a TOML file with the keys clocks, positions, moves and columns
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// The goal, in the input's encoding [default: all zeros, or twelve o'clock]
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true)]
    to: Option<String>,
}

/// Where the boards come from.
#[derive(Args)]
pub(crate) struct Source {
    /// Where each clock stands. Without them: --input, --files, standard input, clocks.in, a prompt
    #[arg(allow_negative_numbers = true)]
    pub(crate) values: Vec<String>,
    #[command(flatten)]
    input: InputFlags,
}

/// Everything that the flags and the input say.
pub(crate) struct Setting {
    pub(crate) rules: Rules,
    pub(crate) dial: Dial,
    pub(crate) goal: Vec<u16>,
    /// One board after another; empty where a subcommand reads none.
    starts: Vec<u16>,
    /// What to tell the user if the input may mean something else.
    pub(crate) doubt: Option<String>,
}

impl Setting {
    pub(crate) fn puzzle<'a>(&'a self, start: &'a [u16]) -> Puzzle<'a> {
        let puzzle =
            Puzzle::new(&self.rules, start).and_then(|puzzle| puzzle.with_goal(&self.goal));
        puzzle.expect("boards are checked as they are read")
    }

    pub(crate) fn puzzles(&self) -> impl Iterator<Item = Puzzle<'_>> {
        self.starts.chunks(self.rules.clocks()).map(|start| self.puzzle(start))
    }

    /// The puzzle of an input that holds one.
    pub(crate) fn only_puzzle(&self) -> Puzzle<'_> {
        self.puzzle(&self.starts)
    }

    /// The board that is `offset` past the goal.
    pub(crate) fn past_goal(&self, offset: &[u16]) -> Vec<u16> {
        self.goal
            .iter()
            .zip(offset)
            .map(|(goal, offset)| (goal + offset) % self.rules.positions())
            .collect()
    }
}

impl RuleFlags {
    pub(crate) fn is_classic(&self) -> bool {
        self.preset.is_none() && self.rules.is_none()
    }

    /// The setting of `values`, or of the flags alone.
    pub(crate) fn setting(
        &self,
        values: Option<&Values>,
        cases: Cases,
        limits: &LimitFlags,
    ) -> Result<Setting, Failure> {
        self.setting_under(self.rules(limits)?, values, cases)
    }

    fn rules(&self, limits: &LimitFlags) -> Result<Rules, Failure> {
        match &self.rules {
            Some(path) => rules_file::read(path, limits.max_memory),
            None => Ok(self.preset.clone().unwrap_or_else(Rules::classic)),
        }
    }

    fn numbers<'a>(&self, values: &'a Values, rules: &'a Rules, cases: Cases) -> Numbers<'a> {
        let may_be_steps = self.encoding.is_none_or(|named| named == Encoding::Steps);
        let may_be_hours = self.encoding.is_none() && self.is_classic();
        Numbers::new(values, Reading { rules, cases, may_be_steps, may_be_hours })
    }

    fn setting_under(
        &self,
        rules: Rules,
        values: Option<&Values>,
        cases: Cases,
    ) -> Result<Setting, Failure> {
        let goal_values =
            self.to.as_ref().map(|goal| Values::in_arguments(std::slice::from_ref(goal)));
        let goal = goal_values.as_ref().map(|values| self.numbers(values, &rules, Cases::Goal));
        let starts = values.map(|values| self.numbers(values, &rules, cases));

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
        let positions = rules.positions();
        let dial = Dial::new(encoding, positions).ok_or_else(|| {
            Failure::invalid(format_args!("a step of {positions} positions is not a whole number in this --encoding: use steps"))
        })?;
        // With nothing to say that they are steps, a 4 among 0s and 3s is more likely a typo.
        let steps = |number| dial.steps(number).filter(|_| !is_detected || number != 4);
        let advice = if self.encoding.is_none() { " (see --encoding)" } else { "" };

        let doubt = starts.as_ref().and_then(|found| {
            let is_guess = is_detected && encoding == Encoding::Hours;
            let fits_two = is_guess && found.numbers.iter().all(|&number| number == 3);
            fits_two
                .then(|| NINE_THREES.to_owned())
                .or_else(|| found.values.doubtful_comment())
                .or_else(|| found.doubt())
        });
        let starts = starts.map(|numbers| numbers.into_boards(dial, steps, advice)).transpose()?;
        let goal = goal.map(|numbers| numbers.into_boards(dial, steps, advice)).transpose();
        let goal = goal
            .map_err(|failure| failure.within("--to"))?
            .unwrap_or_else(|| vec![0; rules.clocks()]);
        Ok(Setting { rules, dial, goal, starts: starts.unwrap_or_default(), doubt })
    }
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

fn parse_preset(text: &str) -> Result<Rules, String> {
    let sizes = || {
        let text = text::normalize(text).to_lowercase();
        let rest = text.strip_prefix("lights-out:")?;
        let (grid, states) = rest.split_once(':').unwrap_or((rest, "2"));
        let (rows, columns) = grid.split_once(['x', '×'])?;
        Some((rows.parse().ok()?, columns.parse().ok()?, states.parse().ok()?))
    };
    let (rows, columns, states) =
        sizes().ok_or("expected lights-out:RxC or lights-out:RxC:M, such as lights-out:5x5")?;
    Rules::lights_out(rows, columns, states).map_err(|error| error.to_string())
}

impl Source {
    /// The setting, and the judge's output file if the input came that way.
    pub(crate) fn read(
        &self,
        flags: &RuleFlags,
        cases: Cases,
        limits: &LimitFlags,
    ) -> Result<(Setting, Option<JudgeOutput>), Failure> {
        let rules = flags.rules(limits)?;
        let prompt = match flags.is_classic() {
            true => "The nine clocks, A to I".to_owned(),
            false => format!("The {} values, in reading order", rules.clocks()),
        };
        let program =
            Program { name: "clocks", prompt, example: "clocks 9 9 12 6 6 6 6 3 6".to_owned() };
        let input = self.input.read(&self.values, &program, |typed| {
            flags.numbers(typed, &rules, cases).is_enough()
        })?;
        let setting = flags.setting_under(rules, Some(&input.values), cases)?;
        setting.doubt.iter().for_each(note);
        Ok((setting, input.judge_output))
    }

    /// The setting of a subcommand, which holds one puzzle.
    pub(crate) fn setting(
        &self,
        flags: &RuleFlags,
        limits: &LimitFlags,
    ) -> Result<Setting, Failure> {
        Ok(self.read(flags, Cases::OnlyOne, limits)?.0)
    }
}
