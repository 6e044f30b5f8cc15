//! Setting up a board. Choosing a tile fills the marked cell and moves on, so a full board takes one tap a cell.

use super::{game_at, guide};
use crate::host::Host;
use crate::modes::study;
use crate::part::Layout;
use crate::ui::board::tile_class;
use crate::ui::guide::{bottom_row, middle, top_bar};
use crate::ui::html::{Html, button, el, field};
use crate::ui::parts::{menu_button, note, size_steppers};
use crate::ui::refusals;
use crate::ui::spotlight::cell_style;
use crate::ui::words::{Text, Words};
use pocket2048::{Board, Cell, Direction, Game, ImportError, Size};

/// The palette goes up to 131072. Larger tiles can be typed.
const PALETTE: u8 = 18;

pub struct Editor {
    board: Board,
    /// The board that was on screen before the editor.
    source: Board,
    cursor: Cell,
    /// The digits typed for the marked cell so far. They become its tile as soon as they make one.
    digits: String,
    /// A whole board, as it is being typed or pasted. It is on the board as soon as it makes one.
    text: String,
    text_error: Option<ImportError>,
}

pub enum Message {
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
    UseSource,
}

impl From<Message> for study::Message {
    fn from(message: Message) -> study::Message {
        study::Message::Editor(message)
    }
}

impl Message {
    pub fn of_key(key: &str) -> Option<Message> {
        match key.as_bytes() {
            [digit @ b'0'..=b'9'] => Some(Message::Digit(char::from(*digit))),
            b" " | b"," => Some(Message::Next),
            b"Backspace" | b"Delete" => Some(Message::Erase),
            _ => None,
        }
    }
}

/// The tiles of `board` that fit on this size.
fn resized(board: &Board, size: Size) -> Option<Board> {
    Board::from_exponents(size, &size.cells().map(|cell| board.exponent(cell)).collect::<Vec<u8>>()).ok()
}

impl Editor {
    pub fn new(board: Board, source: Board) -> Editor {
        let cursor = Cell { row: 0, col: 0 };
        Editor { board, source, cursor, digits: String::new(), text: String::new(), text_error: None }
    }

    pub fn board(&self) -> Board {
        self.board
    }

    /// `None` for a game's board that nobody has touched, which must not take the place of one entered earlier.
    pub fn entered_board(&self, host: &Host) -> Option<Board> {
        (self.board != self.source || host.entered.board() == Some(self.board)).then_some(self.board)
    }

    /// The board as a game to analyse, or why it is none.
    pub fn finish(&self, words: &Words) -> Result<Game, String> {
        if let Some(error) = &self.text_error {
            return Err(words.fill(Text::NotABoard, &[&refusals::cause(error, words)]));
        }
        game_at(self.board).ok_or_else(|| words.get(Text::PlaceATile).into())
    }

    fn start_from(&mut self, board: Option<Board>) {
        *self = Editor::new(board.unwrap_or(self.board), self.source);
    }

    fn read(&mut self, text: String) {
        self.text_error = None;
        match Game::import(&text) {
            Ok(game) => self.start_from(Some(*game.board())),
            Err(ImportError::Empty) => {}
            Err(error) => self.text_error = Some(error),
        }
        self.text = text;
    }

    pub fn update(&mut self, message: Message, host: &mut Host) {
        let (size, digits) = (self.board.size(), std::mem::take(&mut self.digits));
        match message {
            Message::Mark(cell) => self.cursor = cell,
            Message::MoveCursor(direction) => self.move_cursor(direction),
            Message::Fill(value) => {
                self.fill(value);
                self.mark_next();
            }
            Message::Digit(digit) => {
                self.digits = format!("{digits}{digit}");
                self.digits.parse().into_iter().for_each(|value| self.fill(value));
            }
            Message::Next if digits.is_empty() || digits.parse() == Ok(self.board.value(self.cursor)) => {
                self.mark_next()
            }
            Message::Next => return host.tell_with(host.words.fill(Text::TypedNoTile, &[&digits]), None),
            Message::Erase => self.fill(0),
            Message::Clear => self.start_from(Board::from_exponents(size, &vec![0; size.area()]).ok()),
            Message::Resize(size) => self.start_from(resized(&self.board, size)),
            Message::UseSource => self.start_from(Some(self.source)),
            Message::Text(text) => return self.read(text),
        }
        host.notices.drop_old();
        host.say(self.describe(self.cursor, &host.words));
    }

    /// A number that is no tile, or one too large for the board, changes nothing.
    fn fill(&mut self, value: u64) {
        self.board = self.board.with_value(self.cursor, value).unwrap_or(self.board);
        // The text no longer says what is on the board.
        (self.text, self.text_error) = (String::new(), None);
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

    fn cells(&self, words: &Words) -> Html<study::Message> {
        let is_unfinished = self.digits.parse() != Ok(self.board.value(self.cursor));
        let spot = |cell: Cell| {
            let is_marked = cell == self.cursor;
            button(&format!("spot-{}-{}", cell.row + 1, cell.col + 1), Message::Mark(cell).into())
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

    pub fn layout(&self, back: Html<study::Message>, words: &Words) -> Layout<study::Message> {
        let tile = |exponent: u8| {
            let value = (1u64 << exponent) & !1;
            let name = if value == 0 { words.get(Text::Empty).into() } else { value.to_string() };
            let class = format!("{} d{}", tile_class(exponent), value.to_string().len());
            button(&format!("tile-{value}"), Message::Fill(value).into()).class(&class).text(&name)
        };
        let palette = el("div", "").id("palette").attr("role", "group").label(words.get(Text::Palette));
        let text = field("textarea", "board-text", &self.text, |text| Message::Text(text).into()).attr("rows", "4");
        let restore = button("use-source", Message::UseSource.into()).text(words.get(Text::UseGameBoard));
        let tools = middle(words.get(Text::SetUpBoard))
            .child(palette.children((0..PALETTE).map(tile)))
            .child(note(words.get(Text::EditorNote)))
            .child(size_steppers(self.board.size(), |size| Message::Resize(size).into(), words))
            .child(note(words.get(Text::EditorKeys)).id("study-keys"))
            .child(el("label", "").child(el("span", "note").text(words.get(Text::TypeBoard))).child(text))
            .children((self.board != self.source).then_some(restore));
        let clear = button("clear", Message::Clear.into()).text(words.get(Text::ClearBoard));
        let analyse = button("analyse", study::Message::FinishEditing).class("primary").text(words.get(Text::Analyse));
        let bar = top_bar(back, words.get(Text::SetUpBoard), None, Some(menu_button(words)), words).class("dense");
        guide(bar, Some(self.cells(words)), vec![tools, bottom_row(Some(clear), analyse)])
    }
}
