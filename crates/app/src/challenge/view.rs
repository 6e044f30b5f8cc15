//! What the play screen shows of a challenge.

use super::{Outcome, rival};
use crate::base::route::{PanelKind, Route};
use crate::host::Host;
use crate::ui::board::chip;
use crate::ui::html::{Html, el, link};
use crate::ui::words::{Text, Words};
use pocket2048_store::{Mark, Marks, Save};
use std::cmp::Ordering;

/// The score to beat or, under a game that has just been imported, the offer to try.
pub fn banner<M>(host: &Host) -> Option<Html<M>> {
    let (save, words) = (host.session.save(), &host.words);
    let Some(rival) = rival(save, &host.session.store) else {
        let offer = || {
            let label = words.fill(Text::ChallengeBeat, &[&words.number(save.game.score())]);
            link("take-challenge", Route::BeatImportedGame).text(&label)
        };
        return can_be_taken(save).then(offer);
    };
    if save.game.board().is_over() {
        return None;
    }
    let text = if save.game.score() > rival.score { Text::ChallengePassed } else { Text::ChallengeBeat };
    Some(el("p", "").id("to-beat").text(&words.fill(text, &[&words.number(rival.score)])))
}

fn can_be_taken(save: &Save) -> bool {
    // A game code has no times, so a move that has one was played here.
    let is_as_imported = save.game.turns().last().is_some_and(|turn| turn.millis.is_none());
    save.notes.marks.has(Mark::Import) && is_as_imported && save.game.score() > 0 && save.game.is_dealt_by_seed()
}

/// Both results side by side, once an attempt has ended.
pub fn results<M>(host: &Host) -> Option<Html<M>> {
    let (save, words) = (host.session.save(), &host.words);
    let theirs = rival(save, &host.session.store).filter(|_| save.game.board().is_over())?;
    let yours = Outcome::of(&save.game, save.notes.marks);
    let verdict = match yours.score.cmp(&theirs.score) {
        Ordering::Greater => Text::ChallengeWon,
        Ordering::Less => Text::ChallengeLost,
        Ordering::Equal => Text::ChallengeTied,
    };
    let margin = words.number(yours.score.abs_diff(theirs.score));
    let column = |name: Text, outcome: Outcome, other: Outcome| {
        el("div", if outcome.score > other.score { "winner" } else { "" })
            .child(el("span", "").text(words.get(name)))
            .child(el("strong", "").text(&words.number(outcome.score)))
            .child(
                el("span", "")
                    .child(chip(outcome.top_tile))
                    .text(" · ")
                    .text(&words.fill(Text::CardMoves, &[&words.number(outcome.moves)])),
            )
            .child(el("small", "").text(&help_line(outcome.help, words)))
    };
    Some(
        el("div", "")
            .id("duel")
            .child(el("p", "").text(&words.fill(verdict, &[&margin])))
            .child(column(Text::ChallengeYou, yours, theirs))
            .child(column(Text::ChallengeFriend, theirs, yours)),
    )
}

pub fn watch_button<M>(words: &Words) -> Html<M> {
    link("watch-rival", Route::WatchRival).text(words.get(Text::ChallengeWatch))
}

pub fn send_back_button<M>(words: &Words) -> Html<M> {
    link("share-result", Route::Panel(PanelKind::Share)).text(words.get(Text::ChallengeSendBack))
}

/// The help that a game had, or that it had none.
pub fn help_line(marks: Marks, words: &Words) -> String {
    // Nothing is known of how an imported game was played.
    if marks.has(Mark::Import) {
        return words.get(Text::HelpedUnknown).into();
    }
    let kinds = [
        (Mark::Undo, Text::HelpedByUndo),
        (Mark::Hints, Text::HelpedByHints),
        (Mark::Autoplay, Text::HelpedByAutoplay),
        (Mark::Console, Text::HelpedByScript),
        (Mark::Branch, Text::HelpedByRetry),
    ];
    let used: Vec<String> =
        kinds.iter().filter(|(mark, _)| marks.has(*mark)).map(|(_, name)| words.get(*name).into()).collect();
    if used.is_empty() {
        words.get(Text::HelpedByNothing).into()
    } else {
        words.fill(Text::Helped, &[&words.list(&used)])
    }
}
