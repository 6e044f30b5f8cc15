//! The board as sprites: its tiles, and ghosts that are seen only while they move (a tile on its way into a merge, or a
//! new tile that undo takes away). Each move's sprites simply replace the last move's.

use super::html::{element, tile_class};
use crate::model::{Model, Motion};
use crate::text::Words;
use pocket2048::{Board, Cell, Size};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    pub exponent: u8,
    /// Where it comes to rest.
    pub cell: Cell,
    /// Where it sets out.
    pub from: Cell,
    /// Its class in board.css: the name of an animation, `STILL` or `UNUSED`.
    pub state: &'static str,
}

const STILL: &str = "still";
const UNUSED: &str = "unused";

impl Sprite {
    /// An element that has shown nothing yet.
    pub const BLANK: Sprite =
        Sprite { exponent: 0, cell: Cell { row: 0, col: 0 }, from: Cell { row: 0, col: 0 }, state: UNUSED };

    pub fn is_animated(&self) -> bool {
        self.state != STILL && self.state != UNUSED
    }

    pub fn style(&self) -> String {
        let [row, col, from_row, from_col] =
            [self.cell.row, self.cell.col, self.from.row, self.from.col].map(i32::from);
        format!("--row:{row};--col:{col};--dx:{};--dy:{}", from_col - col, from_row - row)
    }

    /// The coloured square with its number. A long number may break before its last three digits on a small tile.
    pub fn face(&self) -> String {
        let value = 1u64 << self.exponent;
        let label = if value < 10_000 {
            value.to_string()
        } else {
            element("span", &format!("{}<wbr>{:03}", value / 1000, value % 1000))
        };
        element(&format!(r#"b class="{} d{}""#, tile_class(self.exponent), value.ilog10() + 1), &label)
    }
}

pub struct Tiles {
    pub board: Board,
    /// Changes whenever there is something new to draw.
    pub serial: u32,
    motion: Motion,
}

impl Model {
    pub fn tiles(&self) -> Tiles {
        Tiles { board: *self.shown_game().board(), serial: self.motion.1, motion: self.motion.0 }
    }
}

impl Tiles {
    /// The markup inside `#cells`: the table that screen readers explore, which also draws the empty cells.
    pub fn table_markup(size: Size) -> String {
        element(
            "tbody",
            &element("tr role=row", &"<td role=cell><span></span></td>".repeat(size.cols())).repeat(size.rows()),
        )
    }

    /// The elements that a board of this size needs: a ghost for every tile at most, a merge for every two, and a new tile.
    pub fn pool_size(size: Size) -> usize {
        size.area() * 3 / 2 + 1
    }

    /// The same board without its animation.
    pub fn still(&self) -> Tiles {
        Tiles { motion: Motion::Still, ..*self }
    }

    /// What each cell of the table says.
    pub fn cell_texts(&self, words: &Words<'_>) -> Vec<String> {
        self.board.size().cells().map(|cell| words.cell(self.board.value(cell))).collect()
    }

    /// The points that the move scored, if this is one.
    pub fn gained(&self) -> u64 {
        let Motion::Forward(before, turn) = self.motion else { return 0 };
        before.slide(turn.direction).map_or(0, |slide| slide.gained)
    }

    fn sprites(&self) -> Vec<Sprite> {
        let tile = |cell: Cell, from: Cell, state: &'static str| Sprite {
            exponent: self.board.exponent(cell),
            cell,
            from,
            state,
        };
        let slid = |cell: Cell, from: Cell| tile(cell, from, if cell == from { STILL } else { "slide" });
        let every = |state| {
            self.board
                .size()
                .cells()
                .filter(|&cell| self.board.value(cell) != 0)
                .map(|cell| tile(cell, cell, state))
                .collect()
        };
        match self.motion {
            Motion::Still => every(STILL),
            Motion::Appear => every("grow"),
            Motion::Forward(before, turn) => {
                let mut sprites = vec![tile(turn.spawn.cell, turn.spawn.cell, "grow")];
                for travel in before.travels(turn.direction) {
                    let arrived =
                        if travel.merges { tile(travel.to, travel.to, "pop") } else { slid(travel.to, travel.from) };
                    sprites.extend(Some(arrived).filter(|arrived| !sprites.contains(arrived)));
                    sprites.extend(travel.merges.then(|| Sprite {
                        exponent: before.exponent(travel.from),
                        ..tile(travel.to, travel.from, "join")
                    }));
                }
                sprites
            }
            Motion::Backward(before, turn) => {
                let taken = Sprite {
                    exponent: 1 + u8::from(turn.spawn.is_four),
                    ..tile(turn.spawn.cell, turn.spawn.cell, "shrink")
                };
                before
                    .travels(turn.direction)
                    .iter()
                    .map(|travel| slid(travel.from, travel.to))
                    .chain([taken])
                    .collect()
            }
        }
    }

    /// What each element of the pool shows next. A sprite takes an element that has its number already, if it can:
    /// moving one costs the browser far less than laying out and painting another number.
    pub fn assign(&self, shown: &[Sprite]) -> Vec<Sprite> {
        let mut next: Vec<Sprite> = shown.iter().map(|sprite| Sprite { state: UNUSED, ..*sprite }).collect();
        let mut waiting = self.sprites();
        let fits: [fn(&Sprite, &Sprite) -> bool; 5] = [
            |old, new| {
                old.exponent == new.exponent && old.cell == new.from && !matches!(old.state, UNUSED | "join" | "shrink")
            },
            |old, new| old.exponent == new.exponent && old.state != UNUSED,
            |old, new| old.exponent == new.exponent,
            |old, _| old.exponent == 0,
            |_, _| true,
        ];
        for fits in fits {
            waiting.retain(|sprite| {
                let free = next.iter_mut().zip(shown).find(|(next, old)| next.state == UNUSED && fits(old, sprite));
                free.map(|(next, _)| *next = *sprite).is_none()
            });
        }
        next
    }
}
