//! What few players need of the analysis board, behind one button.

use super::{Analysis, MISTAKES_A_PAGE, Message};
use crate::base::route::PanelKind;
use crate::base::route::{Exercise, Route};
use crate::modes::study;
use crate::modes::study::coach::FinishedReview;
use crate::ui::html::{Html, button, el, link};
use crate::ui::parts::note;
use crate::ui::words::{Text, Words};
use pocket2048::internal::Drill;
use pocket2048::{Engine, Units};

/// `offers_summary` is for a game that was not reached through its summary.
pub fn buttons(analysis: &Analysis, offers_summary: bool, words: &Words) -> Html<study::Message> {
    let board = *analysis.line.board();
    let tool = |id: &str, message: study::Message, label: Text| button(id, message).text(words.get(label));
    let appraisal = analysis.appraisals.get(&board).filter(|_| !board.is_over());
    let drill = appraisal.map(|appraisal| Drill::suggested(board, &appraisal.analysis));
    let exercise = Route::Practice(drill.map_or(Exercise::Any, Exercise::Drill));
    let has_points = !board.is_over() && Engine::units(&board) == Units::Points;
    let points = tool("show-points", Message::TogglePoints.into(), Text::ShowPoints);
    el("div", "")
        .id("more-tools")
        .child(tool("branch", study::Message::PlayFromHere, Text::PlayFromHere).enabled(!board.is_over()))
        .child(link("make-drill", exercise).enabled(drill.is_some()).text(words.get(Text::MakeDrill)))
        .child(tool("edit", study::Message::OpenEditor, Text::EditBoard))
        .child(tool("copy-position", Message::CopyPosition.into(), Text::CopyPosition))
        .children(has_points.then(|| points.flag("aria-pressed", analysis.shows_points)))
        .children(offers_summary.then(|| tool("open-summary", study::Message::OpenSummary, Text::Review)))
        .child(link("open-menu", Route::Panel(PanelKind::Menu)).text(words.get(Text::Menu)))
}

/// The first flagged moves, and a button for more.
pub fn mistakes(finished: &FinishedReview, listed: usize, words: &Words) -> Vec<Html<study::Message>> {
    let entry = |&index: &usize| {
        let grade = finished.review.moves[index].grade;
        button(&format!("mistake-{index}"), Message::Seek(index).into())
            .class(grade.name())
            .child(el("b", "").text(&words.counted(Text::MoveNumber, index + 1)))
            .child(el("small", "").text(words.grade(grade)))
    };
    let list =
        (listed > 0).then(|| el("div", "").id("mistakes").children(finished.flagged.iter().take(listed).map(entry)));
    let label = match listed {
        0 => words.counted(Text::ListMistakes, finished.flagged.len()),
        _ => words.get(Text::ShowMore).into(),
    };
    let more = button("list-mistakes", Message::List(listed + MISTAKES_A_PAGE).into()).text(&label);
    list.into_iter().chain((finished.flagged.len() > listed).then_some(more)).collect()
}

pub fn keys(words: &Words) -> Html<study::Message> {
    note(words.get(Text::StudyKeys)).id("study-keys")
}
