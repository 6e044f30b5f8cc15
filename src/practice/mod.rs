//! What there is to practise: lessons, puzzles from a player's own games, drills and endgames. When to show them, and
//! what the player has mastered, is the page's business.

mod drill;
mod endgame;
mod home;
mod lesson;
mod puzzle;
mod rule;
mod step;
mod symmetry;
mod warning;

pub use drill::{Drill, Outcome};
pub use endgame::{Endgame, Form};
pub use home::{Home, HomeVotes};
pub use lesson::{FIRST_STEPS, Lesson};
pub use puzzle::{Puzzle, PuzzleFinder};
pub use rule::{Fault, LessonRules, Rule, Slip, follow};
pub use step::{Goal, Step, StepInPlay, Tried};
pub use symmetry::Symmetry;
pub use warning::corner_given_up;
