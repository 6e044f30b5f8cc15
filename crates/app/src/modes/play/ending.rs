//! The end of a game: its result under the final board, and what to do next.

use super::Message;
use crate::base::route::{PanelKind, Route, Subject};
use crate::challenge;
use crate::host::Host;
use crate::ui::html::{Html, button, el, link};
use crate::ui::words::{Text, Words, duration};

pub fn result(host: &Host) -> Html<Message> {
    let (save, words) = (host.session.save(), &host.words);
    let game = &save.game;
    let score = el("p", "final")
        .child(el("b", "").text(&words.number(game.score())))
        .children(host.session.is_new_best().then(|| el("span", "badge").text(words.get(Text::NewBest))));
    let details = el("div", "note")
        .child(el("h2", "").id("status").text(&host.outcome().unwrap_or_default()))
        .text(&format!(" · {}", moves_and_time(game.moves(), save.tally.millis, host)));
    el("section", "").id("ending").child(score).child(details)
}

/// "370 moves in 6:10". The time is left out unless the clock saw the whole game, as it has not in many an import.
pub fn moves_and_time(moves: usize, millis: u64, host: &Host) -> String {
    let (save, words) = (host.session.save(), &host.words);
    if millis >= 1000 && save.tally.timed_moves == save.game.moves() as u64 {
        words.fill(Text::MovesInTime, &[&words.count(moves), &duration(millis)])
    } else {
        words.counted(Text::MoveCount, moves)
    }
}

pub fn share_button(words: &Words) -> Html<Message> {
    link("share-result", Route::Panel(PanelKind::Share)).text(words.get(Text::Share))
}

/// Whether the main button starts a new game. After today's game it is Share, since a second attempt does not count.
pub fn leads_to_new_game(host: &Host) -> bool {
    host.session.day().is_none() && !challenge::is_running(host)
}

pub fn buttons(host: &Host) -> Html<Message> {
    let words = &host.words;
    let review = link("review", Route::Study(Subject::Review))
        .enabled(host.session.game().moves() > 0)
        .text(words.get(Text::Review));
    let buttons = if leads_to_new_game(host) {
        let new_game = button("try-again", Message::NewGame).text(words.get(Text::NewGame));
        [share_button(words), review, new_game.class("primary")]
    } else if challenge::is_running(host) {
        [challenge::watch_button(words), review, challenge::send_back_button(words).class("primary")]
    } else {
        let replay = button("try-again", Message::ReplayDay).text(words.get(Text::TryAgain));
        [replay, review, share_button(words).class("primary")]
    };
    el("div", "").id("afterwards").children(buttons)
}
