//! What the page has to tell the player, on screen and aloud.

use super::route::Route;

/// A notice goes after this many moves and never after a time, so a slow reader misses nothing.
pub const NOTICE_MOVES: u32 = 12;
/// More would push the game off the screen. The oldest go first.
const MOST_NOTICES: usize = 4;

pub struct Notice {
    pub text: String,
    /// A button's label, and where it leads.
    pub offer: Option<(String, Route)>,
    moves_left: u32,
    /// The player has acted since, so the next notice may take its place.
    is_old: bool,
}

/// All that one act brought about stays together: of two dropped files, each gets its answer.
#[derive(Default)]
pub struct Notices(Vec<Notice>);

impl Notices {
    pub fn add(&mut self, text: String, offer: Option<(String, Route)>) {
        self.0.retain(|notice| !notice.is_old && notice.text != text);
        if self.0.len() == MOST_NOTICES {
            self.0.remove(0);
        }
        self.0.push(Notice { text, offer, moves_left: NOTICE_MOVES, is_old: false });
    }

    pub fn player_acted(&mut self) {
        self.0.iter_mut().for_each(|notice| notice.is_old = true);
    }

    pub fn player_moved(&mut self) {
        self.0.iter_mut().for_each(|notice| notice.moves_left -= 1);
        self.0.retain(|notice| notice.moves_left > 0);
    }

    /// For a change of screen. What the same act has just said goes along.
    pub fn drop_old(&mut self) {
        self.0.retain(|notice| !notice.is_old);
    }

    pub fn all(&self) -> &[Notice] {
        &self.0
    }
}

/// The one announcement for screen readers.
#[derive(Default)]
pub struct Speech {
    text: String,
    /// It flips each time, because a screen reader speaks only a text that has changed.
    ends_in_space: bool,
}

impl Speech {
    pub fn say(&mut self, text: String) {
        *self = Speech { text, ends_in_space: !self.ends_in_space };
    }

    pub fn text(&self) -> String {
        [self.text.as_str(), if self.ends_in_space && !self.text.is_empty() { "\u{a0}" } else { "" }].concat()
    }
}
