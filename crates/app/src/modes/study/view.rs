//! The analysis board's screen. The timeline and the step buttons stay put, and the coach's text scrolls above them.

use super::{Activity, Message, SPEEDS, Study, card, summary, timeline};
use crate::base::route::Route;
use crate::host::Host;
use crate::part::Layout;
use crate::ui::board::arrow;
use crate::ui::coaching::title_bar;
use crate::ui::html::{Html, button, el, link};
use crate::ui::icons::Icon;
use crate::ui::parts::note;
use crate::ui::words::{Text, Words};
use pocket2048::Cell;

pub fn leave_button(words: &Words) -> Html<Message> {
    link("leave", Route::Play).icon(Icon::CLOSE, words.get(Text::BackToGame))
}

pub fn layout(study: &Study, host: &Host) -> Layout<Message> {
    let (words, line) = (&host.words, &study.line);
    let title = match line.length() {
        _ if study.activity == Activity::Loading => words.get(Text::Loading).into(),
        _ if line.is_varied() => words.get(Text::Variation).into(),
        0 => words.get(Text::Analysis).into(),
        length => words.fill(Text::PlaceInGame, &[&words.count(line.place()), &words.count(length)]),
    };
    let score = words.fill(Text::Points, &[&words.number(line.position().score)]);
    let detail = if line.length() > 0 { score } else { words.size(line.board().size()) };
    let mut rest = Vec::new();
    if study.activity != Activity::Loading {
        rest.push(coach_text(study, host));
        rest.extend((line.length() > 0).then(|| timeline::view(study, words)));
        rest.extend((line.length() > 0 || line.is_varied()).then(|| transport(study, words)));
    }
    let top = vec![title_bar(leave_button(words), &title, &detail, words)];
    Layout { name: "study", top, overlay: overlay(study, words), lead: Vec::new(), rest }
}

fn coach_text(study: &Study, host: &Host) -> Html<Message> {
    let (words, line) = (&host.words, &study.line);
    let (card, actions) = (card::view(study, host), card::actions(study, words));
    // The summary would give the answer away, and distract from a variation.
    let summary = summary::view(study, words).filter(|_| study.activity != Activity::Trying && !line.is_varied());
    let pieces = match line.is_at_end() && summary.is_some() {
        true => [summary, (!line.board().is_over()).then_some(card), Some(actions)],
        false => [Some(card), (study.activity != Activity::Trying).then_some(actions), summary],
    };
    el("div", "scrolls coach")
        .id(&format!("coach-{}", study.page))
        .attr("role", "group")
        .attr("tabindex", "0")
        .label(words.get(Text::Coach))
        .children(pieces.into_iter().flatten())
        .child(note(words.get(Text::StudyKeys)).id("study-keys"))
}

fn transport(study: &Study, words: &Words) -> Html<Message> {
    let line = &study.line;
    let back = button("step-back", Message::StepBack).enabled(line.is_varied() || line.place() > 0);
    let back = back.icon(Icon::BACK, words.get(Text::StepBack));
    let row = el("div", "row").id("transport");
    if line.is_varied() {
        let label = if line.length() == 0 { Text::BackToStart } else { Text::BackToTheMoves };
        return row.child(back).child(button("leave-variation", Message::LeaveVariation).text(words.get(label)));
    }
    let mistake = |id: &str, is_later: bool, icon: Icon, label: Text| {
        let index = study.mistake(is_later);
        button(id, Message::Open(index.unwrap_or(0))).enabled(index.is_some()).icon(icon, words.get(label))
    };
    let is_replaying = study.activity == Activity::Replaying;
    let (icon, label) = if is_replaying { (Icon::PAUSE, Text::Pause) } else { (Icon::PLAY, Text::RunReplay) };
    let speed = words.fill(Text::ReplaySpeed, &[&SPEEDS[study.speed].to_string()]);
    row.child(mistake("earlier-mistake", false, Icon::EARLIER_MISTAKE, Text::EarlierMistake))
        .child(back)
        .child(button("run", Message::ToggleReplay).icon(icon, words.get(label)))
        .child(match is_replaying {
            true => button("replay-speed", Message::NextSpeed).text(&speed),
            false => button("step-on", Message::StepOn)
                .enabled(!line.is_at_end())
                .icon(Icon::FORWARD, words.get(Text::StepOn)),
        })
        .child(mistake("later-mistake", true, Icon::LATER_MISTAKE, Text::LaterMistake))
}

/// The variable that puts a button over a cell.
pub fn cell_style(cell: Cell) -> String {
    format!("grid-area:{}/{}", cell.row + 1, cell.col + 1)
}

/// In the game, the move that was played if it was not the best. In a variation, where the new tile can go.
fn overlay(study: &Study, words: &Words) -> Option<Html<Message>> {
    let Some((_, turn)) = study.line.last_variation() else {
        let played = study.line.game_turn()?.direction;
        let is_other = card::advised_move(study).map_or(study.activity == Activity::Trying, |best| best != played);
        return is_other.then(|| arrow(played, "played").id("played-arrow"));
    };
    let (board, new_cell) = (study.line.board(), turn.spawn.cell);
    let spot = |cell: Cell| {
        let [row, col] = [cell.row, cell.col].map(|place| (place + 1).to_string());
        let label = words.fill(if cell == new_cell { Text::ChangeNewTile } else { Text::MoveNewTile }, &[&row, &col]);
        button(&format!("spot-{row}-{col}"), Message::PlaceTile(cell))
            .flag("aria-current", cell == new_cell)
            .attr("style", &cell_style(cell))
            .label(&label)
    };
    let spots = board.size().cells().filter(|&cell| cell == new_cell || board.value(cell) == 0);
    (study.activity == Activity::Looking).then(|| el("div", "").id("spots").children(spots.map(spot)))
}
