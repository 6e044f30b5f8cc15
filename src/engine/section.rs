//! One network as bytes: the number of stems that have corrections, in two bytes, and then every
//! stem and its corrections through an adaptive range coder.
//!
//! Twins are stored once. A weight is stored as its highest and lowest set bits and those between, so the trainer can
//! round each one as coarsely as its use allows and pay for no more.

use super::layout::{BLOCK, Layout, STEMS_A_SHAPE, Twins};
use super::network::Network;
use super::range_coder::{Coder, Odds, Reader};

/// Unpacks a section of a weights file whose checksum was right.
pub fn decode(layout: &Layout, section: &[u8]) -> Network {
    let (&blocks, body) = section.split_first_chunk().unwrap_or((&[0; 2], &[]));
    let network = Network::empty(layout, u16::from_le_bytes(blocks).into());
    transcribe(&mut Reader::new(body), network, |_| 0, |_| &[0; BLOCK])
}

/// Writes the weights of every stem and the corrections of those that have any, given in units and equal among twins.
#[cfg(feature = "internal")]
pub fn encode(layout: &Layout, stems: &[i16], corrections: &std::collections::BTreeMap<u32, [i16; BLOCK]>) -> Vec<u8> {
    let (mut writer, network) = (super::range_coder::Writer::new(), Network::empty(layout, 0));
    let block = |stem| corrections.get(&stem).unwrap_or(&[0; BLOCK]);
    let network = transcribe(&mut writer, network, |stem| stems[stem as usize], block);
    let blocks = u16::try_from(network.block_count()).expect("prune until 65,535 stems or fewer have corrections");
    [&blocks.to_le_bytes()[..], &writer.finish()].concat()
}

fn transcribe<'a>(
    coder: &mut impl Coder,
    mut network: Network,
    stem_weight: impl Fn(u32) -> i16,
    corrections: impl Fn(u32) -> &'a [i16; BLOCK],
) -> Network {
    let layout = network.layout.clone();
    for shape in 0..layout.shapes.len() {
        let (stem_twins, twins) = (layout.twins(shape, 4), layout.twins(shape, 6));
        let mut model = Model::new();
        let stems = (shape * STEMS_A_SHAPE..(shape + 1) * STEMS_A_SHAPE).map(|stem| stem as u32);
        for stem in stems.filter(|stem| [0, 4, 8, 12].iter().all(|shift| stem >> shift & 15 <= layout.top.into())) {
            let is_first_of = |twins: &Twins| twins.of(stem << 8).skip(1).all(|twin| twin >> 8 >= stem);
            if is_first_of(&stem_twins) {
                let weight = model.stem(coder, stem_weight(stem));
                stem_twins.of(stem << 8).for_each(|twin| network.set_stem(twin >> 8, weight));
            }
            if is_first_of(&twins) {
                model.block(coder, stem, corrections(stem), &twins, &mut network);
            }
        }
    }
    network
}

/// The odds of a weight that is not zero, given the one before it.
struct Numbers {
    negative: [Odds; 32],
    highest: [[Odds; 16]; 32],
    lowest: [[[Odds; 16]; 16]; 12],
    second_bit: [Odds; 16],
    previous: i16,
}

impl Numbers {
    fn new() -> Numbers {
        let even = [Odds::EVEN; 16];
        Numbers {
            negative: [Odds::EVEN; 32],
            highest: [even; 32],
            lowest: [[even; 16]; 12],
            second_bit: even,
            previous: 1,
        }
    }

    fn weight(&mut self, coder: &mut impl Coder, weight: i16) -> i16 {
        let magnitude = u32::from(weight.unsigned_abs()).max(1);
        let previous_highest = self.previous.unsigned_abs().ilog2() as usize;
        let was_negative = self.previous < 0;
        let negative = coder.bit(&mut self.negative[2 * previous_highest + usize::from(was_negative)], weight < 0);
        let highest = coder
            .symbol(&mut self.highest[2 * previous_highest + usize::from(negative == was_negative)], magnitude.ilog2());
        let lowest_odds = &mut self.lowest[self.previous.trailing_zeros().min(11) as usize][highest as usize];
        let lowest = coder.symbol(lowest_odds, magnitude.trailing_zeros());
        let mut bits = 1 << highest | 1 << lowest;
        for place in (lowest + 1..highest).rev() {
            let mut even = Odds::EVEN;
            let odds = if place + 1 == highest { &mut self.second_bit[highest as usize] } else { &mut even };
            bits |= i32::from(coder.bit(odds, magnitude >> place & 1 == 1)) << place;
        }
        self.previous = if negative { -bits } else { bits } as i16;
        self.previous
    }
}

/// The odds within one shape. Neighbouring stems keep much the same corrections, so each flag looks at recent ones.
struct Model {
    stems: Numbers,
    corrections: Numbers,
    has_stem: Flag,
    has_block: [Flag; 16],
    has_row: [Flag; 16],
    has_cell: [Flag; BLOCK],
}

#[derive(Clone, Copy)]
struct Flag {
    odds: [[Odds; 4]; 4],
    recent: u8,
}

impl Flag {
    const NEW: Flag = Flag { odds: [[Odds::EVEN; 4]; 4], recent: 0 };

    /// `beside` holds the flags just before this one, latest lowest.
    #[inline(always)]
    fn code(&mut self, coder: &mut impl Coder, beside: &mut u8, is_set: bool) -> bool {
        let is_set = coder.bit(&mut self.odds[usize::from(self.recent & 3)][usize::from(*beside & 3)], is_set);
        self.recent = self.recent << 1 | u8::from(is_set);
        *beside = *beside << 1 | u8::from(is_set);
        is_set
    }
}

impl Model {
    fn new() -> Model {
        let (has_block, has_row, has_cell) = ([Flag::NEW; 16], [Flag::NEW; 16], [Flag::NEW; BLOCK]);
        Model { stems: Numbers::new(), corrections: Numbers::new(), has_stem: Flag::NEW, has_block, has_row, has_cell }
    }

    fn stem(&mut self, coder: &mut impl Coder, weight: i16) -> i16 {
        if self.has_stem.code(coder, &mut 0, weight != 0) { self.stems.weight(coder, weight) } else { 0 }
    }

    #[inline(never)] // A browser optimises a function between calls, not in the middle of one.
    fn block(
        &mut self,
        coder: &mut impl Coder,
        stem: u32,
        weights: &[i16; BLOCK],
        twins: &Twins,
        network: &mut Network,
    ) {
        let tiles = usize::from(network.layout.top) + 1;
        let any = |weights: &[i16]| weights.iter().any(|&weight| weight != 0);
        let mut stems_beside = self.has_block[(stem as usize + 15) % 16].recent & 1;
        if !self.has_block[stem as usize % 16].code(coder, &mut stems_beside, any(weights)) {
            return;
        }
        let mut rows_beside = 0;
        for (row, cells) in weights.chunks(16).enumerate().take(tiles) {
            if !self.has_row[row].code(coder, &mut rows_beside, any(cells)) {
                continue;
            }
            let mut cells_beside = 0;
            for (place, &weight) in (16 * row..).zip(cells).take(tiles) {
                if self.has_cell[place].code(coder, &mut cells_beside, weight != 0) {
                    let (feature, weight) = (stem << 8 | place as u32, self.corrections.weight(coder, weight));
                    network.set_correction(feature, weight);
                    twins.of(feature).skip(1).for_each(|twin| network.set_correction(twin, weight));
                }
            }
        }
    }
}
