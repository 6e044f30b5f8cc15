//! The player's choices. Each is stored as a word under a key of its own, so copies of other ages leave unknown ones
//! alone.

/// A setting's values with their stored words.
pub trait Choice: Copy + PartialEq + 'static {
    const ALL: &[(Self, &str)];

    fn word(self) -> &'static str {
        Self::ALL.iter().find(|(choice, _)| *choice == self).map_or("", |(_, word)| word)
    }

    /// Ignores a word that is no choice.
    fn take_word(&mut self, word: &str) {
        if let Some((choice, _)) = Self::ALL.iter().find(|(_, known)| *known == word) {
            *self = *choice;
        }
    }
}

impl Choice for bool {
    const ALL: &[(bool, &str)] = &[(true, "on"), (false, "off")];
}

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    English,
    Chinese,
}

/// `None` follows the browser.
impl Choice for Option<Language> {
    const ALL: &[(Self, &str)] = &[(None, "auto"), (Some(Language::English), "en"), (Some(Language::Chinese), "zh")];
}

#[derive(Clone, Copy, PartialEq)]
pub enum Theme {
    Auto,
    Light,
    Dark,
}

impl Choice for Theme {
    const ALL: &[(Self, &str)] = &[(Theme::Auto, "auto"), (Theme::Light, "light"), (Theme::Dark, "dark")];
}

#[derive(Clone, Copy, PartialEq)]
pub enum Animation {
    Auto,
    Normal,
    Fast,
    Off,
}

impl Choice for Animation {
    const ALL: &[(Self, &str)] =
        &[(Animation::Auto, "auto"), (Animation::Normal, "normal"), (Animation::Fast, "fast"), (Animation::Off, "off")];
}

#[derive(Clone, Copy, PartialEq)]
pub enum Speed {
    Slow,
    Steady,
    Fast,
    FlatOut,
}

impl Choice for Speed {
    const ALL: &[(Self, &str)] =
        &[(Speed::Slow, "slow"), (Speed::Steady, "steady"), (Speed::Fast, "fast"), (Speed::FlatOut, "max")];
}

/// Declares each setting once: its field, its stored key and its default.
macro_rules! settings {
    ($($(#[$about:meta])* $field:ident: $kind:ty = $default:expr, $key:literal;)*) => {
        #[derive(Clone, Copy, PartialEq)]
        pub struct Settings {
            $($(#[$about])* pub $field: $kind,)*
        }

        impl Settings {
            pub const DEFAULT: Settings = Settings { $($field: $default,)* };

            /// Each key with its word.
            pub fn stored(&self) -> Vec<(&'static str, &'static str)> {
                vec![$(($key, self.$field.word()),)*]
            }

            /// Ignores what is no setting.
            pub fn take_stored(&mut self, key: &str, word: &str) {
                match key {
                    $($key => self.$field.take_word(word),)*
                    _ => {}
                }
            }
        }
    };
}

settings! {
    language: Option<Language> = None, "language";
    theme: Theme = Theme::Auto, "theme";
    animation: Animation = Animation::Auto, "animation";
    sound: bool = false, "sound";
    vibration: bool = false, "vibration";
    /// The direction buttons.
    pad: bool = true, "pad";
    undo: bool = true, "undo";
    hints: bool = true, "hints";
    corner_warning: bool = false, "corner-warning";
    /// Keys other than the arrows, which a screen reader may want for itself.
    letters: bool = true, "letters";
    /// The line with the time and the moves.
    pace: bool = false, "pace";
    splits: bool = false, "splits";
    autoplay_speed: Speed = Speed::Steady, "autoplay-speed";
}
