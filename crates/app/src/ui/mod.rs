//! What modes and panels draw with: markup, the board, words and shared parts.

pub mod board;
pub mod guide;
pub mod html;
pub mod icons;
pub mod parts;
mod phrases;
mod reasons;
pub mod refusals;
pub mod spotlight;
pub mod sprites;
pub mod words;
