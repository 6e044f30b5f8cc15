//! Your games: the list, its filters, and deleting.

mod filter;
mod view;

use crate::base::effect::{Effect, Expect};
use crate::host::Host;
use crate::part::{Panel, Part, Sheet};
use crate::ui::words::Text;
use filter::Filter;
use pocket2048::internal::sort_by;
use pocket2048_store::GameId;

const PAGE: usize = 20;

pub struct Archive {
    filter: Filter,
    /// How many games the list shows.
    listed: usize,
    /// The chosen games in order of id, while games are being chosen for deletion.
    selection: Option<Vec<GameId>>,
    /// What the player has been asked to confirm.
    deleting: Option<Deleting>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Deleting {
    One(GameId),
    Selection,
}

pub enum Message {
    Filter(Filter),
    More,
    Restore,
    StartSelecting,
    StopSelecting,
    Toggle(GameId),
    /// Every game that passes the filter, listed or not.
    SelectAll,
    AskToDelete(Deleting),
    Keep,
    Delete(Deleting),
}

impl Archive {
    pub fn open(host: &mut Host) -> Archive {
        if !host.platform.prompts_to_persist {
            host.effects.push(Effect::Persist);
        }
        Archive { filter: Filter::default(), listed: PAGE, selection: None, deleting: None }
    }
}

impl Part for Archive {
    type Message = Message;

    fn update(&mut self, message: Message, host: &mut Host) {
        self.deleting = None;
        match message {
            Message::Filter(filter) => {
                (self.filter, self.listed) = (filter, PAGE);
                // Nothing that is out of sight may be deleted.
                self.selection.iter_mut().for_each(Vec::clear);
            }
            Message::More => self.listed += PAGE,
            Message::Restore => host.effects.push(Effect::Pick(Expect::Backup)),
            Message::StartSelecting => self.selection = Some(Vec::new()),
            Message::StopSelecting => self.selection = None,
            Message::Toggle(id) => {
                let selection = self.selection.get_or_insert_default();
                match selection.binary_search(&id) {
                    Ok(place) => drop(selection.remove(place)),
                    Err(place) => selection.insert(place, id),
                }
            }
            Message::SelectAll => {
                let mut all: Vec<GameId> = self.filter.apply(&host.session.store).iter().map(|head| head.id).collect();
                sort_by(&mut all, Ord::cmp);
                self.selection = Some(all);
            }
            Message::AskToDelete(deleting) => {
                self.deleting = Some(deleting);
                host.focus("keep-game");
            }
            Message::Keep => {}
            Message::Delete(Deleting::One(id)) => host.session.delete(&[id]),
            Message::Delete(Deleting::Selection) => host.session.delete(&self.selection.take().unwrap_or_default()),
        }
    }

    fn needs_catalog(&self, _: &Host) -> bool {
        true
    }
}

impl Panel for Archive {
    fn view(&self, host: &Host) -> Sheet {
        Sheet::new(self, Text::Archive, view::body(self, host))
    }
}
