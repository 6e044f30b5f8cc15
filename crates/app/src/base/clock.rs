//! How long the player looked at the board before a move.

use pocket2048_store::PAUSE_MILLIS;

#[derive(Clone, Copy, Default)]
pub struct Clock {
    counted: u64,
    /// `None` while the board is out of sight.
    since: Option<u64>,
}

impl Clock {
    /// It stops at [`PAUSE_MILLIS`]: whoever waits longer has probably left the game.
    pub fn elapsed(&self, now: u64) -> u32 {
        let running = self.since.map_or(0, |since| now.saturating_sub(since));
        (self.counted + running).min(PAUSE_MILLIS.into()) as u32
    }

    pub fn is_ticking(&self, now: u64) -> bool {
        self.since.is_some() && self.elapsed(now) < PAUSE_MILLIS
    }

    pub fn set_running(&mut self, is_running: bool, now: u64) {
        *self = Clock { counted: self.elapsed(now).into(), since: is_running.then_some(now) };
    }

    pub fn restart(&mut self, now: u64) {
        *self = Clock { counted: 0, since: self.since.map(|_| now) };
    }
}
