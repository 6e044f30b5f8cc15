//! Makes a review in slices, so that a worker can answer other requests meanwhile: first a verdict on every move, then
//! the key moments.

use super::course::Course;
use super::habit::{Habit, Habits, SOUND};
use super::moments::{Downfall, MomentSearch};
use super::{Cause, Ending, Odds, Review, Verdict};
use crate::engine::Engine;
use crate::rules::{Board, Game};

/// A review under way.
pub struct Reviewer {
    game: Game,
    moves: Vec<Verdict>,
    course: Course,
    habits: Habits,
    /// It starts once every move is judged.
    search: Option<MomentSearch>,
}

impl Reviewer {
    pub fn new(game: Game) -> Reviewer {
        Reviewer { game, moves: Vec::new(), course: Course::default(), habits: Habits::default(), search: None }
    }

    /// Judges up to this many more moves, solves a slice of an endgame, or plays a few games out. Returns whether work
    /// is left.
    #[cfg(feature = "internal")]
    pub fn step(&mut self, engine: &mut Engine, moves: usize) -> bool {
        if self.is_judged() {
            return self.play_out(engine);
        }
        for index in (self.moves.len()..self.game.moves()).take(moves) {
            let board = self.game.position_at(index).expect("the game has that turn").board;
            if !engine.prepare(&board) {
                break;
            }
            let verdict = engine.judge(&board, self.game.turns()[index].direction).expect("a game's moves are legal");
            self.add(&board, verdict);
        }
        true
    }

    /// The moves judged so far, and all that there are.
    #[cfg(feature = "internal")]
    pub fn progress(&self) -> (usize, usize) {
        (self.moves.len(), self.game.moves())
    }

    /// Whether every move has its verdict, which settles the accuracy and the habit.
    #[cfg(feature = "internal")]
    pub fn is_judged(&self) -> bool {
        self.moves.len() == self.game.moves()
    }

    pub fn accuracy(&self) -> Option<u8> {
        self.course.accuracy()
    }

    /// Its example may still give way to one that is a key moment.
    #[cfg(feature = "internal")]
    pub fn habit(&self) -> Option<Habit> {
        self.habit_examples().first().copied()
    }

    fn habit_examples(&self) -> Vec<Habit> {
        self.accuracy().map_or(Vec::new(), |accuracy| self.habits.worst(accuracy, self.game.board()))
    }

    pub(super) fn add(&mut self, board: &Board, verdict: Verdict) {
        self.course.observe(board, &verdict);
        self.habits.observe(self.moves.len(), board, &verdict);
        self.moves.push(verdict);
    }

    pub(super) fn play_out(&mut self, engine: &mut Engine) -> bool {
        if self.search.is_none() {
            self.search = Some(MomentSearch::new(&self.game, &self.moves, self.collapse(), self.habit_examples()));
        }
        self.search.as_mut().is_some_and(|search| search.step(engine, &self.game, &self.moves))
    }

    /// In a lost game, the index from which it never recovered.
    fn collapse(&self) -> Option<usize> {
        (self.game.board().is_over() && !self.moves.is_empty()).then(|| self.course.collapse())
    }

    /// Sums up, with no search, once no work is left.
    pub fn finish(self) -> Review {
        let (accuracy, examples, collapse) = (self.accuracy(), self.habit_examples(), self.collapse());
        let Reviewer { game, moves, course, search, .. } = self;
        let moments = search.map_or(Vec::new(), MomentSearch::finish);
        let is_moment = |habit: &&Habit| habit.reason.is_some() && moments.iter().any(|it| it.index == habit.example);
        let habit = examples.iter().find(is_moment).or(examples.first()).copied();

        let downfall = collapse.map(|collapse| Downfall::of(&moments, &moves, collapse));
        let Downfall { turning_point, losing_move } = downfall.unwrap_or_default();
        let cause = collapse.map(|_| match (habit, turning_point) {
            (Some(habit), _) => Cause::Habit(habit),
            (None, Some(index)) => Cause::Move(index),
            (None, None) if was_sound(&moves, accuracy) => Cause::Luck,
            (None, None) => Cause::Slips,
        });
        let ending = match cause {
            None => Ending::StillOpen,
            Some(Cause::Luck) => Ending::BadLuck,
            Some(_) => Ending::Mistake(losing_move.unwrap_or_else(|| last_slip(&moves))),
        };

        let mut prospects = course.prospects;
        prospects.push(if game.board().is_over() { 0 } else { prospects.last().copied().unwrap_or(1000) });
        let odds = Odds::of(&game);
        Review { moves, moments, cause, ending, accuracy, turning_point, losing_move, habit, prospects, odds }
    }
}

/// Whether the game as a whole was accurate, and its end free of mistakes.
fn was_sound(moves: &[Verdict], accuracy: Option<u8>) -> bool {
    let ends_well = !moves.iter().rev().take(Review::ENDGAME_MOVES).any(|verdict| verdict.grade.is_mistake());
    ends_well && accuracy.map_or(!moves.iter().any(|verdict| verdict.grade.is_flagged()), |accuracy| accuracy >= SOUND)
}

/// The last flagged move, or failing that the last one that cost anything.
fn last_slip(moves: &[Verdict]) -> usize {
    let last_flagged = moves.iter().rposition(|verdict| verdict.grade.is_flagged());
    last_flagged.or_else(|| moves.iter().rposition(|verdict| verdict.loss > 0)).unwrap_or(0)
}
