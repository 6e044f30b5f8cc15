//! One attempt at a drill, with tiles of its own. A lesson's is judged by its rules, and any other by the coach.

use super::Message;
use super::exercise::{Act, Button, Exercise, LastMove, PACE_MILLIS, Page, SHOWN_MILLIS};
use super::progress::{self, Tally};
use super::task::{Task, goal};
use super::wording::HomeWords;
use crate::analyst::Appraisals;
use crate::base::motion::Motion;
use crate::host::Host;
use crate::ui::board::Scene;
use crate::ui::guide::{Dots, arrow_sign};
use crate::ui::html::Html;
use crate::ui::parts::{option, options};
use crate::ui::spotlight::{Spotlight, Tone};
use crate::ui::words::{Text, Words};
use pocket2048::internal::{Drill, Fault, Home, Lesson, LessonRules, Outcome, Slip, follow};
use pocket2048::{Board, Direction, Game, Position, Turn};

enum Stage {
    /// With the rule that the last move broke.
    Playing(Option<Slip>),
    /// The player has asked for a move that keeps the rules.
    Hinted(Direction),
    Made,
    /// With the move to blame, by its index.
    Lost(Option<(usize, Slip)>),
    /// That move is opened: it is played once, and taken back.
    Looking(usize, Slip),
}

pub struct Attempt {
    task: Task,
    home: Home,
    /// The name under which its tally is kept.
    visit: u64,
    drill: Drill,
    game: Game,
    stage: Stage,
    motion: Motion,
    /// `None` until the start has been appraised, and then its exact chance if it has one.
    exact_chance: Option<Option<f64>>,
}

impl Attempt {
    pub fn start(task: Task, home: Home, visit: u64, host: &mut Host) -> Option<Attempt> {
        let drill = task.drill(progress::tally(&host.session.store, &task).attempts, home);
        let game = Game::from_position(Position { board: drill.start, score: 0 }, host.random.seed()).ok()?;
        let stage = if drill.start.is_over() { Stage::Lost(None) } else { Stage::Playing(None) };
        Some(Attempt { task, home, visit, drill, game, stage, motion: Motion::Appear, exact_chance: None })
    }

    fn lesson(&self) -> Option<Lesson> {
        if let Task::Lesson(lesson) = self.task { Some(lesson) } else { None }
    }

    fn rules(&self) -> Option<LessonRules> {
        self.lesson().map(|lesson| lesson.rules(self.home))
    }

    fn last_move(&self) -> Option<(Board, Turn)> {
        if let Motion::Forward(before, turn) = self.motion { Some((before, turn)) } else { None }
    }

    /// What the coach has against the last move.
    fn coachs_word(&self, appraisals: &Appraisals, words: &Words) -> Option<String> {
        let (before, Turn { direction, .. }) = self.last_move()?;
        let judged =
            appraisals.get(&before)?.moves[direction as usize].filter(|move_| move_.verdict.grade.is_flagged())?;
        Some(match judged.reason {
            Some(reason) => words.fault(reason, direction),
            None => words.fill(Text::DrillBetter, &[arrow_sign(judged.verdict.best), arrow_sign(direction)]),
        })
    }

    fn message_in_play(&self, slip: Option<&Slip>, appraisals: &Appraisals, at_home: HomeWords) -> (String, String) {
        let (words, board, advice) = (at_home.words, self.game.board(), self.task.advice(at_home));
        let (target, goal) =
            (self.drill.target.to_string(), words.fill(Text::SaidVerdict, &[&goal(&self.drill, words)]));
        match (self.lesson(), slip.zip(self.last_move())) {
            (None, _) => (goal, self.coachs_word(appraisals, words).unwrap_or(advice)),
            (_, Some((slip, (_, turn)))) => (at_home.slip(slip.fault, turn.direction).0, advice),
            _ if self.game.moves() == 0 => (words.fill(Text::DrillOnYourOwn, &[&target]), advice),
            _ if !self.home.holds_largest(board) => (
                words.fill(Text::DrillIsOut, &[&board.top_tile().to_string()]),
                words.fill(Text::DrillBringBack, &[&target]),
            ),
            _ => (goal, advice),
        }
    }

    fn message(&self, appraisals: &Appraisals, at_home: HomeWords) -> (String, String) {
        let words = at_home.words;
        match &self.stage {
            Stage::Playing(slip) => self.message_in_play(slip.as_ref(), appraisals, at_home),
            Stage::Hinted(direction) => (words.with_arrow(Text::DrillHint, *direction), self.task.advice(at_home)),
            Stage::Made => {
                let text = if self.drill.wants_another() { Text::DrillMadeAnother } else { Text::DrillMade };
                (words.fill(text, &[&self.drill.target.to_string()]), String::new())
            }
            Stage::Lost(blamed) => {
                let why = match blamed {
                    Some((index, Slip { fault: Fault::PullsOut { .. }, .. })) => {
                        words.counted(Text::DrillLostCorner, index + 1)
                    }
                    Some((index, _)) => words.counted(Text::DrillBrokeRule, index + 1),
                    None if self.lesson().is_some() => words.get(Text::DrillKeptRule).into(),
                    None => self.coachs_word(appraisals, words).unwrap_or_default(),
                };
                (words.get(Text::DrillLost).into(), why)
            }
            Stage::Looking(index, slip) => {
                let (what, why) = at_home.slip(slip.fault, self.game.all_turns()[*index].direction);
                let instead = words.fill(Text::DrillInstead, &[arrow_sign(slip.better)]);
                (words.counted(Text::DrillAtMove, index + 1), words.sentences(&[&what, &why, &instead]))
            }
        }
    }

    /// The tally and the exact chance, before the attempt and after it.
    fn note(&self, host: &Host) -> String {
        let (words, Tally { made, attempts }) = (&host.words, progress::tally(&host.session.store, &self.task));
        let tally = (made > 0 || attempts > 1)
            .then(|| words.fill(Text::DrillTally, &[&words.number(made), &words.number(attempts)]));
        let exact = self.exact_chance.flatten().map(|chance| words.fill(Text::DrillExact, &[&words.chance(chance)]));
        match self.stage {
            Stage::Playing(_) if self.game.moves() == 0 => exact.or(tally).unwrap_or_default(),
            Stage::Made | Stage::Lost(_) => words.sentences(&[&tally.unwrap_or_default(), &exact.unwrap_or_default()]),
            Stage::Playing(_) | Stage::Hinted(_) | Stage::Looking(..) => String::new(),
        }
    }

    /// The targets around the present one, for a drill of the player's own that has not begun.
    fn targets(&self, words: &Words) -> Option<Html<Message>> {
        let Drill { start, target } = self.drill;
        let near = Drill::targets(&start).filter(|other| (target / 4..=target.saturating_mul(4)).contains(other));
        let choice = |other: u64| {
            let task = Task::Own(Drill { start, target: other });
            option(&format!("target-{other}"), Message::Drill(task), other == target, &other.to_string())
        };
        let can_choose = matches!(self.task, Task::Own(_)) && self.game.moves() == 0;
        can_choose.then(|| options(words.get(Text::Target)).children(near.map(choice)))
    }

    /// The lesser one and the main one.
    fn buttons(&self, host: &Host) -> (Option<Button>, Option<Button>) {
        let again = Button::new("again", Text::DrillAgain, Message::Act(Act::Restart), host);
        let next_lesson = Lesson::ALL.into_iter().skip_while(|&lesson| Some(lesson) != self.lesson()).nth(1);
        let leave = match next_lesson {
            Some(lesson) => Button::new("done", Text::LessonNextLesson, Message::Lesson(lesson), host),
            None => Button::new("done", Text::PracticeDone, Message::Back, host),
        };
        match &self.stage {
            Stage::Playing(_) | Stage::Hinted(_) => {
                let hint = Button::new("drill-hint", Text::Hint, Message::Act(Act::Show), host);
                (Some(Button::new("done", Text::LessonSkipDrill, leave.message, host)), self.lesson().map(|_| hint))
            }
            Stage::Made => (Some(again), Some(leave)),
            Stage::Lost(None) if self.game.moves() == 0 => (None, Some(leave)),
            Stage::Lost(None) => (Some(leave), Some(again)),
            Stage::Lost(Some((index, _))) => {
                let label = host.words.counted(Text::DrillSeeMove, index + 1);
                (Some(again), Some(Button { id: "see-move", label, message: Message::Act(Act::Show) }))
            }
            Stage::Looking(..) => {
                (Some(Button::new("see-move", Text::DrillWatchAgain, Message::Act(Act::Show), host)), Some(again))
            }
        }
    }
}

impl Exercise for Attempt {
    fn scene(&self, _: &Appraisals) -> Scene {
        let scene = Scene::of(*self.game.board(), self.motion);
        let ringed = |slip: &Slip| match self.last_move() {
            Some((before, turn)) if slip.fault != Fault::LeavesGap => {
                Spotlight::on(follow(&before, turn.direction, &slip.cells), Tone::Bad)
            }
            _ => Spotlight::on(slip.cells.clone(), Tone::Bad),
        };
        match &self.stage {
            // Rings for every small slip would make the board flicker in free play.
            Stage::Playing(Some(slip @ Slip { fault: Fault::PullsOut { .. }, .. })) => {
                Scene { spotlight: ringed(slip), ..scene }
            }
            Stage::Lost(Some((_, Slip { fault: Fault::PullsOut { tile, .. }, .. }))) => {
                let cells = scene.board.size().cells().filter(|&cell| scene.board.value(cell) == *tile);
                Scene { spotlight: Spotlight::on(cells, Tone::Bad), ..scene }
            }
            Stage::Hinted(direction) => Scene { arrow: Some(*direction), ..scene },
            Stage::Looking(_, slip) => Scene { spotlight: ringed(slip), ..scene },
            _ => scene,
        }
    }

    fn page(&self, appraisals: &Appraisals, host: &Host) -> Page {
        let at_home = HomeWords { words: &host.words, home: self.home };
        let ((headline, sentence), (lesser, main)) = (self.message(appraisals, at_home), self.buttons(host));
        let wants_move = matches!(self.stage, Stage::Playing(_) | Stage::Hinted(_));
        let is_routine = matches!(self.stage, Stage::Playing(None)) && sentence == self.task.advice(at_home);
        Page {
            title: self.task.name(at_home),
            dots: self.lesson().map(|lesson| Dots { place: lesson.steps().len(), count: lesson.steps().len() + 1 }),
            can_restart: wants_move.then_some(self.game.moves() > 0),
            last_move: if is_routine { LastMove::Routine } else { LastMove::Notable },
            headline,
            sentence,
            note: self.note(host),
            choices: self.targets(&host.words),
            wants_move,
            lesser,
            main,
        }
    }

    /// An attempt counts from its first move, so giving up is a miss.
    fn steer(&mut self, direction: Direction, host: &mut Host) -> bool {
        let before = *self.game.board();
        let Ok(turn) = self.game.play_timed(direction, None) else { return false };
        self.motion = Motion::Forward(before, turn);
        let outcome = self.drill.outcome(self.game.board());
        self.stage = match outcome {
            Outcome::Playing => Stage::Playing(self.rules().and_then(|rules| rules.judge(&before, direction))),
            Outcome::Made => Stage::Made,
            Outcome::Lost => Stage::Lost(self.rules().and_then(|rules| rules.slip_to_blame(&self.game))),
        };
        let more = Tally { made: (outcome == Outcome::Made).into(), attempts: (self.game.moves() == 1).into() };
        if more.made + more.attempts > 0 {
            progress::add_to_tally(&mut host.session.store, &self.task, self.visit, more, host.now);
        }
        true
    }

    fn act(&mut self, act: Act, host: &mut Host) {
        match (act, &self.stage) {
            (Act::Restart, _) => {
                if let Some(fresh) = Attempt::start(self.task, self.home, self.visit, host) {
                    *self = fresh;
                }
            }
            (Act::Show, Stage::Playing(_)) => {
                if let Some(direction) =
                    self.rules().and_then(|rules| rules.allowed(self.game.board()).first().copied())
                {
                    self.stage = Stage::Hinted(direction);
                }
            }
            (Act::Show, Stage::Lost(Some((index, slip))) | Stage::Looking(index, slip)) => {
                self.game.seek(*index);
                (self.stage, self.motion) = (Stage::Looking(*index, slip.clone()), Motion::Appear);
                host.step_after(PACE_MILLIS);
            }
            _ => {}
        }
    }

    fn tick(&mut self, host: &mut Host) -> bool {
        let Stage::Looking(index, _) = self.stage else { return false };
        if let Some((before, turn)) = self.last_move() {
            self.game.undo();
            self.motion = Motion::Backward(before, turn);
        } else if self.motion == Motion::Appear {
            self.motion = Motion::Forward(*self.game.board(), self.game.all_turns()[index]);
            self.game.redo();
            host.step_after(SHOWN_MILLIS);
        }
        false
    }

    fn boards_to_appraise(&mut self, appraisals: &Appraisals) -> Vec<Board> {
        if self.lesson().is_some() {
            return Vec::new();
        }
        let start = appraisals.get(&self.drill.start).map(|start| self.drill.exact_chance(&start.analysis));
        self.exact_chance = self.exact_chance.or(start);
        let start = self.exact_chance.is_none().then_some(self.drill.start);
        start.into_iter().chain(self.last_move().map(|(before, _)| before)).collect()
    }
}
