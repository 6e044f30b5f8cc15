//! What the reviews of the player's games leave behind: each game's accuracy, and the habits of the last few.
//!
//! The habits are one record: its version, and then `GAME:TIME:HABIT` for each game, newest first, all parted by
//! commas. A game that showed no habit has `none`.

use super::records::is_by_hand;
use pocket2048::HabitKind;
use pocket2048_store::{GameId, Save, Store};

const RECORD: &str = "habits";
const VERSION: &str = "1";
/// A habit from before this many games may be one that the player has lost.
const RECENT_GAMES: usize = 5;

#[derive(Clone, Copy, PartialEq)]
struct Reviewed {
    game: GameId,
    /// When its last move was made.
    time: u64,
    habit: Option<HabitKind>,
}

fn decode(text: &str) -> Option<Reviewed> {
    let [game, time, name] = text.split(':').collect::<Vec<_>>()[..] else { return None };
    let habit = HabitKind::ALL.iter().copied().find(|kind| kind.name() == name);
    Some(Reviewed { game: game.parse().ok()?, time: time.parse().ok()?, habit })
}

/// `None` while the records are being read, and for a record of another version, which is left as it is.
fn read(store: &Store) -> Option<Vec<Reviewed>> {
    let mut fields = store.records()?.get(RECORD).unwrap_or(VERSION).split(',');
    (fields.next() == Some(VERSION)).then(|| fields.filter_map(decode).collect())
}

/// Keeps what a review found.
pub fn note(store: &mut Store, save: &Save, accuracy: Option<u8>, habit: Option<HabitKind>) {
    let Some(accuracy) = accuracy else { return };
    store.set_accuracy(save, accuracy);
    let is_players = save.game.board().is_over() && is_by_hand(save.notes.marks);
    let Some(before) = read(store).filter(|_| is_players) else { return };
    let mut games: Vec<Reviewed> = before.iter().copied().filter(|other| other.game != save.id).collect();
    let time = save.notes.updated;
    games.insert(games.partition_point(|other| other.time > time), Reviewed { game: save.id, time, habit });
    games.truncate(RECENT_GAMES);
    if games != before {
        let mut text = VERSION.to_owned();
        for Reviewed { game, time, habit } in games {
            text += &format!(",{game}:{time}:{}", habit.map_or("none", HabitKind::name));
        }
        store.set_record(RECORD, &text);
    }
}

/// The habit that most of the recent games showed, or the latest of equals, and when it last showed.
pub fn recent(store: &Store) -> Option<(HabitKind, u64)> {
    let shown: Vec<(HabitKind, u64)> = read(store)?.iter().filter_map(|game| Some((game.habit?, game.time))).collect();
    let count = |kind: HabitKind| shown.iter().filter(|(other, _)| *other == kind).count();
    shown.iter().copied().max_by_key(|&(kind, time)| (count(kind), time))
}
