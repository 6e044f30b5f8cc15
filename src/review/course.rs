//! The course of a game, followed a move at a time: how accurate it was, how its prospects went and where they last fell.

use super::grade::{Grade, Verdict};
use super::shape::has_shape;
use crate::engine::{Engine, Units, ValueScale};
use crate::rules::{Board, Direction};

/// With fewer real choices an accuracy would be mostly noise.
const LEAST_CHOICES: usize = 20;
/// The most moves that one collapse is followed back.
const LONGEST_COLLAPSE: usize = 150;
/// A collapse starts where the prospects last stood within this many thousandths of their peak.
const NEAR_PEAK: u16 = 100;
/// How fast the ceiling on a board's worth would sink on an empty board, as a share of the gap a move.
const SINKING: f64 = 0.4;
/// A move can show its harm this many moves later.
const DELAY: usize = 3;

#[derive(Default)]
pub(super) struct Course {
    /// In thousandths, before each move.
    pub prospects: Vec<u16>,
    /// What a healthy board is worth at this stage of the game.
    ceiling: f64,
    scale: ValueScale,
    /// The share of the ceiling that the last move kept.
    kept: f64,
    choices: usize,
    cost: f64,
    random_cost: f64,
}

impl Course {
    pub fn observe(&mut self, board: &Board, verdict: &Verdict) {
        self.note_prospects(board, verdict);

        let costs: Vec<f64> = Direction::ALL.into_iter().filter_map(|direction| verdict.cost_of(direction)).collect();
        self.choices += usize::from(verdict.grade != Grade::Forced);
        self.cost += verdict.cost();
        self.random_cost += costs.iter().sum::<f64>() / costs.len() as f64;
    }

    /// A board's worth drifts with the stage of the game, so it is set against a ceiling that sinks towards it
    /// whenever there is room. The ratio is cubed, because people suffer far more from a flaw than the engine does.
    fn note_prospects(&mut self, board: &Board, verdict: &Verdict) {
        let worth = f64::from(verdict.worth());
        let scale = ValueScale::of(board, &verdict.analysis);
        // A change of scale is no change of prospects.
        if std::mem::replace(&mut self.scale, scale) != scale && self.kept > 0.0 {
            self.ceiling = worth / self.kept;
        }
        let room = board.empty_cells().count() as f64 / board.size().area() as f64;
        let is_opening = !has_shape(board) && 3.0 * room >= 1.0;
        let sinking = if is_opening { 1.0 } else { SINKING * room * room };
        self.ceiling = (self.ceiling - sinking * (self.ceiling - worth)).max(worth).max(verdict.lost_cause.into());
        self.prospects.push((1000.0 * (worth / self.ceiling).powi(3)) as u16);
        self.kept = worth / self.ceiling * (1.0 - verdict.cost());
        if Engine::units(board) == Units::Points {
            // Points that are collected are no longer to come, and a chain of large merges is no fall.
            self.ceiling -= board.slide(verdict.played).map_or(0.0, |slide| slide.gained as f64);
        }
    }

    /// The percentage of a random mover's cost, on the same boards, that the player avoided.
    pub fn accuracy(&self) -> Option<u8> {
        let can_tell = self.choices >= LEAST_CHOICES && self.random_cost > 0.0;
        can_tell.then(|| (100.0 * (1.0 - self.cost / self.random_cost)).max(0.0) as u8)
    }

    /// The index of the first move that the game never recovered from.
    pub fn collapse(&self) -> usize {
        let earliest = self.prospects.len().saturating_sub(LONGEST_COLLAPSE);
        let recent = &self.prospects[earliest..];
        let peak = recent.iter().copied().max().unwrap_or(0);
        let last_healthy = recent.iter().rposition(|prospects| prospects + NEAR_PEAK >= peak).unwrap_or(0);
        (earliest + last_healthy).saturating_sub(DELAY)
    }
}
