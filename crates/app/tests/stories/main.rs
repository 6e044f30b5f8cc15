//! Whole stories of the page, told in a browser made of plain values.

mod analysis;
mod challenges;
mod controls;
mod feel;
mod play;
mod practice;
mod practice_lessons;
mod records;
mod rules_block;
mod study;
mod support;
mod transfer;
