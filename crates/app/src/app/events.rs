//! What each event of the store means for the screen.

use super::App;
use crate::base::day::Day;
use crate::base::effect::Effect;
use crate::base::motion::Motion;
use crate::base::route::{PanelKind, Route};
use crate::console;
use crate::modes::practice;
use crate::session::daily;
use crate::transfer::{self, tickets};
use crate::ui::refusals;
use crate::ui::words::Text;
use pocket2048::Seed;
use pocket2048_store::{CatalogState, Cause, Event};

/// The record of the damage that the player was last told of.
const TOLD_OF_DAMAGE: &str = "told-of-damage";

/// The revisions of the list of games and of the records that were last looked through.
#[derive(Default)]
pub struct Checked {
    catalog: Option<u64>,
    records: Option<u64>,
}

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
        let is_past_limit = host.session.is_going_past_move_limit();
        host.session.hear(event, host.now);
        match event {
            Event::Opened => {
                self.has_opened = true;
                host.effects.push(Effect::Ready);
                host.route = host.entered.to_reopen().map(Route::Study);
            }
            Event::Switched { .. } if is_past_limit => host.tell(Text::MoveLimit),
            Event::Switched { cause, replaced, .. } => {
                self.show_switch(*cause, replaced.as_ref().is_some_and(|head| !head.is_blank()))
            }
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

    fn show_switch(&mut self, cause: Cause, has_replaced_game: bool) {
        if self.mode.is_live() {
            self.show_running_game();
        }
        match cause {
            Cause::Started | Cause::Asked => {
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
            Cause::OtherTab if has_replaced_game => self.host.tell(Text::OtherTabSwitched),
            _ => {}
        }
    }

    pub(super) fn open_day(&mut self, day: Day) {
        if !self.host.session.open_day(day) {
            self.host.go(Route::Panel(PanelKind::Calendar));
        }
    }

    /// Looks through each new reading of the records and of the list of games.
    pub(super) fn check_readings(&mut self) {
        let Some(records) = self.host.session.store.records() else { return };
        if self.checked.records.replace(records.revision) != Some(records.revision) {
            self.tell_of_damage();
        }
        let (store, words) = (&mut self.host.session.store, &self.host.words);
        if let CatalogState::Ready(catalog) = store.catalog()
            && self.checked.catalog.replace(catalog.revision) != Some(catalog.revision)
        {
            let attempts = daily::unrecorded_attempts(store, &catalog.games, |time| words.day_of(time));
            daily::adopt(store, &attempts);
        }
    }

    /// Damaged records are left as they are, so the player hears of the same damage only once.
    fn tell_of_damage(&mut self) {
        let store = &mut self.host.session.store;
        let Some(records) = store.records() else { return };
        let count = records.damaged.len() + practice::damaged(store);
        let keys = records.damaged.iter().fold(0, |hash, key| Seed::from_text(key).draw(hash));
        let damage = format!("1,{count},{keys}");
        if count > 0 && records.get(TOLD_OF_DAMAGE) != Some(&damage) {
            store.set_record(TOLD_OF_DAMAGE, &damage);
            self.host.tell_with(self.host.words.counted(Text::RecordsDamaged, count), None);
        }
    }
}
