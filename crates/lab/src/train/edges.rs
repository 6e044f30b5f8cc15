//! The course for an edge's network: from five walls to the goal. Some episodes start from a block.

use crate::course::{Course, Next, Step, Tally, disturb};
use crate::stages::Stages;
use fastrand::Rng;
use pocket2048::internal::{Frame, Moves, Packed, STRETCH_WALLS, WALL, WON, edge_slides, with_walls_as};

/// The cells from the largest tile's to the smallest one's: along an edge, as the engine plays, and in a block.
const FORMATIONS: [[usize; 16]; 2] =
    [[0, 1, 2, 3, 7, 6, 5, 4, 8, 9, 10, 11, 15, 14, 13, 12], [0, 1, 4, 5, 2, 6, 8, 9, 10, 3, 7, 12, 13, 11, 14, 15]];
const BLOCK_SHARE: f32 = 0.25;
const STAGE_SUM: u32 = 64;
const UNTIDY_MOVES: usize = 30;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    /// From the start, in this formation.
    Whole(usize),
    /// It may end each time it enters a stage.
    #[default]
    Stage,
    Untidy,
}

pub struct Edges {
    goal: u8,
    moves: &'static Moves,
    stages: Stages,
    tallies: [Tally; 2],
}

/// The walls, and one tile for each bit of the sum.
fn tidy(formation: usize, sum: u32) -> Packed {
    let tiles = [WALL; STRETCH_WALLS].into_iter().chain((1..WALL).rev().filter(|exponent| sum >> exponent & 1 == 1));
    let mut exponents = [0; 16];
    FORMATIONS[formation].into_iter().zip(tiles).for_each(|(cell, tile)| exponents[cell] = tile);
    Packed::from_exponents(exponents)
}

impl Edges {
    pub fn new(goal: u8, focus: f32) -> Edges {
        Edges {
            goal,
            moves: Moves::shared(),
            stages: Stages::new(STAGE_SUM, focus, tidy(0, 0)),
            tallies: Default::default(),
        }
    }
}

impl Course for Edges {
    /// The kind of episode, and the stage that it is in.
    type Notes = (Kind, usize);

    fn begin(&mut self, rng: &mut Rng) -> (Self::Notes, Packed) {
        let formation = usize::from(rng.f32() < BLOCK_SHARE);
        let (kind, board) = match rng.u32(..40) {
            0 => (Kind::Whole(formation), tidy(formation, rng.u32(..32))),
            // Made-up boards show a young network the late stages, and a practised one the other places of its tiles.
            1..=3 => (Kind::Stage, tidy(formation, rng.u32(..1 << self.goal))),
            4 => (Kind::Stage, disturb(Frame::CLASSIC, tidy(formation, rng.u32(..32)), 1, 4, rng)),
            5..=8 => (Kind::Untidy, disturb(Frame::CLASSIC, self.stages.pick(rng), 0, 4, rng)),
            _ => (Kind::Stage, self.stages.pick(rng)),
        };
        let board = if board.cells_with(self.goal) != 0 { tidy(formation, 0) } else { board };
        ((kind, self.stages.of(board)), board)
    }

    #[inline(always)]
    fn slides(&self, board: Packed) -> [Step; 4] {
        edge_slides(self.moves, self.goal, board)
    }

    #[inline(always)]
    fn view(&self, after: Packed) -> Packed {
        with_walls_as(self.goal, after)
    }

    fn has_style(&self, board: Packed, after: Packed) -> bool {
        board.cells_with(WALL) == after.cells_with(WALL)
    }

    fn next(&mut self, (kind, stage): &mut Self::Notes, steps: &[Step], _: Packed, best: Step, rng: &mut Rng) -> Next {
        if best.0 == WON {
            self.stages.count_attempt(*stage, false);
            if let Kind::Whole(formation) = *kind {
                self.tallies[formation].wins += 1;
            }
            return Next::Won;
        }
        if *kind == Kind::Untidy {
            return if steps.len() == UNTIDY_MOVES { Next::Cut } else { Next::GoOn };
        }
        let (after, _) = steps[steps.len() - 1];
        if self.stages.has_entered(stage, after, steps.len()) {
            self.stages.remember(after, rng);
            if *kind == Kind::Stage && rng.u32(..3) == 0 {
                return Next::Cut;
            }
        }
        Next::GoOn
    }

    fn die(&mut self, &(kind, stage): &Self::Notes) {
        if kind != Kind::Untidy {
            self.stages.count_attempt(stage, true);
        }
    }

    fn finish(&mut self, &(kind, _): &Self::Notes, _: &[Step]) {
        if let Kind::Whole(formation) = kind {
            self.tallies[formation].tries += 1;
        }
    }

    fn report(&mut self) -> String {
        let [edge, block] = std::mem::take(&mut self.tallies);
        format!("one ply wins {edge} stretches along an edge, and {block} in a block")
    }
}
