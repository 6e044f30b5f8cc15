//! The model's one home. Actions queue up, because drawing can move the focus and so raise an event in mid-update.

use crate::dom::{once, window};
use crate::draw::Canvas;
use crate::effects;
use pocket2048_app::{Action, Effect, Input, Model, Timer, update};
use std::cell::RefCell;

/// The longest that a burst of moves keeps the screen reader's text waiting.
const SETTLE_MILLIS: i32 = 90;

struct Page {
    model: Model,
    canvas: Canvas,
    awaits_frame: bool,
    awaits_settling: bool,
}

thread_local! {
    static PAGE: RefCell<Option<Page>> = const { RefCell::new(None) };
    static QUEUE: RefCell<Vec<Action>> = const { RefCell::new(Vec::new()) };
}

pub fn now() -> u64 {
    js_sys::Date::now() as u64
}

/// `None` while the page is busy further up the stack, or after a panic.
fn with_page<T>(work: impl FnOnce(&mut Page) -> T) -> Option<T> {
    PAGE.with(|page| Some(work(page.try_borrow_mut().ok()?.as_mut()?)))
}

pub fn with_model<T>(work: impl FnOnce(&mut Model) -> T) -> Option<T> {
    with_page(|page| work(&mut page.model))
}

pub fn start(model: Model, effects: Vec<Effect>) {
    PAGE.set(Some(Page { model, canvas: Canvas::default(), awaits_frame: false, awaits_settling: false }));
    with_page(|page| page.carry_out(effects, Drawing::AtOnce));
    drain();
}

pub fn send(input: Input) {
    dispatch(Action::Input(input));
}

pub fn dispatch(action: Action) {
    QUEUE.with_borrow_mut(|queue| queue.push(action));
    drain();
}

fn drain() {
    with_page(|page| {
        while let Some(action) = QUEUE.with_borrow_mut(|queue| (!queue.is_empty()).then(|| queue.remove(0))) {
            let drawing = Drawing::after(&action);
            let effects = update(&mut page.model, action, now());
            page.carry_out(effects, drawing);
        }
    });
}

#[derive(Clone, Copy, PartialEq)]
enum Drawing {
    None,
    /// For what comes in bursts.
    NextFrame,
    /// This costs no frame if nothing changed.
    AtOnce,
}

impl Drawing {
    fn after(action: &Action) -> Drawing {
        match action {
            Action::Timer(Timer::Write) | Action::FocusLost => Drawing::None,
            Action::Input(Input::Move(_) | Input::ConsoleMove(_) | Input::Undo | Input::Redo) => Drawing::NextFrame,
            Action::Answer(..) | Action::Timer(Timer::Step) => Drawing::NextFrame,
            _ => Drawing::AtOnce,
        }
    }
}

impl Page {
    fn carry_out(&mut self, effects: Vec<Effect>, drawing: Drawing) {
        let needs_drawing = effects.iter().any(|effect| matches!(effect, Effect::Ready | Effect::Focus(_)));
        if needs_drawing || (drawing == Drawing::AtOnce && !self.awaits_frame) {
            self.draw();
        } else if drawing == Drawing::NextFrame && !std::mem::replace(&mut self.awaits_frame, true) {
            let _ = window().request_animation_frame(&draw_later(|page| page.awaits_frame = false));
        }
        effects.into_iter().for_each(effects::carry_out);
    }

    fn draw(&mut self) {
        if self.canvas.draw(&self.model) && !std::mem::replace(&mut self.awaits_settling, true) {
            let settle = draw_later(|page| page.awaits_settling = false);
            let _ = window().set_timeout_with_callback_and_timeout_and_arguments_0(&settle, SETTLE_MILLIS);
        }
    }
}

fn draw_later(end_wait: fn(&mut Page)) -> js_sys::Function {
    once(move |_| {
        with_page(|page| {
            end_wait(page);
            page.draw();
        });
        drain();
    })
}
