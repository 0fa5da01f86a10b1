//! The rules of Rubik's Clock.
//!
//! Each face has nine dials and four pins. A move pushes some pins up and turns a wheel, which turns
//! the four dials round each of those pins. A corner's two dials share an axle, so there are 14 clocks.

use super::amounts::Amounts;
use super::builder::{Layout, RulesBuilder};
use super::model::Slot::{Behind, Clock, Gap};
use super::model::{Rules, Slot, Tiling};

const DIALS: usize = 14;

const FRONT: [Slot; 9] =
    [Clock(0), Clock(1), Clock(2), Clock(3), Clock(4), Clock(5), Clock(6), Clock(7), Clock(8)];
const BACK: [Slot; 9] = [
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

/// One side of the clock.
pub(crate) struct Face {
    pub(crate) name: &'static str,
    /// In reading order, as they are seen when this face is toward you.
    pub(crate) dials: [Slot; 9],
}

pub(crate) const FACES: [Face; 2] =
    [Face { name: "front", dials: FRONT }, Face { name: "back", dials: BACK }];

/// Each pin, and the places on its face of the dials round it.
pub(crate) const PINS: [(&str, [usize; 4]); 4] =
    [("UL", [0, 1, 3, 4]), ("UR", [1, 2, 4, 5]), ("DR", [4, 5, 7, 8]), ("DL", [3, 4, 6, 7])];

/// The pins that are up for one move.
pub(crate) struct PinSet {
    /// The WCA's name, or where it has none, that of cubing.js.
    pub(crate) short_name: &'static str,
    pub(crate) pins: &'static [&'static str],
}

/// The WCA names this many sets, and they come first.
const WCA_SETS: usize = 9;

pub(crate) const PIN_SETS: [PinSet; 15] = [
    PinSet { short_name: "UR", pins: &["UR"] },
    PinSet { short_name: "DR", pins: &["DR"] },
    PinSet { short_name: "DL", pins: &["DL"] },
    PinSet { short_name: "UL", pins: &["UL"] },
    PinSet { short_name: "U", pins: &["UL", "UR"] },
    PinSet { short_name: "R", pins: &["UR", "DR"] },
    PinSet { short_name: "D", pins: &["DR", "DL"] },
    PinSet { short_name: "L", pins: &["UL", "DL"] },
    PinSet { short_name: "ALL", pins: &["UL", "UR", "DR", "DL"] },
    PinSet { short_name: "MUL", pins: &["UL", "DR"] },
    PinSet { short_name: "MUR", pins: &["UR", "DL"] },
    PinSet { short_name: "URw", pins: &["UL", "UR", "DR"] },
    PinSet { short_name: "ULw", pins: &["UL", "UR", "DL"] },
    PinSet { short_name: "DLw", pins: &["UL", "DR", "DL"] },
    PinSet { short_name: "DRw", pins: &["UR", "DR", "DL"] },
];

impl PinSet {
    /// How far one step of this move on `face` turns each clock.
    fn steps(&self, face: &[Slot; 9]) -> [i32; DIALS] {
        let mut steps = [0; DIALS];
        for (pin, places) in PINS {
            if !self.pins.contains(&pin) {
                continue;
            }
            for place in places {
                match face[place] {
                    Clock(index) => steps[index] = 1,
                    Behind(index) => steps[index] = -1,
                    Gap => {}
                }
            }
        }
        steps
    }
}

impl RulesBuilder {
    /// Rubik's Clock: the front's nine dials, then the back's top, left, centre, right and bottom. A
    /// move is a set of pins on one face. The front's 15 are named as the WCA does, `UR` to `ALL`, and
    /// then as `UL+DR`; the back's 15 follow, as `back:UR`.
    pub fn rubiks_clock() -> Self {
        Self::with_pin_sets(&PIN_SETS)
    }

    /// [Rubik's Clock](Self::rubiks_clock) with only the moves of WCA scrambles: `UR` to `ALL` on the
    /// front, and those nine on the back.
    pub fn rubiks_clock_wca() -> Self {
        Self::with_pin_sets(&PIN_SETS[..WCA_SETS])
    }

    fn with_pin_sets(sets: &[PinSet]) -> Self {
        let mut builder = Self::new(&[12; DIALS]).amounts(Amounts::Any);
        for (prefix, face) in [("", FRONT), ("back:", BACK)] {
            for (index, set) in sets.iter().enumerate() {
                let name =
                    if index < WCA_SETS { set.short_name.to_owned() } else { set.pins.join("+") };
                builder = builder.named_move(&format!("{prefix}{name}"), &set.steps(&face));
            }
        }
        let mut rows = Vec::new();
        for (front, back) in FRONT.chunks(3).zip(BACK.chunks(3)) {
            rows.push([front, &[Gap], back].concat());
        }
        builder.layout = Layout::Drawn(rows, Tiling::Dials);
        builder
    }
}

impl Rules {
    /// Whether these are the rules of one of the two presets, so that the WCA's notation serves.
    pub(crate) fn is_rubiks_clock(&self) -> bool {
        let has_back = self.rows[0].contains(&BACK[0]);
        let has_their_moves = [2 * WCA_SETS, 2 * PIN_SETS.len()].contains(&self.moves());
        has_back && has_their_moves && self.amounts == Amounts::Any && self.symbols.is_none()
    }
}
