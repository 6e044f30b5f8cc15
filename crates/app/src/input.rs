//! Keys, swipes and the `data-do` attributes of controls, as [`Input`].

use crate::library::Browse;
use crate::model::{Mode, Model, Panel};
use crate::replay::Study;
use crate::settings::Setting;
use crate::store::parse_id;
use crate::transfer::Transfer;
use crate::update::Input;
use pocket2048::{Direction, Format};

/// A finger or mouse must end further than this from where it landed, in CSS pixels.
const SWIPE_DISTANCE: f64 = 30.0;

#[derive(Clone, Debug, Default)]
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
}

#[derive(Clone, Debug, PartialEq)]
pub enum KeyUse {
    /// The browser handles the key.
    Leave,
    /// The key is ours, and does nothing this time.
    Swallow,
    Take(Input),
    /// The browser handles the key, and the game hears of it too.
    Share(Input),
}

impl Model {
    pub fn key_use(&self, press: &KeyPress) -> KeyUse {
        if press.in_field || self.panel.is_some() {
            return KeyUse::Leave;
        }
        let input = if press.alt {
            None
        } else if press.command {
            self.history_key(press)
        } else {
            self.plain_key(press)
        };
        // These keys lead to the speed button, or press it.
        let is_navigation = matches!(press.key.as_str(), "Tab" | "Shift");
        match input {
            Some(Input::Move(_)) if press.is_repeat && self.replay().is_none() => KeyUse::Swallow,
            Some(Input::Hint(_)) if press.is_repeat => KeyUse::Swallow,
            Some(input) => KeyUse::Take(input),
            None if matches!(self.mode, Mode::Autoplay) && !is_navigation => KeyUse::Share(Input::Stop),
            None => KeyUse::Leave,
        }
    }

    /// Undo follows the letter, as in every other program, and the place only where the layout has no Latin letters.
    fn history_key(&self, press: &KeyPress) -> Option<Input> {
        let is_latin = press.key.len() == 1;
        let is_z = if is_latin { press.key.eq_ignore_ascii_case("z") } else { press.code == "KeyZ" };
        (is_z && self.replay().is_none()).then_some(if press.shift { Input::Redo } else { Input::Undo })
    }

    fn plain_key(&self, press: &KeyPress) -> Option<Input> {
        let arrow = |name: &str| Direction::from_name(&name.strip_prefix("Arrow")?.to_ascii_lowercase());
        if let Some(direction) = arrow(&press.code).or_else(|| arrow(&press.key)) {
            return Some(Input::Move(direction));
        }
        if press.key == "Escape" && self.replay().is_some() {
            return Some(Input::Study(Study::Leave));
        }
        if !self.settings.is_on(Setting::Letters) {
            return None;
        }
        Some(match press.code.as_str() {
            "KeyW" | "KeyK" => Input::Move(Direction::Up),
            "KeyS" | "KeyJ" => Input::Move(Direction::Down),
            "KeyA" | "KeyH" => Input::Move(Direction::Left),
            "KeyD" | "KeyL" => Input::Move(Direction::Right),
            "KeyT" if self.replay().is_none() => Input::Hint(None),
            "KeyB" => Input::ReadBoard,
            code => {
                let row = code.strip_prefix("Digit")?.parse::<usize>().ok()?.checked_sub(1)?;
                Input::ReadRow(Some(row).filter(|&row| row < self.shown_game().size().rows())?)
            }
        })
    }

    /// Whether the last touch or drag was a swipe, so that the click which follows it must not count.
    pub fn just_swiped(&self) -> bool {
        self.swipe.just_swiped
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pointer {
    /// `is_first` is false for a second finger.
    Down {
        x: f64,
        y: f64,
        is_first: bool,
    },
    /// `on_control` tells whether a button is under it.
    Up {
        x: f64,
        y: f64,
        on_control: bool,
    },
    Cancel,
}

#[derive(Default)]
pub struct Swipe {
    start: Option<(f64, f64)>,
    just_swiped: bool,
}

impl Swipe {
    pub(crate) fn track(&mut self, pointer: Pointer) -> Option<Input> {
        self.just_swiped = false;
        match (pointer, self.start.take()) {
            (Pointer::Down { x, y, is_first: true }, _) => self.start = Some((x, y)),
            (Pointer::Up { x, y, on_control }, Some((start_x, start_y))) => {
                let (across, down) = (x - start_x, y - start_y);
                if across * across + down * down <= SWIPE_DISTANCE * SWIPE_DISTANCE {
                    return (!on_control).then_some(Input::Stop);
                }
                self.just_swiped = true;
                return Some(Input::Move(match (across.abs() > down.abs(), across > 0.0, down > 0.0) {
                    (true, true, _) => Direction::Right,
                    (true, false, _) => Direction::Left,
                    (false, _, true) => Direction::Down,
                    (false, _, false) => Direction::Up,
                }));
            }
            _ => {}
        }
        None
    }
}

impl Input {
    /// Reads `verb` or `verb:argument`. A field's value, or a form's values joined by `x`, is the last argument.
    pub fn from_control(command: &str) -> Option<Input> {
        let (verb, argument) = command.split_once(':').unwrap_or((command, ""));
        let (id, number) = (parse_id(argument), argument.parse::<usize>().ok());
        Some(match verb {
            "move" => Input::Move(Direction::from_name(argument)?),
            "undo" => Input::Undo,
            "redo" => Input::Redo,
            "new" => Input::NewGame(None, None),
            "seed" => Input::NewGame(None, Some(argument.trim().to_owned()).filter(|seed| !seed.is_empty())),
            "today" => Input::TodaysGame,
            "size" => Input::SwitchSize(argument.parse().ok()?),
            "resume" => Input::Resume(id?),
            "hint" => Input::Hint(None),
            "autoplay" => Input::Autoplay,
            "autoplay-speed" => Input::NextAutoplaySpeed,
            "stop" => Input::Stop,
            "open" => Input::Open(Panel::ALL.iter().find(|row| row.1 == argument)?.0),
            "back" => Input::Back,
            "close" => Input::Close,
            "set" => argument
                .split_once(':')
                .and_then(|(name, choice)| Some(Input::Set(Setting::from_name(name)?, choice.into())))?,
            "replay" => Input::Study(Study::Open(id)),
            "review" => Input::Study(Study::Review),
            "show-review" => Input::Study(Study::ShowReview),
            "cancel-review" => Input::Study(Study::CancelReview),
            "leave" => Input::Study(Study::Leave),
            "seek" => Input::Study(Study::Seek(number?)),
            "step" => Input::Study(Study::Step { is_forward: argument == "on" }),
            "run" => Input::Study(Study::ToggleRunning),
            "replay-speed" => Input::Study(Study::NextSpeed),
            "branch" => Input::Study(Study::PlayFromHere),
            "moment" => Input::Study(Study::Try(number?)),
            "reveal" => Input::Study(Study::Reveal),
            "more" => Input::Browse(Browse::More),
            "delete" => Input::Browse(Browse::AskToDelete(id)),
            "really-delete" => Input::Browse(Browse::Delete(id?)),
            "stats-size" => Input::Browse(Browse::StatsFor(argument.parse().ok()?)),
            "copy" => Input::Transfer(Transfer::Copy(Format::from_name(argument)?)),
            "copy-link" => Input::Transfer(Transfer::CopyLink),
            "copy-result" => Input::Transfer(Transfer::CopyResult),
            "download" => Input::Transfer(Transfer::Download(Format::from_name(argument)?)),
            "import" => Input::Transfer(Transfer::Text(argument.into())),
            "backup" => Input::Transfer(Transfer::Backup),
            _ => return None,
        })
    }
}
