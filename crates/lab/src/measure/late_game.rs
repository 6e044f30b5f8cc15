//! The engine late in a 4x4 game: how often it makes the next large tile, and how far its chances can be trusted.

use crate::timed::{Options, Timed, percent};
use anyhow::{Context, Result};
use fastrand::Rng;
use pocket2048::{Board, Direction, Game, Position, Seed, Size};

/// The upper ends of the ranges of estimates that are checked.
const RANGES: [f64; 7] = [0.3, 0.5, 0.7, 0.8, 0.9, 0.97, 1.0];
/// The cells of an endgame's eight large tiles, from the largest: a snake, two rows that run alike, a block with a
/// full edge, and two blocks without.
const ENDGAMES: [[usize; 8]; 5] = [
    [0, 1, 2, 3, 7, 6, 5, 4],
    [0, 1, 2, 3, 4, 5, 6, 7],
    [0, 1, 4, 5, 2, 6, 3, 7],
    [0, 1, 4, 5, 2, 6, 8, 9],
    [0, 4, 1, 5, 2, 6, 8, 9],
];
/// Their exponents. In the last two, the target sets off no long chain of merges.
const LARGE_TILES: [[u8; 8]; 4] = [
    [13, 12, 11, 10, 9, 8, 7, 6],
    [14, 13, 12, 11, 10, 9, 8, 7],
    [14, 13, 12, 11, 10, 9, 8, 6],
    [14, 13, 12, 10, 9, 8, 7, 6],
];

/// It grows when one more of this tile is made, and at no other time.
fn sum_from(tile: u64, board: &Board) -> u64 {
    board.values().concat().into_iter().filter(|&value| value >= tile).sum()
}

fn set_up(board: Board, seed: Seed) -> Result<Game> {
    Ok(Game::from_position(Position { board, score: 0 }, seed)?)
}

/// For each of [`RANGES`]: how many estimates fell in it, their sum, and how many came true.
#[derive(Default)]
struct Calibration([(u32, f64, u32); RANGES.len()]);

impl Calibration {
    fn count(&mut self, estimate: f64, came_true: bool) {
        let (count, sum, successes) = &mut self.0[RANGES.partition_point(|&end| end < estimate)];
        (*count, *sum, *successes) = (*count + 1, *sum + estimate, *successes + u32::from(came_true));
    }

    fn print(&self) {
        for (end, &(count, sum, successes)) in RANGES.iter().zip(&self.0).filter(|(_, range)| range.0 > 0) {
            let [estimated, made] = [sum, successes.into()].map(|total| 100.0 * total / f64::from(count));
            println!("  up to {end}: {count} boards, estimated {estimated:.1}%, made {made:.1}%");
        }
    }
}

pub fn stretch(options: &Options, code: &str, tile: u64) -> Result<()> {
    let mut calibration = Calibration::default();
    let (start, mut player, mut made) = (Board::from_code(Size::CLASSIC, code)?, Timed::new(options), Vec::new());
    let is_made = |board: &Board| sum_from(tile, board) > sum_from(tile, &start);
    for seed in options.seeds() {
        let mut estimates = Vec::new();
        let game = player.play(set_up(start, seed)?, is_made, |board, analysis| {
            // A game that stops sooner does not show whether an estimate came true.
            if let Some(outlook) = analysis.outlook.filter(|outlook| !outlook.is_exact && outlook.target <= tile) {
                let best = outlook.chances.into_iter().flatten().fold(0.0, f64::max);
                estimates.push((best, outlook.target, sum_from(outlook.target, board)));
            }
        });
        for (estimate, target, before) in estimates {
            calibration.count(estimate, sum_from(target, game.board()) > before);
        }
        made.push(is_made(game.board()));
    }
    println!("{code} makes {tile} in {}; {}", percent(&made), player.speed());
    calibration.print();
    Ok(())
}

/// The share of games in which this move and then hints make one more of the tile.
fn rollouts(player: &mut Timed, options: &Options, board: Board, first: Direction, tile: u64) -> Result<f64> {
    let is_made = |reached: &Board| sum_from(tile, reached) > sum_from(tile, &board);
    let mut made = Vec::new();
    for seed in options.seeds() {
        let mut game = set_up(board, seed)?;
        game.play(first);
        made.push(is_made(player.play(game, is_made, |_, _| ()).board()));
    }
    Ok(made.iter().filter(|&&is_made| is_made).count() as f64 / made.len() as f64)
}

/// Wherever the hint is not the table's best move by more than a point, plays both out to the target.
pub fn endgames(options: &Options, count: usize) -> Result<()> {
    let mut rng = Rng::with_seed(options.seeds().next().context("no games to play")?.0);
    let (mut player, mut solved, mut losses) = (Timed::new(options), 0, Vec::new());
    while solved < count {
        // One kind after another, so that each table is solved once.
        let kind = solved * ENDGAMES.len() * LARGE_TILES.len() / count;
        let mut exponents = [(); 16].map(|()| rng.u8(..6));
        for (cell, tile) in ENDGAMES[kind / LARGE_TILES.len()].into_iter().zip(LARGE_TILES[kind % LARGE_TILES.len()]) {
            exponents[cell] = tile;
        }
        let board = Board::from_exponents(Size::CLASSIC, &exponents)?;
        let analysis = player.analyse(&board);
        let (Some(exact), Some(hint)) = (analysis.exact, analysis.direction) else { continue };
        solved += 1;
        let chance = |direction: Direction| exact.chances[direction as usize].unwrap_or(0.0);
        let by_table = Direction::ALL.into_iter().max_by(|&a, &b| chance(a).total_cmp(&chance(b))).unwrap_or(hint);
        if chance(by_table) - chance(hint) > 0.01 {
            let [hinted, tabled] =
                [hint, by_table].map(|first| rollouts(&mut player, options, board, first, exact.target));
            let (hinted, tabled) = (100.0 * hinted?, 100.0 * tabled?);
            println!("{}: hint {} {hinted:.0}%, table {} {tabled:.0}%", board.code(), hint.name(), by_table.name());
            losses.push(tabled - hinted);
        }
    }
    let (worst, total) = (losses.iter().copied().fold(0.0, f64::max), losses.iter().sum::<f64>());
    println!("{} disagreements; the hint loses {worst:.0} points at worst, and {total:.0} in all", losses.len());
    Ok(())
}
