//! All that the page does, with no browser in it.
//!
//! An event becomes an [`Action`]; [`App::update`] changes the state and returns [`Effect`]s; [`App::view`] says what
//! to show. Time and randomness come in from outside, so whole stories run as native tests.
//!
//! Each module imports only those declared before it here.

mod base;

mod ui;

mod analyst;
pub mod session;

mod host;

mod challenge;
mod corner_warning;
mod feedback;
mod grader;
mod other_rules;
mod part;

mod opening;
mod transfer;

mod modes;
mod panels;

pub mod console;
mod frame;

mod app;

pub use analyst::Worker;
pub use app::{Action, App, Surroundings};
pub use base::day::Day;
pub use base::effect::{Effect, Expect, File, PromiseId, Timer, Value};
pub use base::gamepad::Gamepad;
pub use base::keys::KeyPress;
pub use base::platform::{DateStyle, Locale, Platform};
pub use base::pointer::{Point, Pointer};
pub use base::rules_block::RulesBlock;
pub use base::sound::Note;
pub use frame::View;
pub use transfer::{ChosenFile, Content, Incoming};
pub use ui::html::{Element, Node};
pub use ui::sprites::{self, Sprite, Tiles};

/// Every line of words/, as the page carries it. Only tests and the page's build read it from here.
#[cfg(not(target_arch = "wasm32"))]
pub const WORDING: &str = include_str!(concat!(env!("OUT_DIR"), "/words.txt"));
