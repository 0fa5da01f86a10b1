//! The text of `show` for sliding tiles: each board, with the push that comes next.
//!
//! ```text
//! 1–2. 1, 3 left    3. 5 up
//! hole: RR          hole: D
//!  _ ←1 ←3           1  3  _
//!  4  2  5           4  2 ↑5
//! ```

use std::io::{self, Write};

use puzzle_cli::{Highlight, MARK, Steps, write_panels};
use puzzle_draw::numbering;
use shuttle::{Game, Heading, Push, Tray};

use super::diagram::each_place;

pub(super) fn write(out: &mut dyn Write, game: &Game, steps: Steps<'_>) -> io::Result<()> {
    let moves: Vec<u32> = steps.moves.collect();
    let pushes = game.pushes(&moves, steps.wrong_move);
    let captions = |push: &Push| captions(push, steps.wrong_move);
    let names = game.start().places().map(|place| place.to_string().chars().count());
    let painter = Painter { name_width: names.fold(1, usize::max), highlight: steps.highlight };
    let board_width = game.start().columns() * (painter.name_width + 2);
    let caption_widths = pushes.iter().flat_map(captions).map(|line| line.chars().count());
    let wide = caption_widths.fold(board_width, usize::max);

    let mut board = game.start().clone();
    let each_push_and_the_end = pushes.iter().map(Some).chain([None]);
    let panels = each_push_and_the_end.map(|next| {
        let Some(push) = next else {
            let ending = if game.is_goal(&board) { "solved" } else { "not solved" };
            return painter.panel([ending.to_owned(), String::new()], &board, None);
        };
        let panel = painter.panel(captions(push), &board, next);
        for &code in &moves[push.moves.clone()] {
            game.play(&mut board, code).expect("only legal moves are shown");
        }
        panel
    });
    write_panels(out, wide, panels)
}

/// The two lines above a board: what to do, and the same in the game's notation.
fn captions(push: &Push, wrong_move: Option<usize>) -> [String; 2] {
    let mut action = format!("{}. {}", numbering(&push.moves), push.words);
    if wrong_move == Some(push.moves.end) {
        action += &format!(" {MARK}");
    }
    [action, push.note.clone()]
}

struct Painter {
    name_width: usize,
    highlight: Highlight,
}

impl Painter {
    /// The tiles of the `next` push have an arrow, so that they show without colour too.
    fn panel(&self, captions: [String; 2], board: &Tray, next: Option<&Push>) -> Vec<String> {
        let width = self.name_width + 1;
        let places = each_place(board, width, |cell| {
            let place = board.at(cell);
            match next.filter(|push| push.cells.contains(&cell)) {
                Some(push) => {
                    let tile = format!("{}{place}", arrow(push.heading));
                    self.highlight.of(format_args!("{tile:>width$}"))
                }
                None => format!("{place:>width$}"),
            }
        });
        let rows = places.chunks(board.columns()).map(|row| row.join(" "));
        captions.into_iter().chain(rows).collect()
    }
}

fn arrow(heading: Heading) -> char {
    match heading {
        Heading::Up => '↑',
        Heading::Down => '↓',
        Heading::Left | Heading::Anticlockwise => '←',
        Heading::Right | Heading::Clockwise => '→',
    }
}
