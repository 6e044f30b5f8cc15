//! How much each weight matters to play, measured by playing without learning.
//!
//! An error costs something only where it turns a choice, so a weight earns its stake each time it sets the best move
//! apart from a rival. That counts the weights of bad moves too, which learning seldom visits and play cannot spare.

use crate::tables::{ENTRIES, Places, Tables};

/// A rival this many ticks behind counts half as much as one that ties.
const HALVING_GAP: f32 = 1000.0;

pub struct Stakes(Vec<f64>);

impl Default for Stakes {
    fn default() -> Stakes {
        Stakes(vec![0.0; ENTRIES])
    }
}

impl Stakes {
    /// Counts one choice, in which the rival was `gap` points behind.
    pub fn count<const N: usize>(&mut self, tables: &Tables, best: &Places<N>, rival: &Places<N>, gap: f32) {
        let stake = f64::from(HALVING_GAP / (gap + HALVING_GAP));
        for (ours, theirs) in tables.entries(best).zip(tables.entries(rival)) {
            if ours != theirs {
                [ours, theirs].into_iter().flatten().for_each(|entry| self.0[entry as usize] += stake);
            }
        }
    }

    pub fn of(&self, entry: usize) -> f32 {
        self.0[entry] as f32
    }
}
