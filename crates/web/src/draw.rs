//! Applies the view to the document, touching only what differs from the last drawing.

use crate::dom::{by_id, document, select_all};
use crate::runtime::now;
use pocket2048::Size;
use pocket2048_app::Model;
use pocket2048_app::text::{Language, Words};
use pocket2048_app::view::{Part, Patch, Sprite, Tiles};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlDialogElement, HtmlElement, HtmlInputElement};

/// Moves closer together than this would only show the first frames of their animations, so they show none.
const BLUR_MILLIS: u64 = 45;
/// After this many such moves in a row nobody can follow by ear, so the screen reader's text may wait a moment.
const BURST_MOVES: u32 = 3;

#[derive(Default)]
pub struct Canvas {
    language: Option<Language>,
    /// The panel holds most of the labels, and is translated only when it shows.
    panel_language: Option<Language>,
    applied: Vec<Patch>,
    board: Option<BoardCanvas>,
}

struct BoardCanvas {
    size: Size,
    serial: Option<u32>,
    drawn_at: u64,
    blurred_moves: u32,
    cells: Vec<(HtmlElement, String)>,
    /// Each with what it shows, and which of its animation's two names it has.
    sprites: Vec<(HtmlElement, Sprite, bool)>,
    gain_is_odd: bool,
}

impl Canvas {
    /// Returns whether it left something for a later drawing.
    pub fn draw(&mut self, model: &Model) -> bool {
        if !model.is_drawable() {
            return false;
        }
        let words = model.words();
        if self.language.replace(words.language) != Some(words.language) {
            translate("game", &words);
            self.board = None;
        }
        if model.has_open_panel() && self.panel_language.replace(words.language) != Some(words.language) {
            translate("panel", &words);
        }
        let tiles = model.tiles();
        self.board.take_if(|board| board.size != tiles.board.size());
        let board = self.board.get_or_insert_with(|| BoardCanvas::new(&tiles));
        let has_changed = board.serial.replace(tiles.serial) != Some(tiles.serial);
        if has_changed {
            board.draw_tiles(&tiles);
        }
        let is_burst = has_changed && board.blurred_moves >= BURST_MOVES;
        if !is_burst {
            board.draw_table(&tiles, &words);
        }
        self.apply_changes(model.patches().into_iter().filter(|patch| !is_burst || patch.id != "speech"));
        is_burst
    }

    fn apply_changes(&mut self, patches: impl Iterator<Item = Patch>) {
        let mut focused = None;
        for patch in patches {
            let known = self.applied.iter().position(|old| old.id == patch.id && old.part == patch.part);
            if known.is_some_and(|place| self.applied[place] == patch) {
                continue;
            }
            if matches!(patch.part, Part::Html | Part::Attribute("hidden" | "data-mode" | "data-attempt"))
                && focused.is_none()
            {
                focused = document().active_element().filter(|element| !element.id().is_empty());
            }
            apply(&patch);
            match known {
                Some(place) => self.applied[place] = patch,
                None => self.applied.push(patch),
            }
        }
        focused.iter().for_each(keep_focus);
    }
}

fn translate(id: &str, words: &Words<'_>) {
    for element in select_all(&by_id(id), "[data-text],[data-label]") {
        let text = |attribute: &str| words.label(&element.get_attribute(attribute)?);
        if let Some(label) = text("data-label") {
            let _ = element.set_attribute("aria-label", label);
        } else {
            element.set_text_content(text("data-text"));
        }
    }
}

fn apply(patch: &Patch) {
    let (element, value) = (by_id(patch.id), patch.value.as_deref().unwrap_or_default());
    match patch.part {
        Part::Text => set_text(&element, value),
        Part::Html => element.set_inner_html(value),
        Part::Attribute(name) if patch.value.is_some() => drop(element.set_attribute(name, value)),
        Part::Attribute(name) => drop(element.remove_attribute(name)),
        Part::Value => {
            let field: &HtmlInputElement = element.unchecked_ref();
            if field.type_() == "checkbox" { field.set_checked(value == "on") } else { field.set_value(value) }
        }
        Part::Modal if value == "on" => drop(element.unchecked_ref::<HtmlDialogElement>().show_modal()),
        Part::Modal => element.unchecked_ref::<HtmlDialogElement>().close(),
    }
}

/// Reuses the text node, so that play makes no garbage.
fn set_text(element: &Element, text: &str) {
    match element.first_child().filter(|_| !text.is_empty()) {
        Some(node) => node.set_node_value(Some(text)),
        None => element.set_text_content(Some(text)),
    }
}

/// If the focused element was replaced or hidden, the focus goes to its successor, or else to a safe place nearby.
fn keep_focus(was_focused: &Element) {
    let is_visible = |element: &HtmlElement| element.offset_width() > 0;
    let has_moved_on = document().active_element().is_some_and(|now| now != *was_focused && !now.id().is_empty());
    if has_moved_on || is_visible(was_focused.unchecked_ref()) {
        return;
    }
    let candidates = [was_focused.id().as_str(), "panel-title", "board"].map(|id| document().get_element_by_id(id));
    if let Some(element) = candidates.into_iter().flatten().map(JsCast::unchecked_into).find(is_visible) {
        let _ = element.focus();
    }
}

impl BoardCanvas {
    fn new(tiles: &Tiles) -> BoardCanvas {
        let size = tiles.board.size();
        let (table, layer) = (by_id("cells"), by_id("tiles"));
        table.set_inner_html(&Tiles::table_markup(size));
        layer.set_inner_html(&"<div></div>".repeat(Tiles::pool_size(size)));
        BoardCanvas {
            size,
            serial: None,
            drawn_at: 0,
            blurred_moves: 0,
            cells: select_all(&table, "span").into_iter().map(|cell| (cell, String::new())).collect(),
            sprites: select_all(&layer, "div").into_iter().map(|element| (element, Sprite::BLANK, false)).collect(),
            gain_is_odd: false,
        }
    }

    fn draw_table(&mut self, tiles: &Tiles, words: &Words<'_>) {
        for ((element, shown), text) in
            self.cells.iter_mut().zip(tiles.cell_texts(words)).filter(|((_, shown), text)| shown != text)
        {
            set_text(element, &text);
            *shown = text;
        }
    }

    fn draw_tiles(&mut self, tiles: &Tiles) {
        let is_blur = now().abs_diff(std::mem::replace(&mut self.drawn_at, now())) < BLUR_MILLIS;
        self.blurred_moves = if is_blur { self.blurred_moves.saturating_add(1) } else { 0 };
        let tiles = if is_blur { &tiles.still() } else { tiles };
        let next = tiles.assign(&self.sprites.iter().map(|sprite| sprite.1).collect::<Vec<_>>());
        for ((element, shown, is_odd), sprite) in self.sprites.iter_mut().zip(next) {
            if sprite.exponent != shown.exponent {
                element.set_inner_html(&sprite.face());
            }
            if (sprite.cell, sprite.from) != (shown.cell, shown.from) {
                let _ = element.set_attribute("style", &sprite.style());
            }
            if sprite.state != shown.state || sprite.is_animated() {
                *is_odd = sprite.state == shown.state && !*is_odd;
                element.set_class_name(&[sprite.state, if *is_odd { "-again" } else { "" }].concat());
            }
            *shown = sprite;
        }
        if let gained @ 1.. = tiles.gained() {
            self.gain_is_odd = !self.gain_is_odd;
            let gain = by_id("gain");
            set_text(&gain, &format!("+{gained}"));
            gain.set_class_name(if self.gain_is_odd { "float" } else { "float-again" });
        }
    }
}
