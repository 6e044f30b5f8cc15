//! The review's first page: why the game was lost, on the board and in a sentence.

use super::coach::{Coach, FinishedReview, Permission, State, Usual};
use super::headline::{self, Takeaway};
use super::{Message, guide};
use crate::base::motion::Motion;
use crate::base::route::Route;
use crate::host::Host;
use crate::part::Layout;
use crate::ui::board::Scene;
use crate::ui::guide::{bottom_row, headline, middle, top_bar};
use crate::ui::html::{Html, button, el, link};
use crate::ui::parts::{menu_button, progress};
use crate::ui::spotlight::{Spotlight, Tone};
use crate::ui::words::{Text, Words};
use pocket2048::{Grade, Review};

pub fn scene(coach: &Coach) -> Scene {
    let game = &coach.save().game;
    let Some(FinishedReview { picture, review, .. }) = coach.finished() else {
        return Scene::of(*game.board(), Motion::Still);
    };
    let played = |index: usize| Some(Motion::Forward(game.position_at(index)?.board, game.turns()[index]));
    let motion = picture.index.and_then(played).unwrap_or_default();
    let spotlight = match headline::reason(review) {
        Some(reason) if picture.cells.is_empty() => Spotlight::on_reason(reason, &picture.board, Tone::Bad),
        _ => Spotlight::on(picture.cells.iter().copied(), Tone::Bad),
    };
    Scene { spotlight, ..Scene::of(picture.board, motion) }
}

/// What the main button of a finished review does, unless there is nothing to walk through.
pub fn way_on(coach: &Coach) -> Option<Message> {
    let review = &coach.finished()?.review;
    (!review.moments.is_empty() || Takeaway::of(review).lesson.is_some()).then_some(Message::OpenWalk)
}

/// The headline and its sentence.
fn message(coach: &Coach, host: &Host) -> (String, String) {
    let words = &host.words;
    let (headline, sentence) = match (coach.state(), coach.permission(host)) {
        (State::Done(finished), _) => return headline::tell(&finished.review, words),
        (State::Waiting, Permission::Needed) => (Text::GameNotOver, words.get(Text::CountsAsHints)),
        (State::Waiting, Permission::Refused) => (Text::GameNotOver, words.get(Text::HintsAreOff)),
        (State::Failed, _) => (Text::ReviewStopped, ""),
        (&State::Working { moves_done, .. }, _) if moves_done == coach.save().game.moves() => (Text::PlayingOut, ""),
        _ => (Text::Reviewing, ""),
    };
    (words.get(headline).into(), sentence.into())
}

pub fn speech(coach: &Coach, host: &Host) -> String {
    let (words, scene, (headline, sentence)) = (&host.words, scene(coach), message(coach, host));
    let accuracy = coach.finished().and_then(|finished| finished.review.accuracy);
    let accuracy = accuracy.map(|accuracy| words.counted(Text::SaidAccuracy, accuracy.into())).unwrap_or_default();
    words.sentences(&[&headline, &sentence, &scene.spotlight.in_words(&scene.board, words), &accuracy])
}

pub fn layout(back: Html<Message>, coach: &Coach, host: &Host) -> Layout<Message> {
    let (words, (title, sentence)) = (&host.words, message(coach, host));
    let mut text = middle(words.get(Text::Coach)).child(headline(&title, &sentence, words));
    match coach.state() {
        State::Done(finished) => {
            text = text.child(finished.curve.overview(finished, words)).child(figures(finished, words));
        }
        &State::Working { moves_done, .. } => {
            text = text.child(progress(moves_done, coach.save().game.moves(), &title).id("progress"));
        }
        State::Waiting | State::Failed => {}
    }
    let shown = coach.finished().and_then(|finished| finished.picture.index).unwrap_or(coach.save().game.moves());
    let all_moves = button("all-moves", Message::OpenAnalysis(shown)).text(words.get(Text::AllMoves));
    let bar = top_bar(back, words.get(Text::Review), None, Some(menu_button(words)), words);
    guide(bar, None, vec![text, bottom_row(Some(all_moves), main_button(coach, host).class("primary"))])
}

fn main_button(coach: &Coach, host: &Host) -> Html<Message> {
    let words = &host.words;
    let done = || link("finish-review", Route::Play).text(words.get(Text::BackToGame));
    match (coach.state(), coach.permission(host)) {
        (State::Done(finished), _) => way_on(coach).map_or_else(done, |message| {
            button("key-moments", message).text(&match finished.review.moments.len() {
                0 => words.get(Text::SeeWhatToPractise).into(),
                moments => words.counted(Text::SeeKeyMoments, moments),
            })
        }),
        (State::Waiting, Permission::Needed) => {
            button("accept-hints", Message::AcceptHints).text(words.get(Text::ReviewAnyway))
        }
        (State::Waiting, Permission::Refused) => done(),
        (State::Failed, _) => button("review-again", Message::ReviewAgain).text(words.get(Text::ReviewAgain)),
        _ => button("key-moments", Message::OpenWalk).enabled(false).text(words.get(Text::KeyMoments)),
    }
}

fn figures(finished: &FinishedReview, words: &Words) -> Html<Message> {
    let review = &finished.review;
    let flagged = [
        (Grade::Inaccuracy, Text::SlipsCounted),
        (Grade::Mistake, Text::MistakesCounted),
        (Grade::Blunder, Text::BlundersCounted),
    ];
    let count = |(grade, name): (Grade, Text)| {
        let count = review.count(grade);
        let figure = el("b", "").text(&words.count(count));
        el("li", if count == 0 { "" } else { grade.name() }).child(figure).text(&words.counted(name, count))
    };
    el("ul", "").id("figures").children(accuracy(review, finished.usual, words)).children(flagged.map(count))
}

/// A very short game has none.
fn accuracy(review: &Review, usual: Usual, words: &Words) -> Option<Html<Message>> {
    let scale = el("small", "").text(words.get(Text::OutOfHundred));
    let figure = el("b", "").text(&review.accuracy?.to_string()).child(scale);
    let usual = match usual {
        Usual::Median(usual) => Some(el("span", "").text(&words.fill(Text::UsualAccuracy, &[&words.number(usual)]))),
        Usual::Unread | Usual::Nothing => None,
    };
    let item = el("li", "").id("accuracy").attr("title", words.get(Text::AccuracyMeans));
    let meaning = (review.accuracy == Some(0)).then(|| el("div", "").text(words.get(Text::LikeRandom)));
    Some(item.child(figure).text(words.get(Text::Accuracy)).children(usual).children(meaning))
}
