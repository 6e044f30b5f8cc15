//! The exact solution of a formation: six large tiles stay where they are, and the other ten cells build one more of
//! the smallest. It is the measure for the stretches' networks, and far too large for the page.

use anyhow::{Context, Result, ensure};
use cpu_time::ThreadTime;
use pocket2048::internal::{Frame, Moves, Packed, WALL};
use pocket2048::{Board, Direction, Size};

const LARGE_TILES: usize = 6;
/// A 512. Its table takes 7 GB, and a 256's takes 2.
const LARGEST_TARGET: u8 = 9;
/// A table entry is a chance out of this, plus one: 0 stands for a board that is not solved yet.
const CERTAIN: u32 = u16::MAX as u32 - 1;

struct Table {
    target: u8,
    /// Every bit of the walls' cells.
    walls: u64,
    moves: &'static Moves,
    /// What each byte of a board adds to its index, which has a digit for each free cell.
    strides: [[u32; 256]; 8],
    /// For boards that await their new tile.
    chances: Vec<u16>,
    solved: u64,
}

impl Table {
    fn new(board: Packed, target: u8) -> Table {
        let (mut strides, mut stride) = ([[0; 256]; 8], 1u32);
        for cell in (0..16).filter(|&cell| board.exponents()[cell] != WALL) {
            for (byte, share) in strides[cell / 2].iter_mut().enumerate() {
                let exponent = (byte >> (4 * (cell % 2))) as u32 & 15;
                *share += stride * exponent.min(u32::from(target) - 1);
            }
            stride *= u32::from(target);
        }
        let walls = board.cells_with(WALL) * u64::from(WALL);
        Table { target, walls, moves: Moves::shared(), strides, chances: vec![0; stride as usize], solved: 0 }
    }

    /// The chance after each of `Direction::ALL`, or `None` where it is blocked or shifts a wall.
    #[inline(always)]
    fn moves(&mut self, board: Packed) -> [Option<u32>; 4] {
        let mut chances = [None; 4];
        for (chance, (after, _)) in chances.iter_mut().zip(self.moves.all(board)) {
            if after != board && after.0 & self.walls == self.walls {
                *chance = Some(self.chance(after));
            }
        }
        chances
    }

    #[inline(always)]
    fn chance(&mut self, after: Packed) -> u32 {
        if after.cells_with(self.target) != 0 {
            return CERTAIN;
        }
        let shares = self.strides.iter().zip(after.0.to_le_bytes()).map(|(strides, byte)| strides[usize::from(byte)]);
        let index = shares.sum::<u32>() as usize;
        if self.chances[index] == 0 {
            self.chances[index] = self.mean(after) as u16 + 1;
            self.solved += 1;
        }
        u32::from(self.chances[index]) - 1
    }

    fn mean(&mut self, after: Packed) -> u32 {
        let (mut sum, mut shares) = (0, 0);
        for boards in Frame::CLASSIC.spawns(after) {
            for (board, share) in boards.into_iter().zip([9, 1]) {
                sum += share * self.moves(board).into_iter().flatten().max().unwrap_or(0);
                shares += share;
            }
        }
        // Halves go to the even side. Always rounding them up would add up over the hundreds of moves of a game.
        (f64::from(sum) / f64::from(shares)).round_ties_even() as u32
    }
}

/// The board with walls, and the exponent of the target.
fn read(code: &str) -> Result<(Packed, u8)> {
    let board = Board::from_code(Size::CLASSIC, code)?;
    let exponents: Vec<u8> = Size::CLASSIC.cells().map(|cell| board.exponent(cell)).collect();
    let exponents = exponents.try_into().expect("sixteen cells");
    let (walled, target) = Packed::with_walls(exponents, LARGE_TILES)
        .with_context(|| format!("the six largest tiles of {code} must all differ, and be larger than the rest"))?;
    ensure!(target <= LARGEST_TARGET, "the sixth largest tile of {code} is above 512");
    Ok((walled, target))
}

pub fn run(codes: &[String]) -> Result<()> {
    let (first, target) = read(&codes[0])?;
    let (mut table, started) = (Table::new(first, target), ThreadTime::now());
    for code in codes {
        let (board, own_target) = read(code)?;
        ensure!(
            (board.cells_with(WALL), own_target) == (first.cells_with(WALL), target),
            "{code} is another formation"
        );
        print!("{code}, another {}:", 1 << target);
        for (direction, chance) in Direction::ALL.into_iter().zip(table.moves(board)) {
            if let Some(chance) = chance {
                print!(" {} {:.2}%", direction.name(), 100.0 * f64::from(chance) / f64::from(CERTAIN));
            }
        }
        println!();
    }
    println!("{} positions, {:.0?} of CPU", table.solved, started.elapsed());
    Ok(())
}
