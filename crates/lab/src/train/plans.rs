//! The layouts that new checkpoints get. Cells are hex digits, row by row: the top row is 0 to 3, the bottom c to f.

use anyhow::{Context, Result, ensure};
use pocket2048::internal::{Frame, Layout, Output, SIZES, Shape};

/// For each of [`SIZES`]: its shapes, the score for a point, and the search's margin.
const GAMES: [(&str, u8, u8); 4] = [
    ("012345,456789,014526,569a48", 1, 12),
    ("012345,014526,012356,014537", 64, 50),
    ("012546,014528", 32, 50),
    ("012345,456701,014526,048519", 4, 50),
];

/// Each formation's cells, and its network's shapes.
const FORMATIONS: [&str; 5] = [
    // The block.
    "012456:89cdae,abef9d,89abcd,cdef89,37bfae,89ab73,7bae9d,26547a,45689a",
    // The snake.
    "012345:89cdae,abef9d,89abcd,cdefab,67abef,89ab67,456789,67ab59",
    // Five tiles of a block.
    "01245:89cdae,abef9d,89abcd,cdef89,37bfae,89ab67,67ab39,69adce",
    // A full edge.
    "0123:456789,4567ab,89abcd,89abef,45896a,67ab59,89cdae,abef9d,4589cd,67abef",
    // Any other board.
    ":012345,4567ab,89abcd,cdef89,014526,2367ab,45896a,89cdae,abef9d,37bfae",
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

/// For an edge on the way to the goal with this exponent.
pub fn edge(goal: u8, shapes: Option<&str>) -> Result<Layout> {
    layout(Frame::CLASSIC, goal, shapes.unwrap_or(GAMES[0].0), Output::Rating)
}

/// For the goal with this exponent, with the usual formations unless others are given.
pub fn formations(goal: u8, formations: &[String]) -> Result<Vec<Layout>> {
    let texts =
        if formations.is_empty() { FORMATIONS.to_vec() } else { formations.iter().map(String::as_str).collect() };
    ensure!(texts.last().is_some_and(|text| text.starts_with(':')), "the last formation must have no cells");
    let network = |text: &str| {
        let (held, shapes) = text.split_once(':').with_context(|| format!("{text} is not CELLS:SHAPES"))?;
        let formation = cells(held)?.into_iter().fold(0, |bits, cell| bits | 1 << cell);
        layout(Frame::CLASSIC, goal, shapes, Output::Chance { formation, bias: 0 })
    };
    texts.into_iter().map(network).collect()
}
