//! How to play.

use crate::base::route::{Exercise, Route};
use crate::host::Host;
use crate::part::{Never, Panel, Part, Sheet};
use crate::ui::board::chip;
use crate::ui::html::{el, link};
use crate::ui::parts::note;
use crate::ui::words::Text;

const KEYS: [(&[&str], Text); 6] = [
    (&["← ↑ ↓ →", "WASD", "HJKL"], Text::KeyMove),
    (&["Ctrl+Z", "⌘Z"], Text::Undo),
    (&["Ctrl+Y", "⇧⌘Z"], Text::Redo),
    (&["T"], Text::Hint),
    (&["Shift+Backspace"], Text::NewGame),
    (&["1–8", "B"], Text::KeyRead),
];

pub struct Help;

impl Part for Help {
    type Message = Never;

    fn update(&mut self, _: Never, _: &mut Host) {}
}

impl Panel for Help {
    fn view(&self, host: &Host) -> Sheet {
        let (words, goal) = (&host.words, host.session.game().goal());
        let paragraph = |text: Text| el("p", "").text(words.get(text));
        let keys = KEYS.into_iter().flat_map(|(keys, meaning)| {
            [
                el("dt", "").children(keys.iter().map(|key| el("kbd", "").text(key))),
                el("dd", "").text(words.get(meaning)),
            ]
        });
        let sum = el("p", "sum").flag("aria-hidden", true);
        let body = el("section", "")
            .child(sum.child(chip(2)).text("+").child(chip(2)).text("=").child(chip(4)).text("…").child(chip(goal)))
            .child(el("p", "lead").text(&words.fill(Text::HelpGoal, &[&goal.to_string()])))
            .child(paragraph(Text::HelpRule))
            .child(link("first-steps", Route::Practice(Exercise::FirstSteps)).text(words.get(Text::TryFirstSteps)))
            .child(paragraph(Text::HelpTouch).id("help-touch"))
            .child(el("dl", "card").id("help-keys").children(keys))
            .child(paragraph(Text::HelpTip))
            .child(paragraph(Text::HelpSaves))
            .child(paragraph(if host.platform.address.is_some() { Text::HelpSendLink } else { Text::HelpSendFile }))
            .children(host.platform.saves_follow_path.then(|| paragraph(Text::PathNote)))
            .child(note(words.get(Text::HelpGamepad)))
            .child(note(words.get(Text::HelpReader)))
            .child(note(words.get(Text::Credit)));
        Sheet::new(self, Text::Help, body)
    }
}
