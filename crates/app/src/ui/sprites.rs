//! The board as sprites: its tiles, and ghosts that are seen only while they move (a tile on its way into a merge, or a
//! new tile that undo takes away). Each move's sprites simply replace the last move's.

use super::board::tile_class;
use super::html::{Element, el};
use super::spotlight::Spotlight;
use crate::base::motion::Motion;
use pocket2048::{Board, Cell, Size};

/// What a sprite is doing.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Unused,
    Still,
    Slide,
    /// A ghost on its way into a merge.
    Join,
    /// The tile that a merge made.
    Pop,
    Grow,
    /// A ghost that undo takes away.
    Shrink,
}

impl Role {
    /// Its class in board.css.
    pub fn class(self) -> &'static str {
        ["unused", "still", "slide", "join", "pop", "grow", "shrink"][self as usize]
    }

    pub fn is_animated(self) -> bool {
        !matches!(self, Role::Unused | Role::Still)
    }

    fn stays_visible(self) -> bool {
        !matches!(self, Role::Unused | Role::Join | Role::Shrink)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Sprite {
    pub exponent: u8,
    /// Where it comes to rest.
    pub cell: Cell,
    /// Where it sets out.
    pub from: Cell,
    pub role: Role,
    /// The spotlight is on other cells.
    pub is_quiet: bool,
}

impl Sprite {
    /// An element that has shown nothing yet.
    pub const BLANK: Sprite = Sprite {
        exponent: 0,
        cell: Cell { row: 0, col: 0 },
        from: Cell { row: 0, col: 0 },
        role: Role::Unused,
        is_quiet: false,
    };

    pub fn style(&self) -> String {
        let [row, col, from_row, from_col] =
            [self.cell.row, self.cell.col, self.from.row, self.from.col].map(i32::from);
        format!("--row:{row};--col:{col};--dx:{};--dy:{}", from_col - col, from_row - row)
    }

    /// The coloured square with its number. A long number may break before its last three digits on a small tile.
    pub fn face(&self) -> Element {
        let number = (1u64 << self.exponent).to_string();
        let quiet = if self.is_quiet { " quiet" } else { "" };
        let face = el::<()>("b", &format!("{} d{}{quiet}", tile_class(self.exponent), number.len()));
        if number.len() <= 4 {
            return face.text(&number).into_element();
        }
        let (thousands, rest) = number.split_at(number.len() - 3);
        face.child(el("span", "").text(thousands).child(el("wbr", "")).text(rest)).into_element()
    }
}

/// The elements that a board of this size needs: a ghost for every tile at most, a merge for every two, and a new tile.
pub fn pool_size(size: Size) -> usize {
    size.area() * 3 / 2 + 1
}

/// A board and how it came about. There is something new to draw whenever it differs from the last.
#[derive(Clone, Copy, PartialEq)]
pub struct Tiles {
    pub board: Board,
    pub(crate) motion: Motion,
    pub(crate) spotlight: Spotlight,
}

impl Tiles {
    /// The same board without its animation.
    pub fn still(&self) -> Tiles {
        Tiles { motion: Motion::Still, ..*self }
    }

    /// The body of the table that screen readers explore, which also draws the empty cells.
    pub fn table(&self, empty: &str) -> Element {
        let cell = |&value: &u64| {
            let text = if value == 0 { empty.into() } else { value.to_string() };
            el("td", "").attr("role", "cell").child(el("span", "").text(&text))
        };
        let row = |values: Vec<u64>| el("tr", "").attr("role", "row").children(values.iter().map(cell));
        el::<()>("tbody", "").children(self.board.values().into_iter().map(row)).into_element()
    }

    /// The points that the move scored, if this is one.
    pub fn gained(&self) -> u64 {
        let Motion::Forward(before, turn) = self.motion else { return 0 };
        before.slide(turn.direction).map_or(0, |slide| slide.gained)
    }

    fn sprites(&self) -> Vec<Sprite> {
        let resting = |cell: Cell, role: Role| Sprite {
            exponent: self.board.exponent(cell),
            cell,
            from: cell,
            role,
            is_quiet: self.spotlight.quietens(cell),
        };
        let sliding = |from: Cell, cell: Cell| Sprite {
            from,
            ..resting(cell, if cell == from { Role::Still } else { Role::Slide })
        };
        let mut sprites = Vec::new();
        match self.motion {
            Motion::Still | Motion::Appear => {
                let role = if self.motion == Motion::Still { Role::Still } else { Role::Grow };
                let filled = self.board.size().cells().filter(|&cell| self.board.value(cell) != 0);
                sprites.extend(filled.map(|cell| resting(cell, role)));
            }
            Motion::Forward(before, turn) => {
                // The coach shows a move without its new tile.
                sprites.extend(Some(resting(turn.spawn.cell, Role::Grow)).filter(|new| new.exponent != 0));
                for travel in before.travels(turn.direction) {
                    if !travel.merges {
                        sprites.push(sliding(travel.from, travel.to));
                        continue;
                    }
                    let merged = resting(travel.to, Role::Pop);
                    if !sprites.contains(&merged) {
                        sprites.push(merged);
                    }
                    sprites.push(Sprite {
                        exponent: merged.exponent - 1,
                        from: travel.from,
                        role: Role::Join,
                        ..merged
                    });
                }
            }
            Motion::Backward(before, turn) => {
                sprites.extend(before.travels(turn.direction).iter().map(|travel| sliding(travel.to, travel.from)));
                let exponent = 1 + u8::from(turn.spawn.is_four);
                sprites.push(Sprite { exponent, ..resting(turn.spawn.cell, Role::Shrink) });
            }
        }
        sprites
    }

    /// What each element of the pool shows next. A sprite takes an element that has its number already, if it can:
    /// moving one costs the browser far less than laying out and painting another number.
    pub fn assign(&self, shown: &[Sprite]) -> Vec<Sprite> {
        let is_same_tile = |old: &Sprite, new: &Sprite| {
            old.exponent == new.exponent && old.cell == new.from && old.role.stays_visible()
        };
        let is_painted = |old: &Sprite, new: &Sprite| old.exponent == new.exponent && old.role != Role::Unused;
        let has_number = |old: &Sprite, new: &Sprite| old.exponent == new.exponent;
        let is_blank = |old: &Sprite, _: &Sprite| old.exponent == 0;
        let best_first: [fn(&Sprite, &Sprite) -> bool; 5] =
            [is_same_tile, is_painted, has_number, is_blank, |_, _| true];

        let mut next: Vec<Sprite> = shown.iter().map(|sprite| Sprite { role: Role::Unused, ..*sprite }).collect();
        let mut waiting = self.sprites();
        for fits in best_first {
            waiting.retain(|sprite| {
                let free =
                    (0..shown.len()).find(|&place| next[place].role == Role::Unused && fits(&shown[place], sprite));
                free.inspect(|&place| next[place] = *sprite).is_none()
            });
        }
        next
    }
}
