//! The worker's side: it keeps the questions that are under way, and does one slice for each order.

use super::protocol::{self, Answer, Order, Question, Report, Ticket};
use pocket2048::{Board, Engine, Level};

/// Each call does one slice.
type Job = Box<dyn FnMut(&mut Engine) -> Answer>;

pub struct Worker {
    engine: Engine,
    jobs: Vec<(Ticket, Job)>,
}

impl Worker {
    pub fn new(engine: Engine) -> Worker {
        Worker { engine, jobs: Vec::new() }
    }

    /// The report on an order, or `None` for one that makes no sense.
    pub fn obey(&mut self, order: &[u8]) -> Option<Vec<u8>> {
        let Order { ticket, question, wanted } = protocol::decode(order)?;
        self.jobs.retain(|(ticket, _)| wanted.contains(ticket));
        if let Some(question) = question {
            self.jobs.push((ticket, job_for(question)?));
        }
        let (_, job) = self.jobs.iter_mut().find(|(known, _)| *known == ticket)?;
        Some(protocol::encode(&Report { ticket, answer: job(&mut self.engine) }))
    }
}

fn job_for(question: Question) -> Option<Job> {
    Some(match question {
        Question::Move(board) => {
            about(board, |engine, board| Answer::Move(engine.hint(board, Level::Normal).direction))
        }
        Question::Hint(board) => about(board, |engine, board| Answer::Hint(*board, engine.hint(board, Level::Normal))),
        Question::AnalysisJson(board) => {
            about(board, |engine, board| Answer::Json(engine.analyse(board, Level::Normal).to_json()))
        }
        Question::ReviewJson(record) => {
            let game = record.game()?;
            Box::new(move |engine| Answer::Json(engine.review(&game).to_json()))
        }
    })
}

/// A question about one board, whose endgame may take many slices to solve first.
fn about(board: Board, answer: fn(&mut Engine, &Board) -> Answer) -> Job {
    Box::new(move |engine| if engine.prepare(&board) { answer(engine, &board) } else { Answer::Progress(0) })
}
