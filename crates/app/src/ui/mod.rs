//! What modes and panels draw with: markup, the board, words and shared parts.

pub mod board;
pub mod coaching;
pub mod html;
pub mod icons;
pub mod parts;
mod phrases;
mod reasons;
pub mod refusals;
pub mod sprites;
pub mod words;
