//! From the learning network to the weights file: every weight is rounded, or dropped, as far as its stake allows.
//!
//! A weight's error costs `stake * error²` and its bits cost a price each. The price is the lowest at which the file
//! fits.

use crate::stakes::Stakes;
use crate::tables::{SLOTS, Tables};
use pocket2048::internal::{BLOCK, Layout, STEMS_A_SHAPE, TICKS_A_UNIT, Twins, encode};
use std::collections::{BTreeMap, BTreeSet};

/// About what the coder spends on a weight's place, sign and size, and on a stem having corrections at all.
const BITS_PER_WEIGHT: f32 = 10.0;
/// More than the file spends: a block also takes 512 bytes of the player's memory.
const BITS_PER_BLOCK: f32 = 30.0;

/// The mean of a weight's twins, which is all that the network's output depends on.
#[derive(Clone, Copy, Default)]
struct Weight {
    units: f32,
    /// What a squared unit of error costs.
    importance: f32,
}

impl Weight {
    /// The cheapest rounding, and what it saves against dropping the weight.
    fn round(self, price: f32) -> (i16, f32) {
        let dropped = self.importance * self.units * self.units;
        let roundings = (0..15).map(|bits| {
            let step = (1 << bits) as f32;
            let rounded = ((self.units / step).round() * step).clamp(-32767.0, 32767.0) as i16;
            let precision =
                rounded.unsigned_abs().checked_ilog2().map_or(0, |highest| highest - rounded.trailing_zeros());
            let error = self.units - f32::from(rounded);
            (rounded, dropped - self.importance * error * error - price * (BITS_PER_WEIGHT + precision as f32))
        });
        roundings.fold((0, 0.0), |best, rounding| if rounding.1 > best.1 { rounding } else { best })
    }
}

pub struct Weights {
    layout: &'static Layout,
    /// For each shape.
    twins: Vec<Twins>,
    stems: Vec<Weight>,
    /// Under the least twin, in order.
    corrections: Vec<(u32, Weight)>,
}

pub struct Rounded {
    layout: &'static Layout,
    stems: Vec<i16>,
    corrections: Vec<[i16; BLOCK]>,
    /// The stems that have corrections.
    blocks: BTreeSet<u32>,
}

impl Weights {
    pub fn new(layout: &'static Layout, tables: &Tables, stakes: &Stakes) -> Weights {
        let add = |weight: &mut Weight, index: usize, share: f32, lookups: f32| {
            weight.units += tables.get(index).ticks() / TICKS_A_UNIT as f32 * share;
            weight.importance = weight.importance.max(stakes.of(index) * lookups * lookups);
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
        Weights { layout, twins, stems, corrections: corrections.into_iter().collect() }
    }

    /// The finest rounding whose file has at most this many bytes.
    pub fn fit(&self, bytes: usize) -> Rounded {
        let (mut too_low, mut enough) = (0.1f32, 1e10f32);
        for _ in 0..13 {
            let price = (too_low * enough).sqrt();
            let rounded = self.round(price);
            if rounded.blocks.len() <= u16::MAX.into() && rounded.encode().len() <= bytes {
                enough = price
            } else {
                too_low = price
            }
        }
        self.round(enough)
    }

    pub fn round(&self, price: f32) -> Rounded {
        let (mut corrections, mut blocks) = (vec![[0; BLOCK]; self.stems.len()], BTreeSet::new());
        for block in self.corrections.chunk_by(|first, second| first.0 >> 8 == second.0 >> 8) {
            let rounded: Vec<(i16, f32)> = block.iter().map(|(_, weight)| weight.round(price)).collect();
            if rounded.iter().map(|(_, saved)| saved).sum::<f32>() > price * BITS_PER_BLOCK {
                for (&(feature, _), (units, _)) in block.iter().zip(rounded).filter(|(_, (units, _))| *units != 0) {
                    for twin in self.twins[feature as usize >> 24].of(feature) {
                        corrections.as_flattened_mut()[twin as usize] = units;
                        blocks.insert(twin / BLOCK as u32);
                    }
                }
            }
        }
        Rounded {
            layout: self.layout,
            stems: self.stems.iter().map(|weight| weight.round(price).0).collect(),
            corrections,
            blocks,
        }
    }
}

impl Rounded {
    pub fn encode(&self) -> Vec<u8> {
        encode(self.layout, &self.stems, &self.corrections)
    }

    pub fn summary(&self) -> String {
        let kept = |weights: &[i16]| weights.iter().filter(|&&weight| weight != 0).count();
        let stems = kept(&self.stems);
        let corrections: usize = self.blocks.iter().map(|&stem| kept(&self.corrections[stem as usize])).sum();
        format!("{stems} stems and {corrections} corrections in {} blocks, twins included", self.blocks.len())
    }
}
