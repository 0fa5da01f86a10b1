//! The reader, as a user of the library calls it.

use std::rc::Rc;

use puzzle_text::{Text, normalize};

use super::encoding::Encoding;
use super::error::ReadError;
use super::goal::Goal;
use super::reader::Reader;
use super::setting::Setting;
use super::wca::{PinNames, answer_words};
use crate::{Puzzle, Rules};

impl Rules {
    /// Reads one board as the program reads a file, titles and comments included.
    ///
    /// The board is in the rules' symbols, or else in steps, where a full turn is 0. For the
    /// [classic](Self::classic) rules it may be in hours or degrees too, and nine 3s are hours. For
    /// Rubik's Clock it may be a scramble.
    ///
    /// ```
    /// use clocks::{ReadErrorKind, Rules, RulesBuilder};
    ///
    /// let classic = Rules::classic();
    /// assert_eq!(classic.read_board("9 9 12\n6 6 6\n6 3 6")?, [3, 3, 0, 2, 2, 2, 2, 1, 2]);
    ///
    /// let error = classic.read_board("9 9 12\n6 6 7\n6 3 6").unwrap_err();
    /// assert_eq!((error.kind(), error.line()), (ReadErrorKind::Value, Some(2)));
    ///
    /// let clock = RulesBuilder::rubiks_clock().build()?;
    /// assert_eq!(clock.read_board("UL2+")?[..6], [2, 2, 0, 2, 2, 0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `text` is not one board of these rules.
    pub fn read_board(&self, text: &str) -> Result<Vec<u16>, ReadError> {
        let text = normalize(text);
        // The goal is not read, so that a mistake in it hides no board.
        let reader = self.reader(Some("same"));
        Ok(reader.read(Text::new(&text), false)?.first().start.to_vec())
    }

    /// The goal that the `to` of a rules file gives; without one, position 0 for every clock.
    ///
    /// ```
    /// use clocks::{Goal, Puzzle, Rules};
    ///
    /// let rules = Rules::from_toml("positions = 2\nsymbols = 'ab'\nto = 'b'\nturns = [[1, 1]]")?;
    /// let goal = rules.goal()?;
    /// assert_eq!(goal, Goal::Board(vec![1, 1]));
    /// assert!(Puzzle::new(&rules, &[0, 0])?.toward(&goal)?.check(&[1]).is_ok());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `to` is not a board of these rules, one value for every clock, or `same`.
    pub fn goal(&self) -> Result<Goal, ReadError> {
        Ok(self.reader(None).setting()?.goal)
    }

    /// The line that the program prints for the moves with these `codes`.
    ///
    /// ```
    /// use clocks::{Rules, RulesBuilder};
    ///
    /// assert_eq!(Rules::classic().write_answer(&[4, 5, 8, 9]), "4 5 8 9");
    /// assert_eq!(RulesBuilder::rubiks_clock().build()?.write_answer(&[1, 16]), "UR1+ y2 UR1+");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write_answer(&self, codes: &[u32]) -> String {
        answer_words(self, self.usual_pins(), codes).join(" ")
    }

    fn usual_pins(&self) -> Option<PinNames> {
        self.is_rubiks_clock().then_some(PinNames::Listed)
    }

    fn reader(&self, goal: Option<&str>) -> Reader {
        Reader {
            rules: Rc::new(self.clone()),
            lights: None,
            encoding: None,
            is_classic: *self == Self::classic(),
            goal: goal.map(str::to_owned),
            pins: self.usual_pins(),
        }
    }
}

impl Setting {
    /// The setting of a `puzzle` that no text has given. The classic clocks are in hours.
    pub(crate) fn of(puzzle: &Puzzle<'_>) -> Self {
        let rules = puzzle.rules;
        let goal =
            if puzzle.any_alike { Goal::AllAlike } else { Goal::Board(puzzle.goals().remove(0)) };
        let encoding = if *rules == Rules::classic() { Encoding::Hours } else { Encoding::Steps };
        Self { rules: Rc::new(rules.clone()), goal, encoding, pins: rules.usual_pins() }
    }
}
