//! Draws Rubik's Clock: the front and the back, each as it looks when it is toward you.

use puzzle_draw::{Cue, Motion, Point, Sprite, Stage, Storyboard, label};

use super::dials::ticks;
use super::steps::Step;
use crate::reading::{Goal, Grip, Setting};
use crate::rules::{FACES, Face, PINS, Slot};

const SIZE: Point = Point { x: 500, y: 290 };
/// The middle of the front, and of the back.
const CENTRES: [Point; 2] = [Point { x: 128, y: 158 }, Point { x: 372, y: 158 }];
const FACE_RADIUS: i32 = 112;
const DIAL_RADIUS: i32 = 23;
/// From one dial to the next. A pin is midway between four.
const PITCH: i32 = 56;
/// A wheel is this far from the middle, both across and down.
const WHEEL: i32 = 76;
const HOURS: u16 = 12;

pub(super) fn draw(setting: &Setting, steps: &[Step], storyboard: &mut Storyboard) {
    storyboard.title = "Rubik's Clock".to_owned();
    storyboard.legend =
        "The front is the face toward you at the start. A filled pin is up.".to_owned();
    storyboard.stage.size = SIZE;
    for (face, centre) in FACES.iter().zip(CENTRES) {
        add_face(setting, &mut storyboard.stage, face, centre);
    }
    for (step, drawn) in steps.iter().zip(&mut storyboard.steps) {
        let grip = step.grip.as_ref().expect("a move of Rubik's Clock");
        drawn.moves[0].note = grip.instructions().join("\n");
        drawn.moves[0].cue = Some(Cue { at: CENTRES[grip.face], art: cue(grip).into() });
    }
}

fn add_face(setting: &Setting, stage: &mut Stage, face: &Face, centre: Point) {
    let mut case = label("name", face.name, Point { x: 0, y: -FACE_RADIUS - 26 }, 18, 100);
    for (pin, _) in PINS {
        case += &circle("wheel", corner(pin, WHEEL), 20);
    }
    case += &circle("tray", Point::default(), FACE_RADIUS);
    for (pin, _) in PINS {
        case += &circle("pin", corner(pin, PITCH / 2), 6);
    }
    stage.add_still(centre, case);
    for (&slot, place) in face.dials.iter().zip(0..) {
        let x = centre.x + (place % 3 - 1) * PITCH;
        let y = centre.y + (place / 3 - 1) * PITCH;
        add_dial(setting, stage, slot, Point { x, y });
    }
}

/// The hour stands on the hub of the hand.
fn add_dial(setting: &Setting, stage: &mut Stage, slot: Slot, at: Point) {
    let (value, motion, hours_a_step) = match slot {
        Slot::Clock(index) => (index, Motion::Turns, 1),
        Slot::Behind(index) => (index, Motion::TurnsBack, HOURS - 1),
        Slot::Gap => return,
    };
    stage.add_still(at, circle("face", Point::default(), DIAL_RADIUS));
    if let Goal::Board(goal) = &setting.goal {
        let tint = circle("at-goal", Point::default(), DIAL_RADIUS - 1);
        stage.add(at, value, Motion::AppearsAt(goal[value].into()), tint);
    }
    stage.add_still(at, ticks(HOURS, DIAL_RADIUS));
    stage.add(at, value, motion, r#"<path d="M-7 -8L0 -21L7 -8z"/><circle r="11"/>"#);
    let hour = |position: u16| {
        let word = setting.word_on_dial(position * hours_a_step % HOURS);
        label("on-dark", &word, Point::default(), 13, 18).into()
    };
    let arts = (0..HOURS).map(hour).collect();
    stage.sprites.push(Sprite { at, value, motion: Motion::Changes, arts });
}

/// The pins that are up, and an arrow round the wheel with its hours. The face that is turned away is veiled.
fn cue(grip: &Grip) -> String {
    let other_face = CENTRES[1 - grip.face].x - CENTRES[grip.face].x;
    let mut art = format!(
        r#"<rect class="veil" x="{}" y="-116" width="232" height="232"/>"#,
        other_face - 116
    );
    for pin in grip.pins {
        let at = corner(pin, PITCH / 2);
        art += &circle("halo", at, 9);
        art += &circle("cue-fill", at, 11);
    }
    let wheel = corner(grip.wheel(), WHEEL);
    let outward = f64::from(wheel.x).atan2(f64::from(-wheel.y)).to_degrees().round();
    let mirror = grip.hours.signum();
    art += &format!(
        r#"<path class="cue" transform="translate({} {}) rotate({outward}) scale({mirror} 1)" d="M-26 -15A30 30 0 0 1 26 -15m-9 -3l9 3l1 -9"/>"#,
        wheel.x, wheel.y
    );
    let badge = corner(grip.wheel(), WHEEL + 37);
    art += &circle("cue-fill", badge, 14);
    art + &label("on-dark", &grip.hours.abs().to_string(), badge, 18, 24)
}

/// The point toward the corner of a `pin`, such as `UL`, that is so `far` both across and down.
fn corner(pin: &str, far: i32) -> Point {
    let x = if pin.ends_with('L') { -far } else { far };
    let y = if pin.starts_with('U') { -far } else { far };
    Point { x, y }
}

fn circle(class: &str, Point { x, y }: Point, radius: i32) -> String {
    format!(r#"<circle class="{class}" cx="{x}" cy="{y}" r="{radius}"/>"#)
}
