//! The flags that give the rules. What some of them mean depends on others, so they are read together, into
//! a [`Setting`].

use std::fmt::Display;

use clap::Args;
use puzzle_cli::{Failure, one_of};
use puzzle_text::{Text, normalize, quoted};
use shuttle::{Arrangement, Game, MAX_PIECES, Notation, Rules, Tray};

use super::preset::Preset;
use super::setting::{Setting, Teams};
use super::tiles;

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub(crate) struct RuleFlags {
    /// Sliding tiles, such as the 15-puzzle; RxC is the shape of a flat list that is not square
    #[arg(long, value_name = "tiles[:RxC]", value_parser = Preset::parse, conflicts_with_all = ["black", "ring", "teams", "jump_any"])]
    preset: Option<Preset>,
    /// M black pieces against N white ones
    #[arg(long, value_name = "M", value_parser = clap::value_parser!(u32).range(..=MAX_PIECES as i64), allow_negative_numbers = true)]
    black: Option<u32>,
    /// The goal; with no hole, the order of the pieces; for tiles also hole-first or snail [default: every black piece, the holes, every white piece; tiles ascend to the hole]
    #[arg(long, value_name = "BOARD")]
    to: Option<String>,
    /// Pieces may move either way
    #[arg(long)]
    backward: bool,
    /// Pieces may jump over either colour
    #[arg(long)]
    jump_any: bool,
    /// Pieces may jump over up to K others [default: 1]
    #[arg(long, value_name = "K")]
    max_jump: Option<usize>,
    /// The ends of the line join
    #[arg(long)]
    ring: bool,
    /// Which pieces are white and which black [default: W and B if there are no others, else the only two kinds]
    #[arg(long, value_name = "ABC,XYZ", value_parser = parse_teams)]
    teams: Option<Teams>,
    /// Write a move as the cell that the piece leaves, as where the hole or the piece goes, as the piece's name, or as runs such as R3ULU of where the pieces go [default: cells; hole for tiles]
    #[arg(long, value_name = "NAME", help_heading = "Answers", value_parser = one_of(Notation::ALL, Notation::name))]
    notation: Option<Notation>,
}

#[derive(Args)]
pub(crate) struct FromFlag {
    /// Start from this board, such as WWBW_BB, GG__RR or 867/254/301, and read no input
    #[arg(long, value_name = "BOARD", conflicts_with = "black", help_heading = "Rules")]
    from: Option<String>,
}

fn parse_teams(teams: &str) -> Result<Teams, &'static str> {
    let teams = normalize(teams);
    let sides: Vec<&str> = teams.split(',').collect();
    let [white, black] = sides[..] else {
        return Err("expected the white pieces, one comma, and the black ones, \
                    with spaces between longer names");
    };
    Ok(Teams { white: white.to_owned(), black: black.to_owned() })
}

impl RuleFlags {
    pub(crate) fn setting(&self) -> Result<Setting, Failure> {
        match self.preset {
            Some(preset) => self.setting_of_tiles(preset),
            None => self.plain_setting(),
        }
    }

    fn plain_setting(&self) -> Result<Setting, Failure> {
        let mut rules = Rules::default().backward(self.backward).jump_any(self.jump_any);
        if let Some(most) = self.max_jump {
            rules = rules.max_jump(most);
        }
        let goal = match &self.to {
            // Five letters are a goal of order, so `snail` cannot be refused here.
            Some(name) if arrangement_named(name) == Some(Arrangement::HoleFirst) => {
                return Err(bad_value("--to", name, "that goal needs --preset tiles"));
            }
            Some(text) => Some(parse_board("--to", text)?),
            None => None,
        };
        Ok(Setting {
            rules,
            has_stated_jumps: self.max_jump.is_some() || self.jump_any,
            black: self.black,
            goal,
            is_ring: self.ring,
            teams: self.teams.clone(),
            notation: self.notation,
            ..Setting::default()
        })
    }

    fn setting_of_tiles(&self, mut preset: Preset) -> Result<Setting, Failure> {
        if self.max_jump.is_some_and(|most| most > 0) {
            return Err(Failure::invalid("tiles never jump: leave out --max-jump or --preset"));
        }
        let mut goal = None;
        if let Some(text) = &self.to {
            match arrangement_named(text) {
                Some(arrangement) => preset.arrangement = arrangement,
                None if is_name(text) => {
                    return Err(bad_value("--to", text, "expected a board, hole-first or snail"));
                }
                None => {
                    let board = tiles::read_goal(Text::new(&normalize(text)), preset);
                    goal = Some(board.map_err(|error| bad_value("--to", text, error.fault))?);
                }
            }
        }
        if let Some(goal) = &goal {
            preset.fit_to(goal);
        }
        Ok(Setting {
            rules: Rules::default().backward(true).max_jump(0),
            preset: Some(preset),
            goal,
            notation: self.notation.or(Some(Notation::Hole)),
            ..Setting::default()
        })
    }
}

impl FromFlag {
    /// `None` if the flag is not given.
    pub(crate) fn game(&self, setting: &Setting, has_input: bool) -> Result<Option<Game>, Failure> {
        let Some(text) = &self.from else { return Ok(None) };
        let start = match setting.preset {
            Some(preset) => {
                tiles::read_start(Text::new(&normalize(text)), preset, setting.goal.as_ref())
                    .map_err(|error| bad_value("--from", text, error.fault))?
            }
            None => parse_board("--from", text)?,
        };
        if has_input {
            return Err(Failure::invalid("--from and the input both give a start: leave one out"));
        }
        setting.starting_at(start).map(Some)
    }
}

fn arrangement_named(name: &str) -> Option<Arrangement> {
    match name.to_lowercase().as_str() {
        "hole-first" => Some(Arrangement::HoleFirst),
        "snail" => Some(Arrangement::Snail),
        _ => None,
    }
}

/// Whether `text` is like `spiral` or `hole-last`. A board of letters has none twice, and has a hole.
fn is_name(text: &str) -> bool {
    let is_worded = text.chars().all(|c| c.is_ascii_lowercase() || c == '-');
    let repeats_a_letter = text.chars().any(|c| text.matches(c).count() > 1);
    is_worded && (repeats_a_letter || !text.contains(['x', '-']))
}

fn parse_board(flag: &str, text: &str) -> Result<Tray, Failure> {
    normalize(text).parse().map_err(|error| bad_value(flag, text, error))
}

fn bad_value(flag: &str, text: &str, cause: impl Display) -> Failure {
    Failure::Invalid(format!("invalid value {} for {flag}: {cause}", quoted(text)))
}
