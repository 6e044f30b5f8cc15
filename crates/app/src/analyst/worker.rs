//! The worker's side: it keeps the questions that are under way, and does one slice for each order.

use super::protocol::{self, Answer, Hinted, Order, Question, Report, Ticket};
use pocket2048::internal::{Appraisal, PuzzleFinder, Reviewer};
use pocket2048::{Analysis, Board, Engine, Game, Level, Odds, Review, Size, Thinking};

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
        Question::Move(board) => about(board, |analysis| Answer::Move(analysis.direction)),
        Question::Hint(board) => about(board, move |analysis| {
            let appraisal = Appraisal::of(&board, analysis, Odds::USUAL);
            Answer::Hint(Box::new(Hinted { board, hint: appraisal.analysis.hint(), advice: appraisal.advice() }))
        }),
        Question::Appraisal(board, odds) => {
            about(board, move |analysis| Answer::Appraisal(Box::new(Appraisal::of(&board, analysis, odds))))
        }
        Question::AnalysisJson(board) => about(board, |analysis| Answer::Json(analysis.to_json())),
        Question::Review(record) => review(record.game()?, |review| Answer::Review(Box::new(review))),
        Question::Accuracy(record) => accuracy(record.game()?),
        Question::ReviewJson(record) => review(record.game()?, |review| Answer::Json(review.to_json())),
        Question::Puzzles(record) => puzzles(record.game()?),
    })
}

/// A question about one board, whose analysis may take many slices.
fn about(board: Board, answer: impl Fn(Analysis) -> Answer + 'static) -> Job {
    let mut thinking = Thinking::new(board, Level::Normal);
    Box::new(move |engine| thinking.step(engine).map_or(Answer::Progress(0), &answer))
}

/// Boards of other sizes cost more to search.
fn moves_a_slice(game: &Game) -> usize {
    if game.size() == Size::CLASSIC { 48 } else { 12 }
}

fn accuracy(game: Game) -> Job {
    let (moves_a_slice, mut reviewer) = (moves_a_slice(&game), Reviewer::new(game));
    Box::new(move |engine| {
        reviewer.step(engine, moves_a_slice);
        if !reviewer.is_judged() {
            return Answer::Progress(reviewer.progress().0);
        }
        Answer::Accuracy(reviewer.accuracy(), reviewer.habit().map(|habit| habit.kind))
    })
}

fn review(game: Game, answer: fn(Review) -> Answer) -> Job {
    let moves_a_slice = moves_a_slice(&game);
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
