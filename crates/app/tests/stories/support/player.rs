//! A test acts as a player does, by keys and by the ids of controls, and reads what the view shows.

use super::Tab;
use pocket2048::{Direction, Format, Game};
use pocket2048_app::console::Call;
use pocket2048_app::{Action, Effect, Element, KeyPress, Node, PromiseId, Value, View};

impl Tab {
    pub fn press(&mut self, id: &str) {
        self.type_in(id, "");
    }

    pub fn type_in(&mut self, id: &str, value: &str) {
        assert!(self.has(id), "no #{id} in: {}", self.page_text());
        self.send(Action::Control { id: id.into(), value: value.into(), by_pointer: false });
    }

    /// Opens the menu and presses one of its items.
    pub fn menu(&mut self, id: &str) {
        self.press("open-menu");
        self.press(id);
    }

    /// Presses a control in Settings, such as `set-sound`, and closes the dialog.
    pub fn switch_setting(&mut self, id: &str) {
        self.menu("open-settings");
        self.press(id);
        self.press("close");
    }

    /// Presses a key such as `ArrowLeft`, `KeyT` or `Ctrl+Shift+KeyZ`.
    pub fn key(&mut self, chord: &str) {
        let code = chord.rsplit('+').next().unwrap();
        let key = code.strip_prefix("Key").unwrap_or(if code == "Space" { " " } else { code }).into();
        let (command, shift) = (chord.contains("Ctrl+"), chord.contains("Shift+"));
        self.send(Action::Key(KeyPress { code: code.into(), key, command, shift, ..KeyPress::default() }));
    }

    pub fn steer(&mut self, direction: Direction) {
        self.key(["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"][direction as usize]);
    }

    /// Poor moves half a second apart, until the game ends.
    pub fn play(&mut self, moves: usize) {
        for _ in 0..moves {
            let game = self.game();
            let legal: Vec<Direction> = game.board().legal_moves().collect();
            let Some(&direction) = legal.get(game.moves() % legal.len().max(1)) else { return };
            self.wait(500);
            self.steer(direction);
        }
    }

    /// Through the menu.
    pub fn import(&mut self, text: &str) {
        self.menu("open-import");
        self.type_in("import-text", text);
        self.press("import-form");
    }

    pub fn call(&mut self, call: Call) -> Result<String, String> {
        let (result, effects) = self.app.call(call, self.device.now.get());
        self.carry_out(effects);
        result.map(text_of)
    }

    /// Makes a console call that gives a promise, and waits for its JSON or text.
    pub fn promise(&mut self, call: impl FnOnce(PromiseId) -> Call) -> Result<String, String> {
        self.last_promise += 1;
        self.call(call(self.last_promise))?;
        self.wait(1000);
        match self.outputs.pop() {
            Some(Effect::Settle(id, result)) if id == self.last_promise => result.map(text_of),
            _ => panic!("the promise is still waiting"),
        }
    }

    /// The running game.
    pub fn game(&mut self) -> Game {
        Game::import(&self.call(Call::Export(Format::Code)).unwrap()).unwrap()
    }

    pub fn view(&self) -> View {
        self.app.view().expect("there is something to draw")
    }

    /// The dialog if it is open, and otherwise the screen.
    pub fn top(&self) -> Element {
        let view = self.view();
        view.panel.unwrap_or(view.game)
    }

    fn read<T>(&self, id: &str, read: impl FnOnce(&Element) -> T) -> Option<T> {
        descendants(&self.top()).into_iter().find(|element| element.id == id).map(read)
    }

    pub fn has(&self, id: &str) -> bool {
        self.read(id, |_| ()).is_some()
    }

    /// An element's texts, with a space between them.
    pub fn shows(&self, id: &str) -> String {
        self.read(id, text).unwrap_or_else(|| panic!("no #{id} in: {}", self.page_text()))
    }

    pub fn attribute(&self, id: &str, name: &str) -> Option<String> {
        self.read(id, |element| element.attribute(name).map(String::from)).flatten()
    }

    pub fn page_text(&self) -> String {
        text(&self.top())
    }

    pub fn speech(&self) -> String {
        self.view().speech.trim_end().into()
    }

    /// The ids of the controls that start like this.
    pub fn controls(&self, start: &str) -> Vec<String> {
        let top = self.top();
        let controls =
            descendants(&top).into_iter().filter(|element| element.is_control() && element.id.starts_with(start));
        controls.map(|element| element.id.clone()).collect()
    }

    /// The last text that was copied, shared or saved.
    pub fn sent(&mut self) -> String {
        match self.outputs.pop() {
            Some(Effect::Copy(text) | Effect::ShareText(text)) => text,
            Some(Effect::Download(file) | Effect::ShareFile(file)) => String::from_utf8(file.bytes).unwrap(),
            _ => panic!("nothing was sent"),
        }
    }
}

fn text_of(value: Value) -> String {
    match value {
        Value::Json(text) | Value::Text(text) => text,
        Value::Promise(_) => String::new(),
    }
}

/// The element itself first.
pub fn descendants(element: &Element) -> Vec<&Element> {
    let children = element.children.iter().flat_map(|child| match child {
        Node::Element(child) => descendants(child),
        Node::Text(_) => Vec::new(),
    });
    [element].into_iter().chain(children).collect()
}

fn text(element: &Element) -> String {
    let pieces = element.children.iter().map(|child| match child {
        Node::Element(child) => text(child),
        Node::Text(text) => text.clone(),
    });
    pieces.filter(|piece| !piece.is_empty()).collect::<Vec<_>>().join(" ")
}
