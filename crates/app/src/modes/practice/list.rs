//! The pages without a board: the first, with its suggestion and the lessons, and the list of drills behind it.

use super::miner::Miner;
use super::suggestion::{Suggestion, is_done, suggest};
use super::task::{Task, goal};
use super::wording::{HomeWords, texts};
use super::{Message, progress};
use crate::base::platform::DateStyle;
use crate::host::Host;
use crate::part::Layout;
use crate::ui::board::thumbnail;
use crate::ui::guide::{bottom_row, headline, top_bar};
use crate::ui::html::{Html, button, el};
use crate::ui::icons::Icon;
use crate::ui::parts::{menu_button, note};
use crate::ui::words::{Text, facts};
use pocket2048::internal::{Endgame, Home, Lesson};

const MOST_OWN_DRILLS: usize = 6;

fn layout(back: Html<Message>, title: Text, rest: Vec<Html<Message>>, host: &Host) -> Layout<Message> {
    let words = &host.words;
    let top = vec![top_bar(back, words.get(title), None, Some(menu_button(words)), words)];
    Layout { name: "list", top, overlay: None, lead: Vec::new(), rest }
}

fn body() -> Html<Message> {
    el("div", "scrolls").id("practice").attr("tabindex", "-1")
}

/// The suggestion's headline and sentence, and its button.
fn proposal(suggestion: Suggestion, home: Home, host: &Host) -> (String, String, Html<Message>) {
    let words = &host.words;
    let lesson_for = |lesson: Lesson, why: Text| {
        let name = HomeWords { words, home }.get(texts(lesson).name);
        let is_begun = (1..lesson.steps().len()).contains(&progress::steps_done(&host.session.store, lesson));
        let label = words.get(if is_begun { Text::ContinueLesson } else { Text::StartLesson });
        (words.fill(Text::SuggestLesson, &[&name]), why, button("suggested", Message::Lesson(lesson)).text(label))
    };
    let (headline, why, start) = match suggestion {
        Suggestion::Habit(lesson) => lesson_for(lesson, Text::SuggestHabit),
        Suggestion::NextLesson(lesson) if lesson == Lesson::ALL[0] => lesson_for(lesson, Text::SuggestFirst),
        Suggestion::NextLesson(lesson) => lesson_for(lesson, Text::SuggestNext),
        Suggestion::Puzzles(due) => {
            let start = button("start-puzzles", Message::Puzzles).text(words.get(Text::StartPuzzles));
            (words.counted(Text::SuggestPuzzles, due), Text::SuggestPuzzlesWhy, start)
        }
        Suggestion::Game => {
            let start = button("suggested", Message::Leave).text(words.get(Text::LessonPlay));
            (words.get(Text::SuggestGame).into(), Text::SuggestGameWhy, start)
        }
    };
    (headline, words.get(why).into(), start.class("primary"))
}

pub fn first_page_speech(home: Home, host: &Host) -> String {
    let (headline, why, _) = proposal(suggest(host), home, host);
    let headline = host.words.fill(Text::SaidVerdict, &[&headline]);
    host.words.sentences(&[&headline, &why])
}

pub fn first_page(back: Html<Message>, home: Home, miner: &Miner, host: &Host) -> Layout<Message> {
    let (words, store, suggestion) = (&host.words, &host.session.store, suggest(host));
    let (title, why, start) = proposal(suggestion, home, host);
    let done = Lesson::ALL.into_iter().filter(|&lesson| is_done(store, lesson)).count();
    let lessons = el("section", "")
        .child(
            el("h3", "").text(&words.fill(Text::LessonsDone, &[&words.count(done), &words.count(Lesson::ALL.len())])),
        )
        .child(el("div", "tasks").children(Lesson::ALL.map(|lesson| lesson_button(lesson, suggestion, home, host))));
    let due = progress::due_cards(store, host.now).len();
    let puzzles = (due > 0 && suggestion != Suggestion::Puzzles(due)).then(|| {
        let label = facts(&[words.get(Text::Puzzles), &words.counted(Text::PuzzlesReady, due)]);
        button("start-puzzles", Message::Puzzles).text(&label)
    });
    let drills = button("open-drills", Message::Drills).text(words.get(Text::Drills));
    let page = body()
        .child(headline(&title, &why, words))
        .child(lessons)
        .child(el("div", "row even").children(puzzles).child(drills))
        .children(puzzle_news(due, miner, host));
    layout(back, Text::Practice, vec![page, bottom_row(None, start)], host)
}

fn lesson_button(lesson: Lesson, suggestion: Suggestion, home: Home, host: &Host) -> Html<Message> {
    let (words, store) = (&host.words, &host.session.store);
    let (is_done, steps) = (is_done(store, lesson), progress::steps_done(store, lesson));
    let is_suggested = [Suggestion::Habit(lesson), Suggestion::NextLesson(lesson)].contains(&suggestion);
    let state = match steps {
        _ if is_done => words.get(Text::LessonIsDone).into(),
        0 => String::new(),
        _ => words.fill(Text::LessonStepsDone, &[&words.count(steps), &words.count(lesson.steps().len() + 1)]),
    };
    button(&format!("task-{}", lesson.id()), Message::Lesson(lesson))
        .class(if is_suggested { "suggested" } else { "" })
        .child(el("b", "").text(&HomeWords { words, home }.get(texts(lesson).name)))
        .child(el("small", "").text(&state))
        .child(if is_done { Icon::CHECK } else { Icon::FORWARD }.view())
}

/// One line on the puzzles that are not due, if there is anything to say.
fn puzzle_news(due: usize, miner: &Miner, host: &Host) -> Option<Html<Message>> {
    let (words, cards) = (&host.words, progress::cards(&host.session.store));
    let mastered = cards.iter().filter(|card| card.is_mastered()).count();
    let next = cards.iter().filter(|card| !card.is_mastered()).map(|card| card.due).min().filter(|_| due == 0);
    let mastered = (mastered > 0).then(|| words.counted(Text::PuzzlesMastered, mastered));
    let next = next.map(|time| words.fill(Text::PuzzlesLater, &[&words.time(DateStyle::DateAndTime, time)]));
    let news = match miner.is_searching() {
        true => words.get(Text::SearchingGames).into(),
        false => words.sentences(&[&mastered.unwrap_or_default(), &next.unwrap_or_default()]),
    };
    (!news.is_empty()).then(|| note(&news).id("puzzles"))
}

pub fn drills(back: Html<Message>, home: Home, host: &Host) -> Layout<Message> {
    let section = |title: Text, tasks: &[Task]| {
        let list = el("div", "tasks").children(tasks.iter().map(|task| drill_button(*task, home, host)));
        (!tasks.is_empty()).then(|| el("section", "").child(el("h2", "").text(host.words.get(title))).child(list))
    };
    let own = progress::own_drills(&host.session.store).into_iter().take(MOST_OWN_DRILLS).map(Task::Own);
    let page = body()
        .children(section(Text::OwnDrills, &own.collect::<Vec<_>>()))
        .children(section(Text::Endgames, &Endgame::ALL.map(Task::Endgame)));
    layout(back, Text::Drills, vec![page], host)
}

fn drill_button(task: Task, home: Home, host: &Host) -> Html<Message> {
    let (words, tally, drill) = (&host.words, progress::tally(&host.session.store, &task), task.drill(0, home));
    let record = (tally.attempts > 0)
        .then(|| words.fill(Text::DrillTallyShort, &[&words.number(tally.made), &words.number(tally.attempts)]));
    let about = el("span", "about")
        .child(el("b", "").text(&task.name(HomeWords { words, home })))
        .child(el("small", "").text(&facts(&[&goal(&drill, words), &record.unwrap_or_default()])));
    button(&format!("task-{}", task.id()), Message::Drill(task))
        .child(thumbnail(&drill.start, words))
        .child(about)
        .child(if tally.made > 0 { Icon::CHECK } else { Icon::FORWARD }.view())
}
