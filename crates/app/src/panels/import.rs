//! Bringing a game, a board or a backup in.

use crate::base::effect::{Effect, Expect};
use crate::host::Host;
use crate::part::{Panel, Part, Sheet};
use crate::transfer;
use crate::ui::html::{button, el, field, form};
use crate::ui::parts::note;
use crate::ui::words::Text;

#[derive(Default)]
pub struct Import {
    text: String,
}

pub enum Message {
    Edit(String),
    Import,
    ChooseFile,
}

impl Part for Import {
    type Message = Message;

    fn update(&mut self, message: Message, host: &mut Host) {
        match message {
            Message::Edit(text) => self.text = text,
            Message::Import => transfer::take_text(self.text.clone(), host),
            Message::ChooseFile => host.effects.push(Effect::Pick(Expect::Game)),
        }
    }
}

impl Panel for Import {
    fn view(&self, host: &Host) -> Sheet {
        let words = &host.words;
        let text = field("textarea", "import-text", &self.text, Message::Edit)
            .attr("rows", "5")
            .attr("autocapitalize", "off")
            .flag("spellcheck", false);
        let buttons = el("div", "row even")
            .child(el("button", "primary").id("import-now").text(words.get(Text::Import)))
            .child(button("choose-file", Message::ChooseFile).text(words.get(Text::ChooseFile)));
        let label = el("label", "").child(el("span", "").text(words.get(Text::PasteHere))).child(text);
        let body = el("section", "")
            .child(form("import-form", Message::Import).class("stack").child(label).child(buttons))
            .child(note(words.get(Text::ImportNote)))
            .child(note(words.get(Text::OriginalGameNote)));
        Sheet::new(self, Text::Import, body)
    }
}
