//! From flags and values to puzzles.

use clap::Args;
use puzzle_cli::input::{InputFlags, JudgeOutput, Program};
use puzzle_cli::values::{Cases, Values};
use puzzle_cli::{Failure, note, text};
use puzzle_text::{Numbers, number, words};
use shuttle::{Board, Game, GameError, MAX_PIECES, Place, Rules, Setup, Tray};

/// A case is one number.
const SIZES: Numbers = Numbers { row: 1, board: 1 };

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub(super) struct RuleFlags {
    /// M black pieces against N white ones
    #[arg(long, value_name = "M", value_parser = clap::value_parser!(u32).range(..=MAX_PIECES as i64), allow_negative_numbers = true)]
    black: Option<u32>,
    /// The goal; with no hole, the order of the pieces [default: every black piece, the holes, every white piece]
    #[arg(long, value_name = "BOARD", value_parser = parse_board)]
    to: Option<Tray>,
    /// Pieces may move either way
    #[arg(long)]
    backward: bool,
    /// Pieces may jump over either colour
    #[arg(long)]
    jump_any: bool,
    /// Pieces may jump over up to K others
    #[arg(long, value_name = "K", default_value_t = 1)]
    max_jump: usize,
    /// The ends of the line join
    #[arg(long)]
    ring: bool,
    /// Which pieces are white and which black [default: W and B, or the only two kinds]
    #[arg(long, value_name = "ABC,XYZ", value_parser = parse_teams)]
    teams: Option<(String, String)>,
}

/// The rules, and the start if it is not to be read.
#[derive(Args)]
pub(super) struct PuzzleFlags {
    /// Start from this board, such as WWBW_BB, GG__RR or 867/254/301, in place of N
    #[arg(long, value_name = "BOARD", value_parser = parse_board, conflicts_with = "black", help_heading = "Rules")]
    from: Option<Tray>,
    #[command(flatten)]
    rules: RuleFlags,
}

/// Where the puzzle comes from.
#[derive(Args)]
pub(super) struct Source {
    /// The pieces on each side. Without it: --input, --files, standard input, shuttle.in, a prompt
    #[arg(value_name = "N", allow_negative_numbers = true)]
    pub(super) values: Vec<String>,
    #[command(flatten)]
    input: InputFlags,
}

fn parse_board(text: &str) -> Result<Tray, GameError> {
    text::normalize(text).parse()
}

fn parse_teams(teams: &str) -> Result<(String, String), &'static str> {
    match text::normalize(teams).split(',').collect::<Vec<_>>()[..] {
        [white, black] => Ok((white.to_owned(), black.to_owned())),
        _ => Err(
            "expected the white pieces, one comma, and the black ones, with spaces between longer names",
        ),
    }
}

impl RuleFlags {
    pub(super) fn rules(&self) -> Rules {
        Rules::default().backward(self.backward).jump_any(self.jump_any).max_jump(self.max_jump)
    }

    /// Whether the flags make more of `N` than the classic row.
    pub(super) fn has_other_board(&self) -> bool {
        self.ring || self.teams.is_some()
    }

    /// How many white pieces the goal has, if the flags give one.
    pub(super) fn white_in_goal(&self) -> Option<usize> {
        self.to
            .as_ref()
            .map(|goal| goal.places().filter(|&place| place == Place::Piece("W")).count())
    }

    pub(super) fn facing(&self, white: usize) -> Result<Game, Failure> {
        let black = self.black.map_or(white, |black| black as usize);
        let game =
            self.starting_at(Tray::from(&Board::facing(white, black).map_err(Failure::invalid)?));
        game.map_err(|failure| Failure::invalid(format_args!("{failure} (see --black)")))
    }

    fn starting_at(&self, start: Tray) -> Result<Game, Failure> {
        let setup = self
            .to
            .iter()
            .cloned()
            .fold(Setup::new(start).rules(self.rules()).ring(self.ring), Setup::goal);
        let setup =
            self.teams.iter().fold(setup, |setup, (white, black)| setup.teams(white, black));
        setup.build().map_err(|error| {
            let needs_goal = self.to.is_none() && error.to_string().contains("needs a goal");
            Failure::Invalid(format!("{error}{}", if needs_goal { ". Pass --to" } else { "" }))
        })
    }
}

impl PuzzleFlags {
    /// The puzzle of a case that [`sizes`](Self::sizes) gave.
    pub(super) fn puzzle(&self, white: u32) -> Result<Game, Failure> {
        match &self.from {
            Some(start) => self.rules.starting_at(start.clone()),
            None => self.rules.facing(white as usize),
        }
    }

    /// The white pieces of each case: at least one. With `--from`, the values are not looked at.
    pub(super) fn sizes(&self, values: &Values, cases: Cases) -> Result<Vec<u32>, Failure> {
        if self.from.is_some() {
            return Ok(vec![0]);
        }
        read_sizes(values, cases)
    }
}

/// The number of white pieces in each case: at least one.
pub(super) fn read_sizes(values: &Values, cases: Cases) -> Result<Vec<u32>, Failure> {
    let mut sizes = Vec::new();
    for line in values.text().lines(&SIZES, cases == Cases::Many) {
        let line = line.map_err(|unclear| values.error_at(Some(unclear.line), unclear.doubt))?;
        for word in words(Numbers::unlabelled(line.text)) {
            let Some(size) = number(word).filter(|&size| size <= MAX_PIECES as u64) else {
                return Err(cases.locate(sizes.len(), not_a_size(values, line.number, word)));
            };
            if !sizes.is_empty() && cases != Cases::Many {
                let advice = cases.advice();
                let expected = format!("one value only{advice}; for unequal sides, pass --black");
                return Err(values.unexpected(line.number, word, expected));
            }
            sizes.push(size as u32);
        }
    }
    if sizes.is_empty() {
        return Err(values.error_at(None, "no values, expected the number of pieces on each side"));
    }
    Ok(sizes)
}

fn not_a_size(values: &Values, line: usize, word: &str) -> Failure {
    let advice = if word.len() > 1
        && parse_board(word).is_ok_and(|board| board.holes() > 0)
        && word.contains(['_', '*'])
    {
        "; for a board, pass --from"
    } else {
        ""
    };
    values.unexpected(
        line,
        word,
        format_args!("the number of pieces on each side, from 0 to {MAX_PIECES}{advice}"),
    )
}

/// A note on the first value that may be thousands, such as `1,000` or `1 000`, but is read as two.
fn doubtful_comma(values: &Values) -> Option<String> {
    values.text().lines(&SIZES, true).flatten().find_map(|data| {
        let number = data.number;
        let line = data.text;
        let is_doubtful = |(at, mark): &(usize, &str)| {
            let before = line[..*at].bytes().rev().take_while(u8::is_ascii_digit).count();
            let after = line[at + 1..].bytes().take_while(u8::is_ascii_digit).count();
            (1..=3).contains(&before)
                && after == 3
                && (*mark == "," || line[at + 1..].starts_with('0'))
        };
        let (at, _) = line.match_indices([',', ' ']).find(is_doubtful)?;
        let start = line[..at].trim_end_matches(|c: char| c.is_ascii_digit()).len();
        Some(format!(
            "note: line {number}: {} is read as two cases",
            text::quoted(&line[start..at + 4])
        ))
    })
}

impl Source {
    /// The white pieces of each case, and the judge's output file if the input came that way.
    pub(super) fn read(
        &self,
        flags: &PuzzleFlags,
        cases: Cases,
    ) -> Result<(Vec<u32>, Option<JudgeOutput>), Failure> {
        if flags
            .rules
            .to
            .as_ref()
            .is_some_and(|goal| goal.holes() == 0 && goal.columns() == goal.cells())
        {
            note(
                "note: the goal has no hole, so it asks for the pieces in that order, the holes anywhere",
            );
        }
        if flags.from.is_some() {
            self.input.input.iter().for_each(|path| text::protect(path));
            if !self.values.is_empty() || self.input.input.is_some() {
                note("note: --from gives the board, so N is not read");
            }
            if flags.rules.to.is_none()
                && flags.puzzle(0).is_ok_and(|game| game.is_goal(game.start()))
            {
                note("note: this board is the usual goal already; for another goal, pass --to");
            }
            let sizes = flags.sizes(&Values::in_arguments(&[]), cases)?;
            let asked_for = JudgeOutput { path: "shuttle.out".into(), is_asked_for: true };
            return Ok((sizes, self.input.files.then_some(asked_for)));
        }
        let program = Program {
            name: "shuttle",
            prompt: "Pieces on each side".to_owned(),
            example: "shuttle 3".to_owned(),
        };
        let input = self
            .input
            .read(&self.values, &program, |typed| words(typed.text().content).next().is_some())?;
        let sizes = flags.sizes(&input.values, cases)?;
        let mut lines = input.values.text().lines(&SIZES, cases == Cases::Many);
        while lines.next().is_some() {}
        if let Some(skipped) = lines.note() {
            note(format_args!("note: {skipped}"));
        }
        if let Some(doubt) = doubtful_comma(&input.values) {
            note(doubt);
        }
        Ok((sizes, input.judge_output))
    }

    /// The one puzzle of a subcommand.
    pub(super) fn puzzle(&self, flags: &PuzzleFlags) -> Result<Game, Failure> {
        flags.puzzle(self.read(flags, Cases::OnlyOne)?.0[0])
    }
}
