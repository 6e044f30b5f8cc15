//! Which game is running on each size, and which size is on screen. The player's latest choice holds.

use crate::format::head::Head;
use crate::format::keys::{CHOSEN, GameId, HEADS, LAST_SIZE, RUNNING, game_key, size_key};
use crate::format::seal::{self, Unreadable};
use crate::snapshot::{Snapshot, Span, Unread};
use pocket2048::Size;

/// That the player had this game on screen at some time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Claim {
    pub size: Size,
    pub id: GameId,
    /// `None` if the player did not choose it. It then takes only a place that no game with a move has.
    pub at: Option<u64>,
    /// The tab could not read the store then, so the player does not know what this displaces.
    pub is_blind: bool,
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

/// `None` if there is no such game or it is unreadable.
pub fn head(snapshot: &mut Snapshot, id: GameId) -> Result<Option<Head>, Unread> {
    Ok(snapshot.get(&game_key(HEADS, id))?.and_then(|value| Head::decode(id, value).ok()))
}

/// The running game of a size, and when it was last chosen or played.
fn holder(snapshot: &mut Snapshot, size: Size) -> Result<Option<(Head, u64)>, Unread> {
    let chosen_key = size_key(CHOSEN, size);
    snapshot.need([Span::Key(size_key(RUNNING, size)), Span::Key(chosen_key.clone())])?;
    let chosen = snapshot.get(&chosen_key)?.and_then(seal::number).unwrap_or(0);
    let Some(Ok(id)) = snapshot.get(&size_key(RUNNING, size))?.map(decode_id) else { return Ok(None) };
    Ok(head(snapshot, id)?.map(|head| {
        let since = if head.is_blank() { chosen } else { chosen.max(head.notes.updated) };
        (head, since)
    }))
}

impl Claim {
    pub fn spans(&self) -> [Span; 3] {
        [size_key(RUNNING, self.size), LAST_SIZE.into(), game_key(HEADS, self.id)].map(Span::Key)
    }

    fn beats(&self, holder: &Option<(Head, u64)>, now: u64) -> bool {
        match (holder, self.at) {
            (None, _) => true,
            (Some((head, _)), None) => head.is_blank(),
            // A time still to come is from a wrong clock.
            (Some((_, since)), Some(at)) => at >= *since || *since > now,
        }
    }

    /// Returns a game that the player should be told is still there: the one that a blind claim displaced, or the
    /// claim's own if it lost.
    pub fn apply(&self, snapshot: &mut Snapshot, now: u64) -> Result<Option<GameId>, Unread> {
        let pointer_key = size_key(RUNNING, self.size);
        let pointer = snapshot.get(&pointer_key)?.map(decode_id);
        let shown = snapshot.get(LAST_SIZE)?.map(decode_size);
        if pointer == Some(Err(Unreadable::Newer)) || shown == Some(Err(Unreadable::Newer)) {
            return Ok(None);
        }
        let Some(claimed) = head(snapshot, self.id)? else { return Ok(None) };
        // After a move, the head says it all.
        let is_in_head = !claimed.is_blank() && self.at <= Some(claimed.notes.updated);
        if is_in_head && pointer == Some(Ok(self.id)) && shown == Some(Ok(self.size)) {
            return Ok(None);
        }
        let same_size = holder(snapshot, self.size)?;
        let on_screen = match shown {
            Some(Ok(size)) if size != self.size => holder(snapshot, size)?,
            _ => None,
        };
        if self.beats(&same_size, now) {
            snapshot.put(pointer_key, encode_id(self.id));
            snapshot.put(size_key(CHOSEN, self.size), seal::seal_numbers(&[self.at.unwrap_or(0)]));
        } else if pointer != Some(Ok(self.id)) {
            return Ok((self.is_blind && !claimed.is_blank()).then_some(self.id));
        }
        if self.beats(&on_screen, now) {
            snapshot.put(LAST_SIZE.into(), seal::seal(&self.size.to_string()));
        }
        let mut displaced = same_size.into_iter().chain(on_screen).map(|(head, _)| head);
        Ok(displaced.find(|head| self.is_blind && head.id != self.id && !head.is_blank()).map(|head| head.id))
    }
}
