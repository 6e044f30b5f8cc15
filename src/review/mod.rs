//! The coach: grades for every move of a game, its accuracy, its key moments and a habit to work on.

#[cfg(feature = "internal")]
pub(crate) mod appraisal;
mod course;
mod grade;
mod habit;
mod odds;
mod reason;
#[cfg(feature = "internal")]
pub(crate) mod reviewer;
mod shape;

use crate::engine::Engine;
use crate::rules::{Board, Game};
use course::Course;
pub use grade::{Grade, Verdict};
use habit::Habits;
pub use habit::{Habit, HabitKind};
pub use reason::Reason;

const MOST_MOMENTS: usize = 5;
/// The most mistakes that are passed over for want of a reason, which bounds the work of summing up.
const MOST_WAITING: usize = 12;
/// Mistakes fewer moves apart than this belong to one collapse.
const LEAST_SPACING: usize = 15;

/// A move worth a second look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "internal", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Moment {
    /// The move's place in [`Review::moves`], which is also the number of moves before it.
    pub index: usize,
    /// What went wrong, where a plain fact about the board says it.
    pub reason: Option<Reason>,
}

/// Why the game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "internal", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Ending {
    /// It has not ended.
    StillOpen,
    /// The last avoidable mistake has this index.
    Mistake(usize),
    /// None of the last [`Review::ENDGAME_MOVES`] moves was a mistake, and no earlier one began the collapse.
    BadLuck,
}

/// What the coach makes of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "internal", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Review {
    /// One verdict a move.
    pub moves: Vec<Verdict>,
    /// Up to five of the worst moves, well apart and in the order played. The turning point is always one.
    pub moments: Vec<Moment>,
    /// Why the game ended.
    pub ending: Ending,
    /// From 0, no better than random moves on the same boards, to 100, the best move every time. `None` with too few
    /// choices to tell.
    pub accuracy: Option<u8>,
    /// In a lost game, the index of the mistake that allowed the collapse.
    pub turning_point: Option<usize>,
    /// The habit most worth working on, if the game shows one.
    pub habit: Option<Habit>,
    /// How the game stood before each move and after the last, from 0 when it is lost to 1,000 when it is as healthy as
    /// it has been. It is not a chance.
    pub prospects: Vec<u16>,
}

impl Review {
    /// How far before the end a mistake still counts as its cause.
    pub const ENDGAME_MOVES: usize = 50;

    /// Sums up the verdicts that [`Engine::judge`] gave for each of the game's turns in order.
    pub fn new(game: &Game, moves: Vec<Verdict>) -> Review {
        let mut notes = Notes::default();
        game.history().zip(moves).for_each(|((position, _), verdict)| notes.add(&position.board, verdict));
        notes.sum_up(game)
    }

    /// The number of moves with this grade.
    pub fn count(&self, grade: Grade) -> usize {
        self.moves.iter().filter(|verdict| verdict.grade == grade).count()
    }

    /// The share of real choices that were best or good, in thousandths and rounded down. `None` without a choice.
    /// Even random play scores high on it, so prefer [`Review::accuracy`].
    pub fn sound_permille(&self) -> Option<u32> {
        let sound = self.count(Grade::Best) + self.count(Grade::Good);
        (sound * 1000).checked_div(self.moves.len() - self.count(Grade::Forced)).map(|share| share as u32)
    }

    /// `{"moves": [{"played", "best", "loss", "grade"}, ...], "moments": [index, ...], "accuracy", "ending": {"cause",
    /// "index"}, "reasons": [{"kind", ...}, ...], "habit", "turning_point"}`, as the command and the page give it.
    pub fn to_json(&self) -> String {
        fn or_null(value: Option<impl ToString>) -> String {
            value.map_or("null".into(), |value| value.to_string())
        }
        let list = |items: Vec<String>| items.join(",");
        let moves = self.moves.iter().map(|Verdict { played, best, loss, grade, .. }| {
            let (played, best, grade) = (played.name(), best.name(), grade.name());
            format!(r#"{{"played":"{played}","best":"{best}","loss":{loss},"grade":"{grade}"}}"#)
        });
        let (cause, index) = match self.ending {
            Ending::StillOpen => ("open", None),
            Ending::Mistake(index) => ("mistake", Some(index)),
            Ending::BadLuck => ("luck", None),
        };
        format!(
            r#"{{"moves":[{}],"moments":[{}],"accuracy":{},"ending":{{"cause":"{cause}","index":{}}},"reasons":[{}],"habit":{},"turning_point":{}}}"#,
            list(moves.collect()),
            list(self.moments.iter().map(|moment| moment.index.to_string()).collect()),
            or_null(self.accuracy),
            or_null(index),
            list(self.moments.iter().map(|moment| or_null(moment.reason.map(Reason::to_json))).collect()),
            or_null(self.habit.map(|habit| format!(r#""{}""#, habit.kind.name()))),
            or_null(self.turning_point),
        )
    }
}

/// What the coach has seen of a game so far. Nearly all the work is in `add`, so that summing up is quick.
#[derive(Default)]
struct Notes {
    moves: Vec<Verdict>,
    course: Course,
    habits: Habits,
}

impl Notes {
    fn add(&mut self, board: &Board, verdict: Verdict) {
        self.course.observe(board, &verdict);
        self.habits.observe(self.moves.len(), board, &verdict);
        self.moves.push(verdict);
    }

    fn sum_up(self, game: &Game) -> Review {
        let Notes { moves, course, habits } = self;
        let is_lost = game.board().is_over() && !moves.is_empty();
        let turning_point = course.turning_point(&moves).filter(|_| is_lost);
        let ending = match moves.iter().rposition(|verdict| verdict.grade.is_flagged()) {
            _ if !is_lost => Ending::StillOpen,
            Some(index) if turning_point.is_some() || moves.len() - index <= Review::ENDGAME_MOVES => {
                Ending::Mistake(index)
            }
            _ => Ending::BadLuck,
        };
        let reason = |index: usize| moves[index].reason(&game.position_at(index)?.board);
        let moments = key_moments(&moves, turning_point, |index| Moment { index, reason: reason(index) });
        let accuracy = course.accuracy();
        let habit = accuracy.and_then(|accuracy| habits.worst(accuracy));
        let mut prospects = course.prospects;
        prospects.push(if game.board().is_over() { 0 } else { prospects.last().copied().unwrap_or(1000) });
        Review { moves, moments, ending, accuracy, turning_point, habit, prospects }
    }
}

/// The turning point and the costliest mistakes that are well apart, in the order played. A mistake that no fact
/// explains teaches little, so it waits for a place that is left over.
fn key_moments(moves: &[Verdict], turning_point: Option<usize>, moment: impl Fn(usize) -> Moment) -> Vec<Moment> {
    let spacing = LEAST_SPACING.max(moves.len() / 30);
    let mut chosen = Vec::from_iter(turning_point.map(&moment));
    let mut waiting = Vec::new();
    let mut can_wait = true;
    while chosen.len() < MOST_MOMENTS {
        let flagged = (0..moves.len()).filter(|&index| moves[index].grade.is_flagged());
        let apart = flagged.filter(|&index| chosen.iter().all(|other| other.index.abs_diff(index) >= spacing));
        let in_turn = apart.filter(|index| !can_wait || !waiting.contains(index));
        match in_turn.max_by(|&a, &b| moves[a].cost().total_cmp(&moves[b].cost())).map(&moment) {
            Some(Moment { index, reason: None }) if can_wait => {
                waiting.push(index);
                can_wait = waiting.len() < MOST_WAITING;
            }
            Some(next) => chosen.insert(chosen.partition_point(|other| other.index < next.index), next),
            None if can_wait => can_wait = false,
            None => break,
        }
    }
    chosen
}

impl Engine {
    /// Judges every move of the game up to its cursor.
    pub fn review(&mut self, game: &Game) -> Review {
        let verdicts = game.history().filter_map(|(position, turn)| self.judge(&position.board, turn.direction));
        Review::new(game, verdicts.collect())
    }
}
