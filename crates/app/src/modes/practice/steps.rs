//! The guided steps of a lesson, or the first steps of someone who has never played.

use super::exercise::{Act, Button, Exercise, LastMove, PACE_MILLIS, Page, SHOWN_MILLIS};
use super::task::Task;
use super::wording::{FIRST_STEP_TEXTS, HomeWords, StepTexts, texts};
use super::{Message, progress};
use crate::analyst::Appraisals;
use crate::base::motion::Motion;
use crate::host::Host;
use crate::ui::board::Scene;
use crate::ui::guide::{Dots, arrow_sign};
use crate::ui::spotlight::{Spotlight, Tone};
use crate::ui::words::Text;
use pocket2048::internal::{
    FIRST_STEPS, Fault, Goal, Home, Lesson, LessonRules, Slip, Step, StepInPlay, Tried, follow,
};
use pocket2048::{Board, Direction, Turn};

enum Phase {
    Asking,
    Blocked(Direction),
    /// The slip is on the board for a moment. The step itself has not moved.
    Slipping(Turn, Slip),
    TakenBack(Turn, Slip),
    /// It plays itself.
    Showing,
    Shown,
    Done,
}

pub struct Steps {
    /// `None` for the first steps.
    lesson: Option<Lesson>,
    rules: LessonRules,
    place: usize,
    step: StepInPlay,
    phase: Phase,
    motion: Motion,
}

fn steps_of(lesson: Option<Lesson>) -> &'static [Step] {
    lesson.map_or(FIRST_STEPS, Lesson::steps)
}

impl Steps {
    /// A lesson that was left half way goes on from there.
    pub fn start(lesson: Option<Lesson>, home: Home, host: &Host) -> Steps {
        let done = lesson.map_or(0, |lesson| progress::steps_done(&host.session.store, lesson));
        let rules = lesson.map_or(LessonRules { list: &[], home }, |lesson| lesson.rules(home));
        Steps::at(lesson, rules, done % steps_of(lesson).len())
    }

    fn at(lesson: Option<Lesson>, rules: LessonRules, place: usize) -> Steps {
        let step = StepInPlay::new(&steps_of(lesson)[place], rules);
        Steps { lesson, rules, place, step, phase: Phase::Asking, motion: Motion::Appear }
    }

    fn texts(&self) -> StepTexts {
        self.lesson.map_or(FIRST_STEP_TEXTS, |lesson| texts(lesson).steps)[self.place]
    }

    /// Returns whether the move is legal.
    fn play(&mut self, direction: Direction, host: &mut Host) -> bool {
        let before = *self.step.board();
        let Some(Tried { turn, slip }) = self.step.play(direction) else { return false };
        self.motion = Motion::Forward(before, turn);
        self.phase = match (slip, &self.phase) {
            (Some(slip), _) => {
                host.step_after(SHOWN_MILLIS);
                Phase::Slipping(turn, slip)
            }
            (None, Phase::Showing) if self.step.is_finished() => Phase::Shown,
            (None, Phase::Showing) => {
                host.step_after(PACE_MILLIS);
                Phase::Showing
            }
            (None, _) if self.step.is_finished() => Phase::Done,
            (None, _) => Phase::Asking,
        };
        if let Some(lesson) = self.lesson.filter(|_| self.step.is_finished()) {
            progress::finish_step(&mut host.session.store, lesson, self.place, host.now);
        }
        true
    }

    fn take_back(&mut self) {
        if let Phase::Slipping(turn, slip) = &self.phase {
            self.motion = Motion::Backward(*self.step.board(), *turn);
            self.phase = Phase::TakenBack(*turn, slip.clone());
        }
    }

    fn message(&self, words: HomeWords) -> (String, String) {
        let (task, lesson_learned) = (words.get(self.texts().0), words.get(self.texts().1));
        match &self.phase {
            Phase::Asking | Phase::Showing => {
                let is_counted = steps_of(self.lesson)[self.place].moves > 1;
                let count = is_counted.then(|| words.words.counted(Text::LessonMovesLeft, self.step.moves_left()));
                (task, count.unwrap_or_default())
            }
            Phase::Blocked(direction) => (task, words.words.fill(Text::LessonBlocked, &[arrow_sign(*direction)])),
            Phase::Slipping(turn, slip) | Phase::TakenBack(turn, slip) => {
                let (what, why) = words.slip(slip.fault, turn.direction);
                (what, words.words.sentences(&[&why, words.words.get(Text::SlipTryAnother)]))
            }
            Phase::Shown => (words.get(Text::LessonShown), lesson_learned),
            Phase::Done => (words.words.sentences(&[words.words.get(Text::LessonYes), &lesson_learned]), String::new()),
        }
    }

    fn way_on(&self, host: &Host) -> Button {
        match self.lesson {
            _ if self.place + 1 < steps_of(self.lesson).len() => {
                Button::new("next-step", Text::LessonNext, Message::Act(Act::Next), host)
            }
            Some(lesson) => Button::new("next-step", Text::LessonNext, Message::Drill(Task::Lesson(lesson)), host),
            None => Button::new("next-step", Text::LessonPlay, Message::Leave, host),
        }
    }

    /// Someone who has been through the steps, or has played the drill, may go straight to it.
    fn skip(&self, host: &Host) -> Option<Button> {
        let (lesson, store) = (self.lesson?, &host.session.store);
        let is_known = progress::steps_done(store, lesson) == lesson.steps().len()
            || progress::tally(store, &Task::Lesson(lesson)).attempts > 0;
        is_known.then(|| Button::new("skip-steps", Text::LessonSkip, Message::Drill(Task::Lesson(lesson)), host))
    }
}

fn after(board: &Board, turn: &Turn) -> Board {
    board.slide(turn.direction).and_then(|slide| slide.board.with_spawn(turn.spawn)).unwrap_or(*board)
}

impl Exercise for Steps {
    fn scene(&self, _: &Appraisals) -> Scene {
        let board = *self.step.board();
        let corner = (steps_of(self.lesson)[self.place].goal == Goal::Corner).then(|| self.rules.home.corner());
        let marked = Spotlight::on(self.step.marked().iter().copied().chain(corner), Tone::Good);
        let scene = Scene { spotlight: marked, ..Scene::of(board, self.motion) };
        match &self.phase {
            Phase::Slipping(turn, slip) => {
                let harmed = match slip.fault {
                    Fault::RisksTrap => vec![turn.spawn.cell],
                    Fault::LeavesGap => slip.cells.clone(),
                    _ => follow(&board, turn.direction, &slip.cells),
                };
                Scene { board: after(&board, turn), spotlight: Spotlight::on(harmed, Tone::Bad), ..scene }
            }
            Phase::TakenBack(_, slip) => Scene { spotlight: Spotlight::on(slip.cells.clone(), Tone::Bad), ..scene },
            Phase::Showing => Scene { arrow: self.step.next_move(), ..scene },
            Phase::Asking | Phase::Blocked(_) | Phase::Shown | Phase::Done => scene,
        }
    }

    fn page(&self, _: &Appraisals, host: &Host) -> Page {
        let words = HomeWords { words: &host.words, home: self.rules.home };
        let (headline, sentence) = self.message(words);
        let (lesser, main) = match self.phase {
            Phase::Done => (None, self.way_on(host)),
            Phase::Shown => {
                (Some(self.way_on(host)), Button::new("my-turn", Text::LessonMyTurn, Message::Act(Act::Restart), host))
            }
            Phase::Showing => (None, Button::new("stop-showing", Text::LessonStop, Message::Act(Act::Stop), host)),
            _ => (self.skip(host), Button::new("show-me", Text::LessonShowMe, Message::Act(Act::Show), host)),
        };
        let has_slipped = matches!(self.phase, Phase::Slipping(..) | Phase::TakenBack(..));
        Page {
            title: words.get(self.lesson.map_or(Text::FirstSteps, |lesson| texts(lesson).name)),
            dots: Some(Dots {
                place: self.place,
                count: steps_of(self.lesson).len() + usize::from(self.lesson.is_some()),
            }),
            can_restart: Some(self.motion != Motion::Appear),
            headline,
            sentence,
            note: if has_slipped { words.get(self.texts().0) } else { String::new() },
            last_move: match self.phase {
                Phase::Asking | Phase::Blocked(_) | Phase::Showing => LastMove::Routine,
                Phase::Slipping(..) | Phase::TakenBack(..) => LastMove::TakenBack,
                Phase::Shown | Phase::Done => LastMove::Notable,
            },
            wants_move: !self.step.is_finished(),
            lesser,
            main: Some(main),
            ..Page::default()
        }
    }

    fn steer(&mut self, direction: Direction, host: &mut Host) -> bool {
        // A move that comes while a slip is showing is played from the step's own board.
        self.take_back();
        self.phase = Phase::Blocked(direction);
        self.play(direction, host)
    }

    fn act(&mut self, act: Act, host: &mut Host) {
        match act {
            Act::Restart => *self = Steps::at(self.lesson, self.rules, self.place),
            Act::Next => *self = Steps::at(self.lesson, self.rules, self.place + 1),
            Act::Show => {
                self.take_back();
                self.phase = Phase::Showing;
                host.step_after(PACE_MILLIS);
            }
            Act::Stop if matches!(self.phase, Phase::Showing) => self.phase = Phase::Asking,
            Act::Stop => {}
        }
    }

    fn tick(&mut self, host: &mut Host) -> bool {
        if !matches!(self.phase, Phase::Showing) {
            self.take_back();
            return false;
        }
        self.step.next_move().is_some_and(|direction| self.play(direction, host))
    }
}
