//! The dialog: the menu and the pages behind it.

use super::html::{button, element, pressed};
use super::{Part, Patch, View};
use crate::model::Panel;
use crate::settings::Setting;
use pocket2048::Format;

const USUAL_SIZES: [&str; 6] = ["4x4", "3x3", "5x5", "6x6", "2x4", "3x4"];
/// A longer code is copied or saved whole, but laying it out would stall the page.
const LONGEST_SHOWN_CODE: usize = 20_000;

/// The field of each setting that the settings page has.
const FIELDS: [(Setting, &str); 8] = [
    (Setting::Language, "set-language"),
    (Setting::Theme, "set-theme"),
    (Setting::Animation, "set-animation"),
    (Setting::Pad, "set-pad"),
    (Setting::Undo, "set-undo"),
    (Setting::Hints, "set-hints"),
    (Setting::Letters, "set-letters"),
    (Setting::Pace, "set-pace"),
];

impl View<'_> {
    pub(super) fn panels(&mut self) {
        if let Some(panel) = self.model.panel {
            self.panel(panel);
        }
        // The value differs, though both are blank, so the field is emptied each time its page opens or closes.
        let value = (self.model.panel != Some(Panel::Import)).then(String::new);
        self.patches.push(Patch { id: "import-text", part: Part::Value, value });
        self.set("panel", Part::Modal, if self.model.panel.is_some() { "on" } else { "off" });
    }

    fn panel(&mut self, panel: Panel) {
        let model = self.model;
        Panel::ALL.iter().for_each(|&(other, id, _)| self.show(id, other == panel));
        self.show("back", panel != Panel::Menu);
        self.text("panel-title", self.words.label(Panel::ALL[panel as usize].1).unwrap_or_default());
        let notice = model.notice.as_ref().map(|(notice, _)| self.words.notice(notice, model.game().size()));
        self.text("panel-notice", &notice.unwrap_or_default());
        match panel {
            Panel::Menu => self.show("start-autoplay", !model.game().board().is_over()),
            Panel::Boards => self.boards(),
            Panel::Archive => {
                self.set("games", Part::Html, &self.archive());
                self.show("path-note", model.surroundings.saves_follow_path);
            }
            Panel::Stats => self.set("stats", Part::Html, &self.stats()),
            Panel::Share => self.share(),
            Panel::Settings => {
                FIELDS.iter().for_each(|&(setting, id)| self.set(id, Part::Value, model.settings.get(setting)))
            }
            Panel::Help => self.show("help-path-note", model.surroundings.saves_follow_path),
            Panel::Import => {}
        }
    }

    fn boards(&mut self) {
        let (model, words) = (self.model, &self.words);
        let current = model.game().size();
        let choice = |size| {
            let best = element("small", &format!("{} {}", words.best, words.number(model.best(size))));
            button(&format!("size:{size}"), pressed(size == current), &(element("b", &words.size(size)) + &best))
        };
        let choices: String = USUAL_SIZES.iter().filter_map(|size| size.parse().ok()).map(choice).collect();
        self.set("sizes", Part::Html, &choices);
        self.set("rows", Part::Value, &current.rows().to_string());
        self.set("cols", Part::Value, &current.cols().to_string());
    }

    fn share(&mut self) {
        let shown = self.model.shown();
        let code = shown.game.export(Format::Code).unwrap_or_default();
        self.show("code", code.len() <= LONGEST_SHOWN_CODE);
        self.set("code", Part::Value, if code.len() <= LONGEST_SHOWN_CODE { &code } else { "" });
        self.text("result", &self.words.result(shown));
        self.show("copy-link", self.model.surroundings.address.is_some());
    }
}
