//! Today's game: 4x4, with the date as its seed.
//!
//! The first attempt has no mark, so it counts like any other game. From its first move the record `daily/DATE` follows
//! it, and outlives it if it is deleted. Any later attempt is marked as having a chosen seed.

use super::records::is_by_hand;
use crate::base::day::Day;
use pocket2048::{Game, Seed, Size};
use pocket2048_store::{GameId, Head, Mark, Marks, Notes, Save, Store};

const RECORDS: &str = "daily/";

/// How the first attempt of a day stands.
#[derive(Clone, Copy)]
pub struct Attempt {
    pub id: GameId,
    pub score: u64,
    pub top_tile: u64,
    pub moves: u64,
    pub is_over: bool,
}

fn day_in(notes: &Notes, size: Size) -> Option<Day> {
    Day::parse(&notes.seed_label).filter(|_| size == Size::CLASSIC)
}

/// The day whose game this is an attempt at.
pub fn day_of(save: &Save) -> Option<Day> {
    day_in(&save.notes, save.game.size())
}

pub fn attempt(store: &Store, day: Day) -> Option<Attempt> {
    let mut numbers = store.records()?.get(&format!("{RECORDS}{day}"))?.split(',').map(|field| field.parse().ok());
    let mut next = || numbers.next().flatten();
    Some(Attempt { id: next()?, score: next()?, top_tile: next()?, moves: next()?, is_over: next()? == 1 })
}

pub fn is_first_attempt(store: &Store, head: &Head) -> bool {
    let Some(day) = day_in(&head.notes, head.size()) else { return false };
    let is_recorded = || attempt(store, day).is_some_and(|attempt| attempt.id == head.id);
    head.notes.marks.counts_for_best() || (is_by_hand(head.notes.marks) && is_recorded())
}

fn record(store: &mut Store, day: Day, head: &Head) {
    let (board, score) = (&head.position.board, head.position.score);
    let text = format!("{},{score},{},{},{}", head.id, board.top_tile(), head.moves, u8::from(board.is_over()));
    store.set_record(&format!("{RECORDS}{day}"), &text);
}

pub fn note_progress(store: &mut Store) {
    let Some(day) = day_of(store.running()) else { return };
    let head = store.running().head();
    if is_first_attempt(store, &head) {
        record(store, day, &head);
    }
}

/// Starts the day's game, as its first attempt if there has been none.
pub fn start(store: &mut Store, day: Day) {
    let marks = if attempt(store, day).is_some() { Marks::default().with(Mark::ChosenSeed) } else { Marks::default() };
    store.start(Game::new(Size::CLASSIC, Seed::from_text(&day.to_string())), marks, day.to_string());
}

/// The first release marked every attempt as having a chosen seed and kept no record. Its first attempt is the earliest
/// one that was played on the day itself. `games` has the newest first.
pub fn unrecorded_attempts(store: &Store, games: &[Head], day_of_time: impl Fn(u64) -> Day) -> Vec<Head> {
    let is_unrecorded = |head: &&Head| {
        let day = day_in(&head.notes, head.size()).filter(|&day| day == day_of_time(head.notes.updated));
        head.moves > 0 && is_by_hand(head.notes.marks) && day.is_some_and(|day| attempt(store, day).is_none())
    };
    games.iter().rev().filter(is_unrecorded).cloned().collect()
}

/// Records each of these that is still the first of its day.
pub fn adopt(store: &mut Store, attempts: &[Head]) {
    for head in attempts {
        if let Some(day) = day_in(&head.notes, head.size()).filter(|&day| attempt(store, day).is_none()) {
            record(store, day, head);
        }
    }
}

/// The days in a row that were played, up to today or, while today is still to be played, up to yesterday.
pub fn streak(store: &Store, today: Day) -> usize {
    let last = if attempt(store, today).is_some() { today } else { today.plus(-1) };
    (0..).take_while(|days_ago| attempt(store, last.plus(-days_ago)).is_some()).count()
}
