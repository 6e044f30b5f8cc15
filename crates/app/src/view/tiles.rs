//! The board as sprites. Every cell owns a tile, and a ghost that is seen only while it moves: a tile on its way into
//! a merge, or a new tile that undo takes away. So the elements never change, and a new move simply replaces the old.

use super::html::{element, tile_class};
use crate::model::{Model, Motion};
use crate::text::Words;
use pocket2048::{Board, Cell, Size};

const SPRITES_PER_CELL: usize = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sprite {
    /// 0 for a sprite that is not in use.
    pub exponent: u8,
    /// The name of its animation in style.css.
    pub animation: &'static str,
    /// The columns and rows from its own cell to the other end of its way.
    pub offset: (i8, i8),
}

impl Sprite {
    /// Switching between two names for each animation restarts it without a forced layout.
    pub fn class(&self, is_odd: bool) -> String {
        let digits = (1u64 << self.exponent).ilog10() + 1;
        format!(
            "{} d{digits} {}{}",
            tile_class(self.exponent),
            self.animation,
            if is_odd && !self.animation.is_empty() { "-again" } else { "" }
        )
    }

    /// `place` is the sprite's place in [`Tiles::sprites`].
    pub fn style(&self, size: Size, place: usize) -> String {
        let (row, col) = (place % size.area() / size.cols(), place % size.cols());
        format!("--row:{row};--col:{col};--dx:{};--dy:{}", self.offset.0, self.offset.1)
    }

    /// A long number may break before its last three digits on a small tile.
    pub fn label(&self) -> String {
        match 1u64 << self.exponent {
            1 => String::new(),
            value @ ..10_000 => value.to_string(),
            value => format!("<span>{}<wbr>{:03}</span>", value / 1000, value % 1000),
        }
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

    /// The markup inside `#tiles`, in the order of [`Tiles::sprites`].
    pub fn sprite_markup(size: Size) -> String {
        let sprite = |place| format!(r#"<div style="{}"></div>"#, Sprite::default().style(size, place));
        (0..SPRITES_PER_CELL * size.area()).map(sprite).collect()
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

    /// The ghost of each cell, and then the tile of each.
    pub fn sprites(&self) -> Vec<Sprite> {
        let size = self.board.size();
        let place = |cell: Cell| usize::from(cell.row) * size.cols() + usize::from(cell.col);
        let offset = |own: Cell, other: Cell| (other.col as i8 - own.col as i8, other.row as i8 - own.row as i8);
        let mut ghosts = vec![Sprite::default(); size.area()];
        let mut tiles: Vec<Sprite> =
            size.cells().map(|cell| Sprite { exponent: self.board.exponent(cell), ..Sprite::default() }).collect();
        let mut slide = |own: Cell, from: Cell| {
            if own != from {
                tiles[place(own)] = Sprite { animation: "slide", offset: offset(own, from), ..tiles[place(own)] };
            }
        };
        match self.motion {
            Motion::Still => {}
            Motion::Appear => {
                tiles.iter_mut().filter(|tile| tile.exponent != 0).for_each(|tile| tile.animation = "grow")
            }
            Motion::Forward(before, turn) => {
                let travels = before.travels(turn.direction);
                travels.iter().filter(|travel| !travel.merges).for_each(|travel| slide(travel.to, travel.from));
                for travel in travels.iter().filter(|travel| travel.merges) {
                    let exponent = before.exponent(travel.from);
                    ghosts[place(travel.from)] =
                        Sprite { exponent, animation: "join", offset: offset(travel.from, travel.to) };
                    tiles[place(travel.to)].animation = "pop";
                }
                tiles[place(turn.spawn.cell)].animation = "grow";
            }
            Motion::Backward(before, turn) => {
                before.travels(turn.direction).iter().for_each(|travel| slide(travel.from, travel.to));
                ghosts[place(turn.spawn.cell)] =
                    Sprite { exponent: 1 + u8::from(turn.spawn.is_four), animation: "shrink", offset: (0, 0) };
            }
        }
        ghosts.append(&mut tiles);
        ghosts
    }
}
