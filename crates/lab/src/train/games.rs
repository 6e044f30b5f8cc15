//! The course for a size's own network: games, for points.

use crate::course::{Course, Next, Step, Tally, disturb};
use crate::scale::{late_in_final_stretch, scaled_down, start_of_final_stretch};
use crate::stages::{Pool, Stages};
use fastrand::Rng;
use pocket2048::internal::{FINAL_STRETCH, Frame, Layout, Moves, Packed};

/// For each whole game: whole final stretches, episodes from the stages, and short ones from disturbed boards.
const FINAL_STRETCHES: u32 = 70;
const STAGE_EPISODES: u32 = 250;
const UNTIDY_EPISODES: u32 = 50;
const UNTIDY_MOVES: usize = 100;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    #[default]
    WholeGame,
    FinalStretch,
    /// It ends with even chance each time it enters a stage.
    Stage,
    Untidy,
}

pub struct Games {
    layout: &'static Layout,
    moves: &'static Moves,
    stages: Stages,
    final_stretches: Pool,
    games: u64,
    ticks: u64,
    stretches: Tally,
}

impl Games {
    pub fn new(layout: &'static Layout, focus: f32) -> Games {
        let stages = Stages::new((2 << layout.top) / 64, focus, Packed::default());
        let (final_stretches, games, ticks, stretches) = Default::default();
        Games { layout, moves: Moves::shared(), stages, final_stretches, games, ticks, stretches }
    }
}

impl Course for Games {
    /// The kind of episode, and the stage that it is in.
    type Notes = (Kind, usize);

    fn begin(&mut self, rng: &mut Rng) -> (Self::Notes, Packed) {
        let (kind, mut board) = match rng.u32(..=FINAL_STRETCHES + UNTIDY_EPISODES + STAGE_EPISODES) {
            0 => (Kind::WholeGame, Packed::default()),
            1..=FINAL_STRETCHES => self
                .final_stretches
                .pick(rng)
                .map_or((Kind::Stage, Packed::default()), |board| (Kind::FinalStretch, board)),
            choice if choice <= FINAL_STRETCHES + UNTIDY_EPISODES => (Kind::Untidy, self.stages.pick_early(rng)),
            _ => (Kind::Stage, self.stages.pick(rng)),
        };
        let frame = self.layout.frame;
        if board == Packed::default() {
            board = frame.spawn(board, rng.u64(..));
        }
        if kind == Kind::Untidy {
            board = disturb(frame, board, 3, (frame.rows * frame.cols).pow(3) / 52, rng);
        }
        ((kind, self.stages.of(board)), board)
    }

    #[inline(always)]
    fn slides(&self, board: Packed) -> [Step; 4] {
        let ticks = self.layout.ticks_a_point.unsigned_abs();
        self.layout.frame.slides(self.moves, board).map(|(after, points)| (after, points * ticks))
    }

    #[inline(always)]
    fn view(&self, after: Packed) -> Packed {
        after
    }

    fn has_style(&self, _: Packed, after: Packed) -> bool {
        let Frame { rows, cols } = self.layout.frame;
        let (cells, right, bottom) = (after.exponents(), cols as usize - 1, 4 * (rows as usize - 1));
        cells.into_iter().max() == [0, right, bottom, bottom + right].map(|corner| cells[corner]).into_iter().max()
    }

    fn next(
        &mut self,
        (kind, stage): &mut Self::Notes,
        steps: &[Step],
        board: Packed,
        best: Step,
        rng: &mut Rng,
    ) -> Next {
        if *kind == Kind::Untidy {
            return if steps.len() == UNTIDY_MOVES { Next::Cut } else { Next::GoOn };
        }
        if let Some(after) = self.stages.entered(stage, steps) {
            let scaled = scaled_down(after);
            self.stages.remember(scaled.unwrap_or(after), rng);
            if let Some(late) = late_in_final_stretch(after, rng.u8(3..FINAL_STRETCH)) {
                self.stages.remember(late, rng);
            }
            if let Some(scaled) = scaled {
                return Next::Becomes(scaled);
            }
            if *kind == Kind::Stage && rng.bool() {
                return Next::Cut;
            }
        }
        if self.layout.frame == Frame::CLASSIC
            && best.1 >= 1 << FINAL_STRETCH
            && let Some(start) = start_of_final_stretch(self.moves, board)
        {
            self.final_stretches.keep(start, rng);
            self.stages.remember(start, rng);
        }
        Next::GoOn
    }

    fn die(&mut self, &(kind, stage): &Self::Notes) {
        if kind != Kind::Untidy {
            self.stages.count_attempt(stage, true);
        }
    }

    fn finish(&mut self, (kind, _): &Self::Notes, steps: &[Step]) {
        match kind {
            Kind::WholeGame => {
                self.games += 1;
                self.ticks += steps.iter().map(|&(_, gained)| u64::from(gained)).sum::<u64>();
            }
            Kind::FinalStretch => {
                self.stretches.tries += 1;
                self.stretches.wins += u64::from(steps.iter().any(|&(_, gained)| gained >= 32768));
            }
            Kind::Stage | Kind::Untidy => {}
        }
    }

    fn report(&mut self) -> String {
        let (games, ticks, stretches) = (self.games, self.ticks, self.stretches);
        (self.games, self.ticks, self.stretches) = Default::default();
        let mean = ticks / self.layout.ticks_a_point as u64 / games.max(1);
        let stretches =
            if stretches.tries > 0 { format!(" and wins {stretches} final stretches") } else { String::new() };
        format!("one ply scores {mean} in {games} games{stretches}")
    }
}
