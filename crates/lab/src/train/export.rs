//! From the learning network to the weights file: every weight is rounded, or dropped, as far as its importance allows.
//!
//! A weight's error costs `importance * error²` and its bits cost a price each. The price is the lowest at which the file
//! fits.

use anyhow::{Context, Result};
use pocket2048::internal::{BLOCK, Layout, Section, Twins, encode, read_sections, write_sections};
use std::collections::BTreeMap;
use std::path::Path;

/// About what the coder spends on a weight's place, sign and size, and on a stem having corrections at all.
const BITS_PER_WEIGHT: f32 = 10.0;
/// More than the file spends: a block also takes 512 bytes of the player's memory.
const BITS_PER_BLOCK: f32 = 30.0;

#[derive(Clone, Copy, Default)]
pub struct Weight {
    pub units: f32,
    /// What a squared unit of error costs.
    pub importance: f32,
}

impl Weight {
    /// The cheapest rounding, and what it saves against dropping the weight.
    fn round(self, price: f32) -> (i16, f32) {
        let dropped = self.importance * self.units * self.units;
        if dropped <= price * BITS_PER_WEIGHT {
            return (0, 0.0);
        }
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
    layout: Layout,
    /// For each shape.
    twins: Vec<Twins>,
    stems: Vec<Weight>,
    /// Under the least twin, in order.
    corrections: Vec<(u32, Weight)>,
}

pub struct Rounded {
    layout: Layout,
    stems: Vec<i16>,
    /// For the stems that have any.
    corrections: BTreeMap<u32, [i16; BLOCK]>,
}

impl Weights {
    pub fn new(layout: &Layout, stems: Vec<Weight>, mut corrections: Vec<(u32, Weight)>) -> Weights {
        corrections.sort_by_key(|&(feature, _)| feature);
        let twins = (0..layout.shapes.len()).map(|shape| layout.twins(shape, 6)).collect();
        Weights { layout: layout.clone(), twins, stems, corrections }
    }

    pub fn round(&self, price: f32) -> Rounded {
        let mut corrections = BTreeMap::new();
        for block in self.corrections.chunk_by(|first, second| first.0 >> 8 == second.0 >> 8) {
            let rounded: Vec<(i16, f32)> = block.iter().map(|(_, weight)| weight.round(price)).collect();
            if rounded.iter().map(|(_, saved)| saved).sum::<f32>() > price * BITS_PER_BLOCK {
                for (&(feature, _), (units, _)) in block.iter().zip(rounded).filter(|(_, (units, _))| *units != 0) {
                    for twin in self.twins[feature as usize >> 24].of(feature) {
                        corrections.entry(twin >> 8).or_insert([0; BLOCK])[twin as usize % BLOCK] = units;
                    }
                }
            }
        }
        let stems = self.stems.iter().map(|weight| weight.round(price).0).collect();
        Rounded { layout: self.layout.clone(), stems, corrections }
    }
}

impl Rounded {
    pub fn encode(&self) -> Vec<u8> {
        encode(&self.layout, &self.stems, &self.corrections)
    }

    fn summary(&self) -> String {
        let kept = |weights: &[i16]| weights.iter().filter(|&&weight| weight != 0).count();
        let corrections: usize = self.corrections.values().map(|block| kept(block)).sum();
        let (stems, blocks) = (kept(&self.stems), self.corrections.len());
        format!("{stems} stems and {corrections} corrections in {blocks} blocks, twins included")
    }
}

/// The finest rounding at which the network has at most this many bytes.
pub fn fit(network: &Weights, bytes: usize) -> Rounded {
    let (mut too_low, mut enough) = (0.01f32, 1e9f32);
    for _ in 0..13 {
        let price = (too_low * enough).sqrt();
        let rounded = network.round(price);
        if rounded.corrections.len() <= u16::MAX.into() && rounded.encode().len() <= bytes {
            enough = price
        } else {
            too_low = price
        }
    }
    network.round(enough)
}

/// Puts a network in a weights file, in place of the one that it has for the same size or goal.
pub fn write(network: &Rounded, path: &Path) -> Result<()> {
    let reading = || format!("reading {}", path.display());
    let mut sections = read_sections(&std::fs::read(path).with_context(reading)?).with_context(reading)?;
    sections.retain(|section| !section.layout.is_for_the_same_as(&network.layout));
    let bytes = network.encode();
    eprintln!("{} bytes: {}", bytes.len(), network.summary());
    sections.push(Section { layout: network.layout.clone(), bytes });
    std::fs::write(path, write_sections(&sections)).with_context(|| format!("writing {}", path.display()))
}
