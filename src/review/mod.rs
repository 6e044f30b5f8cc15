//! The coach: grades for every move of a game, and the few moments worth a second look.

mod danger;
mod grade;
mod reason;

use crate::engine::Engine;
use crate::rules::Game;
pub use grade::{Grade, Verdict};
pub use reason::Reason;

const MOST_MOMENTS: usize = 5;
/// Mistakes fewer moves apart than this belong to one collapse.
const LEAST_SPACING: usize = 15;

/// A move worth a second look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Moment {
    /// The move's place in [`Review::moves`], which is also the number of moves before it.
    pub index: usize,
    /// What went wrong, where a plain fact about the board says it.
    pub reason: Option<Reason>,
}

/// Why the game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// It has not ended.
    StillOpen,
    /// The last avoidable mistake has this index.
    Mistake(usize),
    /// None of the last [`Review::ENDGAME_MOVES`] moves was a mistake.
    BadLuck,
}

/// What the coach makes of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// One verdict a move.
    pub moves: Vec<Verdict>,
    /// Up to five of the worst moves, well apart and in the order played.
    pub moments: Vec<Moment>,
    /// Why the game ended.
    pub ending: Ending,
}

impl Review {
    /// How far before the end a mistake still counts as its cause.
    pub const ENDGAME_MOVES: usize = 50;

    /// Sums up the verdicts that [`Engine::judge`] gave for each of the game's turns in order.
    pub fn new(game: &Game, moves: Vec<Verdict>) -> Review {
        let flagged = || (0..moves.len()).filter(|&index| moves[index].grade.is_flagged());
        let spacing = LEAST_SPACING.max(moves.len() / 30);
        let mut moments: Vec<Moment> = Vec::new();
        while moments.len() < MOST_MOMENTS {
            let apart = flagged().filter(|&index| moments.iter().all(|moment| moment.index.abs_diff(index) >= spacing));
            let Some(index) = apart.max_by_key(|&index| moves[index].severity) else { break };
            let reason = game
                .position_at(index)
                .and_then(|position| Reason::find(&position.board, moves[index].played, moves[index].best));
            moments.insert(moments.partition_point(|moment| moment.index < index), Moment { index, reason });
        }
        let ending = match flagged().next_back() {
            _ if !game.board().is_over() || moves.is_empty() => Ending::StillOpen,
            Some(index) if moves.len() - index <= Review::ENDGAME_MOVES => Ending::Mistake(index),
            _ => Ending::BadLuck,
        };
        Review { moves, moments, ending }
    }

    /// The number of moves with this grade.
    pub fn count(&self, grade: Grade) -> usize {
        self.moves.iter().filter(|verdict| verdict.grade == grade).count()
    }

    /// The share of real choices that were best or good, in thousandths and rounded down. `None` without a choice.
    pub fn sound_permille(&self) -> Option<u32> {
        let sound = self.count(Grade::Best) + self.count(Grade::Good);
        (sound * 1000).checked_div(self.moves.len() - self.count(Grade::Forced)).map(|share| share as u32)
    }

    /// `{"moves": [{"played", "best", "loss", "grade"}, ...], "moments": [index, ...]}`, as the command and the page
    /// give it.
    pub fn to_json(&self) -> String {
        let mut json = String::from(r#"{"moves":["#);
        for (index, verdict) in self.moves.iter().enumerate() {
            let (played, best, grade) = (verdict.played.name(), verdict.best.name(), verdict.grade.name());
            // Plain pushes: the page does this for tens of thousands of moves between two frames.
            let opening = if index == 0 { r#"{"played":""# } else { r#",{"played":""# };
            let loss = verdict.loss.to_string();
            json.extend([
                opening,
                played,
                r#"","best":""#,
                best,
                r#"","loss":"#,
                &loss,
                r#","grade":""#,
                grade,
                r#""}"#,
            ]);
        }
        let moments: Vec<String> = self.moments.iter().map(|moment| moment.index.to_string()).collect();
        json + r#"],"moments":["# + &moments.join(",") + "]}"
    }
}

impl Engine {
    /// Judges every move of the game up to its cursor.
    pub fn review(&mut self, game: &Game) -> Review {
        let verdicts = game.history().filter_map(|(position, turn)| self.judge(&position.board, turn.direction));
        Review::new(game, verdicts.collect())
    }
}
