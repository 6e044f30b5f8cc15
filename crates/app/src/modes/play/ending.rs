//! Winning and losing.

use super::Message;
use crate::base::route::{Route, Subject};
use crate::host::Host;
use crate::session::daily;
use crate::ui::board::tile_class;
use crate::ui::html::{Html, button, el, link};
use crate::ui::words::{Text, facts};

const CONFETTI: u8 = 28;

/// Small tiles that burst from the board's centre. The style sheet plays them once, and they take no input.
pub fn celebration() -> Html<Message> {
    let piece = |nth: u8| {
        let style = format!("--turn:{};--reach:{}", u32::from(nth) * 360 / u32::from(CONFETTI), 5 + nth * 3 % 5);
        el("i", &tile_class(3 + nth % 11)).attr("style", &style)
    };
    el("div", "").id("celebration").flag("aria-hidden", true).children((0..CONFETTI).map(piece))
}

/// It stands beside the final board, in the place of the direction buttons.
pub fn card(host: &Host) -> Html<Message> {
    let (save, words) = (host.session.save(), &host.words);
    let game = &save.game;
    let is_new_best = save.notes.marks.counts_for_best() && game.score() > 0 && game.score() == host.session.best();
    let score = el("p", "final")
        .child(el("b", "").text(&words.number(game.score())))
        .children(is_new_best.then(|| el("span", "badge").text(words.get(Text::NewBest))));
    let top_tile = words.fill(Text::TopTile, &[&game.board().top_tile().to_string()]);
    let details = facts(&[&top_tile, &words.counted(Text::MoveCount, game.moves())]);

    let is_daily = daily::day_of(save).is_some();
    let again = button("try-again", if is_daily { Message::ReplayDay } else { Message::NewGame });
    let review = link("review", Route::Study(Subject::Review)).class("primary").text(words.get(Text::Review));
    let buttons = el("div", "row even")
        .child(again.text(words.get(Text::TryAgain)))
        .children(is_daily.then(|| button("share-result", Message::ShareResult).text(words.get(Text::Share))))
        .children((game.moves() > 0).then_some(review));

    let title = el("h2", "").id("status").text(&host.outcome().unwrap_or_default());
    let summary = el("div", "summary").child(el("div", "").child(title).child(el("p", "note").text(&details)));
    el("section", "").id("ending").child(summary.child(score)).child(buttons)
}
