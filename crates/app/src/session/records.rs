//! Which games describe the player, and the records that they set.

use super::daily;
use pocket2048::Size;
use pocket2048_store::{Catalog, CatalogState, GameId, Head, Mark, Marks, Split, Store};

/// A game that was left before this many moves says nothing about the player.
pub const LEAST_MOVES: usize = 50;

/// Whether the player made every move, from two new tiles.
pub fn is_by_hand(marks: Marks) -> bool {
    [Mark::Autoplay, Mark::Console, Mark::SetUp, Mark::Import, Mark::Branch].iter().all(|&mark| !marks.has(mark))
}

/// Whether it was played by hand from a normal start, with or without undo and hints.
pub fn is_own(store: &Store, head: &Head) -> bool {
    head.notes.marks.counts_for_best() || daily::is_first_attempt(store, head)
}

/// Whether it has a result that belongs in a median or a rate: it ended, or it was left for another after a real try.
pub fn has_result(store: &Store, head: &Head) -> bool {
    head.position.board.is_over() || (head.moves >= LEAST_MOVES && store.running_id(head.size()) != Some(head.id))
}

/// The player's own games of a size, oldest first.
pub fn own_games<'a>(store: &Store, catalog: &'a Catalog, size: Size) -> Vec<&'a Head> {
    catalog.games.iter().rev().filter(|head| head.size() == size && head.moves > 0 && is_own(store, head)).collect()
}

pub fn median(mut numbers: Vec<u64>) -> Option<u64> {
    numbers.sort_unstable();
    Some(numbers.get(numbers.len() / 2)?.midpoint(numbers[(numbers.len() - 1) / 2]))
}

/// The tiles from this one up are worth a split.
pub fn first_big_tile(size: Size) -> u64 {
    (size.goal() / 16).max(8)
}

/// For each big tile, the least time and the fewest moves, which may come from different games. Smallest tile first.
pub fn best_splits(games: &[&Head], except: Option<GameId>) -> Vec<Split> {
    let mut bests: Vec<Split> = Vec::new();
    for head in games.iter().filter(|head| Some(head.id) != except) {
        for split in head.tally.splits.iter().filter(|split| split.tile >= first_big_tile(head.size())) {
            match bests.binary_search_by_key(&split.tile, |best| best.tile) {
                Ok(place) => {
                    let best = &mut bests[place];
                    (best.millis, best.moves) = (best.millis.min(split.millis), best.moves.min(split.moves));
                }
                Err(place) => bests.insert(place, *split),
            }
        }
    }
    bests
}

/// The list of games, or as much of it as is known. `None` while it is being read.
pub fn catalog(store: &Store) -> Option<&Catalog> {
    match store.catalog() {
        CatalogState::Ready(catalog) | CatalogState::Failed(catalog) => Some(catalog),
        CatalogState::Unread => None,
    }
}

/// Each of these sizes once, smallest first.
pub fn sizes_of(sizes: impl Iterator<Item = Size>) -> Vec<Size> {
    let mut distinct = Vec::new();
    for size in sizes {
        if let Err(place) = distinct.binary_search(&size) {
            distinct.insert(place, size);
        }
    }
    distinct
}
