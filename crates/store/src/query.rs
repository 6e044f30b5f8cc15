//! Questions to the database. Each is asked with this tab's unsaved changes laid over it.

use crate::batch::game_spans;
use crate::catalog::Catalog;
use crate::format::head::{Head, Version};
use crate::format::keys::{
    self, ACCURACY, BESTS, Entries, GONE, GameId, HEADS, LAST_SIZE, MOVED, RECORDS, RUNNING, game_key, size_key,
};
use crate::format::save::Save;
use crate::format::seal::Unreadable;
use crate::kin::Kin;
use crate::pointers::{self, decode_id, decode_size};
use crate::snapshot::{Snapshot, Span, Unread};
use pocket2048::Size;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Want {
    /// The game that was last on screen.
    Last,
    Running(Size),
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
    Kin,
    Everything,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Found {
    Game(Box<Save>),
    Unchanged,
    /// No game is running there.
    Nothing,
    /// It should be there and is not.
    Missing,
    Unreadable(Unreadable),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub found: Found,
    /// The size that was looked at.
    pub size: Option<Size>,
    /// The entries under `running/` and `best/`.
    pub index: Entries,
    /// Whether the player has deleted the game that the tab shows.
    pub is_shown_deleted: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Nothing,
    Game(Finding),
    Catalog(Catalog),
    Kin(Kin),
    Entries(Entries),
}

impl Query {
    pub fn first_reads(&self) -> Vec<Span> {
        let under = |prefixes: &[&str]| prefixes.iter().map(|&prefix| Span::Under(prefix.into())).collect();
        match self {
            Query::Nothing => Vec::new(),
            Query::Game { .. } => under(&[BESTS, RUNNING]),
            Query::Catalog => under(&[HEADS, ACCURACY]),
            Query::Records => under(&[RECORDS]),
            Query::Kin => under(&[HEADS]),
            Query::Everything => under(&[""]),
        }
    }

    /// Whether it takes longer the more games there are.
    pub fn is_bulky(&self) -> bool {
        matches!(self, Query::Catalog | Query::Kin | Query::Everything)
    }

    pub fn answer(&self, snapshot: &mut Snapshot) -> Result<Answer, Unread> {
        snapshot.need(self.first_reads())?;
        Ok(match *self {
            Query::Nothing => Answer::Nothing,
            Query::Game { want, shown } => Answer::Game(find(snapshot, want, shown)?),
            Query::Catalog => Answer::Catalog(Catalog::of(snapshot.entries())),
            Query::Kin => Answer::Kin(Kin::of(heads(snapshot.entries()))),
            Query::Records | Query::Everything => Answer::Entries(snapshot.take_entries()),
        })
    }
}

fn heads(entries: &Entries) -> impl Iterator<Item = Head> {
    keys::under(entries, HEADS).filter_map(|(key, value)| Head::decode(keys::id_in(key)?, value).ok())
}

fn find(snapshot: &mut Snapshot, want: Want, shown: Option<(GameId, Version)>) -> Result<Finding, Unread> {
    let (size, pointer) = match want {
        Want::Game(id) => (None, Some(Ok(id))),
        Want::Running(size) => (Some(size), running(snapshot, size)?),
        Want::Last => match snapshot.get(LAST_SIZE)?.map_or(Ok(Size::CLASSIC), decode_size) {
            Ok(size) => (Some(size), running(snapshot, size)?),
            Err(why) => (None, Some(newest(snapshot, None)?.ok_or(why))),
        },
    };
    let found = match pointer {
        None => Found::Nothing,
        Some(Err(why)) => Found::Unreadable(why),
        Some(Ok(id)) => load(snapshot, id, shown)?,
    };
    let is_shown_deleted = match shown {
        Some((id, _)) if found != Found::Unchanged => {
            snapshot.need([HEADS, GONE].map(|family| Span::Key(game_key(family, id))))?;
            snapshot.get(&game_key(HEADS, id))?.is_none() && snapshot.get(&game_key(GONE, id))?.is_some()
        }
        _ => false,
    };
    let index = [BESTS, RUNNING].into_iter().flat_map(|family| keys::under(snapshot.entries(), family));
    let index = keys::gather(index.map(|(key, value)| (key.clone(), value.clone())));
    Ok(Finding { found, size, index, is_shown_deleted })
}

/// If the pointer is damaged, the game that was played last is the best guess.
fn running(snapshot: &mut Snapshot, size: Size) -> Result<Option<Result<GameId, Unreadable>>, Unread> {
    Ok(match snapshot.get(&size_key(RUNNING, size))?.map(decode_id) {
        Some(Err(why)) => Some(newest(snapshot, Some(size))?.ok_or(why)),
        pointer => pointer,
    })
}

fn newest(snapshot: &mut Snapshot, size: Option<Size>) -> Result<Option<GameId>, Unread> {
    snapshot.need([Span::Under(HEADS.into())])?;
    let fitting = heads(snapshot.entries()).filter(|head| size.is_none_or(|size| head.size() == size));
    Ok(fitting.max_by_key(|head| head.notes.updated).map(|head| head.id))
}

fn load(snapshot: &mut Snapshot, id: GameId, shown: Option<(GameId, Version)>) -> Result<Found, Unread> {
    if let Some((_, version)) = shown.filter(|shown| shown.0 == id)
        && pointers::head(snapshot, id)?.is_some_and(|head| head.notes.version() == version)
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
