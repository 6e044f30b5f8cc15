//! An adaptive binary range coder for the weights file.

/// The chance of a 1 in 65536ths. It adapts quickly while it has seen few bits.
#[derive(Clone, Copy)]
pub struct Odds {
    chance: u16,
    seen: u8,
}

impl Odds {
    pub const EVEN: Odds = Odds { chance: 1 << 15, seen: 0 };

    #[inline(always)]
    fn split(self, low: u32, high: u32) -> u32 {
        low + ((u64::from(high - low) * u64::from(self.chance)) >> 16) as u32
    }

    #[inline(always)]
    fn learn(&mut self, bit: bool) {
        let shift = (u32::from(self.seen) + 2).ilog2();
        self.chance = if bit { self.chance + (!self.chance >> shift) } else { self.chance - (self.chance >> shift) };
        self.seen += u8::from(self.seen < 126);
    }
}

/// Writing and reading look alike, so that one function describes the file for both.
pub trait Coder {
    /// A writer stores `bit`, a reader ignores it, and both return the bit of the file.
    fn bit(&mut self, odds: &mut Odds, bit: bool) -> bool;

    /// A number below `N`, which is a power of two.
    #[inline(always)]
    fn symbol<const N: usize>(&mut self, odds: &mut [Odds; N], symbol: u32) -> u32 {
        let mut node = 1;
        for place in (0..N.ilog2()).rev() {
            node = 2 * node + usize::from(self.bit(&mut odds[node % N], symbol >> place & 1 == 1));
        }
        (node - N) as u32
    }
}

pub struct Reader<'a> {
    bytes: std::slice::Iter<'a, u8>,
    low: u32,
    high: u32,
    window: u32,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Reader<'a> {
        let mut reader = Reader { bytes: bytes.iter(), low: 0, high: u32::MAX, window: 0 };
        (0..4).for_each(|_| reader.take_byte());
        reader
    }

    #[inline(always)]
    fn take_byte(&mut self) {
        self.window = self.window << 8 | u32::from(self.bytes.next().copied().unwrap_or(0));
    }
}

impl Coder for Reader<'_> {
    #[inline(always)]
    fn bit(&mut self, odds: &mut Odds, _: bool) -> bool {
        let split = odds.split(self.low, self.high);
        let bit = self.window <= split;
        (self.low, self.high) = if bit { (self.low, split) } else { (split + 1, self.high) };
        odds.learn(bit);
        while (self.low ^ self.high) >> 24 == 0 {
            (self.low, self.high) = (self.low << 8, self.high << 8 | 255);
            self.take_byte();
        }
        bit
    }
}

#[cfg(feature = "internal")]
pub struct Writer {
    bytes: Vec<u8>,
    low: u32,
    high: u32,
}

#[cfg(feature = "internal")]
impl Writer {
    pub fn new() -> Writer {
        Writer { bytes: Vec::new(), low: 0, high: u32::MAX }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.extend(self.low.to_be_bytes());
        self.bytes
    }
}

#[cfg(feature = "internal")]
impl Coder for Writer {
    fn bit(&mut self, odds: &mut Odds, bit: bool) -> bool {
        let split = odds.split(self.low, self.high);
        (self.low, self.high) = if bit { (self.low, split) } else { (split + 1, self.high) };
        odds.learn(bit);
        while (self.low ^ self.high) >> 24 == 0 {
            self.bytes.push((self.low >> 24) as u8);
            (self.low, self.high) = (self.low << 8, self.high << 8 | 255);
        }
        bit
    }
}
