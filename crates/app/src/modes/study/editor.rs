//! Setting up a board. Choosing a tile fills the marked cell and moves on, so a full board takes one tap a cell.

use super::Message;
use super::view::{cell_style, leave_button};
use crate::host::Host;
use crate::part::Layout;
use crate::ui::board::tile_class;
use crate::ui::coaching::title_bar;
use crate::ui::html::{Html, button, el, field, form};
use crate::ui::parts::{note, size_steppers};
use crate::ui::refusals;
use crate::ui::words::{Text, Words};
use pocket2048::{Board, Cell, Direction, Game, Size};

/// The palette goes up to 131072. Larger tiles can be typed.
const PALETTE: u8 = 18;

pub struct Editor {
    pub board: Board,
    cursor: Cell,
    /// The digits typed for the marked cell so far. They become its tile as soon as they make one.
    digits: String,
    /// A whole board, as it is being typed or pasted.
    text: String,
}

pub enum Edit {
    Mark(Cell),
    MoveCursor(Direction),
    /// Fills the marked cell with this tile or with none, and marks the next.
    Fill(u64),
    Digit(char),
    Next,
    Erase,
    Clear,
    Resize(Size),
    Text(String),
    ReadText,
}

impl Edit {
    pub fn of_key(key: &str) -> Option<Edit> {
        match key.as_bytes() {
            [digit @ b'0'..=b'9'] => Some(Edit::Digit(char::from(*digit))),
            b" " | b"," => Some(Edit::Next),
            b"Backspace" | b"Delete" => Some(Edit::Erase),
            _ => None,
        }
    }
}

/// The tiles of `board` that fit on this size.
fn resized(board: &Board, size: Size) -> Option<Board> {
    Board::from_exponents(size, &size.cells().map(|cell| board.exponent(cell)).collect::<Vec<u8>>()).ok()
}

impl Editor {
    pub fn new(board: Board) -> Editor {
        Editor { board, cursor: Cell { row: 0, col: 0 }, digits: String::new(), text: String::new() }
    }

    pub fn update(&mut self, edit: &Edit, host: &mut Host) {
        let (size, digits) = (self.board.size(), std::mem::take(&mut self.digits));
        match *edit {
            Edit::Mark(cell) => self.cursor = cell,
            Edit::MoveCursor(direction) => self.move_cursor(direction),
            Edit::Fill(value) => {
                self.fill(value);
                self.mark_next();
            }
            Edit::Digit(digit) => {
                self.digits = format!("{digits}{digit}");
                self.digits.parse().into_iter().for_each(|value| self.fill(value));
            }
            Edit::Next if digits.is_empty() || digits.parse() == Ok(self.board.value(self.cursor)) => self.mark_next(),
            Edit::Next => return host.tell_with(host.words.fill(Text::TypedNoTile, &[&digits]), None),
            Edit::Erase => self.fill(0),
            Edit::Clear => {
                *self = Editor::new(Board::from_exponents(size, &vec![0; size.area()]).unwrap_or(self.board))
            }
            Edit::Resize(size) => *self = Editor::new(resized(&self.board, size).unwrap_or(self.board)),
            Edit::Text(ref text) => return self.text.clone_from(text),
            Edit::ReadText => match Game::import(&self.text) {
                Ok(game) => *self = Editor::new(*game.board()),
                Err(error) => {
                    return host.tell_with(refusals::not_imported(&error, &host.words), None);
                }
            },
        }
        host.notices.drop_old();
        host.say(self.describe(self.cursor, &host.words));
    }

    /// A number that is no tile, or one too large for the board, changes nothing.
    fn fill(&mut self, value: u64) {
        self.board = self.board.with_value(self.cursor, value).unwrap_or(self.board);
    }

    fn mark_next(&mut self) {
        let later = self.board.size().cells().skip_while(|&cell| cell != self.cursor).nth(1);
        self.cursor = later.unwrap_or(self.cursor);
    }

    fn move_cursor(&mut self, direction: Direction) {
        let Cell { row, col } = self.cursor;
        let next = match direction {
            Direction::Up => Cell { row: row.saturating_sub(1), col },
            Direction::Down => Cell { row: row + 1, col },
            Direction::Left => Cell { row, col: col.saturating_sub(1) },
            Direction::Right => Cell { row, col: col + 1 },
        };
        if self.board.size().contains(next) {
            self.cursor = next;
        }
    }

    fn describe(&self, cell: Cell, words: &Words) -> String {
        let [row, col] = [cell.row, cell.col].map(|place| (place + 1).to_string());
        let value = self.board.value(cell);
        words.fill(
            Text::CellHolds,
            &[&row, &col, &if value == 0 { words.get(Text::Empty).into() } else { value.to_string() }],
        )
    }

    fn cells(&self, words: &Words) -> Html<Message> {
        let is_unfinished = self.digits.parse() != Ok(self.board.value(self.cursor));
        let spot = |cell: Cell| {
            let is_marked = cell == self.cursor;
            button(&format!("spot-{}-{}", cell.row + 1, cell.col + 1), Message::Edit(Edit::Mark(cell)))
                .flag("aria-current", is_marked)
                // The arrow keys move the mark, so Tab need not visit every cell.
                .attr("tabindex", "-1")
                .attr("style", &cell_style(cell))
                .label(&self.describe(cell, words))
                .children(
                    (is_marked && is_unfinished && !self.digits.is_empty()).then(|| el("b", "").text(&self.digits)),
                )
        };
        el("div", "").id("spots").children(self.board.size().cells().map(spot))
    }

    pub fn layout(&self, host: &Host) -> Layout<Message> {
        let words = &host.words;
        let tile = |exponent: u8| {
            let value = (1u64 << exponent) & !1;
            let name = if value == 0 { words.get(Text::Empty).into() } else { value.to_string() };
            let class = format!("{} d{}", tile_class(exponent), value.to_string().len());
            button(&format!("tile-{value}"), Message::Edit(Edit::Fill(value))).class(&class).text(&name)
        };
        let text =
            field("textarea", "board-text", &self.text, |text| Message::Edit(Edit::Text(text))).attr("rows", "4");
        let typing = form("board-form", Message::Edit(Edit::ReadText))
            .class("stack small")
            .child(el("label", "").child(el("span", "note").text(words.get(Text::TypeBoard))).child(text))
            .child(el("button", "").id("read-board").text(words.get(Text::UseTypedBoard)));
        let tools = el("div", "scrolls coach")
            .id("editor")
            .child(
                el("div", "")
                    .id("palette")
                    .attr("role", "group")
                    .label(words.get(Text::Palette))
                    .children((0..PALETTE).map(tile)),
            )
            .child(note(words.get(Text::EditorNote)))
            .child(size_steppers(self.board.size(), |size| Message::Edit(Edit::Resize(size)), words))
            .child(typing);
        let buttons = el("div", "row even")
            .child(button("clear", Message::Edit(Edit::Clear)).text(words.get(Text::ClearBoard)))
            .child(button("analyse", Message::FinishEditing).class("primary").text(words.get(Text::Analyse)));
        let top =
            vec![title_bar(leave_button(words), words.get(Text::SetUpBoard), &words.size(self.board.size()), words)];
        Layout { name: "study", top, overlay: Some(self.cells(words)), lead: Vec::new(), rest: vec![tools, buttons] }
    }
}
