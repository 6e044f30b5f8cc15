//! The rules of 2048: boards, slides, seeded spawns and a game with its history.

mod board;
mod game;
mod percent;
#[cfg(feature = "internal")]
pub mod random;
mod slide;
mod spawn;
mod variant;

pub use board::{Board, BoardError, Cell, Size};
pub use game::{Game, Position, Turn, TurnError};
pub use percent::{Percent, PercentError};
pub use slide::{Direction, RowSlide, Slide, Travel, slide_row};
#[cfg(feature = "internal")]
pub(crate) use spawn::choose as choose_spawn;
pub use spawn::{Seed, Spawn};
pub use variant::Rules;
