//! Appraisals of the boards that a mode is looking at. The mode says which it needs, and reads those that have come.

use super::{Analyst, Answer, Asker, Question, Ticket};
use pocket2048::internal::Appraisal;
use pocket2048::{Board, Odds};

const MOST_KEPT: usize = 24;

pub struct Appraisals {
    /// How often the boards' new tiles are fours.
    odds: Odds,
    /// Oldest first.
    known: Vec<(Board, Appraisal)>,
    /// The last board asked about. It stays if the worker fails, so that the question is not put again and again.
    asked: Option<(Ticket, Board)>,
}

impl Default for Appraisals {
    fn default() -> Appraisals {
        Appraisals::with_odds(Odds::USUAL)
    }
}

impl Appraisals {
    pub fn with_odds(odds: Odds) -> Appraisals {
        Appraisals { odds, known: Vec::new(), asked: None }
    }

    pub fn odds(&self) -> Odds {
        self.odds
    }

    pub fn get(&self, board: &Board) -> Option<&Appraisal> {
        self.known.iter().find(|(known, _)| known == board).map(|(_, appraisal)| appraisal)
    }

    /// Asks about the first of these that is not known, and stops work on any other.
    pub fn need(&mut self, boards: &[Board], analyst: &mut Analyst) {
        let missing = boards.iter().find(|board| self.get(board).is_none());
        if let Some((ticket, _)) = self.asked.take_if(|(_, board)| missing != Some(board)) {
            analyst.cancel(ticket);
        }
        if let Some(&board) = missing.filter(|_| self.asked.is_none()) {
            self.asked = Some((analyst.ask(Question::Appraisal(board, self.odds), Asker::Mode), board));
        }
    }

    /// Returns whether the answer was one that it was waiting for.
    pub fn take(&mut self, ticket: Ticket, answer: &Answer) -> bool {
        let Answer::Appraisal(appraisal) = answer else { return false };
        let Some((_, board)) = self.asked.take_if(|(asked, _)| *asked == ticket) else { return false };
        if self.known.len() == MOST_KEPT {
            self.known.remove(0);
        }
        self.known.push((board, **appraisal));
        true
    }
}
