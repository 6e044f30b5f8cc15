//! The evaluator for boards with a side of five or more. It learns nothing: it likes few tiles, and rows and columns that run in order.

use super::search::Space;
use crate::rules::{Board, Direction, Spawn};

/// The worth of a board without a flaw.
const FLAWLESS: i64 = 1_000_000;
/// The flaws that halve a board's worth. It sets how much disorder is accepted to dodge a loss.
const HALVING_FLAWS: i64 = 400_000;
const PER_TILE: i64 = 250;
const PER_CUBE: i64 = 12;
const PER_DISORDER: i64 = 10;

pub struct General;

/// Every tile is a burden, less so when its equal is next in line, and so is each step against the line's slope.
pub fn flaws(line: &[u8]) -> i64 {
    let (mut burden, mut rises, mut falls) = (0, 0, 0);
    let (mut last_tile, mut last_height) = (0, i64::from(line[0]).pow(4));
    for exponent in line.iter().map(|&exponent| i64::from(exponent)) {
        let height = exponent.pow(4);
        rises += (height - last_height).max(0);
        falls += (last_height - height).max(0);
        last_height = height;
        if exponent != 0 {
            burden += PER_CUBE * exponent.pow(3) + if exponent == last_tile { 0 } else { PER_TILE };
            last_tile = exponent;
        }
    }
    burden + PER_DISORDER * rises.min(falls)
}

impl Space for General {
    type Board = Board;

    fn key(&self, board: &Board) -> u64 {
        let size = board.size();
        board.rows().iter().fold((size.rows() * 16 + size.cols()) as u64, |key, &row| {
            let mixed = (key.rotate_left(29).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ u64::from_le_bytes(row))
                .wrapping_mul(0xbf58_476d_1ce4_e5b9);
            mixed ^ mixed >> 32
        })
    }

    /// Points count for nothing here: a merge shows in the board it leaves.
    fn slides(&self, board: &Board) -> [Option<(Board, i32)>; 4] {
        Direction::ALL.map(|direction| board.slide(direction).map(|slide| (slide.board, 0)))
    }

    fn spawns(&self, after: &Board) -> impl Iterator<Item = [Board; 2]> {
        after.empty_cells().filter_map(|cell| {
            Some([after.with_spawn(Spawn { cell, is_four: false })?, after.with_spawn(Spawn { cell, is_four: true })?])
        })
    }

    fn margin(&self) -> i32 {
        12
    }

    fn value(&self, after: &Board) -> i32 {
        let along = |direction: Direction| {
            let (lines, length) = direction.lines(after.size());
            (0..lines).map(|line| flaws(&after.line(direction, line)[..length])).sum::<i64>()
        };
        (FLAWLESS * HALVING_FLAWS / (HALVING_FLAWS + along(Direction::Left) + along(Direction::Up))) as i32
    }
}
