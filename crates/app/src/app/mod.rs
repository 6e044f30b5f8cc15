//! The loop of the page: each action goes to the part that it is for, and all that it sets off runs its course.

mod events;
mod input;
mod routes;

use crate::analyst::{Analyst, Asker, Failure};
use crate::base::effect::{Effect, Timer, Value};
use crate::base::entered::Entered;
use crate::base::keys::KeyPress;
use crate::base::platform::{Locale, Platform};
use crate::base::pointer::{Gesture, Gestures, Pointer};
use crate::base::route::PanelKind;
use crate::base::settings::Settings;
use crate::console::{self, Call, Changes};
use crate::frame::{self, View};
use crate::grader::{Attention, Grader};
use crate::host::Host;
use crate::modes::play::Play;
use crate::opening::Opening;
use crate::part::{AnyPart, Mode, Panel};
use crate::session::Session;
use crate::transfer::{self, Incoming, Link};
use crate::ui::words::{Text, Words};
use pocket2048::internal::Random;
use pocket2048_store::{Entries, Reply, Store};

/// What the browser knows at the start.
pub struct Surroundings {
    /// Random bits, from which this tab draws its seeds and ids.
    pub entropy: u64,
    pub platform: Platform,
    /// This game's entries in local storage, without their prefix.
    pub local: Entries,
    /// The lines of words/, as the page holds them.
    pub wording: String,
    pub locale: Box<dyn Locale>,
}

pub enum Action {
    Key(KeyPress),
    Pointer(Pointer),
    /// A button was pressed, a form sent or a field changed.
    Control {
        id: String,
        value: String,
        by_pointer: bool,
    },
    /// The browser's Back, or its own way of closing the dialog.
    Back,
    DialogClosed,
    Incoming(Incoming),
    Timer(Timer),
    /// Another tab stored this word under this key.
    SettingChanged(String, String),
    Store(Reply),
    /// The worker's report. It is empty if the worker failed.
    Worker(Vec<u8>),
    Copied(bool),
    /// A file of this name was downloaded rather than shared.
    Downloaded(String),
}

impl Action {
    fn is_players(&self) -> bool {
        matches!(
            self,
            Action::Key(_) | Action::Pointer(_) | Action::Control { .. } | Action::Back | Action::Incoming(_)
        )
    }
}

pub struct App {
    host: Host,
    mode: Box<dyn Mode>,
    panel: Option<(PanelKind, Box<dyn Panel>)>,
    gestures: Gestures,
    grader: Grader,
    opening: Opening,
    link: Link,
    changes: Changes,
    /// What the player did while the game that it was meant for was being read.
    held: Vec<Action>,
    /// Whether the store has given the first game, or play has begun without it.
    has_opened: bool,
    is_hidden: bool,
    checked: events::Checked,
}

impl App {
    /// `now` is in milliseconds since 1970, here and below.
    pub fn start(surroundings: Surroundings, now: u64) -> (App, Vec<Effect>) {
        let Surroundings { entropy, platform, local, wording, locale } = surroundings;
        let mut settings = Settings::DEFAULT;
        for (key, _) in Settings::DEFAULT.stored() {
            settings.take_stored(key, local.get(key).map_or("", String::as_str));
        }
        let (mut random, block) = (Random::new(entropy), &platform.rules_block);
        let host = Host {
            session: Session::new(Store::open(random.seed().0, &local, now, block.size, block.rules)),
            analyst: Analyst::default(),
            settings,
            entered: Entered::read(&local),
            words: Words::new(wording, platform.languages.clone(), locale, settings.language),
            platform,
            notices: Default::default(),
            speech: Default::default(),
            random,
            now,
            effects: Vec::new(),
            route: None,
        };
        let mut app = App {
            host,
            mode: Box::new(Play::default()),
            panel: None,
            gestures: Gestures::default(),
            grader: Grader::default(),
            opening: Opening::default(),
            link: Link::default(),
            changes: Changes::default(),
            held: Vec::new(),
            has_opened: false,
            is_hidden: false,
            checked: Default::default(),
        };
        let effects = app.finish();
        (app, effects)
    }

    pub fn update(&mut self, action: Action, now: u64) -> Vec<Effect> {
        self.set_time(now);
        self.take(action);
        self.finish()
    }

    pub fn call(&mut self, call: Call, now: u64) -> (Result<Value, String>, Vec<Effect>) {
        self.set_time(now);
        if call.is_input() {
            self.host.notices.player_acted();
            self.show_running_game();
        }
        (console::obey(call, &mut self.host), self.finish())
    }

    /// `None` while there is nothing to draw: a returning player should not see a new game before their own.
    pub fn view(&self) -> Option<View> {
        let panel = self.panel.as_ref().map(|(kind, panel)| (*kind, panel.view(&self.host)));
        (self.has_opened || !self.host.session.store.has_games()).then(|| frame::view(&*self.mode, panel, &self.host))
    }

    /// How many times Back has something to close.
    pub fn depth(&self) -> u32 {
        u32::from(self.panel.is_some()) + self.mode.depth()
    }

    fn set_time(&mut self, now: u64) {
        self.host.now = now;
        self.host.session.store.set_time(now);
    }

    fn take(&mut self, action: Action) {
        if action.is_players() && self.host.session.store.is_opening() {
            if matches!(&action, Action::Key(press) if !press.in_field && press.direction(false).is_some()) {
                self.host.effects.push(Effect::PreventDefault);
            }
            return self.held.push(action);
        }
        if action.is_players() {
            self.host.notices.player_acted();
        }
        match action {
            Action::Key(press) => self.take_key(&press),
            Action::Pointer(pointer) => {
                match self.gestures.track(pointer, self.host.platform.rules_block.swipe, self.host.now) {
                    Some(Gesture::Swipe(direction)) => self.mode.steer(direction, &mut self.host),
                    Some(Gesture::Tap) => self.mode.interrupt(&mut self.host),
                    None => {}
                }
            }
            Action::Control { id, value, by_pointer } => {
                if !by_pointer || self.gestures.allows(&id) {
                    self.use_control(&id, value);
                }
            }
            Action::Back => self.back(),
            Action::DialogClosed => self.close_panel(),
            Action::Incoming(incoming) => transfer::receive(incoming, &mut self.link, &mut self.host),
            Action::Timer(Timer::Step) => self.mode.step(&mut self.host),
            // The view and the grader read the time.
            Action::Timer(Timer::Clock | Timer::Idle) => {}
            Action::SettingChanged(key, word) => {
                let mut settings = self.host.settings;
                settings.take_stored(&key, &word);
                self.host.follow_settings(settings);
            }
            Action::Store(reply) => {
                if let Reply::Hidden(is_hidden) = reply {
                    self.is_hidden = is_hidden;
                }
                self.host.session.store.handle(reply);
            }
            Action::Worker(report) => self.take_report(&report),
            Action::Downloaded(name) => transfer::tell_downloaded(&name, &mut self.host),
            Action::Copied(worked) => self.host.tell(if worked { Text::Copied } else { Text::CopyFailed }),
        }
    }

    fn take_report(&mut self, report: &[u8]) {
        let host = &mut self.host;
        match host.analyst.take_report(report) {
            Ok(Some((Asker::Mode, ticket, answer))) => self.mode.answered(ticket, answer, host),
            Ok(Some((Asker::Console(promise), _, answer))) => console::answered(promise, answer, host),
            Ok(Some((Asker::Idle, _, answer))) => self.grader.answered(answer, host),
            Ok(None) => {}
            Err(Failure(askers)) => {
                for asker in askers {
                    if let Asker::Console(promise) = asker {
                        console::settle(promise, Err("the engine's worker failed".into()), host);
                    }
                }
                self.mode.interrupt(host);
                host.tell(Text::EngineFailed);
            }
        }
    }

    /// Lets all that the action set off run its course, and gives what is left for the browser.
    fn finish(&mut self) -> Vec<Effect> {
        self.settle();
        if self.has_opened {
            self.opening.go_on(&mut self.host);
            self.settle();
        }
        while !self.held.is_empty() && !self.host.session.store.is_opening() {
            let action = self.held.remove(0);
            self.take(action);
            self.settle();
        }
        self.refresh();
        self.watch_catalog();

        let host = &mut self.host;
        if self.panel.is_some() {
            // It would be heard when the dialog closes.
            host.say(String::new());
        }
        host.effects.extend(host.analyst.next_order().map(Effect::Ask));
        std::mem::take(&mut host.effects)
    }

    /// Tells the clock, the parts and the grader what is now on screen.
    fn refresh(&mut self) {
        let is_watching = self.mode.is_live() && self.panel.is_none() && !self.is_hidden;
        self.host.session.clock.set_running(is_watching, self.host.now);
        self.check_readings();
        self.for_each_part(|part, host| part.pass_refresh(host));
        let attention = match self.mode.is_live() {
            _ if self.panel.is_some() || self.is_hidden => Attention::Elsewhere,
            true => Attention::Game,
            false => Attention::Coach,
        };
        self.grader.refresh(attention, &mut self.host);
        self.settle();
    }

    /// The list of games is slow to read, so the store keeps it only while some part wants it.
    fn watch_catalog(&mut self) {
        let host = &mut self.host;
        let is_wanted = self.panel.as_ref().is_some_and(|(_, panel)| panel.wants_catalog(host))
            || self.mode.wants_catalog(host)
            || self.link.wants_catalog(host)
            || self.grader.needs_catalog();
        host.session.store.watch_catalog(is_wanted);
        self.settle();
    }

    /// A route may change the store, and an event of the store may lead somewhere.
    fn settle(&mut self) {
        loop {
            if let Some(route) = self.host.route.take() {
                self.follow(route);
                continue;
            }
            self.host.effects.extend(self.host.session.store.take_requests().into_iter().map(Effect::Store));
            if !self.take_events() {
                if self.has_opened {
                    self.changes.report(&mut self.host);
                }
                return;
            }
        }
    }

    fn for_each_part(&mut self, mut visit: impl FnMut(&mut dyn AnyPart, &mut Host)) {
        visit(&mut *self.mode, &mut self.host);
        visit(&mut self.link, &mut self.host);
        if let Some((_, panel)) = &mut self.panel {
            visit(&mut **panel, &mut self.host);
        }
    }
}
