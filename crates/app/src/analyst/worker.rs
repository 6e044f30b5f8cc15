//! The worker's side: it keeps the questions that are under way, and does one slice for each order.

use super::protocol::{self, Answer, Hinted, Order, Question, Report, Ticket};
use pocket2048::internal::{Appraisal, PuzzleFinder, Reviewer};
use pocket2048::{Board, Engine, Game, Level, Odds, Review, Size};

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
        Question::Hint(board) => about(board, |engine, &board| {
            let (hint, rival) =
                (engine.hint(&board, Level::Normal), Appraisal::new(engine, &board, Odds::USUAL).why_best());
            Answer::Hint(Box::new(Hinted { board, hint, rival }))
        }),
        Question::Appraisal(board) => {
            about(board, |engine, board| Answer::Appraisal(Box::new(Appraisal::new(engine, board, Odds::USUAL))))
        }
        Question::AnalysisJson(board) => {
            about(board, |engine, board| Answer::Json(engine.analyse(board, Level::Normal).to_json()))
        }
        Question::Review(record) => review(record.game()?, |review| Answer::Review(Box::new(review))),
        Question::ReviewJson(record) => review(record.game()?, |review| Answer::Json(review.to_json())),
        Question::Puzzles(record) => puzzles(record.game()?),
    })
}

/// A question about one board, whose endgame may take many slices to solve first.
fn about(board: Board, answer: fn(&mut Engine, &Board) -> Answer) -> Job {
    Box::new(move |engine| if engine.prepare(&board) { answer(engine, &board) } else { Answer::Progress(0) })
}

fn review(game: Game, answer: fn(Review) -> Answer) -> Job {
    // Boards of other sizes cost more to search.
    let moves_a_slice = if game.size() == Size::CLASSIC { 48 } else { 12 };
    let mut reviewer = Some(Reviewer::new(game));
    Box::new(move |engine| match reviewer.take_if(|reviewer| !reviewer.step(engine, moves_a_slice)) {
        Some(finished) => answer(finished.finish()),
        None => Answer::Progress(reviewer.as_ref().map_or(0, |reviewer| reviewer.progress().0)),
    })
}

fn puzzles(game: Game) -> Job {
    let mut finder = Some(PuzzleFinder::new(game));
    Box::new(move |engine| {
        finder
            .take_if(|finder| !finder.step(engine))
            .map_or(Answer::Progress(0), |finder| Answer::Puzzles(finder.finish()))
    })
}
