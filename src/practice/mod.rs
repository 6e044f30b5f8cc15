//! What there is to practise: puzzles from a player's own games, drills, lessons and classic endgames. When to show
//! them, and what the player has mastered, is the page's business.

mod drill;
mod lesson;
mod puzzle;
mod symmetry;

pub use drill::{Drill, Outcome};
pub use lesson::{Classic, Form, Lesson};
pub use puzzle::{Puzzle, PuzzleFinder};
pub use symmetry::Symmetry;
