//! Finds the stored games that a game from a backup may be, although their ids say nothing of it.

use crate::format::head::Head;
use crate::format::keys::{self, BRANCH_BITS, Entries, GameId};
use std::ops::Bound;

/// How many games of its kin, on either side of its score, a game is compared with. The limit keeps a restore's time
/// linear when thousands of games have one seed.
const NEAREST: usize = 8;

/// A set of keys that sort games by kin and then by score.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Kin(Entries);

fn key(head: &Head) -> String {
    format!("{:016x}{:016x}/{:016x}", head.kin(), head.position.score, head.id)
}

impl Kin {
    pub fn of(heads: impl Iterator<Item = Head>) -> Kin {
        Kin(keys::gather(heads.map(|head| (key(&head), String::new()))))
    }

    /// Returns its relatives under other stems. It is entered too, so that a double later in the backup finds it.
    pub fn enter(&mut self, head: &Head) -> Vec<GameId> {
        let key = key(head);
        let here = Bound::Excluded(key.as_str());
        let below = self.0.range::<str, _>((Bound::Unbounded, here)).rev().take(NEAREST);
        let above = self.0.range::<str, _>((here, Bound::Unbounded)).take(NEAREST);
        let kin = below.chain(above).filter(|(other, _)| other[..16] == key[..16]);
        let ids = kin.filter_map(|(other, _)| keys::id_in(other));
        let relatives = ids.filter(|id| id >> BRANCH_BITS != head.id >> BRANCH_BITS).collect();
        self.0.insert(key, String::new());
        relatives
    }
}
