//! The model as what each element of index.html should show. The browser applies whatever differs from the last time.

mod archive;
mod html;
mod panels;
mod screen;
mod speech;
mod stats;
mod study;
mod tiles;

use crate::model::Model;
use crate::text::Words;
pub use tiles::{Sprite, Tiles};

/// What of an element a patch sets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Text,
    /// Markup made here, from this crate's strings and from numbers. No text from a user or a file enters it.
    Html,
    /// `None` removes it.
    Attribute(&'static str),
    /// A field's value. A checkbox takes `on` or `off`.
    Value,
    /// Whether a dialog is open.
    Modal,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Patch {
    pub id: &'static str,
    pub part: Part,
    pub value: Option<String>,
}

struct View<'a> {
    model: &'a Model,
    words: Words<'a>,
    patches: Vec<Patch>,
}

impl View<'_> {
    fn set(&mut self, id: &'static str, part: Part, value: &str) {
        self.patches.push(Patch { id, part, value: Some(value.into()) });
    }

    fn text(&mut self, id: &'static str, text: &str) {
        self.set(id, Part::Text, text);
    }

    fn attribute(&mut self, id: &'static str, name: &'static str, value: Option<&str>) {
        self.patches.push(Patch { id, part: Part::Attribute(name), value: value.map(str::to_owned) });
    }

    fn show(&mut self, id: &'static str, is_shown: bool) {
        self.attribute(id, "hidden", (!is_shown).then_some(""));
    }
}

impl Model {
    /// Whether there is anything to draw yet. A returning player should not see a new game before their own.
    pub fn is_drawable(&self) -> bool {
        self.sync.has_started || self.sync.glimpse.is_some() || !self.has_games
    }

    pub fn has_open_panel(&self) -> bool {
        self.panel.is_some()
    }

    /// Everything but the tiles. An element that is out of sight may get no patch.
    pub fn patches(&self) -> Vec<Patch> {
        let mut view = View { model: self, words: self.words(), patches: Vec::with_capacity(48) };
        view.screen();
        view.study();
        view.panels();
        view.patches
    }
}
