//! The one way in: every key, swipe, button, console call and answer is an [`Action`].

use crate::effect::{Effect, PromiseId, Timer};
use crate::input::Pointer;
use crate::library::Browse;
use crate::model::{Mode, Model, Panel};
use crate::notice::{Notice, Speech};
use crate::replay::Study;
use crate::settings::Setting;
use crate::store::batch::Outcome;
use crate::store::head::Mark;
use crate::store::sync::{Opening, Purpose};
use crate::store::{Entries, GameId};
use crate::transfer::Transfer;
use pocket2048::{Direction, Game, Size};

/// What a player or the console asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Move(Direction),
    ConsoleMove(Direction),
    Undo,
    Redo,
    /// Of this size or the present one, and from this seed or a random one.
    NewGame(Option<Size>, Option<String>),
    TodaysGame,
    /// A game that the console has set up or imported. The text is its seed as given.
    Load(Box<Game>, Mark, Option<String>),
    SwitchSize(Size),
    Resume(GameId),
    Hint(Option<PromiseId>),
    ConsoleReview(PromiseId),
    Autoplay,
    /// Any input without another meaning. It stops autoplay.
    Stop,
    Open(Panel),
    Back,
    Close,
    Set(Setting, String),
    NextAutoplaySpeed,
    ReadRow(usize),
    ReadBoard,
    Study(Study),
    Browse(Browse),
    Transfer(Transfer),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Input(Input),
    Pointer(Pointer),
    Timer(Timer),
    Hidden(bool),
    /// The player has turned to another window, which may be another tab of the game.
    FocusLost,
    /// Another tab may have saved something.
    CatchUp,
    /// Another tab changed a setting.
    SettingChanged(Setting, String),
    Leaving,
    /// `None` if the store failed.
    Read(Purpose, Option<Entries>),
    Written(Option<Vec<Outcome>>),
    Answer(u32, Vec<u32>),
    EngineFailed,
    Copied(bool),
}

/// Applies an action that happened at `now`, in milliseconds since 1970.
pub fn update(model: &mut Model, action: Action, now: u64) -> Vec<Effect> {
    model.now = now;
    model.handle(action);
    let is_watching = !model.is_hidden && model.panel.is_none() && model.replay().is_none();
    model.clock.set_running(is_watching, now);
    if model.is_clock_ticking() {
        let shown = model.save().tally.millis + u64::from(model.clock.elapsed(now));
        model.effects.push(Effect::Timer(Timer::Clock, 1000 - (shown % 1000) as u32));
    }
    model.write_changes();
    std::mem::take(&mut model.effects)
}

impl Model {
    pub(crate) fn handle(&mut self, action: Action) {
        match action {
            Action::Input(input) => match &mut self.sync.held {
                Some(held) => held.push(Action::Input(input)),
                None => self.take_input(input),
            },
            Action::Pointer(pointer) => {
                if let Some(input) = self.swipe.track(pointer) {
                    self.handle(Action::Input(input));
                }
            }
            Action::Timer(Timer::Write) | Action::FocusLost => self.allow_write(),
            Action::Timer(Timer::GiveUpLoading) => self.give_up_loading(),
            Action::Timer(Timer::Step) if self.replay().is_some() => self.run_replay(),
            Action::Timer(Timer::Step) => self.ask_for_autoplay_move(),
            Action::Timer(Timer::Clock) => {}
            Action::Hidden(is_hidden) => {
                self.is_hidden = is_hidden;
                if is_hidden {
                    self.allow_write();
                    self.leave_glimpse();
                } else {
                    self.drop_glimpse();
                    self.catch_up();
                }
            }
            Action::CatchUp => self.catch_up(),
            Action::SettingChanged(setting, choice) => self.settings.set(setting, &choice),
            Action::Leaving => {
                self.leave_rescue();
                self.leave_glimpse();
            }
            Action::Read(purpose, entries) => self.take_entries(purpose, entries),
            Action::Written(outcomes) => self.finish_write(outcomes),
            Action::Answer(id, words) => self.take_answer(id, &words),
            Action::EngineFailed => self.fail_jobs(),
            Action::Copied(worked) => self.tell(if worked { Notice::Copied } else { Notice::CopyFailed }),
        }
    }

    fn take_input(&mut self, input: Input) {
        // The dialog reports every closing, also those that the model asked for.
        if input == Input::Close && self.panel.is_none() {
            return;
        }
        if matches!(self.mode, Mode::Autoplay) && input != Input::NextAutoplaySpeed {
            self.mode = Mode::Playing;
            self.say(Speech::AutoplayStopped);
            // The player aimed at a board that has already moved on.
            if matches!(input, Input::Move(_)) {
                return;
            }
        }
        match input {
            Input::Move(direction) if self.replay().is_some() => self.steer_replay(direction),
            Input::Move(direction) => self.play(direction, None),
            Input::ConsoleMove(direction) => self.play(direction, Some(Mark::Console)),
            Input::Undo => self.undo(),
            Input::Redo => self.redo(),
            Input::NewGame(size, seed) => self.new_game(size, seed),
            Input::TodaysGame => self.new_game(None, Some(self.surroundings.locale.day(self.now))),
            Input::Load(game, mark, seed) => self.load(*game, mark, seed),
            Input::SwitchSize(size) => self.open_running(size),
            Input::Resume(id) => self.open(id, Opening::Resume),
            Input::Hint(promise) => self.ask_for_hint(promise),
            Input::ConsoleReview(promise) => self.start_review(self.game().clone(), Some(promise)),
            Input::Autoplay => self.start_autoplay(),
            Input::Stop => {}
            Input::Open(panel) => self.open_panel(panel),
            Input::Back => self.back_to_menu(),
            Input::Close => self.close_panel(),
            Input::Set(setting, choice) => self.change_setting(setting, &choice),
            Input::NextAutoplaySpeed => {
                self.change_setting(Setting::AutoplaySpeed, self.settings.next(Setting::AutoplaySpeed))
            }
            Input::ReadRow(row) => self.say(Speech::Row(row)),
            Input::ReadBoard => self.say(Speech::Board),
            Input::Study(study) => self.study(study),
            Input::Browse(browse) => self.browse(browse),
            Input::Transfer(transfer) => self.transfer(transfer),
        }
    }

    pub(crate) fn change_setting(&mut self, setting: Setting, choice: &str) {
        self.settings.set(setting, choice);
        self.hint = self.hint.filter(|_| self.settings.is_on(Setting::Hints));
        self.effects.push(Effect::SetLocal(setting.name().into(), self.settings.get(setting).into()));
    }

    fn open_panel(&mut self, panel: Panel) {
        self.pause_replay();
        self.panel = Some(panel);
        self.notice = None;
        self.effects.push(Effect::Focus("panel-title"));
        if matches!(panel, Panel::Archive | Panel::Stats) {
            self.open_library();
        }
        if panel == Panel::Archive {
            self.effects.push(Effect::Persist);
        }
    }

    fn back_to_menu(&mut self) {
        let Some(panel) = self.panel.replace(Panel::Menu) else { return };
        self.notice = None;
        self.effects.push(Effect::Focus(Panel::ALL[panel as usize].2));
    }

    pub(crate) fn close_panel(&mut self) {
        if self.panel.take().is_some() {
            self.notice = None;
        }
    }
}
