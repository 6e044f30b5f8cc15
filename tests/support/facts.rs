//! Checks the sentence of each reason on plain rows of numbers, with its own rules and none of the coach's code.

use pocket2048::{Board, Direction, Reason};

type Grid = Vec<Vec<u64>>;

fn transposed(grid: &Grid) -> Grid {
    (0..grid[0].len()).map(|col| grid.iter().map(|row| row[col]).collect()).collect()
}

/// The grid after a move, and the tiles that it made.
fn slide(grid: &Grid, direction: Direction) -> (Grid, Vec<u64>) {
    let is_vertical = matches!(direction, Direction::Up | Direction::Down);
    let is_backward = matches!(direction, Direction::Down | Direction::Right);
    let (mut lines, mut made) = (if is_vertical { transposed(grid) } else { grid.clone() }, Vec::new());
    for line in &mut lines {
        let mut tiles: Vec<u64> = line.iter().copied().filter(|&tile| tile != 0).collect();
        if is_backward {
            tiles.reverse();
        }
        let mut place = 0;
        while place + 1 < tiles.len() {
            if tiles[place] == tiles[place + 1] {
                tiles[place] += tiles.remove(place + 1);
                made.push(tiles[place]);
            }
            place += 1;
        }
        tiles.resize(line.len(), 0);
        if is_backward {
            tiles.reverse();
        }
        *line = tiles;
    }
    (if is_vertical { transposed(&lines) } else { lines }, made)
}

fn moves(grid: &Grid) -> Vec<Grid> {
    Direction::ALL.into_iter().map(|direction| slide(grid, direction).0).filter(|next| next != grid).collect()
}

fn cells(grid: &Grid, tile: u64) -> Vec<(usize, usize)> {
    let all = (0..grid.len()).flat_map(|row| (0..grid[0].len()).map(move |col| (row, col)));
    all.filter(|&(row, col)| grid[row][col] == tile).collect()
}

fn mean(after: &Grid, outcome: impl Fn(&Grid) -> f64) -> f64 {
    let (empty, mut sum) = (cells(after, 0), 0.0);
    for &(row, col) in &empty {
        for (tile, chance) in [(2, 0.9), (4, 0.1)] {
            let mut grid = after.clone();
            grid[row][col] = tile;
            sum += chance * outcome(&grid);
        }
    }
    sum / empty.len() as f64
}

fn risk(after: &Grid, tiles: u8) -> f64 {
    if cells(after, 0).len() > tiles.into() {
        return 0.0;
    }
    mean(after, |grid| {
        moves(grid).iter().fold(1.0, |least, next| if least == 0.0 { 0.0 } else { risk(next, tiles - 1).min(least) })
    })
}

fn room(after: &Grid, depth: u8) -> f64 {
    match depth {
        0 => cells(after, 0).len() as f64,
        _ => mean(after, |grid| moves(grid).iter().map(|next| room(next, depth - 1)).fold(0.0, f64::max)),
    }
}

fn cornered(grid: &Grid, tile: u64) -> bool {
    [&grid[0], grid.last().unwrap()].iter().any(|row| row[0] >= tile || *row.last().unwrap() >= tile)
}

/// The neighbours of each tile of this value.
fn around(grid: &Grid, tile: u64) -> Vec<Vec<u64>> {
    let neighbours = |(row, col): (usize, usize)| {
        let places = [(row.wrapping_sub(1), col), (row + 1, col), (row, col.wrapping_sub(1)), (row, col + 1)];
        places.into_iter().filter_map(|(row, col)| grid.get(row)?.get(col).copied()).collect()
    };
    cells(grid, tile).into_iter().map(neighbours).collect()
}

fn touch(grid: &Grid, first: u64, second: u64) -> bool {
    around(grid, first).concat().contains(&second)
}

fn buried(grid: &Grid, tile: u64) -> usize {
    around(grid, tile).iter().filter(|others| others.iter().all(|&other| other >= 4 * tile)).count()
}

/// Whether a row, or a column, that holds the tile can slide and whether one cannot.
fn line_can_slide(grid: &Grid, tile: u64, column: bool) -> Vec<bool> {
    let lines = if column { transposed(grid) } else { grid.clone() };
    lines
        .into_iter()
        .filter(|line| line.contains(&tile))
        .map(|line| vec![line])
        .map(|line| !moves(&line).is_empty())
        .collect()
}

fn is_percentage(shown: u8, chance: f64) -> bool {
    match shown {
        0 => chance == 0.0,
        100 => chance > 1.0 - 1e-9,
        1 => chance > 0.0 && chance < 0.0151,
        99 => (0.9849..1.0).contains(&chance),
        _ => (f64::from(shown) - 100.0 * chance).abs() < 0.501,
    }
}

/// Whether the reason's sentence holds. Those of solved endgames are checked against the solver instead.
pub fn is_true(reason: Reason, board: &Board, played: Direction, better: Direction) -> bool {
    let before = board.values();
    let ((after, made), (instead, made_instead)) = (slide(&before, played), slide(&before, better));
    let top = before.concat().into_iter().max().unwrap();
    match reason {
        Reason::Danger { tiles, played, better } => {
            played > better
                && is_percentage(played, risk(&after, tiles))
                && is_percentage(better, risk(&instead, tiles))
        }
        Reason::LeftCorner(tile) => {
            tile == top && cornered(&before, tile) && !cornered(&after, tile) && cornered(&instead, tile)
        }
        Reason::MissedCorner(tile) => {
            tile == top && !cornered(&before, tile) && !cornered(&after, tile) && cornered(&instead, tile)
        }
        Reason::ExposedCorner { tile, played, better } => {
            let is_forced =
                |grid: &Grid| !moves(grid).is_empty() && moves(grid).iter().all(|next| !cornered(next, tile));
            let holds =
                |shown, grid| cornered(grid, tile) && is_percentage(shown, mean(grid, |grid| is_forced(grid).into()));
            played > better && holds(played, &after) && holds(better, &instead)
        }
        Reason::OpenRow { tile, column } => {
            line_can_slide(&after, tile, column).contains(&true)
                && line_can_slide(&instead, tile, column).contains(&false)
        }
        Reason::Trapped(tile) => buried(&after, tile) > buried(&before, tile).max(buried(&instead, tile)),
        Reason::MissedMerge(tile) => made_instead.contains(&tile) && made.iter().all(|&other| other < tile),
        Reason::OutOfOrder { larger, smaller } => {
            let has_both = [larger, smaller].iter().all(|tile| after.concat().contains(tile));
            has_both && touch(&instead, larger, smaller) && !touch(&after, larger, smaller)
        }
        Reason::MissedPair(tile) => {
            touch(&instead, tile, tile)
                && after.concat().iter().all(|&other| other < tile || !touch(&after, other, other))
        }
        Reason::Cramped { moves, played, better } => {
            let holds = |tenths: u8, grid| (f64::from(tenths) - 10.0 * room(grid, moves)).abs() < 0.501;
            played < better && holds(played, &after) && holds(better, &instead)
        }
        Reason::MovedBigTile(tile) => {
            cells(&before, tile).into_iter().any(|(row, col)| after[row][col] < tile && instead[row][col] >= tile)
        }
        _ => panic!("tests/support/facts.rs has no check for {reason:?}"),
    }
}
