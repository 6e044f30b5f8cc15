//! What a player would do, and what they should find afterwards.

mod backups;
mod failures;
mod formats;
mod keeping;
mod support;
mod tabs;
