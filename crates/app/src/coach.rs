//! A review in the page: it goes to the worker in small pieces, so it shows progress, yields to hints and can be cancelled.

use crate::effect::{Effect, PromiseId};
use crate::jobs::Job;
use crate::model::{Mode, Model};
use crate::notice::{Notice, Speech};
use crate::replay::Attempt;
use crate::store::save::Save;
use crate::store::{SOUNDNESS, game_key, seal};
use crate::worker::judge_request;
use pocket2048::{Direction, Game, Review, Size, Verdict};

/// The review that the player asked for. It outlives the replay, so play can go on meanwhile.
pub struct Coach {
    pub source: Save,
    /// `None` until the worker is through.
    pub review: Option<Review>,
}

pub struct Reviewing {
    /// Its cursor is at the first move not yet sent.
    game: Game,
    verdicts: Vec<Verdict>,
    pub promise: Option<PromiseId>,
}

fn is_players_review(job: &Job) -> bool {
    matches!(job, Job::Review(reviewing) if reviewing.promise.is_none())
}

impl Model {
    /// The coach, if it is about the game in replay.
    pub(crate) fn replay_coach(&self) -> Option<&Coach> {
        let source = &self.replay()?.source;
        self.coach.as_ref().filter(|coach| {
            coach.source.id == source.id
                && coach.source.game.position() == source.game.position()
                && coach.source.game.moves() == source.game.moves()
        })
    }

    pub(crate) fn replay_review(&self) -> Option<&Review> {
        self.replay_coach()?.review.as_ref()
    }

    /// The moves judged so far in the player's review.
    pub(crate) fn review_progress(&self) -> usize {
        let progress = |job: &Job| if let Job::Review(reviewing) = job { reviewing.verdicts.len() } else { 0 };
        self.jobs.iter().find(|job| is_players_review(job)).map_or(0, progress)
    }

    pub(crate) fn review_shown_game(&mut self) {
        let source = self.shown().clone();
        if source.game.moves() == 0 {
            return self.tell(Notice::NothingToReview);
        }
        self.close_panel();
        if self.replay().is_none() {
            self.start_replay(&source);
        }
        if self.replay_coach().is_none() {
            self.cancel_review();
            let game = source.game.clone();
            self.coach = Some(Coach { source, review: None });
            self.start_review(game, None);
            self.read_library();
        }
        self.say(Speech::Study);
    }

    pub(crate) fn cancel_review(&mut self) {
        self.jobs.cancel(is_players_review);
        self.coach = None;
    }

    pub(crate) fn start_review(&mut self, mut game: Game, promise: Option<PromiseId>) {
        game.forget_redo();
        game.seek(0);
        self.continue_review(Box::new(Reviewing { game, verdicts: Vec::new(), promise }), Vec::new());
    }

    pub(crate) fn continue_review(&mut self, mut reviewing: Box<Reviewing>, verdicts: Vec<Verdict>) {
        reviewing.verdicts.extend(verdicts);
        let game = &mut reviewing.game;
        let piece = if game.size() == Size::CLASSIC { 48 } else { 8 };
        let mut moves = Vec::new();
        while let Some(turn) = game.all_turns().get(game.moves()).filter(|_| moves.len() < piece) {
            moves.push((*game.board(), turn.direction));
            game.redo();
        }
        if !moves.is_empty() {
            let request = judge_request(game.size(), &moves);
            return self.ask(Job::Review(reviewing), request);
        }
        let review = Review::new(&reviewing.game, reviewing.verdicts);
        match reviewing.promise {
            Some(promise) => self.effects.push(Effect::Settle(promise, Ok(review.to_json()))),
            None => self.finish_review(review),
        }
    }

    fn finish_review(&mut self, review: Review) {
        let Some(coach) = &mut self.coach else { return };
        if let Some(share) = review.sound_permille() {
            self.vault.put(game_key(SOUNDNESS, coach.source.id), seal::seal(&share.to_string()));
        }
        coach.review = Some(review);
        if self.replay_coach().is_some() { self.say(Speech::Study) } else { self.tell(Notice::ReviewReady) }
    }

    /// Goes to a flagged move and hides its answer.
    pub(crate) fn try_moment(&mut self, index: usize) {
        if self.replay_review().is_some_and(|review| index < review.moves.len()) {
            self.seek(index);
            self.set_attempt(Attempt::Choosing);
        }
    }

    pub(crate) fn set_attempt(&mut self, attempt: Attempt) {
        if let Mode::Replay(replay) = &mut self.mode {
            replay.attempt = Some(attempt);
            self.say(Speech::Study);
        }
    }

    pub(crate) fn guess(&mut self, direction: Direction) {
        let (board, moves) = (*self.shown_game().board(), self.shown_game().moves());
        if board.slide(direction).is_none() {
            return self.say(Speech::Blocked(direction));
        }
        self.jobs.cancel(|job| matches!(job, Job::Guess(_)));
        self.ask(Job::Guess(moves), judge_request(board.size(), &[(board, direction)]));
    }

    pub(crate) fn take_guess(&mut self, moves: usize, verdict: Option<Verdict>) {
        if self.replay().is_some_and(|replay| replay.attempt.is_some() && replay.game.moves() == moves) {
            self.set_attempt(Attempt::Answered(verdict));
        }
    }
}
