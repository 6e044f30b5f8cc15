//! Questions to the database. Each is asked with this tab's unsaved changes laid over it.

use crate::batch::game_spans;
use crate::catalog::Catalog;
use crate::format::head::{Head, Version};
use crate::format::keys::{
    self, ACCURACY, BESTS, DAYS, ENDINGS, Entries, GONE, GameId, HEADS, LAST_SIZE, MOVED, RECORDS, RUNNING, game_key,
};
use crate::format::save::Save;
use crate::format::seal::{self, Unreadable};
use crate::slots::{Slot, decode_id, decode_size};
use crate::snapshot::{Snapshot, Span, Unread, each};
use pocket2048::Size;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Want {
    /// The game that was last on screen.
    Last,
    /// The player's own game of this size, or else of the size that they last played.
    Own(Option<Size>),
    Game(GameId),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Query {
    Nothing,
    /// `shown` is a game that the tab has, and need not be read again if it is the same.
    Game {
        want: Want,
        shown: Option<(GameId, Version)>,
    },
    Catalog,
    Records,
    Everything,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Found {
    Game(Box<Save>),
    Unchanged,
    /// The slot is empty.
    Nothing,
    /// It should be there and is not.
    Missing,
    Unreadable(Unreadable),
}

/// The answer to [`Query::Game`].
#[derive(Clone, Debug, PartialEq)]
pub struct Lookup {
    pub found: Found,
    /// The slot that was looked in, if any is known.
    pub slot: Option<Slot>,
    pub own_games: Vec<Head>,
    /// The entries under `best/`.
    pub bests: Entries,
    /// Whether the player has deleted the game that the tab shows.
    pub is_shown_deleted: bool,
    /// No slot holds anything, as after the browser has emptied the database.
    pub is_empty: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Nothing,
    Game(Lookup),
    Catalog(Catalog),
    Entries(Entries),
}

/// `None` for an empty slot.
type Pointer = Option<Result<GameId, Unreadable>>;

impl Query {
    pub fn first_reads(&self) -> Vec<Span> {
        let prefixes: &[&str] = match self {
            Query::Nothing => &[],
            Query::Game { .. } => &[BESTS, RUNNING],
            Query::Catalog => &[HEADS, ACCURACY, ENDINGS],
            Query::Records => &[DAYS, RECORDS],
            Query::Everything => &[""],
        };
        prefixes.iter().map(|&prefix| Span::Under(prefix.into())).collect()
    }

    /// Whether it takes longer the more games there are.
    pub fn is_bulky(&self) -> bool {
        matches!(self, Query::Catalog | Query::Everything)
    }

    pub fn answer(&self, snapshot: &mut Snapshot) -> Result<Answer, Unread> {
        Ok(match *self {
            Query::Nothing => Answer::Nothing,
            Query::Game { want, shown } => Answer::Game(look_up(snapshot, want, shown)?),
            Query::Catalog => Answer::Catalog(Catalog::of(snapshot.entries())),
            Query::Records | Query::Everything => Answer::Entries(snapshot.take_entries()),
        })
    }
}

fn look_up(snapshot: &mut Snapshot, want: Want, shown: Option<(GameId, Version)>) -> Result<Lookup, Unread> {
    let in_slots: Vec<GameId> =
        keys::under(snapshot.entries(), RUNNING).filter_map(|(_, value)| decode_id(value).ok()).collect();
    // Not unwrapped yet, so that these heads and the game come in one round trip.
    let heads = each(in_slots.iter().map(|&id| snapshot.head(id)));
    let (slot, pointer) = match want {
        Want::Game(id) => (None, Some(Ok(id))),
        Want::Last => match Slot::Visit.game(snapshot)? {
            Some(visit) => (Some(Slot::Visit), Some(visit)),
            None => in_own_slot(snapshot, None)?,
        },
        Want::Own(size) => own_game(snapshot, size)?,
    };
    let found = match pointer {
        None => Found::Nothing,
        Some(Err(why)) => Found::Unreadable(why),
        Some(Ok(id)) => load(snapshot, id, shown)?,
    };
    let is_shown_deleted = match shown {
        Some((id, _)) if found != Found::Unchanged => {
            snapshot.need([HEADS, GONE].map(|prefix| Span::Key(game_key(prefix, id))))?;
            snapshot.get(&game_key(HEADS, id))?.is_none() && snapshot.get(&game_key(GONE, id))?.is_some()
        }
        _ => false,
    };
    let own_games = heads?.into_iter().flatten().filter(|head| !head.notes.is_visit()).collect();
    let bests = keys::under(snapshot.entries(), BESTS).map(|(key, value)| (key.clone(), value.clone())).collect();
    Ok(Lookup { found, slot, own_games, bests, is_shown_deleted, is_empty: in_slots.is_empty() })
}

/// If a pointer is damaged, the game that was played last is the best guess.
fn in_own_slot(snapshot: &mut Snapshot, size: Option<Size>) -> Result<(Option<Slot>, Pointer), Unread> {
    let size = match size.map(Ok).or(snapshot.get(LAST_SIZE)?.map(decode_size)) {
        None => return Ok((None, None)),
        Some(Err(why)) => return Ok((None, Some(newest_own_game(snapshot, None)?.ok_or(why)))),
        Some(Ok(size)) => size,
    };
    let pointer = match Slot::Own(size).game(snapshot)? {
        Some(Err(why)) => Some(newest_own_game(snapshot, Some(size))?.ok_or(why)),
        pointer => pointer,
    };
    Ok((Some(Slot::Own(size)), pointer))
}

/// Earlier releases put visits in the slot of their size. The player's own game is then where the second release's
/// way back leads, or else the last one that they played.
fn own_game(snapshot: &mut Snapshot, size: Option<Size>) -> Result<(Option<Slot>, Pointer), Unread> {
    let (slot, pointer) = in_own_slot(snapshot, size)?;
    let Some(Ok(id)) = pointer else { return Ok((slot, pointer)) };
    let Some(visit) = snapshot.head(id)?.filter(|head| head.notes.is_visit()) else { return Ok((slot, pointer)) };
    let way_back = snapshot.get(&format!("{RECORDS}way-back/{}", visit.size()))?.and_then(seal::numbers);
    if let Some(&[_time, from, to]) = way_back.as_deref()
        && from == visit.id
        && snapshot.head(to)?.is_some_and(|head| is_own_game(&head, size))
    {
        return Ok((slot, Some(Ok(to))));
    }
    Ok((slot, newest_own_game(snapshot, size)?.map(Ok)))
}

fn is_own_game(head: &Head, size: Option<Size>) -> bool {
    !head.notes.is_visit() && size.is_none_or(|size| head.size() == size)
}

fn newest_own_game(snapshot: &mut Snapshot, size: Option<Size>) -> Result<Option<GameId>, Unread> {
    snapshot.need([Span::Under(HEADS.into())])?;
    let heads = keys::under(snapshot.entries(), HEADS);
    let heads = heads.filter_map(|(key, value)| Head::decode(keys::id_in(key)?, value).ok());
    Ok(heads.filter(|head| is_own_game(head, size)).max_by_key(|head| head.notes.updated).map(|head| head.id))
}

fn load(snapshot: &mut Snapshot, id: GameId, shown: Option<(GameId, Version)>) -> Result<Found, Unread> {
    if let Some((_, version)) = shown.filter(|shown| shown.0 == id)
        && snapshot.head(id)?.is_some_and(|head| head.notes.version() == version)
    {
        return Ok(Found::Unchanged);
    }
    snapshot.need(game_spans(id))?;
    let mut loaded = Save::load(snapshot.entries(), id);
    if loaded.is_none()
        && let Some(Ok(moved)) = snapshot.get(&game_key(MOVED, id))?.map(decode_id)
    {
        snapshot.need(game_spans(moved))?;
        loaded = Save::load(snapshot.entries(), moved);
    }
    Ok(match loaded {
        Some(Ok(save)) => Found::Game(Box::new(save)),
        Some(Err(why)) => Found::Unreadable(why),
        None => Found::Missing,
    })
}
