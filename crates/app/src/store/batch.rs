//! One transaction. The browser reads [`Batch::keys_to_read`], and inside the same transaction applies what
//! [`Batch::resolve`] makes of them. So a tab never overwrites a game that another tab has changed.

use super::{BESTS, Entries, GameId, HEADS, game_key, game_prefixes, seal};

#[derive(Clone, Debug, PartialEq)]
pub enum Operation {
    Put(String, String),
    RemoveUnder(String),
}

/// A change to one game, which holds only if its stored head is the one last seen.
#[derive(Clone, Debug, PartialEq)]
pub struct GameWrite {
    pub id: GameId,
    pub expected_head: Option<String>,
    /// With none, the game is removed.
    pub entries: Vec<(String, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Written,
    /// The browser evicted the game, or another tab deleted it.
    Missing,
    /// Another tab changed the game first.
    Conflict,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Batch {
    pub games: Vec<GameWrite>,
    /// The last writer wins, except that a best score only rises.
    pub plain: Entries,
    /// Games that the player deleted, whatever they hold.
    pub deleted: Vec<GameId>,
}

impl Batch {
    pub fn keys_to_read(&self) -> Vec<String> {
        let heads = self.games.iter().map(|write| game_key(HEADS, write.id));
        heads.chain(self.plain.under(BESTS).iter().map(|(key, _)| key.clone())).collect()
    }

    /// The operations to apply, and an outcome for each of `games`.
    pub fn resolve(&self, found: &Entries) -> (Vec<Operation>, Vec<Outcome>) {
        let put = |(key, value): &(String, String)| Operation::Put(key.clone(), value.clone());
        let remove = |id: GameId| game_prefixes(id).into_iter().map(Operation::RemoveUnder);
        let mut operations: Vec<Operation> = self.deleted.iter().flat_map(|&id| remove(id)).collect();
        let mut outcomes = Vec::new();
        for write in &self.games {
            let outcome = match found.get(&game_key(HEADS, write.id)) {
                head if head == write.expected_head.as_deref() => Outcome::Written,
                None => Outcome::Missing,
                Some(_) => Outcome::Conflict,
            };
            match outcome {
                Outcome::Written if write.entries.is_empty() => operations.extend(remove(write.id)),
                Outcome::Written => operations.extend(write.entries.iter().map(put)),
                _ => {}
            }
            outcomes.push(outcome);
        }
        let is_beaten = |(key, value): &(String, String)| {
            key.starts_with(BESTS)
                && found.get(key).is_some_and(|old| {
                    seal::open(old) == Err(seal::Unreadable::Newer) || seal::number(old) > seal::number(value)
                })
        };
        operations.extend(self.plain.under("").iter().filter(|entry| !is_beaten(entry)).map(put));
        (operations, outcomes)
    }
}
