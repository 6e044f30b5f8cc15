//! The player's choices. Each is a word under a key of its own, so copies of other ages leave unknown ones alone.

use crate::store::Entries;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    Language,
    Theme,
    Animation,
    Pad,
    Undo,
    Hints,
    Letters,
    Pace,
    AutoplaySpeed,
}

/// Each setting with its name and its choices, the default first.
const TABLE: [(Setting, &str, &[&str]); 9] = [
    (Setting::Language, "language", &["auto", "en", "zh"]),
    (Setting::Theme, "theme", &["auto", "light", "dark"]),
    (Setting::Animation, "animation", &["auto", "normal", "fast", "off"]),
    (Setting::Pad, "pad", &["on", "off"]),
    (Setting::Undo, "undo", &["on", "off"]),
    (Setting::Hints, "hints", &["on", "off"]),
    (Setting::Letters, "letters", &["on", "off"]),
    (Setting::Pace, "pace", &["off", "on"]),
    (Setting::AutoplaySpeed, "autoplay-speed", &["steady", "fast", "max", "slow"]),
];

impl Setting {
    pub fn all() -> impl Iterator<Item = Setting> {
        TABLE.iter().map(|row| row.0)
    }

    pub fn name(self) -> &'static str {
        TABLE[self as usize].1
    }

    pub fn from_name(name: &str) -> Option<Setting> {
        Setting::all().find(|setting| setting.name() == name)
    }

    fn choices(self) -> &'static [&'static str] {
        TABLE[self as usize].2
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Settings([usize; TABLE.len()]);

impl Settings {
    pub fn load(local: &Entries) -> Settings {
        let mut settings = Settings::default();
        Setting::all().for_each(|setting| settings.set(setting, local.get(setting.name()).unwrap_or_default()));
        settings
    }

    pub fn get(&self, setting: Setting) -> &'static str {
        setting.choices()[self.0[setting as usize]]
    }

    pub fn is_on(&self, setting: Setting) -> bool {
        self.get(setting) == "on"
    }

    pub fn is_default(&self, setting: Setting) -> bool {
        self.0[setting as usize] == 0
    }

    /// The choice after the present one, round and round.
    pub fn next(&self, setting: Setting) -> &'static str {
        setting.choices()[(self.0[setting as usize] + 1) % setting.choices().len()]
    }

    /// Ignores a word that is no choice.
    pub fn set(&mut self, setting: Setting, choice: &str) {
        if let Some(place) = setting.choices().iter().position(|&known| known == choice) {
            self.0[setting as usize] = place;
        }
    }
}
