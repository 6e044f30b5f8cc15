//! A gamepad as a small keyboard: each press, and each push of a stick, is one key.

use super::keys::KeyPress;

/// A stick must lean this far, of 1, to make a move, and come back within the second figure before it makes another.
/// The room between them keeps a trembling thumb, and a stick that springs back past its centre, from making two.
const PUSHED: f64 = 0.65;
const CENTRED: f64 = 0.3;

/// Buttons by their place in the standard mapping, each with the key that it stands for.
const BUTTONS: [(usize, &str); 10] = [
    (12, "ArrowUp"),
    (13, "ArrowDown"),
    (14, "ArrowLeft"),
    (15, "ArrowRight"),
    (1, UNDO),
    (4, UNDO),
    (5, REDO),
    (3, HINT),
    (0, CONFIRM),
    (9, CONFIRM),
];
pub const UNDO: &str = "GamepadUndo";
pub const REDO: &str = "GamepadRedo";
pub const HINT: &str = "GamepadHint";
pub const CONFIRM: &str = "GamepadConfirm";

/// What one gamepad was doing when it was last read.
#[derive(Default)]
pub struct Gamepad {
    was_down: Vec<bool>,
    is_stick_pushed: bool,
}

impl Gamepad {
    /// The keys that are new since the last reading. `across` and `down` are the left stick's, from -1 to 1.
    pub fn read(&mut self, is_down: Vec<bool>, across: f64, down: f64) -> Vec<KeyPress> {
        let was_down = std::mem::replace(&mut self.was_down, is_down);
        let held = |buttons: &[bool], place: usize| buttons.get(place) == Some(&true);
        // A thumb that rolls onto a second direction has still made one press.
        let mut is_steering = (12..=15).any(|place| held(&was_down, place) && held(&self.was_down, place));
        let mut codes = Vec::new();
        for (place, code) in BUTTONS {
            let is_new = held(&self.was_down, place) && !held(&was_down, place);
            if is_new && !(code.starts_with("Arrow") && std::mem::replace(&mut is_steering, true)) {
                codes.push(code);
            }
        }
        codes.extend(self.read_stick(across, down));
        codes.into_iter().map(|code| KeyPress { code: code.into(), key: code.into(), ..KeyPress::default() }).collect()
    }

    fn read_stick(&mut self, across: f64, down: f64) -> Option<&'static str> {
        let lean = across.abs().max(down.abs());
        let was_pushed = self.is_stick_pushed;
        self.is_stick_pushed = lean > if was_pushed { CENTRED } else { PUSHED };
        let code = match (across.abs() > down.abs(), across > 0.0, down > 0.0) {
            (true, true, _) => "ArrowRight",
            (true, false, _) => "ArrowLeft",
            (false, _, true) => "ArrowDown",
            (false, _, false) => "ArrowUp",
        };
        (self.is_stick_pushed && !was_pushed).then_some(code)
    }
}
