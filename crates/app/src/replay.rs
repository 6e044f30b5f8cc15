//! Looking back at a game. The replay works on a copy, so the source stays as it is.

use crate::effect::{Effect, Timer};
use crate::jobs::Job;
use crate::model::{Mode, Model, Motion};
use crate::notice::Speech;
use crate::store::GameId;
use crate::store::head::Mark;
use crate::store::save::Save;
use crate::store::sync::Opening;
use pocket2048::{Direction, Game, Verdict};

/// Moves a second.
const SPEEDS: [u32; 4] = [4, 16, 100, 1];
/// A replay draws no more often than this, and takes several moves at once to keep its speed.
const MOST_STEPS_A_SECOND: u32 = 20;
const CHART_POINTS: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Study {
    /// That game, or the one on the board.
    Open(Option<GameId>),
    Leave,
    Seek(usize),
    Step {
        is_forward: bool,
    },
    ToggleRunning,
    NextSpeed,
    PlayFromHere,
    Review,
    ShowReview,
    CancelReview,
    Try(usize),
    Reveal,
}

/// The player's second try at a key moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Attempt {
    Choosing,
    /// With the verdict on their choice, if they made one.
    Answered(Option<Verdict>),
}

pub struct Replay {
    pub source: Save,
    /// The source's moves, with the cursor at the position on the board.
    pub game: Game,
    pub is_running: bool,
    speed: usize,
    pub attempt: Option<Attempt>,
    /// The score at even steps from the start to the end.
    pub scores: Vec<u64>,
}

impl Replay {
    pub fn length(&self) -> usize {
        self.source.game.moves()
    }

    pub fn moves_a_second(&self) -> u32 {
        SPEEDS[self.speed]
    }
}

impl Model {
    pub(crate) fn study(&mut self, study: Study) {
        match study {
            Study::Open(Some(id)) => self.open(id, Opening::Replay),
            Study::Open(None) => self.start_replay(&self.shown().clone()),
            Study::Leave => {
                self.leave_replay();
                self.effects.push(Effect::Focus("board"));
            }
            Study::Seek(moves) => self.seek(moves),
            Study::Step { is_forward } => self.step(is_forward),
            Study::ToggleRunning => self.toggle_running(),
            Study::NextSpeed => self.with_replay(|replay| replay.speed = (replay.speed + 1) % SPEEDS.len()),
            Study::PlayFromHere => self.play_from_here(),
            Study::Review => self.review_shown_game(),
            Study::ShowReview => self
                .coach
                .as_ref()
                .map(|coach| coach.source.clone())
                .iter()
                .for_each(|source| self.start_replay(source)),
            Study::CancelReview => self.cancel_review(),
            Study::Try(index) => self.try_moment(index),
            Study::Reveal => self.set_attempt(Attempt::Answered(None)),
        }
    }

    fn with_replay(&mut self, change: impl FnOnce(&mut Replay)) {
        if let Mode::Replay(replay) = &mut self.mode {
            change(replay);
        }
    }

    pub(crate) fn start_replay(&mut self, source: &Save) {
        let mut game = source.game.clone();
        game.forget_redo();
        let positions = (0..=CHART_POINTS).filter_map(|point| game.position_at(game.moves() * point / CHART_POINTS));
        let scores = positions.map(|position| position.score).collect();
        self.mode = Mode::Replay(Box::new(Replay {
            source: source.clone(),
            game,
            is_running: false,
            speed: 0,
            attempt: None,
            scores,
        }));
        (self.panel, self.notice, self.hint) = (None, None, None);
        self.jobs.cancel(|job| matches!(job, Job::Guess(_)));
        self.animate(Motion::Still);
        self.say(Speech::Study);
        self.effects.push(Effect::Focus("board"));
    }

    pub(crate) fn leave_replay(&mut self) {
        if self.replay().is_some() {
            (self.mode, self.notice) = (Mode::Playing, None);
            self.animate(Motion::Still);
            self.say(Speech::Started);
        }
    }

    pub(crate) fn pause_replay(&mut self) {
        self.with_replay(|replay| replay.is_running = false);
    }

    /// A direction is a guess at a key moment, and otherwise a step.
    pub(crate) fn steer_replay(&mut self, direction: Direction) {
        if self.replay().is_some_and(|replay| replay.attempt.is_some()) {
            self.guess(direction);
        } else {
            self.step(matches!(direction, Direction::Right | Direction::Down));
        }
    }

    fn step(&mut self, is_forward: bool) {
        let moves = self.shown_game().moves();
        self.seek(if is_forward { moves + 1 } else { moves.saturating_sub(1) });
        self.say(Speech::Study);
    }

    pub(crate) fn seek(&mut self, moves: usize) {
        self.pause_replay();
        self.go_to(moves);
    }

    fn go_to(&mut self, moves: usize) {
        let Mode::Replay(replay) = &mut self.mode else { return };
        let (from, before, to) = (replay.game.moves(), *replay.game.board(), moves.min(replay.length()));
        replay.game.seek(to);
        replay.attempt = None;
        let motion = if to == from + 1 {
            Motion::Forward(before, replay.game.all_turns()[from])
        } else if to + 1 == from {
            Motion::Backward(*replay.game.board(), replay.game.all_turns()[to])
        } else {
            Motion::Still
        };
        self.animate(motion);
    }

    fn toggle_running(&mut self) {
        let Some(replay) = self.replay() else { return };
        if replay.is_running {
            return self.pause_replay();
        }
        let moves = replay.game.moves();
        self.go_to(if moves == replay.length() { 0 } else { moves });
        self.with_replay(|replay| replay.is_running = true);
        self.effects.push(Effect::Timer(Timer::Step, 200));
    }

    pub(crate) fn run_replay(&mut self) {
        let Some(replay) = self.replay().filter(|replay| replay.is_running) else { return };
        let steps = replay.moves_a_second().min(MOST_STEPS_A_SECOND);
        let next = replay.game.moves() + (replay.moves_a_second() / steps) as usize;
        if next >= replay.length() {
            return self.seek(next);
        }
        self.go_to(next);
        self.effects.push(Effect::Timer(Timer::Step, 1000 / steps));
    }

    fn play_from_here(&mut self) {
        let Some(replay) = self.replay() else { return };
        let (mut game, notes) = (replay.game.clone(), replay.source.notes.clone());
        game.forget_redo();
        self.start(game, notes.marks.with(Mark::Branch), notes.seed_label);
    }
}
