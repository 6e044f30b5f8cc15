//! Finds the accuracy of the player's finished games while nobody is playing, so that the statistics fill by themselves.

use crate::analyst::{Answer, Asker, Question, Ticket};
use crate::base::effect::{Effect, Timer};
use crate::host::Host;
use crate::session::habits;
use crate::session::records::{catalog, is_by_hand};
use pocket2048_store::{Event, GameId, Save};

/// How long the running game must have stood still: where the player cannot move in it, and where they may be thinking.
const REST_MILLIS: u64 = 1500;
const THINKING_MILLIS: u64 = 10_000;

/// What has the player's attention.
#[derive(Clone, Copy, PartialEq)]
pub enum Attention {
    /// The running game.
    Game,
    /// A page of the dialog, or another tab.
    Elsewhere,
    /// A mode that has questions of its own for the engine.
    Coach,
}

#[derive(Default)]
pub struct Grader {
    work: Work,
    /// The games still to grade, the newest last. `None` if the list of games has to be searched first.
    games: Option<Vec<GameId>>,
    /// The running game and its length, and since when they have been so.
    seen: Option<(GameId, usize)>,
    still_since: u64,
    /// When the timer that was last set is due.
    wakes_at: u64,
}

#[derive(Default)]
enum Work {
    #[default]
    Nothing,
    Searching,
    Reading(GameId),
    Grading(Ticket, Box<Save>),
    /// The engine has failed. The next visit tries again.
    GivenUp,
}

impl Grader {
    pub fn needs_catalog(&self) -> bool {
        matches!(self.work, Work::Searching)
    }

    /// Runs after every action.
    pub fn refresh(&mut self, attention: Attention, host: &mut Host) {
        let running = host.session.save();
        let (state, is_over) = (Some((running.id, running.game.moves())), running.game.board().is_over());
        if std::mem::replace(&mut self.seen, state) != state {
            self.still_since = host.now;
            if is_over {
                self.games = None;
            }
        }
        let may_be_thinking = attention == Attention::Game && !is_over;
        let idle_at = self.still_since + if may_be_thinking { THINKING_MILLIS } else { REST_MILLIS };
        let is_idle = host.now >= idle_at && attention != Attention::Coach;
        host.analyst.set_idle(is_idle);
        if is_idle {
            self.go_on(host);
        } else if self.has_work(host) && host.now < idle_at && (self.wakes_at <= host.now || self.wakes_at > idle_at) {
            // A timer that rings too early is set again, so that a move does not have to set one.
            self.wakes_at = idle_at;
            host.effects.push(Effect::Timer(Timer::Idle, (idle_at - host.now) as u32));
        }
    }

    fn has_work(&self, host: &Host) -> bool {
        match (&self.work, &self.games) {
            (Work::GivenUp, _) => false,
            (Work::Nothing, None) => host.session.store.has_games() || host.session.game().board().is_over(),
            (Work::Nothing, Some(games)) => !games.is_empty(),
            _ => true,
        }
    }

    fn go_on(&mut self, host: &mut Host) {
        if matches!(self.work, Work::Nothing) && self.games.is_none() && self.has_work(host) {
            self.work = Work::Searching;
        }
        let store = &mut host.session.store;
        if let (Work::Searching, Some(catalog)) = (&self.work, catalog(store)) {
            let finished = catalog.games.iter().rev().filter(|head| head.position.board.is_over());
            let ungraded = finished.filter(|head| is_by_hand(head.notes.marks) && catalog.accuracy(head.id).is_none());
            (self.games, self.work) = (Some(ungraded.map(|head| head.id).collect()), Work::Nothing);
        }
        match self.work {
            Work::Nothing => {
                if let Some(id) = self.games.as_mut().and_then(Vec::pop) {
                    self.work = Work::Reading(id);
                    store.read(id);
                }
            }
            Work::Grading(ticket, _) if !host.analyst.is_working_on(ticket) => self.work = Work::GivenUp,
            _ => {}
        }
    }

    pub fn hear(&mut self, event: &Event, host: &mut Host) {
        match (event, &self.work) {
            (Event::Read { id, save }, Work::Reading(wanted)) if id == wanted => {
                self.work = save.clone().map_or(Work::Nothing, |save| {
                    Work::Grading(host.analyst.ask(Question::Accuracy((&save.game).into()), Asker::Idle), save)
                });
            }
            (Event::Restored { .. }, _) => self.games = None,
            _ => {}
        }
    }

    pub fn answered(&mut self, answer: Answer, host: &mut Host) {
        if let (Answer::Accuracy(accuracy, habit), Work::Grading(_, save)) = (answer, &self.work) {
            habits::note(&mut host.session.store, save, accuracy, habit);
            self.work = Work::Nothing;
        }
    }
}
