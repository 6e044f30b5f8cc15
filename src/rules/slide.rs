//! The merge rule. It exists once, in [`slide_row`]; a direction only chooses which cells form a row.

use super::board::{Board, Cell, MAX_SIDE, Size};

/// The way a move pushes the tiles. `direction as usize` is its place in [`Direction::ALL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
#[cfg_attr(feature = "internal", derive(serde::Serialize, serde::Deserialize))]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    /// Up, down, left, right.
    pub const ALL: [Direction; 4] = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];

    /// `"up"`, `"down"`, `"left"` or `"right"`.
    pub fn name(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }

    /// The reverse of [`Direction::name`].
    pub fn from_name(name: &str) -> Option<Direction> {
        Direction::ALL.into_iter().find(|direction| direction.name() == name)
    }

    /// How many lines slide, and how long each is.
    pub(crate) fn lines(self, size: Size) -> (usize, usize) {
        match self {
            Direction::Up | Direction::Down => (size.cols(), size.rows()),
            Direction::Left | Direction::Right => (size.rows(), size.cols()),
        }
    }

    /// The cell of a line that is `place` steps from the wall the tiles move towards.
    pub(crate) fn cell(self, size: Size, line: usize, place: usize) -> Cell {
        let (row, col) = match self {
            Direction::Up => (place, line),
            Direction::Down => (size.rows() - 1 - place, line),
            Direction::Left => (line, place),
            Direction::Right => (line, size.cols() - 1 - place),
        };
        Cell { row: row as u8, col: col as u8 }
    }
}

/// One row after sliding left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RowSlide {
    /// The new exponents.
    pub row: [u8; 8],
    /// The sum of the tiles that merging made.
    pub gained: u64,
    /// For each place that held a tile, the place where that tile ended.
    pub destinations: [u8; 8],
}

/// Slides a row of exponents left; pad a shorter row with zeros. A tile merges at most once.
///
/// ```
/// let slid = pocket2048::slide_row([1, 1, 1, 1, 0, 0, 0, 0]);
/// assert_eq!((&slid.row[..4], slid.gained), (&[2, 2, 0, 0][..], 8));
/// ```
#[inline]
pub fn slide_row(row: [u8; 8]) -> RowSlide {
    let mut slid = RowSlide { row: [0; MAX_SIDE], gained: 0, destinations: [0; MAX_SIDE] };
    let mut filled = 0;
    let mut mergeable = 0;
    for (place, exponent) in row.into_iter().enumerate().filter(|&(_, exponent)| exponent != 0) {
        if exponent == mergeable {
            slid.row[filled - 1] = exponent.saturating_add(1);
            slid.gained = slid.gained.saturating_add(2 << exponent.min(62));
            mergeable = 0;
        } else {
            slid.row[filled] = exponent;
            filled += 1;
            mergeable = exponent;
        }
        slid.destinations[place] = filled as u8 - 1;
    }
    slid
}

/// A board after a slide and before the new tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slide {
    /// The tiles where they came to rest.
    pub board: Board,
    /// The points scored.
    pub gained: u64,
}

/// Where one tile goes in a slide. Two tiles with the same `to` merge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Travel {
    /// Where it was.
    pub from: Cell,
    /// Where it ends; the same cell if it stays.
    pub to: Cell,
    /// Whether it becomes part of a larger tile.
    pub merges: bool,
}

impl Board {
    /// Slides every tile, or gives `None` if that changes nothing.
    pub fn slide(&self, direction: Direction) -> Option<Slide> {
        let (lines, length) = direction.lines(self.size());
        let mut slide = Slide { board: *self, gained: 0 };
        for line in 0..lines {
            let slid = slide_row(self.line(direction, line));
            slide.gained += slid.gained;
            for place in 0..length {
                slide.board.set(direction.cell(self.size(), line, place), slid.row[place]);
            }
        }
        (slide.board != *self).then_some(slide)
    }

    /// The moves that change the board, in the order of [`Direction::ALL`]. There is none when the game is over.
    pub fn legal_moves(&self) -> impl Iterator<Item = Direction> + use<> {
        let board = *self;
        Direction::ALL.into_iter().filter(move |&direction| board.slide(direction).is_some())
    }

    /// Where each tile goes in a slide.
    pub fn travels(&self, direction: Direction) -> Vec<Travel> {
        let (lines, length) = direction.lines(self.size());
        let mut travels = Vec::new();
        for line in 0..lines {
            let row = self.line(direction, line);
            let slid = slide_row(row);
            for place in (0..length).filter(|&place| row[place] != 0) {
                let destination = usize::from(slid.destinations[place]);
                travels.push(Travel {
                    from: direction.cell(self.size(), line, place),
                    to: direction.cell(self.size(), line, destination),
                    merges: slid.row[destination] != row[place],
                });
            }
        }
        travels
    }

    /// One line as a row that slides left.
    #[inline]
    pub(crate) fn line(&self, direction: Direction, line: usize) -> [u8; MAX_SIDE] {
        let mut row = [0; MAX_SIDE];
        for (place, exponent) in row.iter_mut().enumerate().take(direction.lines(self.size()).1) {
            *exponent = self.exponent(direction.cell(self.size(), line, place));
        }
        row
    }
}
