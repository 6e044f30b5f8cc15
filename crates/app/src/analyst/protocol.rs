//! What passes between the page and its worker. Both run the same module, so the encoding needs no version.

use pocket2048::internal::{Advice, Appraisal, Puzzle};
use pocket2048::{Board, Direction, Format, Game, HabitKind, Hint, Odds, Review};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Ticket(pub(super) u32);

/// A game up to its cursor, as its code.
#[derive(Serialize, Deserialize)]
pub struct Record(String);

impl From<&Game> for Record {
    fn from(game: &Game) -> Record {
        Record(game.export(Format::Code).unwrap_or_default())
    }
}

impl Record {
    pub(super) fn game(&self) -> Option<Game> {
        Game::import(&self.0).ok()
    }
}

#[derive(Serialize, Deserialize)]
pub enum Question {
    /// The best move and nothing else.
    Move(Board),
    Hint(Board),
    /// A verdict on every move.
    Appraisal(Board, Odds),
    Review(Record),
    /// A review without its key moments, which take a second to confirm.
    Accuracy(Record),
    Puzzles(Record),
    /// The console's `analyse()`.
    AnalysisJson(Board),
    /// The console's `review()`.
    ReviewJson(Record),
}

impl Question {
    /// Whether it should wait while others are open.
    pub(super) fn is_long(&self) -> bool {
        matches!(self, Question::Review(_) | Question::Accuracy(_) | Question::Puzzles(_) | Question::ReviewJson(_))
    }
}

#[derive(Serialize, Deserialize)]
pub enum Answer {
    /// No answer yet. For a game, this many of its moves are done.
    Progress(usize),
    Move(Option<Direction>),
    Hint(Box<Hinted>),
    Appraisal(Box<Appraisal>),
    Review(Box<Review>),
    Accuracy(Option<u8>, Option<HabitKind>),
    Puzzles(Vec<Puzzle>),
    Json(String),
}

#[derive(Serialize, Deserialize)]
pub struct Hinted {
    pub board: Board,
    pub hint: Hint,
    /// What the best move does. `None` when the game is over.
    pub advice: Option<Advice>,
}

/// Asks for one slice of work.
#[derive(Serialize, Deserialize)]
pub(super) struct Order {
    pub ticket: Ticket,
    /// It comes with the ticket's first order only.
    pub question: Option<Question>,
    /// The worker forgets all other work.
    pub wanted: Vec<Ticket>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Report {
    pub ticket: Ticket,
    pub answer: Answer,
}

pub(super) fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).unwrap_or_default()
}

pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(bytes).ok()
}
