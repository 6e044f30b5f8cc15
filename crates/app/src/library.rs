//! The list of stored games behind the archive and the statistics. It is read when one of them opens, never at start.

use crate::effect::Effect;
use crate::model::Model;
use crate::notice::Notice;
use crate::store::head::Head;
use crate::store::seal::Unreadable;
use crate::store::{Entries, GameId, HEADS, SOUNDNESS, game_key};
use pocket2048::Size;

const PAGE: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Browse {
    More,
    /// `None` takes the question back.
    AskToDelete(Option<GameId>),
    Delete(GameId),
    StatsFor(Size),
}

#[derive(Default)]
pub struct Library {
    pub is_read: bool,
    /// Newest first.
    pub games: Vec<Head>,
    pub unreadable: Vec<(GameId, Unreadable)>,
    soundness: Entries,
    /// How many games the archive lists.
    pub listed: usize,
    pub deleting: Option<GameId>,
    pub stats_size: Option<Size>,
}

impl Library {
    /// The share of sound moves in thousandths, if the game has been reviewed.
    pub fn soundness(&self, id: GameId) -> Option<u64> {
        self.soundness.number(&game_key(SOUNDNESS, id)).filter(|&share| share <= 1000)
    }
}

impl Model {
    pub(crate) fn open_library(&mut self) {
        self.library = Library { listed: PAGE, ..Library::default() };
        self.read_library();
    }

    pub(crate) fn take_library(&mut self, mut entries: Entries) {
        self.vault.overlay(&mut entries);
        let library = &mut self.library;
        (library.is_read, library.unreadable) = (true, Vec::new());
        let mut heads = Vec::new();
        for id in entries.game_ids() {
            match Head::decode(id, entries.get(&game_key(HEADS, id)).unwrap_or_default()) {
                Ok(head) if head.is_blank() => {}
                Ok(head) => heads.push(Some(head)),
                Err(why) => library.unreadable.push((id, why)),
            }
        }
        let mut order: Vec<(u64, usize)> = heads.iter().flatten().map(|head| head.notes.updated).zip(0..).collect();
        order.sort_unstable();
        library.games = order.iter().rev().filter_map(|&(_, place)| heads[place].take()).collect();
        library.soundness = Entries::default();
        library.soundness.set_all(entries.under(SOUNDNESS));
    }

    pub(crate) fn browse(&mut self, browse: Browse) {
        match browse {
            Browse::More => self.library.listed += PAGE,
            Browse::AskToDelete(id) => {
                self.library.deleting = id;
                self.effects.push(Effect::Focus(if id.is_some() { "keep-game" } else { "panel-title" }));
            }
            Browse::Delete(id) => self.delete(id),
            Browse::StatsFor(size) => self.library.stats_size = Some(size),
        }
    }

    fn delete(&mut self, id: GameId) {
        let panel = self.panel;
        if id == self.save().id {
            self.start_random_game(self.game().size());
        }
        self.panel = panel;
        self.vault.delete(id);
        self.library.games.retain(|head| head.id != id);
        self.library.unreadable.retain(|entry| entry.0 != id);
        self.tell(Notice::Deleted);
        self.effects.push(Effect::Focus("panel-title"));
    }
}
