//! Chooses the alphabet for a text, and gives each of its boards rules and a goal.

use std::rc::Rc;

use puzzle_text::{Text, Vocabulary, normalize};

use super::alphabet::GAP;
use super::boards::{Batch, Boards, Shape};
use super::encoding::Encoding;
use super::error::{Cause, ReadError};
use super::goal::{self, Goal};
use super::layout::Frame;
use super::numbers::NumberAlphabet;
use super::plain;
use super::scrambles::{self, Scrambles};
use super::setting::Setting;
use super::survey::{Expected, Survey};
use super::symbols::SymbolAlphabet;
use super::{count, cut};
use crate::{Grid, Rules, RulesError};

/// What is known before a text is read.
pub struct Reader<'a> {
    /// The rules. For lights of no stated size, those of a single light.
    pub rules: Rc<Rules>,
    /// Given if a board may leave cells out, or have its own size.
    pub lights: Option<Lights<'a>>,
    /// `None` if the text is to say: by a unit, or for the classic puzzle by its values.
    pub encoding: Option<Encoding>,
    /// Whether the clocks are the judge's nine.
    pub is_classic: bool,
    /// The goal, if it is not the rules' own.
    pub goal: Option<&'a str>,
}

/// Lights whose rules depend on the board.
pub struct Lights<'a> {
    /// `None` if each board is as large as its rows.
    pub grid: Option<Grid>,
    /// Makes the rules for a grid.
    pub rules_for: Box<dyn Fn(Grid) -> Result<Rules, RulesError> + 'a>,
}

/// How a text is written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Writing {
    Numbers,
    Symbols,
    Scrambles,
}

/// What a text's numbers count.
#[derive(Clone, Copy)]
struct Choice {
    encoding: Encoding,
    /// Whether the values chose it.
    is_guessed: bool,
}

impl Reader<'_> {
    /// Whether the rules give the size of a board.
    pub fn has_size(&self) -> bool {
        self.lights.as_ref().is_none_or(|lights| lights.grid.is_some())
    }

    /// The setting of a board that lacks no cell, in rules that [have a size](Self::has_size).
    ///
    /// # Errors
    /// If the goal or the encoding does not fit the rules.
    pub fn setting(&self) -> Result<Setting, ReadError> {
        let writing = if self.is_always_drawn() { Writing::Symbols } else { Writing::Numbers };
        let choice = self.choose_encoding(writing, None)?;
        self.setting_for(&Shape::default(), writing, choice)
    }

    /// The puzzles in `text`: one, unless it is a batch.
    ///
    /// # Errors
    /// The first thing that is wrong with it, or with the goal.
    pub fn read<'t>(&self, text: Text<'t>, is_batch: bool) -> Result<Batch<'t>, ReadError> {
        let writing = self.writing_of(text, is_batch);
        if is_batch && let Some(count) = text.count_line(&*self.vocabulary(writing)) {
            let read = |text| self.read_cases(text, writing, true);
            let are_drawn = writing == Writing::Symbols;
            return count::read_with_or_without(count, text, are_drawn, read);
        }
        self.read_cases(text, writing, is_batch)
    }

    fn read_cases<'t>(
        &self,
        text: Text<'t>,
        writing: Writing,
        is_batch: bool,
    ) -> Result<Batch<'t>, ReadError> {
        let (mut boards, choice) = match writing {
            Writing::Numbers => self.read_numbers(text, is_batch)?,
            Writing::Symbols => {
                let choice = self.choose_encoding(writing, None)?;
                (self.read_symbols(text, is_batch)?, choice)
            }
            Writing::Scrambles => {
                let choice = self.choose_encoding(writing, None)?;
                (scrambles::read(text, is_batch)?, choice)
            }
        };
        boards.notes.extend(self.note_on_full_turn(boards.full_turn));
        boards.notes.extend(self.note_on_move_named_to());
        // The JSON of a single case has a title only if the board is drawn.
        if !is_batch && writing != Writing::Symbols {
            boards.titles.clear();
        }
        let mut settings = Vec::new();
        for (shape, first_case) in &boards.shapes {
            let setting = self.setting_for(shape, writing, choice);
            settings.push(setting.map_err(|error| error.in_case(*first_case))?);
        }
        Ok(Batch { boards, settings })
    }

    fn note_on_full_turn(&self, full_turn: Option<u16>) -> Option<String> {
        // Twelve is where a clock's hand starts, so it surprises no one.
        let steps = full_turn.filter(|&steps| steps != 12)?;
        let advice = if self.lights.is_some() { "; for more states, see --preset" } else { "" };
        Some(format!("{steps} steps are a full turn, so {steps} is read as 0{advice}"))
    }

    /// In TOML, a key below a table belongs to that table, and a goal can look just like a move.
    fn note_on_move_named_to(&self) -> Option<String> {
        let has_goal = self.goal.is_some() || self.rules.written_goal().is_some();
        if has_goal || self.rules.names().last().is_none_or(|name| name != "to") {
            return None;
        }
        Some(
            "`to` is below the table of moves, so it is a move; as the goal, put it above"
                .to_owned(),
        )
    }

    fn read_numbers<'t>(
        &self,
        text: Text<'t>,
        is_batch: bool,
    ) -> Result<(Boards<'t>, Choice), ReadError> {
        let expected = self.expected(is_batch);
        let plain = if is_batch && self.is_classic { plain::numbers(text.content) } else { None };
        let survey = match &plain {
            Some(numbers) => Survey::of_singles(numbers),
            None => expected.survey(text),
        };
        let choice = self.choose_encoding(Writing::Numbers, Some(&survey))?;
        let alphabet = NumberAlphabet::new(expected, &survey, choice.encoding, choice.is_guessed);
        let mut boards = match plain.and_then(|numbers| plain::boards(numbers, &alphabet)) {
            Some(boards) => boards,
            None => cut::to_size(text, &alphabet, &Frame::of(&self.rules), is_batch)?,
        };
        survey.require_no_stray_run()?;

        let are_all_threes = survey.votes.are_all_threes();
        if choice.is_guessed && choice.encoding == Encoding::Hours && are_all_threes {
            let note = "nine 3s are read as hours; if they are steps, pass --encoding steps";
            boards.notes.push(note.to_owned());
        }
        Ok((boards, choice))
    }

    fn read_symbols<'t>(&self, text: Text<'t>, is_batch: bool) -> Result<Boards<'t>, ReadError> {
        let alphabet = self.symbols();
        if self.has_size() {
            return cut::to_size(text, &alphabet, &Frame::of(&self.rules), is_batch);
        }
        let mut boards = cut::as_written(text, &alphabet, is_batch)?;
        // Four or more single cells as arguments were more likely meant as a square than as a column.
        let (shape, _) = &boards.shapes[0];
        let is_long_column = shape.size.is_some_and(|(rows, columns)| columns == 1 && rows >= 4);
        if is_long_column && !text.is_file {
            boards.notes.push("each argument is a row, so this board is one column".to_owned());
        }
        Ok(boards)
    }

    fn writing_of(&self, text: Text<'_>, is_batch: bool) -> Writing {
        if self.rules.is_rubiks_clock() && scrambles::are_in(text) {
            return Writing::Scrambles;
        }
        if self.is_always_drawn() || self.has_gaps(text, is_batch) {
            Writing::Symbols
        } else {
            Writing::Numbers
        }
    }

    /// Whether these rules take the alphabet of symbols, whatever the text.
    fn is_always_drawn(&self) -> bool {
        self.rules.symbols().is_some() || self.rules.is_staggered() || !self.has_size()
    }

    /// Whether a board of lights in `text` leaves a cell out.
    fn has_gaps(&self, text: Text<'_>, is_batch: bool) -> bool {
        if self.lights.is_none() || !text.content.contains(GAP) {
            return false;
        }
        let vocabulary = self.expected(is_batch).vocabulary();
        let mut lines = text.lines(&vocabulary, is_batch).flatten();
        lines.any(|line| line.text.contains(GAP) && !line.text.contains(char::is_alphabetic))
    }

    fn vocabulary(&self, writing: Writing) -> Box<dyn Vocabulary + '_> {
        match writing {
            Writing::Numbers => Box::new(self.expected(true).vocabulary()),
            Writing::Symbols => Box::new(self.symbols()),
            Writing::Scrambles => Box::new(Scrambles),
        }
    }

    fn expected(&self, is_batch: bool) -> Expected<'_> {
        let may_be_steps = self.encoding.is_none_or(|named| named == Encoding::Steps);
        Expected {
            rules: &self.rules,
            columns: Frame::of(&self.rules).columns,
            is_batch,
            may_have_runs: may_be_steps && self.rules.positions() <= 10,
            may_be_hours: self.encoding.is_none() && self.is_classic,
        }
    }

    fn symbols(&self) -> SymbolAlphabet<'_> {
        let frame = self.has_size().then(|| Frame::of(&self.rules));
        SymbolAlphabet::new(&self.rules, frame, self.lights.is_some())
    }

    fn goal_text(&self) -> Option<String> {
        self.goal.or(self.rules.written_goal()).map(normalize)
    }

    /// The encoding of the boards and of the goal, which has a say only where they leave it open.
    fn choose_encoding(
        &self,
        writing: Writing,
        survey_of_boards: Option<&Survey>,
    ) -> Result<Choice, Cause> {
        if writing == Writing::Symbols {
            return match self.encoding {
                None | Some(Encoding::Steps) => {
                    Ok(Choice { encoding: Encoding::Steps, is_guessed: false })
                }
                Some(other) => Err(Cause::UnfitEncoding(other.name())),
            };
        }
        let survey_of_goal =
            self.goal_text().map(|text| self.expected(false).survey(Text::arguments(&text)));
        let surveys: Vec<&Survey> = survey_of_boards.into_iter().chain(&survey_of_goal).collect();
        let named = self.encoding.or(surveys.iter().find_map(|survey| survey.unit));
        if named.is_none() && self.is_classic {
            let has_zero = surveys.first().is_some_and(|survey| survey.votes.has_zero);
            let fallback = if has_zero { Encoding::Steps } else { Encoding::Hours };
            let needed = surveys.iter().find_map(|survey| survey.classic_encoding());
            return Ok(Choice { encoding: needed.unwrap_or(fallback), is_guessed: true });
        }
        let encoding = named.unwrap_or(Encoding::Steps);
        if !encoding.suits(self.rules.sizes()) {
            return Err(Cause::UnfitEncoding(encoding.name()));
        }
        Ok(Choice { encoding, is_guessed: false })
    }

    fn setting_for(
        &self,
        shape: &Shape,
        writing: Writing,
        choice: Choice,
    ) -> Result<Setting, ReadError> {
        let rules = self.rules_for(shape).map_err(Cause::Rules)?;
        let clocks = rules.clocks();
        let goal = match self.goal_text() {
            None => Goal::Board(vec![0; clocks]),
            Some(text) if writing == Writing::Symbols => {
                goal::read(&text, &self.symbols(), clocks, &shape.gaps)?
            }
            Some(text) => {
                let expected = self.expected(false);
                let survey = expected.survey(Text::arguments(&text));
                let alphabet =
                    NumberAlphabet::new(expected, &survey, choice.encoding, choice.is_guessed);
                let goal = goal::read(&text, &alphabet, clocks, &[])?;
                survey.require_no_stray_run().map_err(ReadError::in_goal)?;
                goal
            }
        };
        Ok(Setting { rules, goal, encoding: choice.encoding })
    }

    fn rules_for(&self, shape: &Shape) -> Result<Rc<Rules>, RulesError> {
        let Some(lights) = &self.lights else { return Ok(Rc::clone(&self.rules)) };
        let grid = match (shape.size, &lights.grid) {
            (Some((rows, columns)), _) => Grid::new(rows, columns)?,
            (None, Some(grid)) if !shape.gaps.is_empty() => grid.clone(),
            (None, _) => return Ok(Rc::clone(&self.rules)),
        };
        (lights.rules_for)(grid.without(&shape.gaps)).map(Rc::new)
    }
}
