//! The cells that a sentence speaks of. They are ringed, and every other tile loses its colour.

use super::html::{Html, el};
use super::words::{Text, Words};
use pocket2048::{Board, Cell, Reason};

/// The colour of the rings. The sentence beside the board says the same in words.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tone {
    #[default]
    Good,
    Bad,
}

/// The default has no cells, and leaves the board as it is.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Spotlight {
    /// A bit for each cell of the largest board, so that a scene stays `Copy`.
    cells: u64,
    tone: Tone,
}

fn bit(cell: Cell) -> u64 {
    1 << (8 * cell.row + cell.col)
}

/// Puts an element over a cell, in a grid that covers the board.
pub fn cell_style(cell: Cell) -> String {
    format!("grid-area:{}/{}", cell.row + 1, cell.col + 1)
}

impl Spotlight {
    /// Empty cells may be among them.
    pub fn on(cells: impl IntoIterator<Item = Cell>, tone: Tone) -> Spotlight {
        Spotlight { cells: cells.into_iter().map(bit).fold(0, |all, cell| all | cell), tone }
    }

    /// On what a reason speaks of. One that is about room has the cells that are still free.
    pub fn on_reason(reason: Reason, board: &Board, tone: Tone) -> Spotlight {
        match reason {
            Reason::Danger { .. } | Reason::Cramped { .. } => Spotlight::on(board.empty_cells(), tone),
            _ => Spotlight::on(reason.cells(board), tone),
        }
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.cells & bit(cell) != 0
    }

    pub fn quietens(&self, cell: Cell) -> bool {
        self.cells != 0 && !self.has(cell)
    }

    /// What is ringed, for screen readers. It is empty if nothing is.
    pub fn in_words(&self, board: &Board, words: &Words) -> String {
        let mut cells = Vec::new();
        for cell in board.size().cells().filter(|&cell| self.has(cell)) {
            let [row, col] = [cell.row, cell.col].map(|place| (place + 1).to_string());
            cells.push(match board.value(cell) {
                0 => words.fill(Text::SaidGapAt, &[&row, &col]),
                tile => words.fill(Text::SaidTileAt, &[&row, &col, &tile.to_string()]),
            });
        }
        if cells.is_empty() { String::new() } else { words.fill(Text::SaidMarked, &[&words.list(&cells)]) }
    }

    pub(super) fn rings<M>(&self, board: &Board, words: &Words) -> Option<Html<M>> {
        // A ring with a new id is a new element, which waits for the slide to end before it shows.
        let ring = |cell: Cell| {
            let id = format!("ring-{}-{}-{}", cell.row + 1, cell.col + 1, board.value(cell));
            el("i", "").id(&id).attr("style", &cell_style(cell))
        };
        (self.cells != 0).then(|| {
            el("div", if self.tone == Tone::Bad { "bad" } else { "" })
                .id("rings")
                .attr("role", "img")
                .label(&self.in_words(board, words))
                .children(board.size().cells().filter(|&cell| self.has(cell)).map(ring))
        })
    }
}
