//! The flags that give the rules.

use std::path::PathBuf;
use std::rc::Rc;

use clap::{Args, ValueEnum};
use clocks::{Amounts, Grid, Press, Rules, RulesBuilder, RulesError, Symbols};
use puzzle_cli::limits::LimitFlags;
use puzzle_cli::{Failure, text};

use super::encoding::Encoding;
use super::rules_file;

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub(crate) struct RuleFlags {
    /// How values are written: 3 6 9 12, 0 1 2 3, or 0 90 180 270 [default: the values decide for
    /// the classic puzzle, steps for any other]
    #[arg(long, value_enum, value_name = "NAME")]
    pub(super) encoding: Option<Encoding>,
    /// What the positions are called, from position 0: one character each, or words with commas
    #[arg(long, value_name = "TEXT", value_parser = parse_symbols, allow_hyphen_values = true, conflicts_with = "encoding")]
    symbols: Option<Symbols>,
    /// lights-out (its rows give the size), lights-out:RxC or hexagon:SIDE, each with :M for M states; or rubiks-clock
    #[arg(long, value_name = "NAME", value_parser = parse_preset, conflicts_with = "rules")]
    preset: Option<Preset>,
    /// Read the rules from a TOML file
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// The goal: a board, one value for every clock, or `same` for all alike [default: position 0]
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true)]
    pub(super) to: Option<String>,
    /// How far one move goes [default: forward]
    #[arg(long, value_enum, value_name = "NAME")]
    amounts: Option<AmountsName>,
    /// A clock cannot pass its first or last position
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", hide_possible_values = true)]
    stops: Option<bool>,
    /// What a press in Lights Out steps: plus, cross, square, lines, or a picture such as ##./.#./#..
    #[arg(long, value_name = "SHAPE", value_parser = |shape: &str| text::normalize(shape).parse::<Press>(), requires = "preset")]
    press: Option<Press>,
    /// The edges of a Lights Out grid join
    #[arg(long, requires = "preset")]
    wrap: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum AmountsName {
    /// One step forward
    Forward,
    /// One step either way
    Either,
    /// Any number of steps
    Any,
}

#[derive(Clone)]
enum Preset {
    /// The grid is `None` if each board's rows give it.
    Lights {
        grid: Option<Grid>,
        states: Option<usize>,
    },
    RubiksClock,
}

/// What the flags say, before any board is read.
pub(super) struct Game {
    /// `None` if each board's rows give them.
    pub(super) rules: Option<Rc<Rules>>,
    pub(super) lights: Option<Lights>,
    pub(super) symbols: Option<Symbols>,
}

/// Lights, of which a board may leave some out.
pub(super) struct Lights {
    pub(super) grid: Option<Grid>,
    pub(super) states: usize,
}

impl RuleFlags {
    pub(super) fn is_classic(&self) -> bool {
        self.preset.is_none() && self.rules.is_none()
    }

    /// Keeps every output from replacing the rules file, even if the run fails before it is read.
    pub(crate) fn protect(&self) {
        if let Some(path) = &self.rules {
            text::protect(path);
        }
    }

    /// What a message calls the goal's text.
    pub(super) fn source_of_goal(&self) -> String {
        let file = self.rules.as_deref().filter(|_| self.to.is_none());
        file.map_or("--to".to_owned(), |path| format!("{}, `to`", text::name(path)))
    }

    pub(super) fn is_rubiks_clock(&self) -> bool {
        matches!(self.preset, Some(Preset::RubiksClock))
    }

    pub(super) fn game(&self, limits: &LimitFlags) -> Result<Game, Failure> {
        if let Some(Preset::Lights { grid, states }) = self.preset.clone() {
            let states =
                states.or(self.symbols.as_ref().map(|symbols| symbols.names().len())).unwrap_or(2);
            // Where the size is still open, one light shows whether the other flags fit together.
            let sample =
                self.rules_of_grid(grid.clone().map_or_else(|| Grid::new(1, 1), Ok), states)?;
            let rules = grid.is_some().then_some(sample);
            return Ok(Game {
                rules,
                lights: Some(Lights { grid, states }),
                symbols: self.symbols.clone(),
            });
        }
        let rules = match &self.rules {
            None if self.is_rubiks_clock() => {
                let is_unchanged = matches!(self.amounts, None | Some(AmountsName::Any))
                    && self.press.is_none()
                    && !self.wrap
                    && self.symbols.is_none();
                let rules = self.build(RulesBuilder::rubiks_clock()).ok().filter(|_| is_unchanged);
                rules.ok_or_else(|| Failure::invalid("rubiks-clock has its own moves and dials: of the rule flags it takes only --to and --encoding"))?
            }
            None => self.build(RulesBuilder::classic()).map_err(Failure::invalid)?,
            Some(path) => rules_file::read(path, limits.max_memory, |builder| self.build(builder))?,
        };
        if self.encoding.is_some() && rules.symbols().is_some() {
            return Err(Failure::invalid(
                "--encoding cannot go with the `symbols` of the rules file",
            ));
        }
        Ok(Game { symbols: rules.symbols().cloned(), rules: Some(Rc::new(rules)), lights: None })
    }

    pub(super) fn rules_of_grid(
        &self,
        grid: Result<Grid, RulesError>,
        states: usize,
    ) -> Result<Rc<Rules>, Failure> {
        let pressed =
            grid.map(|grid| self.press.iter().cloned().fold(grid.wrap(self.wrap), Grid::press));
        let rules = pressed.and_then(|grid| self.build(grid.rules(states)?));
        rules.map(Rc::new).map_err(Failure::invalid)
    }

    /// A flag overrides the key of its name.
    fn build(&self, builder: RulesBuilder) -> Result<Rules, RulesError> {
        let amounts = self.amounts.map(|name| match name {
            AmountsName::Forward => Amounts::Forward,
            AmountsName::Either => Amounts::Either,
            AmountsName::Any => Amounts::Any,
        });
        let builder = amounts.into_iter().fold(builder, RulesBuilder::amounts);
        let builder = self.stops.into_iter().fold(builder, RulesBuilder::stops);
        self.symbols.iter().cloned().fold(builder, RulesBuilder::symbols).build()
    }
}

fn parse_symbols(symbols: &str) -> Result<Symbols, RulesError> {
    text::normalize(symbols).parse()
}

fn parse_preset(preset: &str) -> Result<Preset, String> {
    let preset = text::normalize(preset).to_lowercase();
    if preset == "rubiks-clock" {
        return Ok(Preset::RubiksClock);
    }
    let parse = || {
        let (grid, states) = match &preset.split(':').collect::<Vec<_>>()[..] {
            ["lights-out", size, states @ ..] if size.contains(['x', '×']) => {
                let (rows, columns) = size.split_once(['x', '×'])?;
                (Some(Grid::new(rows.parse().ok()?, columns.parse().ok()?)), states.to_vec())
            }
            ["lights-out", states @ ..] => (None, states.to_vec()),
            ["hexagon", side, states @ ..] => {
                (Some(Grid::hexagon(side.parse().ok()?)), states.to_vec())
            }
            _ => return None,
        };
        let states = match states[..] {
            [] => None,
            [states] => Some(states.parse().ok()?),
            _ => return None,
        };
        Some((grid, states))
    };
    let (grid, states) = parse().ok_or(
        "expected lights-out[:RxC][:M], hexagon:SIDE[:M] or rubiks-clock, such as lights-out:5x5",
    )?;
    Ok(Preset::Lights { grid: grid.transpose().map_err(|error| error.to_string())?, states })
}
