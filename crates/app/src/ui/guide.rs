//! The parts of a guided screen, as in a review or a lesson: a top bar, a headline with its sentence, and a bottom row
//! whose main button never moves. They go in a layout named [`GUIDE`].

use super::html::{Html, el, steering_button};
use super::icons::Icon;
use super::words::{Text, Words};
use pocket2048::Direction;

/// The name of the layout that style/guide.css lays out.
pub const GUIDE: &str = "guide";

/// The order in which directions stand in a row.
pub const IN_A_ROW: [Direction; 4] = [Direction::Left, Direction::Up, Direction::Down, Direction::Right];

/// A direction as it stands in a sentence. [`Html::prose`] draws it, and screen readers hear its name.
pub fn arrow_sign(direction: Direction) -> &'static str {
    ["↑", "↓", "←", "→"][direction as usize]
}

impl Words {
    /// The text with a word in place of each arrow.
    pub fn spoken(&self, text: String) -> String {
        let mut spoken = text;
        for direction in Direction::ALL {
            spoken = spoken.replace(arrow_sign(direction), self.direction(direction));
        }
        spoken
    }
}

impl<M> Html<M> {
    /// Adds text in which each [`arrow_sign`] is drawn, since the arrows of many fonts are faint.
    pub fn prose(mut self, text: &str, words: &Words) -> Html<M> {
        for piece in text.split_inclusive(['↑', '↓', '←', '→']) {
            let ending = Direction::ALL.into_iter().find(|&direction| piece.ends_with(arrow_sign(direction)));
            let plain = ending.map_or(piece, |direction| piece.trim_end_matches(arrow_sign(direction)));
            self = self.text(plain).children(ending.map(|direction| {
                let name = el("span", "unseen").text(words.direction(direction));
                el("span", "way").child(Icon::arrow(direction).view()).child(name)
            }));
        }
        self
    }
}

/// Where the player is among a few steps. The first `place` is 0.
#[derive(Clone, Copy)]
pub struct Dots {
    pub place: usize,
    pub count: usize,
}

/// `back` and `other` are icon buttons. The title stays in the middle with or without the second.
pub fn top_bar<M>(back: Html<M>, title: &str, dots: Option<Dots>, other: Option<Html<M>>, words: &Words) -> Html<M> {
    let dots = dots.map(|Dots { place, count }| {
        el("span", "dots")
            .attr("role", "img")
            .label(&words.fill(Text::StepOf, &[&words.count(place + 1), &words.count(count)]))
            .children((0..count).map(|step| el("i", if step == place { "present" } else { "" })))
    });
    let title = el("h1", "").id("title").child(el("b", "").text(title)).children(dots);
    el("div", "").id("bar").child(back).child(title).children(other)
}

/// `#headline`, and `#sentence` unless that is empty. Both may hold arrows.
pub fn headline<M>(headline: &str, sentence: &str, words: &Words) -> Html<M> {
    el("div", "message")
        .child(el("h2", "").id("headline").prose(headline, words))
        .children((!sentence.is_empty()).then(|| el("p", "").id("sentence").prose(sentence, words)))
}

/// All that stands between the board and the bottom row. It scrolls only where large text leaves no other way.
pub fn middle<M>(label: &str) -> Html<M> {
    el("div", "scrolls").id("middle").attr("role", "group").attr("tabindex", "0").label(label)
}

/// The last button is at the right and takes the spare room. Give it the class `primary` if it is the way on.
pub fn bottom_row<M>(lesser: Option<Html<M>>, main: Html<M>) -> Html<M> {
    el("div", "").id("bottom").children(lesser).child(main)
}

/// The direction buttons in one low row.
pub fn direction_row<M>(words: &Words) -> Html<M> {
    let key = |direction: Direction| {
        steering_button(direction).class("icon").label(words.direction(direction)).child(Icon::arrow(direction).view())
    };
    el("div", "").id("ways").attr("role", "group").label(words.get(Text::DirectionButtons)).children(IN_A_ROW.map(key))
}
