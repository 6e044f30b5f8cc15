//! Plays notes through Web Audio. Nothing of it exists until the first note.

use crate::dom::when_settled;
use crate::timers::Timers;
use pocket2048_app::Note;
use std::cell::{OnceCell, RefCell};
use wasm_bindgen::JsValue;
use web_sys::{AudioContext, AudioContextState, PeriodicWave};

/// A running context keeps the sound hardware awake, so it is suspended after this much silence.
const REST_MILLIS: u32 = 30_000;
/// A note that began at full volume would click.
const SWELL_SECONDS: f64 = 0.006;
/// A little of the second and third harmonics lets a phone's small speaker carry the low notes.
const HARMONICS: [f32; 4] = [0.0, 1.0, 0.2, 0.05];

struct Speaker {
    context: AudioContext,
    timbre: PeriodicWave,
}

thread_local! {
    /// `None` inside, where the browser has no sound to give.
    static SPEAKER: OnceCell<Option<Speaker>> = const { OnceCell::new() };
    /// Only the latest sound waits for the context to wake, or all that were missed would come at once.
    static WAITING: RefCell<Vec<Note>> = const { RefCell::new(Vec::new()) };
    static REST: Timers<()> = const { Timers::new(|()| with_speaker(|speaker| speaker.context.suspend().map(drop))) };
}

pub fn play(notes: Vec<Note>) {
    WAITING.set(notes);
    with_speaker(|speaker| {
        if speaker.context.state() == AudioContextState::Running {
            return speaker.play_waiting();
        }
        let awake = speaker.context.resume()?;
        when_settled(&awake, |_| with_speaker(Speaker::play_waiting));
        Ok(())
    });
    REST.with(|timer| timer.set((), REST_MILLIS));
}

/// A failure costs only the sound.
fn with_speaker(work: fn(&Speaker) -> Result<(), JsValue>) {
    SPEAKER.with(|speaker| speaker.get_or_init(|| Speaker::new().ok()).as_ref().map(work));
}

impl Speaker {
    fn new() -> Result<Speaker, JsValue> {
        let context = AudioContext::new()?;
        let timbre = context.create_periodic_wave(&mut [0.0; 4], &mut { HARMONICS })?;
        Ok(Speaker { context, timbre })
    }

    fn play_waiting(&self) -> Result<(), JsValue> {
        for note in WAITING.take() {
            // The audio clock runs a little ahead of this thread's reading of it, and would skip the swell.
            let start = self.context.current_time() + 0.01 + f64::from(note.delay_millis) / 1000.0;
            let end = start + f64::from(note.length_millis) / 1000.0;
            let (tone, envelope) = (self.context.create_oscillator()?, self.context.create_gain()?);
            tone.set_periodic_wave(&self.timbre);
            tone.frequency().set_value(note.hertz);
            let volume = envelope.gain();
            volume.set_value_at_time(0.0, start)?;
            volume.linear_ramp_to_value_at_time(note.volume, start + SWELL_SECONDS)?;
            volume.exponential_ramp_to_value_at_time(note.volume / 200.0, end)?;
            tone.connect_with_audio_node(&envelope)?.connect_with_audio_node(&self.context.destination())?;
            tone.start_with_when(start)?;
            tone.stop_with_when(end)?;
        }
        Ok(())
    }
}
