//! What the browser knows about itself, the file and the player's locale.

use super::rules_block::RulesBlock;

#[derive(Clone, Default)]
pub struct Platform {
    pub rules_block: RulesBlock,
    /// The challenge that this copy of the file holds, or nothing.
    pub challenge: String,
    /// The browser's languages, preferred first.
    pub languages: Vec<String>,
    /// The page's address without a fragment, if it is hosted.
    pub address: Option<String>,
    /// Whether moving the file would part it from its saves, as in Firefox.
    pub saves_follow_path: bool,
    /// Whether the page can make the device vibrate.
    pub vibrates: bool,
    /// Whether the browser deletes saves after a week away, as Safari does outside the home screen.
    pub evicts_saves: bool,
    /// Whether asking for lasting storage raises a prompt, as in Firefox.
    pub prompts_to_persist: bool,
    /// Whether there is a share sheet, and whether it takes files.
    pub shares_text: bool,
    pub shares_files: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum DateStyle {
    /// 31 Jan 2031
    Date,
    /// 31 Jan 2031, 12:00
    DateAndTime,
    /// 31 Jan
    DayAndMonth,
    /// January 2031
    Month,
    /// F
    Weekday,
}

/// Times are milliseconds since 1970.
pub trait Locale {
    fn number(&self, tag: &str, number: f64) -> String;
    /// Writes a local time, so it applies no time zone.
    fn date(&self, tag: &str, style: DateStyle, local_time: i64) -> String;
    /// What the local clock showed at that time.
    fn local_time(&self, time: u64) -> i64;
}
