//! The board: what a mode wants it to show, and small pictures of one.

use super::html::{Html, el};
use super::icons::Icon;
use super::spotlight::Spotlight;
use super::words::{Text, Words};
use crate::base::motion::Motion;
use pocket2048::{Board, Direction, Size};

#[derive(Clone, Copy)]
pub struct Scene {
    pub board: Board,
    pub motion: Motion,
    /// The move that the engine advises.
    pub arrow: Option<Direction>,
    pub spotlight: Spotlight,
}

impl Scene {
    /// A board with nothing drawn over it.
    pub fn of(board: Board, motion: Motion) -> Scene {
        Scene { board, motion, arrow: None, spotlight: Spotlight::default() }
    }
}

/// The class that colours a tile. Tiles above 131072 share the last one.
pub fn tile_class(exponent: u8) -> String {
    format!("t{}", exponent.min(18))
}

/// The variables that the style sheet lays a board out by.
pub fn size_style(size: Size) -> String {
    format!("--rows:{};--cols:{}", size.rows(), size.cols())
}

/// The frame of the large board. The browser fills `#cells` and `#tiles` itself, from [`super::sprites::Tiles`].
pub fn board<M>(scene: &Scene, words: &Words) -> Html<M> {
    let name = words.get(Text::Board);
    el("div", "")
        .id("board")
        .attr("role", "group")
        .attr("tabindex", "0")
        .label(name)
        .child(el("table", "").id("cells").attr("role", "table").label(name))
        .child(el("div", "").id("tiles").flag("aria-hidden", true))
        .children(scene.spotlight.rings(&scene.board, words))
        .children(scene.arrow.map(|direction| arrow(direction, "").id("arrow")))
}

/// A badge on the edge of the board that a move goes to.
pub fn arrow<M>(direction: Direction, class: &str) -> Html<M> {
    el("div", &format!("arrow {class}")).attr("data-direction", direction.name()).child(Icon::arrow(direction).view())
}

/// A board as coloured squares.
pub fn thumbnail<M>(board: &Board, words: &Words) -> Html<M> {
    el("span", "thumbnail")
        .attr("role", "img")
        .label(&words.fill(Text::TopTile, &[&board.top_tile().to_string()]))
        .attr("style", &size_style(board.size()))
        .children(board.size().cells().map(|cell| el("i", &tile_class(board.exponent(cell)))))
}

/// A tile's number in its colour, within a line of text.
pub fn chip<M>(tile: u64) -> Html<M> {
    el("b", &format!("chip {}", tile_class(tile.max(1).ilog2() as u8))).text(&tile.to_string())
}
