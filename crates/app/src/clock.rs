//! How long the player looked at the board before a move.

#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    counted: u64,
    /// `None` while the board is out of sight.
    since: Option<u64>,
}

impl Clock {
    pub fn elapsed(&self, now: u64) -> u32 {
        let running = self.since.map_or(0, |since| now.saturating_sub(since));
        (self.counted + running).try_into().unwrap_or(u32::MAX)
    }

    pub fn set_running(&mut self, is_running: bool, now: u64) {
        *self = Clock { counted: self.elapsed(now).into(), since: is_running.then_some(now) };
    }

    /// The time so far; it starts again from zero.
    pub fn lap(&mut self, now: u64) -> u32 {
        let elapsed = self.elapsed(now);
        *self = Clock { counted: 0, since: self.since.map(|_| now) };
        elapsed
    }
}
