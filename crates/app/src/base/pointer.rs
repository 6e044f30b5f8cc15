//! Fingers and mice: what is a swipe, and which taps count.

use pocket2048::Direction;

/// A second tap this soon was on its way before the screen changed.
const DOUBLE_TAP_MILLIS: u64 = 400;
const DOUBLE_TAP_DISTANCE: f64 = 24.0;
/// Someone on the direction buttons may be aiming at any of them.
const PAD_DISTANCE: f64 = 180.0;

#[derive(Clone, Copy, Default)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    fn is_within(self, distance: f64, other: Point) -> bool {
        let (across, down) = (self.x - other.x, self.y - other.y);
        across * across + down * down <= distance * distance
    }
}

pub enum Pointer {
    /// `control` is the id of the control under it, or empty. A second finger, or one in a dialog, may not swipe.
    Down {
        at: Point,
        control: String,
        may_swipe: bool,
    },
    Up(Point),
    Cancel,
}

pub enum Gesture {
    Swipe(Direction),
    /// A tap on no control.
    Tap,
}

struct Tap {
    at: Point,
    time: u64,
    control: String,
}

#[derive(Default)]
pub struct Gestures {
    swipe_start: Option<Point>,
    /// Where the pointer last landed.
    landing: Option<Tap>,
    /// Whether the click that follows must not count: it ends a swipe, or is the second half of a double tap.
    is_spent: bool,
}

fn is_direction_button(control: &str) -> bool {
    Direction::from_name(control).is_some()
}

impl Gestures {
    /// A swipe must end more than `least_swipe` CSS pixels from where it landed.
    pub fn track(&mut self, pointer: Pointer, least_swipe: u32, now: u64) -> Option<Gesture> {
        match (pointer, self.swipe_start.take()) {
            (Pointer::Down { at, control, may_swipe }, _) => {
                let tap = Tap { at, time: now, control };
                self.is_spent = self.landing.as_ref().is_some_and(|first| is_stray_second(first, &tap));
                (self.landing, self.swipe_start) = (Some(tap), may_swipe.then_some(at));
                None
            }
            (Pointer::Up(at), Some(start)) if !at.is_within(least_swipe.into(), start) => {
                (self.is_spent, self.landing) = (true, None);
                Some(Gesture::Swipe(direction_between(start, at)))
            }
            (Pointer::Up(_), Some(_)) => {
                self.landing.as_ref().filter(|tap| tap.control.is_empty() && !self.is_spent).map(|_| Gesture::Tap)
            }
            _ => None,
        }
    }

    /// Whether a click on this control is meant. One that was dragged there from elsewhere is not.
    pub fn allows(&self, control: &str) -> bool {
        !self.is_spent && self.landing.as_ref().is_none_or(|tap| tap.control == control)
    }
}

/// Whether the tap would hit something that took the place of what the player aimed at.
fn is_stray_second(first: &Tap, second: &Tap) -> bool {
    let was_steering = is_direction_button(&first.control);
    let is_same_aim = first.control == second.control || (was_steering && is_direction_button(&second.control));
    let reach = if was_steering { PAD_DISTANCE } else { DOUBLE_TAP_DISTANCE };
    !is_same_aim && second.time.abs_diff(first.time) < DOUBLE_TAP_MILLIS && second.at.is_within(reach, first.at)
}

fn direction_between(start: Point, end: Point) -> Direction {
    let (across, down) = (end.x - start.x, end.y - start.y);
    match (across.abs() > down.abs(), across > 0.0, down > 0.0) {
        (true, true, _) => Direction::Right,
        (true, false, _) => Direction::Left,
        (false, _, true) => Direction::Down,
        (false, _, false) => Direction::Up,
    }
}
