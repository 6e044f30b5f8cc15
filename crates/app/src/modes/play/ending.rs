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

/// What follows a game, which decides the ending's main button.
#[derive(PartialEq)]
pub enum Next {
    NewGame,
    /// A second attempt at today's game does not count, so it is not the main thing to do.
    ShareDay,
    AnswerChallenge,
    BeatImport,
}

pub fn next(host: &Host) -> Next {
    if challenge::is_running(host) {
        Next::AnswerChallenge
    } else if host.session.day().is_some() {
        Next::ShareDay
    } else if challenge::banner::<Message>(host).is_some() {
        Next::BeatImport
    } else {
        Next::NewGame
    }
}

pub fn buttons(host: &Host) -> Html<Message> {
    let words = &host.words;
    let review = link("review", Route::Study(Subject::Review))
        .enabled(host.session.game().moves() > 0)
        .text(words.get(Text::Review));
    let again = |message: Message, label: Text| button("try-again", message).text(words.get(label));
    let (first, main) = match next(host) {
        Next::NewGame => (share_button(words), Some(again(Message::NewGame, Text::NewGame))),
        Next::ShareDay => (again(Message::ReplayDay, Text::TryAgain), Some(share_button(words))),
        Next::AnswerChallenge => (challenge::watch_button(words), Some(challenge::send_back_button(words))),
        Next::BeatImport => (share_button(words), challenge::banner(host)),
    };
    el("div", "").id("afterwards").child(first).child(review).children(main.map(|main| main.class("primary")))
}
