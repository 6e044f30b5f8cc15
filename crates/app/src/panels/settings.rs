//! The settings. Each control holds the whole of them as they would be after a press.

use crate::base::settings::{Animation, Choice, Language, Settings, Theme};
use crate::base::sound::Cue;
use crate::feedback;
use crate::host::Host;
use crate::part::{Panel, Part, Sheet};
use crate::ui::html::{Html, button, el};
use crate::ui::parts::{heading, option, options};
use crate::ui::words::Text;

pub struct SettingsPanel;

impl Part for SettingsPanel {
    type Message = Settings;

    fn update(&mut self, settings: Settings, host: &mut Host) {
        let before = host.settings;
        host.change_settings(settings);
        // A sample shows what was chosen.
        if (settings.sound && !before.sound) || (settings.vibration && !before.vibration) {
            feedback::give(Cue::NewLargest(7), false, host);
        }
    }
}

/// `names` follows the order of the choices.
fn chooser<C: Choice>(
    id: &str,
    title: Text,
    names: &[Text],
    setting: fn(&mut Settings) -> &mut C,
    host: &Host,
) -> Html<Settings> {
    let choices = C::ALL.iter().zip(names).map(|(&(choice, word), &name)| {
        let mut changed = host.settings;
        *setting(&mut changed) = choice;
        option(&format!("set-{id}-{word}"), changed, changed == host.settings, host.words.get(name))
    });
    let title = host.words.get(title);
    el("div", "chooser").child(el("span", "").text(title)).child(options(title).children(choices))
}

fn switch(id: &str, name: Text, setting: fn(&mut Settings) -> &mut bool, host: &Host) -> Html<Settings> {
    let mut changed = host.settings;
    let was_on = *setting(&mut changed);
    *setting(&mut changed) = !was_on;
    button(&format!("set-{id}"), changed)
        .class("switch")
        .attr("role", "switch")
        .flag("aria-checked", was_on)
        .text(host.words.get(name))
}

impl Panel for SettingsPanel {
    fn view(&self, host: &Host) -> Sheet {
        let languages = [Text::Automatic, Text::English, Text::Chinese];
        let themes = [Text::Automatic, Text::Light, Text::Dark];
        let animations = [Text::Automatic, Text::Normal, Text::Fast, Text::Off];
        let vibration = || switch("vibration", Text::Vibration, |all| &mut all.vibration, host);
        let body = el("section", "")
            .child(switch("sound", Text::Sound, |all| &mut all.sound, host))
            .children(host.platform.vibrates.then(vibration))
            .child(chooser::<Option<Language>>("language", Text::Language, &languages, |all| &mut all.language, host))
            .child(chooser::<Theme>("theme", Text::Theme, &themes, |all| &mut all.theme, host))
            .child(chooser::<Animation>("animation", Text::Animation, &animations, |all| &mut all.animation, host))
            .child(heading(host.words.get(Text::WhilePlaying)))
            .child(switch("pad", Text::DirectionButtons, |all| &mut all.pad, host))
            .child(switch("undo", Text::AllowUndo, |all| &mut all.undo, host))
            .child(switch("hints", Text::AllowHints, |all| &mut all.hints, host))
            .child(switch("corner-warning", Text::CornerWarningSetting, |all| &mut all.corner_warning, host))
            .child(switch("letters", Text::LetterKeys, |all| &mut all.letters, host))
            .child(heading(host.words.get(Text::AgainstTheClock)))
            .child(switch("pace", Text::ShowPace, |all| &mut all.pace, host))
            .child(switch("splits", Text::ShowSplits, |all| &mut all.splits, host));
        Sheet::new(self, Text::Settings, body)
    }
}
