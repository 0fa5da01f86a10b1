//! The three ways to write where a clock stands.

use clap::ValueEnum;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Encoding {
    Hours,
    Steps,
    Degrees,
}

/// An encoding, for clocks whose number of positions it can express.
#[derive(Clone, Copy, Debug)]
pub(super) struct Dial {
    pub(super) encoding: Encoding,
    positions: u16,
    /// What one step adds to a value.
    unit: u16,
}

impl Dial {
    /// `None` if a step would not be a whole number of hours or degrees.
    pub(super) fn new(encoding: Encoding, positions: u16) -> Option<Self> {
        let full_turn = match encoding {
            Encoding::Hours => 12,
            Encoding::Steps => positions,
            Encoding::Degrees => 360,
        };
        full_turn.is_multiple_of(positions).then_some(Self {
            encoding,
            positions,
            unit: full_turn / positions,
        })
    }

    /// The steps past twelve o'clock that `value` stands for. Both 0 and a full turn are twelve.
    #[inline]
    pub(super) fn steps(self, value: u16) -> Option<u16> {
        let steps = value / self.unit;
        (steps * self.unit == value && steps <= self.positions)
            .then_some(if steps == self.positions { 0 } else { steps })
    }

    pub(super) fn value(self, steps: u16) -> u16 {
        if steps == 0 && self.encoding == Encoding::Hours { 12 } else { steps * self.unit }
    }

    /// Steps, which suit any clock.
    pub(super) fn of_steps(positions: u16) -> Self {
        Self { encoding: Encoding::Steps, positions, unit: 1 }
    }

    /// The values that are allowed, for a message.
    pub(super) fn expected(self) -> String {
        let (name, first) = match self.encoding {
            Encoding::Hours => ("hours", 1),
            Encoding::Steps => return format!("steps from 0 to {}", self.positions - 1),
            Encoding::Degrees => ("degrees", 0),
        };
        let value = |index: u16| ((first + index) * self.unit).to_string();
        let last = value(self.positions - 1);
        match self.positions {
            ..=6 => format!(
                "{name}: {} or {last}",
                (0..self.positions - 1).map(value).collect::<Vec<_>>().join(", ")
            ),
            _ => format!("{name}: {}, {} and so on to {last}", value(0), value(1)),
        }
    }
}

/// The encoding of the classic puzzle that most of `values` need; `None` if each is 0 or 3, which
/// fit two. Going by the most, not the first, puts the blame for a typo on the typo.
pub(super) fn classic_encoding(values: &[u16]) -> Option<Encoding> {
    let mut seen = [0usize; 272];
    values.iter().for_each(|&value| seen[usize::from(value.min(271))] += 1);
    let votes = |telling: &[usize]| telling.iter().map(|&value| seen[value]).sum::<usize>();
    let tally = [
        (Encoding::Degrees, votes(&[90, 180, 270])),
        (Encoding::Steps, votes(&[1, 2])),
        (Encoding::Hours, votes(&[6, 9, 12])),
    ];
    tally
        .into_iter()
        .filter(|&(_, votes)| votes > 0)
        .max_by_key(|&(_, votes)| votes)
        .map(|(encoding, _)| encoding)
}
