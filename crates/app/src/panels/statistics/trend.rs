//! A dot for each game, and a line for how the player has been doing.

use crate::base::platform::DateStyle;
use crate::session::records::median;
use crate::ui::html::{Html, el};
use crate::ui::parts::{chart, path, scaled};
use crate::ui::words::{Text, Words};

/// More dots would run together.
const MOST_GAMES: usize = 200;
/// The line is the median of up to this many games, ending with each.
const WINDOW: usize = 10;

pub struct Sample {
    pub time: u64,
    pub value: u64,
}

/// `samples` has the oldest first. One game has no trend.
pub fn trend<M>(samples: &[Sample], top: u64, words: &Words) -> Option<Html<M>> {
    let samples = &samples[samples.len().saturating_sub(MOST_GAMES)..];
    let [first, .., last] = samples else { return None };
    let typical = |nth: usize| {
        let window = &samples[(nth + 1).saturating_sub(WINDOW)..=nth];
        median(window.iter().map(|sample| sample.value).collect()).unwrap_or(0)
    };
    let point = |nth: usize, value: u64| {
        format!("{} {}", scaled(nth as u64, samples.len() as u64 - 1), 1000 - scaled(value, top))
    };
    let (mut dots, mut line) = (String::new(), String::new());
    for (nth, sample) in samples.iter().enumerate() {
        dots.extend(["M", &point(nth, sample.value), "h0"]);
        line.extend([if nth == 0 { "M" } else { "L" }, &point(nth, typical(nth))]);
    }

    let recent = words
        .fill(Text::TrendNow, &[&words.count(WINDOW.min(samples.len())), &words.number(typical(samples.len() - 1))]);
    let [from, to] = [first, last].map(|sample| words.time(DateStyle::Date, sample.time));
    let label = words.fill(Text::TrendLabel, &[&words.count(samples.len()), &from, &to]);
    let ends = |left: Html<M>, right: Html<M>| el("p", "").child(left).child(right);
    Some(
        el("div", "trend")
            .child(ends(
                el("span", "").text(&words.fill(Text::TrendScale, &[&words.number(top)])),
                el("span", "key").text(&recent),
            ))
            .child(chart().attr("role", "img").label(&label).child(path("dots", &dots)).child(path("line", &line)))
            .child(ends(el("span", "").text(&from), el("span", "").text(&to))),
    )
}
