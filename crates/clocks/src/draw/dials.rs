//! Draws clocks and locks as dials, each with its position written below it.

use std::collections::HashSet;
use std::f64::consts::TAU;
use std::rc::Rc;

use puzzle_draw::{Art, Motion, Point, Sprite, Stage, Storyboard, label};

use super::steps::Step;
use crate::reading::{Goal, Setting};
use crate::{Amounts, Rules};

/// The room for a dial and its word.
const PITCH: Point = Point { x: 80, y: 96 };
const RADIUS: i32 = 30;
/// A dial with more positions marks only the first.
const MOST_TICKS: u16 = 12;
/// Rules that give no shape are one row. Past so many clocks, that row is wrapped.
const MOST_IN_ONE_ROW: usize = 6;

const HAND: &str = r#"<path class="hand" d="M0 0V-14"/><circle r="3.5"/>"#;
/// An arc over the top of a dial that is about to turn, with its head on the right or on the left.
const CLOCKWISE: &str = r#"<path class="cue" d="M-33 -12A35 35 0 0 1 33 -12m-8 -5l8 5l3 -9"/>"#;
const ANTICLOCKWISE: &str =
    r#"<path class="cue" d="M33 -12A35 35 0 0 0 -33 -12m8 -5l-8 5l-3 -9"/>"#;

pub(super) fn draw(setting: &Setting, steps: &[Step], storyboard: &mut Storyboard) {
    let rules = &*setting.rules;
    let title = if *rules == Rules::classic() { "The Clocks" } else { "A lock" };
    storyboard.title = title.to_owned();
    storyboard.legend = legend(setting).to_owned();
    add_dials(setting, &mut storyboard.stage);
    for (step, drawn) in steps.iter().zip(&mut storyboard.steps) {
        drawn.moves[0].note = direction(rules.amounts(), step.made.steps);
    }
}

fn legend(setting: &Setting) -> &'static str {
    match setting.goal {
        Goal::Board(_) => "Arrows show which dials turn next. A dot marks each goal.",
        Goal::AllAlike => "Arrows show which dials turn next. All must end alike.",
    }
}

/// What the sign and the number in a move's word mean.
fn direction(amounts: Amounts, steps: i32) -> String {
    let way = if steps < 0 { "backward" } else { "forward" };
    match (amounts, steps.abs()) {
        (Amounts::Forward, _) => String::new(),
        (Amounts::Either, _) => way.to_owned(),
        (Amounts::Any, 1) => format!("1 step {way}"),
        (Amounts::Any, count) => format!("{count} steps {way}"),
    }
}

fn add_dials(setting: &Setting, stage: &mut Stage) {
    let rules = &*setting.rules;
    let columns = columns(rules);
    let rows = rules.clocks().div_ceil(columns);
    stage.size = Point { x: columns as i32 * PITCH.x, y: rows as i32 * PITCH.y };

    let below = Point { x: 0, y: RADIUS + 14 };
    let word = |position| label("name", &setting.word(position), below, 14, PITCH.x - 6).into();
    let words: Rc<[Art]> = (0..rules.positions()).map(word).collect();
    let arrows: Rc<[Art]> = [CLOCKWISE.into(), ANTICLOCKWISE.into()].into();
    for (value, &size) in rules.sizes().iter().enumerate() {
        let x = (value % columns) as i32 * PITCH.x + PITCH.x / 2;
        let y = (value / columns) as i32 * PITCH.y + PITCH.x / 2;
        let at = Point { x, y };
        add_face(setting, stage, at, value);
        stage.add_still(at, rim(setting, size));
        stage.add(at, value, Motion::Turns, HAND);
        stage.sprites.push(Sprite { at, value, motion: Motion::Changes, arts: words.clone() });
        stage.sprites.push(Sprite { at, value, motion: Motion::Foretells, arts: arrows.clone() });
    }
}

fn columns(rules: &Rules) -> usize {
    let clocks = rules.clocks();
    if rules.columns() < clocks || clocks <= MOST_IN_ONE_ROW {
        return rules.columns();
    }
    (2 * clocks).isqrt() + 1
}

/// Adds the bare face of the clock at this index. Its goal has a dot, and the face is tinted once it is there.
fn add_face(setting: &Setting, stage: &mut Stage, at: Point, clock: usize) {
    stage.add_still(at, format!(r#"<circle class="face" r="{RADIUS}"/>"#));
    let Goal::Board(goal) = &setting.goal else { return };
    let tint = format!(r#"<circle class="at-goal" r="{}"/>"#, RADIUS - 1);
    stage.add(at, clock, Motion::AppearsAt(goal[clock].into()), tint);
    let Point { x, y } = toward(goal[clock], setting.rules.sizes()[clock], RADIUS + 1);
    stage.add_still(at, format!(r#"<circle class="goal" cx="{x}" cy="{y}" r="3"/>"#));
}

/// The marks round a dial of this `size`: its words if they are few, and else ticks.
fn rim(setting: &Setting, size: u16) -> String {
    if size > MOST_TICKS {
        return ticks(1, RADIUS);
    }
    let Some(words) = short_words(setting, size) else { return ticks(size, RADIUS) };
    let font = if size > 8 { 7 } else { 9 };
    let numeral = |(word, position): (&String, u16)| {
        label("numeral", word, toward(position, size, RADIUS - 8), font, 13)
    };
    words.iter().zip(0..).map(numeral).collect()
}

/// The words of a dial, cut to the fewest letters that tell them apart. `None` if two letters do not.
fn short_words(setting: &Setting, size: u16) -> Option<Vec<String>> {
    let words: Vec<String> = (0..size).map(|position| setting.word(position)).collect();
    let is_short = |word: &String| word.chars().count() <= 2;
    if words.iter().all(is_short) {
        return Some(words);
    }
    // Part of a number would be another number.
    if words.iter().any(|word| word.contains(char::is_numeric)) {
        return None;
    }
    let cut_to = |letters| words.iter().map(|word| word.chars().take(letters).collect()).collect();
    let all_differ = |cut: &Vec<String>| cut.iter().collect::<HashSet<_>>().len() == cut.len();
    [1, 2].into_iter().map(cut_to).find(all_differ)
}

/// So many ticks, inside a face of this `radius`.
pub(super) fn ticks(count: u16, radius: i32) -> String {
    let tick = |position| {
        let degrees = 360.0 * f64::from(position) / f64::from(count);
        format!(r#"<path transform="rotate({degrees:.1})" d="M0 {}v2"/>"#, 4 - radius)
    };
    format!(r#"<g class="tick">{}</g>"#, (0..count).map(tick).collect::<String>())
}

/// The point at this `radius` toward a `position` of a dial of this `size`.
fn toward(position: u16, size: u16, radius: i32) -> Point {
    let angle = TAU * f64::from(position) / f64::from(size);
    let scaled = |part: f64| (part * f64::from(radius)).round() as i32;
    Point { x: scaled(angle.sin()), y: scaled(-angle.cos()) }
}
