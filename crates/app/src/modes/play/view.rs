//! The play screen.

use super::{Message, Play, ending, moments};
use crate::base::route::{PanelKind, Route};
use crate::challenge;
use crate::host::Host;
use crate::part::Layout;
use crate::session::daily;
use crate::session::records::is_by_hand;
use crate::ui::html::{Html, button, el, link};
use crate::ui::icons::Icon;
use crate::ui::parts::{pad, scoreboard};
use crate::ui::words::{Text, duration, facts};

pub fn layout(play: &Play, host: &Host) -> Layout<Message> {
    let (session, words, settings) = (&host.session, &host.words, &host.settings);
    let (mut lead, mut rest) = (Vec::new(), Vec::new());
    let is_over = session.game().board().is_over();
    let standing = play.standing.view(host);
    if is_over {
        lead.push(challenge::results(host).unwrap_or_else(|| ending::result(host)));
        rest.push(ending::buttons(host));
    } else {
        lead.extend(moments::is_first_visit(session).then(|| moments::guide(words)));
        lead.push(status(play, standing.is_some(), host));
        let hinted = session.advice.as_ref().filter(|_| settings.hints).map_or("", |advice| advice.direction.name());
        rest.extend(settings.pad.then(|| pad(words).attr("data-hint", hinted)));
    }
    lead.extend(standing);
    lead.extend((settings.pace && !is_over).then(|| pace(host)));
    lead.extend((settings.splits && is_by_hand(session.save().notes.marks)).then(|| play.splits.view(host)));
    let top = vec![scoreboard(session.game().score(), session.best(), words), toolbar(play, is_over, host)];
    Layout { name: "play", top, overlay: moments::overlay(session), lead, rest }
}

fn toolbar(play: &Play, is_over: bool, host: &Host) -> Html<Message> {
    let words = &host.words;
    let mut new_game = button("new-game", Message::NewGame).text(words.get(Text::NewGame));
    if is_over && ending::next(host) == ending::Next::NewGame {
        // The ending's main button stands in for it.
        new_game = new_game.attr("hidden", "");
    }
    let undo = button("undo", Message::Undo).enabled(host.session.game().moves() > 0).text(words.get(Text::Undo));
    let hint = button("hint", Message::Hint).flag("aria-busy", play.asking.is_some()).text(words.get(Text::Hint));
    el("div", "row")
        .id("toolbar")
        .child(new_game)
        .child(today(host))
        .children((host.settings.hints && !is_over).then_some(hint))
        .children(host.settings.undo.then_some(undo))
}

/// It opens today's game, or the calendar once that game is on the board or over.
fn today(host: &Host) -> Html<Message> {
    let (session, words) = (&host.session, &host.words);
    let today = words.day_of(host.now);
    let attempt = daily::attempt(&session.store, today);
    let is_on_board = session.day() == Some(today);
    let state = attempt.filter(|_| !is_on_board).map(|attempt| {
        words.fill(if attempt.is_over { Text::TodayResult } else { Text::TodayResume }, &[&words.number(attempt.score)])
    });
    let description = facts(&[words.get(Text::Today), &state.unwrap_or_default()]);
    let icon = if attempt.is_some_and(|attempt| attempt.is_over) { Icon::CALENDAR_DONE } else { Icon::CALENDAR };
    let route = if is_on_board { Route::Panel(PanelKind::Calendar) } else { Route::Today };
    link("open-today", route).attr("title", &description).child(icon.view()).text(words.get(Text::Daily))
}

/// The one message under the board: a hint, the win, a new largest tile, or else the goal.
fn status(play: &Play, is_crowded: bool, host: &Host) -> Html<Message> {
    let (session, words) = (&host.session, &host.words);
    let game = session.game();
    let line = |class: &str, text: &str| el("p", class).id("status").text(text);
    if let Some(warning) = play.warning.shown(host) {
        return el("p", "advice").id("status").prose(&warning.sentence, words);
    }
    if let Some(advice) = session.advice.as_ref().filter(|_| host.settings.hints) {
        let sentence = words.advice(advice.why, advice.direction, game.board());
        return el("p", "advice").id("status").child(el("span", "").prose(&sentence, words));
    }
    if let Some(win) = moments::win(session) {
        return moments::win_card(win, host);
    }
    let goal_class = if is_crowded { "crowded" } else { "" };
    if let Some(banner) = challenge::banner(host) {
        return banner;
    }
    let (class, text, tile) = match moments::milestone(session) {
        Some(milestone) => ("milestone", Text::Milestone, milestone.tile),
        None if game.is_won() => (goal_class, Text::NextGoal, 2 * game.board().top_tile()),
        None => (goal_class, Text::Goal, game.goal()),
    };
    // A notice takes its place.
    line(if host.notices.all().is_empty() { class } else { "unseen" }, &words.fill(text, &[&tile.to_string()]))
}

fn pace(host: &Host) -> Html<Message> {
    let (session, words) = (&host.session, &host.words);
    let (time, moves) = (duration(session.millis(host.now)), words.count(session.game().moves()));
    let speed = words.tenths(session.save().tally.pace_tenths().unwrap_or(0));
    el("p", "note").id("pace").text(&words.fill(Text::Pace, &[&time, &moves, &speed]))
}
