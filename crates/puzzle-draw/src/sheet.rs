//! One SVG of a whole solution: the board before each step, with that step marked, and then the end. It lies on a
//! card of its own, so that it reads on any page.

use puzzle_text::xml_escaped;

use crate::BOARD_STYLE;
use crate::limit::TooLargeToDraw;
use crate::stage::{Motion, Point, Sprite, Stage, width};
use crate::storyboard::{Change, Cue, Step, Storyboard, numbering, with_repeats};

const MOST_BOARDS: usize = 500;
const MOST_CELLS: usize = 50_000;

const MARGIN: i32 = 36;
/// The room for the title and the legend.
const HEADING: i32 = 56;
/// The room for a line of a caption.
const LINE: i32 = 20;
const LARGE_FONT: i32 = 16;
const SMALL_FONT: i32 = 13;
/// Boards stand in one row while they fit this width.
const PAGE_WIDTH: i32 = 1100;

/// One board of the sheet.
struct Panel {
    /// The numbers of its moves.
    numbers: String,
    words: String,
    note: String,
    board: String,
}

impl Storyboard {
    /// The picture of `show --svg`.
    ///
    /// # Errors
    /// If it would have too many boards, or too many cells in all.
    pub fn svg(&self) -> Result<String, TooLargeToDraw> {
        let boards = if self.is_map { 1 } else { self.steps.len() + 1 };
        if boards > MOST_BOARDS || boards * self.stage.values.len() > MOST_CELLS {
            let limit = format!("{MOST_BOARDS} boards, with {MOST_CELLS} pieces or clocks in all");
            return Err(TooLargeToDraw::past(limit));
        }
        let start = self.stage.values.iter().map(|value| value.start).collect();
        let panels = if self.is_map { vec![self.map(start)] } else { self.panels(start) };
        Ok(self.sheet(&panels))
    }

    fn map(&self, start: Vec<usize>) -> Panel {
        let mut board = self.stage.drawn(&start, &[]);
        let moves = self.steps.iter().flat_map(|step| &step.moves);
        board.extend(moves.filter_map(|made| made.cue.as_ref()).map(drawn_cue));
        let length = self.length();
        let plural = if length == 1 { "" } else { "s" };
        Panel::unnumbered(format!("{length} move{plural}"), board)
    }

    fn panels(&self, mut values: Vec<usize>) -> Vec<Panel> {
        let mut panels = Vec::new();
        let mut made = 0;
        for step in &self.steps {
            let first = &step.moves[0];
            let mut board = self.stage.drawn(&values, &first.changes);
            board.extend(first.cue.as_ref().map(drawn_cue));
            let mut words = with_repeats(&first.words, first.times);
            if self.wrong_move == Some(made + 1) {
                words += " ✗ wrong";
            }
            let numbers = numbering(&(made..made + step.length())) + ".";
            panels.push(Panel { numbers, words, note: first.note.clone(), board });
            self.stage.play(&mut values, step);
            made += step.length();
        }
        panels.push(Panel::unnumbered(self.ending(), self.stage.drawn(&values, &[])));
        panels
    }

    fn sheet(&self, panels: &[Panel]) -> String {
        let note_lines = panels.iter().map(|panel| panel.note.lines().count()).fold(0, usize::max);
        let caption_height = (1 + note_lines as i32) * LINE + 4;
        let pitch = Point {
            x: panels.iter().map(Panel::caption_width).fold(self.stage.size.x, i32::max) + MARGIN,
            y: caption_height + self.stage.size.y + MARGIN,
        };
        let count = panels.len() as i32;
        let across = panels_across(count, pitch);
        let down = (count + across - 1) / across;
        let heading_width = width(&self.title, LARGE_FONT).max(width(&self.legend, SMALL_FONT));

        let mut svg = self.opening(Point {
            x: MARGIN + (across * pitch.x).max(heading_width + MARGIN),
            y: MARGIN + HEADING + down * pitch.y,
        });
        for (panel, index) in panels.iter().zip(0..) {
            let x = MARGIN + index % across * pitch.x;
            let y = MARGIN + HEADING + index / across * pitch.y;
            let board = placed(Point { x: 0, y: caption_height }, &panel.board);
            svg += &placed(Point { x, y }, &(panel.caption() + &board));
        }
        svg + "</svg>\n"
    }

    /// All that comes before the first board.
    fn opening(&self, Point { x: width, y: height }: Point) -> String {
        let title = xml_escaped(&self.title);
        let legend = xml_escaped(&self.legend);
        // The card's outline is one pixel wide, and must lie inside the picture.
        let card_width = width - 1;
        let card_height = height - 1;
        let title_y = MARGIN + LARGE_FONT / 2;
        let legend_y = title_y + LINE;
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" class="board" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">
<title>{title}</title>
<style>
{BOARD_STYLE}</style>
<rect class="card" x="0.5" y="0.5" width="{card_width}" height="{card_height}" rx="16"/>
<text class="caption" font-size="{LARGE_FONT}" x="{MARGIN}" y="{title_y}">{title}</text>
<text class="caption faint" font-size="{SMALL_FONT}" x="{MARGIN}" y="{legend_y}">{legend}</text>
"#
        )
    }
}

impl Panel {
    fn unnumbered(words: String, board: String) -> Self {
        Self { numbers: String::new(), words, note: String::new(), board }
    }

    fn caption_width(&self) -> i32 {
        let first_line = width(&self.numbers, LARGE_FONT) + width(&self.words, LARGE_FONT);
        self.note.lines().map(|line| width(line, SMALL_FONT)).fold(first_line, i32::max)
    }

    fn caption(&self) -> String {
        let numbers = &self.numbers;
        let words = xml_escaped(&self.words);
        let mut svg = format!(
            r#"<text class="caption" font-size="{LARGE_FONT}" y="{LARGE_FONT}"><tspan class="faint">{numbers}</tspan> {words}</text>"#
        );
        for (line, number) in self.note.lines().zip(1..) {
            let y = LARGE_FONT + number * LINE - 2;
            let line = xml_escaped(line);
            svg += &format!(
                r#"<text class="caption faint" font-size="{SMALL_FONT}" y="{y}">{line}</text>"#
            );
        }
        svg
    }
}

/// How many panels stand in a row: all if they fit a page, and else enough to make the sheet as wide as a slide.
fn panels_across(count: i32, pitch: Point) -> i32 {
    let is_enough = |&across: &i32| {
        let down = (count + across - 1) / across;
        let fills_page = (across + 1) * pitch.x > PAGE_WIDTH;
        fills_page && 3 * across * pitch.x >= 4 * down * pitch.y
    };
    (1..count).find(is_enough).unwrap_or(count)
}

impl Stage {
    fn play(&self, values: &mut [usize], step: &Step) {
        for made in &step.moves {
            for &Change { value, by } in &made.changes {
                let sum = values[value] as i64 + i64::from(by) * made.times as i64;
                values[value] = sum.rem_euclid(self.values[value].size as i64) as usize;
            }
        }
    }

    /// The board that has these `values`, before a move that makes the `next` changes.
    fn drawn(&self, values: &[usize], next: &[Change]) -> String {
        let mut coming = vec![0; values.len()];
        for change in next {
            coming[change.value] = change.by;
        }
        self.sprites.iter().filter_map(|sprite| self.posed(sprite, values, &coming)).collect()
    }

    /// `None` if the sprite is not to be seen.
    fn posed(&self, sprite: &Sprite, values: &[usize], coming: &[i32]) -> Option<String> {
        let Sprite { at, value, motion, ref arts } = *sprite;
        let turned = |sign: &str| {
            let degrees = 360.0 * values[value] as f64 / self.values[value].size as f64;
            format!(r#"<g transform="rotate({sign}{degrees:.1})">{}</g>"#, arts[0])
        };
        Some(match motion {
            Motion::Stays => placed(at, &arts[0]),
            Motion::Glides => placed(self.places[values[value]], &arts[0]),
            Motion::Turns => placed(at, &turned("")),
            Motion::TurnsBack => placed(at, &turned("-")),
            Motion::Changes => placed(at, &arts[values[value]]),
            Motion::AppearsAt(shown) if values[value] == shown => placed(at, &arts[0]),
            Motion::Foretells if coming[value] > 0 => placed(at, &arts[0]),
            Motion::Foretells if coming[value] < 0 => placed(at, &arts[1]),
            Motion::AppearsAt(_) | Motion::Foretells => return None,
        })
    }
}

fn drawn_cue(cue: &Cue) -> String {
    placed(cue.at, &cue.art)
}

fn placed(Point { x, y }: Point, svg: &str) -> String {
    format!("<g transform=\"translate({x} {y})\">{svg}</g>\n")
}
