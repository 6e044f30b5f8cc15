//! How the board on screen came about. It is a plan for drawing: nothing waits for it, and the next change replaces it.

use pocket2048::{Board, Turn};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Motion {
    #[default]
    Still,
    Appear,
    /// The turn was played from this board.
    Forward(Board, Turn),
    /// The turn was taken back, which led to this board.
    Backward(Board, Turn),
}
