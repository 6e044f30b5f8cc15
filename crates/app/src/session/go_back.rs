//! Taking back a stray New Game. The record `go-back/SIZE` says what the own game of that size replaced, and the offer
//! stands for that game's first few moves.

use crate::base::notice::NOTICE_MOVES;
use pocket2048_store::{GameId, Head, Store};

const RECORDS: &str = "go-back/";
const VERSION: &str = "1";

#[derive(Clone, Copy)]
pub struct Offer {
    /// The game that makes the offer, until it has so many turns.
    from: GameId,
    until: u64,
    /// The own game that lost its slot, and the visit that was on screen.
    pub own: Option<GameId>,
    pub visit: Option<GameId>,
    /// The moves of those of them that had not ended.
    moves_at_stake: u64,
}

impl Offer {
    fn encode(self) -> String {
        let [own, visit] = [self.own, self.visit].map(|id| id.map(|id| id.to_string()).unwrap_or_default());
        format!("{VERSION},{},{},{own},{visit},{}", self.from, self.until, self.moves_at_stake)
    }

    fn decode(text: &str) -> Option<Offer> {
        let mut fields = text.strip_prefix(VERSION)?.strip_prefix(',')?.split(',');
        let mut next = || fields.next()?.parse().ok();
        Some(Offer { from: next()?, until: next()?, own: next(), visit: next(), moves_at_stake: next()? })
    }

    fn leads_to(self, id: GameId) -> bool {
        self.own == Some(id) || self.visit == Some(id)
    }
}

/// What this own game offers to go back to.
pub fn offer(store: &Store, head: &Head) -> Option<Offer> {
    let offer = Offer::decode(store.records()?.get(&format!("{RECORDS}{}", head.size()))?)?;
    (offer.from == head.id && (head.turns as u64) < offer.until).then_some(offer)
}

/// The own game on screen has just taken the place of these.
pub fn note_replaced(store: &mut Store, own: Option<&Head>, visit: Option<&Head>) {
    let shown = store.running().head();
    let (from, until) = (shown.id, shown.turns as u64 + u64::from(NOTICE_MOVES));
    let earlier = own.and_then(|own| offer(store, own));
    let own = own.filter(|own| !own.is_blank());
    let unfinished = own.into_iter().chain(visit).filter(|head| !head.position.board.is_over());
    let moves_at_stake = unfinished.fold(0, |sum: u64, head| sum.saturating_add(head.moves as u64));
    let offer = match earlier {
        // The player has gone back.
        Some(earlier) if earlier.leads_to(shown.id) => return,
        // A few stray moves between two stray presses must not hide the game that matters.
        Some(earlier) if own.is_none() || moves_at_stake < earlier.moves_at_stake => Offer { from, until, ..earlier },
        _ if own.is_none() && visit.is_none() => return,
        _ => Offer { from, until, own: own.map(|own| own.id), visit: visit.map(|visit| visit.id), moves_at_stake },
    };
    store.set_record(&format!("{RECORDS}{}", shown.size()), &offer.encode());
}

/// Withdraws the offers that lead to one of these games.
pub fn forget(store: &mut Store, ids: &[GameId]) {
    let is_void = |text| Offer::decode(text).is_some_and(|offer| ids.iter().any(|&id| offer.leads_to(id)));
    let offers = store.records().into_iter().flat_map(|records| records.under(RECORDS));
    let void: Vec<String> = offers.filter(|(_, text)| is_void(text)).map(|(name, _)| name.into()).collect();
    void.iter().for_each(|name| store.set_record(name, VERSION));
}
