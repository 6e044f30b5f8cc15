//! A browser made of plain values: a store and local storage that tabs share, a worker, and a clock.
#![allow(dead_code)] // Each test file uses some of it.

use pocket2048::{Direction, Engine, Game};
use pocket2048_app::store::Entries;
use pocket2048_app::store::batch::Operation;
use pocket2048_app::text::Locale;
use pocket2048_app::transfer::Transfer;
use pocket2048_app::view::Part;
use pocket2048_app::{Action, Effect, Input, Model, Surroundings, Timer, update, worker};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

struct Plain;

impl Locale for Plain {
    fn number(&self, _: &str, number: f64) -> String {
        number.to_string()
    }
    fn date(&self, _: &str, time: u64) -> String {
        time.to_string()
    }
    fn date_and_time(&self, tag: &str, time: u64) -> String {
        self.date(tag, time)
    }
    fn day(&self, _: u64) -> String {
        "2031-01-31".into()
    }
}

#[derive(Default)]
pub struct Storage {
    pub store: Entries,
    pub local: Entries,
    pub is_failing: bool,
    pub bytes_written: usize,
    pub tabs_opened: u64,
}

#[derive(Clone, Default)]
pub struct Profile(pub Rc<RefCell<Storage>>);

impl Profile {
    /// Another device, whose tabs draw other ids.
    pub fn numbered(number: u64) -> Profile {
        Profile(Rc::new(RefCell::new(Storage { tabs_opened: 1000 * number, ..Storage::default() })))
    }

    pub fn open(&self) -> Tab {
        let mut tab = self.open_slowly();
        tab.settle();
        tab
    }

    /// A tab whose store has not answered yet.
    pub fn open_slowly(&self) -> Tab {
        let mut storage = self.0.borrow_mut();
        storage.tabs_opened += 1;
        let surroundings = Surroundings {
            entropy: storage.tabs_opened,
            languages: vec!["en-GB".into()],
            address: Some("https://example.org/2048.html".into()),
            saves_follow_path: false,
            local: storage.local.clone(),
            locale: Box::new(Plain),
        };
        let now = 1_000_000 * storage.tabs_opened;
        let (model, effects) = Model::new(surroundings, now);
        Tab {
            model,
            profile: self.clone(),
            now,
            waiting: effects.into(),
            timers: Vec::new(),
            outputs: Vec::new(),
            engine: Some(Engine::new()),
        }
    }

    pub fn stored_games(&self) -> usize {
        self.0.borrow().store.game_ids().count()
    }
}

pub struct Tab {
    pub model: Model,
    profile: Profile,
    pub now: u64,
    waiting: VecDeque<Effect>,
    timers: Vec<Timer>,
    /// Downloads, copies and settled promises.
    pub outputs: Vec<Effect>,
    /// `None` for a worker that fails.
    pub engine: Option<Engine>,
}

impl Tab {
    /// Leaves the effects waiting.
    pub fn act(&mut self, action: Action) {
        self.waiting.extend(update(&mut self.model, action, self.now));
    }

    pub fn send(&mut self, input: Input) {
        self.act(Action::Input(input));
        self.settle();
    }

    /// Presses the control with this `data-do`.
    pub fn press(&mut self, command: &str) {
        self.send(Input::from_control(command).unwrap());
    }

    pub fn import(&mut self, text: &str) {
        self.send(Input::Transfer(Transfer::Text(text.into())));
    }

    pub fn legal_moves(&self) -> Vec<Direction> {
        Direction::ALL.into_iter().filter(|&direction| self.game().board().slide(direction).is_some()).collect()
    }

    /// Half a second apart, until the game ends.
    pub fn play(&mut self, moves: usize) {
        for _ in 0..moves {
            let legal = self.legal_moves();
            self.now += 500;
            legal
                .get(self.game().moves() % legal.len().max(1))
                .into_iter()
                .for_each(|&direction| self.send(Input::Move(direction)));
        }
    }

    pub fn game(&self) -> &Game {
        self.model.game()
    }

    /// Carries out effects until none is left, letting pending writes through.
    pub fn settle(&mut self) {
        loop {
            while self.step() {}
            if self.profile.0.borrow().is_failing || !self.fire(Timer::Write) {
                return;
            }
        }
    }

    pub fn fire(&mut self, timer: Timer) -> bool {
        let was_set = self.timers.contains(&timer);
        self.timers.retain(|&other| other != timer);
        was_set.then(|| self.act(Action::Timer(timer))).is_some()
    }

    /// Closes the page: local storage is still written, and transactions are not.
    pub fn close(mut self) {
        self.act(Action::Leaving);
        self.waiting.retain(|effect| !matches!(effect, Effect::Write(_)));
        while self.step() {}
    }

    pub fn step(&mut self) -> bool {
        let Some(effect) = self.waiting.pop_front() else { return false };
        self.carry_out(effect).into_iter().for_each(|answer| self.act(answer));
        true
    }

    fn carry_out(&mut self, effect: Effect) -> Option<Action> {
        let storage = &mut *self.profile.0.borrow_mut();
        match effect {
            Effect::Read(purpose, _) if storage.is_failing => return Some(Action::Read(purpose, None)),
            Effect::Write(_) if storage.is_failing => return Some(Action::Written(None)),
            Effect::Read(purpose, prefixes) => {
                let mut entries = Entries::default();
                prefixes.iter().for_each(|prefix| entries.set_all(storage.store.under(prefix)));
                return Some(Action::Read(purpose, Some(entries)));
            }
            Effect::Write(batch) => {
                let mut found = Entries::default();
                for key in batch.keys_to_read() {
                    storage.store.get(&key).into_iter().for_each(|value| found.set(key.clone(), value.into()));
                }
                let (operations, outcomes) = batch.resolve(&found);
                for operation in operations {
                    match operation {
                        Operation::Put(key, value) => {
                            storage.bytes_written += value.len();
                            storage.store.set(key, value);
                        }
                        Operation::RemoveUnder(prefix) => storage.store.remove_under(&prefix),
                    }
                }
                return Some(Action::Written(Some(outcomes)));
            }
            Effect::Ask(id, request) => {
                return Some(self.engine.as_mut().map_or(Action::EngineFailed, |engine| {
                    Action::Answer(id, worker::answer(engine, &request).unwrap())
                }));
            }
            Effect::SetLocal(key, value) => storage.local.set(key, value),
            Effect::RaiseLocal(key, number) => storage.local.set(key, number.to_string()),
            Effect::RemoveLocal(key) => storage.local.remove_under(&key),
            Effect::Rescue { key, text, replaces } => {
                storage.local.set(key, text);
                replaces.iter().for_each(|key| storage.local.remove_under(key));
            }
            Effect::Timer(timer, _) => self.timers.push(timer),
            Effect::Copy(_) | Effect::Download { .. } | Effect::Settle(..) => self.outputs.push(effect),
            Effect::Ready | Effect::TellOtherTabs | Effect::Persist | Effect::Focus(_) => {}
        }
        None
    }

    fn patch(&self, id: &str, is_wanted: impl Fn(Part) -> bool) -> Option<String> {
        self.model
            .patches()
            .into_iter()
            .find(|patch| patch.id == id && is_wanted(patch.part))
            .unwrap_or_else(|| panic!("no patch for {id}"))
            .value
    }

    /// The text or markup of an element.
    pub fn shows(&self, id: &str) -> String {
        self.patch(id, |part| matches!(part, Part::Text | Part::Html)).unwrap().trim().into()
    }

    pub fn attribute(&self, id: &str, name: &'static str) -> Option<String> {
        self.patch(id, |part| part == Part::Attribute(name))
    }

    /// The commands of the buttons in an element that start like this.
    pub fn buttons(&self, id: &str, start: &str) -> Vec<String> {
        let markup = self.shows(id);
        let commands = markup.split("data-do=\"").skip(1).map(|rest| rest.split('"').next().unwrap());
        commands.filter(|command| command.starts_with(start)).map(str::to_owned).collect()
    }

    pub fn backup(&mut self) -> String {
        self.press("backup");
        let Some(Effect::Download { bytes, .. }) = self.outputs.pop() else { panic!("no download") };
        String::from_utf8(bytes).unwrap()
    }
}
