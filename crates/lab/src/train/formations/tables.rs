//! A stretch's networks while they learn. Its tiles are few enough for every feature to have an entry of its own.

use crate::checkpoint::Stored;
use crate::export::{Rounded, Weight, Weights};
use crate::tables::prefetch;
use anyhow::{Context, Result};
use pocket2048::internal::{BLOCK, LANES, Layout, Lookups, PLACES, Packed, STEMS_A_SHAPE, UNITS_A_LOGIT, logistic};

/// Room for one stem's corrections. Tiles go up to a goal of 1024, so there are at most 11 * 11.
const ROW: u32 = 128;
/// The activity of an entry that has been pruned, and learns no more.
const PRUNED: f32 = -1.0;

/// The entries of a board's corrections. The first `count` are in use.
#[derive(Clone, Copy, Default)]
pub struct Features {
    corrections: [u32; LANES],
    count: usize,
}

/// An entry learns fast while its errors agree in sign, and settles once they cancel.
#[derive(Clone, Copy, Default)]
struct Coherence {
    /// The sum of errors.
    drift: f32,
    /// The sum of absolute errors.
    activity: f32,
}

/// The entries are the corrections of every shape of every network, and then their stems in the same order.
pub struct Tables {
    /// How many different tiles a cell can have.
    base: u32,
    lookups: Vec<Lookups>,
    first_stem: usize,
    /// In logits.
    weights: Vec<f32>,
    coherence: Vec<Coherence>,
}

/// The entry of one of the engine's features, counted from its network's first.
fn entry_of(feature: u32, base: u32) -> u32 {
    let tiles = PLACES.map(|place| (feature >> place & 15).min(base - 1));
    let stem = tiles[..4].iter().rev().fold(feature >> 24, |stem, tile| stem * base + tile);
    stem * ROW + tiles[5] * base + tiles[4]
}

/// The other way round.
fn feature_of(entry: u32, base: u32) -> u32 {
    let (mut stem, correction) = (entry / ROW, entry % ROW);
    let mut feature = (correction % base) << PLACES[4] | (correction / base) << PLACES[5];
    for place in &PLACES[..4] {
        feature |= (stem % base) << place;
        stem /= base;
    }
    feature | stem << 24
}

fn corrections_of(layout: &Layout) -> usize {
    layout.shapes.len() * (usize::from(layout.top) + 1).pow(4) * ROW as usize
}

impl Tables {
    pub fn new(layouts: &[Layout]) -> Tables {
        let (base, mut lookups, mut first) = (u32::from(layouts[0].top) + 1, Vec::new(), 0);
        for layout in layouts {
            let entry = |feature| first as u32 + entry_of(feature, base);
            lookups.extend(Lookups::of(layout.frame, |board| layout.features(board).into_iter().map(entry).collect()));
            first += corrections_of(layout);
        }
        let entries = first + first / ROW as usize;
        Tables {
            base,
            lookups,
            first_stem: first,
            weights: vec![0.0; entries],
            coherence: vec![Coherence::default(); entries],
        }
    }

    pub fn with_entries(layouts: &[Layout], entries: Vec<Stored>) -> Result<Tables> {
        let mut tables = Tables::new(layouts);
        for Stored { index, weight, drift, activity } in entries {
            *tables.weights.get_mut(index as usize).context("the checkpoint is of another network")? =
                f32::from_bits(weight);
            tables.coherence[index as usize] = Coherence { drift, activity };
        }
        Ok(tables)
    }

    pub fn entries(&self) -> Vec<Stored> {
        let mut entries = Vec::new();
        for (index, &Coherence { drift, activity }) in self.coherence.iter().enumerate() {
            if activity != 0.0 {
                entries.push(Stored { index: index as u32, weight: self.weights[index].to_bits(), drift, activity });
            }
        }
        entries
    }

    pub fn entry_count(&self) -> usize {
        self.weights.len()
    }

    /// For a network's number and a board as it sees it. Their weights are sent for at once.
    #[inline(always)]
    pub fn features(&self, (network, seen): (usize, Packed)) -> Features {
        let lookups = &self.lookups[network];
        let features = Features { corrections: lookups.features(seen), count: lookups.count };
        for &entry in &features.corrections[..features.count] {
            prefetch(self.weights.as_ptr().wrapping_add(entry as usize));
            prefetch(self.weights.as_ptr().wrapping_add(self.first_stem + (entry / ROW) as usize));
        }
        features
    }

    /// The correction and the stem of each feature.
    #[inline(always)]
    pub fn entries_of(&self, features: &Features) -> impl Iterator<Item = [usize; 2]> + use<> {
        let first_stem = self.first_stem;
        let corrections = features.corrections.into_iter().take(features.count);
        corrections.map(move |entry| [entry as usize, first_stem + (entry / ROW) as usize])
    }

    #[inline(always)]
    pub fn logit(&self, features: &Features) -> f32 {
        let (mut corrections, mut stems) = (0.0, 0.0);
        for &entry in &features.corrections[..features.count] {
            corrections += self.weights[entry as usize];
            stems += self.weights[self.first_stem + (entry / ROW) as usize];
        }
        corrections + stems
    }

    #[inline(always)]
    pub fn prefetch_update(&self, features: &Features) {
        for entry in self.entries_of(features).flatten() {
            prefetch(self.coherence.as_ptr().wrapping_add(entry));
        }
    }

    /// Moves the board's chance towards the target, and returns the new chance.
    #[inline(always)]
    pub fn update(&mut self, features: &Features, target: f32, rate: f32) -> f32 {
        let mut logit = self.logit(features);
        let chance = logistic(logit);
        let error = target - chance;
        // The step undoes the logistic's slope. That is a quarter at most, and nearly flat where a young network has
        // little hope. Near certainty it is left as it is, or each rare loss would wreck the weights.
        let slope = (chance + 0.01).min(0.25);
        let step = (rate * error / slope).clamp(-4.0, 4.0) / (2 * features.count) as f32;
        for entries in self.entries_of(features) {
            for entry in entries {
                let Coherence { drift, activity } = self.coherence[entry];
                if activity != PRUNED {
                    let change = step * (drift.abs() + 1e-6) / (activity + 1e-6);
                    self.weights[entry] += change;
                    logit += change;
                    self.coherence[entry] = Coherence { drift: drift + error, activity: activity + error.abs() };
                }
            }
        }
        logistic(logit)
    }

    /// Fades the past, so that settled entries can follow a policy that has changed since.
    pub fn fade(&mut self, keep: f32) {
        for coherence in self.coherence.iter_mut().filter(|coherence| coherence.activity > 0.0) {
            *coherence = Coherence { drift: coherence.drift * keep, activity: coherence.activity * keep };
        }
    }

    /// Each network's weights, with the importance of each entry.
    pub fn weights(&self, layouts: &[Layout], importance: &[f32]) -> Vec<Weights> {
        let weight =
            |entry: usize| Weight { units: self.weights[entry] * UNITS_A_LOGIT, importance: importance[entry] };
        let (mut networks, mut first) = (Vec::new(), 0);
        for layout in layouts {
            let (mut stems, mut corrections) =
                (vec![Weight::default(); layout.shapes.len() * STEMS_A_SHAPE], Vec::new());
            for entry in 0..corrections_of(layout) {
                if entry % ROW as usize == 0 {
                    let stem = feature_of(entry as u32, self.base) as usize / BLOCK;
                    stems[stem] = weight(self.first_stem + (first + entry) / ROW as usize);
                }
                if importance[first + entry] > 0.0 {
                    corrections.push((feature_of(entry as u32, self.base), weight(first + entry)));
                }
            }
            networks.push(Weights::new(layout, stems, corrections));
            first += corrections_of(layout);
        }
        networks
    }

    /// Prunes the corrections that have been in use and that these networks lack. The rest can then make up for them.
    pub fn keep_only(&mut self, networks: &[Rounded]) {
        let mut first = 0;
        for network in networks {
            let entries = first..first + corrections_of(&network.layout);
            for entry in entries.clone().filter(|&entry| self.coherence[entry].activity > 0.0).collect::<Vec<_>>() {
                if !network.has_correction(feature_of((entry - first) as u32, self.base)) {
                    self.weights[entry] = 0.0;
                    self.coherence[entry] = Coherence { drift: 0.0, activity: PRUNED };
                }
            }
            first = entries.end;
        }
    }
}
