//! What the coach says about the whole game.

use super::coach::{Coach, Findings, Usual};
use super::{Message, Study};
use crate::base::route::{Exercise, Route};
use crate::ui::board::thumbnail;
use crate::ui::html::{Html, button, el, link};
use crate::ui::parts::{heading, note, progress};
use crate::ui::words::{Text, Words};
use pocket2048::internal::Lesson;
use pocket2048::{Ending, Grade, Habit, HabitKind, Review};

pub fn view(study: &Study, words: &Words) -> Option<Html<Message>> {
    let section = el("section", "").id("summary");
    Some(match &study.coach {
        _ if study.line.length() == 0 => return None,
        Coach::Silent => return None,
        Coach::Idle => section
            .child(button("start-review", Message::StartReview).class("primary").text(words.get(Text::ReviewGame))),
        &Coach::Working { moves_done, .. } => section.child(
            el("div", "row small")
                .child(el("span", "").text(words.get(Text::Reviewing)))
                .child(progress(moves_done, study.line.length(), words.get(Text::Reviewing)).id("progress"))
                .child(button("cancel-review", Message::CancelReview).text(words.get(Text::Cancel))),
        ),
        Coach::Done(findings) => section
            .child(accuracy(findings, words))
            .child(el("p", "").id("outcome").text(&outcome(&findings.review, words)))
            .children(moments(&findings.review, words))
            .children(findings.review.habit.map(|habit| habit_card(habit, study, words)))
            .child(grades(&findings.review, words))
            .children(mistakes(findings, study.listed, words))
            .child(note(words.get(Text::TimelineNote))),
    })
}

pub fn speech(study: &Study, words: &Words) -> String {
    let Some(Findings { review, .. }) = study.coach.findings() else {
        let is_working = matches!(study.coach, Coach::Working { .. });
        return words.get(if is_working { Text::Reviewing } else { Text::SaidLastPosition }).into();
    };
    let accuracy = review.accuracy.map(|accuracy| words.counted(Text::SaidAccuracy, accuracy.into()));
    let habit = review.habit.map_or("", |habit| words.get(habit_texts(habit.kind).0));
    words.sentences(&[&accuracy.unwrap_or_default(), &outcome(review, words), habit])
}

fn accuracy(findings: &Findings, words: &Words) -> Html<Message> {
    let Some(accuracy) = findings.review.accuracy else { return note(words.get(Text::NoAccuracy)).id("accuracy") };
    let usual = match findings.usual {
        Usual::Median { accuracy, games } => {
            words.fill(Text::UsualAccuracy, &[&words.number(accuracy), &words.count(games)])
        }
        Usual::Unread | Usual::Nothing => String::new(),
    };
    let dial = el("b", "dial").attr("style", &format!("--share:{accuracy}")).text(&accuracy.to_string());
    let meaning = note(&words.sentences(&[words.get(Text::AccuracyMeans), &usual]));
    el("div", "")
        .id("accuracy")
        .child(dial)
        .child(el("div", "").child(el("h2", "").text(words.get(Text::Accuracy))).child(meaning))
}

fn outcome(review: &Review, words: &Words) -> String {
    match (review.ending, review.turning_point) {
        (Ending::Mistake(last), Some(turn)) if turn != last => {
            words.fill(Text::TurnedThenSlipped, &[&words.count(turn + 1), &words.count(last + 1)])
        }
        (Ending::Mistake(last), Some(_)) => words.counted(Text::TurnedAt, last + 1),
        (Ending::Mistake(last), None) => words.counted(Text::LastMistake, last + 1),
        (Ending::BadLuck, _) => words.counted(Text::BadLuck, Review::ENDGAME_MOVES.min(review.moves.len())),
        _ => words.get(if review.moments.is_empty() { Text::NoMistakes } else { Text::StillOpen }).into(),
    }
}

fn move_button(id: &str, index: usize, message: Message, review: &Review, words: &Words) -> Html<Message> {
    let grade = review.moves[index].grade;
    let kind = if review.turning_point == Some(index) { words.get(Text::TurningPoint) } else { words.grade(grade) };
    button(&format!("{id}-{index}"), message)
        .class(grade.name())
        .child(el("b", "").text(&words.counted(Text::MoveNumber, index + 1)))
        .child(el("small", "").text(kind))
}

fn moments(review: &Review, words: &Words) -> Option<Html<Message>> {
    let buttons = review
        .moments
        .iter()
        .map(|moment| move_button("moment", moment.index, Message::Try(moment.index), review, words));
    let list = el("div", "moments").attr("role", "group").label(words.get(Text::KeyMoments)).children(buttons);
    (!review.moments.is_empty()).then(|| el("div", "stack").child(heading(words.get(Text::KeyMoments))).child(list))
}

/// The advice, and its evidence.
fn habit_texts(kind: HabitKind) -> (Text, Text) {
    match kind {
        HabitKind::LeavesCorner => (Text::HabitLeavesCorner, Text::EvidenceLeavesCorner),
        HabitKind::NoCorner => (Text::HabitNoCorner, Text::EvidenceNoCorner),
        HabitKind::OpenRow => (Text::HabitOpenRow, Text::EvidenceOpenRow),
        HabitKind::BuriesTiles => (Text::HabitBuriesTiles, Text::EvidenceBuriesTiles),
        HabitKind::OutOfOrder => (Text::HabitOutOfOrder, Text::EvidenceOutOfOrder),
        _ => (Text::HabitMissesMerges, Text::EvidenceMissesMerges),
    }
}

fn habit_card(habit: Habit, study: &Study, words: &Words) -> Html<Message> {
    let (advice, evidence) = habit_texts(habit.kind);
    let evidence = words.fill(evidence, &[&words.number(habit.slips.into()), &words.number(habit.chances.into())]);
    let picture = study.source.game.position_at(habit.example).map(|position| thumbnail(&position.board, words));
    let text = el("div", "about").child(el("b", "").text(words.get(advice))).child(el("small", "").text(&evidence));
    let lesson = Route::Practice(Exercise::Lesson(Lesson::for_habit(habit.kind)));
    let buttons = el("div", "row even small")
        .child(
            button("show-habit", Message::Open(habit.example)).text(&words.counted(Text::SeeMove, habit.example + 1)),
        )
        .child(link("habit-lesson", lesson).class("primary").text(words.get(Text::PractiseIt)));
    el("div", "card")
        .id("habit")
        .child(heading(words.get(Text::HabitTitle)))
        .child(el("div", "row").children(picture).child(text))
        .child(buttons)
}

fn grades(review: &Review, words: &Words) -> Html<Message> {
    let count = |grade: Grade| {
        el("li", grade.name()).child(el("b", "").text(&words.count(review.count(grade)))).text(words.grade(grade))
    };
    el("ul", "grades").children([Grade::Best, Grade::Good, Grade::Mistake, Grade::Blunder].map(count))
}

/// Every flagged move, a page at a time.
fn mistakes(findings: &Findings, listed: usize, words: &Words) -> Vec<Html<Message>> {
    let shown = findings.flagged.iter().take(listed);
    let buttons = shown.map(|&index| move_button("mistake", index, Message::Open(index), &findings.review, words));
    let label = if listed == 0 {
        words.counted(Text::ListMistakes, findings.flagged.len())
    } else {
        words.get(Text::ShowMore).into()
    };
    let more = (findings.flagged.len() > listed).then(|| button("list-mistakes", Message::ListMore).text(&label));
    (listed > 0).then(|| el("div", "moments").children(buttons)).into_iter().chain(more).collect()
}
