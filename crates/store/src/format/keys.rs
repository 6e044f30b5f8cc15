//! The database is a sorted map from text to text. These are its keys.

use pocket2048::Size;
use std::collections::BTreeMap;
use std::ops::Bound;

/// Lines that forked from one game share all but the last four hex digits: its *stem*.
pub type GameId = u64;
/// The one kind of map in this crate, since each further kind adds several kilobytes to the page.
pub type Entries = BTreeMap<String, String>;

/// A set of games.
pub struct Ids(Vec<GameId>);

impl Ids {
    pub fn of(ids: impl Iterator<Item = GameId>) -> Ids {
        let mut sorted = Vec::new();
        for id in ids {
            if let Err(place) = sorted.binary_search(&id) {
                sorted.insert(place, id);
            }
        }
        Ids(sorted)
    }

    pub fn contains(&self, id: &GameId) -> bool {
        self.0.binary_search(id).is_ok()
    }

    pub fn iter(&self) -> impl Iterator<Item = &GameId> {
        self.0.iter()
    }
}

/// Like `collect`, which would bring a sorting routine into the page.
pub fn gather(pairs: impl Iterator<Item = (String, String)>) -> Entries {
    let mut entries = Entries::new();
    entries.extend(pairs);
    entries
}

pub const BRANCH_BITS: u32 = 16;

pub const HEADS: &str = "head/";
pub const TURNS: &str = "turns/";
pub const ACCURACY: &str = "accuracy/";
/// The first release's figure for a review. It is only carried along with its game.
pub const SOUNDNESS: &str = "sound/";
pub const BESTS: &str = "best/";
pub const RECORDS: &str = "record/";
pub const RUNNING: &str = "running/";
/// The size that was last on screen.
pub const LAST_SIZE: &str = "running/size";
/// When each size's running game was put on screen.
pub const CHOSEN: &str = "chosen/";
/// When a game was deleted.
pub const GONE: &str = "gone/";
/// The id of the game that this one turned out to be.
pub const MOVED: &str = "moved/";

pub fn game_key(family: &str, id: GameId) -> String {
    format!("{family}{id:016x}")
}

pub fn stem_prefix(family: &str, id: GameId) -> String {
    format!("{family}{:012x}", id >> BRANCH_BITS)
}

pub fn size_key(family: &str, size: Size) -> String {
    format!("{family}{size}")
}

/// The id in a key such as `head/ID`.
pub fn id_in(key: &str) -> Option<GameId> {
    let digits = key.split_once('/')?.1;
    u64::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 16)
}

/// The size in a key such as `best/SIZE`.
pub fn size_in(key: &str) -> Option<Size> {
    key.split_once('/')?.1.parse().ok()
}

/// The entries whose keys start with the prefix.
pub fn under<'a>(entries: &'a Entries, prefix: &str) -> impl Iterator<Item = (&'a String, &'a String)> {
    let rest = entries.range::<str, _>((Bound::Included(prefix), Bound::Unbounded));
    rest.take_while(move |(key, _)| key.starts_with(prefix))
}
