//! What can fill the page. No mode knows another.

pub mod autoplay;
pub mod play;
pub mod practice;
pub mod study;
