//! The coach: a grade for every move of a game, its accuracy, its key moments and the one cause of a loss.

#[cfg(feature = "internal")]
pub(crate) mod appraisal;
mod choice;
mod course;
mod evidence;
mod grade;
mod habit;
mod json;
mod moments;
mod odds;
mod reason;
pub(crate) mod reviewer;
mod shape;
mod stand_in;

use crate::engine::Engine;
use crate::rules::{Board, Cell, Game};
pub use evidence::{Evidence, Playout};
pub use grade::{Grade, Verdict};
pub use habit::{Habit, HabitKind};
pub use moments::Moment;
pub use odds::Odds;
pub use reason::Reason;
use reviewer::Reviewer;

/// The one thing that lost a game. It is the first of these that holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "internal", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Cause {
    /// What the player kept doing.
    Habit(Habit),
    /// The turning point, which is the key moment with this index.
    Move(usize),
    /// There were slips, but neither a habit nor a move stands out.
    Slips,
    /// Play was sound, with no mistake in the last [`Review::ENDGAME_MOVES`] moves.
    Luck,
}

/// How the game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "internal", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Ending {
    /// It has not ended.
    StillOpen,
    /// By the player's moves. The index is that of the losing move, or else of the last slip.
    Mistake(usize),
    /// By [`Cause::Luck`].
    BadLuck,
}

/// What the coach makes of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "internal", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Review {
    /// One verdict a move.
    pub moves: Vec<Verdict>,
    /// Up to five flagged moves that playing on bears out, in the order played.
    pub moments: Vec<Moment>,
    /// Why the game was lost, if it was.
    pub cause: Option<Cause>,
    /// How the game ended.
    pub ending: Ending,
    /// From 0, no better than random moves on the same boards, to 100, the best move every time. `None` with too few
    /// choices to tell.
    pub accuracy: Option<u8>,
    /// In a lost game, the index of the key moment that began the collapse. It is the losing move if none came earlier.
    pub turning_point: Option<usize>,
    /// The index of the key moment that finally lost the game.
    pub losing_move: Option<usize>,
    /// The habit most worth working on, if the game shows one.
    pub habit: Option<Habit>,
    /// How the game stood before each move and after the last, from 0 when it is lost to 1,000 when it is as healthy as
    /// it has been. It is not a chance.
    pub prospects: Vec<u16>,
    /// The odds that the reasons and the evidence use.
    pub odds: Odds,
}

/// The board that shows what a review has to say.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// The move that it follows, or `None` for the game's last board.
    pub index: Option<usize>,
    /// Right after that slide, before its new tile.
    pub board: Board,
    /// The tiles to point at, if any.
    pub cells: Vec<Cell>,
}

impl Review {
    /// How far before the end a mistake still counts against the player, even if the game seemed to recover.
    pub const ENDGAME_MOVES: usize = 50;

    /// [`Engine::sum_up`] with a new engine.
    pub fn new(game: &Game, moves: Vec<Verdict>) -> Review {
        Engine::new().sum_up(game, moves)
    }

    /// The number of moves with this grade.
    pub fn count(&self, grade: Grade) -> usize {
        self.moves.iter().filter(|verdict| verdict.grade == grade).count()
    }

    /// The key moment at this move, if it is one.
    pub fn moment(&self, index: usize) -> Option<&Moment> {
        self.moments.iter().find(|moment| moment.index == index)
    }

    /// The habit's example, or else the turning point, or else the last board of the game that was reviewed.
    pub fn picture(&self, game: &Game) -> Picture {
        self.picture_of_slip(game).unwrap_or(Picture { index: None, board: *game.board(), cells: Vec::new() })
    }

    fn picture_of_slip(&self, game: &Game) -> Option<Picture> {
        let (index, reason) = match self.habit {
            Some(habit) => (habit.example, habit.reason),
            None => (self.turning_point?, self.moment(self.turning_point?)?.reason),
        };
        let board = game.position_at(index)?.board.slide(self.moves[index].played)?.board;
        let cells = match reason {
            Some(reason) => reason.cells(&board),
            None => shape::cells_with(&board, board.top_tile()).collect(),
        };
        Some(Picture { index: Some(index), board, cells })
    }
}

impl Engine {
    /// Judges every move of the game up to its cursor.
    pub fn review(&mut self, game: &Game) -> Review {
        let verdicts = game.history().filter_map(|(position, turn)| self.judge(&position.board, turn.direction));
        let verdicts = verdicts.collect();
        self.sum_up(game, verdicts)
    }

    /// Makes the review from the verdicts that [`Engine::judge`] gave for each of the game's turns in order, perhaps
    /// on several threads.
    pub fn sum_up(&mut self, game: &Game, moves: Vec<Verdict>) -> Review {
        let mut reviewer = Reviewer::new(game.clone());
        for ((position, _), verdict) in game.history().zip(moves) {
            reviewer.add(&position.board, verdict);
        }
        while reviewer.play_out(self) {}
        reviewer.finish()
    }
}
