//! Requests to the engine: hints and autoplay here, and reviews in `coach`. An answer that is no longer wanted is dropped.

use crate::coach::Reviewing;
use crate::effect::{Effect, PromiseId, Timer};
use crate::model::{Mode, Model};
use crate::notice::{Notice, Speech};
use crate::settings::Setting;
use crate::store::GameId;
use crate::store::head::Mark;
use crate::worker::{hint_request, read_hint, read_verdicts};
use pocket2048::{Board, Hint};

pub enum Job {
    Hint {
        game: GameId,
        board: Board,
        promise: Option<PromiseId>,
    },
    Autoplay(Board),
    Review(Box<Reviewing>),
    /// The player's guess at the key moment after this many moves.
    Guess(usize),
}

#[derive(Default)]
pub struct Jobs {
    last_id: u32,
    waiting: Vec<(u32, Job)>,
}

impl Jobs {
    pub fn cancel(&mut self, is_unwanted: impl Fn(&Job) -> bool) {
        self.waiting.retain(|(_, job)| !is_unwanted(job));
    }

    pub fn iter(&self) -> impl Iterator<Item = &Job> {
        self.waiting.iter().map(|(_, job)| job)
    }
}

impl Model {
    pub(crate) fn ask(&mut self, job: Job, request: Vec<u8>) {
        self.jobs.last_id = self.jobs.last_id.wrapping_add(1);
        self.jobs.waiting.push((self.jobs.last_id, job));
        self.effects.push(Effect::Ask(self.jobs.last_id, request));
    }

    pub(crate) fn ask_for_hint(&mut self, promise: Option<PromiseId>) {
        if !self.settings.is_on(Setting::Hints) {
            return self
                .effects
                .extend(promise.map(|promise| Effect::Settle(promise, Err("hints are turned off in the settings"))));
        }
        let board = *self.game().board();
        self.ask(Job::Hint { game: self.save().id, board, promise }, hint_request(&board));
    }

    pub(crate) fn start_autoplay(&mut self) {
        self.close_panel();
        self.leave_replay();
        if !self.game().board().is_over() {
            (self.mode, self.notice) = (Mode::Autoplay, None);
            self.say(Speech::AutoplayStarted);
            self.effects.push(Effect::Focus("board"));
            self.ask_for_autoplay_move();
        }
    }

    pub(crate) fn ask_for_autoplay_move(&mut self) {
        if matches!(self.mode, Mode::Autoplay) {
            let board = *self.game().board();
            self.jobs.cancel(|job| matches!(job, Job::Autoplay(_)));
            self.ask(Job::Autoplay(board), hint_request(&board));
        }
    }

    pub(crate) fn take_answer(&mut self, id: u32, words: &[u32]) {
        let Some(place) = self.jobs.waiting.iter().position(|waiting| waiting.0 == id) else { return };
        match (self.jobs.waiting.remove(place).1, read_hint(words)) {
            (Job::Hint { game, board, promise }, Some(hint)) => self.take_hint(game, &board, promise, &hint),
            (Job::Autoplay(board), Some(hint)) => self.take_autoplay_move(&board, &hint),
            (Job::Review(reviewing), Some(_)) => self.continue_review(reviewing, read_verdicts(words)),
            (Job::Guess(moves), _) => self.take_guess(moves, read_verdicts(words).pop()),
            (job, None) => {
                self.jobs.waiting.push((id, job));
                self.fail_jobs();
            }
        }
    }

    fn take_hint(&mut self, game: GameId, board: &Board, promise: Option<PromiseId>, hint: &Hint) {
        self.effects.extend(promise.map(|promise| Effect::Settle(promise, Ok(hint.to_json()))));
        let Some(direction) = hint.direction.filter(|_| game == self.save().id) else { return };
        let is_shown = board == self.game().board() && matches!(self.mode, Mode::Playing);
        if is_shown {
            (self.hint, self.notice) = (Some(direction), None);
            self.say(Speech::Hint(direction));
        }
        if (is_shown || promise.is_some()) && !self.save().notes.marks.has(Mark::Hints) {
            self.changed(Some(Mark::Hints), usize::MAX);
        }
    }

    fn take_autoplay_move(&mut self, board: &Board, hint: &Hint) {
        if !matches!(self.mode, Mode::Autoplay) {
            return;
        }
        if let Some(direction) = hint.direction.filter(|_| board == self.game().board()) {
            self.play(direction, Some(Mark::Autoplay));
        }
        self.mode = if self.game().board().is_over() { Mode::Playing } else { Mode::Autoplay };
        match self.settings.get(Setting::AutoplaySpeed) {
            "slow" => self.effects.push(Effect::Timer(Timer::Step, 700)),
            "steady" => self.effects.push(Effect::Timer(Timer::Step, 220)),
            "fast" => self.effects.push(Effect::Timer(Timer::Step, 30)),
            _ => self.ask_for_autoplay_move(),
        }
    }

    /// The game goes on without the engine. The next request starts a new worker.
    pub(crate) fn fail_jobs(&mut self) {
        for (_, job) in std::mem::take(&mut self.jobs.waiting) {
            let promise = match job {
                Job::Hint { promise, .. } => promise,
                Job::Review(reviewing) => reviewing.promise,
                Job::Autoplay(_) | Job::Guess(_) => None,
            };
            self.effects.extend(promise.map(|promise| Effect::Settle(promise, Err("the engine's worker failed"))));
        }
        self.coach.take_if(|coach| coach.review.is_none());
        if matches!(self.mode, Mode::Autoplay) {
            self.mode = Mode::Playing;
        }
        self.tell(Notice::EngineFailed);
    }
}
