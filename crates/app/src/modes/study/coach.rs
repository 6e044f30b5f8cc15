//! The review of the game in the study, and whether the engine may speak of it at all.

use super::timeline::Timeline;
use crate::analyst::{Answer, Asker, Question, Ticket};
use crate::host::Host;
use crate::session::records::{catalog, has_result, is_own, median, own_games};
use pocket2048::Review;
use pocket2048_store::{Mark, Save};

#[derive(Default)]
pub enum Coach {
    /// There is no move to review, or the review was stopped.
    #[default]
    Idle,
    /// The game is still being played, and hints are turned off.
    Silent,
    Working {
        ticket: Ticket,
        moves_done: usize,
    },
    Done(Box<Findings>),
}

pub struct Findings {
    pub review: Review,
    /// The index of every flagged move.
    pub flagged: Vec<usize>,
    pub timeline: Timeline,
    pub usual: Usual,
}

/// The accuracy of the player's other games.
#[derive(Clone, Copy, PartialEq)]
pub enum Usual {
    Unread,
    /// This game is not the player's, or they have no other to compare it with.
    Nothing,
    Median {
        accuracy: u64,
        games: usize,
    },
}

impl Coach {
    pub fn start(source: &Save, host: &mut Host) -> Coach {
        let running = host.session.save();
        let is_running_game = source.id == running.id || source.game.board() == running.game.board();
        if is_running_game && !running.game.board().is_over() {
            if !host.settings.hints {
                return Coach::Silent;
            }
            host.session.store.mark(Mark::Hints);
        }
        if source.game.moves() == 0 {
            return Coach::Idle;
        }
        Coach::Working { ticket: host.analyst.ask(Question::Review((&source.game).into()), Asker::Mode), moves_done: 0 }
    }

    pub fn may_advise(&self) -> bool {
        !matches!(self, Coach::Silent)
    }

    pub fn findings(&self) -> Option<&Findings> {
        if let Coach::Done(findings) = self { Some(findings) } else { None }
    }

    pub fn flagged(&self) -> &[usize] {
        self.findings().map_or(&[], |findings| &findings.flagged)
    }

    pub fn cancel(&mut self, host: &mut Host) {
        if let Coach::Working { ticket, .. } = *self {
            host.analyst.cancel(ticket);
            *self = Coach::Idle;
        }
    }

    /// Returns whether the answer finished the review.
    pub fn take(&mut self, answered: Ticket, answer: Answer, source: &Save, host: &mut Host) -> bool {
        match (&mut *self, answer) {
            (Coach::Working { ticket, moves_done }, Answer::Progress(done)) if *ticket == answered => {
                *moves_done = done
            }
            (Coach::Working { ticket, .. }, Answer::Review(review)) if *ticket == answered => {
                if let Some(accuracy) = review.accuracy {
                    host.session.store.set_accuracy(source, accuracy);
                }
                let flagged: Vec<usize> =
                    (0..review.moves.len()).filter(|&index| review.moves[index].grade.is_flagged()).collect();
                let timeline = Timeline::new(&review, &flagged);
                let usual = if is_own(&host.session.store, &source.head()) { Usual::Unread } else { Usual::Nothing };
                *self = Coach::Done(Box::new(Findings { review: *review, flagged, timeline, usual }));
                return true;
            }
            _ => {}
        }
        false
    }

    pub fn needs_catalog(&self) -> bool {
        self.findings().is_some_and(|findings| findings.usual == Usual::Unread)
    }

    pub fn refresh(&mut self, source: &Save, host: &Host) {
        let store = &host.session.store;
        match (&mut *self, catalog(store)) {
            (Coach::Working { ticket, .. }, _) if !host.analyst.is_working_on(*ticket) => *self = Coach::Idle,
            (Coach::Done(findings), Some(catalog)) if findings.usual == Usual::Unread => {
                let games = own_games(store, catalog, source.game.size()).into_iter();
                let others = games.filter(|head| head.id != source.id && has_result(store, head));
                let accuracies: Vec<u64> = others.filter_map(|head| catalog.accuracy(head.id)).map(u64::from).collect();
                let games = accuracies.len();
                findings.usual =
                    median(accuracies).map_or(Usual::Nothing, |accuracy| Usual::Median { accuracy, games });
            }
            _ => {}
        }
    }
}
