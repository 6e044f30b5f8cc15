//! Which games the list shows, and in what order.

use crate::session::records::{catalog, has_result, is_in_progress, is_own};
use pocket2048::Size;
use pocket2048::internal::sort_by_key;
use pocket2048_store::{Head, Store};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    #[default]
    All,
    Own,
    /// Imports, bots, set-up boards, branches and chosen seeds.
    Other,
    /// Left within a few moves.
    Short,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Filter {
    pub kind: Kind,
    pub size: Option<Size>,
    /// The highest score first, rather than the newest.
    pub by_score: bool,
}

impl Filter {
    pub fn apply(self, store: &Store) -> Vec<&Head> {
        let passes = |head: &&Head| {
            let is_of_kind = match self.kind {
                Kind::All => true,
                Kind::Own => is_own(store, head),
                Kind::Other => !is_own(store, head),
                Kind::Short => !has_result(store, head) && !is_in_progress(store, head),
            };
            is_of_kind && self.size.is_none_or(|size| size == head.size())
        };
        let mut games: Vec<&Head> = catalog(store).iter().flat_map(|catalog| &catalog.games).filter(passes).collect();
        if self.by_score {
            sort_by_key(&mut games, |head| (std::cmp::Reverse(head.position.score), head.id));
        }
        games
    }
}
