//! How the player's prospects rose and fell, with the flagged moves and the big tiles. It is also the scrubber.

use super::{Message, Study};
use crate::ui::board::chip;
use crate::ui::html::{Html, el, field};
use crate::ui::parts::{chart, path, scaled};
use crate::ui::words::{Text, Words};
use pocket2048::{Grade, Review};

const MOST_POINTS: usize = 150;
/// Labels closer than this, in thousandths of the chart, would overlap.
const LABEL_SPACING: u64 = 150;

/// The chart's paths, which are drawn once for a review.
pub struct Timeline {
    curve: String,
    mistakes: String,
    blunders: String,
}

impl Timeline {
    pub fn new(review: &Review, flagged: &[usize]) -> Timeline {
        let along = |index: usize| scaled(index as u64, review.moves.len() as u64);
        let moves_a_point = review.prospects.len().div_ceil(MOST_POINTS);
        let mut curve = String::new();
        for (nth, stretch) in review.prospects.chunks(moves_a_point).enumerate() {
            // The worst of each stretch, so that no narrow escape is smoothed away.
            let lowest = u64::from(stretch.iter().copied().min().unwrap_or(0));
            let x = if nth == 0 { 0 } else { along(nth * moves_a_point + stretch.len() - 1) };
            curve += &format!("{}{x} {}", if nth == 0 { "M" } else { "L" }, 1000 - lowest * 9 / 10);
        }
        let ticks = |grade: Grade, height: u32| {
            let graded = flagged.iter().filter(|&&index| review.moves[index].grade == grade);
            let mut places: Vec<u64> = graded.map(|&index| along(index)).collect();
            places.dedup();
            places.iter().map(|x| format!("M{x} 1000v-{height}")).collect()
        };
        Timeline { curve, mistakes: ticks(Grade::Mistake, 180), blunders: ticks(Grade::Blunder, 340) }
    }
}

pub fn view(study: &Study, words: &Words) -> Html<Message> {
    let (place, length) = (study.line.place(), study.line.length());
    let mut picture = el("div", "").id("chart").flag("aria-hidden", true);
    if let Some(Timeline { curve, mistakes, blunders }) = study.coach.findings().map(|findings| &findings.timeline) {
        let area = path("area", &format!("{curve}V1000H0"));
        picture = picture.child(chart().children([
            area,
            path("curve", curve),
            path("mistake", mistakes),
            path("blunder", blunders),
        ]));
    }
    let mut next_label = u64::MAX;
    for split in study.source.tally.splits.iter().rev().take(4) {
        let x = scaled(split.moves as u64, length as u64).min(1000);
        if x + LABEL_SPACING <= next_label {
            next_label = x;
            picture = picture.child(chip(split.tile).attr("style", &format!("--at:{x}")));
        }
    }
    let scrubber = field("input", "scrubber", &place.to_string(), |value| Message::Seek(value.parse().unwrap_or(0)))
        .attr("type", "range")
        .attr("max", &length.to_string())
        .label(words.get(Text::Timeline))
        .attr("title", words.get(Text::Timeline))
        .attr("aria-valuetext", &words.fill(Text::PlaceInGame, &[&words.count(place), &words.count(length)]));
    el("div", "").id("timeline").child(picture).child(scrubber)
}
