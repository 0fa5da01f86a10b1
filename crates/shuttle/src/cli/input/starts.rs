//! The start of each case of an input.

use std::fmt::Write;

use shuttle::Tray;

/// What one case starts from.
pub(crate) enum Start {
    /// N: the usual start, with this many white pieces.
    Size(u32),
    Board(Tray),
}

/// The starts of all the cases, in order. A board is kept as the names of its places, which are many times
/// smaller than a tray, so that a batch takes memory in proportion to its input.
#[derive(Default)]
pub(crate) struct Starts {
    entries: Vec<Entry>,
    /// The places of each [`Entry::Board`], a line each, with a space after each place.
    boards: String,
}

#[derive(Clone, Copy)]
enum Entry {
    Size(u32),
    Board { columns: u32 },
}

impl Starts {
    /// One case, with this board.
    pub(super) fn of_board(board: &Tray) -> Self {
        let mut starts = Self::default();
        starts.push_board(board);
        starts
    }

    pub(super) fn count(&self) -> usize {
        self.entries.len()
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

    pub(crate) fn iter(&self) -> impl Iterator<Item = Start> {
        let mut boards = self.boards.lines();
        self.entries.iter().map_while(move |entry| match *entry {
            Entry::Size(size) => Some(Start::Size(size)),
            Entry::Board { columns } => {
                let places: Vec<&str> = boards.next()?.split_terminator(' ').collect();
                let board = Tray::of_places(&places, columns as usize);
                Some(Start::Board(board.expect("they are the places of a tray")))
            }
        })
    }

    pub(crate) fn first(&self) -> Start {
        self.iter().next().expect("an input with no case is refused")
    }
}
