//! A browser made of plain values: storage that tabs share, a worker, timers and a clock.

mod player;
mod wording;

pub use player::descendants;
use pocket2048::Engine;
use pocket2048_app::*;
use pocket2048_store::fake::{self, Backlog};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
pub use wording::worded;

/// Noon on 31 January 2031.
pub const START: u64 = 1_927_627_200_000;
pub const DAY: u64 = 86_400_000;

struct Plain;

impl Locale for Plain {
    fn number(&self, _: &str, number: f64) -> String {
        number.to_string()
    }
    fn date(&self, _: &str, _: DateStyle, local_time: i64) -> String {
        format!("day {}", (local_time - (START - DAY / 2) as i64).div_euclid(DAY as i64))
    }
    fn local_time(&self, time: u64) -> i64 {
        time as i64
    }
}

/// One browser on one device.
#[derive(Clone)]
pub struct Device {
    pub profile: Rc<RefCell<fake::Profile>>,
    pub now: Rc<Cell<u64>>,
    pub platform: Platform,
    entropy: Rc<Cell<u64>>,
}

impl Device {
    /// Devices with different numbers draw different games.
    pub fn numbered(number: u64) -> Device {
        let platform = Platform { languages: vec!["en-GB".into()], ..Platform::default() };
        Device {
            profile: Rc::default(),
            now: Rc::new(START.into()),
            platform,
            entropy: Rc::new((1000 * number).into()),
        }
    }

    pub fn open(&self) -> Tab {
        let mut tab = self.open_slowly();
        tab.settle();
        tab
    }

    /// A tab whose store has not answered yet.
    pub fn open_slowly(&self) -> Tab {
        self.entropy.set(self.entropy.get() + 1);
        let surroundings = Surroundings {
            entropy: self.entropy.get(),
            platform: self.platform.clone(),
            local: self.profile.borrow().local.clone(),
            wording: WORDING.into(),
            locale: Box::new(Plain),
        };
        let (app, effects) = App::start(surroundings, self.now.get());
        let mut tab = Tab {
            app,
            device: self.clone(),
            backlog: Backlog::default(),
            timers: Vec::new(),
            order: None,
            worker: Some(Worker::new(Engine::new())),
            outputs: Vec::new(),
            focus: String::new(),
            last_promise: 0,
        };
        tab.carry_out(effects);
        tab
    }
}

pub fn open() -> Tab {
    Device::numbered(0).open()
}

pub struct Tab {
    pub app: App,
    pub device: Device,
    backlog: Backlog,
    /// Each with the time at which it is due.
    pub timers: Vec<(Timer, u64)>,
    order: Option<Vec<u8>>,
    /// `None` for a worker that fails.
    pub worker: Option<Worker>,
    /// Downloads, copies, settled promises and the like.
    pub outputs: Vec<Effect>,
    pub focus: String,
    last_promise: PromiseId,
}

impl Tab {
    /// Leaves the database and the worker to answer later.
    pub fn act(&mut self, action: Action) {
        let effects = self.app.update(action, self.device.now.get());
        self.carry_out(effects);
    }

    pub fn send(&mut self, action: Action) {
        self.act(action);
        self.settle();
    }

    fn carry_out(&mut self, effects: Vec<Effect>) {
        let (now, mut profile) = (self.device.now.get(), self.device.profile.borrow_mut());
        for effect in effects {
            match effect {
                Effect::Store(request) => profile.perform(request, &mut self.backlog, now),
                Effect::SetLocal(key, word) => _ = profile.local.insert(key.into(), word),
                Effect::Timer(timer, millis) => {
                    self.timers.retain(|(other, _)| *other != timer);
                    self.timers.push((timer, now + u64::from(millis)));
                }
                Effect::Ask(order) => assert!(self.order.replace(order).is_none(), "one order at a time"),
                Effect::Focus(id) => self.focus = id,
                Effect::Ready | Effect::GameChanged(_) => {}
                other => self.outputs.push(other),
            }
        }
    }

    /// Lets the worker do one slice. Returns whether it had an order.
    pub fn work(&mut self) -> bool {
        let Some(order) = self.order.take() else { return false };
        let report = self.worker.as_mut().map(|worker| worker.obey(&order).unwrap());
        self.act(Action::Worker(report.unwrap_or_default()));
        true
    }

    /// Lets the database and the worker answer until they have nothing left to do. No time passes.
    pub fn settle(&mut self) {
        while self.answer_from_store() || self.work() {}
    }

    /// Lets the database answer once. Returns whether it had anything to do.
    pub fn answer_from_store(&mut self) -> bool {
        let reply = match self.backlog.transaction.take() {
            Some(mut transaction) => Some(self.device.profile.borrow_mut().transact(&mut transaction)),
            None => self.backlog.take_timer(self.device.now.get()).map(|(reply, _)| reply),
        };
        reply.map(|reply| self.act(Action::Store(reply))).is_some()
    }

    /// Lets time pass, and each timer fire when it is due.
    pub fn wait(&mut self, millis: u64) {
        let until = self.device.now.get() + millis;
        loop {
            self.settle();
            let due = self.timers.iter().map(|timer| timer.1).chain(self.backlog.timers.values().copied()).min();
            let Some(due) = due.filter(|&due| due <= until) else { return self.device.now.set(until) };
            self.device.now.set(due.max(self.device.now.get()));
            if let Some(place) = self.timers.iter().position(|timer| timer.1 == due) {
                let (timer, _) = self.timers.remove(place);
                self.act(Action::Timer(timer));
            }
        }
    }

    /// Once all is saved.
    pub fn reload(&mut self) {
        self.wait(1000);
        *self = self.device.open();
    }
}
