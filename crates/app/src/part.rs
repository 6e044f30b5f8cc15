//! The seam between the app and its modes and panels. A part keeps its own state and messages, and reaches the rest of
//! the page only through the [`Host`].

use crate::analyst::{Answer, Ticket};
use crate::base::keys::KeyPress;
use crate::host::Host;
use crate::ui::board::Scene;
use crate::ui::html::{Html, Parcel};
use crate::ui::words::Text;
use pocket2048::{Direction, Game};
use pocket2048_store::{Event, Marks, Save};
use std::any::Any;

pub trait Part: 'static {
    /// What its controls send.
    type Message: 'static;

    fn update(&mut self, message: Self::Message, host: &mut Host);

    /// Runs after every action, for what follows from state that the part does not own.
    fn refresh(&mut self, _: &mut Host) {}

    /// Hears each event of the store.
    fn hear(&mut self, _: &Event, _: &mut Host) {}

    /// While this holds, the store keeps its list of games read and up to date.
    fn needs_catalog(&self, _: &Host) -> bool {
        false
    }
}

/// A [`Part`] whose type the app does not know.
pub trait AnyPart: Any {
    fn deliver(&mut self, parcel: Parcel, host: &mut Host);
    fn pass_refresh(&mut self, host: &mut Host);
    fn pass_event(&mut self, event: &Event, host: &mut Host);
    fn wants_catalog(&self, host: &Host) -> bool;
}

impl<P: Part> AnyPart for P {
    fn deliver(&mut self, parcel: Parcel, host: &mut Host) {
        self.update(*parcel.downcast().expect("a part's view holds only its own messages"), host);
    }

    fn pass_refresh(&mut self, host: &mut Host) {
        self.refresh(host);
    }

    fn pass_event(&mut self, event: &Event, host: &mut Host) {
        self.hear(event, host);
    }

    fn wants_catalog(&self, host: &Host) -> bool {
        self.needs_catalog(host)
    }
}

/// The message of a part that has none.
pub enum Never {}

/// What fills the page. One is always in force.
pub trait Mode: AnyPart {
    fn view(&self, host: &Host) -> Screen;

    fn scene(&self, host: &Host) -> Scene;

    /// An arrow key, a swipe or a direction button.
    fn steer(&mut self, direction: Direction, host: &mut Host);

    /// It hears every key first, and returns whether that was its own.
    fn key(&mut self, press: &KeyPress, host: &mut Host) -> bool;

    /// How many times Back must be pressed to reach the running game.
    fn depth(&self) -> u32 {
        0
    }

    /// Whether the board is the running game's.
    fn is_live(&self) -> bool {
        self.depth() == 0
    }

    /// The game that Share, Statistics and Review are about.
    fn save(&self, host: &Host) -> Save {
        host.session.save().clone()
    }

    /// The line that leads to the board on screen, for a copy to start from.
    fn line(&self, host: &Host) -> (Game, Marks) {
        (host.session.game().clone(), host.session.save().notes.marks)
    }

    /// The analyst's answer to one of its questions.
    fn answered(&mut self, _: Ticket, _: Answer, _: &mut Host) {}

    /// The time asked for with [`Host::step_after`] has passed.
    fn step(&mut self, _: &mut Host) {}

    /// A tap on no control, a dialog or a failure of the engine: whatever runs by itself should stop.
    fn interrupt(&mut self, _: &mut Host) {}

    /// Back or Escape, at a depth of more than one.
    fn back(&mut self, _: &mut Host) {}
}

/// A page of the one dialog.
pub trait Panel: AnyPart {
    fn view(&self, host: &Host) -> Sheet;
}

/// A mode's view, around the board.
pub struct Layout<M> {
    /// `data-mode` in the style sheet.
    pub name: &'static str,
    /// Above the board, or at the top of the side column.
    pub top: Vec<Html<M>>,
    /// Laid over the board.
    pub overlay: Option<Html<M>>,
    /// Below the board and before any notice, so that none ever hides it.
    pub lead: Vec<Html<M>>,
    pub rest: Vec<Html<M>>,
}

pub struct Screen(pub(crate) Layout<Never>);

impl Screen {
    /// Naming the part proves that the controls send its messages.
    pub fn new<P: Part>(_: &P, layout: Layout<P::Message>) -> Screen {
        let all = |pieces: Vec<Html<P::Message>>| pieces.into_iter().map(Html::retyped).collect();
        let Layout { name, top, overlay, lead, rest } = layout;
        Screen(Layout { name, top: all(top), overlay: overlay.map(Html::retyped), lead: all(lead), rest: all(rest) })
    }
}

/// A panel's view.
pub struct Sheet {
    pub(crate) title: Text,
    pub(crate) body: Html<Never>,
}

impl Sheet {
    pub fn new<P: Part>(_: &P, title: Text, body: Html<P::Message>) -> Sheet {
        Sheet { title, body: body.retyped() }
    }
}
