//! One key moment, and the boards that show it.

use crate::base::motion::Motion;
use crate::ui::board::Scene;
use crate::ui::spotlight::{Spotlight, Tone};
use crate::ui::words::Text;
use pocket2048::{Board, Cell, Direction, Evidence, Game, Moment, Reason, Review, Spawn, Turn};

pub struct KeyMoment {
    pub index: usize,
    /// Before the move.
    pub board: Board,
    pub played: Direction,
    pub better: Direction,
    pub reason: Reason,
    pub evidence: Evidence,
    /// Says what was played, and what that did to the game.
    pub introduction: Text,
}

/// One of the two moves that are compared.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Played,
    Better,
}

impl KeyMoment {
    pub fn new(moment: &Moment, review: &Review, game: &Game) -> Option<KeyMoment> {
        let (index, verdict) = (moment.index, review.moves[moment.index]);
        let introduction = match Some(index) {
            here if here == review.losing_move => Text::YouPlayedAndLost,
            here if here == review.turning_point => Text::YouPlayedAndItTurned,
            _ => Text::YouPlayed,
        };
        let (board, reason, evidence) = (game.position_at(index)?.board, moment.reason?, moment.evidence);
        Some(KeyMoment { index, board, played: verdict.played, better: verdict.best, reason, evidence, introduction })
    }

    pub fn unplayed(&self) -> Scene {
        Scene::of(self.board, Motion::Still)
    }

    /// The board after a move and before its new tile, which is the board that a reason speaks of.
    pub fn after(&self, direction: Direction, reason: Option<Reason>, tone: Tone) -> Scene {
        let Some(slide) = self.board.slide(direction) else { return self.unplayed() };
        let cell = slide.board.empty_cells().next().unwrap_or(Cell { row: 0, col: 0 });
        let turn = Turn { direction, spawn: Spawn { cell, is_four: false }, millis: None };
        let spotlight = reason.map(|reason| Spotlight::on_reason(reason, &slide.board, tone)).unwrap_or_default();
        Scene { spotlight, ..Scene::of(slide.board, Motion::Forward(self.board, turn)) }
    }

    fn played_out(&self, side: Side) -> impl Iterator<Item = Turn> {
        if side == Side::Played { self.evidence.played.turns() } else { self.evidence.better.turns() }
    }

    /// Frame 0 is the board, frame 1 the move, and each later one a further move of a game that was played out.
    pub fn frame(&self, side: Side, frame: usize) -> Scene {
        let (direction, tone) = if side == Side::Played { (self.played, Tone::Bad) } else { (self.better, Tone::Good) };
        let mut scene = self.unplayed();
        match frame {
            0 => {}
            1 => scene = self.after(direction, Some(self.reason), tone),
            _ => {
                for turn in self.played_out(side).take(frame) {
                    let next = scene.board.slide(turn.direction).and_then(|slide| slide.board.with_spawn(turn.spawn));
                    scene = Scene::of(next.unwrap_or(scene.board), Motion::Forward(scene.board, turn));
                }
            }
        }
        scene
    }

    /// How long a frame stays, or `None` after the last.
    pub fn frame_millis(&self, side: Side, frame: usize) -> Option<u32> {
        // Even a game that the move ends has a frame for the tile that ends it.
        let last = self.played_out(side).count().max(2);
        match frame {
            0 => Some(700),
            1 => Some(1800),
            _ if frame < last => Some(240),
            _ => (frame == last).then_some(1200),
        }
    }
}
