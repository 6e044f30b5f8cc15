//! A game on the board, move by move. It works on a copy, so its source stays as it is.

use crate::base::keys::KeyPress;
use crate::base::motion::Motion;
use crate::base::route::{Route, Subject};
use crate::host::Host;
use crate::part::{Layout, Mode, Never, Part, Screen};
use crate::ui::board::Scene;
use crate::ui::html::{el, link};
use crate::ui::parts::{menu_button, pad};
use crate::ui::words::Text;
use pocket2048::{Board, Direction};
use pocket2048_store::{Event, Save};

pub struct Study {
    save: Save,
}

impl Study {
    pub fn open(subject: Subject, mut save: Save, _board: Board, host: &mut Host) -> Study {
        match subject {
            Subject::Stored(id) => host.session.store.load(id),
            Subject::Watch => drop(save.game.seek(0)),
            Subject::Review | Subject::SetUp | Subject::Position(_) => {}
        }
        Study { save }
    }
}

impl Part for Study {
    type Message = Never;

    fn update(&mut self, _: Never, _: &mut Host) {}

    fn hear(&mut self, event: &Event, _: &mut Host) {
        if let Event::Loaded(save) = event {
            self.save = (**save).clone();
        }
    }
}

impl Mode for Study {
    fn steer(&mut self, direction: Direction, _: &mut Host) {
        match direction {
            Direction::Left | Direction::Up => self.save.game.undo(),
            Direction::Right | Direction::Down => self.save.game.redo(),
        };
    }

    fn key(&mut self, _: &KeyPress, _: &mut Host) -> bool {
        false
    }

    fn scene(&self, _: &Host) -> Scene {
        Scene { board: *self.save.game.board(), motion: Motion::Still, arrow: None }
    }

    fn view(&self, host: &Host) -> Screen {
        let words = &host.words;
        let leave = link("leave", Route::Play).class("first").text(words.get(Text::BackToGame));
        let top = vec![el("div", "row").id("toolbar").child(leave).child(menu_button(words))];
        Screen::new(self, Layout { name: "study", top, overlay: None, lead: Vec::new(), rest: vec![pad(words)] })
    }
}
