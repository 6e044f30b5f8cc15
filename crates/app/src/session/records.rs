//! Which games describe the player, and the records that they set.

use super::daily;
use pocket2048::Size;
use pocket2048::internal::sort_by;
use pocket2048_store::{Catalog, CatalogState, GameId, Head, Mark, Marks, Split, Store, fork_group};
use std::collections::BTreeMap;

/// A game that was left before this many moves says nothing about the player.
pub const LEAST_MOVES: usize = 50;

/// Whether the player made every move, from two new tiles.
pub fn is_by_hand(marks: Marks) -> bool {
    [Mark::Autoplay, Mark::Console, Mark::SetUp, Mark::Import, Mark::Branch].iter().all(|&mark| !marks.has(mark))
}

/// Whether it was played by hand from a normal start, with or without undo and hints.
pub fn is_own(store: &Store, head: &Head) -> bool {
    if daily::is_some_days(head) {
        return daily::is_first_attempt(store, head) && is_by_hand(head.notes.marks);
    }
    head.notes.marks.counts_for_best()
}

/// Whether the player is still at it: it is on screen, waits in its slot or waits in the calendar.
pub fn is_in_progress(store: &Store, head: &Head) -> bool {
    let is_in_slot = || store.own_game(head.size()).is_some_and(|own| own.id == head.id);
    // Under earlier releases a day that had passed could not be resumed, so theirs count as left.
    let attempt = || daily::attempt(store, daily::attempted_day(store, head)?).filter(|it| it.started.is_some());
    !head.position.board.is_over() && (head.id == store.running().id || is_in_slot() || attempt().is_some())
}

/// Whether it has a result that belongs in the statistics: it ended, or it was left for another after a real try.
pub fn has_result(store: &Store, head: &Head) -> bool {
    let has_ended = catalog(store).map_or(head.position.board.is_over(), |catalog| catalog.has_ended(head));
    has_ended || (head.moves >= LEAST_MOVES && !is_in_progress(store, head))
}

/// The player's own games of a size, oldest first.
pub fn own_games<'a>(store: &Store, catalog: &'a Catalog, size: Size) -> Vec<&'a Head> {
    catalog.games.iter().rev().filter(|head| head.size() == size && head.moves > 0 && is_own(store, head)).collect()
}

/// Those of them that the statistics count. A game that went two ways counts once, by its better line.
pub fn counted_games<'a>(store: &Store, catalog: &'a Catalog, size: Size) -> Vec<&'a Head> {
    let mut games = own_games(store, catalog, size);
    games.retain(|head| has_result(store, head));
    let mut best_forks: BTreeMap<u64, &Head> = BTreeMap::new();
    for &head in &games {
        let best = best_forks.entry(fork_group(head.id)).or_insert(head);
        if head.position.score > best.position.score {
            *best = head;
        }
    }
    games.retain(|head| best_forks[&fork_group(head.id)].id == head.id);
    games
}

pub fn median(mut numbers: Vec<u64>) -> Option<u64> {
    sort_by(&mut numbers, Ord::cmp);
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
