//! Which game is on screen. [`Store::step`] has every transition.

use super::{Store, placeholder};
use crate::format::save::Save;
use crate::memory::OpenGame;
use crate::merge;
use crate::protocol::{Cause, Event, Request, Timer};
use crate::query::{Answer, Found, Lookup, Query, Want};
use crate::slots::{Choice, Slot};
use pocket2048::Size;

/// How long the player waits for a game before they may play on without it.
pub const LATE_MILLIS: u32 = 3000;

/// A game that is to come on screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wanted {
    pub want: Want,
    /// When the player asked for it, if they did.
    at: Option<u64>,
    cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Screen {
    /// The first read is under way, behind a placeholder.
    Starting { at: u64 },
    /// The game on screen is the one that the player means.
    Live,
    /// Input is held while another game is read. Meanwhile the screen may hold a stand-in for yet another.
    Loading { wanted: Wanted, stands_in_for: Option<Wanted> },
    /// This game is late or could not be read. It takes the screen when it comes, unless its stand-in is played first.
    StandIn(Wanted),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum By {
    Player,
    /// A bot that plays on in some tab does not decide which game the player's next tab opens.
    Bot,
}

pub enum Input {
    /// The page has handed over a new game.
    Started(Box<OpenGame>),
    /// The page has asked for a stored one.
    Asked(Want),
    Changed(By),
    /// The game on screen was deleted: here at this time, or else in another tab.
    Deleted {
        at: Option<u64>,
    },
    /// The database has answered the question for the wanted game.
    Answered(Box<Lookup>),
    /// It is late, or has failed.
    NoAnswer,
    /// The database has said what became of the live game, which has not changed here since the question.
    Followed(Box<Lookup>, Cause),
}

impl Screen {
    pub fn wanted(self) -> Option<Wanted> {
        match self {
            Screen::Loading { wanted, .. } => Some(wanted),
            _ => self.stands_in_for(),
        }
    }

    fn stands_in_for(self) -> Option<Wanted> {
        match self {
            Screen::Starting { at } => Some(Wanted { want: Want::Last, at: Some(at), cause: Cause::CameBack }),
            Screen::Live => None,
            Screen::Loading { stands_in_for, .. } => stands_in_for,
            Screen::StandIn(wanted) => Some(Wanted { cause: Cause::CameBack, ..wanted }),
        }
    }

    /// Whether the game on screen is no placeholder or stand-in.
    pub fn is_real(self) -> bool {
        self.stands_in_for().is_none()
    }

    /// Where it is left when the game that was asked for is not to be had.
    fn without_loading(self) -> Screen {
        match self {
            Screen::Loading { stands_in_for, .. } => stands_in_for.map_or(Screen::Live, Screen::StandIn),
            other => other,
        }
    }
}

impl Store {
    pub(super) fn step(&mut self, input: Input) {
        let (before, first_event, changes, now) = (self.screen, self.events.len(), self.memory.changes, self.now);
        // The player goes on without the game that is late, so the warning stays until a write works.
        let goes_on_blind = matches!(before, Screen::StandIn(_));
        self.screen = match (input, before.wanted()) {
            (Input::Started(game), _) => {
                self.schedule.writes_fail |= goes_on_blind;
                self.show(*game, Cause::Started);
                self.choose_shown(Some(now), goes_on_blind)
            }
            (Input::Asked(want), _) => self.ask_for(Wanted { want, at: Some(now), cause: Cause::Asked }),
            (Input::Changed(by), _) if before.is_real() => {
                self.memory.changes += 1;
                if by == By::Player {
                    self.choose_shown(Some(now), false);
                }
                before
            }
            (Input::Changed(_), _) if self.running().head().is_blank() => {
                self.memory.shown.confirm(self.running().notes.version());
                before
            }
            (Input::Changed(_), _) => {
                self.schedule.writes_fail |= goes_on_blind;
                self.memory.shown.needs_merge = true;
                self.choose_shown(Some(now), true)
            }
            (Input::Deleted { at }, _) => self.leave_deleted_game(at),
            (Input::Answered(lookup), Some(wanted)) => self.take_answer(wanted, *lookup),
            (Input::NoAnswer, Some(wanted)) if !goes_on_blind => self.do_without(wanted),
            (Input::Followed(lookup, cause), None) => self.follow(*lookup, cause),
            (Input::Answered(_) | Input::NoAnswer | Input::Followed(..), _) => before,
        };
        if matches!(before, Screen::Starting { .. }) && self.screen != before {
            self.events.insert(first_event, Event::Opened);
        }
        if self.memory.changes != changes {
            self.schedule.catalog_changed();
        }
    }

    /// Takes the game from memory if it is there, and otherwise waits for the database.
    fn ask_for(&mut self, wanted: Wanted) -> Screen {
        let fits = |slot: Slot, id| match (wanted.want, slot) {
            (Want::Game(wanted), _) => id == wanted,
            (Want::Own(wanted), Slot::Own(size)) => wanted.is_none_or(|wanted| wanted == size),
            _ => false,
        };
        if fits(Slot::of(self.running()), self.running().id) {
            self.switched(wanted.cause);
            return self.screen.without_loading();
        }
        let chosen = self.memory.choices().iter().rfind(|choice| fits(choice.slot, choice.id)).map(|choice| choice.id);
        let id = if let Want::Game(id) = wanted.want { Some(id) } else { chosen };
        if let Some(game) = id.and_then(|id| self.memory.take_back(id)) {
            self.show(game, wanted.cause);
            return self.choose_shown(wanted.at, matches!(self.screen, Screen::StandIn(_)));
        }
        self.wait_for(wanted, self.screen.stands_in_for())
    }

    fn wait_for(&mut self, wanted: Wanted, stands_in_for: Option<Wanted>) -> Screen {
        self.requests.push(Request::SetTimer(Timer::Late, LATE_MILLIS));
        Screen::Loading { wanted, stands_in_for }
    }

    fn take_answer(&mut self, wanted: Wanted, lookup: Lookup) -> Screen {
        let trouble = match lookup.found {
            Found::Game(save) if self.memory.deleted().contains(&save.id) => Some(Event::Missing),
            Found::Game(save) => return self.show_stored(wanted, *save),
            Found::Unreadable(why) => Some(Event::Unreadable(why)),
            Found::Missing => Some(Event::Missing),
            Found::Nothing | Found::Unchanged => None,
        };
        let screen = match (wanted.want, lookup.slot) {
            (Want::Game(_), _) => self.screen.without_loading(),
            (_, Some(Slot::Visit)) => {
                let wanted = Wanted { want: Want::Own(None), ..wanted };
                self.wait_for(wanted, Some(wanted))
            }
            (want, slot) => {
                let size = if let Some(Slot::Own(size)) = slot { size } else { self.first_size };
                if self.screen.is_real() || Slot::of(self.running()) != Slot::Own(size) {
                    self.show_placeholder(size, wanted.cause);
                }
                self.memory.shown.needs_merge = true;
                // A new game that opens the page by itself is nobody's choice, unless it has to displace a broken one.
                self.choose_shown(wanted.at.filter(|_| want != Want::Last || trouble.is_some()), false)
            }
        };
        self.events.extend(trouble);
        screen
    }

    fn show_stored(&mut self, wanted: Wanted, save: Save) -> Screen {
        if save.id == self.running().id && self.screen.is_real() {
            self.switched(wanted.cause);
            return Screen::Live;
        }
        let mut game = self.take_up(save);
        if matches!(wanted.want, Want::Game(_)) && game.save.notes.is_bare_copy() {
            // The player has picked it from the list, so it is to stay there.
            game.touch(None, self.now);
        }
        self.show(game, wanted.cause);
        if wanted.want == Want::Last { Screen::Live } else { self.choose_shown(wanted.at, false) }
    }

    fn do_without(&mut self, wanted: Wanted) -> Screen {
        // A rescue may hold the very game, though perhaps not its latest state.
        let rescued = match self.ask_memory(Query::Game { want: wanted.want, shown: None }) {
            Answer::Game(Lookup { found: Found::Game(save), .. }) => Some(*save),
            _ => None,
        };
        match (wanted.want, rescued) {
            (Want::Game(_), Some(save)) => return self.show_stored(wanted, save),
            (Want::Game(_), None) => {
                self.events.push(Event::ReadFailed);
                return self.screen.without_loading();
            }
            (_, Some(save)) => {
                let stand_in = self.take_up(save);
                self.show(stand_in, wanted.cause);
            }
            (Want::Own(size), None) => self.show_placeholder(size.unwrap_or(self.first_size), wanted.cause),
            (Want::Last, None) => {}
        }
        Screen::StandIn(wanted)
    }

    /// A deleted visit gives way to the player's own game, and that to a new one.
    fn leave_deleted_game(&mut self, at: Option<u64>) -> Screen {
        let was_visit = self.running().notes.is_visit();
        self.memory.show(placeholder(self.running().game.size(), self.rules, &mut self.random, self.now));
        self.switched(Cause::Deleted);
        if was_visit {
            let wanted = Wanted { want: Want::Own(None), at, cause: Cause::Deleted };
            return self.wait_for(wanted, Some(wanted));
        }
        self.memory.shown.needs_merge = true;
        self.choose_shown(at, false)
    }

    fn follow(&mut self, lookup: Lookup, cause: Cause) -> Screen {
        match lookup.found {
            Found::Game(save) => {
                let next = self.take_up(*save);
                if next.save.id == self.running().id && merge::is_alike(&next.save.game, &self.running().game) {
                    self.memory.show(next);
                } else if lookup.is_shown_deleted {
                    self.memory.show(next);
                    self.switched(cause);
                } else {
                    self.show(next, cause);
                }
            }
            Found::Nothing | Found::Missing if lookup.is_shown_deleted => return self.leave_deleted_game(None),
            // A disposable game that another tab's choice has removed is written again at its first move.
            Found::Nothing | Found::Missing if lookup.is_empty || !self.running().is_disposable() => {
                self.memory.shown.needs_merge = true;
                self.choose_shown(None, false);
                self.write_records_again();
            }
            _ => {}
        }
        Screen::Live
    }

    /// The copy in memory is the later one, if there is one.
    fn take_up(&mut self, save: Save) -> OpenGame {
        self.memory.take_back(save.id).unwrap_or_else(|| OpenGame::stored(save, self.random.seed().0))
    }

    fn show_placeholder(&mut self, size: Size, cause: Cause) {
        let game = placeholder(size, self.rules, &mut self.random, self.now);
        self.show(game, cause);
    }

    /// Swaps the games, and tells the page what that has displaced. The very first game displaces nothing.
    fn show(&mut self, next: OpenGame, cause: Cause) {
        let own = if next.save.notes.is_visit() { None } else { self.own_game(next.save.game.size()) };
        let replaced = own.filter(|own| own.id != next.save.id).map(Box::new);
        let mut left_visit = None;
        match Some(self.running().head()).filter(|_| self.screen.is_real()) {
            Some(left) if left.notes.is_visit() => left_visit = (!left.is_disposable()).then(|| Box::new(left)),
            // A restore may have given its slot away.
            Some(left) if cause != Cause::Restored => {
                self.own_games.retain(|other| other.size() != left.size());
                self.own_games.push(left);
            }
            _ => {}
        }
        self.memory.show(next);
        if !matches!((self.screen, cause), (Screen::Starting { .. }, Cause::CameBack)) {
            self.events.push(Event::Switched { cause, replaced, left_visit });
        }
    }

    /// Gives the game on screen its slot. `at` is when the player chose it, if they did.
    fn choose_shown(&mut self, at: Option<u64>, is_blind: bool) -> Screen {
        let is_blind = is_blind || !self.schedule.has_read_slots;
        self.memory.choose(Choice { slot: Slot::of(self.running()), id: self.running().id, at, is_blind });
        Screen::Live
    }
}
