//! The player plays the running game.

mod ending;
mod moments;
mod splits;
mod standing;
mod view;

use crate::analyst::{Answer, Asker, Question, Ticket};
use crate::base::effect::{Effect, Timer};
use crate::base::gamepad;
use crate::base::keys::KeyPress;
use crate::base::motion::Motion;
use crate::base::route::{PanelKind, Route};
use crate::base::sound::Cue;
use crate::corner_warning::CornerWarning;
use crate::feedback;
use crate::host::Host;
use crate::part::{Mode, Part, Screen};
use crate::session::daily;
use crate::session::records::LEAST_MOVES;
use crate::ui::board::Scene;
use crate::ui::spotlight::{Spotlight, Tone};
use crate::ui::words::Text;
use pocket2048::{Board, Direction};
use splits::Splits;
use standing::Standing;

/// The record that the player has heard how this browser treats saves.
const TOLD_OF_EVICTION: &str = "told-of-eviction";

#[derive(Default)]
pub struct Play {
    /// The board that a hint is on its way for.
    asking: Option<(Ticket, Board)>,
    splits: Splits,
    standing: Standing,
    warning: CornerWarning,
}

pub enum Message {
    NewGame,
    Undo,
    Redo,
    Hint,
    /// Another attempt at the same day's game.
    ReplayDay,
}

impl Play {
    fn ask_for_hint(&mut self, host: &mut Host) {
        let board = *host.session.game().board();
        if !host.settings.hints {
            host.say(host.words.get(Text::SaidHintsAreOff).into());
        } else if self.asking.is_none() && !board.is_over() {
            self.asking = Some((host.analyst.ask(Question::Hint(board), Asker::Mode), board));
        }
    }

    /// Does something that may change the board, and lets the player hear and feel it if it did.
    fn with_feedback(host: &mut Host, act: impl FnOnce(&mut Host)) {
        let earlier = host.session.motion;
        act(host);
        let game = host.session.game();
        match host.session.motion {
            motion if motion == earlier => {}
            _ if host.session.won_at == Some(game.moves()) => feedback::give(Cue::Win, false, host),
            Motion::Forward(before, turn) => {
                let is_over = game.board().is_over();
                feedback::after_move(&before, turn, host);
                if is_over {
                    feedback::give(Cue::GameOver, false, host);
                }
            }
            _ => feedback::give(Cue::Slide, false, host),
        }
    }

    /// Wakes the page when the time on screen has its next digit, and not at all while none is counting.
    fn keep_time(host: &mut Host) {
        let unit = if host.settings.splits { 100 } else { 1000 };
        let is_shown = host.settings.splits || host.settings.pace;
        if is_shown && host.session.is_timed() && host.session.clock.is_ticking(host.now) {
            let millis = unit - host.session.millis(host.now) % unit;
            host.effects.push(Effect::Timer(Timer::Clock, millis as u32));
        }
    }

    /// The end of a real game is the first moment when there is something to lose and nothing to interrupt.
    fn warn_of_eviction(host: &mut Host) {
        let (game, store) = (host.session.game(), &host.session.store);
        let is_untold = store.records().is_some_and(|records| records.get(TOLD_OF_EVICTION).is_none());
        if host.platform.evicts_saves && is_untold && game.board().is_over() && game.moves() >= LEAST_MOVES {
            host.session.store.set_record(TOLD_OF_EVICTION, "1");
            let offer = (Text::BackUp, Route::Panel(PanelKind::Backup));
            host.tell_with(host.words.get(Text::EvictionNote).into(), Some(offer));
        }
    }
}

impl Part for Play {
    type Message = Message;

    fn update(&mut self, message: Message, host: &mut Host) {
        match message {
            Message::NewGame => host.new_game(host.session.game().size(), None),
            Message::Undo => Play::with_feedback(host, Host::undo),
            Message::Redo => Play::with_feedback(host, Host::redo),
            Message::Hint => self.ask_for_hint(host),
            Message::ReplayDay => {
                if let Some(day) = host.session.day() {
                    daily::start(&mut host.session.store, day);
                }
            }
        }
    }

    fn refresh(&mut self, host: &mut Host) {
        let is_in_vain = |(ticket, board): &mut (Ticket, Board)| {
            board != host.session.game().board() || !host.analyst.is_working_on(*ticket)
        };
        if let Some((ticket, _)) = self.asking.take_if(is_in_vain) {
            host.analyst.cancel(ticket);
        }
        self.splits.refresh(host);
        self.standing.refresh(&host.session);
        Play::keep_time(host);
    }

    fn needs_catalog(&self, host: &Host) -> bool {
        self.splits.is_stale(host)
    }
}

impl Mode for Play {
    fn steer(&mut self, direction: Direction, host: &mut Host) {
        if host.settings.corner_warning && self.warning.stops(direction, host) {
            return;
        }
        Play::with_feedback(host, |host| host.play(direction, None));
        let game = host.session.game();
        if game.board().is_over() || host.session.won_at == Some(game.moves()) {
            // The result has the screen to itself.
            host.notices.drop_old();
        }
        Play::warn_of_eviction(host);
    }

    fn key(&mut self, press: &KeyPress, host: &mut Host) -> bool {
        let message =
            if press.is_shortcut("Y") || (press.is_shortcut("Z") && press.shift) || press.code == gamepad::REDO {
                Message::Redo
            } else if press.is_shortcut("Z") || press.code == gamepad::UNDO {
                Message::Undo
            } else if !press.is_plain() || press.is_repeat {
                return false;
            } else if (press.code == "KeyT" && host.settings.letters) || press.code == gamepad::HINT {
                Message::Hint
            } else if press.code == gamepad::CONFIRM && host.session.game().board().is_over() {
                Message::NewGame
            } else if press.key == "Backspace" && press.shift {
                // Two keys, and neither is near those that move.
                Message::NewGame
            } else {
                return false;
            };
        self.update(message, host);
        true
    }

    fn answered(&mut self, _: Ticket, answer: Answer, host: &mut Host) {
        self.asking = None;
        if let Answer::Hint(hinted) = answer {
            host.show_hint(&hinted);
        }
    }

    fn scene(&self, host: &Host) -> Scene {
        let session = &host.session;
        let arrow = session.advice.as_ref().map(|advice| advice.direction).filter(|_| host.settings.hints);
        let spotlight = Spotlight::on(self.warning.shown(host).map(|warning| warning.cell), Tone::Bad);
        Scene { arrow, spotlight, ..Scene::of(*session.game().board(), session.motion) }
    }

    fn view(&self, host: &Host) -> Screen {
        Screen::new(self, view::layout(self, host))
    }
}
