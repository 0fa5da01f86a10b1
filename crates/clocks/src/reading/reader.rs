//! Reads the boards of a text, and gives each of them rules and a goal.

use std::rc::Rc;

use puzzle_text::{Board, Error, Fault, Shape, Text, normalize};

use super::boards::{Batch, Boards, Outline};
use super::encoding::{Encoding, Votes};
use super::error::ReadError;
use super::goal::{self, Goal};
use super::lights::Lights;
use super::positions::{Positions, frame};
use super::setting::Setting;
use super::wca::PinNames;
use super::{plain, scrambles};
use crate::Rules;

/// What is known before a text is read.
pub struct Reader {
    /// The rules. For lights of no stated size, those of a single light.
    pub rules: Rc<Rules>,
    /// Given if a board may leave cells out, or have its own size.
    pub lights: Option<Lights>,
    /// `None` if the text is to say: by a unit, or for the classic puzzle by its values.
    pub encoding: Option<Encoding>,
    /// Whether the clocks are the judge's nine.
    pub is_classic: bool,
    /// The goal, if it is not the rules' own.
    pub goal: Option<String>,
    /// Given if the rules are Rubik's Clock, whose boards may be scrambles.
    pub pins: Option<PinNames>,
}

impl Reader {
    /// Whether the rules give the size of a board.
    pub fn has_size(&self) -> bool {
        self.lights.as_ref().is_none_or(|lights| lights.grid.is_some())
    }

    /// The setting of a board that lacks no cell, in rules that [have a size](Self::has_size).
    ///
    /// # Errors
    /// If the goal or the encoding does not fit the rules.
    pub fn setting(&self) -> Result<Setting, ReadError> {
        self.setting_for(&Outline::default(), self.choose_encoding(None)?)
    }

    /// The puzzles in `text`: one, unless it is a batch.
    ///
    /// # Errors
    /// The first thing that is wrong with it, or with the goal.
    pub fn read(&self, text: Text<'_>, is_batch: bool) -> Result<Batch, ReadError> {
        let (boards, encoding) = if self.pins.is_some() && scrambles::are_in(text) {
            (scrambles::read(text, is_batch)?, self.choose_encoding(None)?)
        } else {
            self.read_positions(text, is_batch)?
        };
        let mut settings = Vec::new();
        for (outline, first_case) in &boards.outlines {
            let in_case = |of: ReadError| ReadError { error: of.error.in_case(*first_case), ..of };
            settings.push(self.setting_for(outline, encoding).map_err(in_case)?);
        }
        Ok(Batch { boards, settings })
    }

    fn read_positions(&self, text: Text<'_>, is_batch: bool) -> Result<(Boards, Encoding), Error> {
        let plain = if is_batch && self.is_classic { plain::numbers(text.content) } else { None };
        let votes = match &plain {
            Some(numbers) => Votes::of_numbers(numbers),
            None => self.votes_of(text, is_batch),
        };
        let encoding = self.choose_encoding(Some(votes))?;
        let positions = self.positions(Some(encoding));
        if let Some(boards) = plain.and_then(|numbers| plain::boards(numbers, &positions, encoding))
        {
            return Ok((boards, encoding));
        }

        let mut boards = Boards::default();
        puzzle_text::read(text, &positions, is_batch, |board| {
            self.add(board, &positions, encoding, &mut boards)
        })?;
        if let Some(lights) = &self.lights {
            lights.require_clear_states(&boards, &self.rules)?;
        }
        Ok((boards, encoding))
    }

    fn add(
        &self,
        board: &Board<'_>,
        positions: &Positions<'_>,
        encoding: Encoding,
        boards: &mut Boards,
    ) -> Result<(), Error> {
        if board.has_runs && encoding != Encoding::Steps {
            let expected = format!("{}: only steps may run together", encoding.name());
            return Err(Fault::no_cell(board.text.trim(), expected).into());
        }
        let mut outline = Outline::default();
        if let Some(lights) = self.lights.as_ref().filter(|_| !self.has_size()) {
            lights.require_clear_shape(board)?;
            outline.size = Some((board.rows().len(), board.columns()));
        }
        for (index, &word) in board.cells.iter().enumerate() {
            if positions.is_gap(word) {
                outline.gaps.push(index);
                continue;
            }
            let position = positions.position(word, index, encoding);
            boards.values.push(position.map_err(|fault| fault.at(board.line_of(index)))?);
        }
        boards.add_titled(outline, board.title);
        Ok(())
    }

    /// Whether a board is a picture, in which a number can only be steps.
    fn is_drawn(&self) -> bool {
        self.rules.symbols().is_some() || self.rules.is_staggered() || !self.has_size()
    }

    /// What the words of a board mean, once the text has `chosen` its encoding or before that.
    fn positions(&self, chosen: Option<Encoding>) -> Positions<'_> {
        let shape = if self.has_size() { Shape::Stated(frame(&self.rules)) } else { Shape::Drawn };
        // The rows of a classic batch must not change with what its values choose.
        let encodings = match self.encoding.or(chosen.filter(|_| !self.is_classic)) {
            Some(encoding) => vec![encoding],
            None => Encoding::ALL
                .into_iter()
                .filter(|encoding| encoding.suits(self.rules.sizes()))
                .collect(),
        };
        Positions { rules: &self.rules, shape, are_lights: self.lights.is_some(), encodings }
    }

    /// What the boards of `text` say of their encoding, up to any error or until that is settled.
    fn votes_of(&self, text: Text<'_>, is_batch: bool) -> Votes {
        let mut votes = Votes::default();
        let has_say = self.is_classic || Encoding::may_be_named_in(text.content);
        if has_say && self.encoding.is_none() && !self.is_drawn() {
            let _reported_later =
                puzzle_text::read(text, &self.positions(None), is_batch, |board| {
                    votes.add_board(board);
                    // An error is the only way to stop the reader early.
                    if self.is_classic && votes.are_settled() {
                        Err(Fault::layout("enough is read").into())
                    } else {
                        Ok(())
                    }
                });
        }
        votes
    }

    fn goal_text(&self) -> Option<String> {
        self.goal.as_deref().or(self.rules.written_goal()).map(normalize)
    }

    /// The encoding of the boards and of the goal, which has a say only where they leave it open.
    fn choose_encoding(&self, of_boards: Option<Votes>) -> Result<Encoding, Error> {
        let mut of_goal = Votes::default();
        if let Some(text) = self.goal_text().filter(|_| !self.is_drawn())
            && let Ok(goal) = goal::written(&text, &self.positions(None))
        {
            of_goal.add_board(&goal);
        }
        let all_votes: Vec<Votes> = of_boards.into_iter().chain([of_goal]).collect();
        let named = self.encoding.or(all_votes.iter().find_map(|votes| votes.unit));
        if named.is_none() && self.is_classic {
            let convention = if all_votes[0].has_zero { Encoding::Steps } else { Encoding::Hours };
            return Ok(all_votes.iter().find_map(Votes::winner).unwrap_or(convention));
        }
        let encoding = named.unwrap_or(Encoding::Steps);
        if !encoding.suits(self.rules.sizes()) || self.is_drawn() && encoding != Encoding::Steps {
            let cause = format!("this board cannot be written in {}: use steps", encoding.name());
            return Err(Fault::Layout(cause).into());
        }
        Ok(encoding)
    }

    fn setting_for(&self, outline: &Outline, encoding: Encoding) -> Result<Setting, ReadError> {
        let rules = match &self.lights {
            Some(lights) if *outline != Outline::default() => Rc::new(lights.rules_of(outline)?),
            _ => Rc::clone(&self.rules),
        };
        let goal = match self.goal_text() {
            Some(text) => {
                let positions = Positions {
                    shape: Shape::Stated(frame(&rules)),
                    ..self.positions(Some(encoding))
                };
                Goal::read(&text, positions, encoding, &outline.gaps).map_err(ReadError::in_goal)?
            }
            None => Goal::Board(vec![0; rules.clocks()]),
        };
        Ok(Setting { rules, goal, encoding, pins: self.pins })
    }
}
