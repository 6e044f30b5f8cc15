//! The running game: moves, undo, and what replaces it.

use super::index::Visit;
use super::{LATE_MILLIS, Random, Store};
use crate::agenda::Opening;
use crate::event::{Cause, Event};
use crate::format::head::{Mark, Marks, Notes};
use crate::format::keys::{BRANCH_BITS, GameId};
use crate::format::save::Save;
use crate::format::tally::Tally;
use crate::merge;
use crate::pointers::Claim;
use crate::protocol::{Request, Timer};
use crate::query::{Answer, Finding, Found, Query, Want};
use crate::records::best_entry;
use crate::vault::Held;
use pocket2048::{Direction, Game, Seed, Size, Turn};

fn new_game(random: &mut Random, game: Game, marks: Marks, seed_label: String, now: u64) -> Held {
    let (win_announced, writer) = (game.board().is_won(), random.draw());
    let notes = Notes { marks, win_announced, seed_label, updated: now, writer, revision: 0 };
    Held::unsaved(Save { id: random.draw(), tally: Tally::of(&game), game, notes })
}

pub(super) fn random_game(random: &mut Random, size: Size, now: u64) -> Held {
    let game = Game::new(size, Seed(random.draw()));
    new_game(random, game, Marks::default(), String::new(), now)
}

impl Store {
    pub fn running(&self) -> &Save {
        &self.vault.running.save
    }

    fn size(&self) -> Size {
        self.running().game.size()
    }

    pub fn running_id(&self, size: Size) -> Option<GameId> {
        if size == self.size() {
            Some(self.running().id)
        } else {
            self.vault.claimed(size).or(self.index.running(size))
        }
    }

    pub fn best(&self, size: Size) -> u64 {
        self.index.best(size)
    }

    /// Whether the game to be shown is being read, and input should wait. On a first visit it need not.
    pub fn is_opening(&self) -> bool {
        match self.agenda.opening {
            Opening::Waiting(Want::Last) => self.has_games(),
            opening => matches!(opening, Opening::Waiting(_)),
        }
    }

    /// `None` if nothing can move that way.
    pub fn play(&mut self, direction: Direction, millis: u32, mark: Option<Mark>) -> Option<Turn> {
        if self.running().game.moves() == Game::MAX_MOVES {
            self.running().game.board().slide(direction)?;
            self.continue_in_new_record();
        }
        let game = &mut self.vault.running.save.game;
        let number = game.moves();
        let turn = game.play_timed(direction, Some(millis)).ok()?;
        self.index.visit.iter_mut().for_each(|visit| visit.is_played = true);
        self.went_forward(mark, Some(number));
        Some(turn)
    }

    /// Returns the turn that was taken back.
    pub fn undo(&mut self) -> Option<Turn> {
        let save = &mut self.vault.running.save;
        let turn = *save.game.turns().last()?;
        save.tally.remove_last(&save.game);
        save.game.undo();
        self.changed(Some(Mark::Undo), None);
        Some(turn)
    }

    pub fn redo(&mut self) -> Option<Turn> {
        let game = &mut self.vault.running.save.game;
        let turn = *game.all_turns().get(game.moves())?;
        game.redo();
        self.went_forward(None, None);
        Some(turn)
    }

    pub fn mark(&mut self, mark: Mark) {
        if !self.running().notes.marks.has(mark) {
            self.changed(Some(mark), None);
        }
    }

    /// Notes that the player has been told of the win. Returns true if the game is won and they had not been.
    pub fn announce_win(&mut self) -> bool {
        let save = &mut self.vault.running.save;
        let is_news = save.game.board().is_won() && !std::mem::replace(&mut save.notes.win_announced, true);
        if is_news {
            self.changed(None, None);
        }
        is_news
    }

    fn went_forward(&mut self, mark: Option<Mark>, played: Option<usize>) {
        let save = &mut self.vault.running.save;
        save.tally.add_last(&save.game);
        self.changed(mark, played);
        let (size, score) = (self.size(), self.running().game.score());
        if self.running().notes.marks.counts_for_best() && self.index.raise_best(size, score) {
            let (key, value) = best_entry(size, score);
            self.vault.put(&key, &value);
        }
    }

    fn changed(&mut self, mark: Option<Mark>, played: Option<usize>) {
        let held = &mut self.vault.running;
        held.save.notes.marks = mark.into_iter().fold(held.save.notes.marks, Marks::with);
        held.touch(played, self.now);
        self.vault.changes += 1;
        if self.vault.is_stand_in {
            if self.vault.running.is_worth_keeping() {
                self.vault.is_stand_in = false;
                self.claim_running(Some(self.now), true);
                self.give_up_opening();
            }
        } else if mark != Some(Mark::Autoplay) {
            // A bot that plays on in some tab must not pull the player's other tabs over to its game.
            self.claim_running(Some(self.now), false);
        }
        self.list_running();
    }

    pub(super) fn list_running(&mut self) {
        if self.agenda.catalog.is_some() && !self.vault.is_stand_in {
            self.catalog.update(self.running().head());
        }
    }

    fn claim_running(&mut self, at: Option<u64>, is_blind: bool) {
        self.vault.claim(Claim { size: self.size(), id: self.running().id, at, is_blind });
    }

    /// A record holds a million moves. The game goes on from its last position in a new one.
    fn continue_in_new_record(&mut self) {
        let Save { game, notes, .. } = &self.vault.running.save;
        if let Ok(game) = Game::from_position(game.position(), Seed(game.seed().draw(u64::MAX / 2))) {
            let next = new_game(&mut self.random, game, notes.marks, String::new(), self.now);
            self.choose(next, Cause::MoveLimit, self.now);
        }
    }

    /// Makes this the running game, as a game of its own whatever else is stored.
    pub fn start(&mut self, game: Game, marks: Marks, seed_label: String) {
        let next = new_game(&mut self.random, game, marks, seed_label, self.now);
        self.choose(next, Cause::Asked, self.now);
    }

    /// Like [`Store::start`], but a game that was imported before is not stored again.
    pub fn import(&mut self, game: Game) {
        if self.running().notes.marks.has(Mark::Import) && merge::is_alike(&self.running().game, &game) {
            // Another tab may have deleted it.
            self.vault.running.needs_merge = true;
            self.changed(None, None);
            return self.resume(self.running().id);
        }
        let mut next = new_game(&mut self.random, game, Marks::default().with(Mark::Import), String::new(), self.now);
        // Imports of one game share a stem, so that they meet wherever and whenever they are made.
        let head = next.save.head();
        let stem = Seed(head.kin()).draw(head.fingerprint()) >> BRANCH_BITS << BRANCH_BITS;
        (next.save.id, next.is_new_import) = (stem | u64::from(head.id as u16), true);
        self.choose(next, Cause::Asked, self.now);
    }

    pub fn resume(&mut self, id: GameId) {
        self.index.visit.iter_mut().for_each(|visit| visit.is_played &= visit.came_from != id);
        if id == self.running().id {
            self.stay();
        } else if let Some(parked) = self.vault.unpark(id) {
            self.choose(parked, Cause::Asked, self.now);
        } else {
            self.wait_for(Want::Game(id));
        }
    }

    /// Shows the running game of a size, or starts one.
    pub fn switch_size(&mut self, size: Size) {
        if size == self.size() {
            self.stay();
        } else if let Some(parked) = self.vault.claimed(size).and_then(|id| self.vault.unpark(id)) {
            self.choose(parked, Cause::Asked, self.now);
        } else {
            self.wait_for(Want::Running(size));
        }
    }

    /// The player has asked for the game that is on screen.
    fn stay(&mut self) {
        if !self.vault.is_stand_in {
            self.end_opening();
        }
        self.events.push(Event::Switched { previous: None, cause: Cause::Asked });
    }

    fn wait_for(&mut self, want: Want) {
        (self.agenda.opening, self.agenda.asked_at) = (Opening::Waiting(want), self.now);
        self.requests.push(Request::SetTimer(Timer::Late, LATE_MILLIS));
    }

    /// The player goes on without the stored game. If that was late, the warning stays until a write works.
    fn give_up_opening(&mut self) {
        self.link.is_failing = self.is_failing();
        self.end_opening();
    }

    fn end_opening(&mut self) {
        self.agenda.opening = Opening::No;
        self.announce_opened();
    }

    fn announce_opened(&mut self) {
        if !std::mem::replace(&mut self.has_opened, true) {
            self.events.push(Event::Opened);
        }
    }

    /// Puts a game on screen because the player wants it there.
    fn choose(&mut self, next: Held, cause: Cause, at: u64) {
        let is_late = matches!(self.agenda.opening, Opening::Late(_)) && cause != Cause::CameBack;
        let is_blind = is_late || !self.index.is_read;
        self.update_visit(&next, at);
        if is_late {
            self.give_up_opening()
        } else {
            self.end_opening()
        }
        self.show(next, cause);
        self.claim_running(Some(at), is_blind);
    }

    fn update_visit(&mut self, next: &Held, at: u64) {
        let (size, came_from) = (next.save.game.size(), self.running().id);
        let is_visitor = next.is_new_import || next.is_bare_copy;
        if size == self.size() {
            self.index.visit.take_if(|_| !is_visitor);
            return;
        }
        let waiting = self.running_id(size).filter(|_| is_visitor);
        let visit = waiting.map(|waiting| Visit { size, waiting, came_from, is_played: false });
        if let Some(Visit { size, waiting, is_played: false, .. }) = std::mem::replace(&mut self.index.visit, visit) {
            self.vault.claim(Claim { size, id: waiting, at: Some(at), is_blind: false });
        }
    }

    fn show(&mut self, next: Held, cause: Cause) {
        let previous = self.vault.switch_to(next);
        self.events.push(Event::Switched { previous, cause });
        self.list_running();
    }

    pub(super) fn replace_deleted_game(&mut self, at: Option<u64>) {
        let next = random_game(&mut self.random, self.vault.running.save.game.size(), self.now);
        self.vault.switch_to(next);
        self.claim_running(at, false);
        self.end_opening();
        self.events.push(Event::Switched { previous: None, cause: Cause::Deleted });
    }

    /// The game that is waited for is late, or could not be read.
    pub(super) fn stop_waiting(&mut self) {
        let Opening::Waiting(want) = self.agenda.opening else { return };
        let query = Query::Game { want, shown: None };
        // A rescue may hold the very game, though perhaps not its latest state.
        let rescued = match self.ask_memory(query) {
            Answer::Game(Finding { found: Found::Game(save), .. }) => Some(self.take_up(*save)),
            _ => None,
        };
        match (want, rescued) {
            (Want::Game(_), Some(held)) => return self.choose(held, Cause::Asked, self.agenda.asked_at),
            (Want::Game(_), None) => {
                self.events.push(Event::ReadFailed);
                if !self.vault.is_stand_in {
                    return self.end_opening();
                }
                self.agenda.opening = Opening::Late(self.agenda.stand_in_for);
                return self.announce_opened();
            }
            (Want::Last, rescued) => rescued.into_iter().for_each(|held| _ = self.vault.switch_to(held)),
            (Want::Running(size), rescued) => {
                let stand_in = rescued.unwrap_or_else(|| random_game(&mut self.random, size, self.now));
                self.announce_opened();
                self.show(stand_in, Cause::Asked);
            }
        }
        self.vault.is_stand_in = true;
        (self.agenda.opening, self.agenda.stand_in_for) = (Opening::Late(want), want);
        self.announce_opened();
    }

    /// The copy in memory is the later one, if there is one.
    fn take_up(&mut self, save: Save) -> Held {
        self.vault.unpark(save.id).unwrap_or_else(|| Held::stored(save, self.random.draw()))
    }

    /// The database has answered a question for the game to put on screen.
    pub(super) fn take_opened(&mut self, want: Want, finding: Finding) {
        let cause = match self.agenda.opening {
            Opening::Waiting(wanted) if wanted == want => Cause::Asked,
            Opening::Late(wanted) if wanted == want => Cause::CameBack,
            _ => return,
        };
        let trouble = match finding.found {
            Found::Game(save) if self.vault.deleted().contains(&save.id) => Some(Event::Missing),
            Found::Game(save) if save.id == self.running().id && !self.vault.is_stand_in => return self.stay(),
            Found::Game(save) => {
                let mut held = self.take_up(*save);
                held.is_bare_copy &= !matches!(want, Want::Game(_));
                return self.open_game(held, want, cause);
            }
            Found::Unreadable(why) => Some(Event::Unreadable(why)),
            Found::Missing => Some(Event::Missing),
            Found::Nothing | Found::Unchanged => None,
        };
        let size = finding.size.unwrap_or(self.size());
        if let Want::Game(_) = want {
            self.agenda.opening = Opening::No;
            if self.vault.is_stand_in {
                self.agenda.opening = Opening::Late(self.agenda.stand_in_for);
                self.announce_opened();
            }
        } else if self.vault.is_stand_in && size == self.size() {
            self.vault.is_stand_in = false;
            self.claim_running(self.time_of_choice(want, trouble.is_some()), false);
            self.end_opening();
        } else {
            let fresh = random_game(&mut self.random, size, self.now);
            self.open_game(fresh, want, cause);
            self.claim_running(self.time_of_choice(want, trouble.is_some()), false);
        }
        self.events.extend(trouble);
    }

    /// A new game that opens the page by itself is nobody's choice, unless it has to displace a broken one.
    fn time_of_choice(&self, want: Want, is_in_trouble: bool) -> Option<u64> {
        (want != Want::Last || is_in_trouble).then_some(self.agenda.asked_at)
    }

    fn open_game(&mut self, held: Held, want: Want, cause: Cause) {
        if want != Want::Last {
            return self.choose(held, cause, self.agenda.asked_at);
        }
        if self.has_opened {
            self.show(held, cause);
        } else {
            self.vault.switch_to(held);
        }
        self.end_opening();
    }

    /// The database has said what became of the running game, which has not changed here since the question.
    pub(super) fn take_followed(&mut self, finding: Finding, cause: Cause) {
        match finding.found {
            Found::Game(save) => {
                let held = self.take_up(*save);
                let (old, new) = (self.running(), &held.save);
                let looks_the_same = old.id == new.id && merge::is_alike(&old.game, &new.game);
                let previous = self.vault.switch_to(held).filter(|_| !finding.is_shown_deleted);
                if !looks_the_same {
                    self.index.visit = None;
                    self.events.push(Event::Switched { previous, cause });
                }
            }
            Found::Unchanged | Found::Unreadable(_) => {}
            Found::Nothing | Found::Missing if finding.is_shown_deleted => self.replace_deleted_game(None),
            Found::Nothing | Found::Missing => {
                self.vault.running.needs_merge = true;
                self.claim_running(None, false);
                self.write_all_again();
            }
        }
    }

    /// The browser may have emptied the database, so what else is in memory goes back in too.
    pub(super) fn write_all_again(&mut self) {
        self.vault.put_all(&self.index.best_entries());
        self.vault.put_all(self.records.entries());
    }
}
