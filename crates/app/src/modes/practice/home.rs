//! Practice's first page: the puzzles, the lessons and the endgames, each one tap away.

use super::course::Task;
use super::miner::Miner;
use super::{Message, progress};
use crate::base::platform::DateStyle;
use crate::base::route::Route;
use crate::host::Host;
use crate::part::Layout;
use crate::ui::board::thumbnail;
use crate::ui::coaching::title_bar;
use crate::ui::html::{Html, button, el, link};
use crate::ui::icons::Icon;
use crate::ui::parts::note;
use crate::ui::words::{Text, facts};
use pocket2048::internal::{Classic, Lesson};

const MOST_OWN_DRILLS: usize = 6;

pub fn layout(miner: &Miner, host: &Host) -> Layout<Message> {
    let words = &host.words;
    let section = |title: Text, tasks: Vec<Task>| {
        let list = el("div", "tasks").children(tasks.iter().map(|task| task_button(*task, host)));
        el("section", "").child(el("h2", "").text(words.get(title))).child(list)
    };
    let own = progress::own_drills(&host.session.store, MOST_OWN_DRILLS).into_iter().map(Task::Own).collect();
    let page = el("div", "scrolls coach")
        .id("practice")
        .attr("tabindex", "-1")
        .child(puzzles(miner, host))
        .child(section(Text::Lessons, Lesson::ALL.map(Task::Lesson).into()))
        .child(section(Text::Endgames, Classic::ALL.map(Task::Classic).into()))
        .child(section(Text::OwnDrills, own).child(note(words.get(Text::OwnDrillsNote))));
    let leave = link("leave", Route::Play).icon(Icon::CLOSE, words.get(Text::BackToGame));
    let top = vec![title_bar(leave, words.get(Text::Practice), words.get(Text::PracticeNote), words)];
    Layout { name: "list", top, overlay: None, lead: Vec::new(), rest: vec![page] }
}

fn puzzles(miner: &Miner, host: &Host) -> Html<Message> {
    let (words, store) = (&host.words, &host.session.store);
    let (cards, due) = (progress::cards(store), progress::due_cards(store, host.now).len());
    let next = cards.iter().filter(|card| !card.is_mastered()).map(|card| card.due).min();
    let state = match next {
        _ if due > 0 => words.counted(Text::PuzzlesReady, due),
        _ if miner.is_busy() => words.get(Text::SearchingGames).into(),
        Some(time) => words.fill(Text::PuzzlesLater, &[&words.time(DateStyle::DateAndTime, time)]),
        None if miner.has_finished_games() => words.get(Text::NoPuzzlesLeft).into(),
        None => words.get(Text::NoPuzzlesYet).into(),
    };
    let mastered = cards.iter().filter(|card| card.is_mastered()).count();
    let mastered = if mastered > 0 { words.counted(Text::PuzzlesMastered, mastered) } else { String::new() };
    let searching = if due > 0 && miner.is_busy() { words.get(Text::SearchingGames) } else { "" };
    let start = button("start-puzzles", Message::StartPuzzles).class("primary").text(words.get(Text::StartPuzzles));
    el("section", "card")
        .id("puzzles")
        .child(el("h2", "").text(words.get(Text::Puzzles)))
        .child(note(&words.sentences(&[&state, &mastered, searching])))
        .children((due > 0).then_some(start))
}

fn task_button(task: Task, host: &Host) -> Html<Message> {
    let (words, tally) = (&host.words, progress::tally(&host.session.store, &task));
    let drill = task.drill(0);
    let record = (tally.attempts > 0)
        .then(|| words.fill(Text::TallyIs, &[&words.number(tally.made), &words.number(tally.attempts)]));
    let details = facts(&[&words.fill(Text::MakeTarget, &[&drill.target.to_string()]), &record.unwrap_or_default()]);
    button(&format!("task-{}", task.id()), Message::Start(task))
        .child(thumbnail(&drill.start, words))
        .child(el("span", "about").child(el("b", "").text(task.name(words))).child(el("small", "").text(&details)))
        .children((tally.made > 0).then(|| Icon::CHECK.view()))
}
