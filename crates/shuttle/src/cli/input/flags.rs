//! The flags that give the rules, and make a game of a start.

use clap::Args;
use puzzle_cli::Failure;
use puzzle_cli::values::{Cases, Values};
use puzzle_text::normalize;
use shuttle::{Board, Game, GameError, GameErrorKind, MAX_PIECES, Place, Rules, Setup, Tray};

use super::reader;
use super::starts::Start;

#[derive(Args, Clone)]
#[command(next_help_heading = "Rules")]
pub(crate) struct RuleFlags {
    /// M black pieces against N white ones
    #[arg(long, value_name = "M", value_parser = clap::value_parser!(u32).range(..=MAX_PIECES as i64), allow_negative_numbers = true)]
    pub(super) black: Option<u32>,
    /// The goal; with no hole, the order of the pieces [default: every black piece, the holes, every white piece]
    #[arg(long, value_name = "BOARD", value_parser = parse_board)]
    pub(super) to: Option<Tray>,
    /// Pieces may move either way
    #[arg(long)]
    backward: bool,
    /// Pieces may jump over either colour
    #[arg(long)]
    jump_any: bool,
    /// Pieces may jump over up to K others [default: 1]
    #[arg(long, value_name = "K")]
    pub(super) max_jump: Option<usize>,
    /// The ends of the line join
    #[arg(long)]
    ring: bool,
    /// Which pieces are white and which black [default: W and B if there are no others, else the only two kinds]
    #[arg(long, value_name = "ABC,XYZ", value_parser = parse_teams)]
    teams: Option<Teams>,
    /// Whether the subcommand never looks at the goal, so that a board needs none.
    #[arg(skip)]
    pub(super) ignores_goal: bool,
}

/// The rules, and the start if it is not to be read.
#[derive(Args, Clone)]
pub(crate) struct PuzzleFlags {
    /// Start from this board, such as WWBW_BB, GG__RR or 867/254/301, and read no input
    #[arg(long, value_name = "BOARD", value_parser = parse_board, conflicts_with = "black", help_heading = "Rules")]
    pub(super) from: Option<Tray>,
    #[command(flatten)]
    pub(super) rules: RuleFlags,
}

#[derive(Clone)]
struct Teams {
    white: String,
    black: String,
}

fn parse_board(text: &str) -> Result<Tray, GameError> {
    normalize(text).parse()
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
    pub(crate) fn rules(&self) -> Rules {
        let rules = Rules::default().backward(self.backward).jump_any(self.jump_any);
        match self.max_jump {
            Some(most) => rules.max_jump(most),
            None => rules,
        }
    }

    /// Whether the flags make more of `N` than the classic row.
    pub(crate) fn has_other_board(&self) -> bool {
        self.ring || self.teams.is_some()
    }

    /// How many white pieces the goal has, if the flags give one.
    pub(crate) fn white_in_goal(&self) -> Option<usize> {
        let goal = self.to.as_ref()?;
        Some(goal.places().filter(|&place| place == Place::Piece("W")).count())
    }

    /// The game of an input that must hold one case.
    pub(crate) fn only_game(&self, values: &Values) -> Result<Game, Failure> {
        self.game(reader::read(values, self, Cases::OnlyOne)?.first())
    }

    fn game(&self, start: Start) -> Result<Game, Failure> {
        match start {
            Start::Size(white) => self.facing(white as usize),
            Start::Board(board) => self.starting_at(board),
        }
    }

    /// The game that N stands for.
    pub(crate) fn facing(&self, white: usize) -> Result<Game, Failure> {
        let black = self.black.map_or(white, |black| black as usize);
        let board = Board::facing(white, black).map_err(Failure::invalid)?;
        let game = self.starting_at(Tray::from(&board));
        game.map_err(|failure| Failure::invalid(format_args!("{failure} (see --black)")))
    }

    pub(super) fn starting_at(&self, start: Tray) -> Result<Game, Failure> {
        let mut setup = Setup::new(start.clone()).rules(self.rules()).ring(self.ring);
        if let Some(teams) = &self.teams {
            setup = setup.teams(&teams.white, &teams.black);
        }
        if let Some(goal) = &self.to {
            setup = setup.goal(goal.clone());
        } else if self.ignores_goal {
            // Any goal will do, and the start is sure to fit.
            setup = setup.goal(start);
        }
        setup.build().map_err(|error| match error.kind() {
            GameErrorKind::NoGoal => Failure::Invalid(format!("{error}. Pass --to")),
            _ => Failure::invalid(error),
        })
    }
}

impl PuzzleFlags {
    /// The same flags, for a subcommand that never looks at the goal.
    pub(crate) fn without_need_of_goal(&self) -> Self {
        let mut flags = self.clone();
        flags.rules.ignores_goal = true;
        flags
    }

    pub(crate) fn game(&self, start: Start) -> Result<Game, Failure> {
        self.rules.game(start)
    }

    /// The game of `--from`, or else of an input that must hold one case.
    pub(crate) fn only_game(&self, values: &Values) -> Result<Game, Failure> {
        match &self.from {
            Some(board) => self.rules.starting_at(board.clone()),
            None => self.rules.only_game(values),
        }
    }
}
