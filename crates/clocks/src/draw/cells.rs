//! Draws one cell, centred on the origin: a light, or a clock's face.

use std::f64::consts::TAU;

/// Faces with more positions than this show their value as a number, not by ticks.
const MOST_TICKS: u16 = 12;

/// What one cell shows.
pub(super) struct Cell {
    pub(super) size: u16,
    pub(super) position: u16,
    /// The symbol of the position, already escaped.
    pub(super) symbol: Option<String>,
    /// Whether the last move turned it.
    pub(super) is_turned: bool,
}

impl Cell {
    fn turned_class(&self) -> &'static str {
        if self.is_turned { " turned" } else { "" }
    }

    /// A light, with a dot if it `is_pressed`. Among more than two states it `has_label`.
    pub(super) fn light(&self, is_hexagon: bool, is_pressed: bool, has_label: bool) -> String {
        let state = if self.position == 0 { "off" } else { "on" };
        let class = format!("{state}{}", self.turned_class());
        let mut svg = if is_hexagon {
            format!(r#"<polygon class="{class}" points="0,-24 21,-12 21,12 0,24 -21,12 -21,-12"/>"#)
        } else {
            format!(r#"<rect class="{class}" x="-20" y="-20" width="40" height="40" rx="8"/>"#)
        };
        if is_pressed && has_label {
            svg += r#"<circle class="pressed" cy="13" r="4"/>"#;
        } else if is_pressed {
            svg += r#"<circle class="pressed" r="7"/>"#;
        }
        if has_label {
            let label = self.symbol.clone().unwrap_or_else(|| self.position.to_string());
            // A long label shrinks to fit the light.
            let size = (72 / label.chars().count().max(1)).clamp(6, 15);
            svg += &format!(
                r#"<text class="{state}-label" style="font-size:{size}px" y="5">{label}</text>"#
            );
        }
        svg
    }

    /// A clock's face, tinted if it `is_at_goal`.
    pub(super) fn face(&self, is_at_goal: bool) -> String {
        let has_ticks = self.size <= MOST_TICKS;
        let mut ticks = String::new();
        // Any other face marks only position 0.
        let marked_positions = if has_ticks { self.size } else { 1 };
        for position in 0..marked_positions {
            ticks += &format!("M{}L{}", self.point(position, 17.0), self.point(position, 20.0));
        }
        let done = if is_at_goal { " done" } else { "" };
        let hand = self.point(self.position, 13.5);

        let mut svg = format!(r#"<circle class="face{done}{}" r="21"/>"#, self.turned_class());
        svg += &format!(r#"<path class="tick" d="{ticks}"/>"#);
        svg += &format!(r#"<path class="hand" d="M0 0L{hand}"/><circle r="3"/>"#);
        if !has_ticks {
            // The number goes in the half that the hand is not in.
            let quarter = 4 * u32::from(self.position) / u32::from(self.size);
            let y = if quarter == 0 || quarter == 3 { 14 } else { -6 };
            svg += &format!(r#"<text class="value" y="{y}">{}</text>"#, self.position);
        }
        if let Some(symbol) = &self.symbol {
            svg += &format!(r#"<text class="value" y="33">{symbol}</text>"#);
        }
        svg
    }

    /// The point at this `radius` toward `position`.
    fn point(&self, position: u16, radius: f64) -> String {
        let angle = TAU * f64::from(position) / f64::from(self.size);
        // Adding 0 turns a rounded -0 into 0, so that every platform writes the same bytes.
        let tenths = |length: f64| (length * 10.0).round() / 10.0 + 0.0;
        format!("{} {}", tenths(radius * angle.sin()), tenths(-radius * angle.cos()))
    }
}
