//! The rules of 2048, the formats that players exchange, a strong engine and a coach.
//!
//! ```
//! use pocket2048::{Direction, Engine, Format, Game, Level, Seed, Size};
//!
//! // A seed means the same game for ever, here and in the page.
//! let mut game = Game::new(Size::CLASSIC, Seed::from_text("tour"));
//! game.play(Direction::Left);
//!
//! // A bot: ask for a move, play it.
//! let mut engine = Engine::new();
//! while let Some(direction) = engine.hint(game.board(), Level::Fast).direction {
//!     game.play(direction);
//!     if game.board().top_tile() == 128 {
//!         break;
//!     }
//! }
//!
//! // Games travel as text. Import detects the format and replays every move.
//! let code = game.export(Format::Code)?;
//! assert_eq!(Game::import(&code)?.board(), game.board());
//!
//! // The coach grades every move and picks the moments that mattered.
//! let review = engine.review(&game);
//! assert_eq!(review.moves.len(), game.moves());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Stability
//!
//! A program written against the items documented here keeps working in later releases, and a seed or a game code
//! keeps its meaning. The engine's values and the coach's grades may improve. The feature `internal` serves this
//! repository's page and trainer, and carries no promise. For the library alone, turn the default features off.

#![cfg_attr(not(feature = "internal"), warn(missing_docs))]

mod engine;
#[cfg(feature = "internal")]
mod practice;
mod record;
mod review;
mod rules;
mod sort;

pub use engine::{Analysis, Engine, Exact, Hint, Level, Outlook, Thinking, Units, Weights, WeightsError};
pub use record::{ExportError, Format, ImportError, MAX_INPUT_BYTES};
pub use review::{
    Cause, Ending, Evidence, Grade, Habit, HabitKind, Moment, Odds, Picture, Playout, Reason, Review, Verdict,
};
pub use rules::{
    Board, BoardError, Cell, Direction, Game, Percent, PercentError, Position, RowSlide, Rules, Seed, Size, Slide,
    Spawn, Travel, Turn, TurnError, slide_row,
};

#[cfg(feature = "internal")]
#[doc(hidden)]
pub mod internal {
    pub use crate::engine::internal::*;
    pub use crate::practice::*;
    pub use crate::record::import_file;
    pub use crate::review::appraisal::{Advice, Appraisal, Judged};
    pub use crate::review::reviewer::Reviewer;
    pub use crate::rules::random::Random;
    pub use crate::sort::{sort_by, sort_by_key};
}
