//! Applies a view to the document.

use crate::board::BoardPainter;
use crate::dom::{by_id, document, focus};
use crate::patch::Mounted;
use pocket2048_app::{Node, View};
use wasm_bindgen::JsCast;
use web_sys::HtmlDialogElement;

pub struct Painter {
    root: Mounted,
    game: Mounted,
    sheet: Mounted,
    speech: Mounted,
    drop_zone: Mounted,
    /// It is made once the first view has put the board's frame in place.
    board: Option<BoardPainter>,
    is_dialog_open: bool,
}

impl Painter {
    pub fn new() -> Painter {
        let [root, game, sheet, speech, drop_zone] =
            ["page", "game", "sheet", "speech", "drop-zone"].map(Mounted::adopt);
        Painter { root, game, sheet, speech, drop_zone, board: None, is_dialog_open: false }
    }

    /// `is_behind` says that keys come faster than frames. Returns whether it left the screen reader's text for later.
    pub fn draw(&mut self, view: View, is_behind: bool) -> bool {
        let focused = document().active_element();
        self.root.set_attributes(view.root.map(|(name, value)| (name, value.into())).into());
        self.game.update(view.game);
        self.drop_zone.set_children(vec![Node::Text(view.drop_label)]);
        self.draw_dialog(view.panel);
        let is_burst = self.board.get_or_insert_with(BoardPainter::new).draw(&view.tiles, &view.empty_cell, is_behind);
        if !is_burst {
            self.speech.set_children(vec![Node::Text(view.speech)]);
        }
        if let Some(lost) = focused.filter(|element| !element.is_connected()) {
            self.refocus(&lost.id());
        }
        is_burst
    }

    fn draw_dialog(&mut self, panel: Option<pocket2048_app::Element>) {
        let was_open = std::mem::replace(&mut self.is_dialog_open, panel.is_some());
        let dialog = || by_id("panel").unchecked_into::<HtmlDialogElement>();
        match panel {
            Some(sheet) => {
                self.sheet.update(sheet);
                if !was_open {
                    let _ = dialog().show_modal();
                }
            }
            None if was_open => {
                dialog().close();
                self.sheet.set_children(Vec::new());
            }
            None => {}
        }
    }

    /// The focused element has gone. Unless the browser has put the focus somewhere, it goes to a safe place nearby.
    fn refocus(&self, id: &str) {
        let is_nowhere = document().active_element().is_none_or(|element| element.id().is_empty());
        if is_nowhere && !focus(id) {
            focus(if self.is_dialog_open { "panel-title" } else { "board" });
        }
    }
}
