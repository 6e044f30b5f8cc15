//! The review of a game, from asking for it until it is finished, and whether the coach may speak at all.

use super::curve::Curve;
use crate::analyst::{Answer, Asker, Question, Ticket};
use crate::host::Host;
use crate::session::habits;
use crate::session::records::{catalog, has_result, is_by_hand, is_own, median, own_games};
use pocket2048::{Board, Odds, Picture, Review};
use pocket2048_store::{Mark, Save};

/// Advice on the game in play is a hint.
#[derive(Clone, Copy, PartialEq)]
pub enum Permission {
    Given,
    /// The game would be marked, so the player is asked first.
    Needed,
    /// Hints are turned off.
    Refused,
}

impl Permission {
    /// For a board that was set up, or the last board of a game.
    pub fn for_board(board: &Board, host: &Host) -> Permission {
        let running = host.session.save();
        let marks = running.notes.marks;
        if board != running.game.board() || board.is_over() {
            Permission::Given
        } else if !host.settings.hints {
            Permission::Refused
        } else if is_by_hand(marks) && !marks.has(Mark::Hints) {
            Permission::Needed
        } else {
            Permission::Given
        }
    }
}

pub struct Coach {
    save: Save,
    odds: Odds,
    state: State,
}

pub enum State {
    /// It starts as soon as it has permission.
    Waiting,
    Working {
        ticket: Ticket,
        moves_done: usize,
    },
    Failed,
    Done(Box<FinishedReview>),
}

pub struct FinishedReview {
    pub review: Review,
    /// The board that the summary opens on.
    pub picture: Picture,
    /// The index of every flagged move.
    pub flagged: Vec<usize>,
    pub curve: Curve,
    pub usual: Usual,
}

/// The accuracy of the player's other games.
#[derive(Clone, Copy, PartialEq)]
pub enum Usual {
    Unread,
    /// This game is not the player's, or they have no other to compare it with.
    Nothing,
    Median(u64),
}

impl Coach {
    pub fn new(mut save: Save) -> Coach {
        save.game.forget_redo();
        Coach { odds: Odds::of(&save.game), save, state: State::Waiting }
    }

    pub fn save(&self) -> &Save {
        &self.save
    }

    pub fn odds(&self) -> Odds {
        self.odds
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn finished(&self) -> Option<&FinishedReview> {
        if let State::Done(finished) = &self.state { Some(finished) } else { None }
    }

    pub fn permission(&self, host: &Host) -> Permission {
        Permission::for_board(self.save.game.board(), host)
    }

    pub fn start(&mut self, host: &mut Host) {
        let ticket = host.analyst.ask(Question::Review((&self.save.game).into()), Asker::Mode);
        self.state = State::Working { ticket, moves_done: 0 };
    }

    /// Returns whether the answer finished the review.
    pub fn take(&mut self, answered: Ticket, answer: Answer, host: &mut Host) -> bool {
        match (&mut self.state, answer) {
            (State::Working { ticket, moves_done }, Answer::Progress(done)) if *ticket == answered => {
                *moves_done = done;
                false
            }
            (State::Working { ticket, .. }, Answer::Review(review)) if *ticket == answered => {
                self.finish(*review, host);
                true
            }
            _ => false,
        }
    }

    fn finish(&mut self, review: Review, host: &mut Host) {
        let store = &mut host.session.store;
        habits::note(store, &self.save, review.accuracy, review.habit.map(|habit| habit.kind));
        let flagged: Vec<usize> =
            (0..review.moves.len()).filter(|&index| review.moves[index].grade.is_flagged()).collect();
        let usual = if is_own(store, &self.save.head()) { Usual::Unread } else { Usual::Nothing };
        let (picture, curve) = (review.picture(&self.save.game), Curve::new(&review, &flagged));
        self.state = State::Done(Box::new(FinishedReview { review, picture, flagged, curve, usual }));
    }

    pub fn needs_catalog(&self) -> bool {
        self.finished().is_some_and(|finished| finished.usual == Usual::Unread)
    }

    pub fn refresh(&mut self, host: &mut Host) {
        let (store, permission) = (&host.session.store, self.permission(host));
        match (&mut self.state, catalog(store)) {
            (State::Waiting, _) if permission == Permission::Given => self.start(host),
            (State::Working { ticket, .. }, _) if !host.analyst.is_working_on(*ticket) => self.state = State::Failed,
            (State::Done(finished), Some(catalog)) if finished.usual == Usual::Unread => {
                let games = own_games(store, catalog, self.save.game.size()).into_iter();
                let others = games.filter(|head| head.id != self.save.id && has_result(store, head));
                let accuracies = others.filter_map(|head| catalog.accuracy(head.id)).map(u64::from).collect();
                finished.usual = median(accuracies).map_or(Usual::Nothing, Usual::Median);
            }
            _ => {}
        }
    }
}
