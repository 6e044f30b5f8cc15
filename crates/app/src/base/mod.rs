//! Plain values that everything else is built from. Nothing here knows a screen.

pub mod clock;
pub mod day;
pub mod effect;
pub mod entered;
pub mod gamepad;
pub mod keys;
pub mod motion;
pub mod notice;
pub mod platform;
pub mod pointer;
pub mod route;
pub mod rules_block;
pub mod settings;
pub mod sound;
