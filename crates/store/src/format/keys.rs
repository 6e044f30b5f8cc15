//! The database is a sorted map from text to text. These are its keys.

use std::collections::BTreeMap;
use std::ops::Bound;

pub type GameId = u64;
pub type Entries = BTreeMap<String, String>;

/// The last four hex digits of an id, which tell the forks of one game apart.
pub const FORK_BITS: u32 = 16;

/// The same for all lines that forked from one game, as when two tabs played it differently.
pub fn fork_group(id: GameId) -> u64 {
    id >> FORK_BITS
}

pub const HEADS: &str = "head/";
pub const TURNS: &str = "turns/";
/// The head and the turns of a game as it ended, if undo has taken it on from there.
pub const ENDINGS: &str = "ending/";
pub const ENDING_TURNS: &str = "ending-turns/";
pub const ACCURACY: &str = "accuracy/";
/// The first release's figure for a review. It is only carried along with its game.
pub const SOUNDNESS: &str = "sound/";
/// Every entry of one game is under one of these and its id. A backup has them in this order: it is cut at its turns
/// if it is cut at all, and so is never taken for whole.
pub const GAME_PARTS: [&str; 6] = [HEADS, ACCURACY, SOUNDNESS, ENDINGS, ENDING_TURNS, TURNS];

pub const BESTS: &str = "best/";
pub const RECORDS: &str = "record/";
pub const DAYS: &str = "day/";

/// The game in each slot.
pub const RUNNING: &str = "running/";
/// The size of the player's own game that was last on screen.
pub const LAST_SIZE: &str = "running/size";
/// When each slot's game was put on screen.
pub const CHOSEN: &str = "chosen/";
/// When a game was deleted.
pub const GONE: &str = "gone/";
/// The id of the game that this one turned out to be.
pub const MOVED: &str = "moved/";
/// The last state that a fork was sent under its old id.
pub const FORKED: &str = "forked/";

pub fn game_key(prefix: &str, id: GameId) -> String {
    format!("{prefix}{id:016x}")
}

/// What the heads of a game's forks start with.
pub fn forks_prefix(id: GameId) -> String {
    format!("{HEADS}{:012x}", fork_group(id))
}

/// The id in a key such as `head/ID`.
pub fn id_in(key: &str) -> Option<GameId> {
    let digits = key.split_once('/')?.1;
    u64::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 16)
}

/// The entries whose keys start with the prefix.
pub fn under<'a>(entries: &'a Entries, prefix: &str) -> impl Iterator<Item = (&'a String, &'a String)> {
    let rest = entries.range::<str, _>((Bound::Included(prefix), Bound::Unbounded));
    rest.take_while(move |(key, _)| key.starts_with(prefix))
}
