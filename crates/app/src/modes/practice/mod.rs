//! Practice: puzzles from the player's own mistakes, lessons and drills. It touches no game, and stores only records.

mod course;
mod drill;
mod home;
mod miner;
mod progress;
mod puzzles;

use crate::analyst::{Answer, Appraisals, Ticket};
use crate::base::keys::KeyPress;
use crate::base::motion::Motion;
use crate::base::route::Exercise;
use crate::host::Host;
use crate::part::{Mode, Part, Screen};
use crate::ui::board::Scene;
use crate::ui::html::{Html, button};
use crate::ui::icons::Icon;
use crate::ui::words::{Text, Words};
use course::Task;
use drill::Attempt;
use miner::Miner;
use pocket2048::{Direction, Game};
use pocket2048_store::{Event, Mark, Marks};
use puzzles::PuzzleSet;

enum Page {
    Home,
    Drill(Box<Attempt>),
    Puzzles(Box<PuzzleSet>),
}

pub struct Practice {
    page: Page,
    miner: Miner,
    appraisals: Appraisals,
    /// The name under which this visit keeps its tallies.
    visit: u64,
}

pub enum Message {
    Home,
    Start(Task),
    StartPuzzles,
    /// Another try at the puzzle on the board.
    Retry,
    Reveal,
    NextPuzzle,
}

fn home_button(words: &Words) -> Html<Message> {
    button("to-practice", Message::Home).icon(Icon::BACK, words.get(Text::BackToPractice))
}

impl Practice {
    pub fn open(exercise: Exercise, host: &mut Host) -> Practice {
        let visit = host.random.seed().0;
        let mut practice =
            Practice { page: Page::Home, miner: Miner::default(), appraisals: Appraisals::default(), visit };
        let message = match exercise {
            Exercise::Any => Message::Home,
            Exercise::Lesson(lesson) => Message::Start(Task::Lesson(lesson)),
            Exercise::Drill(drill) => Message::Start(Task::Own(drill)),
        };
        practice.update(message, host);
        practice
    }

    fn game(&self) -> Option<&Game> {
        match &self.page {
            Page::Home => None,
            Page::Drill(attempt) => Some(&attempt.game),
            Page::Puzzles(set) => Some(&set.game),
        }
    }

    fn speak(&self, host: &mut Host) {
        host.say(match &self.page {
            Page::Home => host.words.get(Text::Practice).into(),
            Page::Drill(attempt) => attempt.speech(&self.appraisals, &host.words),
            Page::Puzzles(set) => set.speech(&self.appraisals, &host.words),
        });
    }
}

impl Part for Practice {
    type Message = Message;

    fn update(&mut self, message: Message, host: &mut Host) {
        host.notices.drop_old();
        match (message, &mut self.page) {
            (Message::Start(task), _) => self.page = Attempt::start(task, host).map_or(Page::Home, Page::Drill),
            (Message::StartPuzzles, _) => self.page = PuzzleSet::start(host).map_or(Page::Home, Page::Puzzles),
            (Message::Retry, Page::Puzzles(set)) => set.take_back(),
            (Message::Reveal, Page::Puzzles(set)) => set.reveal(host),
            (Message::NextPuzzle, Page::Puzzles(set)) => {
                if !set.next() {
                    host.tell_with(set.score(&host.words), None);
                    self.page = Page::Home;
                    return host.focus("practice");
                }
            }
            _ => self.page = Page::Home,
        }
        host.focus(if matches!(self.page, Page::Home) { "practice" } else { "board" });
        self.speak(host);
    }

    fn refresh(&mut self, host: &mut Host) {
        let boards = match &mut self.page {
            Page::Home => Vec::new(),
            Page::Drill(attempt) => attempt.boards_to_appraise(&self.appraisals),
            Page::Puzzles(set) => vec![set.board()],
        };
        self.appraisals.need(&boards, &mut host.analyst);
        // The engine keeps one endgame's table, which a drill must not lose to the search.
        if matches!(self.page, Page::Home) { self.miner.work(host) } else { self.miner.pause(host) }
    }

    fn hear(&mut self, event: &Event, host: &mut Host) {
        self.miner.hear(event, host);
    }

    fn needs_catalog(&self, _: &Host) -> bool {
        self.miner.needs_catalog()
    }
}

impl Mode for Practice {
    fn depth(&self) -> u32 {
        if matches!(self.page, Page::Home) { 1 } else { 2 }
    }

    fn back(&mut self, host: &mut Host) {
        self.update(Message::Home, host);
    }

    fn steer(&mut self, direction: Direction, host: &mut Host) {
        let is_legal = match &mut self.page {
            Page::Home => return,
            Page::Drill(attempt) => attempt.play(direction, self.visit, host),
            Page::Puzzles(set) => set.answer(direction, host),
        };
        if is_legal {
            host.notices.drop_old();
            self.speak(host);
        } else if matches!(self.page, Page::Puzzles(_)) {
            host.tell_with(host.words.blocked(direction), None);
        } else {
            host.say(host.words.blocked(direction));
        }
    }

    fn key(&mut self, press: &KeyPress, host: &mut Host) -> bool {
        let message = match &self.page {
            _ if press.key != "Enter" || press.is_for_buttons() || !press.is_plain() => return false,
            Page::Drill(attempt) if attempt.is_finished() => Message::Start(attempt.task),
            Page::Puzzles(set) if set.is_answered() => Message::NextPuzzle,
            _ => return false,
        };
        self.update(message, host);
        true
    }

    fn answered(&mut self, ticket: Ticket, answer: Answer, host: &mut Host) {
        if self.appraisals.take(ticket, &answer) {
            self.speak(host);
        } else if let Answer::Puzzles(puzzles) = answer {
            self.miner.take(&puzzles, host);
        }
    }

    fn line(&self, host: &Host) -> (Game, Marks) {
        match self.game() {
            Some(game) => (game.clone(), Marks::default().with(Mark::SetUp)),
            None => (host.session.game().clone(), host.session.save().notes.marks),
        }
    }

    /// The first page has no use for the board, and hides it.
    fn scene(&self, host: &Host) -> Scene {
        match &self.page {
            Page::Home => Scene::of(*host.session.game().board(), Motion::Still),
            Page::Drill(attempt) => Scene::of(*attempt.game.board(), attempt.motion),
            Page::Puzzles(set) => Scene::of(*set.game.board(), set.motion),
        }
    }

    fn view(&self, host: &Host) -> Screen {
        let layout = match &self.page {
            Page::Home => home::layout(&self.miner, host),
            Page::Drill(attempt) => attempt.layout(&self.appraisals, host),
            Page::Puzzles(set) => set.layout(&self.appraisals, &host.words),
        };
        Screen::new(self, layout)
    }
}
