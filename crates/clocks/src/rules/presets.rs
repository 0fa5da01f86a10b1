//! The well-known rules.

use super::amounts::Amounts;
use super::builder::{Layout, RulesBuilder};
use super::error::RulesError;
use super::grid::Grid;
use super::model::{Rules, Slot, Tiling};

impl RulesBuilder {
    /// The judge's task, to be changed.
    pub fn classic() -> Self {
        let moves = ["ABDE", "ABC", "BCEF", "ADG", "BDEFH", "CFI", "DEGH", "GHI", "EFHI"];
        let add = |builder: Self, letters: &str| {
            builder.listed_move(
                None,
                letters.bytes().map(|letter| i32::from(letter - b'A') + 1).collect(),
            )
        };
        moves.into_iter().fold(Self::new(&[4; 9]), add).columns(3)
    }

    /// Rubik's Clock: the front's nine dials, then the back's top, left, centre, right and bottom. A
    /// move is a set of pins on one face. The front's 15 are named as the WCA does, `UR` to `ALL`, and
    /// then as `UL+DR`; the back's 15 follow, as `back:UR`.
    pub fn rubiks_clock() -> Self {
        use Slot::{Behind, Clock, Gap};
        const QUADRANTS: [(&str, [usize; 4]); 4] = [
            ("UL", [0, 1, 3, 4]),
            ("UR", [1, 2, 4, 5]),
            ("DR", [4, 5, 7, 8]),
            ("DL", [3, 4, 6, 7]),
        ];
        const NAMED: [(&str, &str); 5] = [
            ("U", "UL+UR"),
            ("R", "UR+DR"),
            ("D", "DR+DL"),
            ("L", "UL+DL"),
            ("ALL", "UL+UR+DR+DL"),
        ];
        const MOVES: &str =
            "UR DR DL UL U R D L ALL UL+DR UR+DL UL+UR+DR UL+UR+DL UL+DR+DL UR+DR+DL";
        let front = [0, 1, 2, 3, 4, 5, 6, 7, 8].map(Clock);
        let back = [
            Behind(2),
            Clock(9),
            Behind(0),
            Clock(10),
            Clock(11),
            Clock(12),
            Behind(8),
            Clock(13),
            Behind(6),
        ];

        let mut builder = Self::new(&[12; 14]).amounts(Amounts::Any);
        for (prefix, face) in [("", front), ("back:", back)] {
            for name in MOVES.split(' ') {
                let pins = NAMED.iter().find(|named| named.0 == name).map_or(name, |named| named.1);
                let mut steps = [0; 14];
                for place in QUADRANTS
                    .iter()
                    .filter(|(pin, _)| pins.contains(pin))
                    .flat_map(|(_, places)| places)
                {
                    match face[*place] {
                        Clock(index) => steps[index] = 1,
                        Behind(index) => steps[index] = -1,
                        Gap => {}
                    }
                }
                builder = builder.named_move(&format!("{prefix}{name}"), &steps);
            }
        }
        let rows =
            front.chunks(3).zip(back.chunks(3)).map(|(front, back)| [front, &[Gap], back].concat());
        builder.layout = Layout::Drawn(rows.collect(), Tiling::Dials);
        builder
    }
}

impl Rules {
    /// The judge's task: nine clocks of four positions, and its nine moves.
    pub fn classic() -> Self {
        RulesBuilder::classic().build().expect("the classic rules are valid")
    }

    /// Lights Out: each move steps its own cell and the cells beside, above and below it.
    ///
    /// # Errors
    /// If there are no cells or more than [`MAX_CLOCKS`](crate::MAX_CLOCKS), or `states` is not 2 to
    /// [`MAX_POSITIONS`](crate::MAX_POSITIONS).
    pub fn lights_out(rows: usize, columns: usize, states: usize) -> Result<Self, RulesError> {
        let rules = Grid::new(rows, columns)?.rules(states)?.build()?;
        // So that they equal the same rules from a file.
        rules.with_columns(columns)
    }
}
