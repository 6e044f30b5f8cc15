//! Practice: lessons, puzzles from the player's own mistakes, and drills. It touches no game, and stores only records.

mod drill;
mod exercise;
mod list;
mod miner;
mod progress;
mod puzzles;
mod steps;
mod suggestion;
mod survey;
mod task;
mod wording;

use crate::analyst::{Answer, Appraisals, Ticket};
use crate::base::gamepad;
use crate::base::keys::KeyPress;
use crate::base::motion::Motion;
use crate::base::route::{self, Route};
use crate::feedback;
use crate::host::Host;
use crate::part::{Mode, Part, Screen};
use crate::ui::board::Scene;
use crate::ui::html::button;
use crate::ui::icons::Icon;
use crate::ui::words::Text;
use drill::Attempt;
use exercise::{Act, Exercise};
use miner::Miner;
use pocket2048::Direction;
use pocket2048::internal::{Home, Lesson};
use pocket2048_store::Event;
pub use progress::damaged;
use puzzles::PuzzleSet;
use steps::Steps;
use survey::Survey;
use task::Task;

/// The page that is showing, or that an exercise goes back to.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// Only the first steps, which lead straight back to the game.
    Game,
    FirstPage,
    Drills,
}

pub struct Practice {
    place: Place,
    exercise: Option<Box<dyn Exercise>>,
    /// A lesson that nobody has touched yet, so that it can still be turned when the survey ends.
    untouched: Option<Lesson>,
    home: Home,
    survey: Survey,
    miner: Miner,
    appraisals: Appraisals,
    /// The name under which this visit keeps its tallies.
    visit: u64,
}

pub enum Message {
    Back,
    /// To the running game.
    Leave,
    Drills,
    Lesson(Lesson),
    Drill(Task),
    Puzzles,
    Act(Act),
}

fn boxed(exercise: impl Exercise + 'static) -> Box<dyn Exercise> {
    Box::new(exercise)
}

impl Practice {
    pub fn open(wanted: route::Exercise, host: &mut Host) -> Practice {
        let survey = Survey::start(host);
        let mut practice = Practice {
            place: Place::FirstPage,
            exercise: None,
            untouched: None,
            home: survey.home(),
            survey,
            miner: Miner::default(),
            appraisals: Appraisals::default(),
            visit: host.random.seed().0,
        };
        match wanted {
            route::Exercise::Any => practice.announce(host),
            route::Exercise::Lesson(lesson) => practice.update(Message::Lesson(lesson), host),
            route::Exercise::Drill(drill) => practice.update(Message::Drill(Task::Own(drill)), host),
            route::Exercise::FirstSteps => {
                practice.place = Place::Game;
                practice.exercise = Some(boxed(Steps::start(None, practice.home, host)));
                practice.announce(host);
            }
        }
        practice
    }

    /// Speaks, and puts the focus on what comes next: a list, the board, or the way on.
    fn announce(&self, host: &mut Host) {
        let page = self.exercise.as_ref().map(|exercise| exercise.page(&self.appraisals, host));
        host.focus(match page {
            Some(page) => page.main.filter(|_| !page.wants_move).map_or("board", |main| main.id),
            None => "practice",
        });
        self.speak(host);
    }

    fn speak(&self, host: &mut Host) {
        host.say(match &self.exercise {
            Some(exercise) => exercise.page(&self.appraisals, host).speech(&exercise.scene(&self.appraisals), host),
            None if self.place == Place::Drills => host.words.get(Text::Drills).into(),
            None => list::first_page_speech(self.home, host),
        });
    }

    fn wants_move(&self, host: &Host) -> bool {
        self.exercise.as_ref().is_some_and(|exercise| exercise.page(&self.appraisals, host).wants_move)
    }

    /// After a move the focus stays, as on a direction button, for as long as another is wanted.
    fn moved(&self, host: &mut Host) {
        if let Motion::Forward(before, turn) = self.scene(host).motion {
            feedback::after_move(&before, turn, host);
        }
        if self.wants_move(host) { self.speak(host) } else { self.announce(host) }
    }
}

impl Part for Practice {
    type Message = Message;

    fn update(&mut self, message: Message, host: &mut Host) {
        host.notices.drop_old();
        self.untouched = None;
        match message {
            Message::Back if self.depth() > 1 => {
                if self.exercise.take().is_none() {
                    self.place = Place::FirstPage;
                }
            }
            Message::Back | Message::Leave => return host.go(Route::Play),
            Message::Drills => self.place = Place::Drills,
            Message::Lesson(lesson) => {
                self.exercise = Some(boxed(Steps::start(Some(lesson), self.home, host)));
                self.untouched = Some(lesson);
            }
            Message::Drill(task) => self.exercise = Attempt::start(task, self.home, self.visit, host).map(boxed),
            Message::Puzzles => self.exercise = PuzzleSet::start(host).map(boxed),
            Message::Act(act) => {
                if let Some(exercise) = &mut self.exercise {
                    exercise.act(act, host);
                }
            }
        }
        self.announce(host);
    }

    fn refresh(&mut self, host: &mut Host) {
        self.survey.work(host);
        if self.home != self.survey.home() && (self.exercise.is_none() || self.untouched.is_some()) {
            self.home = self.survey.home();
            if let Some(lesson) = self.untouched {
                self.update(Message::Lesson(lesson), host);
            }
        }
        let boards = self.exercise.as_mut().map(|exercise| exercise.boards_to_appraise(&self.appraisals));
        self.appraisals.need(&boards.unwrap_or_default(), &mut host.analyst);
        // The engine keeps one endgame's table, which a drill must not lose to the search.
        if self.exercise.is_none() { self.miner.work(host) } else { self.miner.pause(host) }
    }

    fn hear(&mut self, event: &Event, host: &mut Host) {
        self.survey.hear(event);
        self.miner.hear(event, host);
    }

    fn needs_catalog(&self, _: &Host) -> bool {
        self.miner.needs_catalog() || self.survey.needs_catalog()
    }
}

impl Mode for Practice {
    fn depth(&self) -> u32 {
        let pages = match self.place {
            Place::Game => 0,
            Place::FirstPage => 1,
            Place::Drills => 2,
        };
        pages + u32::from(self.exercise.is_some())
    }

    fn back(&mut self, host: &mut Host) {
        self.update(Message::Back, host);
    }

    fn steer(&mut self, direction: Direction, host: &mut Host) {
        let wants_move = self.wants_move(host);
        let Some(exercise) = self.exercise.as_mut().filter(|_| wants_move) else { return };
        self.untouched = None;
        if exercise.steer(direction, host) {
            host.notices.drop_old();
            self.moved(host);
        } else {
            host.say(host.words.blocked(direction));
        }
    }

    /// Enter presses the main button, wherever the focus is.
    fn key(&mut self, press: &KeyPress, host: &mut Host) -> bool {
        let is_confirming = press.key == "Enter" || press.code == gamepad::CONFIRM;
        let is_enter = is_confirming && !press.is_for_buttons() && press.is_plain() && !press.is_repeat;
        let page = self.exercise.as_ref().filter(|_| is_enter).map(|exercise| exercise.page(&self.appraisals, host));
        let Some(main) = page.filter(|page| !page.wants_move).and_then(|page| page.main) else { return false };
        self.update(main.message, host);
        true
    }

    fn step(&mut self, host: &mut Host) {
        if self.exercise.as_mut().is_some_and(|exercise| exercise.tick(host)) {
            self.moved(host);
        }
    }

    fn interrupt(&mut self, host: &mut Host) {
        if let Some(exercise) = &mut self.exercise {
            exercise.act(Act::Stop, host);
        }
    }

    fn answered(&mut self, ticket: Ticket, answer: Answer, host: &mut Host) {
        if self.appraisals.take(ticket, &answer) {
            self.speak(host);
        } else if let Answer::Puzzles(puzzles) = answer {
            self.miner.take(&puzzles, host);
        }
    }

    /// A list has no use for the board, and hides it.
    fn scene(&self, host: &Host) -> Scene {
        match &self.exercise {
            Some(exercise) => exercise.scene(&self.appraisals),
            None => Scene::of(*host.session.game().board(), Motion::Still),
        }
    }

    fn view(&self, host: &Host) -> Screen {
        let back = match self.depth() {
            1 => button("leave", Message::Leave).icon(Icon::CLOSE, host.words.get(Text::BackToGame)),
            _ => button("to-practice", Message::Back).icon(Icon::BACK, host.words.get(Text::BackToPractice)),
        };
        let layout = match &self.exercise {
            Some(exercise) => exercise.page(&self.appraisals, host).layout(back, host),
            None if self.place == Place::Drills => list::drills(back, self.home, host),
            None => list::first_page(back, self.home, &self.miner, host),
        };
        Screen::new(self, layout)
    }
}
