//! Lines of play, read from stored entries by the letter of docs/storage.md and with none of the store's code.

use pocket2048::{Board, Seed};
use pocket2048_store::{Entries, GameId, Mark, Save};

/// The marks that say where a game came from, as stored bits. Merging must never change them.
const ORIGINS: [Mark; 5] = [Mark::Autoplay, Mark::ChosenSeed, Mark::SetUp, Mark::Import, Mark::Branch];

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub id: GameId,
    /// Stands for the start, the seed and the origin.
    pub family: u64,
    /// Each turn's direction and tile, those that redo would bring back included.
    pub turns: Vec<u16>,
}

fn family(seed: u64, start_board: &str, has: impl Fn(Mark) -> bool) -> u64 {
    let origin: u64 = ORIGINS.into_iter().map(|mark| u64::from(has(mark)) << mark as u8).sum();
    Seed(Seed::from_text(start_board).draw(seed)).draw(origin)
}

impl Line {
    pub fn of(save: &Save) -> Line {
        let turns = save.game.all_turns().iter().map(|turn| {
            let (cell, is_four) = (turn.spawn.cell, u16::from(turn.spawn.is_four));
            turn.direction as u16 + 4 * is_four + 8 * u16::from(cell.col) + 64 * u16::from(cell.row)
        });
        let family = family(save.game.seed().0, &save.game.start().board.code(), |mark| save.notes.marks.has(mark));
        Line { id: save.id, family, turns: turns.collect() }
    }

    pub fn stored(entries: &Entries, id: GameId) -> Option<Line> {
        let fields: Vec<&str> = entries.get(&format!("head/{id:016x}"))?.split(',').collect();
        let number = |place: usize| fields[place].parse::<u64>().unwrap();
        let (count, marks) = (number(7) as usize, number(10));
        let mut turns = Vec::new();
        for chunk in 0..count.div_ceil(256) {
            let letters = entries[&format!("turns/{id:016x}/{chunk:04}")].split(',').nth(1).unwrap();
            turns.extend(letters.split_inclusive(|letter: char| letter.is_ascii_uppercase()).map(|digits| {
                let value = digits.bytes().rev().fold(0, |sum, digit| sum * 26 + u64::from((digit | 32) - b'a'));
                (value % 512) as u16
            }));
        }
        assert!(turns.len() >= count, "a game has lost turns");
        turns.truncate(count);
        Some(Line { id, family: family(number(5), fields[2], |mark| marks >> mark as u8 & 1 == 1), turns })
    }

    pub fn all_stored(entries: &Entries) -> Vec<Line> {
        let ids = entries.keys().filter_map(|key| u64::from_str_radix(key.strip_prefix("head/")?, 16).ok());
        ids.filter_map(|id| Line::stored(entries, id)).collect()
    }

    /// The highest score at which the stored game has ended: as it stands, or in its kept ending.
    pub fn best_ending(&self, entries: &Entries) -> Option<u64> {
        let ending = |prefix: &str| {
            let fields: Vec<&str> = entries.get(&format!("{prefix}/{:016x}", self.id))?.split(',').collect();
            let board = Board::from_code(fields[1].parse().unwrap(), fields[3]).unwrap();
            board.is_over().then(|| fields[9].parse().unwrap())
        };
        ending("head").max(ending("ending"))
    }

    /// Whether `other` is this line, or the beginning of it.
    pub fn holds(&self, other: &Line) -> bool {
        self.family == other.family && self.turns.starts_with(&other.turns)
    }
}

pub fn entries_of_backup(text: &str) -> Entries {
    let pairs = text.lines().filter_map(|line| line.strip_suffix(';')?.split_once('='));
    pairs.map(|(key, value)| (key.into(), value.into())).collect()
}

/// When and how an attempt at the day's game ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DayResult {
    pub at: u64,
    pub score: u64,
    pub moves: u64,
}

impl DayResult {
    pub fn stored(entries: &Entries, day: &str) -> Option<DayResult> {
        let fields: Vec<&str> = entries.get(&format!("day/{day}"))?.split(',').collect();
        let number = |place: usize| fields[place].parse().unwrap();
        (number(6) == 1).then(|| DayResult { at: number(1), score: number(3), moves: number(5) })
    }
}
