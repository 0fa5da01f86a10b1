//! The start of each case of an input.

use shuttle::Tray;

/// What one case starts from.
pub(crate) enum Start {
    /// N: the usual start, with this many white pieces.
    Size(u32),
    Board(Tray),
}

/// The starts of all the cases, in order. A board is kept as its text, which is many times smaller than a
/// tray, so that a batch takes memory in proportion to its input.
#[derive(Default)]
pub(crate) struct Starts {
    entries: Vec<Entry>,
    /// The text of each [`Entry::Written`] and [`Entry::Tiles`], a line each.
    boards: String,
    /// The board of [`Entry::Given`].
    given: Option<Tray>,
    /// What the user should know of how the input was read.
    pub(super) notes: Vec<String>,
}

#[derive(Clone, Copy)]
enum Entry {
    Size(u32),
    Written,
    Tiles { columns: u8 },
    Given,
}

impl Starts {
    /// One case, with this board.
    pub(super) fn of_board(board: Tray) -> Self {
        Self { entries: vec![Entry::Given], given: Some(board), ..Self::default() }
    }

    pub(super) fn count(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn push_size(&mut self, size: u32) {
        self.entries.push(Entry::Size(size));
    }

    /// Adds a board whose `text` is one line, and is known to parse.
    pub(super) fn push_board(&mut self, text: &str) {
        self.entries.push(Entry::Written);
        self.boards.push_str(text);
        self.boards.push('\n');
    }

    /// Adds a board of sliding tiles. Such a board may have a tile `0`, and so need not parse as others do.
    pub(super) fn push_tiles(&mut self, board: &Tray) {
        self.entries.push(Entry::Tiles { columns: board.columns() as u8 });
        let cells: Vec<String> = board.places().map(|place| place.to_string()).collect();
        self.boards.push_str(&cells.join(" "));
        self.boards.push('\n');
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Start> {
        let mut written = self.boards.lines();
        self.entries.iter().map_while(move |entry| match *entry {
            Entry::Size(size) => Some(Start::Size(size)),
            Entry::Written => written.next().map(parsed),
            Entry::Tiles { columns } => written.next().map(|text| tiles(text, columns)),
            Entry::Given => self.given.clone().map(Start::Board),
        })
    }

    pub(super) fn first(&self) -> Start {
        self.iter().next().expect("an input with no case is refused")
    }
}

fn parsed(text: &str) -> Start {
    Start::Board(text.parse().expect("it parsed before"))
}

fn tiles(text: &str, columns: u8) -> Start {
    let cells: Vec<&str> = text.split(' ').collect();
    let board = Tray::of_tiles(&cells, columns.into());
    Start::Board(board.expect("it was read before"))
}
