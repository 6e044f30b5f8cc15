//! The parts of the analysis board that practice uses too.

use super::guide::IN_A_ROW;
use super::html::{Html, el, steering_button};
use super::icons::Icon;
use super::parts::menu_button;
use super::words::{Text, Words, facts};
use pocket2048::internal::Appraisal;
use pocket2048::{Analysis, Board, Direction, Grade};

/// A lead in an exact chance that a player would notice.
const CLEAR_LEAD: f64 = 0.005;

/// The way out, a title in two lines, and the menu.
pub fn title_bar<M>(way_out: Html<M>, title: &str, detail: &str, words: &Words) -> Html<M> {
    let title = el("h1", "").id("title").child(el("b", "").text(title)).child(el("small", "").text(detail));
    el("div", "row").id("toolbar").child(way_out).child(title).child(menu_button(words))
}

/// A line such as "Move 12: Left" with the move's grade beside it, once that is known.
pub fn verdict<M>(text: &str, grade: Option<Grade>, words: &Words) -> Html<M> {
    let grade = grade.map(|grade| el("span", &format!("grade {}", grade.name())).text(words.grade(grade)));
    el("h2", "").id("verdict").child(el("span", "").text(text)).children(grade)
}

/// A button for each move. With an appraisal, each has a bar and its grade or, in a solved endgame, its exact chance.
pub fn move_bars<M>(board: &Board, appraisal: Option<&Appraisal>, played: Option<Direction>, words: &Words) -> Html<M> {
    let exact = appraisal.and_then(|appraisal| appraisal.analysis.exact);
    let bar = |direction: Direction| {
        let place = direction as usize;
        let is_legal = board.slide(direction).is_some();
        let grade = appraisal.and_then(|appraisal| appraisal.moves[place]).map(|judged| judged.verdict.grade);
        let length = appraisal.and_then(|appraisal| appraisal.bars()[place]).unwrap_or(0.0);
        let word = if is_legal { grade.map_or("", |grade| words.grade(grade)) } else { words.get(Text::Blocked) };
        let chance = exact.and_then(|exact| exact.chances[place]).map(|chance| words.chance(chance));
        let was_played = if played == Some(direction) { words.get(Text::WasPlayed) } else { "" };
        steering_button(direction)
            .class(&format!("{} {}", grade.map_or("", Grade::name), if is_legal { "" } else { "blocked" }))
            .label(&facts(&[words.direction(direction), word, chance.as_deref().unwrap_or_default(), was_played]))
            .flag("aria-current", played == Some(direction))
            .child(Icon::arrow(direction).view())
            .child(el("small", "").text(chance.as_deref().unwrap_or(word)))
            .child(el("i", "").attr("style", &format!("--share:{}", (1000.0 * length) as u32)))
    };
    let caption = appraisal.and_then(|appraisal| exact_caption(&appraisal.analysis, words));
    el("div", "")
        .id("moves")
        .attr("role", "group")
        .label(words.get(Text::AllMoves))
        .children(IN_A_ROW.map(bar))
        .children(caption)
}

/// Says what the chances are, and why the best move may lack the highest.
fn exact_caption<M>(analysis: &Analysis, words: &Words) -> Option<Html<M>> {
    let exact = analysis.exact?;
    let best = exact.chances[analysis.direction? as usize].unwrap_or(0.0);
    let is_outdone = exact.chances.into_iter().flatten().any(|chance| chance > best + CLEAR_LEAD);
    let warning = if is_outdone { words.get(Text::ShiftingCanBeBetter) } else { "" };
    let meaning = words.fill(Text::ExactCaption, &[&exact.target.to_string()]);
    Some(el("p", "note").text(&words.sentences(&[&meaning, warning])))
}

/// It shows only if the wait grows long enough to notice.
pub fn thinking<M>(words: &Words) -> Html<M> {
    el("p", "note thinking").text(words.get(Text::Thinking))
}
