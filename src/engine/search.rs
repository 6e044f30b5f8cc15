//! Expectimax, in integers, over any kind of board.
//!
//! A value is a pure function of the board and the depth, and so is the count of nodes that budgets are kept in. The
//! cache therefore changes the time alone: every thread and the page get the same digits, whatever they saw before.

/// What the search needs to know about one kind of board.
pub trait Space {
    type Board: Copy;

    /// Tells boards apart, from each other and from those of other spaces.
    fn key(&self, board: &Self::Board) -> u64;
    /// The board and the ticks gained after each of `Direction::ALL`, or `None` where it is blocked.
    fn slides(&self, board: &Self::Board) -> [Option<(Self::Board, i32)>; 4];
    /// For each empty cell, the board with a 2 there and the board with a 4.
    fn spawns(&self, after: &Self::Board) -> impl Iterator<Item = [Self::Board; 2]>;
    /// Below the root, a move is searched only if its own value is within this many thousandths of the best one's.
    fn margin(&self) -> i32;
    /// The worth of a board that awaits its new tile. A lost game is worth 0.
    fn value(&self, after: &Self::Board) -> i32;
}

/// Small enough to stay near the processor: a table four times the size is slower.
const CACHE_BITS: u32 = 14;
/// Ticks on top of [`Space::margin`], for boards that are worth little.
const LEAST_MARGIN: i32 = 1000;

/// A value, and the boards that a search without a cache would value to get it.
#[derive(Clone, Copy, Default)]
struct Outcome {
    value: i32,
    nodes: u32,
}

/// How far a search goes.
#[derive(Clone, Copy)]
pub struct Effort {
    /// New tiles looked at in a row, at the least.
    pub min_depth: u32,
    /// A deeper pass starts if it is expected to value fewer boards than this, whatever is at stake.
    pub least_nodes: u64,
    /// None starts that is expected to value more than this.
    pub most_nodes: u64,
    /// The nodes that one thousandth of the position's worth is worth.
    pub nodes_per_stake: u64,
}

impl Effort {
    /// The nodes that a deeper pass may take, when a value could still move by `doubt`.
    fn budget(self, mut values: [Option<i32>; 4], doubt: i32) -> u64 {
        values.sort_unstable();
        let [.., Some(rival), Some(best)] = values else { return 0 };
        let stake = (doubt - (best - rival)).max(0) as u64;
        (stake * 1000 * self.nodes_per_stake / (best as u64).max(1)).clamp(self.least_nodes, self.most_nodes)
    }
}

const MAX_DEPTH: u32 = 12;

/// The transposition table.
pub struct Cache(Box<[(u64, Outcome); 1 << CACHE_BITS]>);

impl Default for Cache {
    fn default() -> Cache {
        Cache(vec![(0, Outcome::default()); 1 << CACHE_BITS].into_boxed_slice().try_into().ok().expect("a full cache"))
    }
}

pub struct Search<'a, S> {
    pub space: &'a S,
    pub cache: &'a mut Cache,
}

impl<S: Space> Search<'_, S> {
    /// The value of each move, all at one depth. It deepens while the choice is in doubt and enough is at stake.
    pub fn values(&mut self, board: &S::Board, effort: Effort) -> [Option<i32>; 4] {
        let slides = self.space.slides(board);
        let mut values = slides.map(|slide| slide.map(|(after, gained)| gained + self.leaf(&after)));
        let (mut nodes, mut growth, mut doubt) = (slides.iter().flatten().count() as u64, 0, 0);
        for depth in 1..=MAX_DEPTH {
            if depth > effort.min_depth && nodes * growth >= effort.budget(values, doubt) {
                break;
            }
            let (mut swing, last_nodes) = (0, std::mem::take(&mut nodes));
            for (slide, value) in slides.iter().zip(&mut values) {
                if let (Some((after, gained)), Some(value)) = (slide, value) {
                    let outcome = self.expect(after, depth);
                    swing = swing.max((gained + outcome.value - *value).abs());
                    *value = gained + outcome.value;
                    nodes += u64::from(outcome.nodes);
                }
            }
            doubt = doubt / 2 + 2 * swing;
            growth = (nodes / last_nodes.max(1)).max(2);
        }
        values
    }

    #[inline(always)]
    fn cached(&mut self, after: &S::Board, depth: u32, compute: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        let key = self.space.key(after) ^ u64::from(depth + 1).wrapping_mul(0xd1b5_4a32_d192_ed03);
        let slot = ((key ^ key >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - CACHE_BITS)) as usize;
        if self.cache.0[slot].0 != key {
            self.cache.0[slot] = (key, compute(self));
        }
        self.cache.0[slot].1
    }

    /// Any board that is still alive is worth more than a lost one.
    #[inline(always)]
    fn leaf(&mut self, after: &S::Board) -> i32 {
        self.cached(after, 0, |search| Outcome { value: search.space.value(after).max(1), nodes: 1 }).value
    }

    /// The mean over new tiles. A 4 uses up two steps of depth: it is rare, and it adds as much as two 2s.
    fn expect(&mut self, after: &S::Board, depth: u32) -> Outcome {
        self.cached(after, depth, |search| {
            let (mut sum, mut shares, mut nodes) = (0, 0, 0u32);
            for [with_two, with_four] in search.space.spawns(after) {
                let (two, four) =
                    (search.choose(&with_two, depth - 1), search.choose(&with_four, depth.saturating_sub(2)));
                sum += 9 * i64::from(two.value) + i64::from(four.value);
                shares += 10;
                nodes = nodes.saturating_add(two.nodes).saturating_add(four.nodes);
            }
            Outcome { value: (sum / shares.max(1)) as i32, nodes }
        })
    }

    #[inline(always)]
    fn choose(&mut self, board: &S::Board, depth: u32) -> Outcome {
        let slides = self.space.slides(board);
        let (mut values, mut shallow) = ([0; 4], Outcome::default());
        for (slide, value) in slides.iter().zip(&mut values) {
            if let Some((after, gained)) = slide {
                *value = gained + self.leaf(after);
                shallow = Outcome { value: shallow.value.max(*value), nodes: shallow.nodes + 1 };
            }
        }
        if depth == 0 {
            return shallow;
        }
        let threshold = shallow.value - shallow.value / 1000 * self.space.margin() - LEAST_MARGIN;
        let mut deep = Outcome { value: 0, ..shallow };
        for (slide, value) in slides.iter().zip(values) {
            if let Some((after, gained)) = slide.as_ref().filter(|_| value >= threshold) {
                let outcome = self.expect(after, depth);
                deep = Outcome {
                    value: deep.value.max(gained + outcome.value),
                    nodes: deep.nodes.saturating_add(outcome.nodes),
                };
            }
        }
        deep
    }
}
