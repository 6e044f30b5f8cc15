//! What the game sounds like. Every note is from one pentatonic scale, so no two clash, however fast they come.

/// The note of the 2048 tile, E flat, in hertz.
const KEYNOTE: f32 = 1244.5;
/// The scale's five notes as ratios to its first.
const SCALE: [f32; 5] = [1.0, 9.0 / 8.0, 5.0 / 4.0, 3.0 / 2.0, 5.0 / 3.0];
/// Tiles above 65536 share its note, since a higher one would be shrill.
const HIGHEST_EXPONENT: u8 = 16;

/// A struck note, which swells within milliseconds and then dies away.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    pub hertz: f32,
    /// At its loudest, where 1 is the most that a speaker takes.
    pub volume: f32,
    pub delay_millis: u32,
    pub length_millis: u32,
}

/// Something to be heard. A number is the exponent of the largest tile that the move made.
#[derive(Clone, Copy, PartialEq)]
pub enum Cue {
    Slide,
    Merge(u8),
    NewLargest(u8),
    Win,
    GameOver,
}

/// Each doubling of a tile is one step up the scale.
fn note(exponent: u8, volume: f32, delay_millis: u32, length_millis: u32) -> Note {
    let steps = i32::from(exponent.min(HIGHEST_EXPONENT)) - 11;
    let hertz = KEYNOTE * SCALE[steps.rem_euclid(5) as usize] * 2f32.powi(steps.div_euclid(5));
    // The ear finds high notes louder.
    Note { hertz, volume: volume * (600.0 / hertz).min(1.0), delay_millis, length_millis }
}

impl Cue {
    /// Common sounds are the shortest and softest, and more so in a hurry, when many overlap.
    pub fn notes(self, is_hurried: bool) -> Vec<Note> {
        let (volume, length) = if is_hurried { (0.06, 140) } else { (0.09, 220) };
        match self {
            Cue::Slide => vec![note(0, volume / 3.0, 0, 60)],
            Cue::Merge(exponent) => vec![note(exponent, volume, 0, length + 20 * u32::from(exponent))],
            Cue::NewLargest(exponent) => {
                vec![note(exponent.saturating_sub(2), 0.08, 0, 250), note(exponent, 0.12, 80, 700)]
            }
            Cue::Win => {
                let rise = [6, 8, 9].into_iter().zip([0, 110, 220]).map(|(step, delay)| note(step, 0.11, delay, 600));
                rise.chain([note(6, 0.07, 360, 1600), note(11, 0.2, 360, 1600)]).collect()
            }
            Cue::GameOver => vec![note(4, 0.08, 120, 400), note(3, 0.08, 300, 400), note(1, 0.09, 480, 900)],
        }
    }

    /// How long the phone vibrates for it, if at all.
    pub fn vibration_millis(self) -> Option<u32> {
        match self {
            Cue::Slide | Cue::GameOver => None,
            Cue::Merge(exponent) => Some(6 + 2 * u32::from(exponent.min(HIGHEST_EXPONENT))),
            Cue::NewLargest(_) => Some(45),
            Cue::Win => Some(160),
        }
    }
}
