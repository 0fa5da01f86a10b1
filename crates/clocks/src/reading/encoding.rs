//! The three ways to write a position as a number.

use puzzle_text::Board;

/// What a number counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// `3 6 9 12`.
    Hours,
    /// `0 1 2 3`.
    Steps,
    /// `0 90 180 270`.
    Degrees,
}

impl Encoding {
    pub(super) const ALL: [Self; 3] = [Self::Hours, Self::Steps, Self::Degrees];

    /// Whether `text` has the unit of some encoding.
    pub(super) fn may_be_named_in(text: &str) -> bool {
        Written::UNITS.iter().any(|(unit, _)| text.contains(unit))
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Hours => "hours",
            Self::Steps => "steps",
            Self::Degrees => "degrees",
        }
    }

    fn full_turn(self, size: u16) -> u16 {
        match self {
            Self::Hours => 12,
            Self::Steps => size,
            Self::Degrees => 360,
        }
    }

    /// Whether it has one whole number for a step of any of these clocks.
    pub(super) fn suits(self, sizes: &[u16]) -> bool {
        let are_alike = sizes.iter().all(|&size| size == sizes[0]);
        self == Self::Steps || are_alike && self.full_turn(sizes[0]).is_multiple_of(sizes[0])
    }

    /// What one step of a clock of this `size` adds to its number.
    pub(super) fn step(self, size: u16) -> u16 {
        self.full_turn(size) / size
    }

    /// The number of a clock that is at `position`.
    pub(super) fn write(self, position: u16, size: u16) -> u16 {
        if self == Self::Hours && position == 0 { 12 } else { position * self.step(size) }
    }

    /// The numbers that a clock of this `size` can show, for a message.
    pub(super) fn expected(self, size: u16) -> String {
        const MOST_LISTED: u16 = 6;
        if self == Self::Steps {
            return format!("steps (0 to {})", size - 1);
        }
        let mut numbers: Vec<u16> = (0..size).map(|position| self.write(position, size)).collect();
        numbers.sort_unstable();
        let words: Vec<String> = numbers.iter().map(u16::to_string).collect();
        let (last, others) = words.split_last().expect("a clock has positions");
        if size <= MOST_LISTED {
            format!("{} ({} or {last})", self.name(), others.join(", "))
        } else {
            format!("{} ({}, {} and so on to {last})", self.name(), others[0], others[1])
        }
    }
}

/// A number as it is written. `9:00` and `270°` name their encoding.
#[derive(Clone, Copy)]
pub(super) struct Written {
    pub(super) number: u16,
    pub(super) unit: Option<Encoding>,
}

impl Written {
    const UNITS: [(&str, Encoding); 4] = [
        (":00:00", Encoding::Hours),
        (":00", Encoding::Hours),
        ("°", Encoding::Degrees),
        ("º", Encoding::Degrees),
    ];

    /// `None` if `word` is no number, or too large for any encoding.
    #[inline]
    pub(super) fn parse(word: &str) -> Option<Self> {
        match puzzle_text::number(word) {
            Some(number) => Some(Self { number: number.try_into().ok()?, unit: None }),
            None => Self::parse_with_unit(word),
        }
    }

    #[cold]
    fn parse_with_unit(word: &str) -> Option<Self> {
        let (suffix, unit) = Self::UNITS.into_iter().find(|(suffix, _)| word.ends_with(suffix))?;
        let number = puzzle_text::number(word.strip_suffix(suffix)?)?.try_into().ok()?;
        Some(Self { number, unit: Some(unit) })
    }
}

/// What the numbers of a text say of their encoding.
#[derive(Default)]
pub(super) struct Votes {
    /// The encoding that is named first, as by `9:00`.
    pub(super) unit: Option<Encoding>,
    /// Only steps run together.
    has_runs: bool,
    /// How many numbers of a classic puzzle fit only this encoding. 0 and 3 fit two.
    hours: usize,
    steps: usize,
    degrees: usize,
    pub(super) has_zero: bool,
}

impl Votes {
    pub(super) fn of_numbers(numbers: &[u16]) -> Self {
        let mut votes = Self::default();
        for &number in numbers {
            votes.add(number);
        }
        votes
    }

    pub(super) fn add_board(&mut self, board: &Board<'_>) {
        self.has_runs |= board.has_runs;
        for written in board.cells.iter().filter_map(|word| Written::parse(word)) {
            self.unit = self.unit.or(written.unit);
            self.add(written.number);
        }
    }

    #[inline]
    fn add(&mut self, number: u16) {
        // Sums in place of branches, which a batch of random boards would mispredict.
        self.hours += usize::from(matches!(number, 6 | 9 | 12));
        self.steps += usize::from(matches!(number, 1 | 2));
        self.degrees += usize::from(matches!(number, 90 | 180 | 270));
        self.has_zero |= number == 0;
    }

    /// Whether a few typos could no longer change the winner.
    pub(super) fn are_settled(&self) -> bool {
        const ENOUGH: usize = 1000;
        self.hours + self.steps + self.degrees > ENOUGH
    }

    /// Going by the most, and not the first, puts the blame for a typo on the typo.
    pub(super) fn winner(&self) -> Option<Encoding> {
        let most = self.hours.max(self.steps).max(self.degrees);
        if self.has_runs {
            Some(Encoding::Steps)
        } else if most == 0 {
            None
        } else if most == self.hours {
            Some(Encoding::Hours)
        } else if most == self.steps {
            Some(Encoding::Steps)
        } else {
            Some(Encoding::Degrees)
        }
    }
}
