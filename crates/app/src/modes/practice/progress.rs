//! What practice keeps, as records of the store. docs/storage.md lists them.
//!
//! Each text is its version and some numbers. One of a later version, or one that is damaged, is passed over and left
//! as it is. Of two texts for one key the store keeps the later, so a tally has a record for each visit and a lesson
//! one for each step: then those of two devices add up.

use super::task::Task;
use pocket2048::internal::sort_by_key;
use pocket2048::internal::{Drill, Lesson, Puzzle};
use pocket2048::{Board, Direction, Game, Position, Seed};
use pocket2048_store::{GameId, Store};

const VERSION: u64 = 1;
const PUZZLES: &str = "practice/puzzle/";
const TALLIES: &str = "practice/tally/";
const STEPS: &str = "practice/step/";
const DRILLS: &str = "practice/drill/";
const SEARCHED: &str = "practice/searched/";

const MISSED_WAIT_MILLIS: u64 = 10 * 60_000;
/// A little under a day, for someone who practises at about the same time each day.
const SOLVED_WAIT_MILLIS: u64 = 20 * 3_600_000;
/// A puzzle retires when it has been solved at the first try this many times in a row.
const MASTERY: u64 = 2;
/// In the year 2286. The browser could not print some later times.
const LATEST_TIME: u64 = 10_000_000_000_000;

/// Makes a value from the rest of a record's key and its numbers, or refuses them.
type Parser<T> = fn(&str, &[u64]) -> Option<T>;

fn write(store: &mut Store, key: &str, numbers: &[u64]) {
    store.set_record(key, &numbers.iter().fold(VERSION.to_string(), |text, number| format!("{text},{number}")));
}

/// Each record of this version under a prefix, or `None` in place of one that is damaged.
fn read_all<T>(store: &Store, prefix: &str, parse: Parser<T>) -> Vec<Option<T>> {
    let mut values = Vec::new();
    for (key, text) in store.records().into_iter().flat_map(|records| records.under(prefix)) {
        let mut fields = text.split(',').map(|field| field.parse::<u64>().ok());
        let version = fields.next().flatten();
        if version <= Some(VERSION) {
            let numbers = fields.collect::<Option<Vec<u64>>>().filter(|_| version == Some(VERSION));
            values.push(numbers.and_then(|numbers| parse(&key[prefix.len()..], &numbers)));
        }
    }
    values
}

fn read<T>(store: &Store, prefix: &str, parse: Parser<T>) -> Vec<T> {
    read_all(store, prefix, parse).into_iter().flatten().collect()
}

/// How many of practice's records make no sense.
pub fn damaged(store: &Store) -> usize {
    let checks: [(&str, Parser<()>); 5] = [
        (PUZZLES, |name, numbers| Card::parse(name, numbers).map(drop)),
        (TALLIES, |name, numbers| Tally::parse(name, numbers).map(drop)),
        (STEPS, |name, numbers| parse_time(name, numbers).map(drop)),
        (DRILLS, |name, numbers| parse_drill(name, numbers).map(drop)),
        (SEARCHED, |_, numbers| numbers.is_empty().then_some(())),
    ];
    checks.into_iter().flat_map(|(prefix, check)| read_all(store, prefix, check)).filter(Option::is_none).count()
}

fn has(store: &Store, key: &str) -> bool {
    store.records().is_some_and(|records| records.get(key).is_some())
}

/// A board that a game can start from.
fn parse_board(name: &str) -> Option<Board> {
    let (size, code) = name.split_once('-')?;
    let board = Board::from_code(size.parse().ok()?, code).ok()?;
    Game::from_position(Position { board, score: 0 }, Seed(0)).is_ok().then_some(board)
}

fn parse_time(_: &str, numbers: &[u64]) -> Option<u64> {
    if let &[time] = numbers { Some(time) } else { None }
}

/// With when it was last played.
fn parse_drill(name: &str, numbers: &[u64]) -> Option<(u64, Drill)> {
    let (board, target) = name.rsplit_once('-')?;
    let target = target.parse().ok().filter(|target: &u64| target.is_power_of_two())?;
    Some((parse_time(name, numbers)?, Drill { start: parse_board(board)?, target }))
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub made: u64,
    pub attempts: u64,
}

impl Tally {
    fn parse(_: &str, numbers: &[u64]) -> Option<Tally> {
        let &[made, attempts] = numbers else { return None };
        (made <= attempts).then_some(Tally { made, attempts })
    }

    fn plus(self, other: Tally) -> Tally {
        Tally { made: self.made.saturating_add(other.made), attempts: self.attempts.saturating_add(other.attempts) }
    }
}

fn sum(store: &Store, prefix: &str) -> Tally {
    read(store, prefix, Tally::parse).into_iter().fold(Tally::default(), Tally::plus)
}

pub fn tally(store: &Store, task: &Task) -> Tally {
    sum(store, &format!("{TALLIES}{}/", task.id()))
}

pub fn add_to_tally(store: &mut Store, task: &Task, visit: u64, more: Tally, now: u64) {
    let key = format!("{TALLIES}{}/{visit:016x}", task.id());
    let Tally { made, attempts } = sum(store, &key).plus(more);
    write(store, &key, &[made, attempts]);
    if matches!(task, Task::Own(_)) {
        write(store, &format!("{DRILLS}{}", task.id()), &[now]);
    }
}

/// The player's own drills, the one that was played last first.
pub fn own_drills(store: &Store) -> Vec<Drill> {
    let mut drills = read(store, DRILLS, parse_drill);
    sort_by_key(&mut drills, |&(time, _)| std::cmp::Reverse(time));
    drills.into_iter().map(|(_, drill)| drill).collect()
}

fn step_key(lesson: Lesson, place: usize) -> String {
    format!("{STEPS}{}/{}", lesson.id(), place + 1)
}

fn step_time(store: &Store, lesson: Lesson, place: usize) -> Option<u64> {
    read(store, &step_key(lesson, place), parse_time).pop()
}

pub fn finish_step(store: &mut Store, lesson: Lesson, place: usize, now: u64) {
    write(store, &step_key(lesson, place), &[now]);
}

/// How many of a lesson's guided steps have been finished, from the first on.
pub fn steps_done(store: &Store, lesson: Lesson) -> usize {
    (0..lesson.steps().len()).take_while(|&place| step_time(store, lesson, place).is_some()).count()
}

/// When the lesson's last guided step was last finished.
pub fn taken_at(store: &Store, lesson: Lesson) -> Option<u64> {
    step_time(store, lesson, lesson.steps().len() - 1)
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
    fn parse(name: &str, numbers: &[u64]) -> Option<Card> {
        let &[answers, played, times_shown, solved_in_a_row, due] = numbers else { return None };
        let played = *Direction::ALL.get(usize::try_from(played).ok()?)?;
        let card = Card { board: parse_board(name)?, answers, played, times_shown, solved_in_a_row, due };
        let is_playable = card.answers().chain([played]).all(|direction| card.board.slide(direction).is_some());
        (is_playable && card.answers().next().is_some() && due <= LATEST_TIME).then_some(card)
    }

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
    read(store, PUZZLES, Card::parse)
}

/// Those that wait longest come first.
pub fn due_cards(store: &Store, now: u64) -> Vec<Card> {
    let mut due = cards(store);
    due.retain(|card| !card.is_mastered() && card.due <= now);
    sort_by_key(&mut due, |card| card.due);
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
