//! The layouts that new checkpoints get. Cells are hex digits, row by row: the top row is 0 to 3, the bottom c to f.

use anyhow::{Context, Result, ensure};
use pocket2048::internal::{Frame, Layout, Output, SIZES, Shape};

/// For each of [`SIZES`]: its shapes, the score for a point, and the search's margin.
const GAMES: [(&str, u8, u8); 4] = [
    ("012345,456789,014526,569a48", 1, 12),
    ("012345,014526,012356,014537", 64, 50),
    ("012546,014528,012456,456019", 32, 25),
    ("012345,456701,014526,048519", 4, 50),
];

fn cells(digits: &str) -> Result<Vec<u8>> {
    let cells: Option<Vec<u8>> = digits.chars().map(|digit| Some(digit.to_digit(16)? as u8)).collect();
    cells.with_context(|| format!("{digits} is no list of cells, which are the digits 0 to f"))
}

fn layout(frame: Frame, top: u8, shapes: &str, output: Output) -> Result<Layout> {
    let shape = |digits| Shape::try_from(cells(digits)?).ok().with_context(|| format!("{digits} is not six cells"));
    let layout = Layout { frame, top, shapes: shapes.split(',').map(shape).collect::<Result<_>>()?, output };
    ensure!(layout.is_sound(), "{shapes} must be at most 16 shapes that lie on the board");
    Ok(layout)
}

/// For a size such as "3x3", with its usual shapes unless others are given.
pub fn game(size: &str, shapes: Option<&str>) -> Result<Layout> {
    let place = SIZES.iter().position(|(frame, _)| format!("{}x{}", frame.rows, frame.cols) == size);
    let place = place.with_context(|| format!("{size} has no network"))?;
    let ((frame, top), (usual, scale, margin)) = (SIZES[place], GAMES[place]);
    layout(frame, top, shapes.unwrap_or(usual), Output::Points { scale, margin })
}

/// For the stretch to the goal with this exponent.
pub fn stretch(goal: u8, shapes: Option<&str>) -> Result<Layout> {
    layout(Frame::CLASSIC, goal, shapes.unwrap_or(GAMES[0].0), Output::Chance { bias: 0 })
}
