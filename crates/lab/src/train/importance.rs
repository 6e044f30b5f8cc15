//! How much each weight matters to play, measured by playing without learning.
//!
//! An error costs something only where it turns a choice, so a weight gains importance each time it sets the best move
//! apart from a rival. That counts the weights of bad moves too, which learning seldom visits and play cannot spare.

use crate::export::{Weight, Weights};
use crate::tables::{ENTRIES, Places, SLOTS, Tables};
use pocket2048::internal::{BLOCK, Layout, SCORE_A_UNIT, STEMS_A_SHAPE};
use std::collections::{BTreeMap, BTreeSet};

pub struct Importance(Vec<f64>);

impl Default for Importance {
    fn default() -> Importance {
        Importance(vec![0.0; ENTRIES])
    }
}

impl Importance {
    /// Counts one choice between two moves, by its [closeness](crate::course::Course::closeness).
    pub fn count<const N: usize>(&mut self, tables: &Tables, best: &Places<N>, rival: &Places<N>, closeness: f32) {
        for (ours, theirs) in tables.entries(best).zip(tables.entries(rival)) {
            if ours != theirs {
                [ours, theirs].into_iter().flatten().for_each(|entry| self.0[entry as usize] += f64::from(closeness));
            }
        }
    }

    /// The network's weights, each the mean of its twins, which is all that the output depends on.
    pub fn weights(&self, layout: &Layout, tables: &Tables) -> Weights {
        let add = |weight: &mut Weight, index: usize, share: f32, lookups: f32| {
            weight.units += tables.get(index).score() / SCORE_A_UNIT as f32 * share;
            weight.importance = weight.importance.max(self.0[index] as f32 * lookups * lookups);
        };
        let [stem_twins, twins] =
            [4, 6].map(|cells| (0..layout.shapes.len()).map(|shape| layout.twins(shape, cells)).collect::<Vec<_>>());
        let stem = |stem: usize| {
            let (twins, mut weight) = (stem_twins[stem / STEMS_A_SHAPE].of((stem * BLOCK) as u32), Weight::default());
            let count = twins.len() as f32;
            twins.for_each(|twin| add(&mut weight, SLOTS + twin as usize / BLOCK, 1.0 / count, count));
            weight
        };
        let stems = (0..layout.shapes.len() * STEMS_A_SHAPE).map(stem).collect();
        let mut corrections = BTreeMap::new();
        for (slot, entry) in (0..SLOTS).map(|slot| (slot, tables.get(slot))).filter(|(_, entry)| entry.activity > 0.0) {
            let feature = entry.feature(slot);
            let different: BTreeSet<u32> = twins[feature as usize >> 24].of(feature).collect();
            let (least, count) = (*different.first().unwrap_or(&feature), different.len() as f32);
            add(corrections.entry(least).or_default(), slot, 1.0 / count, count);
        }
        Weights::new(layout, stems, corrections.into_iter().collect())
    }
}
