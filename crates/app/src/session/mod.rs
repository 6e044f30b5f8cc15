//! The running game as the player has it: the store's copy, and what lasts only while the page is open.

pub mod daily;
pub mod habits;
pub mod records;
mod way_back;

use crate::base::clock::Clock;
use crate::base::day::Day;
use crate::base::motion::Motion;
use crate::base::notice::NOTICE_MOVES;
use pocket2048::{Direction, Game};
use pocket2048_store::{GameId, Mark, Marks, Save, Store};
use way_back::Trail;
pub use way_back::WayBack;

/// The engine's advice on the board in play.
pub struct Advice {
    pub direction: Direction,
    /// With its reason, if it has one.
    pub why: pocket2048::internal::Advice,
}

pub struct Session {
    pub store: Store,
    pub clock: Clock,
    pub motion: Motion,
    /// Any change of the board drops it.
    pub advice: Option<Advice>,
    /// The move that made the goal, if it was played on this screen. A game is celebrated once.
    pub won_at: Option<usize>,
    trail: Trail,
}

impl Session {
    pub fn new(store: Store) -> Session {
        let trail = Trail::new(store.running());
        Session { store, clock: Clock::default(), motion: Motion::Still, advice: None, won_at: None, trail }
    }

    pub fn save(&self) -> &Save {
        self.store.running()
    }

    pub fn game(&self) -> &Game {
        &self.save().game
    }

    pub fn best(&self) -> u64 {
        self.store.best(self.game().size())
    }

    /// Returns whether the board changed.
    pub fn play(&mut self, direction: Direction, mark: Option<Mark>, now: u64) -> bool {
        let before = *self.game().board();
        // The clock starts with the first move.
        let millis = if self.game().moves() == 0 { 0 } else { self.clock.elapsed(now) };
        let turn = self.store.play(direction, millis, mark);
        self.moved(turn.map(|turn| Motion::Forward(before, turn)), now)
    }

    pub fn undo(&mut self, now: u64) -> bool {
        let turn = self.store.undo();
        self.won_at = None;
        self.moved(turn.map(|turn| Motion::Backward(*self.game().board(), turn)), now)
    }

    pub fn redo(&mut self, now: u64) -> bool {
        let before = *self.game().board();
        let turn = self.store.redo();
        self.moved(turn.map(|turn| Motion::Forward(before, turn)), now)
    }

    fn moved(&mut self, motion: Option<Motion>, now: u64) -> bool {
        let Some(motion) = motion else { return false };
        (self.motion, self.advice) = (motion, None);
        self.clock.restart(now);
        self.trail.moved();
        if self.game().board().is_won() && self.store.announce_win() {
            self.won_at = Some(self.game().moves());
        }
        daily::note_progress(&mut self.store);
        true
    }

    pub fn mark(&mut self, mark: Mark) {
        self.store.mark(mark);
    }

    pub fn is_visit(&self) -> bool {
        self.save().notes.is_visit()
    }

    /// The day whose game this is, as a first attempt or as a replay of one.
    pub fn day(&self) -> Option<Day> {
        let is_first = self.save().notes.marks.counts_for_best();
        daily::day_of(self.save()).filter(|&day| is_first || daily::attempt(&self.store, day).is_some())
    }

    pub fn is_new_best(&self) -> bool {
        self.save().notes.marks.counts_for_best() && self.best() > 0 && self.game().score() == self.best()
    }

    pub fn go_back(&mut self) {
        if let Some((_, id)) = self.trail.way_back(&self.store) {
            self.store.resume(id);
        }
    }

    pub fn can_redo(&self) -> bool {
        self.game().moves() < self.game().all_turns().len()
    }

    pub fn has_just_won(&self) -> bool {
        self.won_at.is_some_and(|moves| self.game().moves() < moves + NOTICE_MOVES as usize)
    }

    /// The playing time, with the thought now going on.
    pub fn millis(&self, now: u64) -> u64 {
        self.save().tally.millis + if self.is_timed() { self.clock.elapsed(now).into() } else { 0 }
    }

    pub fn is_timed(&self) -> bool {
        self.game().moves() > 0 && !self.game().board().is_over()
    }

    /// Makes a copy of a line the running game, and leaves its source as it is.
    pub fn start_copy(&mut self, mut line: Game, marks: Marks) {
        line.forget_redo();
        self.store.start(line, marks, String::new());
    }

    /// The store has put another game or position in play, in place of `previous`.
    pub fn switched(&mut self, previous: Option<GameId>, now: u64) {
        self.trail.switched(previous, &mut self.store);
        self.clock.restart(now);
        self.advice = None;
        self.come_to_rest();
    }

    /// For when the board comes back on screen, with nothing left to play out.
    pub fn come_to_rest(&mut self) {
        (self.motion, self.won_at) = (Motion::Still, None);
    }

    pub fn way_back(&self) -> Option<WayBack> {
        self.trail.way_back(&self.store).map(|(way, _)| way)
    }

    pub fn delete(&mut self, ids: &[GameId]) {
        self.trail.forget(ids, &mut self.store);
        self.store.delete(ids);
    }
}
