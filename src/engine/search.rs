//! Expectimax, in integers, over any kind of board.
//!
//! A value is a pure function of the board and the depth, and so is the count of nodes that budgets are kept in. The
//! cache therefore changes the time alone: every thread and the page get the same digits, whatever they saw before.

/// A value inside the search. Each [`Space`] says what it counts, and a lost game scores 0.
pub type Score = i32;

/// What the search needs to know about one kind of board.
pub trait Space {
    type Board: Copy;

    /// Tells boards apart, from each other and from those of other spaces.
    fn key(&self, board: &Self::Board) -> u64;
    /// The board and the score gained after each of `Direction::ALL`, or `None` where it is blocked.
    fn slides(&self, board: &Self::Board) -> [Option<(Self::Board, Score)>; 4];
    /// For each empty cell, the board with a 2 there and the board with a 4.
    fn spawns(&self, after: &Self::Board) -> impl Iterator<Item = [Self::Board; 2]>;
    /// Below the root, a move is searched only if its own value is within this many thousandths of the best one's.
    fn margin(&self) -> i32;
    /// The score still to come on a board that awaits its new tile.
    fn value(&self, after: &Self::Board) -> Score;
}

/// Small enough to stay near the processor: a table four times the size is slower.
const CACHE_BITS: u32 = 14;
/// On top of [`Space::margin`], for boards that are worth little.
const LEAST_MARGIN: Score = 1000;
const MAX_DEPTH: u32 = 12;
/// A slice ends with the first move that takes it past this.
const NODES_A_SLICE: u64 = 100_000;

/// A value, and the boards that a search without a cache would value to get it.
#[derive(Clone, Copy, Default)]
struct Outcome {
    value: Score,
    nodes: u32,
}

/// How far a search goes.
#[derive(Clone, Copy)]
pub struct Effort {
    /// New tiles looked at in a row, at the least.
    pub min_depth: u32,
    /// A deeper pass starts if it is expected to value fewer boards than this, however clear the choice.
    pub least_nodes: u64,
    /// None starts that is expected to value more than this.
    pub most_nodes: u64,
    /// The nodes for each thousandth of the best value by which the doubt exceeds that move's lead.
    pub nodes_per_doubt: u64,
}

impl Effort {
    /// The nodes that a deeper pass may take, when a value could still move by `doubt`.
    fn budget(self, mut values: [Option<Score>; 4], doubt: Score) -> u64 {
        values.sort_unstable();
        let [.., Some(rival), Some(best)] = values else { return 0 };
        let excess = (doubt - (best - rival)).max(0) as u64;
        (excess * 1000 * self.nodes_per_doubt / (best as u64).max(1)).clamp(self.least_nodes, self.most_nodes)
    }
}

/// How far a search has come. Each *pass* values the four moves with one more new tile than the last.
#[derive(Default)]
pub struct Deepening {
    values: [Option<Score>; 4],
    /// Of the pass under way, or 0 before the first.
    depth: u32,
    next_move: usize,
    nodes: u64,
    /// The most that this pass has changed a value.
    swing: Score,
    last_nodes: u64,
    /// How many times larger the last pass was than the one before.
    growth: u64,
    /// How far a deeper pass might still move a value, going by the passes so far.
    doubt: Score,
}

impl Deepening {
    fn is_worth_a_pass(&self, effort: Effort) -> bool {
        let is_affordable = self.last_nodes * self.growth < effort.budget(self.values, self.doubt);
        self.depth <= effort.min_depth || (self.depth <= MAX_DEPTH && is_affordable)
    }

    fn move_on(&mut self) {
        self.next_move = (self.next_move + 1) % 4;
        if self.next_move == 0 {
            // A danger can hide from one pass and show in the next, so earlier swings fade but still count.
            self.doubt = self.doubt / 2 + 2 * std::mem::take(&mut self.swing);
            self.growth = (self.nodes / self.last_nodes.max(1)).max(2);
            self.last_nodes = std::mem::take(&mut self.nodes);
            self.depth += 1;
        }
    }
}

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
    /// The value of each move, all at one depth. It deepens while the choice is in doubt and matters.
    ///
    /// It gives `None` after a slice of work, and goes on when it is called again with the same `state`.
    pub fn deepen(&mut self, board: &S::Board, effort: Effort, state: &mut Deepening) -> Option<[Option<Score>; 4]> {
        let slides = self.space.slides(board);
        if state.depth == 0 {
            state.values = slides.map(|slide| slide.map(|(after, gained)| gained + self.leaf(&after)));
            state.last_nodes = slides.iter().flatten().count() as u64;
            state.depth = 1;
        }
        let mut spent = 0;
        while state.next_move > 0 || state.is_worth_a_pass(effort) {
            if spent >= NODES_A_SLICE {
                return None;
            }
            if let (Some((after, gained)), Some(value)) = (slides[state.next_move], &mut state.values[state.next_move])
            {
                let outcome = self.expect(&after, state.depth);
                state.swing = state.swing.max((gained + outcome.value - *value).abs());
                *value = gained + outcome.value;
                state.nodes += u64::from(outcome.nodes);
                spent += u64::from(outcome.nodes);
            }
            state.move_on();
        }
        Some(state.values)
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
    fn leaf(&mut self, after: &S::Board) -> Score {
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
        // A move that looks clearly worse seldom turns out best, and leaving it out buys most of a further depth.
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
