//! The pages of the one dialog. No panel knows another.

pub mod archive;
pub mod backup;
pub mod boards;
pub mod calendar;
pub mod help;
pub mod import;
pub mod menu;
pub mod settings;
pub mod share;
pub mod statistics;
