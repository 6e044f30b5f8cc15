//! Numbers and dates from the browser's `Intl`.

use js_sys::{Array, Date, Function, Intl::DateTimeFormat, Intl::NumberFormat, JSON, Object};
use pocket2048_app::{DateStyle, Locale};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = Intl, js_name = getCanonicalLocales)]
    fn canonical_locales(tag: &str) -> Result<Array, JsValue>;
}

/// Browsers pass on tags that `Intl` throws at, such as zh-yue, zh-CHS and en-US@posix. Their ends are cut off until
/// it takes them, and an empty list leaves the choice to it.
fn locales(mut tag: &str) -> Array {
    loop {
        match (canonical_locales(tag), tag.rsplit_once(['-', '_', '@', '.'])) {
            (Ok(locales), _) => return locales,
            (Err(_), Some((start, _))) => tag = start,
            (Err(_), None) => return Array::new(),
        }
    }
}

/// A formatter is slow to make, so each is kept, under its language tag and its options.
#[derive(Default)]
pub struct Intl(RefCell<Vec<(String, &'static str, Function)>>);

impl Intl {
    fn format(&self, tag: &str, options: &'static str, make: fn(&Array, &Object) -> Function, value: f64) -> String {
        let mut formatters = self.0.borrow_mut();
        let place = formatters.iter().position(|known| known.0 == tag && known.1 == options).unwrap_or_else(|| {
            let parsed = JSON::parse(&format!(r#"{{{options},"timeZone":"UTC","numberingSystem":"latn"}}"#));
            formatters.push((tag.into(), options, make(&locales(tag), parsed.unwrap_or_default().unchecked_ref())));
            formatters.len() - 1
        });
        let text = formatters[place].2.call1(&JsValue::NULL, &value.into());
        text.ok().and_then(|text| text.as_string()).unwrap_or_default()
    }
}

/// Whether `Intl` would put a comma between every three digits. Other tags may do so too.
fn groups_with_commas(tag: &str) -> bool {
    ["en", "en-US", "en-GB", "zh", "zh-CN", "zh-HK", "zh-TW"].contains(&tag)
}

fn with_commas(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", with_commas(number / 1000), number % 1000) }
}

impl Locale for Intl {
    fn number(&self, tag: &str, number: f64) -> String {
        // Chromium loads every locale for its first formatter, which would add an eighth to the start of a saved game.
        if number == (number as u64) as f64 && groups_with_commas(tag) {
            return with_commas(number as u64);
        }
        self.format(tag, r#""style":"decimal""#, |tags, options| NumberFormat::new(tags, options).format(), number)
    }

    fn date(&self, tag: &str, style: DateStyle, local_time: i64) -> String {
        // The calendar on screen is laid out as the Gregorian one.
        let options = match style {
            DateStyle::Date => r#""calendar":"gregory","dateStyle":"medium""#,
            DateStyle::DateAndTime => r#""calendar":"gregory","dateStyle":"medium","timeStyle":"short""#,
            DateStyle::DayAndMonth => r#""calendar":"gregory","day":"numeric","month":"short""#,
            DateStyle::Month => r#""calendar":"gregory","month":"long","year":"numeric""#,
            DateStyle::Weekday => r#""weekday":"narrow""#,
        };
        // A damaged save may hold a time that no date has.
        let time = local_time.clamp(-(1 << 50), 1 << 50) as f64;
        self.format(tag, options, |tags, options| DateTimeFormat::new(tags, options).format(), time)
    }

    fn local_time(&self, time: u64) -> i64 {
        let minutes_behind = Date::new(&(time as f64).into()).get_timezone_offset();
        (time as i64).saturating_sub(60_000 * minutes_behind as i64)
    }
}
