//! Draws the tiles from a fixed pool of elements, and the table for screen readers.

use crate::dom::{by_id, document, now};
use crate::patch::Mounted;
use pocket2048_app::sprites::pool_size;
use pocket2048_app::{Node, Sprite, Tiles};
use web_sys::Element;

/// Moves closer together than this would only show the first frames of their animations, so they show none.
const BLUR_MILLIS: u64 = 60;
/// After this many such moves in a row nobody can follow by ear, so the screen reader's text may wait a moment.
const BURST_MOVES: u32 = 3;

struct Slot {
    element: Element,
    face: Option<Mounted>,
    sprite: Sprite,
    /// Each animation has two names, because only a change of name starts one again.
    has_second_name: bool,
}

pub struct BoardPainter {
    table: Mounted,
    pool: Vec<Slot>,
    shown: Option<Tiles>,
    drawn_at: u64,
    /// How many moves in a row came too fast for an animation.
    blurred_moves: u32,
    gain_has_second_name: bool,
}

impl BoardPainter {
    /// The board's frame must be in the document.
    pub fn new() -> BoardPainter {
        let table = Mounted::adopt("cells");
        BoardPainter {
            table,
            pool: Vec::new(),
            shown: None,
            drawn_at: 0,
            blurred_moves: 0,
            gain_has_second_name: false,
        }
    }

    /// Returns whether the move is part of a burst, in which case the table is left for a later drawing.
    pub fn draw(&mut self, tiles: &Tiles, empty_cell: &str, is_behind: bool) -> bool {
        let last = self.shown.replace(*tiles);
        let is_resized = last.is_none_or(|last| last.board.size() != tiles.board.size());
        if is_resized {
            self.make_pool(pool_size(tiles.board.size()));
        }
        let has_changed = last != Some(*tiles);
        if has_changed {
            let pause = now().abs_diff(std::mem::replace(&mut self.drawn_at, now()));
            // On a slow device the pause is long however fast the moves are, and animating would keep it so.
            let is_blur = pause < BLUR_MILLIS || is_behind;
            self.blurred_moves = if is_blur && !is_resized { self.blurred_moves.saturating_add(1) } else { 0 };
            self.draw_tiles(&if is_blur { tiles.still() } else { *tiles });
        }
        let is_burst = has_changed && self.blurred_moves >= BURST_MOVES;
        if !is_burst {
            self.table.set_children(vec![Node::Element(Box::new(tiles.table(empty_cell)))]);
        }
        is_burst
    }

    fn make_pool(&mut self, slots: usize) {
        let layer = by_id("tiles");
        layer.set_text_content(None);
        let slot = |_| {
            let element = document().create_element("div").expect("div is a tag");
            let _ = layer.append_child(&element);
            Slot { element, face: None, sprite: Sprite::BLANK, has_second_name: false }
        };
        self.pool = (0..slots).map(slot).collect();
    }

    fn draw_tiles(&mut self, tiles: &Tiles) {
        let shown: Vec<Sprite> = self.pool.iter().map(|slot| slot.sprite).collect();
        for (slot, sprite) in self.pool.iter_mut().zip(tiles.assign(&shown)) {
            slot.show(sprite);
        }
        if let gained @ 1.. = tiles.gained()
            && let Some(gain) = document().get_element_by_id("gain")
        {
            self.gain_has_second_name = !self.gain_has_second_name;
            gain.set_text_content(Some(&format!("+{gained}")));
            gain.set_class_name(if self.gain_has_second_name { "float-again" } else { "float" });
        }
    }
}

impl Slot {
    fn show(&mut self, sprite: Sprite) {
        let shown = std::mem::replace(&mut self.sprite, sprite);
        if (sprite.exponent, sprite.is_quiet) != (shown.exponent, shown.is_quiet) {
            match &mut self.face {
                Some(face) => face.update(sprite.face()),
                None => drop(self.element.append_child(self.face.insert(Mounted::create(sprite.face())).dom())),
            }
        }
        if (sprite.cell, sprite.from) != (shown.cell, shown.from) {
            let _ = self.element.set_attribute("style", &sprite.style());
        }
        if sprite.role != shown.role || sprite.role.is_animated() {
            self.has_second_name = sprite.role == shown.role && !self.has_second_name;
            self.element
                .set_class_name(&[sprite.role.class(), if self.has_second_name { "-again" } else { "" }].concat());
        }
    }
}
