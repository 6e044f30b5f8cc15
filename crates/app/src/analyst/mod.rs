//! Questions to the engine, which lives in a worker.
//!
//! The worker does one bounded slice of one question at a time, and only when asked to. So a hint overtakes a review,
//! and work that nobody wants any more simply stops.

mod appraisals;
mod protocol;
mod worker;

use crate::base::effect::PromiseId;
pub use appraisals::Appraisals;
pub use protocol::{Answer, Hinted, Question, Ticket};
use protocol::{Order, Report};
pub use worker::Worker;

#[derive(Clone, Copy, PartialEq)]
pub enum Asker {
    /// The mode in force. Its questions end with it.
    Mode,
    Console(PromiseId),
    /// Work that nobody waits for. It goes on only while the page is idle and no other question is open.
    Idle,
}

struct Errand {
    ticket: Ticket,
    asker: Asker,
    is_long: bool,
    /// `None` once the worker has it.
    question: Option<Question>,
}

#[derive(Default)]
pub struct Analyst {
    last_ticket: u32,
    /// Oldest first.
    errands: Vec<Errand>,
    /// Whether the worker has an order that it has not reported on.
    is_busy: bool,
    is_idle: bool,
}

/// The worker has failed, and these askers will get no answer. The next question starts a new one.
/// Idle work alone fails quietly, since the player asked for nothing.
pub struct Failure(pub Vec<Asker>);

impl Analyst {
    pub fn ask(&mut self, question: Question, asker: Asker) -> Ticket {
        self.last_ticket = self.last_ticket.wrapping_add(1);
        let ticket = Ticket(self.last_ticket);
        self.errands.push(Errand { ticket, asker, is_long: question.is_long(), question: Some(question) });
        ticket
    }

    /// False once it is answered or cancelled, or the worker has failed.
    pub fn is_working_on(&self, ticket: Ticket) -> bool {
        self.errands.iter().any(|errand| errand.ticket == ticket)
    }

    pub fn cancel(&mut self, ticket: Ticket) {
        self.errands.retain(|errand| errand.ticket != ticket);
    }

    pub fn cancel_all_of(&mut self, asker: Asker) {
        self.errands.retain(|errand| errand.asker != asker);
    }

    pub fn set_idle(&mut self, is_idle: bool) {
        self.is_idle = is_idle;
    }

    /// What to send to the worker now. Questions do not take turns, because the engine keeps one endgame's table.
    pub fn next_order(&mut self) -> Option<Vec<u8>> {
        if self.is_busy {
            return None;
        }
        let wanted = self.errands.iter().map(|errand| errand.ticket).collect();
        let due = self.errands.iter_mut().filter(|errand| self.is_idle || errand.asker != Asker::Idle);
        let errand = due.min_by_key(|errand| (errand.asker == Asker::Idle, errand.is_long))?;
        self.is_busy = true;
        Some(protocol::encode(&Order { ticket: errand.ticket, question: errand.question.take(), wanted }))
    }

    /// Takes the worker's report, and gives what it holds for someone who still wants it.
    pub fn take_report(&mut self, bytes: &[u8]) -> Result<Option<(Asker, Ticket, Answer)>, Failure> {
        self.is_busy = false;
        let Some(Report { ticket, answer }) = protocol::decode(bytes) else {
            let askers: Vec<Asker> = self.errands.drain(..).map(|errand| errand.asker).collect();
            return if askers == [Asker::Idle] { Ok(None) } else { Err(Failure(askers)) };
        };
        let asker = self.errands.iter().find(|errand| errand.ticket == ticket).map(|errand| errand.asker);
        if !matches!(answer, Answer::Progress(_)) {
            self.cancel(ticket);
        }
        Ok(asker.map(|asker| (asker, ticket, answer)))
    }
}
