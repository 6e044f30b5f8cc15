use pocket2048::{Direction, Game, Rules, Seed, Size};
use pocket2048_app::session::Session;
use pocket2048_store::fake::{Backlog, Profile};
use pocket2048_store::{
    Catalog, CatalogState, Cause, Event, GameId, Marks, Reply, RestoreError, Restored, Save, Store,
};
use std::cell::{Cell, RefCell, RefMut};
use std::rc::Rc;

thread_local! {
    static NOW: Cell<u64> = const { Cell::new(2_000_000_000) };
}

/// Every look at the clock takes a millisecond, so that no two actions have the same time.
fn now() -> u64 {
    NOW.replace(NOW.get() + 1)
}

pub fn set_clock_back(millis: u64) {
    NOW.set(NOW.get() - millis);
}

pub fn size(rows: usize, cols: usize) -> Size {
    Size::new(rows, cols).unwrap()
}

pub fn game_of(size: Size, seed: u64, moves: usize) -> Game {
    let mut game = Game::new(size, Seed(seed));
    for turn in 0..moves {
        assert!((0..4).any(|skip| game.play(Direction::ALL[(turn + skip) % 4])), "the game ended early");
    }
    game
}

#[derive(Clone, Default)]
pub struct Browser(Rc<RefCell<Profile>>);

impl Browser {
    pub fn profile(&self) -> RefMut<'_, Profile> {
        self.0.borrow_mut()
    }

    /// A tab whose first transaction has not been run.
    pub fn begin(&self) -> Tab {
        let session = Session::new(Store::open(now(), &self.profile().local, now(), Size::CLASSIC, Rules::STANDARD));
        let mut tab =
            Tab { browser: self.clone(), session, backlog: Backlog::default(), events: Vec::new(), hangs: false };
        tab.act(|_| {});
        tab
    }

    pub fn open(&self) -> Tab {
        let mut tab = self.begin();
        tab.wait(1000);
        tab
    }

    /// A tab with a saved game of so many moves.
    pub fn with_game(&self, moves: usize) -> Tab {
        let mut tab = self.open();
        tab.act(|store| store.start(Game::new(Size::CLASSIC, Seed(now())), Marks::default(), String::new()));
        tab.play(moves);
        tab.wait(1000);
        tab.events.clear();
        tab
    }

    /// The moves of each stored game, sorted.
    pub fn moves(&self) -> Vec<usize> {
        let mut moves: Vec<usize> = self.open().catalog().games.iter().map(|head| head.moves).collect();
        moves.sort_unstable();
        moves
    }

    pub fn keys(&self, prefix: &str) -> Vec<String> {
        self.profile().database.keys().filter(|key| key.starts_with(prefix)).cloned().collect()
    }

    pub fn rescues(&self) -> usize {
        self.profile().local.keys().filter(|key| pocket2048_store::is_rescue_key(key)).count()
    }
}

pub struct Tab {
    browser: Browser,
    pub session: Session,
    pub backlog: Backlog,
    pub events: Vec<Event>,
    /// Its transactions wait.
    pub hangs: bool,
}

impl Tab {
    pub fn store(&self) -> &Store {
        &self.session.store
    }

    pub fn act<T>(&mut self, action: impl FnOnce(&mut Store) -> T) -> T {
        self.use_session(|session, _| action(&mut session.store))
    }

    pub fn use_session<T>(&mut self, action: impl FnOnce(&mut Session, u64) -> T) -> T {
        let now = now();
        self.session.store.set_time(now);
        let result = action(&mut self.session, now);
        for request in self.session.store.take_requests() {
            self.browser.profile().perform(request, &mut self.backlog, now);
        }
        self.events.extend(self.session.store.take_events());
        result
    }

    /// Why the screen has changed so far, each time with the played game that lost its slot.
    pub fn switches(&self) -> Vec<(Cause, Option<GameId>)> {
        let switch = |event: &Event| match event {
            Event::Switched { cause, replaced, .. } => {
                Some((*cause, replaced.as_ref().filter(|head| !head.is_blank()).map(|head| head.id)))
            }
            _ => None,
        };
        self.events.iter().filter_map(switch).collect()
    }

    pub fn tell(&mut self, reply: Reply) {
        self.act(|store| store.handle(reply));
    }

    /// Runs one transaction. Returns whether there was one.
    pub fn transact(&mut self) -> bool {
        let Some(mut transaction) = self.backlog.transaction.take_if(|_| !self.hangs) else { return false };
        let reply = self.browser.profile().transact(&mut transaction);
        self.tell(reply);
        true
    }

    pub fn abort(&mut self) {
        let failure = self.backlog.transaction.take().expect("a transaction").failure();
        self.tell(failure);
    }

    pub fn wait(&mut self, millis: u64) {
        let until = NOW.get() + millis;
        loop {
            while self.transact() {}
            let Some((timer, due)) = self.backlog.take_timer(until) else { break };
            NOW.set(NOW.get().max(due));
            self.tell(timer);
        }
        NOW.set(NOW.get().max(until));
    }

    pub fn close(mut self) {
        self.tell(Reply::Leaving);
    }

    pub fn focus(&mut self) {
        let local = self.browser.profile().local.clone();
        self.tell(Reply::Local(local));
        self.tell(Reply::Focus);
        self.wait(1000);
    }

    pub fn game(&self) -> Game {
        self.store().running().game.clone()
    }

    pub fn id(&self) -> GameId {
        self.store().running().id
    }

    /// Plays moves that depend on the position alone, so that two tabs play alike.
    pub fn play(&mut self, moves: usize) {
        (0..moves).for_each(|_| self.play_choice(0));
    }

    /// Plays a move that `play` would not.
    pub fn stray(&mut self) {
        self.play_choice(1);
    }

    fn play_choice(&mut self, choice: usize) {
        let game = &self.store().running().game;
        let directions = (0..4).map(|skip| Direction::ALL[(game.moves() + skip) % 4]);
        let direction = directions.filter(|&direction| game.board().slide(direction).is_some()).nth(choice).unwrap();
        assert!(self.use_session(|session, now| session.play(direction, None, now)));
    }

    pub fn finish(&mut self) {
        while !self.game().board().is_over() {
            self.play(1);
        }
    }

    pub fn undo(&mut self, moves: usize) {
        (0..moves).for_each(|_| assert!(self.use_session(Session::undo)));
    }

    pub fn catalog(&mut self) -> Catalog {
        self.act(|store| store.watch_catalog(true));
        self.wait(1000);
        let CatalogState::Ready(catalog) = self.store().catalog() else { panic!("the catalog was not read") };
        catalog.clone()
    }

    fn answer(&mut self, action: impl FnOnce(&mut Store)) -> Option<Event> {
        self.events.clear();
        self.act(action);
        self.wait(1000);
        self.events.last().cloned()
    }

    pub fn load(&mut self, id: GameId) -> Save {
        let Some(Event::Loaded(save)) = self.answer(|store| store.load(id)) else { panic!("{:?}", self.events) };
        *save
    }

    pub fn backup(&mut self) -> String {
        let Some(Event::Backup { text, .. }) = self.answer(|store| store.backup(1, Vec::new())) else { panic!() };
        text
    }

    pub fn try_restore(&mut self, text: &str) -> Result<Restored, RestoreError> {
        let answer = self.answer(|store| store.restore(1, text.into()));
        let Some(Event::Restored { result, .. }) = answer else { panic!("{:?}", self.events) };
        result
    }

    /// The games added, and those known.
    pub fn restore(&mut self, text: &str) -> (u64, u64) {
        self.try_restore(text).map(|restored| (restored.added, restored.known)).unwrap()
    }

    /// The games that the player was told are kept beside the running one.
    pub fn kept_beside(&mut self) -> Vec<Game> {
        let told = self
            .events
            .iter()
            .filter_map(|event| if let Event::BothKept { other } = event { Some(*other) } else { None });
        told.collect::<Vec<_>>().into_iter().map(|id| self.load(id).game).collect()
    }
}
