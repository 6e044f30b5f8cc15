//! Facts into words, in the player's language.

mod phrases;
mod strings;

pub use strings::Strings;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    English,
    Chinese,
}

impl Language {
    pub fn from_tag(tag: &str) -> Option<Language> {
        match tag.split('-').next()? {
            "en" => Some(Language::English),
            "zh" => Some(Language::Chinese),
            _ => None,
        }
    }

    pub fn tag(self) -> &'static str {
        if self == Language::Chinese { "zh-CN" } else { "en" }
    }
}

/// The browser's knowledge of locales and of the time zone. Times are milliseconds since 1970.
pub trait Locale {
    fn number(&self, tag: &str, number: f64) -> String;
    fn date(&self, tag: &str, time: u64) -> String;
    fn date_and_time(&self, tag: &str, time: u64) -> String;
    /// The local day as `2031-01-31`.
    fn day(&self, time: u64) -> String;
}

pub struct Words<'a> {
    pub language: Language,
    strings: &'static Strings,
    tag: &'a str,
    locale: &'a dyn Locale,
}

impl std::ops::Deref for Words<'_> {
    type Target = Strings;

    fn deref(&self) -> &Strings {
        self.strings
    }
}

impl<'a> Words<'a> {
    /// Numbers and dates follow the browser's own locale, unless the page speaks the other language.
    pub(crate) fn new(language: Language, browser_tags: &'a [String], locale: &'a dyn Locale) -> Words<'a> {
        let suits = |tag: &&String| Language::from_tag(tag).unwrap_or(Language::English) == language;
        let strings = if language == Language::Chinese { &strings::CHINESE } else { &strings::ENGLISH };
        Words { language, strings, tag: browser_tags.iter().find(suits).map_or(language.tag(), String::as_str), locale }
    }

    pub fn number(&self, number: u64) -> String {
        self.locale.number(self.tag, number as f64)
    }

    pub fn count(&self, count: usize) -> String {
        self.number(count as u64)
    }

    pub fn tenths(&self, tenths: u64) -> String {
        self.locale.number(self.tag, tenths as f64 / 10.0)
    }

    pub fn permille(&self, permille: u64) -> String {
        self.tenths(permille) + "%"
    }

    pub fn date(&self, time: u64) -> String {
        self.locale.date(self.tag, time)
    }

    pub fn date_and_time(&self, time: u64) -> String {
        self.locale.date_and_time(self.tag, time)
    }

    /// Joins the sentences that are not empty.
    pub fn sentences(&self, sentences: &[&str]) -> String {
        let present: Vec<&str> = sentences.iter().copied().filter(|sentence| !sentence.is_empty()).collect();
        present.join(self.sentence_separator)
    }
}

/// `m:ss`, or `h:mm:ss`.
pub fn duration(millis: u64) -> String {
    let (hours, minutes, seconds) = (millis / 3_600_000, millis / 60_000 % 60, millis / 1000 % 60);
    if hours > 0 { format!("{hours}:{minutes:02}:{seconds:02}") } else { format!("{minutes}:{seconds:02}") }
}

/// Puts values into a template's places.
pub fn fill(template: &str, values: &[&str]) -> String {
    let mut pieces = template.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for (nth, (place, rest)) in pieces.filter_map(|piece| piece.split_once('}')).enumerate() {
        text.extend([values.get(place.parse().unwrap_or(nth)).copied().unwrap_or_default(), rest]);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_languages_use_every_value() {
        let values = ["<0>", "<1>", "<2>", "<3>"];
        for ((name, english), (_, chinese)) in strings::ENGLISH.all().into_iter().zip(strings::CHINESE.all()) {
            let used = |template| values.map(|value| fill(template, &values).contains(value));
            assert_eq!(used(english), used(chinese), "{name}");
            assert!(!chinese.is_ascii() || name == "sentence_separator", "{name} is not translated");
        }
    }

    #[test]
    fn every_label_of_the_page_has_a_text() {
        let page = include_str!("../../../web/index.html");
        let names: Vec<&str> = ["data-text=\"", "data-label=\""]
            .iter()
            .flat_map(|start| page.split(start).skip(1))
            .map(|rest| rest.split('"').next().unwrap())
            .collect();
        assert!(names.len() > 50);
        for name in names {
            assert!(strings::CHINESE.label(name).is_some(), "{name}");
        }
    }
}
