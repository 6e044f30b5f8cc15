//! Playing the game on screen: moves, undo, marks, the best score, and the ways back to other games.

pub mod daily;
mod go_back;
pub mod habits;
pub mod records;

use crate::base::clock::Clock;
use crate::base::day::Day;
use crate::base::motion::Motion;
use crate::base::notice::NOTICE_MOVES;
use pocket2048::{Direction, Game, Seed};
use pocket2048_store::{By, Cause, Event, GameId, Head, Mark, Marks, Save, Store};

/// The engine's advice on the board in play.
pub struct Advice {
    pub direction: Direction,
    /// With its reason, if it has one.
    pub why: pocket2048::internal::Advice,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WayBack {
    /// To what a new game has just replaced.
    Recent,
    /// From a visit to the player's own game.
    Lasting,
}

/// Why the session has asked the store for another game, where that matters to what follows.
#[derive(Clone, Copy, PartialEq)]
enum Errand {
    ResumeDay(Day),
    /// The own game gets its slot back first, and then this visit comes back over it.
    GoBackTo(GameId),
    /// A record holds a million moves, and play goes on from its last position in a new one.
    GoOnPastLimit,
}

pub struct Session {
    pub store: Store,
    pub clock: Clock,
    pub motion: Motion,
    /// Any change of the board drops it.
    pub advice: Option<Advice>,
    /// The move that made the goal, if it was played on this screen. A game is celebrated once.
    pub won_at: Option<usize>,
    /// The last game that raised a best score here.
    record_holder: Option<GameId>,
    errand: Option<Errand>,
}

impl Session {
    pub fn new(store: Store) -> Session {
        let (clock, motion) = (Clock::default(), Motion::Still);
        Session { store, clock, motion, advice: None, won_at: None, record_holder: None, errand: None }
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

    /// Whether this game has beaten the best score. Matching it is not enough.
    pub fn is_new_best(&self) -> bool {
        self.record_holder == Some(self.save().id) && self.game().score() == self.best()
    }

    pub fn is_visit(&self) -> bool {
        self.save().notes.is_visit()
    }

    /// The day whose game this is, as a first attempt or as a replay of one.
    pub fn day(&self) -> Option<Day> {
        let is_first = !self.save().notes.marks.has(Mark::ChosenSeed);
        daily::day_of(self.save()).filter(|&day| is_first || daily::attempt(&self.store, day).is_some())
    }

    /// Returns whether the board changed. `mark` tells who made the move, if not the player.
    pub fn play(&mut self, direction: Direction, mark: Option<Mark>, now: u64) -> bool {
        let before = *self.game().board();
        // The clock starts with the first move.
        let millis = if self.game().moves() == 0 { 0 } else { self.clock.elapsed(now) };
        if self.game().moves() == Game::MAX_MOVES && before.slide(direction).is_some() {
            self.go_on_in_new_record();
        }
        let by = if mark == Some(Mark::Autoplay) { By::Bot } else { By::Player };
        let turn = self.store.change(by, |save| {
            let turn = save.game.play_timed(direction, Some(millis)).ok()?;
            save.tally.add_last(&save.game);
            save.notes.marks = mark.into_iter().fold(save.notes.marks, Marks::with);
            Some(turn)
        });
        self.moved(turn.map(|turn| Motion::Forward(before, turn)), by, now)
    }

    pub fn undo(&mut self, now: u64) -> bool {
        let turn = self.store.change(By::Player, |save| {
            let turn = *save.game.turns().last()?;
            if save.game.board().is_over() {
                save.keep_ending(&save.clone());
            }
            save.tally.remove_last(&save.game);
            save.game.undo();
            save.notes.marks = save.notes.marks.with(Mark::Undo);
            Some(turn)
        });
        self.won_at = None;
        self.moved(turn.map(|turn| Motion::Backward(*self.game().board(), turn)), By::Player, now)
    }

    pub fn redo(&mut self, now: u64) -> bool {
        let before = *self.game().board();
        let turn = self.store.change(By::Player, |save| {
            let turn = *save.game.all_turns().get(save.game.moves())?;
            save.game.redo();
            save.tally.add_last(&save.game);
            Some(turn)
        });
        self.moved(turn.map(|turn| Motion::Forward(before, turn)), By::Player, now)
    }

    fn moved(&mut self, motion: Option<Motion>, by: By, now: u64) -> bool {
        let Some(motion) = motion else { return false };
        (self.motion, self.advice) = (motion, None);
        self.clock.restart(now);
        if self.game().is_won() && !self.save().notes.win_announced {
            self.store.change(by, |save| Some(std::mem::replace(&mut save.notes.win_announced, true)));
            self.won_at = Some(self.game().moves());
        }
        let (size, score) = (self.game().size(), self.game().score());
        if self.save().notes.marks.counts_for_best() && self.store.raise_best(size, score) {
            self.record_holder = Some(self.save().id);
        }
        daily::note_progress(&mut self.store);
        true
    }

    fn go_on_in_new_record(&mut self) {
        let Save { game, notes, .. } = self.save();
        let (seed, marks) = (Seed(game.seed().draw(u64::MAX / 2)), notes.marks);
        if let Ok(next) = Game::from_position_with_rules(game.position(), seed, game.rules()) {
            self.store.start(next, marks, String::new());
            self.errand = Some(Errand::GoOnPastLimit);
        }
    }

    pub fn is_going_past_move_limit(&self) -> bool {
        self.errand == Some(Errand::GoOnPastLimit)
    }

    pub fn mark(&mut self, mark: Mark) {
        let marks = self.save().notes.marks;
        if !marks.has(mark) {
            self.store.change(By::Player, |save| Some(std::mem::replace(&mut save.notes.marks, marks.with(mark))));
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
        self.save().tally.millis.saturating_add(if self.is_timed() { self.clock.elapsed(now).into() } else { 0 })
    }

    pub fn is_timed(&self) -> bool {
        self.game().moves() > 0 && !self.game().board().is_over()
    }

    /// Puts a copy of a line on screen, and leaves its source as it is.
    pub fn start_copy(&mut self, mut line: Game, marks: Marks) {
        line.forget_redo();
        self.store.start(line, marks, String::new());
    }

    /// Puts the day's first attempt on screen, unless it has ended. Returns whether it does.
    pub fn open_day(&mut self, day: Day) -> bool {
        let is_shown = self.day() == Some(day) && daily::is_first_attempt(&self.store, &self.save().head());
        match daily::attempt(&self.store, day) {
            _ if is_shown => self.store.resume(self.save().id),
            Some(attempt) if attempt.is_over => return false,
            Some(attempt) => {
                self.store.resume(attempt.id);
                self.errand = Some(Errand::ResumeDay(day));
            }
            None => daily::start(&mut self.store, day),
        }
        true
    }

    pub fn way_back(&self) -> Option<WayBack> {
        if self.is_visit() {
            return Some(WayBack::Lasting);
        }
        go_back::offer(&self.store, &self.save().head()).map(|_| WayBack::Recent)
    }

    pub fn go_back(&mut self) {
        if self.is_visit() {
            self.store.end_visit();
        } else if let Some(offer) = go_back::offer(&self.store, &self.save().head())
            && let Some(first) = offer.own.or(offer.visit)
        {
            self.store.resume(first);
            self.errand = offer.own.and(offer.visit).map(Errand::GoBackTo);
        }
    }

    /// Follows up on what the store says.
    pub fn hear(&mut self, event: &Event, now: u64) {
        match event {
            Event::Switched { cause, replaced, left_visit } => {
                match (self.errand.take(), cause) {
                    (Some(Errand::GoOnPastLimit), _) => {}
                    (Some(Errand::GoBackTo(visit)), Cause::Asked) => self.store.resume(visit),
                    _ if self.is_visit() => {}
                    (_, Cause::Started) => {
                        go_back::note_replaced(&mut self.store, replaced.as_deref(), left_visit.as_deref())
                    }
                    (_, Cause::Asked) => go_back::note_replaced(&mut self.store, replaced.as_deref(), None),
                    _ => {}
                }
                self.clock.restart(now);
                self.advice = None;
                self.come_to_rest();
            }
            Event::Missing | Event::Unreadable(_) => {
                if let Some(Errand::ResumeDay(day)) = self.errand.take() {
                    daily::note_deleted(&mut self.store, day);
                    daily::start(&mut self.store, day);
                }
            }
            Event::ReadFailed => self.errand = None,
            _ => {}
        }
    }

    /// For when the board comes back on screen, with nothing left to play out.
    pub fn come_to_rest(&mut self) {
        (self.motion, self.won_at) = (Motion::Still, None);
    }

    /// The ids are in order.
    pub fn delete(&mut self, ids: &[GameId]) {
        let listed = records::catalog(&self.store).into_iter().flat_map(|catalog| &catalog.games);
        let doomed = listed.filter(|head: &&Head| ids.binary_search(&head.id).is_ok());
        for day in doomed.filter_map(|head| daily::attempted_day(&self.store, head)).collect::<Vec<_>>() {
            daily::note_deleted(&mut self.store, day);
        }
        go_back::forget(&mut self.store, ids);
        self.store.delete(ids);
    }
}
