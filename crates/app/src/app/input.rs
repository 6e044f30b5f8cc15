//! Who gets a key, a press of a control, or Back.

use super::App;
use crate::base::effect::Effect;
use crate::base::keys::KeyPress;
use crate::base::route::Route;
use crate::part::AnyPart;
use crate::ui::html::Control;

impl App {
    pub(super) fn take_key(&mut self, press: &KeyPress) {
        if self.panel.is_some() || (press.in_field && press.key != "Escape") {
            return;
        }
        let host = &mut self.host;
        let board = self.mode.scene(host).board;
        let is_reading_key = press.is_plain() && host.settings.letters;
        if self.mode.key(press, host) {
            // The mode has dealt with it.
        } else if let Some(direction) = press.direction(host.settings.letters) {
            // A held key would throw a game away.
            if !press.is_repeat {
                self.mode.steer(direction, host);
            }
            // Someone mashing keys must not find New Game under their Space bar.
            if press.on_button && self.mode.is_live() {
                host.focus("board");
            }
        } else if press.key == "Escape" && !self.mode.is_live() {
            self.back();
        } else if let Some(row) = press.row().filter(|&row| is_reading_key && row < board.size().rows()) {
            host.say(host.words.row(&board, row));
        } else if is_reading_key && press.code == "KeyB" {
            host.say(host.words.whole_board(&board));
        } else {
            return;
        }
        self.host.effects.push(Effect::PreventDefault);
    }

    /// The view says what a control does, so one that is no longer there does nothing.
    pub(super) fn use_control(&mut self, id: &str, value: String) {
        let Some(view) = self.view() else { return };
        let part: &mut dyn AnyPart = match &mut self.panel {
            Some((_, panel)) => &mut **panel,
            None => &mut *self.mode,
        };
        match view.panel.unwrap_or(view.game).into_control(id) {
            Some(Control::Send(parcel)) => part.deliver(parcel, &mut self.host),
            Some(Control::Edit(edited)) => part.deliver(edited(value), &mut self.host),
            Some(Control::Go(route)) => self.host.go(route),
            Some(Control::Steer(direction)) => self.mode.steer(direction, &mut self.host),
            // The dialog's backdrop.
            None if id == "panel" => self.host.go(Route::ClosePanel),
            None => {}
        }
    }

    pub(super) fn back(&mut self) {
        match self.mode.depth() {
            _ if self.panel.is_some() => self.host.go(Route::ClosePanel),
            0 => {}
            1 => self.host.go(Route::Play),
            _ => self.mode.back(&mut self.host),
        }
    }
}
