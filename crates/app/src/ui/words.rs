//! The page's wording in the player's language, with numbers and dates in their locale.
//!
//! A line of words/*.txt is `Name | English | Chinese`. `{0}` stands for the first value, and `{0:move/moves}` picks a
//! form by whether that value is 1.

use crate::base::day::Day;
use crate::base::platform::{DateStyle, Locale};
use crate::base::settings::Language;

include!(concat!(env!("OUT_DIR"), "/text.rs"));

fn language_of(tag: &str) -> Option<Language> {
    match tag.split(['-', '_']).next()?.to_ascii_lowercase().as_str() {
        "en" => Some(Language::English),
        "zh" | "cmn" | "yue" => Some(Language::Chinese),
        _ => None,
    }
}

pub struct Words {
    wording: String,
    browser_tags: Vec<String>,
    locale: Box<dyn Locale>,
    language: Language,
    /// One for each [`Text`], in the language.
    texts: Vec<String>,
}

impl Words {
    pub fn new(wording: String, browser_tags: Vec<String>, locale: Box<dyn Locale>, choice: Option<Language>) -> Words {
        let mut words = Words { wording, browser_tags, locale, language: Language::English, texts: Vec::new() };
        words.choose(choice);
        words
    }

    /// `None` follows the browser. A line that was edited away shows its name.
    pub fn choose(&mut self, choice: Option<Language>) {
        let preferred = self.browser_tags.iter().find_map(|tag| language_of(tag));
        self.language = choice.or(preferred).unwrap_or(Language::English);
        let names: Vec<&str> = NAMES.split(' ').collect();
        let mut texts = names.clone();
        for line in self.wording.lines() {
            let mut columns = line.split('|');
            let place = names.binary_search(&columns.next().unwrap_or_default().trim());
            if let (Ok(place), Some(text)) = (place, columns.nth(self.language as usize)) {
                texts[place] = text.trim();
            }
        }
        self.texts = texts.into_iter().map(String::from).collect();
    }

    pub fn language_tag(&self) -> &'static str {
        self.either("en", "zh-CN")
    }

    fn either(&self, english: &'static str, chinese: &'static str) -> &'static str {
        if self.language == Language::English { english } else { chinese }
    }

    /// Numbers and dates follow the browser's own locale, unless the page speaks the other language.
    fn locale_tag(&self) -> &str {
        let suits = |tag: &&String| language_of(tag).unwrap_or(Language::English) == self.language;
        self.browser_tags.iter().find(suits).map_or(self.language_tag(), String::as_str)
    }

    pub(crate) fn get(&self, text: Text) -> &str {
        &self.texts[text as usize]
    }

    pub(crate) fn fill(&self, text: Text, values: &[&str]) -> String {
        let mut pieces = self.get(text).split('{');
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (place, rest) = piece.split_once('}').unwrap_or(("", piece));
            let (number, forms) = place.split_once(':').unwrap_or((place, ""));
            let value = number.parse().ok().and_then(|number: usize| values.get(number)).copied().unwrap_or_default();
            filled += forms.split_once('/').map_or(value, |(one, many)| if value == "1" { one } else { many });
            filled += rest;
        }
        filled
    }

    /// A text whose one value is a count.
    pub(crate) fn counted(&self, text: Text, count: usize) -> String {
        self.fill(text, &[&self.count(count)])
    }

    pub fn number(&self, number: u64) -> String {
        if number < 1000 { number.to_string() } else { self.locale.number(self.locale_tag(), number as f64) }
    }

    pub fn count(&self, count: usize) -> String {
        self.number(count as u64)
    }

    pub fn tenths(&self, tenths: u64) -> String {
        self.locale.number(self.locale_tag(), tenths as f64 / 10.0)
    }

    /// Rounded, except that only none is 0% and only all is 100%.
    pub fn percent(&self, part: u64, whole: u64) -> String {
        match (200 * part / whole.max(1)).div_ceil(2) {
            0 if part > 0 => "<1%".into(),
            100 if part < whole => ">99%".into(),
            percent => format!("{percent}%"),
        }
    }

    pub fn day_of(&self, time: u64) -> Day {
        Day::containing(self.locale.local_time(time))
    }

    pub fn day(&self, style: DateStyle, day: Day) -> String {
        self.locale.date(self.locale_tag(), style, day.start())
    }

    pub fn time(&self, style: DateStyle, time: u64) -> String {
        self.locale.date(self.locale_tag(), style, self.locale.local_time(time))
    }

    /// Joins the sentences that are not empty.
    pub fn sentences(&self, sentences: &[&str]) -> String {
        join_present(sentences, self.either(" ", ""))
    }

    pub fn list(&self, items: &[String]) -> String {
        items.join(self.either(", ", "、"))
    }
}

/// Short facts on one line, without those that are empty.
pub fn facts(facts: &[&str]) -> String {
    join_present(facts, " · ")
}

fn join_present(texts: &[&str], separator: &str) -> String {
    texts.iter().copied().filter(|text| !text.is_empty()).collect::<Vec<_>>().join(separator)
}

/// `m:ss`, or `h:mm:ss`.
pub fn duration(millis: u64) -> String {
    let (hours, minutes, seconds) = (millis / 3_600_000, millis / 60_000 % 60, millis / 1000 % 60);
    if hours > 0 { format!("{hours}:{minutes:02}:{seconds:02}") } else { format!("{minutes}:{seconds:02}") }
}

/// `m:ss.t`, as a stopwatch shows it.
pub fn stopwatch(millis: u64) -> String {
    format!("{}.{}", duration(millis), millis / 100 % 10)
}

/// How far a time is behind another, or ahead of it, by the tenths that a stopwatch shows of both.
pub fn gap(millis: u64, other: u64) -> String {
    let (tenths, other) = (millis / 100, other / 100);
    let (sign, apart) = (if tenths < other { "−" } else { "+" }, tenths.abs_diff(other));
    if apart < 600 {
        format!("{sign}{}.{}", apart / 10, apart % 10)
    } else {
        format!("{sign}{}", stopwatch(100 * apart))
    }
}
