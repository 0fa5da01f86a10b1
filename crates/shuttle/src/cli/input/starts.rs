//! The start of each case of an input.

use std::fmt::Write;

use shuttle::Tray;

/// What one case starts from.
pub(super) enum Start {
    /// N: the usual start, with this many white pieces.
    Size(u32),
    Board(Tray),
}

/// The starts of all the cases, in order. A board is kept as the names of its places, which are many times
/// smaller than a tray, so that a batch takes memory in proportion to its input.
#[derive(Default)]
pub(super) struct Starts<'t> {
    entries: Vec<Entry>,
    /// The places of each [`Entry::Board`], a line each, with a space after each place.
    boards: String,
    /// The cases that have a title, by their index, ascending.
    titles: Vec<(usize, &'t str)>,
}

#[derive(Clone, Copy)]
enum Entry {
    Size(u32),
    Board { columns: u32 },
}

impl<'t> Starts<'t> {
    pub(super) fn count(&self) -> usize {
        self.entries.len()
    }

    /// Gives the next case its `title`, if it has one.
    pub(super) fn push_title(&mut self, title: Option<&'t str>) {
        self.titles.extend(title.map(|title| (self.entries.len(), title)));
    }

    pub(super) fn push_size(&mut self, size: u32) {
        self.entries.push(Entry::Size(size));
    }

    pub(super) fn push_board(&mut self, board: &Tray) {
        self.entries.push(Entry::Board { columns: board.columns() as u32 });
        for place in board.places() {
            let _ = write!(self.boards, "{place} ");
        }
        self.boards.push('\n');
    }

    /// Each start, with its title.
    pub(super) fn each(self) -> impl Iterator<Item = (Start, Option<&'t str>)> {
        let mut titles = self.titles.into_iter().peekable();
        let mut next_line = 0;
        self.entries.into_iter().enumerate().map(move |(index, entry)| {
            let start = match entry {
                Entry::Size(size) => Start::Size(size),
                Entry::Board { columns } => {
                    let line = self.boards[next_line..].lines().next().unwrap_or_default();
                    next_line += line.len() + 1;
                    Start::Board(tray_of(line, columns))
                }
            };
            (start, titles.next_if(|&(case, _)| case == index).map(|(_, title)| title))
        })
    }
}

fn tray_of(line: &str, columns: u32) -> Tray {
    let places: Vec<&str> = line.split_terminator(' ').collect();
    Tray::of_places(&places, columns as usize).expect("they are the places of a tray")
}
