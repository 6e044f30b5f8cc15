//! A network while it learns.
//!
//! Self-play touches tens of millions of corrections and the page has room for half a million, so they compete for
//! the slots of a small tagged table. That table stays in cache, which matters more to learning than rare entries do.

use crate::checkpoint::Stored;
use pocket2048::internal::{BLOCK, STEMS_A_SHAPE};
use std::cell::Cell;
use std::hint::{black_box, select_unpredictable};

pub const MOST_SHAPES: usize = 4;
const STEMS: usize = MOST_SHAPES * STEMS_A_SHAPE;
const TAG_BITS: u32 = 4;
const TAG: i32 = (1 << TAG_BITS) - 1;
/// Sixteen corrections that differ in their last cell share a cache line.
const ROW_BITS: u32 = (STEMS * BLOCK / 16).ilog2();
/// The slots for corrections. The stems follow them, one entry each.
pub const SLOTS: usize = (STEMS * BLOCK) >> TAG_BITS;
pub const ENTRIES: usize = SLOTS + STEMS;
const SCATTER: u32 = 0x27_8ddf;
const GATHER: u32 = inverse(SCATTER);
const FIXED_POINT: f32 = 2048.0;
/// A weight of this score holds its slot twice as firmly as a weight of zero.
const FIRM_WEIGHT: f32 = 600.0;

/// Newton's iteration for an odd number's inverse modulo 2^32.
const fn inverse(odd: u32) -> u32 {
    let mut inverse = odd;
    while odd.wrapping_mul(inverse) != 1 {
        inverse = inverse.wrapping_mul(2u32.wrapping_sub(odd.wrapping_mul(inverse)));
    }
    inverse
}

/// Where the weights of a board's `N` features are.
#[derive(Clone, Copy)]
pub struct Places<const N: usize> {
    slots: [u32; N],
    tags: [i32; N],
    stems: [u32; N],
}

impl<const N: usize> Default for Places<N> {
    fn default() -> Self {
        Places { slots: [0; N], tags: [0; N], stems: [0; N] }
    }
}

impl<const N: usize> Places<N> {
    #[inline(always)]
    pub fn aim_at(&mut self, features: [u32; N]) {
        for (place, feature) in features.into_iter().enumerate() {
            let hash = (feature >> 4).wrapping_mul(SCATTER) % (1 << ROW_BITS);
            let tag = hash & TAG as u32;
            self.slots[place] = hash >> TAG_BITS << 4 | (feature + 5 * tag) & 15;
            self.tags[place] = tag as i32;
            self.stems[place] = feature / BLOCK as u32;
        }
        // Reading the lanes back from memory is quicker than extracting them from vector registers.
        black_box(self);
    }
}

/// One weight and its temporal coherence: it learns fast while its errors agree in sign, and settles once they cancel.
#[derive(Clone, Copy)]
pub struct Entry {
    /// Fixed point, with the tag in the low bits.
    pub tagged_weight: i32,
    /// The sum of errors.
    pub drift: f32,
    /// The sum of absolute errors, less those of rivals for the slot. It measures how much the entry is used.
    pub activity: f32,
}

impl Entry {
    pub fn score(self) -> f32 {
        (self.tagged_weight & !TAG) as f32 / FIXED_POINT
    }

    /// The feature that holds this slot.
    pub fn feature(self, slot: usize) -> u32 {
        let (slot, tag) = (slot as u32, (self.tagged_weight & TAG) as u32);
        let row = (slot >> 4 << TAG_BITS | tag).wrapping_mul(GATHER) % (1 << ROW_BITS);
        row << 4 | slot.wrapping_sub(5 * tag) & 15
    }
}

pub struct Tables {
    weights: Box<[Cell<i32>; ENTRIES]>,
    coherence: Box<[Cell<u64>; ENTRIES]>,
}

fn filled<T: Default>() -> Box<[T; ENTRIES]> {
    (0..ENTRIES).map(|_| T::default()).collect::<Box<[T]>>().try_into().ok().expect("ENTRIES items")
}

#[inline(always)]
#[allow(unsafe_code)]
fn prefetch<T>(place: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing, and every x86-64 processor has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(place.cast());
    }
    let _ = place;
}

/// Adds up the weights whose tags match.
#[inline(always)]
fn sum_own(weights: &[i32], tags: &[i32]) -> i32 {
    let untagged = weights.iter().zip(tags).map(|(weight, tag)| weight ^ tag);
    untagged.fold(0, |sum, weight| sum.wrapping_add(if weight & TAG == 0 { weight } else { 0 }))
}

/// Rounds to a whole number of the weight's steps. Adding 1.5 * 2^23 does it without a branch, so lanes vectorise.
#[inline(always)]
fn units(score: f32) -> i32 {
    const ROUNDER: f32 = 12_582_912.0;
    let steps = score * (FIXED_POINT / (TAG + 1) as f32);
    ((steps + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i32) << TAG_BITS
}

impl Tables {
    fn new() -> Tables {
        Tables { weights: filled(), coherence: filled() }
    }

    pub fn with_entries(entries: Vec<Stored>) -> Tables {
        let tables = Tables::new();
        for Stored { index, tagged_weight, drift, activity } in entries {
            tables.set(index as usize, Entry { tagged_weight, drift, activity });
        }
        tables
    }

    pub fn stored(&self) -> Vec<Stored> {
        let stored = |index: usize| {
            let Entry { tagged_weight, drift, activity } = self.get(index);
            Stored { index: index as u32, tagged_weight, drift, activity }
        };
        (0..ENTRIES).map(stored).filter(|entry| entry.tagged_weight != 0 || entry.activity != 0.0).collect()
    }

    /// Makes every board look this good at first, so that play tries what it has not seen.
    pub fn optimistic(score: f32, features: usize) -> Tables {
        let tables = Tables::new();
        let entry = Entry { tagged_weight: units(score / features as f32), drift: 0.0, activity: 0.0 };
        (SLOTS..ENTRIES).for_each(|index| tables.set(index, entry));
        tables
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Entry {
        let coherence = self.coherence[index].get();
        Entry {
            tagged_weight: self.weights[index].get(),
            drift: f32::from_bits(coherence as u32),
            activity: f32::from_bits((coherence >> 32) as u32),
        }
    }

    #[inline(always)]
    pub fn set(&self, index: usize, entry: Entry) {
        self.weights[index].set(entry.tagged_weight);
        self.coherence[index].set(u64::from(entry.drift.to_bits()) | u64::from(entry.activity.to_bits()) << 32);
    }

    #[inline(always)]
    pub fn prefetch_sum<const N: usize>(&self, places: &Places<N>) {
        for &slot in &places.slots {
            prefetch(self.weights.as_ptr().wrapping_add(slot as usize));
        }
    }

    #[inline(always)]
    pub fn prefetch_update<const N: usize>(&self, places: &Places<N>) {
        for (&slot, &stem) in places.slots.iter().zip(&places.stems) {
            prefetch(self.weights.as_ptr().wrapping_add(slot as usize));
            prefetch(self.coherence.as_ptr().wrapping_add(slot as usize));
            prefetch(self.coherence.as_ptr().wrapping_add(SLOTS + stem as usize));
        }
    }

    #[inline(always)]
    pub fn sum<const N: usize>(&self, places: &Places<N>) -> f32 {
        let (mut corrections, mut stems) = ([0; N], 0i32);
        for (lane, correction) in corrections.iter_mut().enumerate() {
            *correction = self.weights[places.slots[lane] as usize % SLOTS].get();
            stems = stems.wrapping_add(self.weights[SLOTS + places.stems[lane] as usize % STEMS].get());
        }
        stems.wrapping_add(sum_own(&corrections, &places.tags)) as f32 / FIXED_POINT
    }

    /// The entries that make up a board's sum. A correction without a slot has none.
    pub fn entries<const N: usize>(&self, places: &Places<N>) -> impl Iterator<Item = Option<u32>> {
        let is_own = |slot: u32, tag: i32| self.weights[slot as usize].get() & TAG == tag;
        let corrections =
            places.slots.iter().zip(&places.tags).map(move |(&slot, &tag)| is_own(slot, tag).then_some(slot));
        corrections.chain(places.stems.iter().map(|stem| Some(SLOTS as u32 + stem)))
    }

    /// Moves the board's sum by a share of the error that `error_of` finds in it, and returns the new sum.
    #[inline(always)]
    pub fn update<const N: usize>(&self, places: &Places<N>, error_of: impl FnOnce(f32) -> f32, rate: f32) -> f32 {
        let index = |lane: usize| match lane.checked_sub(N) {
            None => places.slots[lane] as usize % SLOTS,
            Some(lane) => SLOTS + places.stems[lane] as usize % STEMS,
        };
        let (mut weights, mut coherence, tags) = ([[0; N]; 2], [[0; N]; 2], [places.tags, [0; N]]);
        let (weights, coherence, tags) =
            (weights.as_flattened_mut(), coherence.as_flattened_mut(), tags.as_flattened());
        for lane in 0..2 * N {
            weights[lane] = self.weights[index(lane)].get();
            coherence[lane] = self.coherence[index(lane)].get();
        }
        black_box((weights.as_mut_ptr(), coherence.as_mut_ptr()));
        let sum = |weights: &[i32]| sum_own(weights, tags) as f32 / FIXED_POINT;
        let error = error_of(sum(weights));
        let step = error * rate / (2 * N) as f32;
        for lane in 0..2 * N {
            let (weight, tag) = (weights[lane], tags[lane]);
            let (drift, activity) =
                (f32::from_bits(coherence[lane] as u32), f32::from_bits((coherence[lane] >> 32) as u32));
            let firmness = weight as f32 * (1.0 / FIXED_POINT / FIRM_WEIGHT);
            let worn = activity - error.abs() / (1.0 + firmness * firmness);
            let per_activity = 1.0 / (activity + 1.0);
            let learned = weight.wrapping_add(units(step * (drift.abs() + 1.0) * per_activity));
            let (is_own, is_open) = (weight & TAG == tag, worn < 0.0);
            let pick = |own: u32, taken: u32, rival: u32| {
                select_unpredictable(is_own, own, select_unpredictable(is_open, taken, rival))
            };
            weights[lane] = pick(learned as u32, tag as u32, weight as u32) as i32;
            let drift = pick((drift + error).to_bits(), 0, (drift * (worn + 1.0) * per_activity).to_bits());
            let activity = pick((activity + error.abs()).to_bits(), 0, worn.to_bits());
            coherence[lane] = u64::from(drift) | u64::from(activity) << 32;
        }
        black_box((weights.as_mut_ptr(), coherence.as_mut_ptr()));
        for lane in 0..2 * N {
            self.weights[index(lane)].set(weights[lane]);
            self.coherence[index(lane)].set(coherence[lane]);
        }
        sum(weights)
    }

    /// Fades the past, so that settled entries can follow a policy that has changed since.
    pub fn fade(&self, keep: f32) {
        for index in 0..ENTRIES {
            let entry = self.get(index);
            self.set(index, Entry { drift: entry.drift * keep, activity: entry.activity * keep, ..entry });
        }
    }
}
