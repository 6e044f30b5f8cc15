//! The play screen.

use super::{Message, Play, ending};
use crate::base::platform::DateStyle;
use crate::base::route::Route;
use crate::host::Host;
use crate::part::Layout;
use crate::session::records::is_by_hand;
use crate::session::{WayBack, daily};
use crate::ui::html::{Html, button, el, link};
use crate::ui::parts::{menu_button, pad, scoreboard};
use crate::ui::words::{Text, duration};
use pocket2048_store::Mark;

pub fn layout(play: &Play, host: &Host) -> Layout<Message> {
    let (session, words, settings) = (&host.session, &host.words, &host.settings);
    let is_over = session.game().board().is_over();
    let lead = [
        Some(if is_over { ending::card(host) } else { status(host) }),
        standing(host),
        settings.pace.then(|| pace(host)),
        (settings.splits && is_by_hand(session.save().notes.marks)).then(|| play.splits.view(host)),
    ];
    Layout {
        name: "play",
        top: vec![scoreboard(session.game().score(), session.best(), words), toolbar(play, host)],
        overlay: session.has_just_won().then(ending::celebration),
        lead: lead.into_iter().flatten().collect(),
        rest: Vec::from_iter((settings.pad && !is_over).then(|| pad(words))),
    }
}

fn toolbar(play: &Play, host: &Host) -> Html<Message> {
    let (game, words) = (host.session.game(), &host.words);
    let undo = button("undo", Message::Undo).enabled(game.moves() > 0).text(words.get(Text::Undo));
    let hint = button("hint", Message::Hint)
        .enabled(!game.board().is_over())
        .flag("aria-busy", play.asking.is_some())
        .text(words.get(Text::Hint));
    el("div", "row")
        .id("toolbar")
        .child(button("new-game", Message::NewGame).class("primary first").text(words.get(Text::NewGame)))
        .children(host.settings.undo.then_some(undo))
        .children(host.settings.hints.then_some(hint))
        .child(menu_button(words))
}

/// The one line under the board: a hint, a fresh win, or else the goal.
fn status(host: &Host) -> Html<Message> {
    let (board, words) = (host.session.game().board(), &host.words);
    let (tone, text) = if let Some(advice) = host.session.advice.as_ref().filter(|_| host.settings.hints) {
        ("advice", advice.sentence.clone())
    } else if let Some(win) = host.outcome() {
        ("won", win)
    } else if board.is_won() {
        ("", words.fill(Text::NextGoal, &[&(2 * board.top_tile()).to_string()]))
    } else {
        ("", words.fill(Text::Goal, &[&board.size().goal().to_string()]))
    };
    el("p", tone).id("status").text(&text)
}

/// What kind of game this is, if it is no ordinary one, and the ways back and forward from here.
fn standing(host: &Host) -> Option<Html<Message>> {
    let (session, words) = (&host.session, &host.words);
    let way_back = session.way_back();
    let kept = matches!(way_back, Some(WayBack::Recent)).then(|| words.get(Text::LastGameKept).into());
    let label = kind_of_game(host).or(kept);
    let back = way_back.map(|way| match way {
        WayBack::Recent => link("go-back", Route::WayBack).text(words.get(Text::GoBack)),
        WayBack::Lasting => link("go-back", Route::WayBack).text(words.get(Text::BackToMyGame)),
    });
    let redo =
        (host.settings.undo && session.can_redo()).then(|| button("redo", Message::Redo).text(words.get(Text::Redo)));
    (label.is_some() || redo.is_some()).then(|| {
        let label = label.map(|label| el("p", "").text(&label));
        el("div", "row").id("standing").children(label).children(redo).children(back)
    })
}

fn kind_of_game(host: &Host) -> Option<String> {
    let (save, words) = (host.session.save(), &host.words);
    let reasons = [
        (Mark::Autoplay, Text::WhyAutoplay),
        (Mark::Branch, Text::WhyBranch),
        (Mark::Import, Text::WhyImport),
        (Mark::SetUp, Text::WhySetUp),
        (Mark::Console, Text::WhyConsole),
        (Mark::ChosenSeed, Text::WhySeed),
    ];
    let reason = reasons.into_iter().find(|&(mark, _)| save.notes.marks.has(mark)).map(|(_, reason)| reason);
    let day = daily::day_of(save).map(|day| (day == words.day_of(host.now), words.day(DateStyle::DayAndMonth, day)));
    let why = match (reason, day) {
        (None, Some((is_today, date))) => {
            return Some(words.fill(if is_today { Text::TodayOn } else { Text::DailyOn }, &[&date]));
        }
        (Some(Text::WhySeed), Some((_, date))) => words.fill(Text::WhyDailyAgain, &[&date]),
        (reason, _) => words.get(reason?).into(),
    };
    Some(words.fill(Text::NotForBest, &[&why]))
}

fn pace(host: &Host) -> Html<Message> {
    let (session, words) = (&host.session, &host.words);
    let (time, moves) = (duration(session.millis(host.now)), words.count(session.game().moves()));
    let speed = words.tenths(session.save().tally.pace_tenths().unwrap_or(0));
    el("p", "note").id("pace").text(&words.fill(Text::Pace, &[&time, &moves, &speed]))
}
