//! What each event of the store means for the screen.

use super::App;
use crate::base::day::Day;
use crate::base::effect::Effect;
use crate::base::motion::Motion;
use crate::base::route::{PanelKind, Route};
use crate::console;
use crate::session::daily;
use crate::transfer::{self, tickets};
use crate::ui::refusals;
use crate::ui::words::Text;
use pocket2048_store::{CatalogState, Cause, Event, GameId};

impl App {
    /// Returns whether there were any.
    pub(super) fn take_events(&mut self) -> bool {
        let events = self.host.session.store.take_events();
        for event in &events {
            self.take_event(event);
            console::hear(event, &mut self.host);
            self.grader.hear(event, &mut self.host);
            self.for_each_part(|part, host| part.pass_event(event, host));
        }
        !events.is_empty()
    }

    fn take_event(&mut self, event: &Event) {
        let host = &mut self.host;
        match event {
            Event::Opened => {
                self.has_opened = true;
                host.session.switched(None, host.now);
                host.effects.push(Effect::Ready);
                host.route = host.entered.to_reopen().map(Route::Study);
            }
            &Event::Switched { previous, cause } => self.show_switch(previous, cause),
            &Event::BothKept { other } => {
                host.tell_with(host.words.get(Text::BothKept).into(), Some((Text::OpenOther, Route::Resume(other))))
            }
            Event::Missing => host.tell(Text::GameGone),
            &Event::Unreadable(why) => host.tell_with(refusals::unreadable(why, &host.words).into(), None),
            Event::ReadFailed => host.tell(Text::ReadFailed),
            &Event::Deleted { count } => host.tell_with(host.words.counted(Text::Deleted, count), None),
            Event::Restored { result, .. } => {
                if let Ok(restored) = result {
                    transfer::adopt_settings(restored, host);
                }
                transfer::tell_restored(result, host);
            }
            Event::Backup { ticket, text, is_whole } => {
                if *ticket == tickets::PLAYER {
                    host.effects.push(Effect::Download(transfer::dated_file("backup", text, host)));
                }
                if !is_whole {
                    host.tell(Text::BackupIsPartial);
                }
            }
            Event::Loaded(_) | Event::Read { .. } | Event::Codes { .. } => {}
        }
    }

    fn show_switch(&mut self, previous: Option<GameId>, cause: Cause) {
        self.host.session.switched(previous, self.host.now);
        if self.mode.is_live() && cause != Cause::MoveLimit {
            self.show_running_game();
        }
        match cause {
            Cause::Asked => {
                self.close_panel();
                self.show_running_game();
                let host = &mut self.host;
                host.notices.drop_old();
                host.session.motion = Motion::Appear;
                if host.notices.all().is_empty() {
                    host.say_game();
                }
                // Left on New Game, the focus would let a stray Space or Enter replace this game too.
                host.focus("board");
            }
            Cause::OtherTab if previous.is_some() => self.host.tell(Text::OtherTabSwitched),
            Cause::MoveLimit => self.host.tell(Text::MoveLimit),
            _ => {}
        }
    }

    pub(super) fn open_day(&mut self, day: Day) {
        let store = &mut self.host.session.store;
        let is_running =
            daily::day_of(store.running()) == Some(day) && daily::is_first_attempt(store, &store.running().head());
        match daily::attempt(store, day) {
            _ if is_running => self.host.go(Route::Play),
            Some(attempt) if attempt.is_over => self.host.go(Route::Panel(PanelKind::Calendar)),
            Some(attempt) => store.resume(attempt.id),
            None => daily::start(store, day),
        }
    }

    /// The list of games is read only now and then, and each new one may hold daily games of the first release.
    pub(super) fn adopt_daily_games(&mut self) {
        let (store, words) = (&mut self.host.session.store, &self.host.words);
        let CatalogState::Ready(catalog) = store.catalog() else { return };
        if store.records().is_some() && self.searched_catalog.replace(catalog.revision) != Some(catalog.revision) {
            let attempts = daily::unrecorded_attempts(store, &catalog.games, |time| words.day_of(time));
            daily::adopt(store, &attempts);
        }
    }
}
