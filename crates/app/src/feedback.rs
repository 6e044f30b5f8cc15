//! Sound and vibration, for a player who has chosen them.

use crate::base::effect::Effect;
use crate::base::sound::Cue;
use crate::host::Host;
use pocket2048::{Board, Turn};

/// A move this soon after the last is part of a fast run.
const HURRY_MILLIS: u32 = 200;
/// A new largest tile below this gets no moment of its own: such tiles come within seconds of the start.
pub const LEAST_MILESTONE: u64 = 32;

/// For a turn that the player has just played from this board.
pub fn after_move(before: &Board, turn: Turn, host: &mut Host) {
    if host.settings.sound || host.settings.vibration {
        give(cue_of(before, turn), turn.millis.is_some_and(|millis| millis < HURRY_MILLIS), host);
    }
}

pub fn give(cue: Cue, is_hurried: bool, host: &mut Host) {
    if host.settings.sound {
        host.effects.push(Effect::Sound(cue.notes(is_hurried)));
    }
    if host.settings.vibration && host.platform.vibrates {
        host.effects.extend(cue.vibration_millis().map(Effect::Vibrate));
    }
}

fn cue_of(before: &Board, turn: Turn) -> Cue {
    let merges = before.travels(turn.direction).into_iter().filter(|travel| travel.merges);
    match merges.map(|travel| before.exponent(travel.from) + 1).max() {
        None => Cue::Slide,
        Some(made) if 1 << made > before.top_tile() && 1 << made >= LEAST_MILESTONE => Cue::NewLargest(made),
        Some(made) => Cue::Merge(made),
    }
}
