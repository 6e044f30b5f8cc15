//! Two players that look ahead and owe nothing to the engine: neither its search nor its network.

use pocket2048::internal::{Moves, Packed};
use pocket2048::{Board, Direction};
use std::sync::LazyLock;

const LOST: f64 = -1e12;
static MOVES: LazyLock<&Moves> = LazyLock::new(Moves::shared);
static TIDINESS: LazyLock<Vec<f64>> = LazyLock::new(|| (0..1 << 16).map(tidiness).collect());

#[derive(Clone, Copy)]
pub enum Style {
    /// Wants its tiles to fall along one fixed snake from the top left.
    Snake,
    /// Wants few tiles, and every row and column in order, in any corner or none.
    Tidy,
}

impl Style {
    /// The best move, looking this many new tiles ahead.
    pub fn choose(self, board: &Board, tiles: u32) -> Option<Direction> {
        let afters =
            Direction::ALL.into_iter().filter_map(|direction| Some((direction, board.slide(direction)?.board)));
        let valued = afters.map(|(direction, after)| (direction, self.expect(Packed::new(&after), tiles)));
        valued.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(direction, _)| direction)
    }

    fn expect(self, after: Packed, tiles: u32) -> f64 {
        if tiles == 0 {
            return self.value(after);
        }
        let best = |board: Packed, tiles: u32| {
            let slides = MOVES.all(board).into_iter().filter(|&(next, _)| next != board);
            slides.map(|(next, _)| self.expect(next, tiles)).fold(LOST, f64::max)
        };
        let empty = after.empty_cells();
        let cells = (0..16).map(|cell| 1 << (4 * cell)).filter(|cell| empty & cell != 0);
        let outcome = |cell: u64| {
            0.9 * best(Packed(after.0 | cell), tiles - 1) + 0.1 * best(Packed(after.0 | cell << 1), tiles - 1)
        };
        cells.map(outcome).sum::<f64>() / f64::from(empty.count_ones())
    }

    fn value(self, after: Packed) -> f64 {
        const PLACES: [u64; 16] = [15, 14, 13, 12, 8, 9, 10, 11, 7, 6, 5, 4, 0, 1, 2, 3];
        let rows = |board: Packed| (0..4).map(|row| TIDINESS[usize::from((board.0 >> (16 * row)) as u16)]).sum::<f64>();
        match self {
            Style::Snake => {
                (0..16).map(|cell| ((1u64 << (after.0 >> (4 * cell) & 15)) & !1) << PLACES[cell]).sum::<u64>() as f64
            }
            Style::Tidy => rows(after) + rows(after.transposed()),
        }
    }
}

fn tidiness(row: u64) -> f64 {
    let line = [0, 4, 8, 12].map(|shift| (row >> shift & 15) as f64);
    let steps = [0, 1, 2].map(|place| line[place + 1].powi(4) - line[place].powi(4));
    let (rises, falls) = steps.iter().fold((0.0, 0.0), |(up, down), step| (up + step.max(0.0), down - step.min(0.0)));
    let pairs = line.windows(2).filter(|pair| pair[0] > 0.0 && pair[0] == pair[1]).count() as f64;
    let burden: f64 =
        line.iter().filter(|&&exponent| exponent > 0.0).map(|exponent| 8.0 + exponent.powi(3) / 2.0).sum();
    20.0 * pairs - burden - f64::min(rises, falls)
}
