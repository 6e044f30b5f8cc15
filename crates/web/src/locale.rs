//! Numbers and dates from the browser's `Intl`.

use js_sys::{Array, Date, Function, Intl::DateTimeFormat, Intl::NumberFormat, JSON, Object};
use pocket2048_app::text::Locale;
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

/// A formatter is slow to make, so the last one is kept with its language tag.
type Formatter = RefCell<Option<(String, Function)>>;

#[derive(Default)]
pub struct Intl {
    numbers: Formatter,
    dates: Formatter,
    times: Formatter,
}

fn date_format(tags: &Array, options: &Object) -> Function {
    DateTimeFormat::new(tags, options).format()
}

fn format(
    formatter: &Formatter,
    tag: &str,
    options: &str,
    make: fn(&Array, &Object) -> Function,
    value: f64,
) -> String {
    let mut formatter = formatter.borrow_mut();
    formatter.take_if(|(known, _)| known != tag);
    let (_, function) = formatter.get_or_insert_with(|| {
        // Some systems give tags that Intl refuses, such as en-US@posix.
        let parts = tag.split(|character: char| !character.is_ascii_alphanumeric()).take(2);
        let plain = parts.filter(|part| (2..=4).contains(&part.len())).collect::<Vec<_>>().join("-");
        let tags = if plain.is_empty() { Array::new() } else { Array::of1(&plain.into()) };
        (tag.into(), make(&tags, JSON::parse(options).unwrap_or_default().unchecked_ref()))
    });
    function.call1(&JsValue::NULL, &value.into()).ok().and_then(|text| text.as_string()).unwrap_or_default()
}

fn with_commas(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", with_commas(number / 1000), number % 1000) }
}

impl Locale for Intl {
    fn number(&self, tag: &str, number: f64) -> String {
        // The browser loads its locale data on first use, and most players' first board need not wait for that.
        let whole = number as u64;
        if whole as f64 == number && (whole < 1000 || ["en", "en-US", "en-GB", "zh", "zh-CN"].contains(&tag)) {
            return with_commas(whole);
        }
        format(
            &self.numbers,
            tag,
            r#"{"numberingSystem":"latn"}"#,
            |tags, options| NumberFormat::new(tags, options).format(),
            number,
        )
    }

    fn date(&self, tag: &str, time: u64) -> String {
        format(&self.dates, tag, r#"{"dateStyle":"medium"}"#, date_format, time as f64)
    }

    fn date_and_time(&self, tag: &str, time: u64) -> String {
        format(&self.times, tag, r#"{"dateStyle":"medium","timeStyle":"short"}"#, date_format, time as f64)
    }

    fn day(&self, time: u64) -> String {
        let date = Date::new(&(time as f64).into());
        format!("{}-{:02}-{:02}", date.get_full_year(), date.get_month() + 1, date.get_date())
    }
}
