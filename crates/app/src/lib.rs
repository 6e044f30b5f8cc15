//! All that the page does, with no browser in it.
//!
//! An event becomes an [`Action`]; [`update`] changes the [`Model`] and returns [`Effect`]s; [`view`] reads the model.
//! Time and randomness come in from outside, so whole stories run as native tests.

mod clock;
mod coach;
pub mod console;
mod effect;
pub mod input;
mod jobs;
mod library;
mod model;
mod notice;
mod play;
mod replay;
pub mod settings;
mod stats;
pub mod store;
pub mod text;
pub mod transfer;
mod update;
pub mod view;
pub mod worker;

pub use effect::{Effect, PromiseId, Timer};
pub use model::{Model, Surroundings};
pub use update::{Action, Input, update};
