//! Random numbers from the bits that the browser gave at the start.

use pocket2048::Seed;

pub struct Random {
    entropy: Seed,
    draws: u64,
}

impl Random {
    pub fn new(entropy: u64) -> Random {
        Random { entropy: Seed(entropy), draws: 0 }
    }

    pub fn seed(&mut self) -> Seed {
        self.draws += 1;
        Seed(self.entropy.draw(self.draws))
    }
}
