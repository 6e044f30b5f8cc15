//! A key press, and the meanings that all modes share.

use pocket2048::Direction;

#[derive(Clone, Default)]
pub struct KeyPress {
    /// The physical key, named as on a US keyboard.
    pub code: String,
    /// What the key means in the player's layout.
    pub key: String,
    pub is_repeat: bool,
    /// Ctrl or Cmd.
    pub command: bool,
    pub shift: bool,
    pub alt: bool,
    /// Whether the focus is in a control that has its own use for keys.
    pub in_field: bool,
    /// Whether the focus is on a button, which Space and Enter press.
    pub on_button: bool,
}

impl KeyPress {
    /// Whether it is no shortcut of the browser's.
    pub(crate) fn is_plain(&self) -> bool {
        !self.command && !self.alt
    }

    /// Letters go by their place, so that WASD keeps its shape in every layout.
    pub(crate) fn direction(&self, with_letters: bool) -> Option<Direction> {
        let arrow = |name: &str| Direction::from_name(&name.strip_prefix("Arrow")?.to_ascii_lowercase());
        let letter = match self.code.as_str() {
            _ if !with_letters => None,
            "KeyW" | "KeyK" => Some(Direction::Up),
            "KeyS" | "KeyJ" => Some(Direction::Down),
            "KeyA" | "KeyH" => Some(Direction::Left),
            "KeyD" | "KeyL" => Some(Direction::Right),
            _ => None,
        };
        arrow(&self.code).or_else(|| arrow(&self.key)).or(letter).filter(|_| self.is_plain())
    }

    /// Ctrl with a capital `letter`. It follows the letter, as in every other program, and the place only where the
    /// layout has no Latin letters.
    pub(crate) fn is_shortcut(&self, letter: &str) -> bool {
        let is_latin = self.key.len() == 1;
        let is_letter = if is_latin {
            self.key.eq_ignore_ascii_case(letter)
        } else {
            self.code.strip_prefix("Key") == Some(letter)
        };
        self.command && !self.alt && is_letter
    }

    /// The row, from 0, that a digit key names.
    pub(crate) fn row(&self) -> Option<usize> {
        self.code.strip_prefix("Digit")?.parse::<usize>().ok()?.checked_sub(1)
    }

    /// Whether it leads to a button or presses one.
    pub(crate) fn is_for_buttons(&self) -> bool {
        matches!(self.key.as_str(), "Tab" | "Shift") || (self.on_button && matches!(self.key.as_str(), "Enter" | " "))
    }
}
