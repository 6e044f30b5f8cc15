//! What practice keeps, as records of the store. docs/storage.md lists them.
//!
//! Each text starts with its version. One of another version is passed over and left as it is. Of two texts for one
//! key the store keeps the later, so a tally has a record for each visit: then those of two devices add up.

use super::course::Task;
use pocket2048::internal::{Drill, Puzzle};
use pocket2048::{Board, Direction};
use pocket2048_store::{GameId, Store};

const VERSION: &str = "1";
const PUZZLES: &str = "practice/puzzle/";
const TALLIES: &str = "practice/tally/";
const DRILLS: &str = "practice/drill/";
const SEARCHED: &str = "practice/searched/";

const MISSED_WAIT_MILLIS: u64 = 10 * 60_000;
/// A little under a day, for someone who practises at about the same time each day.
const SOLVED_WAIT_MILLIS: u64 = 20 * 3_600_000;
/// A puzzle retires when it has been solved at the first try this many times in a row.
const MASTERY: u64 = 2;

fn write(store: &mut Store, key: &str, numbers: &[u64]) {
    store.set_record(key, &numbers.iter().fold(VERSION.to_owned(), |text, number| format!("{text},{number}")));
}

fn numbers(text: &str) -> Option<Vec<u64>> {
    let mut fields = text.split(',');
    fields.next().filter(|&version| version == VERSION)?;
    fields.map(|field| field.parse().ok()).collect()
}

/// The rest of each key under a prefix, with its numbers.
fn read(store: &Store, prefix: &str) -> Vec<(String, Vec<u64>)> {
    let records = store.records().into_iter().flat_map(|records| records.under(prefix));
    records.filter_map(|(key, text)| Some((key.strip_prefix(prefix)?.into(), numbers(text)?))).collect()
}

fn has(store: &Store, key: &str) -> bool {
    store.records().is_some_and(|records| records.get(key).is_some())
}

fn board_of(name: &str) -> Option<Board> {
    let (size, code) = name.split_once('-')?;
    Board::from_code(size.parse().ok()?, code).ok()
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub made: u64,
    pub attempts: u64,
}

fn sum(store: &Store, prefix: &str) -> Tally {
    read(store, prefix).iter().fold(Tally::default(), |sum, (_, numbers)| match numbers[..] {
        [made, attempts] => {
            Tally { made: sum.made.saturating_add(made), attempts: sum.attempts.saturating_add(attempts) }
        }
        _ => sum,
    })
}

pub fn tally(store: &Store, task: &Task) -> Tally {
    sum(store, &format!("{TALLIES}{}/", task.id()))
}

pub fn add_to_tally(store: &mut Store, task: &Task, visit: u64, more: Tally, now: u64) {
    let key = format!("{TALLIES}{}/{visit:016x}", task.id());
    let Tally { made, attempts } = sum(store, &key);
    write(store, &key, &[made + more.made, attempts + more.attempts]);
    if matches!(task, Task::Own(_)) {
        write(store, &format!("{DRILLS}{}", task.id()), &[now]);
    }
}

/// The player's own drills that were played last, the latest first.
pub fn own_drills(store: &Store, most: usize) -> Vec<Drill> {
    let mut drills: Vec<(u64, Drill)> = Vec::new();
    for (name, numbers) in read(store, DRILLS) {
        let drill = name
            .rsplit_once('-')
            .and_then(|(board, target)| Some(Drill { start: board_of(board)?, target: target.parse().ok()? }));
        if let (Some(drill), &[time]) = (drill, &numbers[..]) {
            drills.insert(drills.partition_point(|(other, _)| *other > time), (time, drill));
            drills.truncate(most);
        }
    }
    drills.into_iter().map(|(_, drill)| drill).collect()
}

/// A puzzle with its place in the schedule.
#[derive(Clone, Copy)]
pub struct Card {
    /// As it stood in the game.
    pub board: Board,
    /// A bit for each right move, by its place in [`Direction::ALL`].
    answers: u64,
    /// The mistake in the game.
    pub played: Direction,
    pub times_shown: u64,
    solved_in_a_row: u64,
    /// Milliseconds since 1970.
    pub due: u64,
}

impl Card {
    pub fn answers(&self) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter().filter(|&direction| self.answers >> direction as u8 & 1 == 1)
    }

    pub fn is_mastered(&self) -> bool {
        self.solved_in_a_row >= MASTERY
    }

    fn key(&self) -> String {
        format!("{PUZZLES}{}-{}", self.board.size(), self.board.code())
    }

    fn store(&self, store: &mut Store) {
        write(
            store,
            &self.key(),
            &[self.answers, self.played as u64, self.times_shown, self.solved_in_a_row, self.due],
        );
    }

    /// Schedules it by how its first try went.
    pub fn tried(&self, was_right: bool, now: u64, store: &mut Store) {
        let (solved_in_a_row, wait) =
            if was_right { (self.solved_in_a_row + 1, SOLVED_WAIT_MILLIS) } else { (0, MISSED_WAIT_MILLIS) };
        Card { times_shown: self.times_shown.saturating_add(1), solved_in_a_row, due: now + wait, ..*self }
            .store(store);
    }
}

pub fn cards(store: &Store) -> Vec<Card> {
    let card = |(name, numbers): (String, Vec<u64>)| {
        let [answers, played, times_shown, solved_in_a_row, due] = numbers[..] else { return None };
        Some(Card {
            board: board_of(&name)?,
            answers,
            played: *Direction::ALL.get(played as usize)?,
            times_shown,
            solved_in_a_row,
            due,
        })
    };
    read(store, PUZZLES).into_iter().filter_map(card).collect()
}

/// Those that wait longest come first.
pub fn due_cards(store: &Store, now: u64) -> Vec<Card> {
    let mut due: Vec<Card> = Vec::new();
    for card in cards(store).into_iter().filter(|card| !card.is_mastered() && card.due <= now) {
        due.insert(due.partition_point(|other| other.due <= card.due), card);
    }
    due
}

pub fn was_searched(store: &Store, game: GameId) -> bool {
    has(store, &format!("{SEARCHED}{game:016x}"))
}

/// A puzzle that is known keeps its progress.
pub fn add_puzzles(store: &mut Store, game: GameId, puzzles: &[Puzzle], now: u64) {
    for puzzle in puzzles {
        let answers =
            Direction::ALL.into_iter().filter(|&answer| puzzle.is_right(answer)).map(|answer| 1 << answer as u8).sum();
        let card =
            Card { board: puzzle.board, answers, played: puzzle.played, times_shown: 0, solved_in_a_row: 0, due: now };
        if !has(store, &card.key()) {
            card.store(store);
        }
    }
    write(store, &format!("{SEARCHED}{game:016x}"), &[]);
}
