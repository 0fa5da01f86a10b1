//! The flags that give the rules.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use clap::{Args, ValueEnum};
use clocks::reading::{Encoding, Lights, PinNames, Reader};
use clocks::{Amounts, Grid, Press, Rules, RulesBuilder, RulesError, Symbols};
use puzzle_cli::{Failure, text};

use super::preset::{self, Preset};

#[derive(Args, Clone)]
#[command(next_help_heading = "Rules")]
pub(crate) struct RuleFlags {
    /// How values are written: 3 6 9 12, 0 1 2 3, or 0 90 180 270 [default: the values decide for
    /// the classic puzzle, steps for any other]
    #[arg(long, value_enum, value_name = "NAME")]
    encoding: Option<EncodingName>,
    /// What the positions are called, from position 0: one character each, or words with commas
    #[arg(long, value_name = "TEXT", value_parser = parse_symbols, allow_hyphen_values = true, conflicts_with = "encoding")]
    symbols: Option<Symbols>,
    /// lights-out (its rows give the size), lights-out:RxC or hexagon:SIDE, each with :M for M states; or rubiks-clock[:wca]
    #[arg(long, value_name = "NAME", value_parser = preset::parse, conflicts_with = "rules")]
    preset: Option<Preset>,
    /// Read the rules from a TOML file
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// The goal: a board, one value for every clock, or `same` for all alike [default: position 0]
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true)]
    to: Option<String>,
    /// How far one move goes [default: forward]
    #[arg(long, value_enum, value_name = "NAME")]
    amounts: Option<AmountsName>,
    /// A clock cannot pass its first or last position
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", hide_possible_values = true)]
    stops: Option<bool>,
    /// What a press in Lights Out steps: plus, cross, square, lines, or a picture such as ##./.#./#..
    #[arg(long, value_name = "SHAPE", value_parser = parse_press, requires = "preset", conflicts_with = "rules")]
    press: Option<Press>,
    /// The edges of a Lights Out grid join
    #[arg(long, requires = "preset", conflicts_with = "rules")]
    wrap: bool,
    /// What answers for Rubik's Clock call the sets of pins that the WCA does not name [default: pins]
    #[arg(long, value_enum, value_name = "NAME")]
    notation: Option<NotationName>,
}

#[derive(Clone, Copy, ValueEnum)]
enum EncodingName {
    Hours,
    Steps,
    Degrees,
}

#[derive(Clone, Copy, ValueEnum)]
enum NotationName {
    /// By their pins, as UL+DR
    Pins,
    /// As cubing.js does: MUL
    Cubing,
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

impl RuleFlags {
    /// What a message calls the goal's text.
    pub(super) fn source_of_goal(&self) -> String {
        match &self.rules {
            Some(path) if self.to.is_none() => format!("{}, `to`", text::name(path)),
            _ => "--to".to_owned(),
        }
    }

    /// What the flags say, before any board is read.
    pub(super) fn reader(&self) -> Result<Reader, Failure> {
        let rules = match (&self.preset, &self.rules) {
            (Some(Preset::Lights { grid, states }), _) => {
                // Where the size is still open, one light shows whether the other flags fit together.
                let grid = grid.clone().unwrap_or(Grid::new(1, 1).expect("one light is a grid"));
                self.rules_of_lights(grid, *states).map_err(Failure::invalid)?
            }
            (Some(Preset::RubiksClock { is_wca }), _) => self.rubiks_clock(*is_wca)?,
            (None, Some(path)) => self.rules_of_file(path)?,
            (None, None) => self.build(RulesBuilder::classic()).map_err(Failure::invalid)?,
        };
        if self.encoding.is_some() && rules.symbols().is_some() {
            return Err(Failure::invalid(
                "--encoding cannot go with the `symbols` of the rules file",
            ));
        }
        let pins = self.pins();
        if self.notation.is_some() && pins.is_none() {
            return Err(Failure::invalid("--notation is only for --preset rubiks-clock"));
        }
        Ok(Reader {
            rules: Rc::new(rules),
            lights: self.lights(),
            encoding: self.encoding.map(Encoding::from),
            is_classic: self.preset.is_none() && self.rules.is_none(),
            goal: self.to.clone(),
            pins,
        })
    }

    /// What the pins are called, if the preset is Rubik's Clock.
    fn pins(&self) -> Option<PinNames> {
        let Some(Preset::RubiksClock { .. }) = self.preset else { return None };
        Some(match self.notation {
            Some(NotationName::Cubing) => PinNames::Cubing,
            Some(NotationName::Pins) | None => PinNames::Listed,
        })
    }

    fn rules_of_file(&self, path: &Path) -> Result<Rules, Failure> {
        let builder = RulesBuilder::from_toml(&text::read(path)?);
        let rules = builder.and_then(|builder| self.build(builder));
        rules.map_err(|error| {
            Failure::Invalid(text::clipped(&error.to_string())).within(text::name(path))
        })
    }

    fn lights(&self) -> Option<Lights> {
        let Some(Preset::Lights { grid, states }) = self.preset.clone() else { return None };
        let flags = self.clone();
        let rules_for = Box::new(move |grid| flags.rules_of_lights(grid, states));
        Some(Lights { grid, states, rules_for })
    }

    fn rules_of_lights(&self, grid: Grid, states: Option<usize>) -> Result<Rules, RulesError> {
        let mut grid = grid.wrap(self.wrap);
        if let Some(press) = &self.press {
            grid = grid.press(press.clone());
        }
        let symbols = self.symbols.as_ref().map(|symbols| symbols.names().len());
        self.build(grid.rules(states.or(symbols).unwrap_or(2))?)
    }

    fn rubiks_clock(&self, is_wca: bool) -> Result<Rules, Failure> {
        let changes_moves = !matches!(self.amounts, None | Some(AmountsName::Any))
            || self.stops == Some(true)
            || self.press.is_some()
            || self.wrap;
        if changes_moves || self.symbols.is_some() {
            return Err(Failure::invalid(
                "rubiks-clock has its own moves and dials: of the rule flags it takes only --to, --encoding and --notation",
            ));
        }
        let builder =
            if is_wca { RulesBuilder::rubiks_clock_wca() } else { RulesBuilder::rubiks_clock() };
        builder.build().map_err(Failure::invalid)
    }

    /// A flag overrides the key of its name.
    fn build(&self, mut builder: RulesBuilder) -> Result<Rules, RulesError> {
        if let Some(amounts) = self.amounts {
            builder = builder.amounts(amounts.into());
        }
        if let Some(stops) = self.stops {
            builder = builder.stops(stops);
        }
        if let Some(symbols) = &self.symbols {
            builder = builder.symbols(symbols.clone());
        }
        builder.build()
    }
}

impl From<EncodingName> for Encoding {
    fn from(name: EncodingName) -> Self {
        match name {
            EncodingName::Hours => Self::Hours,
            EncodingName::Steps => Self::Steps,
            EncodingName::Degrees => Self::Degrees,
        }
    }
}

impl From<AmountsName> for Amounts {
    fn from(name: AmountsName) -> Self {
        match name {
            AmountsName::Forward => Self::Forward,
            AmountsName::Either => Self::Either,
            AmountsName::Any => Self::Any,
        }
    }
}

fn parse_symbols(symbols: &str) -> Result<Symbols, RulesError> {
    text::normalize(symbols).parse()
}

fn parse_press(shape: &str) -> Result<Press, RulesError> {
    text::normalize(shape).parse()
}
