//! The conversation with the store: opening at start, writing after changes, and catching up with other tabs.

use super::backup::{self, Backup};
use super::batch::Outcome;
use super::save::Save;
use super::seal::{self, Unreadable};
use super::vault::Tracked;
use super::{BESTS, Entries, GameId, HEADS, LAST_SIZE, RUNNING, SOUNDNESS, game_key, game_prefixes, size_key};
use crate::effect::{Effect, Timer};
use crate::model::{Mode, Model, Motion};
use crate::notice::Notice;
use crate::update::Action;
use pocket2048::{Game, Size};

/// A burst of moves is written this often. It is well under the second within which a kill may lose nothing.
const WRITE_EVERY_MILLIS: u32 = 450;
const RETRY_MILLIS: u32 = 3000;
/// A store that never answers must not keep the player waiting.
const GIVE_UP_MILLIS: u32 = 4000;
pub const LOCAL_BEST: &str = "best:";
pub const LOCAL_RESCUE: &str = "rescue:";
/// Set once this browser holds a game. Without it the first board need not wait for the store.
pub const LOCAL_HAS_GAMES: &str = "has-games";

/// Why entries were asked for.
#[derive(Clone, Debug, PartialEq)]
pub enum Purpose {
    Start,
    Open(GameId, Opening),
    CatchUp,
    Library,
    Backup,
    Restore,
}

/// What to do with a game once it is read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Opening {
    /// It is the running game of this size; a new one takes its place if it cannot be read.
    Running(Size),
    Resume,
    Replay,
    /// Another tab has changed it, or started it, since this tab's game had that revision.
    FromOtherTab(GameId, u64),
}

#[derive(Default)]
pub struct Sync {
    /// Input that waits for a game to be read. `None` while the running game is in hand.
    pub held: Option<Vec<Action>>,
    pub has_started: bool,
    /// The position that is on the board until the first game is read.
    pub glimpse: Option<Game>,
    pub is_failing: bool,
    is_cooling: bool,
    /// Another tab spoke while this one was writing.
    owes_catch_up: bool,
    /// The running games and best scores, as last known.
    pub index: Entries,
    /// What closed tabs left in local storage, by key. It stays there until the store has it.
    rescued: Entries,
}

impl Model {
    pub(crate) fn read(&mut self, purpose: Purpose, prefixes: Vec<String>) {
        self.effects.push(Effect::Read(purpose, prefixes));
    }

    pub(crate) fn begin_loading(&mut self, local: &Entries) {
        self.sync.held = Some(Vec::new());
        for (key, value) in local.under(LOCAL_BEST) {
            if let (Ok(size), Ok(score)) = (key[LOCAL_BEST.len()..].parse::<Size>(), value.parse::<u64>()) {
                self.sync.index.set(size_key(BESTS, size), seal::seal(&score.to_string()));
            }
        }
        self.sync.rescued.set_all(local.under(LOCAL_RESCUE));
        let mut prefixes = vec![BESTS.into(), RUNNING.into()];
        for rescue in self.rescues() {
            prefixes.extend(rescue.entries.game_ids().flat_map(game_prefixes));
        }
        self.read(Purpose::Start, prefixes);
        self.take_glimpse(local);
        self.effects.push(Effect::Timer(Timer::GiveUpLoading, GIVE_UP_MILLIS));
    }

    fn rescues(&self) -> Vec<Backup> {
        self.sync.rescued.under("").iter().filter_map(|(_, text)| backup::read(text).ok()).collect()
    }

    /// `entries` is `None` when the store could not be read.
    pub(crate) fn take_entries(&mut self, purpose: Purpose, entries: Option<Entries>) {
        let is_whole = entries.is_some();
        self.sync.is_failing |= !is_whole;
        let entries = entries.unwrap_or_default();
        match purpose {
            Purpose::Start if !self.sync.has_started => self.open_last_game(&entries),
            Purpose::Start => self.take_bests(&entries),
            Purpose::Open(id, opening) => self.take_game(id, opening, &entries),
            Purpose::CatchUp => self.follow_other_tabs(&entries),
            Purpose::Library => self.take_library(entries),
            Purpose::Backup => self.download_backup(entries, is_whole),
            Purpose::Restore => self.finish_restore(&entries),
        }
    }

    fn open_last_game(&mut self, entries: &Entries) {
        self.sync.index.set_all(entries.under(RUNNING));
        self.take_bests(entries);
        for rescue in self.rescues() {
            let merged = self.vault.merge(&rescue.entries, entries);
            self.take_bests(&rescue.entries);
            rescue.entries.under(RUNNING).iter().for_each(|(key, value)| self.set_index(key.clone(), value.clone()));
            for (id, new_id) in merged.forks {
                if let Some(size) = self
                    .vault
                    .find(new_id)
                    .map(|fork| fork.save.game.size())
                    .filter(|&size| self.sync.index.running(size) == Some(id))
                {
                    self.set_index(size_key(RUNNING, size), seal::seal(&game_key("", new_id)));
                }
            }
        }
        let size = self.sync.index.last_size().unwrap_or(Size::CLASSIC);
        self.open_running(size);
    }

    pub(crate) fn give_up_loading(&mut self) {
        if !self.sync.has_started {
            self.sync.is_failing = true;
            self.release_input();
        }
    }

    /// Shows the running game of a size, or starts one.
    pub(crate) fn open_running(&mut self, size: Size) {
        match self.sync.index.running(size) {
            Some(id) => self.open(id, Opening::Running(size)),
            None => self.take_game(0, Opening::Running(size), &Entries::default()),
        }
    }

    pub(crate) fn open(&mut self, id: GameId, opening: Opening) {
        if self.vault.find(id).is_some() {
            return self.take_game(id, opening, &Entries::default());
        }
        self.sync.held.get_or_insert_default();
        self.read(Purpose::Open(id, opening), game_prefixes(id));
    }

    fn take_game(&mut self, id: GameId, opening: Opening, entries: &Entries) {
        let stored = Save::load(entries, id).map(|save| save.map(|save| Tracked::loaded(save, entries)));
        if let Opening::FromOtherTab(seen_id, seen_revision) = opening {
            let is_unchanged = (seen_id, seen_revision) == (self.save().id, self.save().notes.revision);
            match stored {
                _ if !is_unchanged || !self.vault.is_all_saved() => self.sync.owes_catch_up = true,
                Some(Ok(tracked)) => self.adopt(tracked),
                _ => {}
            }
            return;
        }
        match (self.vault.find(id).cloned().map(Ok).or(stored), opening) {
            (Some(Ok(tracked)), Opening::Replay) => self.start_replay(&tracked.save),
            (Some(Ok(tracked)), _) => self.make_running(tracked),
            (unreadable, _) => {
                match opening {
                    Opening::Running(size) if size == self.game().size() => self.point_at_running(),
                    Opening::Running(size) => self.start_random_game(size),
                    _ if unreadable.is_none() => self.tell(Notice::GameGone),
                    _ => {}
                }
                if let Some(Err(why)) = unreadable {
                    self.tell(if why == Unreadable::Newer { Notice::SaveIsNewer } else { Notice::SaveIsDamaged });
                }
            }
        }
        self.release_input();
    }

    fn release_input(&mut self) {
        if !std::mem::replace(&mut self.sync.has_started, true) {
            self.sync.glimpse = None;
            self.animate(Motion::Still);
            self.point_at_running();
            self.effects.push(Effect::Ready);
        }
        self.sync.held.take().into_iter().flatten().for_each(|action| self.handle(action));
    }

    fn set_index(&mut self, key: String, value: String) {
        if self.sync.index.get(&key) != Some(&value) {
            self.sync.index.set(key.clone(), value.clone());
            self.vault.put(key, value);
        }
    }

    /// Takes a backup's running game for each size that has none here.
    pub(crate) fn adopt_running_games(&mut self, entries: &Entries) {
        for (key, value) in entries.under(RUNNING) {
            if self.sync.index.get(key).is_none() {
                self.set_index(key.clone(), value.clone());
            }
        }
    }

    pub(crate) fn point_at_running(&mut self) {
        let size = self.game().size();
        self.set_index(size_key(RUNNING, size), seal::seal(&game_key("", self.save().id)));
        self.set_index(LAST_SIZE.into(), seal::seal(&size.to_string()));
    }

    pub fn best(&self, size: Size) -> u64 {
        self.sync.index.number(&size_key(BESTS, size)).unwrap_or(0)
    }

    pub(crate) fn raise_best(&mut self, size: Size, score: u64) {
        if score > self.best(size) {
            self.set_index(size_key(BESTS, size), seal::seal(&score.to_string()));
            self.effects.push(Effect::RaiseLocal(size_key(LOCAL_BEST, size), score));
        }
    }

    pub(crate) fn take_bests(&mut self, entries: &Entries) {
        for (key, value) in entries.under(BESTS) {
            if let (Ok(size), Some(score)) = (key[BESTS.len()..].parse(), seal::number(value)) {
                self.raise_best(size, score);
            }
        }
    }

    /// Runs after every action. The first change is written at once, and those right behind it together.
    pub(crate) fn write_changes(&mut self) {
        if self.sync.has_started
            && !self.sync.is_cooling
            && let Some(batch) = self.vault.begin_write()
        {
            self.sync.is_cooling = true;
            self.effects.push(Effect::Write(batch));
            self.effects.push(Effect::Timer(
                Timer::Write,
                if self.sync.is_failing { RETRY_MILLIS } else { WRITE_EVERY_MILLIS },
            ));
        }
    }

    pub(crate) fn allow_write(&mut self) {
        self.sync.is_cooling = false;
    }

    pub(crate) fn finish_write(&mut self, outcomes: Option<Vec<Outcome>>) {
        self.sync.is_failing = outcomes.is_none();
        let Some(outcomes) = outcomes else { return self.vault.fail_write() };
        if outcomes.contains(&Outcome::Missing) {
            self.sync.index.under("").iter().for_each(|(key, value)| self.vault.put(key.clone(), value.clone()));
        }
        for id in self.vault.finish_write(&outcomes) {
            let new_id = self.random();
            self.vault.fork(id, new_id);
            self.point_at_running();
            self.tell(Notice::BothLinesKept);
        }
        if !std::mem::replace(&mut self.has_games, true) {
            self.effects.push(Effect::SetLocal(LOCAL_HAS_GAMES.into(), "1".into()));
        }
        self.effects.push(Effect::TellOtherTabs);
        if self.vault.is_all_saved() {
            self.drop_rescues();
            if std::mem::take(&mut self.sync.owes_catch_up) {
                self.catch_up();
            }
        }
    }

    /// The keys of the rescues that this version could read, and has therefore taken over.
    fn rescue_keys(&self) -> Vec<String> {
        self.sync
            .rescued
            .under("")
            .iter()
            .filter(|(_, text)| backup::read(text).is_ok())
            .map(|(key, _)| key.clone())
            .collect()
    }

    fn drop_rescues(&mut self) {
        self.effects.extend(self.rescue_keys().into_iter().map(Effect::RemoveLocal));
        self.sync.rescued = Entries::default();
    }

    /// The page is closing, and a transaction may not outlive it. Local storage is written at once.
    pub(crate) fn leave_rescue(&mut self) {
        self.allow_write();
        if !self.sync.has_started || self.vault.is_all_saved() {
            return;
        }
        let mut unsaved = Entries::default();
        self.vault.overlay(&mut unsaved);
        let (key, text) = (game_key(LOCAL_RESCUE, self.writer), backup::write(&unsaved));
        let replaces = self.rescue_keys().into_iter().filter(|old| *old != key).collect();
        self.sync.rescued.set(key.clone(), text.clone());
        self.effects.push(Effect::Rescue { key, text, replaces });
    }

    pub(crate) fn catch_up(&mut self) {
        self.sync.owes_catch_up = !self.vault.is_all_saved();
        if self.sync.has_started && !self.sync.owes_catch_up {
            self.read(Purpose::CatchUp, vec![BESTS.into(), game_key(HEADS, self.save().id), RUNNING.into()]);
        }
    }

    fn follow_other_tabs(&mut self, entries: &Entries) {
        if !self.vault.is_all_saved() {
            self.sync.owes_catch_up = true;
            return;
        }
        // What the store already has need not be written back to it.
        let higher = |(key, value): &&(String, String)| seal::number(value) > self.sync.index.number(key);
        let bests: Vec<_> = entries.under(BESTS).iter().filter(higher).cloned().collect();
        self.sync.index.set_all(&bests);
        self.sync.index.set_all(entries.under(RUNNING));
        let (id, revision) = (self.save().id, self.save().notes.revision);
        let running = entries.running(self.game().size()).unwrap_or(id);
        if running != id || entries.get(&game_key(HEADS, id)) != self.vault.current.stored_head.as_deref() {
            self.read(Purpose::Open(running, Opening::FromOtherTab(id, revision)), game_prefixes(running));
        }
    }

    fn adopt(&mut self, tracked: Tracked) {
        let last = self.save().head();
        let is_another_game = tracked.save.id != last.id;
        self.vault.switch_to(tracked);
        if !matches!(self.mode, Mode::Replay(_)) {
            self.show_running_game();
            if is_another_game && !last.is_blank() {
                self.tell(Notice::OtherTabSwitched(last.id));
            }
        }
    }

    pub(crate) fn read_library(&mut self) {
        self.read(Purpose::Library, vec![HEADS.into(), SOUNDNESS.into()]);
    }
}
