//! Pieces that several modes and panels share.

use super::html::{Html, button, el, link, steering_button};
use super::icons::Icon;
use super::words::{Text, Words};
use crate::base::notice::Notices;
use crate::base::route::{PanelKind, Route};
use pocket2048::{Direction, Size};

pub fn note<M>(text: &str) -> Html<M> {
    el("p", "note").text(text)
}

pub fn heading<M>(text: &str) -> Html<M> {
    el("h3", "").text(text)
}

/// One of several buttons of which one is pressed.
pub fn option<M: 'static>(id: &str, message: M, is_chosen: bool, text: &str) -> Html<M> {
    button(id, message).flag("aria-pressed", is_chosen).text(text)
}

/// The frame that joins some [`option`]s.
pub fn options<M>(label: &str) -> Html<M> {
    el("div", "options").attr("role", "group").label(label)
}

/// A name and a figure, for a `dl` of class `facts`.
pub fn fact<M>(name: &str, figure: &str) -> Html<M> {
    el("div", "").child(el("dt", "").text(name)).child(el("dd", "").text(figure))
}

pub fn progress<M>(done: usize, total: usize, label: &str) -> Html<M> {
    el("progress", "").label(label).attr("max", &total.max(1).to_string()).attr("value", &done.to_string())
}

pub fn menu_button<M>(words: &Words) -> Html<M> {
    link("open-menu", Route::Panel(PanelKind::Menu))
        .icon(Icon::MENU, words.get(Text::Menu))
        .attr("aria-haspopup", "dialog")
}

/// The title, the score, the best score and the menu.
pub fn scoreboard<M>(score: u64, best: u64, words: &Words) -> Html<M> {
    let figure = |id: &str, number: u64| {
        let length = match number {
            ..1_000_000 => "",
            1_000_000..100_000_000 => "long",
            _ => "huge",
        };
        el("dd", "").child(el("span", length).id(id).text(&words.number(number)))
    };
    let card = |name: Text, figure: Html<M>| el("div", "").child(el("dt", "").text(words.get(name))).child(figure);
    // The browser fills `#gain` as it draws the tiles.
    let gain = el("span", "").id("gain").flag("aria-hidden", true);
    let cards = [card(Text::Score, figure("score", score).child(gain)), card(Text::Best, figure("best", best))];
    let title = el("h1", "").text("2048");
    el("header", "").id("scores").child(title).child(el("dl", "").children(cards)).child(menu_button(words))
}

/// The direction buttons, laid out as arrow keys are.
pub fn pad<M>(words: &Words) -> Html<M> {
    let keys = [
        (Direction::Left, Text::MoveLeft),
        (Direction::Up, Text::MoveUp),
        (Direction::Down, Text::MoveDown),
        (Direction::Right, Text::MoveRight),
    ];
    let key = |(direction, name): (Direction, Text)| {
        steering_button(direction).class("icon").label(words.get(name)).child(Icon::arrow(direction).view())
    };
    el("div", "").id("pad").attr("role", "group").label(words.get(Text::DirectionButtons)).children(keys.map(key))
}

/// What the player has been told. A mode puts it where it hides nothing.
pub fn notices<M>(notices: &Notices) -> Html<M> {
    let mut list = el("div", "notices").id("notices");
    for (place, notice) in notices.all().iter().enumerate() {
        let offer =
            notice.offer.as_ref().map(|(label, route)| link(&format!("offer-{place}"), route.clone()).text(label));
        list = list.child(el("div", "row").child(el("p", "").text(&notice.text)).children(offer));
    }
    list
}

/// `part` as a share of `whole`, from 0 to 1000: the scale of every chart.
pub fn scaled(part: u64, whole: u64) -> u64 {
    part.saturating_mul(1000) / whole.max(1)
}

/// A drawing of [`path`]s that stretches to its box.
pub fn chart<M>() -> Html<M> {
    el("svg", "chart").attr("viewBox", "0 0 1000 1000").attr("preserveAspectRatio", "none")
}

pub fn path<M>(class: &str, data: &str) -> Html<M> {
    el("path", class).attr("d", data)
}

/// Rows and Columns, each between a minus and a plus.
pub fn size_steppers<M: 'static>(size: Size, resized: fn(Size) -> M, words: &Words) -> Html<M> {
    let stepper = |id: &str, name: Text, value: usize, sized: &dyn Fn(usize) -> Option<Size>| {
        let name = words.get(name);
        let step = |suffix: &str, to: usize, icon: Icon, label: Text| {
            button(&format!("{id}-{suffix}"), resized(sized(to).unwrap_or(size)))
                .enabled(sized(to).is_some())
                .icon(icon, &words.fill(label, &[name]))
        };
        let controls = el("div", "row")
            .child(step("fewer", value - 1, Icon::MINUS, Text::Fewer))
            .child(el("output", "").id(id).label(name).text(&value.to_string()))
            .child(step("more", value + 1, Icon::PLUS, Text::More));
        el("div", "stepper").child(el("span", "note").text(name)).child(controls)
    };
    el("div", "row even")
        .child(stepper("rows", Text::Rows, size.rows(), &|rows| Size::new(rows, size.cols()).ok()))
        .child(stepper("cols", Text::Columns, size.cols(), &|cols| Size::new(size.rows(), cols).ok()))
}

/// Text that can be selected by hand where the clipboard is closed to the page. Laying out a long one would stall it.
pub fn text_to_copy<M>(id: &str, text: &str, label: &str) -> Option<Html<M>> {
    const MOST_BYTES: usize = 100_000;
    let field = || el("textarea", "").id(id).attr("rows", "2").attr("readonly", "").label(label).attr("value", text);
    (text.len() <= MOST_BYTES).then(field)
}
