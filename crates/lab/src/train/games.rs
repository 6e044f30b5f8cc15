//! The course for a size's own network: games, for points.

use crate::course::{Course, Next, Step, Tally, disturb};
use crate::scale::{late_in_final_stretch, scaled_down, start_of_final_stretch};
use crate::stages::{Pool, Stages};
use fastrand::Rng;
use pocket2048::internal::{FINAL_STRETCH, Frame, Layout, Moves, Output, Packed};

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
    frame: Frame,
    /// The score for one point.
    scale: u32,
    moves: &'static Moves,
    stages: Stages,
    final_stretches: Pool,
    games: u64,
    score: u64,
    stretches: Tally,
}

impl Games {
    pub fn new(layout: &Layout, focus: f32) -> Games {
        let stages = Stages::new((2 << layout.top) / 64, focus, Packed::default());
        let (final_stretches, games, score, stretches) = Default::default();
        let scale = if let Output::Points { scale, .. } = layout.output { scale.into() } else { 1 };
        Games { frame: layout.frame, scale, moves: Moves::shared(), stages, final_stretches, games, score, stretches }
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
        let frame = self.frame;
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
        self.frame.slides(self.moves, board).map(|(after, points)| (after, points * self.scale))
    }

    #[inline(always)]
    fn view(&self, after: Packed) -> Packed {
        after
    }

    fn has_style(&self, _: Packed, after: Packed) -> bool {
        let Frame { rows, cols } = self.frame;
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
        let (after, _) = steps[steps.len() - 1];
        if self.stages.has_entered(stage, after, steps.len()) {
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
        if self.frame == Frame::CLASSIC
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
                self.score += steps.iter().map(|&(_, gained)| u64::from(gained)).sum::<u64>();
            }
            Kind::FinalStretch => {
                self.stretches.tries += 1;
                self.stretches.wins += u64::from(steps.iter().any(|&(_, gained)| gained >= 32768));
            }
            Kind::Stage | Kind::Untidy => {}
        }
    }

    fn report(&mut self) -> String {
        let (games, score, stretches) = (self.games, self.score, self.stretches);
        (self.games, self.score, self.stretches) = Default::default();
        let mean = score / u64::from(self.scale) / games.max(1);
        let stretches =
            if stretches.tries > 0 { format!(" and wins {stretches} final stretches") } else { String::new() };
        format!("one ply scores {mean} in {games} games{stretches}")
    }
}
