//! The app's one home, and when it is drawn.

use crate::dom::{now, once, window};
use crate::draw::Painter;
use crate::timers::after;
use crate::{changes, effects, history, inbox, promises};
use pocket2048_app::console::Call;
use pocket2048_app::{Action, App, Effect, Surroundings, Timer};
use std::cell::RefCell;
use wasm_bindgen::JsValue;

/// The longest that a burst of moves keeps the screen reader's text waiting.
const SETTLE_MILLIS: u32 = 90;

struct Page {
    app: App,
    painter: Painter,
    awaits_frame: bool,
    awaits_settling: bool,
    /// Only those that the app took, so Ctrl and Z count as one.
    keys_since_drawing: u32,
}

thread_local! {
    static PAGE: RefCell<Option<Page>> = const { RefCell::new(None) };
}

#[derive(Clone, Copy, PartialEq)]
enum Drawing {
    Never,
    /// For what comes in bursts.
    NextFrame,
    /// This costs no frame if nothing changed.
    AtOnce,
}

pub fn start(surroundings: Surroundings) {
    let (app, effects) = App::start(surroundings, now());
    let painter = Painter::new();
    PAGE.set(Some(Page { app, painter, awaits_frame: false, awaits_settling: false, keys_since_drawing: 0 }));
    inbox::read_with(|| _ = with_page(|_| {}));
    with_page(|page| page.carry_out(effects, Drawing::AtOnce));
}

/// Does the work and then every action that is waiting. `None` while the page is busy further up the stack, where the
/// actions will be found, and after a panic.
fn with_page<T>(work: impl FnOnce(&mut Page) -> T) -> Option<T> {
    let result = PAGE.with(|page| {
        let mut page = page.try_borrow_mut().ok()?;
        let page = page.as_mut()?;
        let result = work(page);
        page.take_actions();
        Some(result)
    })?;
    changes::dispatch();
    Some(result)
}

pub fn call(call: Call) -> Result<JsValue, String> {
    let drawing = match call {
        Call::State | Call::Export(_) => Drawing::Never,
        _ => Drawing::NextFrame,
    };
    let obey = |page: &mut Page| {
        let (result, effects) = page.app.call(call, now());
        let result = result.map(promises::to_js);
        page.carry_out(effects, drawing);
        result
    };
    with_page(obey).unwrap_or_else(|| Err("the game is busy".into()))
}

/// Whether the browser's Back has something to close.
pub fn can_go_back() -> bool {
    with_page(|page| page.app.depth() > 0).unwrap_or(false)
}

impl Page {
    fn take_actions(&mut self) {
        while let Some(action) = inbox::take() {
            let comes_in_bursts = matches!(action, Action::Key(_) | Action::Worker(_) | Action::Timer(Timer::Step));
            let effects = self.app.update(action, now());
            self.carry_out(effects, if comes_in_bursts { Drawing::NextFrame } else { Drawing::AtOnce });
        }
    }

    fn carry_out(&mut self, effects: Vec<Effect>, drawing: Drawing) {
        self.keys_since_drawing += u32::from(effects.iter().any(|effect| matches!(effect, Effect::PreventDefault)));
        let needs_drawing = effects.iter().any(|effect| matches!(effect, Effect::Ready | Effect::Focus(_)));
        if needs_drawing || (drawing == Drawing::AtOnce && !self.awaits_frame) {
            self.draw();
        } else if drawing == Drawing::NextFrame && !std::mem::replace(&mut self.awaits_frame, true) {
            let _ = window().request_animation_frame(&once(|_| draw_now(|page| page.awaits_frame = false)));
        }
        history::reserve(self.app.depth());
        effects.into_iter().for_each(effects::carry_out);
    }

    fn draw(&mut self) {
        let is_behind = std::mem::take(&mut self.keys_since_drawing) > 1;
        let has_left_some = self.app.view().is_some_and(|view| self.painter.draw(view, is_behind));
        if has_left_some && !std::mem::replace(&mut self.awaits_settling, true) {
            after(SETTLE_MILLIS, || draw_now(|page| page.awaits_settling = false));
        }
    }
}

fn draw_now(end_wait: fn(&mut Page)) {
    with_page(|page| {
        end_wait(page);
        page.draw();
    });
}
