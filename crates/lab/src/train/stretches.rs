//! The course for a stretch's network: from five walls to the goal, in each formation that players use.

use crate::course::{Course, Next, Step, Tally, disturb};
use crate::stages::Stages;
use fastrand::Rng;
use pocket2048::internal::{
    CERTAIN, Frame, Moves, Packed, SCORE_A_UNIT, STRETCH_WALLS, UNITS_A_LOGIT, WALL, WON, logistic, stretch_slides,
    with_walls_as,
};

const STAGES: u32 = 16;
const UNTIDY_MOVES: usize = 12;
const SUM_A_LOGIT: f32 = UNITS_A_LOGIT * SCORE_A_UNIT as f32;

/// Cells, from the largest tile's to the smallest one's.
type Order = [usize; 16];

const SNAKE: Order = [0, 1, 2, 3, 7, 6, 5, 4, 8, 9, 10, 11, 15, 14, 13, 12];
const BLOCK: Order = [0, 1, 4, 5, 2, 6, 3, 7, 8, 9, 10, 11, 15, 14, 13, 12];
/// Only made-up boards have these, so that the network knows what people build and its own play avoids.
const OTHER_ORDERS: [Order; 4] = [
    [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15],
    [0, 1, 4, 5, 2, 6, 8, 9, 10, 3, 7, 11, 12, 13, 14, 15],
    SNAKE,
    BLOCK,
];

/// A way to play the stretch. Each has stages of its own, so that the best one does not crowd the others out.
struct Formation {
    order: Order,
    /// The tile sum that it starts with, beside the walls.
    head_start: u32,
    stages: Stages,
    whole_stretches: Tally,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Kind {
    /// From the start to the end.
    Whole,
    /// It may end each time it enters a stage.
    #[default]
    Stage,
    /// A few moves on a board such as people make.
    Untidy,
}

#[derive(Default)]
pub struct Notes {
    kind: Kind,
    formation: usize,
    stage: usize,
}

pub struct Stretches {
    goal: u8,
    discount: f32,
    moves: &'static Moves,
    /// A snake, a block that lacks its sixth tile, and a full block.
    formations: [Formation; 3],
}

/// The walls, and one tile for each bit of the sum.
fn tidy(order: Order, sum: u32) -> Packed {
    let tiles = [WALL; STRETCH_WALLS].into_iter().chain((1..WALL).rev().filter(|exponent| sum >> exponent & 1 == 1));
    let mut exponents = [0; 16];
    order.into_iter().zip(tiles).for_each(|(cell, tile)| exponents[cell] = tile);
    Packed::from_exponents(exponents)
}

/// The same with its smaller tiles anywhere, and some 2s to 32s among them.
fn cluttered(order: Order, sum: u32, rng: &mut Rng) -> Packed {
    let (mut exponents, free) = (tidy(order, sum).exponents(), &order[STRETCH_WALLS..]);
    let mut tiles: Vec<u8> = free.iter().map(|&cell| exponents[cell]).collect();
    // The last stays empty, for the new tile.
    tiles[..10].iter_mut().filter(|tile| **tile == 0).for_each(|tile| *tile = rng.u8(..6));
    let in_place = rng.usize(..6).min(3);
    rng.shuffle(&mut tiles[in_place..]);
    free.iter().zip(tiles).for_each(|(&cell, tile)| exponents[cell] = tile);
    Packed::from_exponents(exponents)
}

fn chance_of(sum: f32) -> f32 {
    logistic(sum / SUM_A_LOGIT)
}

impl Stretches {
    pub fn new(goal: u8, focus: f32, discount: f32) -> Stretches {
        let formations = [(SNAKE, 0), (BLOCK, 0), (BLOCK, 1 << (goal - 1))].map(|(order, head_start)| {
            let stages = Stages::new((1 << goal) / STAGES, focus, tidy(order, head_start));
            Formation { order, head_start, stages, whole_stretches: Tally::default() }
        });
        Stretches { goal, discount, moves: Moves::shared(), formations }
    }
}

impl Course for Stretches {
    type Notes = Notes;

    fn begin(&mut self, rng: &mut Rng) -> (Notes, Packed) {
        let formation = [0, 0, 1, 1, 1, 2][rng.usize(..6)];
        let Formation { order, head_start, ref mut stages, .. } = self.formations[formation];
        let (sum, small_sum) = (rng.u32(..1 << self.goal) | head_start, rng.u32(..32) | head_start);
        let (kind, board) = match rng.u32(..100) {
            0 => (Kind::Whole, tidy(order, small_sum)),
            // Made-up boards show a young network the late stages, and a practised one the other places of its tiles.
            1..=3 => (Kind::Stage, tidy(order, sum)),
            // Disturbed boards never join the stages: their descendants would crowd out the formations.
            4..=11 => (Kind::Untidy, disturb(Frame::CLASSIC, stages.pick(rng), 1, 3, rng)),
            12..=21 => {
                // With three more large tiles, as in a solved endgame, a wrong move costs most.
                let sum = if rng.bool() { sum | 3 << (self.goal - 2) } else { sum };
                (Kind::Untidy, cluttered(OTHER_ORDERS[rng.usize(..OTHER_ORDERS.len())], sum & !63, rng))
            }
            _ => (Kind::Stage, stages.pick(rng)),
        };
        // Random moves may have made the goal, or even merged it.
        let is_under_way = board.exponents().into_iter().all(|tile| tile < self.goal || tile == WALL);
        let board = if is_under_way { board } else { tidy(order, head_start) };
        if kind == Kind::Whole {
            // No game enters the first stage, and a formation is chosen there.
            stages.remember(board, rng);
        }
        (Notes { kind, formation, stage: stages.of(board) }, board)
    }

    #[inline(always)]
    fn slides(&self, board: Packed) -> [Step; 4] {
        let slides = stretch_slides(self.moves, self.goal, board);
        slides.map(|after| (after, if after == WON { CERTAIN.unsigned_abs() } else { 0 }))
    }

    #[inline(always)]
    fn view(&self, after: Packed) -> Packed {
        with_walls_as(self.goal, after)
    }

    #[inline(always)]
    fn worth(&self, sum: f32) -> f32 {
        chance_of(sum) * CERTAIN as f32
    }

    #[inline(always)]
    fn discounted(&self, next: f32) -> f32 {
        next + self.discount * (CERTAIN as f32 - next)
    }

    #[inline(always)]
    fn error(&self, sum: f32, target: f32) -> f32 {
        let (chance, wanted) = (chance_of(sum), target / CERTAIN as f32);
        // This undoes the logistic's slope, but not where that is nearly flat: each rare loss would wreck the weights.
        ((wanted - chance) / (chance * (1.0 - chance) + 0.06)).clamp(-2.0, 2.0) * SUM_A_LOGIT
    }

    /// A stretch is lost by many near ties that go the wrong way, more than by clear choices, and less so near certainty.
    fn closeness(&self, best: f32, gap: f32) -> f32 {
        const HALVING_GAP: f32 = 0.02 * SUM_A_LOGIT;
        (4.0 * chance_of(best) * (1.0 - chance_of(best))).sqrt() * HALVING_GAP / (gap + HALVING_GAP)
    }

    fn has_style(&self, board: Packed, after: Packed) -> bool {
        board.cells_with(WALL) == after.cells_with(WALL)
    }

    fn next(&mut self, notes: &mut Notes, steps: &[Step], _: Packed, best: Step, rng: &mut Rng) -> Next {
        let Formation { stages, whole_stretches, .. } = &mut self.formations[notes.formation];
        if notes.kind == Kind::Untidy {
            return if steps.len() == UNTIDY_MOVES || best.0 == WON { Next::Cut } else { Next::GoOn };
        }
        if best.0 == WON {
            stages.count_attempt(notes.stage, false);
            whole_stretches.wins += u64::from(notes.kind == Kind::Whole);
            return Next::Cut;
        }
        let (after, _) = steps[steps.len() - 1];
        if stages.has_entered(&mut notes.stage, after, steps.len()) {
            // Past the goal's sum, boards are all but lost, and their large errors would unsettle the weights.
            if notes.stage < STAGES as usize {
                stages.remember(after, rng);
            }
            if notes.kind == Kind::Stage && rng.u32(..3) == 0 {
                return Next::Cut;
            }
        }
        Next::GoOn
    }

    fn die(&mut self, notes: &Notes) {
        if notes.kind != Kind::Untidy {
            self.formations[notes.formation].stages.count_attempt(notes.stage, true);
        }
    }

    fn finish(&mut self, notes: &Notes, _: &[Step]) {
        self.formations[notes.formation].whole_stretches.tries += u64::from(notes.kind == Kind::Whole);
    }

    fn report(&mut self) -> String {
        let [snake, block, full] = self.formations.each_mut().map(|one| std::mem::take(&mut one.whole_stretches));
        format!("one ply wins {snake} from an edge, {block} from a block and {full} from a full block")
    }
}
