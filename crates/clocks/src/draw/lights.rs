//! Draws a grid of lights, with its rows and columns numbered, and a ring on each press.

use std::rc::Rc;

use puzzle_draw::{Art, CELL, Cue, Motion, Point, Sprite, Stage, Storyboard, label};

use super::steps::Step;
use crate::reading::Setting;
use crate::{Amounts, Rules};

/// The room on the left and above, for the numbers.
const MARGIN: i32 = 22;
/// Rows of hexagons lie closer than rows of squares.
const HEXAGON_ROW: i32 = 42;
/// The colours of the states after the first. More states start again.
const LIT_COLOURS: [&str; 6] = ["#ffd84d", "#8fd3f7", "#ffb0c2", "#a9e59b", "#d0bafa", "#ffc08a"];
/// An outline round a light that is about to change.
const CHANGING: &str = r#"<rect class="cue" x="-23" y="-23" width="46" height="46" rx="10"/>"#;

/// Where a light is. Rows and columns count from 1.
struct Spot {
    row: usize,
    column: usize,
    at: Point,
}

pub(super) fn draw(setting: &Setting, steps: &[Step], storyboard: &mut Storyboard) {
    let spots = add_lights(setting, &mut storyboard.stage);
    if setting.rules.is_lights_out() {
        mark_presses(&setting.rules, steps, &spots, storyboard);
    } else {
        outline_changes(&spots, storyboard);
    }
}

/// For moves that belong to no one light.
fn outline_changes(spots: &[Spot], storyboard: &mut Storyboard) {
    storyboard.title = "Lights".to_owned();
    storyboard.legend = "The outlined lights change next.".to_owned();
    let arts: Rc<[Art]> = [CHANGING.into(), CHANGING.into()].into();
    for (value, &Spot { at, .. }) in spots.iter().enumerate() {
        let outline = Sprite { at, value, motion: Motion::Foretells, arts: arts.clone() };
        storyboard.stage.sprites.push(outline);
    }
}

fn mark_presses(rules: &Rules, steps: &[Step], spots: &[Spot], storyboard: &mut Storyboard) {
    storyboard.title = "Lights Out".to_owned();
    storyboard.legend = if storyboard.is_map {
        "Press each ringed light, in any order.".to_owned()
    } else {
        "The ringed light is pressed next.".to_owned()
    };
    let column_word = if rules.is_staggered() { "cell" } else { "column" };
    for (step, drawn) in steps.iter().zip(&mut storyboard.steps) {
        let Spot { row, column, at } = spots[step.made.number as usize - 1];
        let press = &mut drawn.moves[0];
        press.words = format!("row {row}, {column_word} {column}");
        if rules.amounts() != Amounts::Forward {
            press.words += &format!(": {:+}", step.made.steps);
        }
        press.note = format!("light {}", step.made.number);
        press.cue = Some(Cue { at, art: ring(&step.amount(rules.amounts())).into() });
    }
}

/// Returns the spot of each light.
fn add_lights(setting: &Setting, stage: &mut Stage) -> Vec<Spot> {
    let rules = &*setting.rules;
    let are_hexagons = rules.is_staggered();
    let row_height = if are_hexagons { HEXAGON_ROW } else { CELL };
    let rows = rules.rows(&vec![0; rules.clocks()]);
    stage.size = Point {
        x: 2 * MARGIN + rules.columns() as i32 * CELL,
        y: MARGIN + (rows.len() as i32 - 1) * row_height + CELL + 6,
    };
    let arts: Rc<[Art]> =
        (0..rules.positions()).map(|state| light(setting, state).into()).collect();

    let mut numbers = String::new();
    let mut number =
        |number: usize, at| numbers += &label("faint", &number.to_string(), at, 12, 20);
    let mut spots = Vec::new();
    for (places, row) in rows.iter().zip(1..) {
        let spare_cells = if are_hexagons { rules.columns() - places.len() } else { 0 };
        let left = MARGIN + spare_cells as i32 * CELL / 2;
        let y = MARGIN + (row as i32 - 1) * row_height + CELL / 2;
        number(row, Point { x: left - MARGIN / 2, y });
        for (place, column) in places.iter().zip(1..) {
            let at = Point { x: left + (column as i32 - 1) * CELL + CELL / 2, y };
            // The cells of a hexagon are counted along each row, and stand in no columns.
            if row == 1 && !are_hexagons {
                number(column, Point { x: at.x, y: MARGIN / 2 });
            }
            let Some((value, _)) = *place else { continue };
            stage.sprites.push(Sprite { at, value, motion: Motion::Changes, arts: arts.clone() });
            spots.push(Spot { row, column, at });
        }
    }
    stage.add_still(Point::default(), numbers);
    spots
}

/// A light has its word, so that its state shows without colour too.
fn light(setting: &Setting, state: u16) -> String {
    let (paint, ink) = match usize::from(state).checked_sub(1) {
        Some(lit) => (format!(r#"fill="{}""#, LIT_COLOURS[lit % LIT_COLOURS.len()]), ""),
        None => (r#"class="unlit""#.to_owned(), "dim"),
    };
    let shape = if setting.rules.is_staggered() {
        format!(r#"<path {paint} d="M0 -26l22.5 13v26L0 26l-22.5 -13v-26z"/>"#)
    } else {
        format!(r#"<rect {paint} x="-22" y="-22" width="44" height="44" rx="9"/>"#)
    };
    shape + &label(ink, &word_on_light(setting, state), Point::default(), 13, 29)
}

/// In a ring, a 0 or a 1 would look like a count of presses.
fn word_on_light(setting: &Setting, state: u16) -> String {
    match setting.rules.positions() {
        2 if setting.rules.symbols().is_none() => ["off", "on"][usize::from(state)].to_owned(),
        _ => setting.word(state),
    }
}

/// The mark of a press, with its `amount` in a badge.
fn ring(amount: &str) -> String {
    let ring = r#"<circle class="halo" r="18"/><circle class="cue" r="18"/>"#;
    if amount.is_empty() {
        return ring.to_owned();
    }
    let text = label("on-dark", amount, Point { x: 11, y: -15 }, 11, 20);
    format!(r#"{ring}<rect class="cue-fill" y="-22" width="22" height="14" rx="7"/>{text}"#)
}
