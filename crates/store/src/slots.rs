//! Where games are played. The player's own game of each size has a slot, and all other games take turns in one more.
//! The screen shows the visit while there is one, and otherwise the own game of the last size.

use crate::format::head::Head;
use crate::format::keys::{self, CHOSEN, GAME_PARTS, GameId, LAST_SIZE, RUNNING, game_key};
use crate::format::save::Save;
use crate::format::seal::{self, Unreadable};
use crate::snapshot::{Snapshot, Span, Unread, each};
use pocket2048::Size;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    Own(Size),
    Visit,
}

impl Slot {
    pub fn of(save: &Save) -> Slot {
        if save.notes.is_visit() { Slot::Visit } else { Slot::Own(save.game.size()) }
    }

    pub fn key(self, prefix: &str) -> String {
        match self {
            Slot::Own(size) => format!("{prefix}{size}"),
            Slot::Visit => format!("{prefix}visit"),
        }
    }

    pub fn named(name: &str) -> Option<Slot> {
        if name == "visit" { Some(Slot::Visit) } else { name.parse().ok().map(Slot::Own) }
    }

    /// `None` if the slot is empty.
    pub fn game(self, snapshot: &mut Snapshot) -> Result<Option<Result<GameId, Unreadable>>, Unread> {
        Ok(snapshot.get(&self.key(RUNNING))?.map(decode_id))
    }

    fn occupant(self, snapshot: &mut Snapshot) -> Result<Option<Occupant>, Unread> {
        let Some(Ok(id)) = self.game(snapshot)? else { return Ok(None) };
        let (head, chosen) = (snapshot.head(id), snapshot.get(&self.key(CHOSEN))?.and_then(seal::number).unwrap_or(0));
        Ok(head?.map(|head| {
            let since = if head.is_blank() { chosen } else { chosen.max(head.notes.updated) };
            Occupant { head, since }
        }))
    }
}

#[derive(Clone)]
struct Occupant {
    head: Head,
    /// When it was last chosen or played.
    since: u64,
}

pub fn encode_id(id: GameId) -> String {
    seal::seal(&game_key("", id))
}

pub fn decode_id(value: &str) -> Result<GameId, Unreadable> {
    u64::from_str_radix(seal::open(value)?, 16).map_err(|_| Unreadable::Damaged)
}

pub fn decode_size(value: &str) -> Result<Size, Unreadable> {
    seal::open(value)?.parse().map_err(|_| Unreadable::Damaged)
}

fn pointers_at(snapshot: &mut Snapshot, id: GameId) -> Result<Vec<String>, Unread> {
    snapshot.need([Span::Under(RUNNING.into())])?;
    let pointers = keys::under(snapshot.entries(), RUNNING).filter(|(_, value)| decode_id(value) == Ok(id));
    Ok(pointers.map(|(key, _)| key.clone()).collect())
}

/// Removes every entry of a game, and takes it out of its slot.
pub fn remove_game(snapshot: &mut Snapshot, id: GameId) -> Result<(), Unread> {
    pointers_at(snapshot, id)?.into_iter().for_each(|key| snapshot.remove(Span::Key(key)));
    GAME_PARTS.into_iter().for_each(|part| snapshot.remove(Span::Under(game_key(part, id))));
    Ok(())
}

/// That the player had this game on screen. Of two choices for a slot the later holds, whichever is written first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    pub slot: Slot,
    pub id: GameId,
    /// `None` if the player did not make it. It then takes only a place that no game with a move has.
    pub at: Option<u64>,
    /// The tab could not read the database then, so the player does not know what this displaces.
    pub is_blind: bool,
}

impl Choice {
    fn beats(&self, occupant: &Option<Occupant>, now: u64) -> bool {
        match (occupant, self.at) {
            (None, _) => true,
            (Some(occupant), None) => occupant.head.is_blank(),
            // A time still to come is from a wrong clock.
            (Some(occupant), Some(at)) => at >= occupant.since || occupant.since > now,
        }
    }

    /// Returns a game that the player should be told is still there: one that a blind choice has put out of sight, or
    /// its own if it lost.
    pub fn apply(&self, snapshot: &mut Snapshot, now: u64) -> Result<Option<GameId>, Unread> {
        let pointer = self.slot.game(snapshot)?;
        let last_size = snapshot.get(LAST_SIZE)?.map(decode_size);
        if pointer == Some(Err(Unreadable::Newer)) || last_size == Some(Err(Unreadable::Newer)) {
            return Ok(None);
        }
        let Some(chosen) = snapshot.head(self.id)? else { return Ok(None) };
        let last_own = last_size.and_then(Result::ok).map(Slot::Own);
        let on_screen = if Slot::Visit.game(snapshot)?.is_some() { Some(Slot::Visit) } else { last_own };
        let is_in_slot = pointer == Some(Ok(self.id));
        // After a move, the head says it all.
        if is_in_slot && on_screen == Some(self.slot) && !chosen.is_blank() && self.at <= Some(chosen.notes.updated) {
            return Ok(None);
        }

        let other = |slot: Option<Slot>| slot.filter(|&slot| slot != self.slot);
        let slots = [Some(self.slot), other(last_own), other(Some(Slot::Visit))];
        let rivals = each(slots.into_iter().map(|slot| slot.map_or(Ok(None), |slot| slot.occupant(snapshot))))?;
        let [beats_occupant, beats_last_own, beats_visit] = [0, 1, 2].map(|nth| self.beats(&rivals[nth], now));
        // A visit is in its slot only while it is on screen.
        let takes_slot = beats_occupant && (beats_last_own || self.slot != Slot::Visit);
        if takes_slot {
            snapshot.put(self.slot.key(RUNNING), encode_id(self.id));
            snapshot.put(self.slot.key(CHOSEN), seal::seal_numbers(&[self.at.unwrap_or(0)]));
        }
        let has_slot = takes_slot || is_in_slot;
        if let Slot::Own(size) = self.slot
            && has_slot
            && beats_last_own
        {
            snapshot.put(LAST_SIZE.into(), seal::seal(&size.to_string()));
            if beats_visit {
                snapshot.remove(Span::Key(Slot::Visit.key(RUNNING)));
            }
        }

        let rivals: Vec<Head> = rivals.into_iter().flatten().map(|rival| rival.head).collect();
        for head in rivals.iter().chain([&chosen]).filter(|head| head.is_disposable()) {
            if pointers_at(snapshot, head.id)?.is_empty() {
                remove_game(snapshot, head.id)?;
            }
        }
        let hidden = if has_slot { rivals.iter().filter(|head| head.id != self.id).collect() } else { vec![&chosen] };
        Ok(hidden.into_iter().find(|head| self.is_blind && !head.is_disposable()).map(|head| head.id))
    }
}
